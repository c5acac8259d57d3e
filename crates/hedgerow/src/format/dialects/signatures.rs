//! Kinds of file that are known by their first bytes, whether or not this build can read them.

use super::json::syntax::JsonText;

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

pub(crate) fn is_pdf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF-")
}

pub(crate) fn is_xml(text: &str) -> bool {
    ["<?xml", "<map", "<svg", "<!"].iter().any(|opening| text.trim_start().starts_with(opening))
}

pub(crate) fn is_svg(text: &str) -> bool {
    let first_element = text.find("<svg").into_iter().chain(text.find("<map")).min();
    is_xml(text) && first_element.is_some_and(|at| text[at..].starts_with("<svg"))
}

pub(crate) fn is_tmj(json: &JsonText<'_>) -> bool {
    json.has("layers") && (json.has("tilesets") || json.has("tilewidth"))
}
