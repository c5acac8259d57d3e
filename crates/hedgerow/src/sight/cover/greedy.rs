//! A first plan: the tile that cuts most for its cost is built, again and again. Cuts are ignored here.

use std::collections::BinaryHeap;

use super::problem::Problem;
use crate::base::rng::Rng;

/// A set of numbers that can be listed, and changed in constant time.
pub(super) struct SparseSet {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
    pub fn new(len: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; len] }
    }

    pub fn full(len: usize) -> Self {
        Self { members: (0..len as u32).collect(), places: (0..len as u32).collect() }
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    pub fn insert(&mut self, item: u32) {
        self.places[item as usize] = self.members.len() as u32;
        self.members.push(item);
    }

    pub fn remove(&mut self, item: u32) {
        let place = self.places[item as usize];
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}

/// Some built tiles, and the lines that they leave uncut.
pub(in crate::sight) struct Cover<'a> {
    problem: &'a Problem,
    crossings: Vec<Vec<u32>>,
    built: SparseSet,
    uncut: SparseSet,
    /// For each line, how many of its tiles are built, and the xor of their numbers.
    hits: Vec<(u32, u32)>,
    /// For a built tile, the number of lines that it alone cuts; for another, of those that it
    /// would cut anew.
    worth: Vec<u32>,
}

impl<'a> Cover<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (crossings, lines) = (problem.crossings(), problem.lines.len());
        let worth = crossings.iter().map(|lines| lines.len() as u32).collect();
        let (built, uncut) = (SparseSet::new(crossings.len()), SparseSet::full(lines));
        Self { problem, crossings, built, uncut, hits: vec![(0, 0); lines], worth }
    }

    pub fn crossings(&self) -> &[Vec<u32>] {
        &self.crossings
    }

    pub fn built(&self) -> &[u32] {
        &self.built.members
    }

    pub fn uncut(&self) -> &[u32] {
        &self.uncut.members
    }

    /// Whether a tile is not built, and would cut a line that is uncut.
    pub fn is_useful(&self, tile: u32) -> bool {
        self.worth[tile as usize] > 0 && self.built().get(self.built.places[tile as usize] as usize) != Some(&tile)
    }

    fn value(&self, tile: u32) -> f64 {
        f64::from(self.worth[tile as usize]) / (self.problem.costs[tile as usize] as f64 + 1e-6)
    }

    pub fn build(&mut self, tile: u32) {
        self.built.insert(tile);
        self.change(tile, true);
    }

    fn remove(&mut self, tile: u32) {
        self.built.remove(tile);
        self.change(tile, false);
    }

    fn change(&mut self, tile: u32, is_built: bool) {
        let own = self.worth[tile as usize];
        for &line in &self.crossings[tile as usize] {
            let hits = &mut self.hits[line as usize];
            let others = if is_built { *hits } else { (hits.0 - 1, hits.1 ^ tile) };
            *hits = if is_built { (hits.0 + 1, hits.1 ^ tile) } else { others };
            let change = if is_built { -1 } else { 1 };
            let changed: &[u32] = match others {
                (0, _) => &self.problem.lines[line as usize],
                (1, only) => &[only],
                _ => &[],
            };
            changed
                .iter()
                .for_each(|&other| self.worth[other as usize] = self.worth[other as usize].wrapping_add_signed(change));
            match (others.0, is_built) {
                (0, true) => self.uncut.remove(line),
                (0, false) => self.uncut.insert(line),
                _ => {}
            }
        }
        self.worth[tile as usize] = own;
    }

    pub fn clear(&mut self) {
        while let Some(&tile) = self.built().last() {
            self.remove(tile);
        }
    }

    /// Cuts one line, if it is uncut, with the best tile that `allow` lets be built.
    pub fn cut(&mut self, line: u32, rng: &mut Rng, mut allow: impl FnMut(u32) -> bool) {
        if self.hits[line as usize].0 == 0 {
            let mut tiles = self.problem.lines[line as usize].clone();
            tiles.sort_by_cached_key(|&tile| !(self.value(tile) * f64::from(500 + rng.below(500))).to_bits());
            tiles.into_iter().find(|&tile| allow(tile)).into_iter().for_each(|tile| self.build(tile));
        }
    }

    /// Builds the tile that cuts most for its cost, again and again, of those that `allow` lets be.
    pub fn complete(&mut self, rng: &mut Rng, mut allow: impl FnMut(u32) -> bool) {
        let useful = (0..self.worth.len() as u32).filter(|&tile| self.is_useful(tile));
        // Positive floats sort as their bits do.
        let mut queue: BinaryHeap<_> = useful.map(|tile| (self.value(tile).to_bits(), rng.word(), tile)).collect();
        while let Some((value, luck, tile)) = queue.pop().filter(|_| !self.uncut().is_empty()) {
            match self.value(tile).to_bits() {
                0 => {}
                now if now < value => queue.push((now, luck, tile)),
                _ if allow(tile) => self.build(tile),
                _ => {}
            }
        }
    }

    /// Removes the tiles that cut nothing alone, the dearest first, and lists the rest.
    pub fn needed(&mut self) -> Vec<u32> {
        let mut tiles = self.built().to_vec();
        tiles.sort_by_key(|&tile| !self.problem.costs[tile as usize]);
        tiles.retain(|&tile| (self.worth[tile as usize] == 0).then(|| self.remove(tile)).is_none());
        tiles
    }
}
