//! Building so that at every step the floor stays connected, or a way stays open.

use std::collections::{HashMap, HashSet};

use super::{
    cover::{clock::Clock, greedy::Cover, weighting::Restriction},
    open::{WallComponents, stretches},
    way::Way,
};
use crate::base::{
    error::Result,
    rng::{Rng, Stream},
};

/// So many tries are made at a plan even when time is up.
const LEAST_TRIES: usize = 20;
/// The search ends after so many tries without a gain, and three more for each obstacle.
const PATIENCE: usize = 30;

/// What a plan has to keep connected.
pub(super) struct Connections<'a> {
    pub walls: Option<WallComponents<'a>>,
    pub way: Option<Way<'a>>,
}

impl Connections<'_> {
    pub fn is_any(&self) -> bool {
        self.walls.is_some() || self.way.is_some()
    }

    fn reset(&mut self) {
        self.walls.iter_mut().for_each(WallComponents::reset);
        self.way.iter_mut().for_each(Way::reset);
    }

    fn try_to_build(&mut self, node: usize) -> bool {
        let is_safe = self.walls.as_mut().is_none_or(|walls| !walls.would_part(node))
            && self.way.as_mut().is_none_or(|way| way.try_to_build(node));
        self.walls.iter_mut().filter(|_| is_safe).for_each(|walls| walls.build(node));
        is_safe
    }
}

/// Builds what it can of `kept`, after tiles for the `urgent` lines, and then whatever else is needed.
fn rebuild(
    cover: &mut Cover<'_>,
    nodes: &[usize],
    links: &mut Connections<'_>,
    [urgent, kept]: [&[u32]; 2],
    rng: &mut Rng,
) {
    cover.clear();
    links.reset();
    let mut try_to_build = |tile: u32| links.try_to_build(nodes[tile as usize]);
    urgent.iter().for_each(|&line| cover.cut(line, rng, &mut try_to_build));
    for &tile in kept {
        if cover.is_useful(tile) && try_to_build(tile) {
            cover.build(tile);
        }
    }
    cover.complete(rng, &mut try_to_build);
}

/// Turns a set of tiles into a plan that keeps the connections. When lines are left with no tile, it tears
/// down a few obstacles and begins with those lines, for as long as that now and then helps.
pub(super) fn repaired(
    mut cover: Cover<'_>,
    nodes: &[usize],
    links: &mut Connections<'_>,
    mut current: Vec<u32>,
    clock: &Clock<'_>,
) -> Result<Option<Vec<u32>>> {
    let mut rng = Rng::new(current.len() as u64, Stream::Shield);
    let (mut urgent, mut fewest, mut patience) = (Vec::new(), usize::MAX, 1);
    for round in 0.. {
        if round >= patience || round > LEAST_TRIES && clock.is_up()? {
            break;
        }
        let mut kept = current.clone();
        rng.shuffle(&mut kept);
        kept.truncate(kept.len().saturating_sub(rng.index(4).min(round)));
        rebuild(&mut cover, nodes, links, [&urgent, &kept], &mut rng);
        if cover.uncut().is_empty() {
            // What was built early may not be needed now.
            let (whole, needed) = (cover.built().to_vec(), cover.needed());
            rebuild(&mut cover, nodes, links, [&[], &needed], &mut rng);
            return Ok(Some(if cover.uncut().is_empty() { cover.built().to_vec() } else { whole }));
        }
        urgent = cover.uncut().to_vec();
        if urgent.len() <= fewest {
            patience = if urgent.len() < fewest { round + PATIENCE + 3 * current.len() } else { patience };
            (fewest, current) = (urgent.len(), cover.built().to_vec());
        }
    }
    Ok(None)
}

/// Lets obstacles come and go as long as the floor stays connected. [`WallComponents`] is quicker, but cannot
/// take one away.
pub(super) struct KeptOpen<'a> {
    walls: &'a WallComponents<'a>,
    nodes: &'a [usize],
    built: HashSet<u32>,
    /// For each mass of wall, the obstacles that touch it.
    touching: HashMap<u32, Vec<u32>>,
}

impl<'a> KeptOpen<'a> {
    pub fn new(walls: &'a WallComponents<'a>, nodes: &'a [usize]) -> Self {
        Self { walls, nodes, built: HashSet::new(), touching: HashMap::new() }
    }

    /// The masses of wall and the obstacles round a node, each named by a node.
    fn ring(&self, node: usize) -> [Option<u32>; 8] {
        let obstacle = |node: usize| self.built.get(&(node as u32)).copied();
        self.walls.ring(node).map(|next| self.walls.first_mass(next).or_else(|| obstacle(next)))
    }
}

impl Restriction for KeptOpen<'_> {
    fn may_build(&self, tile: u32) -> bool {
        let met = stretches(self.ring(self.nodes[tile as usize]));
        (1..met.len()).all(|i| {
            let (mut reached, mut waiting) = (HashSet::from([met[i]]), vec![met[i]]);
            while let Some(name) = waiting.pop() {
                if met[..i].contains(&name) {
                    return false;
                }
                let ring = if self.built.contains(&name) { self.ring(name as usize) } else { [None; 8] };
                let touching = self.touching.get(&name).into_iter().flatten().copied();
                waiting.extend(ring.into_iter().flatten().chain(touching).filter(|&next| reached.insert(next)));
            }
            true
        })
    }

    /// An obstacle with no free side would leave a hole.
    fn may_remove(&self, tile: u32) -> bool {
        self.ring(self.nodes[tile as usize]).iter().step_by(2).any(Option::is_none)
    }

    fn put(&mut self, tile: u32, is_built: bool) {
        let node = self.nodes[tile as usize];
        for mass in self.walls.ring(node).into_iter().filter_map(|next| self.walls.first_mass(next)) {
            let touching = self.touching.entry(mass).or_default();
            touching.retain(|&other| other != node as u32);
            touching.extend(is_built.then_some(node as u32));
        }
        if is_built {
            self.built.insert(node as u32);
        } else {
            self.built.remove(&(node as u32));
        }
    }
}

/// Another restriction, under which some tiles stay free as well.
pub(super) struct Sparing<'a> {
    pub kept_open: Option<KeptOpen<'a>>,
    pub is_spared: Vec<bool>,
}

impl Restriction for Sparing<'_> {
    fn may_build(&self, tile: u32) -> bool {
        !self.is_spared[tile as usize] && self.kept_open.as_ref().is_none_or(|open| open.may_build(tile))
    }

    fn may_remove(&self, tile: u32) -> bool {
        self.kept_open.as_ref().is_none_or(|open| open.may_remove(tile))
    }

    fn put(&mut self, tile: u32, is_built: bool) {
        self.kept_open.iter_mut().for_each(|open| open.put(tile, is_built));
    }
}
