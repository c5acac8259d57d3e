//! Dead-end filling: block each dead end, and each new one that this makes, except the ends.
//!
//! In a perfect maze only the route is left. Loops and rooms survive, so a shortest route is
//! then traced through what remains. Linear time; four bits a node.

use super::{
    bfs,
    traversal::{NO_PARENT, Traversal},
};
use crate::{
    base::error::Result,
    graph::{Walk, each},
};

pub(super) fn search(traversal: &mut Traversal<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = traversal.walk;
    for mut node in walk.nodes() {
        traversal.meter.tick()?;
        // A filled node is marked as reached, so that the search passes it by. So is the start.
        while !traversal.is_reached(node) && !traversal.is_goal(node) {
            let neighbours = each(walk.links(node)).map(|side| walk.next(node, side));
            let mut unfilled = neighbours.filter(|&next| next == traversal.start || !traversal.is_reached(next));
            let (onward, None) = (unfilled.next(), unfilled.next()) else { break };
            traversal.trail.set(node, NO_PARENT);
            node = onward.unwrap_or(node);
        }
    }
    bfs::shortest(traversal)
}
