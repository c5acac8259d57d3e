//! A map under the rules: who is to be hidden, where one may build, and the lines to be cut.

use super::{
    Shield,
    eyesight::{Eye, SightLine},
    restrictive,
    view::View,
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
    model::map::{Map, Piece, rules::Sight},
};

/// Past this many pairs within range, even looking along them all takes too long.
const MOST_PAIRS: usize = 500_000_000;

/// What a walk asks of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It is walked over, and so is a target.
    Step(Pos),
    /// It lies beside a diagonal step, and so has to stay free.
    Flank(Pos),
}

pub(crate) struct Board<'a> {
    /// With those of the map among them.
    pub rules: &'a Shield,
    pub map: &'a Map,
    pub(super) view: View<'a>,
    /// The tiles of the route that is to be hidden, and those with the targets. Both are sorted.
    pub(super) walk: Vec<Pos>,
    pub(super) targets: Vec<Pos>,
    /// The tiles beside the walk's diagonal steps.
    pub(super) flanks: Vec<Pos>,
    /// The floor with no obstacle on it.
    pub walkable: Bits,
    pub buildable: Bits,
    /// Whether a line to a target behind another is listed too, since the nearer may stay in sight.
    pub(super) lists_all_lines: bool,
}

pub(super) fn too_many_lines() -> Error {
    Error::limit(format!(
        "the map is past the limit of {} sight lines or {} tiles on them",
        grouped(limits::SIGHT_LINES),
        grouped(limits::SIGHT_TILES)
    ))
    .hint("range", "shorten the range")
}

