//! Writing one pixel a tile, row by row: black is wall, and doors are open.

use std::io::Write;

use super::expand::{Tile, Tiles};
use crate::{draw::Drawing, error::Result, memory};

fn write_rows(tiles: &mut Tiles<'_>, wall_bit: bool, out: &mut dyn Write) -> Result<()> {
    let mut bytes = memory::filled(tiles.width.div_ceil(8), 0)?;
    tiles.each_row(|row, _| {
        for (byte, eight) in bytes.iter_mut().zip(row.chunks(8)) {
            let bit = |tile: Tile| u8::from((tile.is_solid() && tile != Tile::Door) == wall_bit);
            *byte = eight.iter().enumerate().fold(0, |bits, (i, &tile)| bits | bit(tile) << (7 - i));
        }
        Ok(out.write_all(&bytes)?)
    })
}

pub(super) fn write_pbm(drawing: &Drawing<'_>, out: &mut dyn Write) -> Result<()> {
    let mut tiles = Tiles::of(drawing)?;
    write!(out, "P4\n{} {}\n", tiles.width, tiles.height)?;
    write_rows(&mut tiles, true, out)
}

#[cfg(feature = "png")]
pub(super) fn write_png(drawing: &Drawing<'_>, out: &mut dyn Write) -> Result<()> {
    let mut tiles = Tiles::of(drawing)?;
    let mut encoder = png::Encoder::new(out, tiles.width as u32, tiles.height as u32);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::One);
    // A maze is close to noise, so harder compression gains little.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    crate::draw::raster::encode(encoder, |stream| write_rows(&mut tiles, false, stream))
}
