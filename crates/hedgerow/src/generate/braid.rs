//! Braiding: opening dead ends into loops.
//!
//! One new passage can end two dead ends, so the count that matters is of dead ends gone, not of
//! walls opened. A dead end with no other neighbour, such as the tip of a shape, has to stay.

use super::carver::Carved;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        rng::{Rng, Stream},
    },
    graph::{Cells, Walk, sides_where},
    model::passages::Passages,
};

/// A designed route is kept for as long as other walls will do. In each pass a wall may be opened
/// between branches that leave the route up to so many steps apart.
const SHORT_CUTS: &[u32] = &[0, 8, 32, 128, u32::MAX];

pub(crate) fn braid(grid: &impl Cells, carved: &mut Carved, percent: u32, seed: u64, control: &Control) -> Result<()> {
    let Carved { open, crossings, forks } = carved;
    let exits = |cell, open: &Bits| Passages { cells: grid, open, crossings: crossings.as_ref() }.exits(cell);
    let is_dead_end = |cell, open: &Bits| exits(cell, open).count_ones() == 1;
    let mut dead_ends = memory::collect(grid.nodes().filter(|&cell| is_dead_end(cell, open)).map(|cell| cell as u32))?;
    let mut wanted = (dead_ends.len() as u64 * u64::from(percent) + 50) / 100;
    let mut rng = Rng::new(seed, Stream::Braiding);
    let mut meter = control.meter("Braiding", wanted as usize);
    for &longest in if forks.is_some() { SHORT_CUTS } else { &[u32::MAX] } {
        for i in 0..dead_ends.len() {
            if wanted == 0 {
                return Ok(());
            }
            let cell = rng.draw(&mut dead_ends, i) as usize;
            let mut walls = grid.inner(cell) & !exits(cell, open);
            if let Some(forks) = forks {
                walls &= sides_where(grid.degree(cell), |side| {
                    forks[cell].abs_diff(forks[grid.next(cell, side)]) <= longest
                });
            }
            if walls == 0 || !is_dead_end(cell, open) {
                continue;
            }
            let doubles = sides_where(grid.degree(cell), |side| {
                walls >> side & 1 != 0 && is_dead_end(grid.next(cell, side), open)
            });
            let side = rng.pick(if wanted == 1 && walls != doubles { walls & !doubles } else { walls });
            open.set(grid.edge(cell, side));
            let gone = 1 + (doubles >> side & 1);
            wanted = wanted.saturating_sub(gone.into());
            meter.advance(gone.into())?;
        }
    }
    Ok(())
}
