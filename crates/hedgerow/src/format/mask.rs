//! Reading a mask from text or from a picture.

use std::path::Path;

use super::{
    dialects::signatures::{is_picture, is_svg, refusal},
    input::load,
    text,
    text::{decode::Decoded, plain::cleaned, prose},
};
use crate::{
    base::{
        error::{Error, Result},
        memory,
        pos::Size,
    },
    grid::mask::Mask,
};

impl Mask {
    /// Reads a mask from the contents of a file. In text, each `#` is a cell. In a picture or an
    /// SVG, what is opaque is inside if it has transparent surroundings, and otherwise what stands out from the ground.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let bytes = bytes.as_ref();
        if let Some(refusal) = refusal(bytes) {
            return Err(refusal);
        }
        if is_picture(bytes) {
            #[cfg(feature = "pictures")]
            return crate::vision::standout::mask_of(&crate::vision::decode::upright(bytes)?);
            #[cfg(not(feature = "pictures"))]
            return Err(Error::left_out("pictures"));
        }
        #[cfg(feature = "encodings")]
        if text::dos::is_art(bytes) {
            return Self::read(text::dos::decode(bytes).as_bytes());
        }
        let decoded = Decoded::new(bytes)?.text;
        if is_svg(&decoded) {
            return of_svg(&decoded);
        }
        let whole = cleaned(&decoded)?;
        let source = text::unfenced(&whole);
        let lines = prose::body(text::lines(&source)?, &mut Vec::new())?;
        if let Some((line, x)) = lines.iter().find_map(|line| Some((line, line.text.chars().position(|c| c == '\t')?)))
        {
            return Err(line.place(x).error("a tab leaves the columns of the outline in doubt; use spaces or dots"));
        }
        let rows = memory::collect(
            lines.iter().map(|line| line.text.chars().map(|c| matches!(c, '#' | '█')).collect::<Vec<_>>()),
        )?;
        if !rows.iter().any(|row| row.contains(&true)) {
            return Err(Error::input("the outline has nothing inside; write '#' for each cell"));
        }
        let size = Size::new(rows.iter().map(Vec::len).max().unwrap_or(0) as u32, rows.len() as u32);
        Self::from_fn(size, |pos| rows[pos.y as usize].get(pos.x as usize) == Some(&true))
    }

    /// Reads a mask from the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(Self::read).map_err(|error| error.in_file(path.as_ref().display()))
    }
}

#[cfg(feature = "svg")]
fn of_svg(text: &str) -> Result<Mask> {
    use crate::{art::svg, vision::standout::mask_of};
    /// Enough for a figure that takes only a part of the page.
    const SIDE: u32 = 1_600;
    let pixmap = svg::rendered(&svg::parse(text)?, SIDE);
    let (width, height) = (pixmap.width(), pixmap.height());
    mask_of(
        &image::RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).expect("a pixel has four bytes").into(),
    )
}

#[cfg(not(feature = "svg"))]
fn of_svg(_: &str) -> Result<Mask> {
    Err(Error::left_out("svg"))
}
