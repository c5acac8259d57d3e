//! What hangs off the route. In a maze with loops a branch is all that connects without touching a
//! shortest route, and it may join the route at several forks.

use crate::{
    base::{bits::Bits, control::Control, error::Result, memory},
    graph::{Walk, each},
};

pub(super) struct Branch {
    /// The passages that lead into it from the route.
    pub forks: u64,
    /// The steps from the route to its farthest node.
    pub depth: u64,
}

/// Calls `visit` with each branch off the nodes of `route`.
pub(super) fn visit(walk: &impl Walk, route: &Bits, control: &Control, mut visit: impl FnMut(Branch)) -> Result<()> {
    let mut meter = control.meter("Rating", 2 * walk.count());
    let (mut found, mut measured) = (route.try_clone()?, route.try_clone()?);
    let (mut stack, mut front, mut next_front) = (Vec::new(), Vec::new(), Vec::new());
    let neighbours = |node: usize| each(walk.links(node)).map(move |side| walk.next(node, side));
    for first in route.ones().flat_map(neighbours) {
        if !found.insert(first) {
            continue;
        }
        let mut branch = Branch { forks: 0, depth: 0 };
        stack.push(first as u32);
        while let Some(node) = stack.pop() {
            for next in neighbours(node as usize) {
                if found.insert(next) {
                    memory::push(&mut stack, next as u32)?;
                } else if route.get(next) {
                    branch.forks += 1;
                    if measured.insert(node as usize) {
                        memory::push(&mut front, node)?;
                    }
                }
            }
            meter.tick()?;
        }
        while !front.is_empty() {
            branch.depth += 1;
            meter.advance(front.len())?;
            for next in front.drain(..).flat_map(|node| neighbours(node as usize)) {
                if measured.insert(next) {
                    memory::push(&mut next_front, next as u32)?;
                }
            }
            std::mem::swap(&mut front, &mut next_front);
        }
        visit(branch);
    }
    Ok(())
}
