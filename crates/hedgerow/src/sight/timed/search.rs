//! The quickest route that is never caught: breadth first over pairs of a tile and a tick of the common period.
//!
//! A pair that was reached before is passed over, since all that could follow it could follow sooner. So the search ends,
//! and if it has found no goal there is no route. Its time is that of the pairs that it reaches.

use super::timeline::Timeline;
use crate::{
    base::{
        bits::{Bits, Nibbles},
        control::Control,
        error::Result,
        memory,
        pos::Pos,
    },
    graph::{Graph, Places, Walk, each},
};

/// How a pair was reached: not yet, by a wait, or else by the side that is one less than the number.
const UNREACHED: u8 = 0;
const WAITED: u8 = 15;

pub(crate) struct Sneaked {
    /// A position for each tick, or none.
    pub positions: Vec<Pos>,
    /// The tiles on which the player can be at some tick.
    pub reached: Bits,
}

/// Of the quickest routes it gives one with the fewest steps, which waits as late as it can.
pub(crate) fn quickest(timeline: &Timeline<'_>, period: u64, start: Pos, control: &Control) -> Result<Sneaked> {
    let (map, floor) = (timeline.map, timeline.floor()?);
    let (span, period) = (floor.span(), period as usize);
    let mut found = Sneaked { positions: Vec::new(), reached: Bits::new(span)? };
    if timeline.catcher([start; 2], 0).is_some() {
        return Ok(found);
    }
    let (mut is_goal, mut swept) = (Bits::new(span)?, Bits::new(span)?);
    map.goals.iter().for_each(|&goal| is_goal.set(map.node(goal)));
    // For each tile in the next front, its place there and one more.
    let mut places = memory::zeroed(span, 0u32)?;
    let (mut ways, mut meter) = (vec![Nibbles::new(span)?], control.meter("Searching", floor.count() * period));
    // Tiles, each with the steps taken to it.
    let (mut front, mut next) = (vec![(map.node(start) as u32, 0u32)], Vec::<(u32, u32)>::new());
    ways[0].set(map.node(start), WAITED);
    for tick in 0.. {
        front.iter().for_each(|&(node, _)| found.reached.set(node as usize));
        let arrived = front.iter().filter(|&&(node, _)| is_goal.get(node as usize)).min_by_key(|&&(_, steps)| steps);
        if let Some(&(goal, _)) = arrived {
            let mut node = goal as usize;
            for tick in (0..=tick).rev() {
                memory::push(&mut found.positions, floor.pos(node))?;
                let way = ways[tick % period].get(node);
                node = if way == WAITED { node } else { floor.next(node, floor.back(node, way - 1)) };
            }
            found.positions.reverse();
        }
        if arrived.is_some() || front.is_empty() {
            break;
        }
        if ways.len() < period {
            ways.push(Nibbles::new(span)?);
        }
        let (ways, then) = (&mut ways[(tick + 1) % period], tick as u64 + 1);
        timeline.moving().iter().for_each(|watch| watch.field(then).add_to(&mut swept));
        let mut reach = |node: usize, way: u8, steps: u32| {
            if ways.get(node) == UNREACHED {
                next.push((node as u32, steps));
                places[node] = next.len() as u32;
            } else if let Some(earlier) = (places[node] as usize).checked_sub(1).filter(|&i| steps < next[i].1) {
                next[earlier].1 = steps;
            } else {
                return;
            }
            ways.set(node, way);
        };
        let is_safe = |node: usize| !swept.get(node) && !timeline.still.get(node);
        front
            .iter()
            .filter(|own| is_safe(own.0 as usize))
            .for_each(|&(node, steps)| reach(node as usize, WAITED, steps));
        for &(node, steps) in &front {
            let node = node as usize;
            for (side, to) in each(floor.exits(node)).map(|side| (side, floor.next(node, side))) {
                // To be passed head on, a watcher has to step onto the tile that the player leaves.
                let passes =
                    || timeline.moving().iter().any(|own| own.beat.passes([floor.pos(node), floor.pos(to)], then));
                if is_safe(to) && !((side >= 4 || swept.get(node)) && passes()) {
                    reach(to, side + 1, steps + 1);
                }
            }
        }
        timeline.moving().iter().for_each(|watch| watch.field(then).remove_from(&mut swept));
        next.iter().for_each(|&(node, _)| places[node as usize] = 0);
        meter.advance(front.len() + timeline.moving().len())?;
        std::mem::swap(&mut front, &mut next);
        next.clear();
    }
    Ok(found)
}
