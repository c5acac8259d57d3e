//! Local search by row weighting (Gao, Yao, Weise and Li, 2015). It keeps just less built than the best plan
//! has, and swaps one tile at a time. A line gains weight for each step that it stays uncut, which draws the
//! search to what is hard. Cuts are ignored here.

use super::{
    clock::Clock,
    greedy::SparseSet,
    problem::{Incumbent, Problem},
};
use crate::base::{error::Result, rng::Rng};

/// A search that stops by itself does so after going over the problem so many times without a gain.
const PATIENCE: usize = 400;
/// The clock is read after so much work, which takes about a millisecond.
const BETWEEN_POLLS: usize = 500_000;

/// Which tiles may come and go, given those that are built.
pub(in crate::sight) trait Restriction {
    fn may_build(&self, tile: u32) -> bool;
    fn may_remove(&self, tile: u32) -> bool;
    fn put(&mut self, tile: u32, is_built: bool);
}

pub(in crate::sight) struct Anywhere;

impl Restriction for Anywhere {
    fn may_build(&self, _: u32) -> bool {
        true
    }

    fn may_remove(&self, _: u32) -> bool {
        true
    }

    fn put(&mut self, _: u32, _: bool) {}
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sight) enum Effort {
    WhileItHelps,
    AllTheTime,
}

impl Effort {
    /// For a search that nothing follows. Without the integer program there may be no end to the time.
    pub fn last() -> Self {
        if cfg!(feature = "milp") { Self::AllTheTime } else { Self::WhileItHelps }
    }
}

struct LocalSearch<'a, R> {
    problem: &'a Problem,
    restriction: R,
    crossings: Vec<Vec<u32>>,
    built: SparseSet,
    uncut: SparseSet,
    /// For each line, how many of its tiles are built, and the xor of their numbers.
    hits: Vec<(u32, u32)>,
    weights: Vec<u32>,
    /// For a built tile, the weight of the lines that it alone cuts.
    losses: Vec<u64>,
    /// Scratch: for the tiles of one line, the weight of the lines that each would cut anew.
    gains: Vec<u32>,
    /// One over each tile's cost.
    thrift: Vec<f32>,
    changed_at: Vec<u32>,
    step: u32,
    cost: u64,
    work: usize,
}

impl<'a, R: Restriction> LocalSearch<'a, R> {
    fn new(problem: &'a Problem, restriction: R) -> Self {
        let (tiles, lines) = (problem.costs.len(), problem.lines.len());
        Self {
            problem,
            restriction,
            crossings: problem.crossings(),
            built: SparseSet::new(tiles),
            uncut: SparseSet::full(lines),
            hits: vec![(0, 0); lines],
            weights: vec![1; lines],
            losses: vec![0; tiles],
            gains: vec![0; tiles],
            thrift: problem.costs.iter().map(|&cost| 1.0 / (cost as f32 + 1e-6)).collect(),
            changed_at: vec![0; tiles],
            step: 3,
            cost: 0,
            work: 0,
        }
    }

    fn build(&mut self, tile: u32) {
        self.built.insert(tile);
        self.cost += self.problem.costs[tile as usize];
        self.losses[tile as usize] = 0;
        for &line in &self.crossings[tile as usize] {
            let (hits, weight) = (&mut self.hits[line as usize], u64::from(self.weights[line as usize]));
            match *hits {
                (0, _) => {
                    self.uncut.remove(line);
                    self.losses[tile as usize] += weight;
                }
                (1, only) => self.losses[only as usize] -= weight,
                _ => {}
            }
            *hits = (hits.0 + 1, hits.1 ^ tile);
        }
        self.note(tile, true);
    }

    fn remove(&mut self, tile: u32) {
        self.built.remove(tile);
        self.cost -= self.problem.costs[tile as usize];
        for &line in &self.crossings[tile as usize] {
            let hits = &mut self.hits[line as usize];
            *hits = (hits.0 - 1, hits.1 ^ tile);
            match *hits {
                (0, _) => self.uncut.insert(line),
                (1, only) => self.losses[only as usize] += u64::from(self.weights[line as usize]),
                _ => {}
            }
        }
        self.note(tile, false);
    }

    fn note(&mut self, tile: u32, is_built: bool) {
        self.restriction.put(tile, is_built);
        self.changed_at[tile as usize] = self.step;
        self.work += self.crossings[tile as usize].len();
    }

