//! Hunt and kill: a self-avoiding walk that, when stuck, starts again at the next cell that lies
//! beside the maze, and joins it to a random neighbour in the maze. The hunt goes on in reading
//! order from where the walk stopped, and wraps round.
//!
//! Those cells are kept in a set, so a hunt skips 64 cells at a time. Three bits a cell.

use crate::{
    base::{bits::Bits, error::Result},
    generate::carver::Carver,
    graph::{Cells, each},
};

pub(crate) fn carve(carver: &mut Carver<'_, impl Cells>) -> Result<()> {
    let grid = carver.grid;
    let mut visited = grid.absent()?;
    let mut not_in_maze = Bits::full(grid.span())?;
    let mut beside_maze = Bits::new(grid.span())?;
    let mut cell = carver.random_cell();
    loop {
        visited.set(cell);
        not_in_maze.clear(cell);
        beside_maze.clear(cell);
        let free = grid.free(cell, &visited);
        if free != 0 {
            let onward = carver.rng.pick(free);
            for side in each(free & !(1 << onward)) {
                beside_maze.set(grid.next(cell, side));
            }
            cell = carver.carve(cell, onward)?;
        } else if let Some(found) = beside_maze.next(cell).or_else(|| beside_maze.next(0)) {
            let side = carver.random_side(found, &not_in_maze).expect("it lies beside the maze");
            carver.carve(found, side)?;
            cell = found;
        } else {
            return Ok(());
        }
    }
}
