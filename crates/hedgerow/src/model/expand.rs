//! The floor of an expanded square maze, 64 tiles at a time, for the formats that hold only floor
//! and wall.
//!
//! Each cell has two bits for its edges and two tiles in each row of tiles, so one word of edges
//! gives one word of tiles.

use super::{map::Map, maze::Maze};
use crate::{
    base::{
        bits::{Bits, EVEN, interleave_zeros, lowest},
        error::{Error, Result},
        pos::Pos,
    },
    grid::{Grid, square::Square},
};

pub(crate) fn tile_of(cell: Pos) -> Pos {
    Pos::new(2 * cell.x + 1, 2 * cell.y + 1)
}

/// Sets the bit of each floor tile of row `tile_y`, counting from `first`. The outer wall is closed.
#[inline]
pub(crate) fn add_floor(open: &Bits, grid: &Square, tile_y: usize, floor: &mut Bits, first: usize) {
    let Some(y) = tile_y.checked_sub(1).map(|y| y / 2) else { return };
    for x in (0..grid.width).step_by(32) {
        let cell = grid.at(x, y);
        let edges = open.word_at(2 * cell);
        let tiles = if tile_y % 2 == 1 {
            grid.mask.as_ref().map_or(EVEN, |mask| interleave_zeros(mask.word_at(cell))) | (edges & EVEN) << 1
        } else {
            // A post is floor when it stands free, as it does in the middle of a room.
            let (next, below) = (open.word_at(2 * cell + 3), open.word_at(2 * (cell + grid.stride())));
            edges >> 1 & EVEN | (edges & edges >> 1 & next & below & EVEN) << 1
        };
        floor.set_word_at(first + 2 * x + 1, tiles & lowest(2 * (grid.width - x)));
    }
}

impl Maze {
    /// This square maze as a map of (2w+1)×(2h+1) tiles, with its outer wall closed. Cell `x,y`
    /// becomes tile `2x+1,2y+1`.
    pub fn to_map(&self) -> Result<Map> {
        self.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("a map of tiles")))?;
        let grid = square_of(self)?;
        let mut map = Map::solid(2 * grid.width as u64 + 1, 2 * grid.height as u64 + 1)?;
        (0..map.frame.height).for_each(|y| add_floor(&self.open, grid, y, &mut map.floor, map.frame.at(0, y)));
        map.start = Some(tile_of(self.start));
        map.goals = self.goals.iter().map(|&goal| tile_of(goal)).collect();
        Ok(map)
    }
}

pub(crate) fn square_of(maze: &Maze) -> Result<&Square> {
    flat_square(&maze.grid, maze.crossings.is_some())
}

/// Refuses any grid but a square one without bridges, which alone can be expanded.
pub(crate) fn flat_square(grid: &Grid, has_bridges: bool) -> Result<&Square> {
    if has_bridges {
        return Err(Error::usage(
            "this has no place for bridges; a maze with crossings can be written as svg, png, pdf, braille, json or graph",
        ));
    }
    if grid.floors() > 1 {
        return Err(Error::usage(
            "this has no place for stairs; a maze with floors can be written as svg, png, pdf, braille, json or graph",
        ));
    }
    grid.as_square().ok_or_else(|| {
        let kind = grid.kind();
        Error::usage(format!(
            "this needs a square grid; a {kind} maze can be written as svg, png, pdf, braille, json or graph"
        ))
    })
}
