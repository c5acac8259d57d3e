//! Finding a plan. `walk` chooses the route to hide, and `board` lists the lines that are open. `gaps` cuts them
//! by matching where that applies, and `general` hands the rest to `cover`. `verify` checks every plan.

use std::time::Duration;

use super::{
    Shield,
    board::Board,
    cover::clock::Clock,
    eyesight::{Sight, SightLine},
    gaps, general, open,
    plan::{Plan, Status},
    verify, walk,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{map::Map, maze::in_reading_order},
};

pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The judge tries with no time, then with this much, and then with so many times more each time.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGER: u32 = 4;

impl Shield {
    fn clock(&self) -> Clock<'_> {
        Clock::start(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT), &self.control)
    }

    /// The board with the walk that is to be hidden, and whether time ran out in choosing that.
    pub(crate) fn board<'a>(&'a self, map: &'a Map) -> Result<(Board<'a>, bool)> {
        let board = Board::new(self, map, &self.control)?;
        if !self.route {
            return Ok((board, false));
        }
        let choice = walk::choose(&board, &self.clock())?;
        Ok((board.with(&choice.claims, &self.control)?, choice.is_unfinished))
    }

    /// The cheapest obstacles that hide every target, or the best found within the time limit. The
    /// plan has passed [`verify_plan`](Self::verify_plan).
    pub fn solve(&self, map: &Map) -> Result<Plan> {
        let (clock, (mut board, is_unfinished)) = (self.clock(), self.board(map)?);
        if is_unfinished {
            return Ok(Plan { status: Status::Unknown, ..Plan::impossible(&board, Vec::new()) });
        }
        self.solve_on(&mut board, &clock)
    }

    fn solve_on(&self, board: &mut Board<'_>, clock: &Clock<'_>) -> Result<Plan> {
        let are_alike = board.map.gazes.is_empty() && board.view.visited.is_empty();
        let is_plain = self.eyesight().sight == Sight::Straight && self.costs.is_none() && are_alike;
        let plan = match is_plain.then(|| gaps::solve(board, &self.control)).transpose()? {
            Some(plan) if !self.keep_open || plan.count().is_none() => plan,
            Some(plan) if open::cuts(board, plan.obstacles.iter().map(|&pos| board.map.node(pos)))?.is_empty() => plan,
            _ => general::solve(board, clock)?,
        };
        if plan.count().is_some() {
            verify::plan(self, board.map, &plan.walk, &plan.obstacles)?;
        }
        Ok(plan)
    }

    /// A plan of the user's own, ready to be drawn. It is feasible if it passes
    /// [`verify_plan`](Self::verify_plan), and otherwise unknown, with the lines that it leaves
    /// open as exposed. Nothing is proven.
    pub fn review(&self, map: &Map, obstacles: &[Pos]) -> Result<Plan> {
        let built = in_reading_order(obstacles);
        let nodes = built.iter().map(|&pos| map.end_at("obstacle", pos)).collect::<Result<Vec<_>>>()?;
        let is_sound = |board: &Board<'_>| verify::plan(self, map, &board.walk, obstacles).is_ok();
        let mut board = self.board(map)?.0;
        let mut is_feasible = is_sound(&board);
        if self.route
            && !is_feasible
            && let Some(other) = Some(self.board_for(map, obstacles)?).filter(is_sound)
        {
            (board, is_feasible) = (other, true);
        }
        let (mut plan, view) = (Plan::impossible(&board, board.lines(&self.control)?), board.view.with(nodes.clone())?);
        (plan.obstacles, plan.cost) = (built, nodes.iter().map(|&node| board.cost(node)).sum());
        plan.exposed = plan.lines.iter().copied().filter(|&line| view.is_open(line)).collect();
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
    /// seen. Where a [`route`](Self::route) is to be chosen, any that they hide will do. The error names the
    /// first fault.
    pub fn verify_plan(&self, map: &Map, obstacles: &[Pos]) -> Result<()> {
        self.check(map)?;
        let walk = if self.route { self.board_for(map, obstacles)?.walk } else { Vec::new() };
        verify::plan(self, map, &walk, obstacles)
    }

    /// Checks that each line of `proof` is open on `map`, and that no two share a tile that can
    /// be built on. Every plan then needs at least as many obstacles as the proof has lines.
    pub fn verify_proof(&self, map: &Map, proof: &[SightLine]) -> Result<()> {
        let board = self.board(map)?.0;
        verify::proof(self, map, (&board.walk, &board.flanks), proof)
    }

    /// Whether exactly `count` obstacles can be placed so that no target is seen. With 3 and the
    /// default rules, this is the question of Baekjoon problem 18428.
    pub fn can_hide_with_exactly(&self, map: &Map, count: u64) -> Result<bool> {
        if self.keep_open || self.costs.is_some() {
            return Err(Error::usage("an exact count goes with neither costs nor a floor that is kept open")
                .hint("costs", "drop the costs")
                .hint("keep-open", "let the floor be parted"));
        }
        let unhurried = self.clone().time_limit(Duration::MAX);
        let (mut board, mut limit) = (unhurried.board(map)?.0, Duration::ZERO);
        if (board.buildable.count() as u64) < count {
            return Ok(false);
        }
        // A plan within the count or a bound past it settles the question, mostly long before they meet.
        loop {
            let clock = Clock::start(limit, &self.control);
            let plan = self.solve_on(&mut board, &clock)?;
            let fits = plan.count().is_some_and(|fewest| fewest <= count);
            let has_given_up = cfg!(not(feature = "milp")) && !clock.is_up()?;
            if fits || plan.lower_bound().is_none_or(|bound| bound > count) || has_given_up {
                return Ok(fits);
            }
            limit = limit.saturating_mul(LONGER).max(FIRST_WAIT);
        }
    }
}
