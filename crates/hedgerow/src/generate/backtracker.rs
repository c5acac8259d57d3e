//! The backtracker: a self-avoiding walk that backs up when it is stuck.
//!
//! Linear time; one bit a cell, plus a byte for each step back to the first cell.

use super::Site;
use crate::{error::Result, graph::Cells, memory};

pub(super) fn carve(site: &mut Site<'_, impl Cells>) -> Result<()> {
    let mut visited = site.grid.absent()?;
    let mut way_back = Vec::new();
    let mut cell = site.random_cell();
    visited.set(cell);
    loop {
        if let Some(side) = site.random_side(cell, &visited) {
            memory::push(&mut way_back, site.grid.back(cell, side))?;
            cell = site.carve(cell, side)?;
            visited.set(cell);
        } else if let Some(side) = way_back.pop() {
            cell = site.grid.next(cell, side);
        } else {
            return Ok(());
        }
    }
}
