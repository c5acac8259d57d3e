//! Breadth-first search: a route of the fewest steps to the nearest goal.
//!
//! Linear time; four bits a node, plus two fronts.

use super::{astar, traversal::Traversal};
use crate::{
    base::{error::Result, memory},
    graph::{Walk, each},
};

pub(super) fn search(traversal: &mut Traversal<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = traversal.walk;
    let (mut front, mut next_front) = (vec![traversal.start as u32], Vec::new());
    while !front.is_empty() {
        traversal.meter.advance(front.len())?;
        for node in front.drain(..).map(|node| node as usize) {
            if traversal.is_goal(node) {
                return Ok(Some(node));
            }
            for side in each(walk.exits(node)) {
                if !traversal.is_reached(walk.next(node, side)) {
                    memory::push(&mut next_front, traversal.reach(node, side) as u32)?;
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
    }
    Ok(None)
}

/// Breadth first finds the fewest steps, which is the shortest only when all are equal.
pub(super) fn shortest(traversal: &mut Traversal<'_, impl Walk>) -> Result<Option<usize>> {
    if traversal.weighted { astar::search(traversal) } else { search(traversal) }
}
