//! Depth-first search, the self-avoiding walk: go on, and back up at a dead end.
//!
//! The trail is its own stack. Linear time; four bits a node.

use super::traversal::Traversal;
use crate::{
    base::error::Result,
    graph::{Walk, each},
};

pub(super) fn search(traversal: &mut Traversal<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = traversal.walk;
    let mut node = traversal.start;
    while !traversal.is_goal(node) {
        if let Some(side) = each(walk.exits(node)).find(|&side| !traversal.is_reached(walk.next(node, side))) {
            node = traversal.reach(node, side);
            traversal.meter.tick()?;
        } else if let Some(parent) = traversal.parent(node) {
            node = parent;
        } else {
            return Ok(None);
        }
    }
    Ok(Some(node))
}
