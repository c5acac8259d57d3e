//! The wall follower: always take the rightmost way on. The route is its walk less the detours.
//!
//! It can only reach what touches the wall that it starts on. When it comes round to where it
//! began, there is no route only if it has left nothing unvisited beside its way; otherwise it
//! has given up. Linear time; four bits a node.

use super::traversal::Traversal;
use crate::{
    base::error::Result,
    graph::{Walk, each},
};

pub(super) fn search(traversal: &mut Traversal<'_, impl Walk>, gave_up: &mut bool) -> Result<Option<usize>> {
    let walk = traversal.walk;
    let mut node = traversal.start;
    // Begin with a hand on a wall, if the start has one.
    let mut behind = (walk.exits(node).trailing_ones() as u8 + 1) % walk.degree(node);
    // Brent's test for a cycle: one-way steps off water may never lead back to the first state.
    let (mut landmark, mut steps) = ((node, behind), 0u64);
    while !traversal.is_goal(node) {
        let (exits, degree) = (walk.exits(node), walk.degree(node));
        let rightmost = (1..=degree).map(|turn| (behind + degree - turn) % degree).find(|side| exits >> side & 1 != 0);
        let Some(side) = rightmost else { break };
        if !traversal.is_reached(walk.next(node, side)) {
            traversal.reach(node, side);
        }
        (node, behind) = (walk.next(node, side), walk.back(node, side));
        traversal.meter.tick()?;
        steps += 1;
        if (node, behind) == landmark {
            break;
        } else if steps.is_power_of_two() {
            landmark = (node, behind);
        }
    }
    if traversal.is_goal(node) {
        return Ok(Some(node));
    }
    let has_untried_way = |node| each(walk.exits(node)).any(|side| !traversal.is_reached(walk.next(node, side)));
    *gave_up = walk.nodes().any(|node| traversal.is_reached(node) && has_untried_way(node));
    Ok(None)
}
