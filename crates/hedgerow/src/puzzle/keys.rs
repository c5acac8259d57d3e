//! A gate lets only the holder of its key through. Keys are never used up, and the memory has a bit for each.
//!
//! The maker works back from the goal: it bars the way to the last thing that is needed, and puts the key on the start's
//! side of all gates so far. So each key is needed, and nobody can be stranded.

use super::{
    playfield::Playfield,
    states::{Movement, State},
    tree::RouteTree,
};
use crate::{
    base::{order::Order, rng::Rng},
    model::rule::{Lock, Rule, keys_of},
};

/// A maze has a lock for so many cells of its side, and a dungeon for so many rooms, up to so many.
const SIDE_FOR_A_LOCK: usize = 4;
const ROOMS_FOR_A_LOCK: usize = 3;
const MOST_USUAL: usize = 5;
/// A key goes to one of the best so many places in a hundred.
const BEST_PLACES: usize = 30;

pub(super) struct Unlocking {
    /// For each place, the bits of the keys that lie there, and of those that it asks for.
    lying: Vec<u32>,
    asked: Vec<u32>,
    count: u32,
}

impl Unlocking {
    pub fn new(field: &Playfield, locks: &[Lock]) -> Self {
        let (keys, mut lying, mut asked) = (keys_of(locks), vec![0; field.len()], vec![0; field.len()]);
        for lock in locks {
            let bit = 1 << keys.iter().position(|&key| key == lock.key).unwrap_or(0);
            field.place(lock.key).into_iter().for_each(|place| lying[place] |= bit);
            field.place(lock.gate).into_iter().for_each(|place| asked[place] |= bit);
        }
        Self { lying, asked, count: keys.len() as u32 }
    }
}

impl Movement for Unlocking {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let place = field.next(state.place, side).filter(|&place| self.asked[place] & !state.memory == 0)?;
        Some(State { place, memory: state.memory | self.lying[place] })
    }

    fn memories(&self) -> u32 {
        1 << self.count
    }

    fn first_memory(&self, field: &Playfield) -> u32 {
        self.lying[field.start]
    }
}

/// Where gates and keys may go. Each place for a gate has to be the only way to what lies behind it.
pub(super) struct Sites {
    pub gates: Vec<usize>,
    pub keys: Vec<usize>,
    /// The number of locks that suits.
    pub usual: usize,
}

impl Sites {
    /// Gates go in plain corridors, and keys at dead ends.
    pub fn of_maze(field: &Playfield) -> Self {
        let with_ways = |count: usize| (0..field.len()).filter(|&place| field.ways(place).count() == count).collect();
        Self {
            gates: with_ways(2),
            keys: with_ways(1),
            usual: (field.len().isqrt() / SIDE_FOR_A_LOCK).clamp(1, MOST_USUAL),
        }
    }

    pub fn of_dungeon(doorways: Vec<usize>, middles: Vec<usize>) -> Self {
        Self { usual: (middles.len() / ROOMS_FOR_A_LOCK).clamp(1, MOST_USUAL), gates: doorways, keys: middles }
    }
}

/// Without a `count` there are as many locks as suit and fit.
pub(super) fn make(field: &Playfield, sites: &Sites, count: Option<usize>, rng: &mut Rng) -> Option<Rule> {
    let (tree, wanted) = (RouteTree::of(field), count.unwrap_or(sites.usual));
    let (mut locks, mut needed) = (Vec::new(), field.goals[0]);
    let mut free: Vec<_> = sites.keys.iter().copied().filter(|&place| tree.depths[place] > 0).collect();
    for left in (1..=wanted).rev() {
        // The places for keys that lie behind each place.
        let mut behind = vec![0; field.len()];
        free.iter().for_each(|&place| behind[place] = 1);
        tree.order[1..].iter().rev().for_each(|&place| behind[tree.parents[place]] += behind[place]);
        let way = tree.way_to(needed);
        let mut gates = way.get(1..way.len() - 1)?.to_vec();
        gates.retain(|gate| sites.gates.binary_search(gate).is_ok() && behind[*gate] < free.len());
        rng.shuffle(&mut gates);
        // Each gate shuts off about as much as is left for each of the others, and for the start.
        let Some(&gate) = gates.iter().min_by_key(|&&gate| behind[gate].abs_diff(free.len() / (left + 1))) else {
            break;
        };
        let mut is_shut = vec![false; field.len()];
        tree.order.iter().for_each(|&place| is_shut[place] = place == gate || is_shut[tree.parents[place]]);
        free.retain(|&place| !is_shut[place]);
        let from_gate = field.distances(gate);
        free.order_by_key(|&place| from_gate[place] as usize + 2 * tree.depths[place]);
        needed = free.remove(free.len() - 1 - rng.index(1 + free.len() * BEST_PLACES / 100));
        locks.push(Lock { key: field.positions[needed], gate: field.positions[gate] });
    }
    locks.reverse();
    (locks.len() >= count.unwrap_or(1)).then_some(Rule::Keys { locks })
}
