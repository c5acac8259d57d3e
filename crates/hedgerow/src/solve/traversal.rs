//! The state that every solver keeps: which nodes are reached, and from where.

use crate::{
    base::{
        bits::Nibbles,
        control::{Control, Meter},
        error::Result,
        memory,
        pos::Pos,
    },
    graph::Walk,
};

/// One search in progress. A solver marks the nodes that it reaches, and returns the goal.
pub(crate) struct Traversal<'a, W> {
    pub walk: &'a W,
    pub start: usize,
    /// Sorted.
    pub goals: &'a [usize],
    /// Whether steps differ in cost.
    pub weighted: bool,
    /// 0 for a node that is not reached; else [`NO_PARENT`], or one more than its parent's side.
    pub trail: Nibbles,
    pub meter: Meter<'a>,
}

pub(crate) const NO_PARENT: u8 = 15;

impl<'a, W: Walk> Traversal<'a, W> {
    pub(crate) fn new(
        walk: &'a W,
        start: usize,
        goals: &'a [usize],
        weighted: bool,
        control: &'a Control,
    ) -> Result<Self> {
        let mut trail = Nibbles::new(walk.span())?;
        trail.set(start, NO_PARENT);
        Ok(Self { walk, start, goals, weighted, trail, meter: control.meter("Solving", walk.count()).tracing() })
    }

    #[inline]
    pub(crate) fn is_goal(&self, node: usize) -> bool {
        match *self.goals {
            [goal] => goal == node,
            _ => self.goals.binary_search(&node).is_ok(),
        }
    }

    #[inline]
    pub(crate) fn is_reached(&self, node: usize) -> bool {
        self.trail.get(node) != 0
    }

    /// Marks the node beyond a side as reached from `node`, and returns it.
    #[inline]
    pub(crate) fn reach(&mut self, node: usize, side: u8) -> usize {
        let next = self.walk.next(node, side);
        self.trail.set(next, self.walk.back(node, side) + 1);
        self.meter.record(next);
        next
    }

    #[inline]
    pub(crate) fn parent(&self, node: usize) -> Option<usize> {
        let mark = self.trail.get(node);
        (mark != NO_PARENT).then(|| self.walk.next(node, mark - 1))
    }

    pub(crate) fn positions_to(&self, goal: usize) -> Result<Vec<Pos>> {
        let nodes = std::iter::successors(Some(goal), |&node| self.parent(node));
        let mut positions = memory::collect(nodes.map(|node| self.walk.pos(node)))?;
        positions.reverse();
        Ok(positions)
    }
}
