//! The least-cost hitting set: build tiles so that each line has one.
//!
//! `reduce` shrinks the problem and splits it into independent parts. In each part `greedy` makes a first
//! plan, `relax` finds a lower bound and `weighting` a better plan, and most parts end there. `program` closes
//! the rest, if they are small enough for the time that is left. `quota` does the same for problems with more rules.

pub(crate) mod clock;
pub(super) mod greedy;
pub(crate) mod problem;
#[cfg(feature = "milp")]
mod program;
pub(super) mod quota;
mod reduce;
mod relax;
pub(super) mod weighting;

use std::collections::HashMap;

use self::{
    clock::{Clock, REDUCING, RELAXING, SEARCHING, can_finish},
    greedy::Cover,
    problem::{Cut, IMPOSSIBLE, Incumbent, Problem},
    weighting::{Anywhere, Effort},
};
use crate::base::{
    error::Result,
    order::Order,
    rng::{Rng, Stream},
};

/// Remembers the parts that it has settled, since new cuts leave most of them as they were.
#[derive(Default)]
pub(super) struct CoverSolver {
    settled: HashMap<Problem, Incumbent>,
}

impl CoverSolver {
    pub fn solve(&mut self, problem: Problem, clock: &Clock<'_>) -> Result<Incumbent> {
        // Tiles that cost nothing may be built for nothing, and are sorted out at the end.
        let with_free_tiles = (problem.cuts.is_empty() && problem.costs.contains(&0)).then(|| problem.clone());
        let Some((forced, rest)) = reduce::reduced(problem, &clock.share(REDUCING))? else {
            return Ok(Incumbent { built: None, bound: IMPOSSIBLE });
        };
        let mut whole = Incumbent { bound: rest.cost(&forced), built: Some(forced) };
        let mut parts = reduce::parts(rest);
        parts.order_by_key(|(_, part)| part.lines.len());
        // Every part has a plan before any has a better one, so that the rest can stop at any time.
        let first = |(_, part): &(_, Problem)| self.settled.get(part).cloned().unwrap_or_else(|| first_answer(part));
        let answers: Vec<_> = parts.iter().map(first).collect();
        let (count, mut lines_left) = (parts.len(), parts.iter().map(|(_, part)| part.lines.len() + 1).sum::<usize>());
        for (i, ((tiles, part), mut answer)) in parts.into_iter().zip(answers).enumerate() {
            // The small parts come first, and nearly always leave their time to the large.
            let share = (1.0 / (count - i).min(4) as f64).max((part.lines.len() + 1) as f64 / lines_left as f64);
            lines_left -= part.lines.len() + 1;
            if !self.settled.contains_key(&part) {
                improve(&part, &mut answer, &clock.share(share))?;
            }
            if answer.bound == IMPOSSIBLE {
                return Ok(answer);
            }
            whole.bound += answer.bound.min(answer.cost(&part));
            whole.built = whole.built.zip(answer.built.as_ref()).map(|(mut all, own)| {
                all.extend(own.iter().map(|&tile| tiles[tile as usize]));
                all
            });
            if answer.is_settled(&part) {
                self.settled.insert(part, answer);
            }
        }
        if let (Some(built), Some(problem)) = (&mut whole.built, with_free_tiles) {
            let mut cover = Cover::new(&problem);
            built.iter().for_each(|&tile| cover.build(tile));
            *built = cover.needed();
        }
        Ok(whole)
    }
}

fn first_answer(part: &Problem) -> Incumbent {
    let mut cover = Cover::new(part);
    cover.complete(&mut Rng::new(0, Stream::Shield), |_| true);
    Incumbent { built: Some(cover.needed()), bound: relax::first_bound(part, cover.crossings()) }
}

fn improve(part: &Problem, answer: &mut Incumbent, clock: &Clock<'_>) -> Result<()> {
    let (mut rng, mut core) = (Rng::new(0, Stream::Shield), None);
    if !answer.is_settled(part) && !clock.is_up()? {
        let relaxed = relax::relax(part, answer, &clock.share(RELAXING))?;
        if !answer.is_settled(part) && !clock.is_up()? {
            let first = relaxed.core(part, answer);
            let (effort, share) = match can_finish(&first, clock) {
                true => (Effort::WhileItHelps, SEARCHING),
                false => (Effort::last(), 1.0),
            };
            let likeliest = relaxed.likeliest(&first, answer);
            weighting::improve(&likeliest, answer, Anywhere, effort, &mut rng, &clock.share(share))?;
            core = (!clock.is_up()?).then(|| relaxed.core(&first, answer));
        }
    }
    let keeps = |built: &Vec<u32>, cut: &Cut| {
        !cut.all_of.iter().all(|tile| built.contains(tile)) || cut.one_of.iter().any(|tile| built.contains(tile))
    };
    if answer.built.take_if(|built| !part.cuts.iter().all(|cut| keeps(built, cut))).is_some() {
        // The core was cut down to what could beat a plan that is none.
        core = Some(part.clone());
    }
    #[cfg(feature = "milp")]
    if let Some(core) = core.filter(|core| !answer.is_settled(part) && can_finish(core, clock)) {
        program::improve(core, answer, clock)?;
    }
    #[cfg(not(feature = "milp"))]
    drop(core);
    Ok(())
}
