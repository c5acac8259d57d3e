//! A map under the rules: who is to be hidden, where one may build, and the lines to be cut.

use super::{
    Shield,
    vision::{Eye, SightLine, View, crossed},
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result, grouped},
        limits, memory,
        pos::Pos,
    },
    graph::{Graph, Places},
    model::map::{Map, Piece},
};

/// Past this many pairs within range, even looking along them all takes too long.
const MOST_PAIRS: usize = 500_000_000;

pub(crate) struct Board<'a> {
    pub rules: &'a Shield,
    pub map: &'a Map,
    pub(super) view: View<'a>,
    /// The tiles of the route that is to be hidden, and those with the targets. Both are sorted.
    pub(super) walk: Vec<Pos>,
    pub(super) targets: Vec<Pos>,
    pub buildable: Bits,
}

fn too_many_lines() -> Error {
    Error::limit(format!(
        "the map is past the limit of {} sight lines or {} tiles on them",
        grouped(limits::SIGHT_LINES),
        grouped(limits::SIGHT_TILES)
    ))
    .hint("range", "shorten the range")
}

impl<'a> Board<'a> {
    pub fn new(rules: &'a Shield, map: &'a Map, control: &Control) -> Result<Self> {
        rules.check(map)?;
        let (view, walk) = (View::new(map, &[])?, rules.walk(map, control)?);
        let mut targets = memory::collect(map.all(Piece::Target).chain(walk.iter().copied()))?;
        targets.sort_unstable();
        targets.dedup();

        let mut buildable = view.clear.try_clone()?;
        let ends = map.start.iter().chain(&map.goals).map(|&pos| map.node(pos));
        ends.chain(map.reserved.ones()).chain(map.water.ones()).for_each(|node| buildable.clear(node));
        if let Some(costs) = rules.costs_on(map) {
            view.clear.ones().filter(|&node| costs.forbids(map.frame.pos(node))).for_each(|node| buildable.clear(node));
        }
        let around = |at: u32, length: u32| {
            let reach = rules.clearance.unwrap_or(0);
            at.saturating_sub(reach) as usize..at.saturating_add(reach).min(length - 1) as usize + 1
        };
        let mut meter = control.meter("Clearing", 1);
        for pos in map.all(Piece::Watcher).chain(targets.iter().copied()) {
            let columns = around(pos.x, map.width());
            for y in around(pos.y, map.height()) {
                buildable.fill(map.frame.at(columns.start, y)..map.frame.at(columns.end, y), 0);
                meter.idle()?;
            }
        }
        Ok(Self { rules, map, view, walk, targets, buildable })
    }

    pub fn cost(&self, node: usize) -> u64 {
        self.rules.costs_on(self.map).map_or(1, |costs| costs.at(self.map.frame.pos(node)))
    }

    /// The tiles that are neither wall nor obstacle.
    pub fn clear(&self) -> &Bits {
        &self.view.clear
    }

    /// The tiles of a line that can be built on.
    pub fn spots(&self, line: SightLine) -> impl Iterator<Item = usize> {
        crossed(line.watcher, line.target).map(|pos| self.map.node(pos)).filter(|&node| self.buildable.get(node))
    }

    /// The open sight lines, sorted.
    pub fn lines(&self, control: &Control) -> Result<Vec<SightLine>> {
        let (map, vision) = (self.map, self.rules.vision());
        let mut is_target = Bits::new(map.frame.span())?;
        self.targets.iter().for_each(|&pos| is_target.set(map.node(pos)));
        let in_rows = |eye: Eye| {
            let (y, reach) = (u64::from(eye.at.y), eye.reach.isqrt());
            let below = &self.targets[self.targets.partition_point(|pos| u64::from(pos.y) + reach < y)..];
            &below[..below.partition_point(|pos| u64::from(pos.y) <= y + reach)]
        };
        let pairs = vision.eyes(map).fold(0usize, |pairs, eye| pairs.saturating_add(in_rows(eye).len()));
        if vision.sight.steps().is_none() && pairs > MOST_PAIRS {
            return Err(too_many_lines());
        }

        let (mut lines, mut tiles) = (Vec::new(), 0);
        let mut meter = control.meter("Finding sight lines", pairs);
        for eye in vision.eyes(map) {
            let first = lines.len();
            if let Some(steps) = vision.sight.steps() {
                for &step in steps {
                    // What lies beyond a watcher who looks the same way is that one's to see.
                    let takes_over = |pos: Pos| {
                        let other = map.gaze(pos).map(|_| vision.eye(map, pos));
                        other.is_some_and(|other| other.faces(step) && other.reach >= eye.reach)
                    };
                    let is_met = |&pos: &Pos| {
                        !self.buildable.get(map.node(pos)) && (is_target.get(map.node(pos)) || takes_over(pos))
                    };
                    let target = self.view.ray(eye, step).find(is_met).filter(|&pos| is_target.get(map.node(pos)));
                    lines.extend(target.map(|target| SightLine::new(eye.at, target)));
                }
            } else {
                let seen = in_rows(eye).iter().filter(|&&pos| eye.covers(pos) && self.view.is_open(eye.at, pos));
                lines.extend(seen.take(limits::SIGHT_LINES as usize + 1).map(|&pos| SightLine::new(eye.at, pos)));
            }
            let lengths = lines[first..].iter().map(|line| eye.offset(line.target)).map(|(x, y)| x.abs() + y.abs());
            tiles += lengths.sum::<i64>() as u64;
            if lines.len() as u64 > limits::SIGHT_LINES || tiles > limits::SIGHT_TILES {
                return Err(too_many_lines());
            }
            meter.advance(in_rows(eye).len())?;
        }
        lines.sort_unstable();
        Ok(lines)
    }
}
