//! What a data set may say of a maze besides its route.

use std::collections::VecDeque;
#[cfg(feature = "dataset")]
use std::{cmp::Reverse, collections::BinaryHeap, fmt::Write};

#[cfg(feature = "dataset")]
use crate::model::route::Route;
use crate::{
    base::{
        error::{Error, Result},
        memory,
        names::named_enum,
        pos::Pos,
    },
    model::{map::Terrain, side::Side, subject::Subject},
};

named_enum! {
    /// A label that a data set has on request.
    pub enum ExtraLabel as "label" {
        /// The moves of the route.
        Moves = "moves",
        /// The steps from each place to the goal.
        Distances = "distances",
        /// Each step of an A* search, in the words of Searchformer.
        Trace = "trace",
        /// A PNG of each maze, and one with its route, in a folder beside the file.
        Pngs = "pngs",
    }
}

pub(super) const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// The places one step on, in the order of the sides.
pub(super) fn neighbours(subject: Subject<'_>, pos: Pos) -> Vec<Pos> {
    match subject {
        Subject::Maze(maze) => maze.passages(pos),
        Subject::Map(map) if map.terrain(pos) == Terrain::Wall || map.end_at("", pos).is_err() => Vec::new(),
        Subject::Map(map) => SIDES.into_iter().filter_map(|side| map.step(pos, side)).collect(),
    }
}

/// The steps from the nearest of some places to each other, with any rule ignored.
pub(super) struct DistanceTable {
    width: usize,
    steps: Vec<Option<u32>>,
}

impl DistanceTable {
    pub fn from(sources: &[Pos], subject: Subject<'_>) -> Result<Self> {
        let size = subject.size();
        let mut table = Self { width: size.width as usize, steps: memory::filled(size.area() as usize, None)? };
        let mut waiting: VecDeque<_> = sources.iter().map(|&pos| (pos, 0)).collect();
        while let Some((pos, steps)) = waiting.pop_front() {
            if table.at(pos).is_none() {
                table.steps[pos.y as usize * table.width + pos.x as usize] = Some(steps);
                waiting.extend(neighbours(subject, pos).into_iter().map(|next| (next, steps + 1)));
            }
        }
        Ok(table)
    }

    /// Those to the goal, for a label.
    pub fn to_goal(subject: Subject<'_>) -> Result<Self> {
        check_plain(subject, ExtraLabel::Distances)?;
        Self::from(subject.goals(), subject)
    }

    pub fn at(&self, pos: Pos) -> Option<u32> {
        self.steps[pos.y as usize * self.width + pos.x as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<u32>]> {
        self.steps.chunks(self.width)
    }
}

fn check_plain(subject: Subject<'_>, label: ExtraLabel) -> Result<()> {
    let ruled = |kind| {
        Error::usage(format!("under the rule of {kind} a place has no one distance, so there is no label '{label}'"))
    };
    subject.puzzle().map_or(Ok(()), |kind| Err(ruled(kind).hint("include", "drop that label")))
}

/// Whether x and y are columns and rows, and each step goes along one.
#[cfg(feature = "dataset")]
pub(super) fn is_on_squares(subject: Subject<'_>) -> bool {
    !matches!(subject, Subject::Maze(maze) if maze.grid.as_square().is_none() || maze.grid.has_links())
}

/// Each move of `route` by the name that `check` reads.
#[cfg(feature = "dataset")]
pub(super) fn directions(subject: Subject<'_>, route: &Route) -> Result<Vec<&'static str>> {
    const NAMES: [&str; 10] = [
        "up",
        "right",
        "down",
        "left",
        "north-east",
        "south-east",
        "south-west",
        "north-west",
        "upstairs",
        "downstairs",
    ];
    let name = |step: &[Pos]| {
        let (across, down) = step[0].offset_to(step[1]);
        // A slide or a jump goes further than a step.
        let way = Side::of_offset((across.signum(), down.signum())).filter(|_| is_on_squares(subject));
        let is_it = |side| way.map_or_else(|| subject.step(step[0], side) == Some(step[1]), |way| way == side);
        let unnamed = || {
            Error::usage("not every move on this grid has a name").hint("include", "drop the moves, and use the route")
        };
        NAMES.into_iter().find(|name| Side::named(name).is_some_and(is_it)).ok_or_else(unnamed)
    };
    route.positions().windows(2).map(name).collect()
}

/// `create x y cG cH` as each place is put on the frontier, `close` as it is taken off, and `plan x y` along the way that was found.
/// Of places that tie, the one with the least heuristic is taken, and then the earliest.
#[cfg(feature = "dataset")]
pub(super) fn trace(subject: Subject<'_>) -> Result<String> {
    check_plain(subject, ExtraLabel::Trace)?;
    if !is_on_squares(subject) || matches!(subject, Subject::Maze(maze) if maze.crossings.is_some()) {
        return Err(Error::usage("the trace has the Manhattan distance, which needs flat squares")
            .hint("include", "drop that label"));
    }
    let (start, width) = (subject.start().unwrap_or_default(), subject.size().width as usize);
    let heuristic = |pos: Pos| {
        subject.goals().iter().map(|goal| goal.x.abs_diff(pos.x) + goal.y.abs_diff(pos.y)).min().unwrap_or(0)
    };
    let place = |pos: Pos| pos.y as usize * width + pos.x as usize;
    let mut best = memory::filled(subject.size().area() as usize, (u32::MAX, start))?;
    let (mut text, mut frontier, mut found) = (String::new(), BinaryHeap::new(), vec![(start, 0, start)]);
    loop {
        for (pos, cost, from) in found.drain(..) {
            if cost < best[place(pos)].0 {
                best[place(pos)] = (cost, from);
                _ = write!(text, "create {} {} c{cost} c{} ", pos.x, pos.y, heuristic(pos));
                frontier.push(Reverse((cost + heuristic(pos), heuristic(pos), text.len(), pos)));
            }
        }
        let Some(Reverse((total, left, _, pos))) = frontier.pop() else { break };
        let cost = total - left;
        if cost > best[place(pos)].0 {
            continue;
        }
        _ = write!(text, "close {} {} c{cost} c{left} ", pos.x, pos.y);
        if left == 0 {
            let way: Vec<_> =
                std::iter::successors(Some(pos), |&pos| (pos != start).then(|| best[place(pos)].1)).collect();
            way.iter().rev().for_each(|pos| _ = write!(text, "plan {} {} ", pos.x, pos.y));
            break;
        }
        found.extend(neighbours(subject, pos).into_iter().map(|next| (next, cost + 1, pos)));
    }
    text.pop();
    Ok(text)
}
