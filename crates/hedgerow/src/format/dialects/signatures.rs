//! Kinds of file that are known by their first bytes, whether or not this build can read them.

use super::json::syntax::JsonText;
use crate::base::error::Error;

/// Whether a file begins as a PNG, JPEG, GIF, BMP, WebP, TIFF or netpbm picture does.
pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => {
            true
        }
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] | [b'P', b'1'..=b'6', b'#', ..] => true,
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

/// The refusal of a kind of file that people bring and that is not read, with the way round it.
pub(crate) fn refusal(bytes: &[u8]) -> Option<Error> {
    const AS_CSV: &str = "save the sheet as CSV";
    const AS_PNG: &str = "save or export it as a PNG or JPEG";
    // An archive lists its files at its end, and begins with the first of them.
    let ends = [&bytes[..bytes.len().min(4096)], &bytes[bytes.len().saturating_sub(65_536)..]];
    let has = |name: &[u8]| ends.iter().any(|end| end.windows(name.len()).any(|window| window == name));
    let (what, way_round) = match bytes {
        [b'P', b'K', 3, 4, ..] if has(b"xl/") => ("an Excel workbook (xlsx)", AS_CSV),
        [b'P', b'K', 3, 4, ..] if has(b"opendocument.spreadsheet") => ("an OpenDocument spreadsheet (ods)", AS_CSV),
        [b'P', b'K', 3, 4, ..] if has(b".npy") => (
            "an .npz archive of arrays",
            "save one maze of it with numpy.save('maze.npy', numpy.load(FILE)['tiles'][0]), and read that",
        ),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, 8, ..] => ("a compressed archive", "unpack it, and give the file inside"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an old Office file (xls)", AS_CSV),
        [_, _, _, _, b'f', b't', b'y', b'p', brands @ ..] => match &brands[..brands.len().min(32)] {
            brands if brands.windows(3).any(|brand| brand == b"avi") => ("an AVIF picture", AS_PNG),
            [b'h', b'e', ..] | [b'm', b'i' | b's', b'f', b'1', ..] => ("a HEIC picture", AS_PNG),
            _ => ("a video", "save one frame of it as a PNG"),
        },
        _ => return None,
    };
    Some(Error::input(format!("this is {what}, which cannot be read")).advice(way_round))
}
