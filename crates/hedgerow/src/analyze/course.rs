//! All the shortest routes at once, so that no measure depends on which of them a solver finds.
//!
//! A search from the start marks each node with its distance modulo three, which is enough to tell
//! the neighbours that are a step nearer. A second goes back from the goals through just those.

use crate::{
    base::{
        bits::{Bits, Nibbles},
        control::Control,
        error::Result,
        memory,
    },
    graph::{Spot, Walk, each},
};

pub(super) struct Course {
    /// The nodes that lie on a shortest route.
    pub nodes: Bits,
    pub steps: u64,
    /// The fewest turns of any shortest route.
    pub turns: u64,
}

/// A change of direction from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bend {
    /// Over 63°, as at a square's corner, or onto stairs and off them.
    Sharp,
    /// From 34° to 63°, as between hexagons: 1 to the right and -1 to the left. Less is 0, as along a ring.
    Gentle(i8),
}

impl Bend {
    fn at(before: Spot, here: Spot, after: Spot) -> Self {
        let (first, second) = ((here.0 - before.0, here.1 - before.1), (after.0 - here.0, after.1 - here.1));
        let (across, along) = (first.0 * second.1 - first.1 * second.0, first.0 * second.0 + first.1 * second.1);
        if across.abs() >= 2 * along {
            Self::Sharp
        } else if 3 * across.abs() >= 2 * along {
            Self::Gentle(across.signum() as i8)
        } else {
            Self::Gentle(0)
        }
    }
}

/// The end of a route that is being followed back from a goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tip {
    node: u32,
    /// The node before, which at a goal is the goal.
    from: u32,
    /// The gentle bend at that node.
    bend: i8,
    half_turns: u64,
}

impl Tip {
    /// A sharp bend is a turn. A gentle one is half a turn with each neighbouring node, unless that
    /// bends the other way: so alone it is one turn, and so is a whole zigzag.
    fn step(self, walk: &impl Walk, to: usize) -> Self {
        let [back, onward] = [self.from as usize, to].map(|other| walk.towards(self.node as usize, other));
        let (bend, sharp) = match Bend::at(back, (0, 0), onward) {
            _ if self.from == self.node => (0, 0),
            Bend::Sharp => (0, 2),
            Bend::Gentle(way) => (way, 0),
        };
        let half_turns = self.half_turns + sharp + u64::from((self.bend + bend).unsigned_abs());
        Self { node: to as u32, from: self.node, bend, half_turns }
    }
}

/// The turns of one route, which may come back on itself.
pub(super) fn turns_along(walk: &impl Walk, mut nodes: impl Iterator<Item = usize>) -> u64 {
    let Some(first) = nodes.next().map(|node| node as u32) else { return 0 };
    let last = nodes.fold(Tip { node: first, from: first, bend: 0, half_turns: 0 }, |tip, node| tip.step(walk, node));
    (last.half_turns + u64::from(last.bend.unsigned_abs())) / 2
}

fn mark(steps: u64) -> u8 {
    1 + (steps % 3) as u8
}

impl Course {
    /// `None` when no goal can be reached. `goals` is sorted.
    pub fn find(walk: &impl Walk, start: usize, goals: &[usize], control: &Control) -> Result<Option<Self>> {
        let mut meter = control.meter("Rating", 2 * walk.count());
        let mut marks = Nibbles::new(walk.span())?;
        let (mut front, mut next_front, mut steps) = (vec![start as u32], Vec::new(), 0);
        let is_goal = |node: &u32| goals.binary_search(&(*node as usize)).is_ok();
        marks.set(start, mark(0));
        while !front.iter().any(is_goal) {
            if front.is_empty() {
                return Ok(None);
            }
            meter.advance(front.len())?;
            steps += 1;
            for node in front.drain(..).map(|node| node as usize) {
                for next in each(walk.links(node)).map(|side| walk.next(node, side)) {
                    if marks.get(next) == 0 {
                        marks.set(next, mark(steps));
                        memory::push(&mut next_front, next as u32)?;
                    }
                }
            }
            std::mem::swap(&mut front, &mut next_front);
        }

        let mut nodes = Bits::new(walk.span())?;
        nodes.set(start);
        let at_goal = |node| Tip { node, from: node, bend: 0, half_turns: 0 };
        let (mut tips, mut next_tips) = (memory::collect(front.into_iter().filter(is_goal).map(at_goal))?, Vec::new());
        for left in (0..steps).rev() {
            meter.advance(tips.len())?;
            for tip in tips.drain(..) {
                let node = tip.node as usize;
                nodes.set(node);
                for next in each(walk.links(node)).map(|side| walk.next(node, side)) {
                    if marks.get(next) == mark(left) {
                        memory::push(&mut next_tips, tip.step(walk, next))?;
                    }
                }
            }
            next_tips.sort();
            next_tips.dedup_by_key(|tip| (tip.node, tip.from, tip.bend));
            std::mem::swap(&mut tips, &mut next_tips);
        }
        let half_turns = tips.iter().map(|tip| tip.half_turns + u64::from(tip.bend.unsigned_abs())).min();
        Ok(Some(Self { nodes, steps, turns: half_turns.unwrap_or(0) / 2 }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bends_are_told_by_their_angle() {
        let towards = |spot: Spot| Bend::at((-100, 0), (0, 0), spot);
        assert_eq!([(100, 0), (87, 50)].map(towards), [Bend::Gentle(0); 2]);
        assert_eq!([(50, 87), (70, -70)].map(towards), [Bend::Gentle(1), Bend::Gentle(-1)]);
        assert_eq!([(0, 100), (-50, -87)].map(towards), [Bend::Sharp; 2]);
    }
}
