//! The Aldous-Broder algorithm: one random walk, which carves whenever it enters a new cell.
//! Every perfect maze is equally likely.
//!
//! About n log² n steps on a compact grid, and quadratic in the length of a long thin one; two
//! bits a cell.

use crate::{
    base::{bits::Bits, error::Result},
    generate::carver::Carver,
    graph::Cells,
};

pub(crate) fn carve<G: Cells>(carver: &mut Carver<'_, G>) -> Result<()> {
    let grid = carver.grid;
    let absent = grid.absent()?;
    let mut visited = Bits::new(grid.span())?;
    let mut cell = carver.random_cell();
    let mut unvisited = grid.count() - 1;
    visited.set(cell);
    while unvisited > 0 {
        // A roll that leads nowhere is passed over, so no step waits to learn where it may go.
        let rolls = carver.rng.word();
        for i in 0..64 / G::SIDE_BITS {
            let side = (rolls >> (i * G::SIDE_BITS)) as u8 % (1 << G::SIDE_BITS);
            if side >= grid.degree(cell) {
                continue;
            }
            let next = grid.next(cell, side);
            if !visited.get(next) {
                if absent.get(next) {
                    continue;
                }
                visited.set(carver.carve(cell, side)?);
                unvisited -= 1;
            }
            cell = next;
        }
        carver.meter.idle()?;
    }
    Ok(())
}
