//! Reading the photograph for a portrait.

use std::path::Path;

use super::{dialects::signatures::refusal, input::load};
use crate::{
    base::error::{Error, Result},
    draw::photograph::Photograph,
};

impl Photograph {
    /// Reads the contents of a JPEG, a PNG, an SVG or another picture. What is clear counts as white, or as black
    /// behind light lines.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        refusal(bytes.as_ref()).map_or_else(|| decode(bytes.as_ref()), Err)
    }

    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(Self::read).map_err(|error| error.in_file(path.as_ref().display()))
    }
}

#[cfg(feature = "pictures")]
fn decode(bytes: &[u8]) -> Result<Photograph> {
    use super::{
        dialects::signatures::{is_picture, is_svg},
        text::decode::Decoded,
    };
    use crate::vision::{
        backdrop::{PictureFile, PictureKind},
        decode::Photo,
        render::render,
    };
    /// Over two pixels for each cell along an A0 sheet.
    const SIDE: u32 = 1_000;
    let kind = match is_picture(bytes) {
        true => PictureKind::Raster,
        false if is_svg(&Decoded::new(bytes)?.text) => PictureKind::Svg,
        false => return Err(Error::input("this is no picture; give a JPEG, PNG or SVG file")),
    };
    let whole = Photo::of(render(&PictureFile { bytes: bytes.into(), kind, page: 1 })?.image)?.pixels;
    let (width, height) = (whole.width as u32, whole.height as u32);
    let mut pixels =
        image::RgbImage::from_raw(width, height, whole.values.into_flattened()).expect("a pixel has three bytes");
    if width.max(height) > SIDE {
        pixels = image::DynamicImage::from(pixels).thumbnail(SIDE, SIDE).into_rgb8();
    }
    Ok(Photograph { pixels: pixels.into(), per_mille: (1000 * u64::from(width) / u64::from(height)).max(1) })
}

#[cfg(not(feature = "pictures"))]
fn decode(_: &[u8]) -> Result<Photograph> {
    Err(Error::left_out("pictures"))
}
