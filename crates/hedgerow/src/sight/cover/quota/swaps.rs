//! Local search for a quota problem. Each step takes up an item that is lost, builds what it lacks, and makes room by removing
//! what is missed least.
//!
//! Where all has to be won, the room is just less than the best plan costs, and lost items gain weight, as in `weighting`.
//! Under a budget the worths stay as they are, and a step that loses is undone, but for the chances of simulated annealing.

use super::model::{Quota, QuotaState};
use crate::{
    base::{
        error::Result,
        rng::{Rng, Stream},
    },
    sight::cover::{clock::Clock, greedy::SparseSet, problem::Cut, weighting::Effort},
};

/// A search that stops by itself does so after so many steps without a gain, for each line.
const PATIENCE: usize = 40;
/// A first plan has so many steps for each line to get round tiles that exclude each other.
const FIRST_STEPS: usize = 4;
const BETWEEN_POLLS: usize = 16;
/// Under a budget, a step tries so many of a line's tiles, and of the built ones.
const SAMPLE: usize = 16;
/// Annealing cools over so many steps, from this share of what a tile wins on average, and then begins again.
const COOLING: u32 = 4000;
const HOTTEST: f64 = 0.04;
/// It begins at least so hot that one step in seven that loses a single item is taken.
const LEAST_HEAT: f64 = 0.5;
/// A tile that was removed is not built again for so many steps.
const TABU: u32 = 2;

pub(super) struct Swaps<'a> {
    quota: &'a Quota,
    crossings: Vec<Vec<u32>>,
    of_items: Vec<Vec<u32>>,
    built: SparseSet,
    /// The tile that is built in each group.
    holders: Vec<Option<u32>>,
    /// For each line the tiles that are built, and for each item the lines that are not met.
    hits: Vec<u32>,
    unmet: Vec<u32>,
    lost: SparseSet,
    weights: Vec<f64>,
    changed_at: Vec<u32>,
    /// The tiles that this step has built or removed.
    changes: Vec<u32>,
    step: u32,
    cost: u64,
    lost_worth: u64,
    whole_worth: u64,
    rng: Rng,
}

impl<'a> Swaps<'a> {
    pub fn new(quota: &'a Quota) -> Self {
        let (tiles, of_items) = (quota.problem.costs.len(), quota.lines_of_items());
        let mut lost = SparseSet::new(of_items.len());
        (0..).zip(&of_items).filter(|(_, lines)| !lines.is_empty()).for_each(|(item, _)| lost.insert(item));
        Self {
            quota,
            crossings: quota.problem.crossings(),
            built: SparseSet::new(tiles),
            holders: vec![None; tiles / quota.group],
            hits: vec![0; quota.needs.len()],
            unmet: of_items.iter().map(|lines| lines.len() as u32).collect(),
            lost_worth: lost.members().iter().map(|&item| quota.worths[item as usize]).sum(),
            whole_worth: quota.worths.iter().sum(),
            lost,
            of_items,
            weights: quota.worths.iter().map(|&worth| worth as f64).collect(),
            changed_at: vec![0; tiles],
            changes: Vec::new(),
            step: TABU + 1,
            cost: 0,
            rng: Rng::new(0, Stream::Shield),
        }
    }

    fn holder(&self, tile: u32) -> Option<u32> {
        self.holders[tile as usize / self.quota.group]
    }

    /// Builds a tile whose group is free, or removes one that is built.
    fn flip(&mut self, tile: u32) {
        let (is_built, cost) = (self.holder(tile).is_none(), self.quota.problem.costs[tile as usize]);
        self.holders[tile as usize / self.quota.group] = is_built.then_some(tile);
        self.changed_at[tile as usize] = self.step;
        self.changes.push(tile);
        if is_built {
            self.built.insert(tile);
            self.cost += cost;
        } else {
            self.built.remove(tile);
            self.cost -= cost;
        }
        for line in self.crossings[tile as usize].iter().map(|&line| line as usize) {
            let (item, more) = (self.quota.owners[line], self.hits[line] + u32::from(is_built));
            self.hits[line] = more - u32::from(!is_built);
            let (unmet, worth) = (&mut self.unmet[item as usize], self.quota.worths[item as usize]);
            if more != self.quota.needs[line] {
                continue;
            }
            *unmet = if is_built { *unmet - 1 } else { *unmet + 1 };
            if is_built && *unmet == 0 {
                self.lost.remove(item);
                self.lost_worth -= worth;
            } else if !is_built && *unmet == 1 {
                self.lost.insert(item);
                self.lost_worth += worth;
            }
        }
    }

