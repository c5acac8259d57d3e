//! The goal counts only with every item. The memory has a bit for each that is held.

use super::{
    playfield::Playfield,
    states::{Movement, State},
    tree::RouteTree,
};
use crate::{
    base::{order::Order, pos::Pos, rng::Rng},
    model::rule::Rule,
};

pub(super) struct Foraging {
    /// The bits of what lies in each place.
    lying: Vec<u32>,
    count: u32,
}

impl Foraging {
    pub fn new(field: &Playfield, items: &[Pos]) -> Self {
        let mut lying = vec![0; field.len()];
        items.iter().enumerate().for_each(|(i, &at)| field.place(at).into_iter().for_each(|at| lying[at] |= 1 << i));
        Self { lying, count: items.len() as u32 }
    }
}

impl Movement for Foraging {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        field.next(state.place, side).map(|place| State { place, memory: state.memory | self.lying[place] })
    }

    fn memories(&self) -> u32 {
        1 << self.count
    }

    fn first_memory(&self, field: &Playfield) -> u32 {
        self.lying[field.start]
    }

    fn is_complete(&self, memory: u32) -> bool {
        memory + 1 == self.memories()
    }
}

/// Puts the items at the ends of wrong ways that leave all along the route.
pub(super) fn make(field: &Playfield, count: Option<usize>, rng: &mut Rng) -> Option<Rule> {
    /// A maze has an item for so many cells of its side, within these bounds.
    const SIDE_FOR_AN_ITEM: usize = 3;
    const USUAL: (usize, usize) = (2, 6);
    let tree = RouteTree::of(field);
    let wanted = count.unwrap_or((1 + field.len().isqrt() / SIDE_FOR_AN_ITEM).clamp(USUAL.0, USUAL.1));
    let mut ends: Vec<_> = tree.wrong_places().filter(|&place| tree.heights[place] == 0).collect();
    if ends.iter().filter(|&&place| tree.depths[place] > 1).count() >= wanted {
        ends.retain(|&place| tree.depths[place] > 1);
    }
    if ends.len() < count.unwrap_or(1) {
        return None;
    }
    ends.order_by_key(|&place| tree.forks[place]);
    let count = wanted.min(ends.len());
    let stretch = |i: usize| &ends[i * ends.len() / count..(i + 1) * ends.len() / count];
    let mut items: Vec<_> = (0..count).map(|i| field.positions[stretch(i)[rng.index(stretch(i).len())]]).collect();
    items.sort_unstable();
    Some(Rule::Collect { items })
}
