//! Two encodings that maze art is still found in, and that no mark announces.

use std::borrow::Cow;

use encoding_rs::{IBM866, UTF_16BE, UTF_16LE};

/// The bytes that are looked at.
const SAMPLE: usize = 8192;
/// The high byte of the box-drawing and block characters in UTF-16.
const BOX_PAGE: u8 = 0x25;

/// Whether nine in ten of the bytes at every other place from `offset` are the high bytes of ASCII
/// or of box-drawing characters.
fn has_high_bytes_at(bytes: &[u8], offset: usize) -> bool {
    let high = || bytes.iter().take(SAMPLE).skip(offset).step_by(2);
    high().any(|&byte| byte == 0)
        && high().filter(|&&byte| byte == 0 || byte == BOX_PAGE).count() * 10 >= high().count() * 9
}

pub(crate) fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
    !is_marked && bytes.len().is_multiple_of(2) && (has_high_bytes_at(bytes, 0) || has_high_bytes_at(bytes, 1))
}

pub(crate) fn from_unmarked_utf16(bytes: &[u8]) -> Cow<'_, str> {
    if has_high_bytes_at(bytes, 1) { UTF_16LE } else { UTF_16BE }.decode_without_bom_handling(bytes).0
}

/// Whether the file is no UTF-8, and at least one byte in ten is a block or a box of DOS.
pub(crate) fn is_dos_art(bytes: &[u8]) -> bool {
    let sample = || bytes.iter().take(SAMPLE).filter(|byte| !byte.is_ascii_whitespace());
    let drawn = sample().filter(|byte| matches!(byte, 0xb0..=0xdf | 0xfe)).count();
    drawn * 10 >= sample().count() && encoding_rs::Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()
}

/// The code pages of DOS differ in their letters, and agree in their blocks and boxes.
pub(crate) fn from_dos(bytes: &[u8]) -> Cow<'_, str> {
    IBM866.decode_without_bom_handling(bytes).0
}
