//! Keeping the floor connected: which tiles must stay free, which may be built next, and the cuts
//! that forbid a plan which seals something off.

use std::collections::HashMap;

use super::{board::Board, cover::problem::Cut};
use crate::{
    base::{bits::Bits, error::Result, memory},
    graph::Graph,
    grid::{
        areas::{areas, labels},
        square::Square,
    },
};

/// A sealed area that could be filled in gives a cut for this many of its tiles.
const MOST_FILLED: usize = 8;

/// Takes from the buildable tiles each one that is the only link between two that cannot be built
/// on. This is Tarjan's search for cut vertices, from a root that cannot be built on.
pub(super) fn spare_cut_vertices(board: &mut Board<'_>) -> Result<()> {
    let (frame, mut links) = (&board.map.frame, Vec::new());
    let is_fixed = |node: usize| !board.buildable.get(node);
    let (mut order, mut count) = (memory::filled(frame.span(), 0u32)?, 0);
    for root in board.walkable.ones().filter(|&node| is_fixed(node)) {
        // A node, its next side, the lowest order that its subtree touches, and whether that
        // subtree has a fixed tile.
        let mut stack = Vec::new();
        let mut entered = (order[root] == 0).then_some(root);
        while entered.is_some() || !stack.is_empty() {
            if let Some(node) = entered.take() {
                count += 1;
                order[node] = count;
                memory::push(&mut stack, (node, 0, count, is_fixed(node)))?;
            }
            let top = stack.len() - 1;
            let (node, side, low, has_fixed) = stack[top];
            if side < 4 {
                stack[top].1 += 1;
                match frame.next(node, side) {
                    next if !board.walkable.get(next) => {}
                    next if order[next] == 0 => entered = Some(next),
                    next => stack[top].2 = low.min(order[next]),
                }
            } else if let (Some(_), Some(parent)) = (stack.pop(), stack.last_mut()) {
                links.extend((has_fixed && low >= order[parent.0]).then_some(parent.0));
                (parent.2, parent.3) = (parent.2.min(low), parent.3 || has_fixed);
            }
        }
    }
    links.into_iter().for_each(|node| board.buildable.clear(node));
    Ok(())
}

/// Cuts, in nodes, that `built` breaks and no plan that keeps the floor connected does. There are
/// none when `built` is such a plan.
///
/// When the tiles round an area are all built, either it or the floor beyond must be built too.
pub(super) fn cuts(board: &Board<'_>, built: impl Iterator<Item = usize>) -> Result<Vec<Cut>> {
    let (frame, mut left) = (&board.map.frame, board.walkable.try_clone()?);
    built.for_each(|node| left.clear(node));
    let (before, pieces) = (labels(frame, &areas(frame, &board.walkable)?)?, areas(frame, &left)?);
    let after = labels(frame, &pieces)?;
    let is_fixed = |piece: &[u32]| piece.iter().any(|&node| !board.buildable.get(node as usize));
    let mut order: Vec<_> = (0..pieces.len()).collect();
    order.sort_by_cached_key(|&i| (before[pieces[i][0] as usize], !is_fixed(&pieces[i]), !pieces[i].len()));

    let around = |node: u32| {
        let neighbours = (0..4).map(move |side| frame.next(node as usize, side));
        neighbours.filter(|&next| board.walkable.get(next)).map(|next| next as u32)
    };
    let mut cuts = Vec::new();
    for group in order.chunk_by(|&a, &b| before[pieces[a][0] as usize] == before[pieces[b][0] as usize]) {
        let beyond = (!is_fixed(&pieces[group[0]])).then(|| pieces[group[0]][0]);
        for &i in &group[1..] {
            let is_inside = |node: u32| after[node as usize] == i as u32;
            let mut rim: Vec<_> = pieces[i].iter().flat_map(|&node| around(node)).filter(|&n| !is_inside(n)).collect();
            rim.sort_unstable();
            rim.dedup();
            let leads_out =
                |&node: &u32| around(node).any(|next| !is_inside(next) && rim.binary_search(&next).is_err());
            let all_of: Vec<_> = rim.iter().copied().filter(leads_out).collect();
            let sample = pieces[i].iter().step_by(pieces[i].len().div_ceil(MOST_FILLED));
            let within = if is_fixed(&pieces[i]) { vec![None] } else { sample.copied().map(Some).collect() };
            let cut = |within: Option<u32>| Cut {
                all_of: all_of.clone(),
                one_of: within.into_iter().chain(beyond).collect(),
            };
            cuts.extend(within.into_iter().map(cut));
        }
    }
    Ok(cuts)
}

