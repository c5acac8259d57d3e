//! Dijkstra's search from many sources, over ground whose tiles or cells may differ in cost.
//!
//! A node's first turn in the queue is its cheapest, so costs live only in the queue. Where all steps cost the
//! same, the queue is a plain one and the search is breadth first.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::traversal::{NO_PARENT, Traversal};
use crate::{
    base::error::Result,
    graph::{Walk, each},
    model::costs::Costs,
};

/// A step not yet taken. Of two that cost the same in all, the one with fewer steps before it comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    /// The bits of a positive `f64`, which sort as it does.
    cost: u64,
    steps: u32,
    from: u32,
    side: u8,
}

/// What steps cost, besides their length.
#[derive(Clone, Copy)]
pub(super) struct StepCosts<'a> {
    pub costs: Option<&'a Costs>,
    /// Whether the sides from 4 on are diagonals.
    pub has_diagonals: bool,
}

/// Calls `settle` with each node that can be reached from the `sources` and its distance, the nearest first, and
/// returns the node at which that says to stop.
pub(super) fn search(
    traversal: &mut Traversal<'_, impl Walk>,
    sources: &[usize],
    step_costs: StepCosts<'_>,
    settle: &mut dyn FnMut(usize, f64) -> bool,
) -> Result<Option<usize>> {
    let (walk, is_even) = (traversal.walk, step_costs.costs.is_none() && !step_costs.has_diagonals);
    sources.iter().for_each(|&source| traversal.trail.set(source, NO_PARENT));
    let mut reached: VecDeque<_> = sources.iter().map(|&source| (source, 0.0, 0)).collect();
    let mut queue = BinaryHeap::new();
    while let Some((node, cost, steps)) = reached.pop_front() {
        if settle(node, cost) {
            return Ok(Some(node));
        }
        traversal.meter.tick()?;
        reached.try_reserve(8).and(queue.try_reserve(8)).map_err(std::io::Error::from)?;
        for side in each(walk.exits(node)) {
            let next = walk.next(node, side);
            if traversal.is_reached(next) {
                continue;
            }
            if is_even {
                reached.push_back((traversal.reach(node, side), cost + 1.0, steps + 1));
            } else if let Some(price) = step_costs.costs.map_or(Some(1.0), |costs| costs.of_step_onto(walk.pos(next))) {
                let length = if step_costs.has_diagonals && side >= 4 { std::f64::consts::SQRT_2 } else { 1.0 };
                let cost = (cost + price * length).to_bits();
                queue.push(Reverse(QueueEntry { cost, steps: steps + 1, from: node as u32, side }));
            }
        }
        while reached.is_empty()
            && let Some(Reverse(QueueEntry { cost, steps, from, side })) = queue.pop()
        {
            if !traversal.is_reached(walk.next(from as usize, side)) {
                reached.push_back((traversal.reach(from as usize, side), f64::from_bits(cost), steps));
            }
        }
    }
    Ok(None)
}
