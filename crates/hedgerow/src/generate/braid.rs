//! Braiding: opening dead ends into loops.
//!
//! One new passage can end two dead ends, so the count that matters is of dead ends gone, not of
//! walls opened. A dead end with no other neighbour, such as the tip of a shape, has to stay.

use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        rng::{Rng, Stream},
    },
    graph::{Cells, sides_where},
};

pub(crate) fn braid(grid: &impl Cells, open: &mut Bits, percent: u32, seed: u64, control: &Control) -> Result<()> {
    let is_dead_end = |cell, open: &Bits| grid.passages(cell, open).count_ones() == 1;
    let mut dead_ends = memory::collect(grid.nodes().filter(|&cell| is_dead_end(cell, open)).map(|cell| cell as u32))?;
    let mut wanted = (dead_ends.len() as u64 * u64::from(percent) + 50) / 100;
    let mut rng = Rng::new(seed, Stream::Braiding);
    let mut meter = control.meter("Braiding", wanted as usize);
    for i in 0..dead_ends.len() {
        if wanted == 0 {
            break;
        }
        let cell = rng.draw(&mut dead_ends, i) as usize;
        let walls = grid.inner(cell) & !grid.passages(cell, open);
        if walls == 0 || !is_dead_end(cell, open) {
            continue;
        }
        let doubles =
            sides_where(grid.degree(cell), |side| walls >> side & 1 != 0 && is_dead_end(grid.next(cell, side), open));
        let side = rng.pick(if wanted == 1 && walls != doubles { walls & !doubles } else { walls });
        open.set(grid.edge(cell, side));
        let gone = 1 + (doubles >> side & 1);
        wanted = wanted.saturating_sub(gone.into());
        meter.advance(gone.into())?;
    }
    Ok(())
}
