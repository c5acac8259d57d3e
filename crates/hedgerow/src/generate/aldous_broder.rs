//! The Aldous-Broder algorithm: one random walk, which carves whenever it enters a new cell.
//! Every perfect maze is equally likely.
//!
//! About n log² n steps on a compact grid, and quadratic in the length of a long thin one; two
//! bits a cell.

use super::Site;
use crate::{bits::Bits, error::Result, graph::Cells};

pub(super) fn carve(site: &mut Site<'_, impl Cells>) -> Result<()> {
    let grid = site.grid;
    let absent = grid.absent()?;
    let mut visited = Bits::new(grid.span())?;
    let mut cell = site.random_cell();
    let mut unvisited = grid.count() - 1;
    visited.set(cell);
    while unvisited > 0 {
        let side = site.random_side(cell, &absent).expect("the grid is connected");
        let next = grid.next(cell, side);
        if visited.get(next) {
            site.meter.idle()?;
        } else {
            visited.set(site.carve(cell, side)?);
            unvisited -= 1;
        }
        cell = next;
    }
    Ok(())
}
