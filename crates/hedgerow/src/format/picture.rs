//! Reading a picture for an end of a maze.

use std::path::Path;

use super::{dialects::signatures::refusal, input::load};
use crate::{
    base::error::{Error, Result},
    draw::picture::Picture,
};

impl Picture {
    /// Reads the contents of an SVG file, or of a PNG, JPEG or other picture.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self> {
        refusal(bytes.as_ref()).map_or_else(|| decode(bytes.as_ref()), Err)
    }

    /// The built-in picture or emoji that `name` is, or else the file that it names.
    pub fn open(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        let is_bare = path.extension().is_none() && path.components().count() == 1 && !path.exists();
        match path.to_str() {
            Some(name) if is_bare || Self::names().any(|known| known == name) => Self::named(name),
            _ => load(path).and_then(Self::read).map_err(|error| error.in_file(path.display())),
        }
    }
}

#[cfg(feature = "svg")]
fn decode(bytes: &[u8]) -> Result<Picture> {
    use base64::Engine;

    use super::{
        dialects::signatures::{is_picture, is_svg},
        text::decode::Decoded,
    };
    use crate::{art::svg, vision::decode::upright};
    /// At 300 pixels to the inch this is more than a picture is printed at.
    const MOST_PIXELS: u32 = 1_000;
    if !is_picture(bytes) {
        let text = Decoded::new(bytes).text;
        let is_none = || Error::input("this is no picture; give a PNG, JPEG or SVG file");
        return if is_svg(&text) { Ok(Picture::of_tree(&svg::parse(&text)?)) } else { Err(is_none()) };
    }
    let mut image = image::DynamicImage::from(upright(bytes)?.into_rgba8());
    if image.width().max(image.height()) > MOST_PIXELS {
        image = image.thumbnail(MOST_PIXELS, MOST_PIXELS);
    }
    let (mut png, size) = (Vec::new(), format!(r#"width="{}" height="{}""#, image.width(), image.height()));
    image.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).map_err(std::io::Error::other)?;
    let data = base64::engine::general_purpose::STANDARD.encode(png);
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="data:image/png;base64,{data}"/></svg>"#
    );
    Ok(Picture::of_tree(&svg::parse(&text)?))
}

#[cfg(not(feature = "svg"))]
fn decode(_: &[u8]) -> Result<Picture> {
    Err(Error::left_out("svg"))
}
