//! From the tiles of an expanded maze back to its cells.

use super::{
    draft::Draft,
    lattice::Lattice,
    map::Map,
    maze::Maze,
    route::{Route, Unit},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    graph::Places,
    grid::square::{NORTH, WEST},
};
use std::collections::HashSet;

/// The maze of which `map` is the expansion, if it is one. A cell of solid wall is masked out.
pub(crate) fn contract(map: &Map) -> Result<Option<Draft>> {
    let (width, height) = (map.frame.width / 2, map.frame.height / 2);
    if width == 0 || height == 0 || map.frame.width.is_multiple_of(2) || map.frame.height.is_multiple_of(2) {
        return Ok(None);
    }
    let is_wall = |x: usize, y: usize| map.frame.has(x, y) && !map.floor.get(map.frame.at(x, y));
    let mut lattice = Lattice::new(width, height)?;
    for y in 0..=height {
        for x in 0..=width {
            let (tile_x, tile_y) = (2 * x, 2 * y);
            let arms = [
                (tile_x + 1, tile_y),
                (tile_x, tile_y + 1),
                (tile_x.wrapping_sub(1), tile_y),
                (tile_x, tile_y.wrapping_sub(1)),
            ];
            // A missing corner of the outer wall lets nothing through.
            let is_corner = (x == 0 || x == width) && (y == 0 || y == height);
            if !is_wall(tile_x, tile_y) && !is_corner && arms.iter().any(|&(x, y)| is_wall(x, y)) {
                return Ok(None);
            }
            lattice.set(x, y, NORTH, is_wall(tile_x + 1, tile_y));
            lattice.set(x, y, WEST, is_wall(tile_x, tile_y + 1));
        }
    }
    let cells = lattice.grid.select(|pos| !is_wall(2 * pos.x as usize + 1, 2 * pos.y as usize + 1))?;
    let square = &lattice.square;
    if cells.count() == 0
        || square.nodes().any(|cell| !cells.get(cell) && !(0..4).all(|side| lattice.is_wall(cell, side)))
    {
        return Ok(None);
    }
    let mut draft = if cells.count() == square.count() {
        lattice.finish()?
    } else {
        let grid = lattice.grid.masked(cells);
        Draft::from_walls(grid.clone(), grid.as_square().expect("a lattice is square"), &lattice.walls)?
    };
    // An end may stand in a door, but not between two cells.
    let cell_of = |tile: &Pos| {
        let along = |at: u32, cells: usize| {
            (at % 2 == 1 || at == 0 || at as usize == 2 * cells).then(|| (at / 2).min(cells as u32 - 1))
        };
        along(tile.x, width).zip(along(tile.y, height)).map(Pos::from).filter(|&pos| draft.grid.contains(pos))
    };
    let (start, goals) = (map.start.as_ref().map(cell_of), map.goals.iter().map(cell_of).collect::<Option<Vec<_>>>());
    let (false, Some(goals)) = (start == Some(None), goals) else { return Ok(None) };
    (draft.start, draft.goals) = (start.flatten(), goals);
    Ok(Some(draft))
}

impl Map {
    /// The square maze of which this map is the expansion. It is an error when the map is not
    /// laid out that way, with cells at odd positions. Pieces are left behind.
    pub fn to_maze(&self) -> Result<Maze> {
        self.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("the maze of a map")))?;
        let message = "this map is not a lattice of cells with walls between them; use a format of tiles, such as tiles, blocks, csv or json";
        let draft = contract(self)?.ok_or_else(|| Error::usage(message))?;
        crate::model::ends::settle_maze(draft, [None, None], false, &mut Vec::new())
    }
}

/// A route over the tiles of an expanded maze as one through its cells. A passage or a post counts
/// as the cell above it or to its left, which is open to it.
pub(crate) fn route_in_cells(route: &Route, maze: &Maze) -> Route {
    let cell_of = |tile: Pos| {
        let along = |at: u32, cells: u32| (at.saturating_sub(1) / 2).min(cells - 1);
        Pos::new(along(tile.x, maze.grid.width()), along(tile.y, maze.grid.height()))
    };
    // A diagonal step cuts no corner, so it can go by either tile beside it.
    let tiles = route.positions.windows(2).flat_map(|step| [Pos::new(step[1].x, step[0].y), step[1]]);
    let (mut positions, mut visited) = (Vec::new(), HashSet::new());
    for cell in std::iter::once(route.start()).chain(tiles).map(cell_of).filter(|&cell| maze.grid.contains(cell)) {
        if visited.insert(cell) {
            positions.push(cell);
        }
        while let Some(undone) = positions.pop_if(|last| *last != cell) {
            visited.remove(&undone);
        }
    }
    Route { positions, unit: Unit::Cells }
}
