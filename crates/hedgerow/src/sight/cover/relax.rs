//! A lower bound by Lagrangian relaxation. Each line is given a price, and a tile is worth building
//! when its lines pay for it. Any prices give a true bound, and subgradient steps raise it.
//!
//! It comes close to the bound of the linear program in a small share of the time, and also tells
//! which tiles cannot be in any better plan. Cuts are ignored, which only weakens it.

use super::{
    clock::Clock,
    greedy::Cover,
    problem::{Incumbent, Problem},
};
use crate::base::{
    error::Result,
    rng::{Rng, Stream},
};

pub(super) const MOST_STEPS: usize = 1500;
/// Steps without a gain before they are shortened.
pub(super) const PATIENCE: usize = 20;
/// Steps that have been shortened to this share gain nothing more.
pub(super) const LEAST_STRIDE: f64 = 0.002;
/// Blending in this share of the last heading damps the zigzag of plain subgradient steps.
pub(super) const DAMPING: f64 = 0.7;

/// The local search has so many of each line's tiles. On open ground, half as many or twice as many gave dearer plans.
const LIKELIEST: usize = 12;

pub(super) struct Relaxed {
    bound: f64,
    /// Each tile's cost less the prices of its lines.
    net: Vec<f64>,
}

/// The least whole number that `bound` allows, given what floats may have lost.
pub(super) fn rounded(bound: f64) -> u64 {
    (bound - 1e-6 - bound.abs() * 1e-9).ceil() as u64
}

impl Relaxed {
    /// The problem with only the tiles of `answer`, and those that are among the best paid of some line.
    pub fn likeliest(&self, problem: &Problem, answer: &Incumbent) -> Problem {
        let mut is_kept = vec![false; problem.costs.len()];
        answer.built.iter().flatten().for_each(|&tile| is_kept[tile as usize] = true);
        for mut line in problem.lines.iter().cloned() {
            if line.len() > LIKELIEST {
                line.select_nth_unstable_by(LIKELIEST, |&a, &b| self.net[a as usize].total_cmp(&self.net[b as usize]));
            }
            line.iter().take(LIKELIEST).for_each(|&tile| is_kept[tile as usize] = true);
        }
        problem.restricted(|tile| is_kept[tile as usize])
    }

    /// The problem without the tiles that only plans as dear as `answer` have.
    pub fn core(&self, problem: &Problem, answer: &Incumbent) -> Problem {
        let cost = answer.cost(problem);
        problem.restricted(|tile| rounded(self.bound + self.net[tile as usize].max(0.0)) < cost)
    }
}

/// Prices that no tile's lines pay more than its cost for.
pub(super) fn first_prices(problem: &Problem, crossings: &[Vec<u32>]) -> Vec<f64> {
    let shares: Vec<_> =
        problem.costs.iter().zip(crossings).map(|(&cost, all)| cost as f64 / all.len() as f64).collect();
    problem.lines.iter().map(|line| line.iter().map(|&tile| shares[tile as usize]).fold(f64::MAX, f64::min)).collect()
}

pub(super) fn first_bound(problem: &Problem, crossings: &[Vec<u32>]) -> u64 {
    rounded(first_prices(problem, crossings).iter().sum())
}

/// Raises the bound of `answer`, which must have a plan, and offers it the plans met on the way.
pub(super) fn relax(problem: &Problem, answer: &mut Incumbent, clock: &Clock<'_>) -> Result<Relaxed> {
    let mut cover = Cover::new(problem);
    let mut prices = first_prices(problem, cover.crossings());
    let mut best = Relaxed { bound: -1.0, net: Vec::new() };
    let (mut stride, mut stalled, mut rng) = (1.0, 0, Rng::new(0, Stream::Shield));
    let mut heading = vec![0.0; prices.len()];
    for step in 0..MOST_STEPS {
        let paid = |lines: &Vec<u32>| lines.iter().map(|&line| prices[line as usize]).sum::<f64>();
        let net: Vec<_> =
            problem.costs.iter().zip(cover.crossings()).map(|(&cost, lines)| cost as f64 - paid(lines)).collect();
        let paying = || (0..net.len()).filter(|&tile| net[tile] < 0.0);
        let bound = prices.iter().sum::<f64>() + paying().map(|tile| net[tile]).sum::<f64>();
        if step % 25 == 24 {
            cover.clear();
            paying().for_each(|tile| cover.build(tile as u32));
            cover.needed();
            cover.complete(&mut rng, |_| true);
            answer.offer(problem, Some(cover.needed()));
        }
        heading.iter_mut().for_each(|slope| *slope = DAMPING * *slope + 1.0);
        paying().flat_map(|tile| &cover.crossings()[tile]).for_each(|&line| heading[line as usize] -= 1.0);
        heading
            .iter_mut()
            .zip(&prices)
            .filter(|(slope, price)| **slope < 0.0 && **price == 0.0)
            .for_each(|(slope, _)| *slope = 0.0);
        let length = stride * (answer.cost(problem) as f64 - bound)
            / heading.iter().map(|slope| slope * slope).sum::<f64>().max(1.0);
        prices.iter_mut().zip(&heading).for_each(|(price, slope)| *price = (*price + length * slope).max(0.0));

        stalled = if bound > best.bound + 1e-4 { 0 } else { stalled + 1 };
        if bound > best.bound {
            (best, answer.bound) = (Relaxed { bound, net }, rounded(bound));
        }
        if stalled == PATIENCE {
            (stride, stalled) = (stride / 2.0, 0);
        }
        if answer.is_settled(problem) || stride < LEAST_STRIDE || clock.is_up()? {
            break;
        }
    }
    Ok(best)
}
