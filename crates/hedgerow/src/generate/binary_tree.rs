//! The binary tree: each cell opens north or east on the toss of a coin, so the top row and the
//! right column are single corridors.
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
        for cell in row.start..row.end - 1 {
            let side = if y == 0 || site.rng.coin() { EAST } else { NORTH };
            site.carve(cell, side)?;
        }
        if y > 0 {
            site.carve(row.end - 1, NORTH)?;
        }
    }
    Ok(())
}
