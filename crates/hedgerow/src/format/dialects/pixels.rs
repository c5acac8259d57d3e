//! Writing one pixel a tile, row by row: black is wall, and doors are open.

use std::io::Write;

use crate::{
    base::{
        bits::{Bits, lowest},
        control::Control,
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    draw::Diagram,
    graph::{Cells, Places},
    grid::square::Square,
    model::{
        expand::{add_floor, flat_square, square_of, tile_of},
        map::Piece,
        maze::Door,
        subject::Subject,
    },
    recipe::Recipe,
};

fn size(diagram: &Diagram<'_>) -> Result<Size> {
    let size = diagram.subject.size();
    match diagram.subject {
        Subject::Maze(maze) => square_of(maze).map(|_| Size::new(2 * size.width + 1, 2 * size.height + 1)),
        Subject::Map(_) => Ok(size),
    }
}

fn tiles_of(doors: &[Door], grid: &Square) -> Result<Vec<Pos>> {
    memory::collect(doors.iter().map(|door| {
        let (tile, (dx, dy)) = (tile_of(grid.pos(door.cell)), grid.facing(door.cell, door.side));
        tile.moved((dx.signum(), dy.signum()))
    }))
}

/// The tiles that are not as their terrain: a maze's doors, or a map's obstacles. They are sorted.
fn exceptions(diagram: &Diagram<'_>) -> Result<Vec<Pos>> {
    let mut tiles = match diagram.subject {
        Subject::Maze(maze) => tiles_of(&maze.doors, square_of(maze)?),
        Subject::Map(map) => memory::collect(
            map.all(Piece::Obstacle).chain(diagram.plan.iter().flat_map(|plan| plan.obstacles()).copied()),
        ),
    }?;
    tiles.sort_unstable();
    Ok(tiles)
}

/// Packs rows of tiles into bytes. `floor` is the next row, and is all wall again once that is written.
struct RowPacker<'a> {
    floor: Bits,
    width: usize,
    bytes: Vec<u8>,
    wall_bit: bool,
    out: &'a mut dyn Write,
}

impl RowPacker<'_> {
    fn write_row(&mut self) -> Result<()> {
        self.bytes.clear();
        for (i, &word) in self.floor.words().iter().enumerate() {
            let word = if self.wall_bit { !word & lowest(self.width - 64 * i) } else { word };
            self.bytes.extend(word.reverse_bits().to_be_bytes());
        }
        self.floor.fill(0..self.width, 0);
        Ok(self.out.write_all(&self.bytes[..self.width.div_ceil(8)])?)
    }
}

/// Writes a PNG, or else a PBM, whose rows come from `rows`.
fn write_picture(
    is_png: bool,
    size: Size,
    out: &mut dyn Write,
    rows: impl FnOnce(RowPacker<'_>) -> Result<()>,
) -> Result<()> {
    let (width, height) = (size.width as usize, size.height);
    let (floor, bytes) = (Bits::new(width)?, memory::reserved(width / 8 + 8)?);
    let rows = |out: &mut dyn Write| rows(RowPacker { floor, width, bytes, wall_bit: !is_png, out });
    if !is_png {
        write!(out, "P4\n{width} {height}\n")?;
        return rows(out);
    }
    #[cfg(feature = "png")]
    {
        let mut encoder = png::Encoder::new(out, size.width, height);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::One);
        // A maze is close to noise, so harder compression gains little.
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        crate::draw::backends::raster::encode(encoder, rows)
    }
    #[cfg(not(feature = "png"))]
    Err(crate::base::error::Error::left_out("png"))
}

pub(crate) fn write(diagram: &Diagram<'_>, is_png: bool, out: &mut dyn Write) -> Result<()> {
    let (size, mut exceptions) = (size(diagram)?, exceptions(diagram)?.into_iter().peekable());
    let (width, mut meter) = (size.width as usize, diagram.control.meter("Writing", size.area() as usize));
    write_picture(is_png, size, out, |mut packer| {
        for y in 0..size.height as usize {
            match diagram.subject {
                Subject::Maze(maze) => add_floor(&maze.open, square_of(maze)?, y, &mut packer.floor, 0),
                Subject::Map(map) => (0..width).step_by(64).for_each(|x| {
                    packer.floor.set_word_at(x, map.floor.word_at(map.frame.at(x, y)) & lowest(width - x));
                }),
            }
            while let Some(pos) = exceptions.next_if(|pos| pos.y as usize == y) {
                packer.floor.put(pos.x as usize, matches!(diagram.subject, Subject::Maze(_)));
            }
            packer.write_row()?;
            meter.advance(width)?;
        }
        Ok(())
    })
}

/// The same for the maze of a recipe that [can stream](Recipe::can_stream), as it is made.
pub(crate) fn stream(recipe: &Recipe, is_png: bool, control: &Control, out: &mut dyn Write) -> Result<()> {
    let doors = recipe.streamed_doors(control)?;
    let grid = flat_square(recipe.grid(), false)?;
    let (doors, size) = (tiles_of(&doors, grid)?, Size::new(2 * grid.width as u32 + 1, 2 * grid.height as u32 + 1));
    write_picture(is_png, size, out, |mut packer| {
        let finish_row = |packer: &mut RowPacker<'_>, y: usize| {
            doors.iter().filter(|door| door.y as usize == y).for_each(|door| packer.floor.set(door.x as usize));
            packer.write_row()
        };
        finish_row(&mut packer, 0)?;
        recipe.stream(control, |band| {
            (1..=2 * band.grid.height).try_for_each(|y| {
                add_floor(&band.open, &band.grid, y, &mut packer.floor, 0);
                finish_row(&mut packer, 2 * band.origin[1] as usize + y)
            })
        })
    })
}
