//! Finding a plan. `board` lists the lines that `vision` finds open. `gaps` cuts them by matching
//! where that applies, and `general` hands the rest to `cover`. `verify` checks every plan.

use std::time::Duration;

use super::{
    Shield,
    board::Board,
    cover::clock::Clock,
    gaps, general, open,
    plan::{Plan, Status},
    verify,
    vision::{Sight, crossed},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{map::Map, maze::in_reading_order},
};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

impl Shield {
    /// The cheapest obstacles that hide every target, or the best found within the time limit. The
    /// plan has passed [`verify_plan`](Self::verify_plan).
    pub fn solve(&self, map: &Map) -> Result<Plan> {
        let clock = Clock::start(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT), &self.control);
        let mut board = Board::new(self, map, &self.control)?;
        let is_plain = self.vision().sight == Sight::Straight && self.costs.is_none() && map.gazes.is_empty();
        let matched = is_plain.then(|| gaps::solve(&board, &self.control)).transpose()?;
        let plan = match matched {
            Some(plan) if !self.keep_open || plan.count().is_none() => plan,
            Some(plan) if open::cuts(&board, plan.obstacles.iter().map(|&pos| map.node(pos)))?.is_empty() => plan,
            _ => general::solve(&mut board, &clock)?,
        };
        if plan.count().is_some() {
            verify::plan(self, map, &plan.walk, &plan.obstacles)?;
        }
        Ok(plan)
    }

    /// A plan of the user's own, ready to be drawn. It is feasible if it passes
    /// [`verify_plan`](Self::verify_plan), and otherwise unknown, with the lines that it leaves
    /// open as exposed. Nothing is searched or proven.
    pub fn review(&self, map: &Map, obstacles: &[Pos]) -> Result<Plan> {
        let board = Board::new(self, map, &self.control)?;
        let mut plan = Plan::impossible(&board, board.lines(&self.control)?);
        plan.obstacles = in_reading_order(obstacles);
        for &pos in &plan.obstacles {
            plan.cost += board.cost(map.end_at("obstacle", pos)?);
        }
        let is_built = |pos| plan.obstacles.binary_search(&pos).is_ok();
        plan.exposed =
            plan.lines.iter().copied().filter(|line| !crossed(line.watcher, line.target).any(is_built)).collect();
        let is_sound = verify::plan(self, map, &plan.walk, obstacles).is_ok();
        plan.status = if is_sound { Status::Feasible } else { Status::Unknown };
        self.control.check()?;
        Ok(plan)
    }

    /// Whether exactly `count` obstacles can be placed so that no target is seen. With 3 and the
    /// default rules, this is the question of Baekjoon problem 18428.
    pub fn can_hide_with_exactly(&self, map: &Map, count: u64) -> Result<bool> {
        if self.keep_open || self.costs.is_some() {
            return Err(Error::usage("an exact count goes with neither costs nor a floor that is kept open")
                .hint("costs", "drop the costs")
                .hint("keep-open", "let the floor be parted"));
        }
        let plan = self.clone().time_limit(Duration::MAX).solve(map)?;
        let spaces = Board::new(self, map, &self.control)?.buildable.count();
        Ok(plan.count().is_some_and(|fewest| fewest <= count) && spaces as u64 >= count)
    }
}
