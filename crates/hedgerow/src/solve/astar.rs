//! A* search: a route of the least cost, trying first what lies towards the goal.
//!
//! The estimate is consistent, so a node's first turn in the queue is its cheapest. Costs
//! therefore live only in the queue, and the search needs just four bits a node besides.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::traversal::Traversal;
use crate::{
    base::error::Result,
    graph::{Walk, each},
};

/// With more goals than this, estimating the way to each costs more than it saves.
const MOST_GOALS_AIMED_AT: usize = 16;

/// A step not yet taken. Among equal totals, the one nearer the goal comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    total: u64,
    estimate: u64,
    from: u32,
    side: u8,
}

pub(super) fn search(traversal: &mut Traversal<'_, impl Walk>) -> Result<Option<usize>> {
    let walk = traversal.walk;
    let aims = if traversal.goals.len() <= MOST_GOALS_AIMED_AT { traversal.goals } else { &[] };
    let estimate = |node| aims.iter().map(|&goal| walk.least_cost(node, goal)).min().unwrap_or(0);
    let mut queue = BinaryHeap::new();
    let (mut node, mut cost) = (traversal.start, 0);
    while !traversal.is_goal(node) {
        queue.try_reserve(8).map_err(std::io::Error::from)?;
        for side in each(walk.exits(node)) {
            let next = walk.next(node, side);
            if !traversal.is_reached(next) {
                let estimate = estimate(next);
                let total = cost + walk.cost(node, side) + estimate;
                queue.push(Reverse(Step { total, estimate, from: node as u32, side }));
            }
        }
        let is_new = |step: &Step| !traversal.is_reached(walk.next(step.from as usize, step.side));
        let Some(step) = std::iter::from_fn(|| queue.pop()).map(|step| step.0).find(is_new) else {
            return Ok(None);
        };
        (node, cost) = (traversal.reach(step.from as usize, step.side), step.total - step.estimate);
        traversal.meter.tick()?;
    }
    Ok(Some(node))
}
