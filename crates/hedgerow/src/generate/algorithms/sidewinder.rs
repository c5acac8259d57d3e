//! Sidewinder: each row is cut into runs by tosses of a coin, and one random cell of each run
//! opens north. The top row is a single corridor.
//!
//! Linear time, 32 tosses to a word, and no scratch memory.

use crate::{
    base::error::Result,
    generate::carver::{Carver, words},
    graph::Cells,
    grid::square::{NORTH, Square},
};

pub(crate) fn carve(carver: &mut Carver<'_, Square>) -> Result<()> {
    let grid = carver.grid;
    for y in 0..grid.height {
        let mut run_start = grid.at(0, y);
        for (cell, all) in words(grid, y) {
            let mut run_ends = all & !carver.toss_east(cell, y, all)?;
            while run_ends != 0 && y > 0 {
                let run_end = cell + run_ends.trailing_zeros() as usize / 2 + 1;
                carver.open.set(grid.edge(run_start + carver.rng.index(run_end - run_start), NORTH));
                (run_start, run_ends) = (run_end, run_ends & (run_ends - 1));
            }
        }
    }
    Ok(())
}
