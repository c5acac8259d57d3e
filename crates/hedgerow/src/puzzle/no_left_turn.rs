//! A driver who may go straight on or turn right, but never left or back. The memory is the heading.
//!
//! With no traps, the start has to lie inside. From a door, a driver who always keeps right would follow the outer wall
//! to the goal without a left turn, and no way that leaves such a one to the left is shorter.

use super::{
    anneal::{Annealed, LooseWalls},
    playfield::Playfield,
    states::{Movement, State},
};
use crate::base::rng::Rng;

/// The memory before the first move, which may go any way.
const NO_HEADING: u32 = 4;
/// How often in a hundred a change moves a start that is loose.
const START_MOVES: u32 = 8;
/// What each percent of the cells that are dead ends costs. They are seen through at a glance.
const DEAD_ENDS: u64 = 8;

#[derive(Clone, Default)]
pub(super) struct Driving {
    walls: LooseWalls,
    /// Whether the search places the start too.
    has_loose_start: bool,
}

impl Driving {
    /// For an open `field` with the `doors` of its start and its goal. Neither coming in nor going out will need a left turn.
    pub fn on(field: &mut Playfield, [entrance, exit]: [Option<u8>; 2], has_loose_start: bool) -> Self {
        let fixed =
            [entrance.map(|side| (field.start, (side + 1) % 4)), exit.map(|side| (field.goals[0], (side + 3) % 4))];
        Self { walls: LooseWalls::but(&fixed.into_iter().flatten().collect::<Vec<_>>(), field), has_loose_start }
    }
}

impl Movement for Driving {
    fn after(&self, field: &Playfield, state: State, side: u8) -> Option<State> {
        let heading = u32::from(side);
        let is_allowed = [NO_HEADING, heading, (heading + 3) % 4].contains(&state.memory);
        Some(State { place: field.next(state.place, side).filter(|_| is_allowed)?, memory: heading })
    }

    fn memories(&self) -> u32 {
        NO_HEADING + 1
    }

    fn first_memory(&self, _: &Playfield) -> u32 {
        NO_HEADING
    }
}

impl Annealed for Driving {
    const WEIGHT: u64 = 1;
    type Undo = (usize, [Option<(usize, u8)>; 2]);

    fn change(&mut self, field: &mut Playfield, rng: &mut Rng) -> Self::Undo {
        let (start, other) = (field.start, rng.index(field.len()));
        if self.has_loose_start && field.neighbours(other).count() == 4 && rng.chance(START_MOVES) {
            field.start = other;
            return (start, [None; 2]);
        }
        (start, self.walls.change(field, rng))
    }

    fn undo(&mut self, field: &mut Playfield, (start, walls): Self::Undo) {
        field.start = start;
        LooseWalls::toggle(field, walls);
    }

    fn blemishes(&self, field: &Playfield) -> u64 {
        let dead_ends = (0..field.len()).filter(|&place| field.ways(place).count() == 1).count();
        DEAD_ENDS * (100 * dead_ends / field.len()) as u64
    }
}
