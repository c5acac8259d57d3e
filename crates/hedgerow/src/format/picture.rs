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
        /// At 300 pixels to the inch this is more than a picture is printed at.
        const MOST_PIXELS: u32 = 1_000;
        refusal(bytes.as_ref()).map_or_else(|| decode(bytes.as_ref(), MOST_PIXELS), Err)
    }

    /// Reads a file for whole pages or a cover, in all the detail that print needs. A PDF gives a picture of each page.
    pub fn read_pages(bytes: impl AsRef<[u8]>) -> Result<Vec<Self>> {
        /// A little over 300 to the inch on the largest page of KDP's, with bleed.
        const MOST_PIXELS: u32 = 4_000;
        let bytes = bytes.as_ref();
        #[cfg(feature = "svg")]
        if super::dialects::signatures::is_pdf(bytes) {
            return pages_of_pdf(bytes);
        }
        refusal(bytes).map_or_else(|| Ok(vec![decode(bytes, MOST_PIXELS)?]), Err)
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
fn pages_of_pdf(bytes: &[u8]) -> Result<Vec<Picture>> {
    use crate::vision::{
        backdrop::{PictureFile, PictureKind},
        render::render,
    };
    /// Each takes about a second, and megabytes.
    const MOST_PAGES: usize = 24;
    let (mut file, mut pictures) = (PictureFile { bytes: bytes.into(), kind: PictureKind::Pdf, page: 1 }, Vec::new());
    loop {
        let rendered = render(&file)?;
        if rendered.pages > MOST_PAGES {
            return Err(Error::limit(format!(
                "the PDF is past the limit of {MOST_PAGES} pages; save just those that are wanted"
            )));
        }
        pictures.push(of_image(&rendered.image.into_rgb8().into())?);
        if pictures.len() == rendered.pages {
            return Ok(pictures);
        }
        file.page += 1;
    }
}

#[cfg(feature = "svg")]
fn decode(bytes: &[u8], most_pixels: u32) -> Result<Picture> {
    use super::{
        dialects::signatures::{is_picture, is_svg},
        text::decode::Decoded,
    };
    use crate::{art::svg, vision::decode::upright};
    if !is_picture(bytes) {
        let text = Decoded::new(bytes)?.text;
        let is_none = || Error::input("this is no picture; give a PNG, JPEG or SVG file");
        return if is_svg(&text) { Ok(Picture::of_tree(&svg::parse(&text)?)) } else { Err(is_none()) };
    }
    let mut image = image::DynamicImage::from(upright(bytes)?.into_rgba8());
    if image.width().max(image.height()) > most_pixels {
        image = image.thumbnail(most_pixels, most_pixels);
    }
    of_image(&image)
}

#[cfg(feature = "svg")]
fn of_image(image: &image::DynamicImage) -> Result<Picture> {
    use base64::Engine;

    use crate::art::svg;
    let (mut png, size) = (Vec::new(), format!(r#"width="{}" height="{}""#, image.width(), image.height()));
    image.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).map_err(std::io::Error::other)?;
    let data = base64::engine::general_purpose::STANDARD.encode(png);
    let text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="data:image/png;base64,{data}"/></svg>"#
    );
    Ok(Picture::of_tree(&svg::parse(&text)?))
}

#[cfg(not(feature = "svg"))]
fn decode(_: &[u8], _: u32) -> Result<Picture> {
    Err(Error::left_out("svg"))
}
