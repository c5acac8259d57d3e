//! Sidewinder: each row is cut into runs by tosses of a coin, and one random cell of each run
//! opens north. The top row is a single corridor.
//!
//! Linear time, and no scratch memory.

use super::Site;
use crate::{
    error::Result,
    grid::square::{EAST, NORTH, Square},
};

pub(super) fn carve(site: &mut Site<'_, Square>) -> Result<()> {
    for y in 0..site.grid.height {
        let row = site.grid.row(y);
        let mut run_start = row.start;
        for cell in row.clone() {
            if cell + 1 < row.end && (y == 0 || site.rng.coin()) {
                site.carve(cell, EAST)?;
            } else if y > 0 {
                let chosen = run_start + site.rng.index(cell + 1 - run_start);
                site.carve(chosen, NORTH)?;
                run_start = cell + 1;
            }
        }
    }
    Ok(())
}
