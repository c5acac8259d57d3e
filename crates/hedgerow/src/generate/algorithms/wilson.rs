//! Wilson's algorithm: from each cell in turn, walk at random until the maze is met, and carve
//! the walk without its loops. Every perfect maze is equally likely.
//!
//! Each cell remembers only the side by which the walk last left it, which erases the loops.
//! About n log n steps on a compact grid, and quadratic in the length of a long thin one; six
//! bits a cell.

use crate::{
    base::{
        bits::{Bits, Nibbles},
        error::Result,
        rng::RandomBits,
    },
    generate::carver::Carver,
    graph::Cells,
};

pub(crate) fn carve<G: Cells>(carver: &mut Carver<'_, G>) -> Result<()> {
    let grid = carver.grid;
    let absent = grid.absent()?;
    let mut in_maze = Bits::new(grid.span())?;
    let mut left_by = Nibbles::new(grid.span())?;
    in_maze.set(carver.random_cell());
    let mut dice = RandomBits::default();
    for first in grid.nodes() {
        let mut cell = first;
        while !in_maze.get(cell) {
            let side = dice.roll(G::SIDE_BITS, &mut carver.rng);
            if side < grid.degree(cell) && !absent.get(grid.next(cell, side)) {
                left_by.set(cell, side);
                cell = grid.next(cell, side);
            }
            carver.meter.idle()?;
        }
        cell = first;
        while in_maze.insert(cell) {
            cell = carver.carve(cell, left_by.get(cell))?;
        }
    }
    Ok(())
}
