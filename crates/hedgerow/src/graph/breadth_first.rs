//! Visiting all that can be reached from one node, nearest first.

use super::{Walk, each};
use crate::base::{bits::Bits, control::Control, error::Result, memory};

/// Calls `visit` with each node that can be reached from `from`, and the steps to it.
pub(crate) fn breadth_first(
    walk: &impl Walk,
    from: usize,
    stage: &'static str,
    control: &Control,
    mut visit: impl FnMut(usize, u32),
) -> Result<()> {
    let mut meter = control.meter(stage, walk.count());
    let mut seen = Bits::new(walk.span())?;
    let (mut front, mut next_front) = (vec![from as u32], Vec::new());
    let mut steps = 0;
    seen.set(from);
    while !front.is_empty() {
        meter.advance(front.len())?;
        for node in front.drain(..).map(|node| node as usize) {
            visit(node, steps);
            for next in each(walk.exits(node)).map(|side| walk.next(node, side)) {
                if seen.insert(next) {
                    memory::push(&mut next_front, next as u32)?;
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
        steps += 1;
    }
    Ok(())
}