    /// The weight of the lines that a tile would help to meet if it were built, or that need it if it is. An item's weight is
    /// shared among the lines that it would then lack.
    fn merit(&self, tile: u32) -> f64 {
        let own = u32::from(self.holder(tile) == Some(tile));
        let lines = self.crossings[tile as usize].iter().map(|&line| line as usize);
        let items =
            lines.filter(|&line| self.hits[line] - own < self.quota.needs[line]).map(|line| self.quota.owners[line]);
        items
            .map(|item| self.weights[item as usize] / f64::from(self.unmet[item as usize] + own))
            .fold(0.0, |sum, own| sum + own)
    }

    /// That for its cost, and less that of any tile that it would put out of its group.
    fn thrift(&self, tile: u32) -> f64 {
        let ousted = self.holder(tile).filter(|&holder| holder != tile).map_or(0.0, |holder| self.merit(holder));
        (self.merit(tile) - ousted) / (self.quota.problem.costs[tile as usize] as f64 + 1e-6)
    }

    fn keeps_the_cuts(&self) -> bool {
        self.broken_cut().is_none()
    }

    fn broken_cut(&self) -> Option<&'a Cut> {
        let is_built = |&tile: &u32| self.holder(tile) == Some(tile);
        self.quota.problem.cuts.iter().find(|cut| cut.all_of.iter().all(is_built) && !cut.one_of.iter().any(is_built))
    }

    fn offer(&self, best: &mut QuotaState) -> bool {
        match self.quota.budget {
            Some(_) => best.offer(self.built.members(), self.lost_worth),
            None => self.lost.members().is_empty() && best.offer(self.built.members(), self.cost),
        }
    }

    /// Makes a first plan, by building the thriftiest tile again and again.
    pub fn begin(&mut self, best: &mut QuotaState) {
        let room = self.quota.budget.unwrap_or(u64::MAX);
        // Positive floats sort as their bits do.
        let useful = (0..self.crossings.len() as u32).map(|tile| (self.thrift(tile).to_bits(), tile));
        let mut queue: std::collections::BinaryHeap<_> = useful.filter(|own| own.0 > 0).collect();
        while let Some((then, tile)) = queue.pop().filter(|_| !self.lost.members().is_empty()) {
            let fits = self.holder(tile).is_none() && self.quota.problem.costs[tile as usize] <= room - self.cost;
            match if fits { self.thrift(tile).to_bits() } else { 0 } {
                0 => {}
                now if now < then => queue.push((now, tile)),
                _ => {
                    self.flip(tile);
                    if !self.keeps_the_cuts() {
                        self.flip(tile);
                    }
                }
            }
        }
        for _ in 0..FIRST_STEPS * self.hits.len() {
            if self.offer(best) {
                return;
            }
            self.weighted_step(u64::MAX);
        }
        self.offer(best);
    }

    pub fn improve(&mut self, best: &mut QuotaState, effort: Effort, clock: &Clock<'_>) -> Result<()> {
        let patience = if effort == Effort::WhileItHelps { PATIENCE * self.hits.len() } else { usize::MAX };
        let mut idle = 0;
        while !best.is_settled() && idle < patience && self.step < u32::MAX {
            if idle % BETWEEN_POLLS == 0 && clock.is_up()? {
                break;
            }
            match self.quota.budget {
                Some(budget) => self.annealed_step(budget),
                None => self.weighted_step(best.value - 1),
            }
            idle = if self.offer(best) { 0 } else { idle + 1 };
        }
        Ok(())
    }

    /// Up to `most` of some tiles: all, or as many at random.
    fn sample(rng: &mut Rng, tiles: &[u32], most: usize) -> Vec<u32> {
        if tiles.len() <= most { tiles.into() } else { (0..most).map(|_| tiles[rng.index(tiles.len())]).collect() }
    }

    /// Builds the thriftiest of up to `most` tiles of a line, and of those the one that has been left alone longest. Tells whether
    /// there was any.
    fn build_on(&mut self, line: u32, most: usize) -> bool {
        let tiles = Self::sample(&mut self.rng, &self.quota.problem.lines[line as usize], most);
        let is_fresh = |tile: u32| self.step - self.changed_at[tile as usize] <= TABU;
        let free = tiles.into_iter().filter(|&tile| self.holder(tile) != Some(tile));
        let rated = free.map(|tile| ((!is_fresh(tile), self.thrift(tile), !self.changed_at[tile as usize]), tile));
        let Some((_, tile)) = rated.reduce(|best, other| if other.0 > best.0 { other } else { best }) else {
            return false;
        };
        self.holder(tile).into_iter().for_each(|holder| self.flip(holder));
        self.flip(tile);
        true
    }

    /// Removes the least thrifty of up to `most` built tiles until the rest fit in `room`. Those of this step come last.
    fn make_room(&mut self, room: u64, most: usize) {
        while self.cost > room {
            let tiles = Self::sample(&mut self.rng, self.built.members(), most);
            let age = |tile: u32| self.changed_at[tile as usize];
            let rated = tiles.into_iter().map(|tile| ((age(tile) == self.step, self.thrift(tile), age(tile)), tile));
            let weakest = rated.reduce(|best, other| if other.0 < best.0 { other } else { best });
            self.flip(weakest.expect("what costs something is built").1);
        }
    }

    /// Begins a step, and gives the lines of an item that is lost.
    fn take_up(&mut self) -> Vec<u32> {
        self.step += 1;
        self.changes.clear();
        let lost = self.lost.members();
        if lost.is_empty() { Vec::new() } else { self.of_items[lost[self.rng.index(lost.len())] as usize].clone() }
    }

    fn lacks(&self, line: u32) -> bool {
        self.hits[line as usize] < self.quota.needs[line as usize]
    }

    fn weighted_step(&mut self, room: u64) {
        if let Some(line) = self.take_up().into_iter().find(|&line| self.lacks(line)) {
            self.build_on(line, usize::MAX);
        }
        self.make_room(room, usize::MAX);
        self.lost.members().iter().for_each(|&item| self.weights[item as usize] += 1.0);
    }

    fn annealed_step(&mut self, budget: u64) {
        let before = self.lost_worth;
        for line in self.take_up() {
            // A few tiles give variety, and many a good choice.
            let most = 1 + self.rng.index(SAMPLE);
            for _ in 0..self.quota.needs[line as usize] {
                _ = self.lacks(line) && self.build_on(line, most);
            }
        }
        self.make_room(budget, SAMPLE);
        while let Some(Cut { all_of, .. }) = self.broken_cut() {
            let tile = all_of[self.rng.index(all_of.len())];
            self.flip(tile);
        }
        let won = self.whole_worth - before;
        let hottest = (HOTTEST * won as f64 / self.built.members().len().max(1) as f64).max(LEAST_HEAT);
        let heat = hottest * f64::from(COOLING - self.step % COOLING) / f64::from(COOLING);
        let luck = f64::from(1 + self.rng.below(u32::MAX)) / f64::from(u32::MAX);
        if self.lost_worth as f64 - before as f64 > -heat * luck.ln() {
            std::mem::take(&mut self.changes).into_iter().rev().for_each(|tile| self.flip(tile));
        }
    }

    /// `built` without the tiles that win nothing, the dearest first.
    pub fn trimmed(mut self, built: &[u32]) -> Vec<u32> {
        self.built.members().to_vec().into_iter().for_each(|tile| self.flip(tile));
        built.iter().for_each(|&tile| self.flip(tile));
        let (mut tiles, lost) = (built.to_vec(), self.lost.members().len());
        tiles.sort_by_key(|&tile| !self.quota.problem.costs[tile as usize]);
        for tile in tiles {
            self.flip(tile);
            if self.lost.members().len() > lost || !self.keeps_the_cuts() {
                self.flip(tile);
            }
        }
        self.built.members().into()
    }
}
