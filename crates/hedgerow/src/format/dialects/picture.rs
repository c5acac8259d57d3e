//! Pictures, which `vision` reads.

/// Whether a file begins as a PNG, JPEG, GIF, BMP, WebP or netpbm picture does.
pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => {
            true
        }
        [b'P', b'1'..=b'6', space, rest @ ..] => {
            space.is_ascii_whitespace() && matches!(rest.trim_ascii_start().first(), Some(b'#' | b'1'..=b'9'))
        }
        _ => false,
    }
}
