//! Maze art in the blocks and boxes of DOS.

use std::borrow::Cow;

use encoding_rs::IBM866;

/// The bytes that are looked at.
const SAMPLE: usize = 8192;

/// Whether the file is no UTF-8, and at least one byte in ten is a block or a box of DOS.
pub(crate) fn is_art(bytes: &[u8]) -> bool {
    let sample = || bytes.iter().take(SAMPLE).filter(|byte| !byte.is_ascii_whitespace());
    let drawn = sample().filter(|byte| matches!(byte, 0xb0..=0xdf | 0xfe)).count();
    drawn * 10 >= sample().count() && encoding_rs::Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()
}

/// The code pages of DOS differ in their letters, and agree in their blocks and boxes.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    IBM866.decode_without_bom_handling(bytes).0
}
