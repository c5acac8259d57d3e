//! The least-cost hitting set: build tiles so that each line has one.
//!
//! `reduce` shrinks the problem and splits it into independent parts. In each part `greedy` finds a
//! good plan and `relax` a lower bound, and most parts end there. `program` closes the rest.

pub(crate) mod clock;
pub(super) mod greedy;
pub(crate) mod problem;
#[cfg(feature = "milp")]
mod program;
mod reduce;
mod relax;

use std::collections::HashMap;

use self::{
    clock::Clock,
    greedy::Cover,
    problem::{Cut, IMPOSSIBLE, Incumbent, Problem},
};
use crate::base::{
    error::Result,
    rng::{Rng, Stream},
};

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
