//! Effort: the steps of a walker who solves a maze much as a person with a pencil would.
//!
//! At a junction the walker takes the branch whose first cell lies nearest to the goal in a
//! straight line, and among equals the first clockwise. It never enters a dead end that it can
//! see to the bottom of, nor a cell where it has been. When stuck it walks back, and those steps
//! count too. People also work from the goal, so effort is the mean of both directions.

use crate::{
    base::{bits::Bits, control::Control, error::Result, memory, pos::Pos},
    graph::{Walk, each, squared_distance},
    model::{
        map::Moves,
        subject::{Subject, on_walk},
    },
};

/// A dead end no deeper than this many cells is seen at a glance.
const GLANCE: u64 = 2;

/// A maze that is expanded to tiles has two steps for each of its own.
pub(crate) fn steps_in_a_cell(subject: Subject<'_>) -> u64 {
    match subject {
        Subject::Maze(_) => 1,
        Subject::Map(_) => 2,
    }
}

/// The effort of getting from `start` to `goal`, or `None` when they are not connected.
pub(crate) fn between(subject: Subject<'_>, start: Pos, goal: Pos, control: &Control) -> Result<Option<u64>> {
    let ends = [subject.end_at("start", start)?, subject.end_at("goal", goal)?];
    on_walk!(subject, Moves::Four, |walk| {
        let shunned = shallow_dead_ends(walk, ends, GLANCE * steps_in_a_cell(subject), control)?;
        let there = wander(walk, ends[0], ends[1], shunned.try_clone()?, control)?;
        let back = wander(walk, ends[1], ends[0], shunned, control)?;
        Ok(there.zip(back).map(|(there, back)| (there + back).div_ceil(2)))
    })
}

/// The nodes that go when every dead end but `ends` is shortened `depth` times.
fn shallow_dead_ends(walk: &impl Walk, ends: [usize; 2], depth: u64, control: &Control) -> Result<Bits> {
    let mut meter = control.meter("Rating", walk.count() * depth as usize);
    let mut gone = Bits::new(walk.span())?;
    for _ in 0..depth {
        let before = gone.try_clone()?;
        for node in walk.nodes() {
            if (walk.links(node) & walk.free(node, &before)).count_ones() <= 1 && !ends.contains(&node) {
                gone.set(node);
            }
            meter.tick()?;
        }
    }
    Ok(gone)
}

fn wander(walk: &impl Walk, from: usize, to: usize, mut visited: Bits, control: &Control) -> Result<Option<u64>> {
    let mut meter = control.meter("Rating", 2 * walk.count());
    let aim = walk.centre(to);
    let (mut node, mut steps, mut way_back) = (from, 0, Vec::new());
    while node != to {
        visited.set(node);
        let ways = walk.links(node) & walk.free(node, &visited);
        let onward = match ways.count_ones() {
            0 | 1 => each(ways).next(),
            _ => each(ways).min_by_key(|&side| squared_distance(walk.centre(walk.next(node, side)), aim)),
        };
        if let Some(side) = onward {
            memory::push(&mut way_back, walk.back(node, side))?;
        }
        let Some(side) = onward.or_else(|| way_back.pop()) else { return Ok(None) };
        node = walk.next(node, side);
        steps += 1;
        meter.tick()?;
    }
    Ok(Some(steps))
}