/// The solid tiles as masses that touch at sides or corners, the border of the map among them. A
/// new obstacle parts the floor exactly when it touches one mass on two sides of a gap.
pub(crate) struct WallComponents<'a> {
    frame: &'a Square,
    /// For each tile that was solid at first, a node that names its mass; else [`FLOOR`].
    first: Vec<u32>,
    /// The masses and new obstacles that have been joined to another, each with that one. The
    /// latest obstacle of a mass names it, and points to itself.
    joined: HashMap<u32, u32>,
}

const FLOOR: u32 = u32::MAX;

/// Of the eight tiles round one, a solid one from between each free side and the next, where all that is solid
/// is one mass.
pub(super) fn stretches(ring: [Option<u32>; 8]) -> Vec<u32> {
    let free: Vec<_> = (0..8).step_by(2).filter(|&side| ring[side].is_none()).collect();
    let ends = free.iter().zip(free.iter().skip(1).copied().chain(free.first().map(|first| first + 8)));
    ends.filter_map(|(&from, to)| (from..to).find_map(|i| ring[i % 8])).collect()
}

impl<'a> WallComponents<'a> {
    pub fn new(frame: &'a Square, clear: &Bits) -> Result<Self> {
        let mut masses = Self { frame, first: memory::filled(frame.span(), FLOOR)?, joined: HashMap::new() };
        let mut stack = Vec::new();
        for name in (0..frame.span()).filter(|&node| !clear.get(node)) {
            stack.push(name);
            while let Some(node) = stack.pop() {
                if masses.first.get(node) == Some(&FLOOR) && !clear.get(node) {
                    masses.first[node] = name as u32;
                    masses.ring(node).into_iter().try_for_each(|next| memory::push(&mut stack, next))?;
                }
            }
        }
        Ok(masses)
    }

    /// The eight nodes round one, clockwise from the north. They may lie beyond the numbers.
    pub(super) fn ring(&self, node: usize) -> [usize; 8] {
        std::array::from_fn(|i| match (self.frame.next(node, i as u8 / 2), i % 2) {
            (beside, 0) => beside,
            (beside, _) => self.frame.next(beside, i as u8 / 2 + 1),
        })
    }

    /// The mass of a tile that was solid before anything was built.
    pub(super) fn first_mass(&self, node: usize) -> Option<u32> {
        Some(self.first.get(node).copied().unwrap_or(0)).filter(|&name| name != FLOOR)
    }

    fn mass(&mut self, node: usize) -> Option<u32> {
        let mut name = self.first_mass(node).or_else(|| self.joined.get(&(node as u32)).copied())?;
        while let Some(&parent) = self.joined.get(&name).filter(|&&parent| parent != name) {
            let grandparent = self.joined[&parent];
            self.joined.insert(name, grandparent);
            name = grandparent;
        }
        Some(name)
    }

    pub fn would_part(&mut self, node: usize) -> bool {
        let met = stretches(self.ring(node).map(|next| self.mass(next)));
        (1..met.len()).any(|i| met[..i].contains(&met[i]))
    }

    pub fn build(&mut self, node: usize) {
        for name in self.ring(node).map(|next| self.mass(next)).into_iter().flatten().chain([node as u32]) {
            self.joined.insert(name, node as u32);
        }
    }

    /// Takes all new obstacles away.
    pub fn reset(&mut self) {
        self.joined.clear();
    }
}
