//! The growing tree: extend the maze from its newest living cell `newest` times in a hundred, and
//! otherwise from a random one. At 100 it is the backtracker, and at 0 it is much like Prim's.
//!
//! The list must stay in order of age, so a spent cell leaves a gap, and the gaps are squeezed
//! out when they are the majority. Linear time; one bit a cell, plus the list.

use crate::{
    base::{error::Result, memory},
    generate::carver::Carver,
    graph::Cells,
};

const GAP: u32 = u32::MAX;

pub(crate) fn carve(carver: &mut Carver<'_, impl Cells>, newest: u32) -> Result<()> {
    let mut visited = carver.grid.absent()?;
    let mut list = vec![carver.random_cell() as u32];
    let mut gaps = 0;
    visited.set(list[0] as usize);
    while !list.is_empty() {
        let mut index = list.len() - 1;
        if newest < 100 && carver.rng.below(100) >= newest {
            index = carver.rng.index(list.len());
            while list[index] == GAP {
                index = carver.rng.index(list.len());
            }
        }
        let cell = list[index] as usize;
        if let Some(side) = carver.random_side(cell, &visited) {
            let next = carver.carve(cell, side)?;
            visited.set(next);
            memory::push(&mut list, next as u32)?;
            continue;
        }
        list[index] = GAP;
        gaps += 1;
        while list.pop_if(|last| *last == GAP).is_some() {
            gaps -= 1;
        }
        if 2 * gaps > list.len() {
            list.retain(|&cell| cell != GAP);
            gaps = 0;
        }
    }
    Ok(())
}