impl<'a> Board<'a> {
    /// The board with no walk on it.
    pub(super) fn new(rules: &'a Shield, map: &'a Map, control: &Control) -> Result<Self> {
        rules.check(map)?;
        // An obstacle could shut a key away.
        map.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("a plan of cover")))?;
        let (view, walkable) = (View::new(map, rules.eyesight(map), control)?, map.open_floor()?);
        let mut buildable = walkable.try_clone()?;
        let ends = map.start.iter().chain(&map.goals).map(|&pos| map.node(pos));
        let unfit = [&map.reserved, &map.water, &map.grass].into_iter().flat_map(|tiles| tiles.ones());
        ends.chain(unfit).for_each(|node| buildable.clear(node));
        if let Some(costs) = rules.costs_on(map) {
            walkable.ones().filter(|&node| costs.forbids(map.frame.pos(node))).for_each(|node| buildable.clear(node));
        }
        let targets = memory::collect(map.all(Piece::Target))?;
        let people = memory::collect(view.eyes.iter().map(|eye| eye.at).chain(targets.iter().copied()))?;
        let mut board = Self {
            rules,
            map,
            view,
            walk: Vec::new(),
            targets,
            flanks: Vec::new(),
            walkable,
            buildable,
            lists_all_lines: false,
        };
        board.keep_clear_of(&people, control)?;
        Ok(board)
    }

    /// This board with a walk, or with a part of one.
    pub(super) fn with(&self, claims: &[Claim], control: &Control) -> Result<Self> {
        let (mut walk, mut flanks, mut buildable) = (Vec::new(), Vec::new(), self.buildable.try_clone()?);
        for &claim in claims {
            match claim {
                Claim::Step(pos) => memory::push(&mut walk, pos)?,
                Claim::Flank(pos) => memory::push(&mut flanks, pos)?,
            }
        }
        flanks.iter().for_each(|&pos| buildable.clear(self.map.node(pos)));
        let mut targets = memory::collect(self.targets.iter().chain(&walk).copied())?;
        for tiles in [&mut walk, &mut targets] {
            tiles.sort_unstable();
            tiles.dedup();
        }
        let (view, walkable) = (self.view.with([])?, self.walkable.try_clone()?);
        let mut board = Self { view, walk: Vec::new(), targets, flanks, walkable, buildable, ..*self };
        board.keep_clear_of(&walk, control)?;
        Ok(Self { walk, ..board })
    }

    fn keep_clear_of(&mut self, people: &[Pos], control: &Control) -> Result<()> {
        let (reach, mut meter) = (self.rules.given.clearance.unwrap_or(0), control.meter("Clearing", 1));
        for row in people.iter().flat_map(|&pos| self.map.frame.rows_round(pos, reach)) {
            self.buildable.fill(row, 0);
            meter.idle()?;
        }
        Ok(())
    }

    pub fn cost(&self, node: usize) -> u64 {
        self.rules.costs_on(self.map).map_or(1, |costs| costs.at(self.map.frame.pos(node)).min(u32::MAX.into()) as u64)
    }

    pub(super) fn may_build(&self, pos: Pos) -> bool {
        self.map.frame.framed(pos).is_some_and(|node| self.buildable.get(node))
    }

    /// The view with an obstacle wherever one may be.
    pub(super) fn built_up(&self) -> Result<View<'a>> {
        let mut view = self.view.with([])?;
        view.clear.remove_all(&self.buildable);
        Ok(view)
    }

    /// The tiles on which an obstacle may be built and may have a part in cutting a line.
    pub fn spots(&self, line: SightLine) -> impl Iterator<Item = usize> {
        let tiles = self.view.sight.in_the_way(line, !self.view.is_clear(line.target));
        tiles.into_iter().filter(|&pos| self.may_build(pos)).map(|pos| self.map.node(pos))
    }

    /// Sets of tiles that each need an obstacle if `line` is to be cut, and have none in `view`. Under our own
    /// rules a line has one such set, and `view` is not asked.
    pub(super) fn strands(&self, line: SightLine, view: &View<'_>) -> Vec<Vec<usize>> {
        let (ends, is_clear) = ((line.watcher, line.target), |pos| view.is_clear(pos));
        let strands = match view.sight.engine() {
            Some(engine) => engine.strands(ends, is_clear, |pos| self.may_build(pos)),
            None if view.sight == Sight::Restrictive => restrictive::strands(ends, is_clear),
            None => return vec![self.spots(line).collect()],
        };
        let nodes =
            |strand: Vec<Pos>| strand.into_iter().filter(|&pos| self.may_build(pos)).map(|pos| self.map.node(pos));
        strands.into_iter().map(|strand| nodes(strand).collect()).collect()
    }

    /// The open sight lines, sorted.
    pub fn lines(&self, control: &Control) -> Result<Vec<SightLine>> {
        self.lines_in(&self.view, control)
    }

    /// The same in a view with more obstacles.
    pub(super) fn lines_in(&self, view: &View<'_>, control: &Control) -> Result<Vec<SightLine>> {
        let met = self.view.visited.iter().filter(|pos| self.targets.binary_search(pos).is_ok());
        let (mut lines, mut tiles) = (met.map(|&pos| SightLine::new(pos, pos)).collect::<Vec<_>>(), 0);
        let mut add = |watcher: Pos, target: Pos| {
            let line = SightLine::new(watcher, target);
            tiles += line.length();
            lines.push(line);
            let is_past = lines.len() as u64 > limits::SIGHT_LINES || tiles > limits::SIGHT_TILES;
            if is_past { Err(too_many_lines()) } else { Ok(()) }
        };
        match self.view.sight.steps() {
            Some(steps) => {
                let (mut is_target, mut meter) =
                    (Bits::new(self.map.frame.span())?, control.meter("Finding sight lines", 1));
                self.targets.iter().for_each(|&pos| is_target.set(self.map.node(pos)));
                for &step in steps {
                    // A line from farther back, or to a target farther on, is cut whenever this one is.
                    view.look_along(step, &mut meter, |eye, pos| match is_target.get(self.map.node(pos)) {
                        true => add(eye.at, pos).map(|()| self.lists_all_lines),
                        false => Ok(true),
                    })?;
                }
            }
            // Its test of one line takes as long as a quarter of the whole field.
            None if view.sight == Sight::Restrictive => {
                let (mut lit, mut meter) = (0, control.meter("Finding sight lines", view.eyes.len()));
                for eye in view.eyes.iter() {
                    let mut seen = Vec::new();
                    view.look_from(eye, &mut meter, |pos| {
                        lit += 1;
                        seen.extend((pos != eye.at && self.targets.binary_search(&pos).is_ok()).then_some(pos));
                    })?;
                    seen.into_iter().try_for_each(|target| add(eye.at, target))?;
                    if lit > limits::RESTRICTIVE_TILES {
                        let most = grouped(limits::RESTRICTIVE_TILES);
                        return Err(Error::limit(format!("under this rule the watchers may see {most} tiles in all"))
                            .hint("range", "shorten the range")
                            .hint("roam", "let them roam less"));
                    }
                }
            }
            None => self.each_line_at_any_angle(view, control, add)?,
        }
        lines.sort_unstable();
        lines.dedup();
        Ok(lines)
    }

    fn each_line_at_any_angle(
        &self,
        view: &View<'_>,
        control: &Control,
        mut add: impl FnMut(Pos, Pos) -> Result<()>,
    ) -> Result<()> {
        let in_rows = |eyes: &[Eye]| {
            let (y, reach) = (u64::from(eyes[0].at.y), eyes.iter().map(|eye| eye.reach.isqrt()).fold(0, u64::max));
            let below = &self.targets[self.targets.partition_point(|pos| u64::from(pos.y) + reach < y)..];
            &below[..below.partition_point(|pos| u64::from(pos.y) <= y + reach)]
        };
        let by_tile = || self.view.eyes.chunk_by(|a, b| a.at == b.at);
        let pairs = by_tile().fold(0usize, |pairs, eyes| pairs.saturating_add(in_rows(eyes).len()));
        if pairs > MOST_PAIRS {
            return Err(too_many_lines());
        }
        let mut meter = control.meter("Finding sight lines", pairs);
        for eyes in by_tile() {
            let at = eyes[0].at;
            for &target in in_rows(eyes).iter().filter(|&&pos| pos != at && eyes.iter().any(|eye| eye.covers(pos))) {
                if view.is_open(SightLine::new(at, target)) {
                    add(at, target)?;
                }
            }
            meter.advance(in_rows(eyes).len())?;
        }
        Ok(())
    }
}
