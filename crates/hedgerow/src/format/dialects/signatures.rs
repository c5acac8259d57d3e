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

/// Viewers find the header anywhere in the first kilobyte. One that is not first needs an object after it.
pub(crate) fn is_pdf(bytes: &[u8]) -> bool {
    let find =
        |word: &[u8], within: usize| bytes[..within.min(bytes.len())].windows(word.len()).position(|own| own == word);
    find(b"%PDF-", 1_024).is_some_and(|at| at == 0 || find(b" obj", 2_048).is_some_and(|object| object > at))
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

pub(crate) fn is_ldtk(json: &JsonText<'_>) -> bool {
    json.has("defs") && json.has("levels") || json.has("layerInstances")
}

pub(crate) fn is_ros_map(text: &str) -> bool {
    /// Such a file is a few lines long.
    const LONGEST: usize = 10_000;
    let has = |key: &str| text.lines().any(|line| line.split_once(':').is_some_and(|(own, _)| own.trim() == key));
    text.len() < LONGEST && has("image") && has("resolution")
}

/// An archive lists its files at its end, and begins with the first of them.
fn lists(archive: &[u8], name: &[u8]) -> bool {
    let ends = [&archive[..archive.len().min(4096)], &archive[archive.len().saturating_sub(65_536)..]];
    ends.iter().any(|end| end.windows(name.len()).any(|window| window == name))
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && lists(bytes, b"xl/workbook.xml")
}

pub(crate) fn has_no_walls() -> Error {
    Error::input("no cell of the workbook has a wall as its value, and colours and borders are not read")
        .advice("type # or 1 in each wall, or if there are none a dot in each empty cell")
}

/// The refusal of a kind of file that people bring and that is not read, with the way round it.
pub(crate) fn refusal(bytes: &[u8]) -> Option<Error> {
    const AS_CSV: &str = "save the sheet as CSV";
    const AS_PNG: &str = "save or export it as a PNG or JPEG";
    let has = |name: &[u8]| lists(bytes, name);
    let (what, way_round) = match bytes {
        [b'P', b'K', 3, 4, ..] if has(b"xl/") => ("an Excel workbook", AS_CSV),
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
    Some(Error::input(format!("this is {what}, which cannot be read here")).advice(way_round))
}
