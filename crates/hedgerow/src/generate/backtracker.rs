//! The backtracker: a self-avoiding walk that backs up when it is stuck.
//!
//! Linear time; one bit a cell, plus four bytes for each cell on the way back that had a choice.

use super::Site;
use crate::{error::Result, graph::Cells, memory::Stack};

pub(super) fn carve(site: &mut Site<'_, impl Cells>) -> Result<()> {
    let grid = site.grid;
    let (mut visited, mut forks) = (grid.absent()?, Stack::new());
    let mut cell = site.random_cell();
    loop {
        let mut free = grid.free(cell, &visited);
        visited.set(cell);
        while free == 0 {
            let Some(fork) = forks.pop() else { return Ok(()) };
            (cell, free) = (fork, grid.free(fork, &visited));
        }
        forks.push_if(free & (free - 1) != 0, cell)?;
        let side = site.rng.pick(free);
        cell = site.carve(cell, side)?;
    }
}
