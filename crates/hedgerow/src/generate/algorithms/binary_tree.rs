//! The binary tree: each cell opens north or east on the toss of a coin, so the top row and the
//! right column are single corridors.
//!
//! Linear time, 32 cells to a word, and no scratch memory.

use crate::{
    base::error::Result,
    generate::carver::{Carver, words},
    grid::square::{NORTH, Square},
};

pub(crate) fn carve(carver: &mut Carver<'_, Square>) -> Result<()> {
    let grid = carver.grid;
    for y in 0..grid.height {
        for (cell, all) in words(grid, y) {
            let east = carver.toss_east(cell, y, all)?;
            if y > 0 {
                carver.carve_word(cell, NORTH, all & !east);
            }
        }
    }
    Ok(())
}
