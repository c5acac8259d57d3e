//! From the bytes of a picture to its pixels. The declared size is checked before any are decoded.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, error::UnsupportedErrorKind, metadata::Orientation};

use super::{
    netpbm::Netpbm,
    pixels::{Rgb, luma, strongest},
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, memory,
    },
    raster::field::Field,
};

/// A pixel with less alpha is clear.
pub(super) const CLEAR: u8 = 128;

pub(super) fn damaged(cause: impl ToString) -> Error {
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
    Error::input(format!("the picture cannot be decoded ({cause}); it may be cut short, so save it again as a PNG"))
}

fn undecodable(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(error) => {
            let what = match error.kind() {
                UnsupportedErrorKind::GenericFeature(feature) => feature,
                _ => error.to_string(),
            };
            Error::input(format!("the picture uses what cannot be decoded here ({what}); save it again as a PNG"))
        }
        _ => damaged(error),
    }
}

pub(super) fn check_size(width: u64, height: u64, most: u64) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(damaged("it has no pixels"));
    }
    if width.saturating_mul(height) > most {
        let most = grouped(most);
        return Err(Error::limit(format!(
            "the picture is {width}x{height}, past the limit of {most} pixels; scale it down"
        )));
    }
    Ok(())
}

/// The pixels, turned the way up that a viewer shows them.
pub(crate) fn upright(bytes: &[u8]) -> Result<DynamicImage> {
    let plain = Netpbm::of(bytes).map(|file| file.plain());
    let bytes = plain.as_deref().unwrap_or(bytes);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader.format().is_none() {
        return Err(Error::input("this is no PNG, JPEG, GIF, BMP, WebP, TIFF or PBM picture")
            .hint("from", "leave the format to be recognised"));
    }
    let mut room = image::Limits::default();
    room.max_alloc = Some(16 * limits::PICTURE_PIXELS);
    reader.limits(room);
    if let Some((width, height)) = png_size(bytes) {
        check_size(width, height, limits::PICTURE_PIXELS)?;
    }
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into(), limits::PICTURE_PIXELS)?;
    // The JPEG decoder fills in what is missing, which would read as a maze with fewer rows.
    if bytes.starts_with(&[0xff, 0xd8]) && !has_its_end(bytes) {
        return Err(damaged("its end is missing"));
    }
    // Some programs begin a WebP's Exif as a JPEG's begins, and the decoder then finds no orientation in it.
    let exif = decoder.exif_metadata().ok().flatten();
    let orientation = match exif.as_ref().and_then(|exif| exif.strip_prefix(b"Exif\0\0")) {
        Some(exif) => Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms),
        None => decoder.orientation().map_err(damaged)?,
    };
    let mut image = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG's end marker follows its first scan. A thumbnail has both too, inside a segment before that.
fn has_its_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = &jpeg[2..];
    loop {
        rest = match *rest {
            [] => return false,
            [0xff, START_OF_SCAN, ..] => return rest.windows(2).any(|pair| pair == [0xff, END_OF_IMAGE]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or(&[])
            }
            _ => &rest[1..],
        };
    }
}

/// A picture with nothing clear in it.
pub(crate) struct Photo {
    pub pixels: Field<Rgb>,
    /// Whether it was drawn in light lines on a clear ground, which is now black. Any other is now white.
    pub is_light_on_clear: bool,
}

impl Photo {
    pub fn of(image: DynamicImage) -> Result<Self> {
        let (width, height) = (image.width() as usize, image.height() as usize);
        if !image.color().has_alpha() {
            let mut values = memory::reserved(width * height)?;
            values.extend_from_slice(image.into_rgb8().as_raw().as_chunks().0);
            return Ok(Self { pixels: Field { width, height, values }, is_light_on_clear: false });
        }
        let rgba = image.into_rgba8();
        let (pixels, mut values) = (rgba.as_raw().as_chunks::<4>().0, memory::reserved(width * height)?);
        let is_light_on_clear = are_light_on_clear(pixels);
        let ground = if is_light_on_clear { 0 } else { 255 };
        values.extend(pixels.iter().map(|&[red, green, blue, alpha]| {
            let alpha = u32::from(alpha);
            [red, green, blue].map(|part| ((u32::from(part) * alpha + ground * (255 - alpha)) / 255) as u8)
        }));
        Ok(Self { pixels: Field { width, height, values }, is_light_on_clear })
    }
}

/// Whether a good part is clear, what borders on that is more often light than dark, and hardly anything is dark.
fn are_light_on_clear(pixels: &[[u8; 4]]) -> bool {
    const LIGHT: u8 = 200;
    const DARK: u8 = 110;
    let color = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue];
    let outline =
        || pixels.windows(2).filter(|pair| pair[0][3] < CLEAR && pair[1][3] >= CLEAR).map(|pair| luma(color(&pair[1])));
    pixels.iter().filter(|pixel| pixel[3] < CLEAR).count() * 10 > pixels.len()
        && outline().filter(|&luma| luma >= LIGHT).count() > outline().filter(|&luma| luma < DARK).count()
        && pixels.iter().filter(|pixel| pixel[3] >= CLEAR && strongest(color(pixel)) < DARK).count() * 100
            < pixels.len()
}

pub(super) fn png_size(bytes: &[u8]) -> Option<(u64, u64)> {
    let side = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?).into());
    side(16).zip(side(20)).filter(|_| bytes.starts_with(b"\x89PNG"))
}
