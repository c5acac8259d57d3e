//! A move goes along a row or a column, exactly as far as the number on the cell that it leaves.

use super::{
    anneal::Annealed,
    playfield::Playfield,
    states::{Movement, State},
};
use crate::base::rng::Rng;

/// No number has two digits.
const LONGEST: u32 = 9;

#[derive(Clone)]
pub(super) struct Jumping {
    /// For each place. That of a goal is 0.
    pub numbers: Vec<u32>,
}

/// A number with which there is a jump from a place.
fn random_number(field: &Playfield, place: usize, rng: &mut Rng) -> u32 {
    let room = |side: u8| std::iter::successors(field.next(place, side), |&own| field.next(own, side)).count() as u32;
    if field.goals.contains(&place) { 0 } else { 1 + rng.below((0..4).map(room).max().unwrap_or(1).clamp(1, LONGEST)) }
}

impl Jumping {
    pub fn at_random(field: &Playfield, rng: &mut Rng) -> Self {
        Self { numbers: (0..field.len()).map(|place| random_number(field, place, rng)).collect() }
    }
}

impl Movement for Jumping {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let place = (0..self.numbers[state.place]).try_fold(state.place, |place, _| field.next(place, side))?;
        (place != state.place).then_some(State { place, ..state })
    }
}

impl Annealed for Jumping {
    const NEEDS_DETOUR: bool = false;
    const WEIGHT: u64 = 3;
    type Undo = (usize, u32);

    fn change(&mut self, field: &mut Playfield, rng: &mut Rng) -> Self::Undo {
        let place = rng.index(field.len());
        (place, std::mem::replace(&mut self.numbers[place], random_number(field, place, rng)))
    }

    fn undo(&mut self, _: &mut Playfield, (place, number): Self::Undo) {
        self.numbers[place] = number;
    }
}
