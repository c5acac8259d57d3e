//! Pictures of one bit a pixel, which may be far too large to hold in colour.

use std::io::Cursor;

use super::{
    decode::{check_size, damaged, png_size},
    netpbm::Netpbm,
    pixels::luma,
};
use crate::{
    base::{control::Control, error::Result, limits},
    model::map::Map,
};

/// A picture of one bit a pixel as a map in which dark is wall, without ever holding more than
/// that. `None` for any other picture.
pub(super) fn read(bytes: &[u8], control: &Control) -> Result<Option<Map>> {
    match bytes {
        [b'P', b'4', ..] => pbm(bytes, control).map(Some),
        [0x89, ..] if bytes.get(24) == Some(&1) && bytes.get(28) == Some(&0) => one_bit_png(bytes, control),
        _ => Ok(None),
    }
}

fn set_row(map: &mut Map, y: usize, bits: &[u8], floor_bit: u8) {
    for (x, node) in map.frame.row(y).enumerate() {
        map.floor.put(node, bits[x / 8] >> (7 - x % 8) & 1 == floor_bit);
    }
}

fn pbm(bytes: &[u8], control: &Control) -> Result<Map> {
    let file = Netpbm::of(bytes).ok_or_else(|| damaged("its header gives no size"))?;
    let (width, height) = (file.numbers[0], file.numbers[1]);
    check_size(width, height, limits::SQUARE_CELLS)?;
    if (file.raster.len() as u64) < file.length() {
        return Err(damaged("it has fewer rows than its header says"));
    }
    let (mut map, mut meter) = (Map::solid(width, height)?, control.meter("Reading", (width * height) as usize));
    for (y, row) in file.raster.chunks(width.div_ceil(8) as usize).take(height as usize).enumerate() {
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
    // Only the general decoder turns a picture the way up that this says.
    if reader.info().exif_metadata.is_some() {
        return Ok(None);
    }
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