    /// The tile of `tiles` with the least key that `is_allowed`, which is asked as seldom as can be.
    fn least(tiles: &[u32], key: impl Fn(u32) -> u64, is_allowed: impl Fn(u32) -> bool) -> Option<u32> {
        let first = tiles.iter().copied().min_by_key(|&tile| key(tile))?;
        if is_allowed(first) {
            return Some(first);
        }
        let mut tiles = tiles.to_vec();
        tiles.sort_by_cached_key(|&tile| key(tile));
        tiles.into_iter().find(|&tile| is_allowed(tile))
    }

    /// The built tile that is missed least, and of those the oldest. One that was just built comes last.
    fn weakest(&mut self) -> Option<u32> {
        self.work += self.built.members().len();
        // Positive floats sort as their bits do.
        let key = |tile: u32| {
            let (loss, changed_at) = (self.losses[tile as usize] as f32, self.changed_at[tile as usize]);
            let loss = if changed_at == self.step { f32::MAX } else { loss * self.thrift[tile as usize] };
            u64::from(loss.to_bits()) << 32 | u64::from(changed_at)
        };
        Self::least(self.built.members(), key, |tile| self.restriction.may_remove(tile))
    }

    /// Weights the uncut lines, and returns the tile of `line` that gains most, and of those the oldest. One that
    /// was just removed comes last.
    fn strongest(&mut self, line: u32) -> Option<u32> {
        let tiles = &self.problem.lines[line as usize];
        tiles.iter().for_each(|&tile| self.gains[tile as usize] = 0);
        for &line in self.uncut.members() {
            let (tiles, weight) = (&self.problem.lines[line as usize], &mut self.weights[line as usize]);
            *weight += 1;
            tiles.iter().for_each(|&tile| self.gains[tile as usize] = self.gains[tile as usize].wrapping_add(*weight));
            self.work += tiles.len();
        }
        let key = |tile: u32| {
            let (gain, changed_at) = (self.gains[tile as usize] as f32, self.changed_at[tile as usize]);
            let gain = if self.step - changed_at <= 2 { 0.0 } else { gain * self.thrift[tile as usize] };
            u64::from(!gain.to_bits()) << 32 | u64::from(changed_at)
        };
        Self::least(tiles, key, |tile| self.restriction.may_build(tile))
    }
}

/// Searches from the plan of `answer` for a cheaper one. `problem` may lack some tiles of that plan.
pub(in crate::sight) fn improve(
    problem: &Problem,
    answer: &mut Incumbent,
    restriction: impl Restriction,
    effort: Effort,
    rng: &mut Rng,
    clock: &Clock<'_>,
) -> Result<()> {
    if problem.lines.iter().any(Vec::is_empty) || clock.is_up()? {
        return Ok(());
    }
    let mut swapper = LocalSearch::new(problem, restriction);
    answer.built.iter().flatten().for_each(|&tile| swapper.build(tile));
    let patience = if effort == Effort::WhileItHelps { PATIENCE.saturating_mul(problem.size()) } else { usize::MAX };
    let (mut best, mut idle) = (swapper.cost, 0usize);
    while best > answer.bound && swapper.step < u32::MAX {
        while swapper.cost >= best {
            let Some(tile) = swapper.weakest() else { return Ok(()) };
            swapper.remove(tile);
        }
        swapper.step += 1;
        if swapper.uncut.members().is_empty() {
            (answer.built, best, idle) = (Some(swapper.built.members().to_vec()), swapper.cost, 0);
            continue;
        }
        let (line, built) = (rng.index(swapper.uncut.members().len()), swapper.built.members().len());
        match swapper.strongest(swapper.uncut.members()[line]) {
            Some(tile) => swapper.build(tile),
            None if built == 0 => break,
            // Room is made at random for a line that is hemmed in.
            None => {
                let tile = swapper.built.members()[rng.index(built)];
                if swapper.restriction.may_remove(tile) {
                    swapper.remove(tile);
                }
            }
        }
        if swapper.work >= BETWEEN_POLLS.min(patience) {
            idle = idle.saturating_add(std::mem::take(&mut swapper.work));
            if idle > patience || clock.is_up()? {
                break;
            }
        }
    }
    Ok(())
}
