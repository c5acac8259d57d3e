//! The walls of a square maze as a reader finds them, and the one way that they become a maze:
//! gaps in the outline are doors, and what lies beyond the outline is masked out.

use super::{
    draft::{Draft, Sided},
    expand::square_of,
    maze::Maze,
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Place, Result},
        memory,
        pos::Pos,
    },
    graph::{Cells, Graph, Places, Sides, each},
    grid::{
        Grid,
        square::{EAST, NORTH, SOUTH, Square, WEST},
    },
};

pub(crate) struct Lattice {
    pub grid: Grid,
    pub square: Square,
    pub walls: Bits,
}

impl Lattice {
    /// A lattice with no walls yet.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let square = Square::new(width as u64, height as u64, "cells")?;
        Ok(Self { grid: Grid::square(width as u32, height as u32)?, walls: Bits::new(square.edge_span())?, square })
    }

    /// A lattice from the wall bits of every cell, N=1 E=2 S=4 W=8, and where the file gives each.
    pub fn from_cells(
        width: usize,
        height: usize,
        cells: impl IntoIterator<Item = Result<(Pos, Sides, Option<Place>)>>,
    ) -> Result<Self> {
        let mut lattice = Self::new(width, height)?;
        let (square, mut sided) = (&lattice.square, Sided::new(&lattice.square)?);
        let mut missing = square.absent()?.inverted();
        for cell in cells {
            let (pos, walls, place) = cell?;
            let placed = |error: Error| match place {
                Some(place) => error.at(place.line, place.column),
                None => error,
            };
            let node = square.node(pos).filter(|&node| missing.get(node));
            let node = node.ok_or_else(|| placed(Error::input("this cell is given twice; keep one")))?;
            missing.clear(node);
            sided.set(square, node, walls).map_err(placed)?;
        }
        if let Some(node) = missing.next(0) {
            return Err(Error::input(format!("cell {} is missing; the file may be cut short", square.pos(node))));
        }
        lattice.walls = sided.walls;
        Ok(lattice)
    }

    /// Sets the wall north or west of `x,y`, which may lie one past the last column or row.
    pub fn set(&mut self, x: usize, y: usize, side: u8, is_wall: bool) {
        self.walls.put(self.square.edge(self.square.at(x, y), side), is_wall);
    }

    pub(crate) fn is_wall(&self, cell: usize, side: u8) -> bool {
        self.walls.get(self.square.edge(cell, side))
    }

    /// Whether any wall touches the post at the top left of `cell`.
    fn is_post(&self, cell: usize) -> bool {
        // The cell to the north-west of the very first post has no number, and no walls either.
        let opposite = cell.checked_sub(self.square.stride() + 1);
        self.is_wall(cell, NORTH)
            || self.is_wall(cell, WEST)
            || opposite.is_some_and(|cell| self.is_wall(cell, EAST) || self.is_wall(cell, SOUTH))
    }

    /// The maze inside the outline of these walls.
    pub fn finish(self) -> Result<Draft> {
        let grid = match self.shaped_part()? {
            Some(inside) => self.grid.masked(inside),
            None => self.grid.clone(),
        };
        let square = grid.as_square().expect("a lattice is square").clone();
        Draft::from_walls(grid, &square, &self.walls)
    }

    /// The cells of a maze that does not fill its rectangle. Without this, the shortest route
    /// from door to door would lead round the outside.
    ///
    /// The open air comes in through any gap that has a bare post at an end; a door has a wall at
    /// both. The maze is the largest part of the rest, with all else that has walls inside it.
    fn shaped_part(&self) -> Result<Option<Bits>> {
        let square = &self.square;
        let is_airy = |cell: usize, side: u8| {
            let below = cell + square.stride();
            let corners = [cell, cell + 1, below + 1, below];
            let has_posts =
                self.is_post(corners[usize::from(side)]) && self.is_post(corners[usize::from(side + 1) % 4]);
            !self.is_wall(cell, side) && !has_posts
        };
        let (width, height) = (square.width, square.height);
        let border = (0..width).flat_map(|x| [(square.at(x, 0), NORTH), (square.at(x, height - 1), SOUTH)]);
        let border = border.chain((0..height).flat_map(|y| [(square.at(0, y), WEST), (square.at(width - 1, y), EAST)]));
        let gaps = memory::collect(border.filter(|&(cell, side)| is_airy(cell, side)).map(|(cell, _)| cell))?;
        if gaps.is_empty() {
            return Ok(None);
        }
        let mut taken = square.absent()?;
        let air = self.flood_fill(&gaps, &mut taken, is_airy)?;
        // One open corner or a wide door is no shape, and nor is a field with no outline at all.
        let is_slight = air.len() < 4 || air.len() * 50 < square.count();
        let mut inside = taken.try_clone()?.inverted();
        let mut parts = Vec::new();
        for first in square.nodes() {
            if !taken.get(first) {
                memory::push(
                    &mut parts,
                    self.flood_fill(&[first], &mut taken, |cell, side| !self.is_wall(cell, side))?,
                )?;
            }
        }
        let largest = parts.iter().map(Vec::len).max().unwrap_or(0);
        if is_slight || largest * 10 < square.count() {
            return Ok(None);
        }
        let mut in_part = Bits::new(square.span())?;
        for part in parts.iter().filter(|part| part.len() < largest) {
            part.iter().for_each(|&cell| in_part.set(cell));
            let has_inner_wall =
                |&cell: &usize| (0..4).any(|side| self.is_wall(cell, side) && in_part.get(square.next(cell, side)));
            let is_maze = part.iter().any(has_inner_wall);
            for &cell in part {
                in_part.clear(cell);
                inside.put(cell, is_maze);
            }
        }
        Ok(Some(inside))
    }

    /// Takes and lists all that can be reached from `seeds` across sides that `can_cross`.
    fn flood_fill(
        &self,
        seeds: &[usize],
        taken: &mut Bits,
        can_cross: impl Fn(usize, u8) -> bool,
    ) -> Result<Vec<usize>> {
        let mut cells = memory::collect(seeds.iter().copied().filter(|&seed| taken.insert(seed)))?;
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for side in each(self.square.free(cell, taken)).filter(|&side| can_cross(cell, side)) {
                taken.set(self.square.next(cell, side));
                memory::push(&mut cells, self.square.next(cell, side))?;
            }
        }
        Ok(cells)
    }
}

/// The wall bits of each cell, N=1 E=2 S=4 W=8, with the outer wall closed. A cell that is masked
/// out is walled all round.
pub(crate) fn closed_walls(maze: &Maze) -> Result<impl Fn(usize, usize) -> Sides> {
    let square = square_of(maze)?;
    Ok(|x, y| !square.passages(square.at(x, y), &maze.open) & 15)
}

/// The size of the rectangle that a list of cells should fill, checked before anything is allocated for it.
pub(crate) fn extent(cells: impl ExactSizeIterator<Item = Pos>) -> Result<(usize, usize)> {
    let count = cells.len() as u64;
    let (width, height) =
        cells.fold((1, 1), |(width, height), pos| (width.max(u64::from(pos.x) + 1), height.max(u64::from(pos.y) + 1)));
    if u64::saturating_mul(width, height) > count {
        return Err(Error::input(format!(
            "the file lists {count} cells, too few for its size of {width}x{height}; it may be cut short"
        )));
    }
    Ok((width as usize, height as usize))
}
