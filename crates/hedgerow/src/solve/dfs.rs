//! Depth-first search, the self-avoiding walk: go on, and back up at a dead end.
//!
//! The trail is its own stack. Linear time; four bits a node.

use super::Hunt;
use crate::{
    error::Result,
    graph::{Walk, each},
};

pub(super) fn search(hunt: &mut Hunt<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = hunt.walk;
    let mut node = hunt.start;
    while !hunt.is_goal(node) {
        if let Some(side) = each(walk.exits(node)).find(|&side| !hunt.is_reached(walk.next(node, side))) {
            node = hunt.reach(node, side);
            hunt.meter.tick()?;
        } else if let Some(parent) = hunt.parent(node) {
            node = parent;
        } else {
            return Ok(None);
        }
    }
    Ok(Some(node))
}
