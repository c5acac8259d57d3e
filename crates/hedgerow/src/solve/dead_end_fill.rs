//! Dead-end filling: block each dead end, and each new one that this makes, except the ends.
//!
//! In a perfect maze only the route is left. Loops and rooms survive, so a shortest route is
//! then traced through what remains. Linear time; four bits a node.

use super::{Hunt, NO_PARENT};
use crate::{
    error::Result,
    graph::{Walk, each},
};

pub(super) fn search(hunt: &mut Hunt<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = hunt.walk;
    for mut node in walk.nodes() {
        hunt.meter.tick()?;
        // A filled node is marked as reached, so that the search passes it by. So is the start.
        while !hunt.is_reached(node) && !hunt.is_goal(node) {
            let neighbours = each(walk.links(node)).map(|side| walk.next(node, side));
            let mut unfilled = neighbours.filter(|&next| next == hunt.start || !hunt.is_reached(next));
            let (onward, None) = (unfilled.next(), unfilled.next()) else { break };
            hunt.trail.set(node, NO_PARENT);
            node = onward.unwrap_or(node);
        }
    }
    hunt.shortest()
}
