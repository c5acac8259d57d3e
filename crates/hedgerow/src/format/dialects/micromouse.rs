//! The binary `.maz` and the `.num` of micromouse contests. Their text format is line art.
//!
//! Both go column by column with y = 0 at the bottom, and neither marks the ends.

use std::io::Write;

use crate::{
    base::{
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    draw::{Diagram, profile::Profile},
    format::{
        context::Context,
        text::{Line, prose::is_prose},
    },
    grid::square::Square,
    model::{
        draft::Found,
        expand::square_of,
        lattice::{Lattice, closed_walls, extent},
        maze::Maze,
    },
};

/// A square number of bytes that are all wall bits. Some programs keep flags in the high bits of
/// a standard arena, so there a closed bottom and left wall is enough.
pub(crate) fn is_maz(bytes: &[u8]) -> bool {
    let side = bytes.len().isqrt();
    let is_closed = || (0..side).all(|i| bytes[i] & 8 != 0 && bytes[i * side] & 4 != 0);
    let is_binary = || bytes.iter().any(|&byte| byte < 16 && !byte.is_ascii_whitespace());
    side * side == bytes.len()
        && is_closed()
        && is_binary()
        && (matches!(side, 16 | 32) || bytes.iter().all(|&byte| byte < 16))
}

pub(crate) fn read_maz(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    let side = bytes.len().isqrt();
    if side * side != bytes.len() {
        return Err(Error::input(format!(
            "a .maz file has a byte for each cell of a square, such as 256, but this has {}",
            bytes.len()
        ))
        .hint("from", "leave the format to be recognised"));
    }
    context.micromouse = true;
    let cells =
        bytes.iter().enumerate().map(|(i, &byte)| Ok((Pos::at(i / side, side - 1 - i % side), byte & 15, None)));
    Ok(Found::Maze(Lattice::from_cells(side, side, cells)?.finish()?))
}

fn rows<'a, 'b>(lines: &'a [Line<'b>]) -> impl Iterator<Item = &'a Line<'b>> {
    let is_header = |line: &Line<'_>| !line.text.contains(|c: char| c.is_ascii_digit());
    lines.iter().filter(|line| !line.is_blank() && !is_prose(line)).skip_while(move |line| is_header(line))
}

fn cell(line: &Line<'_>) -> Option<(Pos, u8)> {
    let [x, y, ref sides @ ..] = line.numbers()?[..] else { return None };
    let is_cell = sides.len() == 4 && sides.iter().all(|&side| side <= 1) && !line.text.contains(char::is_alphabetic);
    is_cell.then(|| (Pos::new(x, y), sides.iter().rev().fold(0, |walls, &side| walls << 1 | side as u8)))
}

/// A matrix six tiles wide looks much the same, but its first two columns repeat themselves.
pub(crate) fn is_num(lines: &[Line<'_>]) -> bool {
    let sample: Option<Vec<_>> = rows(lines).take(8).map(|line| cell(line).filter(|_| line.text.len() < 100)).collect();
    let Some(mut sample) = sample else { return false };
    let (count, is_from_the_corner) =
        (sample.len(), sample.first().is_some_and(|&(pos, walls)| pos == Pos::new(0, 0) && walls & 12 == 12));
    sample.sort_unstable();
    sample.dedup_by_key(|cell| cell.0);
    // So does one of just a few rows, as we write it: with commas.
    let has_commas = rows(lines).take(1).any(|line| line.text.contains(','));
    sample.len() == count && (is_from_the_corner && !has_commas || count == 8) && !is_numbered_matrix(lines)
}

/// Whether these are five tiles after a row number. Only the bottom row of a maze counts up like that
/// all the way, and it has a wall to the south.
fn is_numbered_matrix(lines: &[Line<'_>]) -> bool {
    let cells = || rows(lines).filter_map(cell);
    cells().map(|(pos, _)| pos.x).is_sorted_by(|a, b| a < b) && cells().any(|(pos, walls)| pos.y > 0 || walls & 4 == 0)
}

pub(crate) fn read_num(lines: &[Line<'_>], context: &mut Context<'_>) -> Result<Found> {
    context.micromouse = true;
    let mut cells = Vec::new();
    for line in rows(lines) {
        let (pos, walls) = cell(line).ok_or_else(|| {
            line.place(0).error("a line should be X Y N E S W, with 0 or 1 for each wall; correct this one")
        })?;
        memory::push(&mut cells, (pos, walls, line.place(0)))?;
        context.meter.advance(line.text.len())?;
    }
    let (width, height) = extent(cells.iter().map(|cell| cell.0))?;
    let upright = cells
        .into_iter()
        .map(|(pos, walls, place)| Ok((Pos::new(pos.x, height as u32 - 1 - pos.y), walls, Some(place))));
    Ok(Found::Maze(Lattice::from_cells(width, height, upright)?.finish()?))
}

/// Each cell's column, its row from the bottom, and its wall bits.
fn from_the_bottom<'a>(maze: &'a Maze, grid: &'a Square) -> Result<impl Iterator<Item = (usize, usize, u8)> + 'a> {
    let walls = closed_walls(maze)?;
    let places = (0..grid.width).flat_map(|x| (0..grid.height).map(move |y| (x, y)));
    Ok(places.map(move |(x, y)| (x, y, walls(x, grid.height - 1 - y))))
}

pub(crate) fn check_maz(profile: &Profile<'_>) -> Result<()> {
    let size = profile.size();
    if size.width != size.height {
        return Err(Error::usage(format!(
            "a .maz file does not record its size, so it cannot hold {size}; use a square size, or num or micromouse"
        )));
    }
    Ok(())
}

pub(crate) fn write_maz(_: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let grid = square_of(maze)?;

    Ok(from_the_bottom(maze, grid)?.try_for_each(|(.., walls)| out.write_all(&[walls]))?)
}

pub(crate) fn write_num(diagram: &Diagram<'_>, maze: &Maze, out: &mut dyn Write) -> Result<()> {
    let grid = square_of(maze)?;
    let mut meter = diagram.control.meter("Writing", grid.width * grid.height);
    for (x, y, walls) in from_the_bottom(maze, grid)? {
        writeln!(out, "{x} {y} {} {} {} {}", walls & 1, walls >> 1 & 1, walls >> 2 & 1, walls >> 3)?;
        meter.tick()?;
    }
    Ok(())
}
