//! Finding a plan. `walk` chooses the route to hide, and `board` lists the lines that are open. `gaps` cuts them
//! by matching where that applies, and `general` hands the rest to `cover`. `verify` checks every plan.

use std::time::Duration;

use super::{
    Shield,
    board::Board,
    check_has_guards, check_people,
    cover::clock::Clock,
    eyesight::SightLine,
    gaps, general, open, partial,
    plan::{Plan, Status},
    verify, walk,
    way::Way,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{
        map::{
            Map, Piece,
            rules::{CoverRules, Sight},
        },
        maze::in_reading_order,
    },
};

pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The judge tries with no time, then with this much, and then with so many times more each time.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGER: u32 = 4;

impl Shield {
    pub(super) fn clock(&self) -> Clock<'_> {
        Clock::start(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT), &self.control)
    }

    /// The board with the walk that is to be hidden, and whether time ran out in choosing that. These rules are
    /// [those on the map](Self::on).
    pub(crate) fn board<'a>(&'a self, map: &'a Map) -> Result<(Board<'a>, bool)> {
        let board = Board::new(self, map, &self.control)?;
        if !self.given.hides_route() {
            return Ok((board, false));
        }
        let choice = walk::choose(&board, &self.clock())?;
        Ok((board.with(&choice.claims, &self.control)?, choice.is_unfinished))
    }

    /// The cheapest obstacles that hide every target, or the best found within the time limit. The
    /// plan has passed [`verify_plan`](Self::verify_plan).
    pub fn solve(&self, map: &Map) -> Result<Plan> {
        let (rules, clock) = (self.on(map), self.clock());
        rules.check_map(map)?;
        if self.remembered_by(map).has_costs && self.costs.is_none() {
            return Err(Error::usage("the cover of this map was planned with costs, which a map does not hold")
                .hint("costs", "give them again")
                .hint("forget-rules", "do without them"));
        }
        if map.from_file.disputed.is_none() {
            return rules.solve_by(map, &clock);
        }
        let other = map.with_disputed_walls(&[])?;
        let is_in_the_way = |line: &SightLine| {
            rules.eyesight(map).sight.in_the_way(*line, true).into_iter().find(|&pos| map.is_disputed(pos))
        };
        let crossed = rules.board(map)?.0.lines(&self.control)?.iter().find_map(is_in_the_way);
        let plan = rules.solve_by(map, &if crossed.is_some() { clock.share(0.5) } else { clock })?;
        let holds_on = |map, plan: &Plan| match rules.is_partial() {
            true => rules
                .reviewed(map, &plan.obstacles)
                .is_ok_and(|own| own.count().is_some() && own.still_seen == plan.still_seen),
            false => plan.count().is_none() || rules.verify_plan(map, &plan.obstacles).is_ok(),
        };
        if crossed.is_none() && holds_on(&other, &plan) {
            return Ok(plan);
        }
        let rival = rules
            .solve_by(&other, &clock)
            .ok()
            .filter(|rival| (rival.cost(), rival.hidden()) == (plan.cost(), plan.hidden()));
        match rival {
            Some(_) if holds_on(&other, &plan) => Ok(plan),
            Some(rival) if holds_on(map, &rival) => Ok(rival),
            _ => {
                let built_on = plan.obstacles.iter().copied().find(|&pos| map.is_disputed(pos));
                Err(self
                    .control
                    .check()
                    .err()
                    .unwrap_or(map.dispute_at(crossed.or(built_on).unwrap_or(map.first_disputed()))))
            }
        }
    }

    /// Refuses a map on which a plan would prove nothing.
    pub(crate) fn check_map(&self, map: &Map) -> Result<()> {
        if self.is_partial() && self.given.hides_route() {
            return Err(Error::usage("a walk is hidden whole or not at all, so it goes with no partial plan")
                .hint("route", "drop it")
                .hint("forget-rules", "pass over the one that the map remembers"));
        }
        check_people(map, !self.given.hides_route())
    }

    fn solve_by(&self, map: &Map, clock: &Clock<'_>) -> Result<Plan> {
        let (mut board, is_unfinished) = self.board(map)?;
        if is_unfinished {
            return Ok(Plan { status: Status::Unknown, ..Plan::impossible(&board, Vec::new()) });
        }
        self.solve_on(&mut board, clock)
    }

    fn solve_on(&self, board: &mut Board<'_>, clock: &Clock<'_>) -> Result<Plan> {
        let plan = match self.is_partial() {
            true => check_has_guards()
                .and_then(|()| partial::solve(board, clock, |board, clock| self.hide_all(board, clock)))?,
            false => self.hide_all(board, clock)?,
        };
        if plan.count().is_some() {
            verify::plan(self, board.map, (&plan.walk, &plan.still_seen), &plan.obstacles)?;
        }
        Ok(plan)
    }

    fn hide_all(&self, board: &mut Board<'_>, clock: &Clock<'_>) -> Result<Plan> {
        let are_alike = board.map.gazes.is_empty() && board.view.visited.is_empty();
        let is_plain = board.view.sight == Sight::Straight && self.costs.is_none() && are_alike;
        let mut way = Way::of(board)?;
        let mut keeps_the_rules = |plan: &Plan| {
            let nodes = || plan.obstacles.iter().map(|&pos| board.map.node(pos));
            let is_open = !self.given.keeps_open() || open::cuts(board, nodes())?.is_empty();
            Ok::<_, Error>(is_open && way.as_mut().is_none_or(|way| way.is_left_by(nodes())))
        };
        match is_plain.then(|| gaps::solve(board, &self.control)).transpose()? {
            Some(plan) if plan.count().is_none() || keeps_the_rules(&plan)? => Ok(plan),
            _ => general::solve(board, way, clock),
        }
    }

    /// The targets that `obstacles` may leave in sight, and do.
    fn spared(&self, map: &Map, obstacles: &[Pos]) -> Result<Vec<Pos>> {
        if !self.is_partial() {
            return Ok(Vec::new());
        }
        obstacles.iter().try_for_each(|&pos| map.tile("obstacle", pos).map(drop))?;
        let seen = super::seen::seen(map, self.eyesight(map), obstacles, &self.control)?;
        Ok(map.all(Piece::Target).filter(|&pos| seen.get(map.node(pos))).collect())
    }

    /// A plan of the user's own, ready to be drawn. It is feasible if it passes
    /// [`verify_plan`](Self::verify_plan), and otherwise unknown, with the lines that it leaves
    /// open as exposed. Nothing is proven.
    pub fn review(&self, map: &Map, obstacles: &[Pos]) -> Result<Plan> {
        self.on(map).reviewed(map, obstacles)
    }

    fn reviewed(&self, map: &Map, obstacles: &[Pos]) -> Result<Plan> {
        let built = in_reading_order(obstacles);
        let nodes = built.iter().map(|&pos| map.end_at("obstacle", pos)).collect::<Result<Vec<_>>>()?;
        let spared = self.spared(map, obstacles)?;
        let is_sound = |board: &Board<'_>| verify::plan(self, map, (&board.walk, &spared), obstacles).is_ok();
        let mut board = Board { lists_all_lines: self.is_partial(), ..self.board(map)?.0 };
        let mut is_feasible = is_sound(&board);
        if self.given.hides_route()
            && !is_feasible
            && let Some(other) = Some(self.board_for(map, obstacles)?).filter(is_sound)
        {
            (board, is_feasible) = (other, true);
        }
        let (mut plan, view) = (Plan::impossible(&board, board.lines(&self.control)?), board.view.with(nodes.clone())?);
        (plan.obstacles, plan.cost) = (built, nodes.iter().map(|&node| board.cost(node)).sum());
        plan.exposed = plan.lines.iter().copied().filter(|&line| view.is_open(line)).collect();
        plan.still_seen = spared;
        plan.status = if is_feasible { Status::Feasible } else { Status::Unknown };
        self.control.check()?;
        Ok(plan)
    }

    /// The board with a walk that `obstacles` hide, if there is one.
    fn board_for<'a>(&'a self, map: &'a Map, obstacles: &[Pos]) -> Result<Board<'a>> {
        let board = Board::new(self, map, &self.control)?;
        board.with(&walk::hidden_by(&board, obstacles, &self.control)?, &self.control)
    }

    /// Checks that `obstacles` may all be built under these rules, and that with them no target is
    /// seen. Where a [`route`](Self::route) is to be chosen, any that they hide will do, and a partial
    /// plan may leave any target in sight. The error names the first fault.
    pub fn verify_plan(&self, map: &Map, obstacles: &[Pos]) -> Result<()> {
        let rules = self.on(map);
        rules.check(map)?;
        let walk = if rules.given.hides_route() { rules.board_for(map, obstacles)?.walk } else { Vec::new() };
        verify::plan(&rules, map, (&walk, &rules.spared(map, obstacles)?), obstacles)
    }

    /// Checks that each line of `proof` is open on `map`, and that no two share a tile that can
    /// be built on. Every plan then needs at least as many obstacles as the proof has lines.
    pub fn verify_proof(&self, map: &Map, proof: &[SightLine]) -> Result<()> {
        let rules = self.on(map);
        let board = rules.board(map)?.0;
        verify::proof(&rules, map, (&board.walk, &board.flanks), proof)
    }

    /// Whether exactly `count` obstacles can be placed so that no target is seen. With 3 and the
    /// default rules, this is the question of Baekjoon problem 18428. So whatever the map, sight is straight unless
    /// another rule is set, and no way has to be left.
    pub fn can_hide_with_exactly(&self, map: &Map, count: u64) -> Result<bool> {
        if self.given.keeps_open() || self.costs.is_some() {
            return Err(Error::usage("an exact count goes with neither costs nor a floor that is kept open")
                .hint("costs", "drop the costs")
                .hint("keep-open", "let the floor be parted"));
        }
        let contest = CoverRules { sight: Some(Sight::Straight), keep_way: Some(false), ..CoverRules::default() };
        let unhurried = Self { given: self.given.or(contest), partial: false, best: None, ..self.clone() }
            .time_limit(Duration::MAX);
        unhurried.check_map(map)?;
        let mut map = std::borrow::Cow::Borrowed(map);
        if map.from_file.rules != CoverRules::default() {
            map.to_mut().from_file.rules = CoverRules::default();
        }
        let map = &*map;
        let (mut board, mut limit) = (unhurried.board(map)?.0, Duration::ZERO);
        if (board.buildable.count() as u64) < count {
            return Ok(false);
        }
        // A plan within the count or a bound past it settles the question, mostly long before they meet.
        loop {
            let clock = Clock::start(limit, &self.control);
            let plan = unhurried.solve_on(&mut board, &clock)?;
            let fits = plan.count().is_some_and(|fewest| fewest <= count);
            let has_given_up = cfg!(not(feature = "milp")) && !clock.is_up()?;
            if fits || plan.lower_bound().is_none_or(|bound| bound > count) || has_given_up {
                return Ok(fits);
            }
            limit = limit.saturating_mul(LONGER).max(FIRST_WAIT);
        }
    }
}
