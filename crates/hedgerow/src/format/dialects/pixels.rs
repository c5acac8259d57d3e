//! Writing one pixel a tile, row by row: black is wall, and doors are open.

use std::io::Write;

use crate::{
    base::{
        bits::{Bits, lowest},
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    draw::Diagram,
    graph::{Cells, Places},
    model::{
        expand::{add_floor, square_of, tile_of},
        map::Piece,
        subject::Subject,
    },
};

fn size(diagram: &Diagram<'_>) -> Result<Size> {
    let size = diagram.subject.size();
    match diagram.subject {
        Subject::Maze(maze) => square_of(maze).map(|_| Size::new(2 * size.width + 1, 2 * size.height + 1)),
        Subject::Map(_) => Ok(size),
    }
}

/// The tiles that are not as their terrain: a maze's doors, or a map's obstacles. They are sorted.
fn exceptions(diagram: &Diagram<'_>) -> Result<Vec<Pos>> {
    let mut tiles = match diagram.subject {
        Subject::Maze(maze) => {
            let grid = square_of(maze)?;
            memory::collect(maze.doors.iter().map(|door| {
                let (tile, (dx, dy)) = (tile_of(grid.pos(door.cell)), grid.facing(door.cell, door.side));
                tile.moved((dx.signum(), dy.signum()))
            }))
        }
        Subject::Map(map) => memory::collect(
            map.all(Piece::Obstacle).chain(diagram.plan.iter().flat_map(|plan| plan.obstacles()).copied()),
        ),
    }?;
    tiles.sort_unstable();
    Ok(tiles)
}

fn write_rows(diagram: &Diagram<'_>, wall_bit: bool, out: &mut dyn Write) -> Result<()> {
    let (size, mut exceptions) = (size(diagram)?, exceptions(diagram)?.into_iter().peekable());
    let (width, mut meter) = (size.width as usize, diagram.control.meter("Writing", size.area() as usize));
    let (mut floor, mut bytes) = (Bits::new(width)?, memory::reserved(width / 8 + 8)?);
    for y in 0..size.height as usize {
        floor.fill(0..width, 0);
        match diagram.subject {
            Subject::Maze(maze) => add_floor(maze, square_of(maze)?, y, &mut floor, 0),
            Subject::Map(map) => (0..width).step_by(64).for_each(|x| {
                floor.set_word_at(x, map.floor.word_at(map.frame.at(x, y)) & lowest(width - x));
            }),
        }
        while let Some(pos) = exceptions.next_if(|pos| pos.y as usize == y) {
            floor.put(pos.x as usize, matches!(diagram.subject, Subject::Maze(_)));
        }
        bytes.clear();
        for (i, &word) in floor.words().iter().enumerate() {
            bytes.extend(if wall_bit { !word & lowest(width - 64 * i) } else { word }.reverse_bits().to_be_bytes());
        }
        out.write_all(&bytes[..width.div_ceil(8)])?;
        meter.advance(width)?;
    }
    Ok(())
}

pub(crate) fn write_pbm(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let Size { width, height } = size(diagram)?;
    write!(out, "P4\n{width} {height}\n")?;
    write_rows(diagram, true, out)
}

#[cfg(feature = "png")]
pub(crate) fn write_png(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let Size { width, height } = size(diagram)?;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::One);
    // A maze is close to noise, so harder compression gains little.
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::NoFilter);
    crate::draw::backends::raster::encode(encoder, |stream| write_rows(diagram, false, stream))
}
