//! A* for four moves of equal cost, with no priority queue.
//!
//! A step towards the goal leaves the estimated total as it is, and any other adds 2. So two stacks hold all that waits:
//! one for this total and one for the next. The latest entry is the nearest to the goal, so open ground is crossed in a
//! line. Each tile has two bytes, which are kept between searches and carry the number of the search.

use super::footing::TileFooting;
use crate::{
    base::{control::Meter, error::Result, memory, pos::Pos},
    graph::Places,
};

const SIDE_BITS: u32 = 2;
const ACROSS: [u32; 4] = [0, 1, 0, u32::MAX];

/// A node, and its column above the side by which it is reached.
type Arrival = [u32; 2];

#[derive(Default)]
pub(super) struct TwoStacks {
    /// For each tile that is settled, the stamp of the search above the side by which it was reached.
    marks: Vec<u16>,
    stamp: u16,
    stacks: [Vec<Arrival>; 2],
}

impl TwoStacks {
    pub fn route(
        &mut self,
        tiles: &TileFooting<'_>,
        [start, goal]: [Pos; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Pos>>> {
        let (map, strides) = (tiles.map, tiles.strides);
        if self.marks.len() < map.floor.len() || self.stamp == u16::MAX >> SIDE_BITS {
            (self.marks, self.stamp) = (memory::zeroed(map.floor.len(), 0)?, 0);
        }
        self.stamp += 1;
        let (marks, settled) = (&mut self.marks[..], self.stamp << SIDE_BITS);
        let (first, last, goal_row) = (map.node(start), map.node(goal), map.frame.row(goal.y as usize));
        // Entries are written whether or not they count, which needs no branch. So the stacks are longer than what they hold.
        let ([now, later], mut held) = (&mut self.stacks, [1, 0]);
        now.resize(now.len().max(1), [0; 2]);
        now[0] = [first as u32, start.x << SIDE_BITS];
        loop {
            if held[0] == 0 {
                if held[1] == 0 {
                    return Ok(None);
                }
                std::mem::swap(now, later);
                held = [held[1], 0];
            }
            held[0] -= 1;
            let [node, arrival] = now[held[0]];
            let (node, x) = (node as usize, arrival >> SIDE_BITS);
            if marks[node] >= settled {
                continue;
            }
            marks[node] = settled | (arrival % (1 << SIDE_BITS)) as u16;
            if node == last {
                break;
            }
            meter.tick()?;
            if now.len() < held[0] + 4 || later.len() < held[1] + 4 {
                memory::lengthen(now, now.len().max(2 * held[0] + 4), [0; 2])?;
                memory::lengthen(later, later.len().max(2 * held[1] + 4), [0; 2])?;
            }
            let exits = tiles.exits(node);
            let is_towards = [node >= goal_row.end, x < goal.x, node < goal_row.start, x > goal.x];
            for side in 0..4 {
                let next = node.wrapping_add(strides[side]);
                let counts = (exits >> side & 1 != 0) & (marks[next] < settled);
                let entry = [next as u32, x.wrapping_add(ACROSS[side]) << SIDE_BITS | side as u32];
                (now[held[0]], later[held[1]]) = (entry, entry);
                held[0] += usize::from(counts & is_towards[side]);
                held[1] += usize::from(counts & !is_towards[side]);
            }
        }
        let before =
            |&node: &usize| (node != first).then(|| node.wrapping_sub(strides[usize::from(marks[node] - settled)]));
        let mut positions = memory::collect(std::iter::successors(Some(last), before).map(|node| map.frame.pos(node)))?;
        positions.reverse();
        Ok(Some(positions))
    }
}
