//! On ice a move goes on until a wall stops it, and only a stop on the goal counts.

use super::{
    anneal::{Annealed, LooseWalls},
    playfield::Playfield,
    states::{Movement, State},
};
use crate::base::rng::Rng;

/// Up to this percentage of the walls a rink looks open. Each more costs this much.
const OPEN_RINK: u64 = 14;
const CLUTTER: u64 = 22;

#[derive(Clone, Default)]
pub(super) struct Sliding {
    walls: LooseWalls,
}

impl Sliding {
    /// For an open `field`. No slide will pass over the goal, so nobody need wonder whether that counts.
    pub fn on(field: &mut Playfield) -> Self {
        let goal = field.goals[0];
        let is_through = |side: &u8| field.next(goal, *side).and(field.next(goal, side + 2)).is_some();
        let fixed: Vec<_> = [0, 1].into_iter().filter(is_through).map(|side| (goal, side)).collect();
        Self { walls: LooseWalls::but(&fixed, field) }
    }
}

impl Movement for Sliding {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let mut place = field.next(state.place, side)?;
        while let Some(next) = field.next(place, side) {
            place = next;
        }
        Some(State { place, ..state })
    }
}

impl Annealed for Sliding {
    const WEIGHT: u64 = 3;
    type Undo = [Option<(usize, u8)>; 2];

    fn change(&mut self, field: &mut Playfield, rng: &mut Rng) -> Self::Undo {
        self.walls.change(field, rng)
    }

    fn undo(&mut self, field: &mut Playfield, undo: Self::Undo) {
        LooseWalls::toggle(field, undo);
    }

    fn blemishes(&self, field: &Playfield) -> u64 {
        CLUTTER * self.walls.built(field).saturating_sub(OPEN_RINK)
    }
}
