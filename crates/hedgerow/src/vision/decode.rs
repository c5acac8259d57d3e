//! From the bytes of a picture to its pixels. The declared size is checked before any are decoded.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::plane::{Plane, Rgb, luma};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        limits, memory,
    },
    model::map::Map,
};

fn damaged(cause: impl ToString) -> Error {
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
    Error::input(format!("the picture cannot be decoded ({cause}); it may be cut short, so save it again as a PNG"))
}

fn check_size(width: u64, height: u64, most: u64) -> Result<()> {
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
pub(crate) fn rgba(bytes: &[u8]) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader.format().is_none() {
        return Err(Error::input("this is no PNG, JPEG, GIF, BMP, WebP or PBM picture")
            .hint("from", "leave the format to be recognised"));
    }
    let mut room = image::Limits::default();
    room.max_alloc = Some(16 * limits::PICTURE_PIXELS);
    reader.limits(room);
    if let Some((width, height)) = png_size(bytes) {
        check_size(width, height, limits::PICTURE_PIXELS)?;
    }
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into(), limits::PICTURE_PIXELS)?;
    // The JPEG decoder fills in what is missing, which would read as a maze with fewer rows.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    if bytes.starts_with(&[0xff, 0xd8]) && bytes.windows(2).position(|pair| pair == [0xff, 0xda]) > last(0xd9) {
        return Err(damaged("its end is missing"));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// The picture laid on white; or on black, when it is drawn in light lines.
pub(crate) fn opaque(image: &RgbaImage) -> Result<Plane<Rgb>> {
    let pixels = image.as_raw().as_chunks::<4>().0;
    let outline = pixels.windows(2).filter(|pair| pair[0][3] < 128 && pair[1][3] >= 128).map(|pair| pair[1]);
    let lightness: i64 = outline
        .map(|[red, green, blue, _]| match luma([red, green, blue]) {
            200.. => 1,
            ..120 => -1,
            _ => 0,
        })
        .sum();
    let is_clear = pixels.iter().filter(|pixel| pixel[3] < 128).count() * 3 > pixels.len();
    let is_dark = |&[red, green, blue, alpha]: &[u8; 4]| alpha > 127 && red.max(green).max(blue) < 100;
    let ground =
        if is_clear && lightness > 0 && pixels.iter().filter(|pixel| is_dark(pixel)).count() * 100 < pixels.len() {
            0
        } else {
            255
        };
    let mut data = memory::reserved(pixels.len())?;
    data.extend(pixels.iter().map(|&[red, green, blue, alpha]| {
        let alpha = u32::from(alpha);
        [red, green, blue].map(|part| ((u32::from(part) * alpha + ground * (255 - alpha)) / 255) as u8)
    }));
    Ok(Plane { width: image.width() as usize, height: image.height() as usize, data })
}

fn png_size(bytes: &[u8]) -> Option<(u64, u64)> {
    let side = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?).into());
    side(16).zip(side(20)).filter(|_| bytes.starts_with(b"\x89PNG"))
}

/// A picture of one bit a pixel as a map in which dark is wall, without ever holding more than
/// that. `None` for any other picture.
pub(crate) fn bilevel(bytes: &[u8], control: &Control) -> Result<Option<Map>> {
    match bytes {
        [b'P', b'4', rest @ ..] => pbm(rest, control).map(Some),
        [0x89, ..] if bytes.get(24) == Some(&1) && bytes.get(28) == Some(&0) => one_bit_png(bytes, control),
        _ => Ok(None),
    }
}

fn set_row(map: &mut Map, y: usize, bits: &[u8], floor_bit: u8) {
    for (x, node) in map.frame.row(y).enumerate() {
        map.floor.put(node, bits[x / 8] >> (7 - x % 8) & 1 == floor_bit);
    }
}

fn pbm(mut rest: &[u8], control: &Control) -> Result<Map> {
    let mut number = || {
        rest = rest.trim_ascii_start();
        while rest.starts_with(b"#") {
            rest = rest[rest.iter().position(|&byte| byte == b'\n')?..].trim_ascii_start();
        }
        let (digits, after) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_digit())?);
        rest = &after[1..];
        str::from_utf8(digits).ok()?.parse::<u64>().ok()
    };
    let (width, height) = number().zip(number()).ok_or_else(|| damaged("its header gives no size"))?;
    check_size(width, height, limits::SQUARE_CELLS)?;
    if (rest.len() as u64) < width.div_ceil(8) * height {
        return Err(damaged("it has fewer rows than its header says"));
    }
    let (mut map, mut meter) = (Map::solid(width, height)?, control.meter("Reading", (width * height) as usize));
    for (y, row) in rest.chunks(width.div_ceil(8) as usize).take(height as usize).enumerate() {
        set_row(&mut map, y, row, 0);
        meter.advance(width as usize)?;
    }
    Ok(map)
}

fn one_bit_png(bytes: &[u8], control: &Control) -> Result<Option<Map>> {
    /// No deflate stream grows by more than this.
    const MOST_INFLATION: u64 = 1032;
    let Some((width, height)) = png_size(bytes) else { return Ok(None) };
    check_size(width, height, limits::SQUARE_CELLS)?;
    if width * height / 8 > bytes.len() as u64 * MOST_INFLATION {
        return Err(damaged("it has fewer rows than its header says"));
    }
    let room = png::Limits { bytes: limits::SQUARE_CELLS as usize };
    let mut reader = png::Decoder::new_with_limits(Cursor::new(bytes), room).read_info().map_err(damaged)?;
    let floor_bit = match (reader.info().palette.as_deref(), &reader.info().trns) {
        (None, None) => 1,
        (Some(&[r0, g0, b0, r1, g1, b1, ..]), None) => u8::from(luma([r1, g1, b1]) > luma([r0, g0, b0])),
        _ => return Ok(None),
    };
    let (mut map, mut meter) = (Map::solid(width, height)?, control.meter("Reading", (width * height) as usize));
    for y in 0..height as usize {
        let row = reader.next_row().map_err(damaged)?.filter(|row| row.data().len() as u64 * 8 >= width);
        set_row(&mut map, y, row.ok_or_else(|| damaged("a row is missing"))?.data(), floor_bit);
        meter.advance(width as usize)?;
    }
    Ok(Some(map))
}
