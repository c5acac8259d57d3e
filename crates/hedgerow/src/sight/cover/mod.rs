//! The least-cost hitting set: build tiles so that each line has one.
//!
//! `reduce` shrinks the problem and splits it into independent parts. In each part `greedy` finds a
//! good plan and `relax` a lower bound, and most parts end there. `program` closes the rest.

pub(super) mod greedy;
#[cfg(feature = "milp")]
mod program;
mod reduce;
mod relax;

use std::{collections::HashMap, time::Duration};

use web_time::Instant;

use self::greedy::Cover;
use crate::base::{
    control::Control,
    error::Result,
    rng::{Rng, Stream},
};

/// The bound of a problem that has no answer.
pub(super) const IMPOSSIBLE: u64 = u64::MAX;

/// If all of some tiles are built, then one of some others must be.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cut {
    pub all_of: Vec<u32>,
    pub one_of: Vec<u32>,
}

/// Tiles are numbered by their place in `costs`, and every list of them is sorted.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Problem {
    pub costs: Vec<u64>,
    pub lines: Vec<Vec<u32>>,
    pub cuts: Vec<Cut>,
}

impl Problem {
    pub fn cost(&self, tiles: &[u32]) -> u64 {
        tiles.iter().map(|&tile| self.costs[tile as usize]).sum()
    }

    /// The lines through each tile.
    pub fn crossings(&self) -> Vec<Vec<u32>> {
        let mut crossings = vec![Vec::new(); self.costs.len()];
        for (line, tiles) in (0..).zip(&self.lines) {
            tiles.iter().for_each(|&tile| crossings[tile as usize].push(line));
        }
        crossings
    }
}

/// The best that was found, and a cost that nothing can beat.
#[derive(Clone)]
pub(super) struct Incumbent {
    pub built: Option<Vec<u32>>,
    pub bound: u64,
}

impl Incumbent {
    fn cost(&self, problem: &Problem) -> u64 {
        self.built.as_ref().map_or(IMPOSSIBLE, |built| problem.cost(built))
    }

    pub fn is_settled(&self, problem: &Problem) -> bool {
        self.bound >= self.cost(problem)
    }

    /// Keeps `built` if it is better.
    pub fn offer(&mut self, problem: &Problem, built: Option<Vec<u32>>) {
        if built.as_ref().is_some_and(|built| problem.cost(built) < self.cost(problem)) {
            self.built = built;
        }
    }
}

/// The time that may be spent, with the control that shows it passing.
#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    pub control: &'a Control,
    began: Instant,
    whole: Duration,
    end: Duration,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Duration, control: &'a Control) -> Self {
        let whole = limit.min(Duration::from_secs(u32::MAX.into()));
        Self { control, began: Instant::now(), whole, end: whole }
    }

    fn left(&self) -> Duration {
        self.end.saturating_sub(self.began.elapsed())
    }

    /// A clock for a share of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        Self { end: self.end - self.left().mul_f64(1.0 - share).min(self.end), ..*self }
    }

    pub fn is_up(&self) -> Result<bool> {
        let spent = self.began.elapsed();
        self.control.report("Searching", spent.as_millis() as u64, self.whole.as_millis() as u64)?;
        Ok(spent >= self.end)
    }
}

/// Remembers the parts that it has settled, since new cuts leave most of them as they were.
#[derive(Default)]
pub(super) struct CoverSolver {
    settled: HashMap<Problem, Incumbent>,
}

impl CoverSolver {
    pub fn solve(&mut self, problem: &Problem, clock: &Clock<'_>) -> Result<Incumbent> {
        let Some((forced, rest)) = reduce::reduced(problem.clone(), &clock.share(0.5))? else {
            return Ok(Incumbent { built: None, bound: IMPOSSIBLE });
        };
        let mut whole = Incumbent { bound: problem.cost(&forced), built: Some(forced) };
        let mut parts = reduce::parts(&rest);
        parts.sort_by_key(|(_, part)| part.lines.len());
        let mut lines_left: usize = parts.iter().map(|(_, part)| part.lines.len() + 1).sum();
        for (i, (tiles, part)) in parts.iter().enumerate() {
            // The small parts come first, and nearly always leave their time to the large.
            let share = (1.0 / (parts.len() - i).min(4) as f64).max((part.lines.len() + 1) as f64 / lines_left as f64);
            lines_left -= part.lines.len() + 1;
            let answer = match self.settled.get(part) {
                Some(answer) => answer.clone(),
                None => solve_part(part, &clock.share(share))?,
            };
            if answer.bound == IMPOSSIBLE {
                return Ok(answer);
            }
            if answer.is_settled(part) {
                self.settled.insert(part.clone(), answer.clone());
            }
            whole.bound += answer.bound.min(answer.cost(part));
            whole.built = whole.built.zip(answer.built).map(|(mut all, own)| {
                all.extend(own.iter().map(|&tile| tiles[tile as usize]));
                all
            });
        }
        if let Some(built) = whole.built.as_mut().filter(|_| problem.cuts.is_empty()) {
            // Tiles that cost nothing may have been built for nothing.
            let mut cover = Cover::new(problem);
            built.iter().for_each(|&tile| cover.build(tile));
            *built = cover.needed();
        }
        Ok(whole)
    }
}

fn solve_part(part: &Problem, clock: &Clock<'_>) -> Result<Incumbent> {
    let (mut cover, mut rng) = (Cover::new(part), Rng::new(0, Stream::Shield));
    cover.complete(&mut rng, |_| true);
    let mut answer = Incumbent { built: Some(cover.needed()), bound: 0 };
    let relaxed = relax::relax(part, &mut cover, &mut answer, &clock.share(0.4))?;
    if !answer.is_settled(part) {
        greedy::improve(&relaxed.core(part, &answer), &mut answer, &mut rng, &clock.share(0.4))?;
    }
    let keeps = |built: &Vec<u32>, cut: &Cut| {
        !cut.all_of.iter().all(|tile| built.contains(tile)) || cut.one_of.iter().any(|tile| built.contains(tile))
    };
    answer.built = answer.built.filter(|built| part.cuts.iter().all(|cut| keeps(built, cut)));
    #[cfg(feature = "milp")]
    if !answer.is_settled(part) {
        program::improve(relaxed.core(part, &answer), &mut answer, clock)?;
    }
    Ok(answer)
}
