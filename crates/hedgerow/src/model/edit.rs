//! Building a maze from its walls, and changing them.

use super::{
    draft::{Draft, Sided},
    ends::settle_maze,
    maze::{Door, Maze},
    side::Side,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    graph::{Cells, Graph, Places},
    grid::{Grid, on_cells},
};

impl Maze {
    /// The maze in which each cell has the [walls](Self::walls) that `walls` gives for it. Two neighbours have to
    /// agree about the wall between them, and a gap in the outer wall is a door. The ends are at the first and
    /// the last door, or else in the first and the last cell.
    ///
    /// ```
    /// use hedgerow::{Grid, Maze, Pos, Side};
    ///
    /// let mut maze = Maze::from_walls(Grid::square(2, 2)?, |_| 0b1111)?;
    /// maze.set_wall(Pos::new(0, 0), Side::East, false)?;
    /// maze.set_wall(Pos::new(1, 0), Side::South, false)?;
    /// assert_eq!(maze.step(maze.start(), Side::East), Some(Pos::new(1, 0)));
    /// assert_eq!(maze.solve()?.unwrap().steps(), 2);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn from_walls(grid: Grid, mut walls: impl FnMut(Pos) -> u8) -> Result<Self> {
        let draft = on_cells!(grid, |cells| {
            let mut sided = Sided::new(cells)?;
            cells.nodes().try_for_each(|cell| sided.set(cells, cell, walls(cells.pos(cell))))?;
            Draft::from_walls(grid.clone(), cells, &sided.walls)?
        });
        settle_maze(draft, [None, None], false, &mut Vec::new())
    }

    /// A bit for each side of the cell at `pos` that has a wall. Sides go clockwise from the lowest bit, so on a
    /// square north is 1, east 2, south 4 and west 8. `None` where there is no cell.
    pub fn walls(&self, pos: Pos) -> Option<u8> {
        on_cells!(self.grid, |cells| cells.node(pos).map(|cell| self.walled_sides(cells, cell)))
    }

    /// Builds or takes away the wall on a side of a cell. That closes or opens a passage, or in the outer wall a
    /// door. A maze that changes no longer has a recipe. The four sides of a crossing cannot be changed.
    pub fn set_wall(&mut self, pos: Pos, side: Side, is_wall: bool) -> Result<()> {
        let (grid, cell) = (self.grid.clone(), self.grid.end_at("cell", pos)?);
        on_cells!(grid, |cells| {
            let Some(side) = side.of_cell(cells, cells, cell) else {
                let last = cells.degree(cell) - 1;
                return Err(Error::usage(format!(
                    "cell {pos} has no side '{side}'; give another, the cell beyond it, or a number from 0 to {last}"
                )));
            };
            if is_wall == (self.walled_sides(cells, cell) >> side & 1 != 0) {
                return Ok(());
            }
            let next = cells.next(cell, side);
            let is_crossing = |&node: &usize| self.crossings.as_ref().is_some_and(|crossings| crossings.get(node));
            if let Some(crossing) = [cell, next].into_iter().find(is_crossing) {
                let at = cells.pos(crossing);
                return Err(Error::usage(format!(
                    "the bridge at {at} needs its sides as they are; change another wall"
                )));
            }
            match self.doors.binary_search(&Door { cell, side }) {
                _ if cells.contains(next) => self.open.put(cells.edge(cell, side), !is_wall),
                Ok(index) => _ = self.doors.remove(index),
                Err(index) => self.doors.insert(index, Door { cell, side }),
            }
        });
        self.mark_edited();
        Ok(())
    }
}
