//! Eller's algorithm: row by row, knowing only which cells of the current row are connected.
//!
//! Neighbours that are not connected join on the toss of a coin. Each cell then opens downward
//! on another toss, except that the last cell left of a set always does. The last row joins all.
//!
//! Sets in a row never interleave, so each is a ring of links in column order: a cell is
//! connected to its right-hand neighbour exactly when that is its next link. Linear time; eight
//! bytes a column.

use crate::{
    base::{error::Result, memory, rng::RandomBits},
    generate::carver::Carver,
    grid::square::{EAST, SOUTH, Square},
};

pub(crate) fn carve(carver: &mut Carver<'_, Square>) -> Result<()> {
    let &Square { width, height, .. } = carver.grid;
    let mut next = memory::collect(0..width as u32)?;
    let mut previous = memory::collect(0..width as u32)?;
    let mut coins = RandomBits::default();
    for y in 0..height {
        let is_last_row = y + 1 == height;
        for x in 0..width - 1 {
            if next[x] as usize != x + 1 && (is_last_row || coins.roll(1, &mut carver.rng) == 1) {
                let (after, before) = (next[x], previous[x + 1]);
                (next[before as usize], previous[after as usize]) = (after, before);
                (next[x], previous[x + 1]) = (x as u32 + 1, x as u32);
                carver.carve(carver.grid.at(x, y), EAST)?;
            }
        }
        for x in (0..width).filter(|_| !is_last_row) {
            if next[x] as usize == x || coins.roll(1, &mut carver.rng) == 1 {
                carver.carve(carver.grid.at(x, y), SOUTH)?;
            } else {
                let (after, before) = (next[x], previous[x]);
                (next[before as usize], previous[after as usize]) = (after, before);
                (next[x], previous[x]) = (x as u32, x as u32);
            }
        }
    }
    Ok(())
}
