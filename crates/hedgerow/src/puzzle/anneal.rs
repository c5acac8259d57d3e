//! Making a puzzle on squares by local search, after Neller, Fisher and others, "Rook Jumping Maze Design Considerations"
//! (2010): change one thing, search all states, and keep the change unless it makes the puzzle much worse.
//!
//! The work is bounded, and all is in whole numbers. Every figure here is part of what a recipe promises.

use std::ops::Range;

use super::{
    playfield::{Playfield, UNREACHED},
    states::{Movement, StateGraph, forks_on},
};
use crate::base::{control::Control, error::Result, rng::Rng};

/// The states that are searched in one run, which takes about a tenth of a second, and the most changes in it.
const WORK: usize = 2_400_000;
const MOST_CHANGES: usize = 12_000;
/// At first a change is kept that costs up to this much. That falls to nothing.
const HEAT: u64 = 160;

/// What each fault costs. The other costs are a percentage each.
const UNSOLVED: u64 = 100_000;
const TWO_SOLUTIONS: u64 = 120;
const A_TRAP: u64 = 60;
/// For each percent: that the effort is off its aim, that the detour lacks, and of the field that no move comes to.
const OFF_AIM: u64 = 12;
const TOO_DIRECT: u64 = 10;
const UNUSED: u64 = 6;

/// What is wanted of a puzzle.
pub(super) struct Aim {
    pub efforts: Range<u64>,
    /// Only a puzzle of this effort or more may have traps.
    pub least_with_traps: u64,
}

/// A rule that can be searched for.
pub(super) trait Annealed: Movement + Clone {
    /// Whether the solution has to be half as long again as the way with no rule.
    const NEEDS_DETOUR: bool = true;
    /// The effort is the moves of the solution, times its forks, times this.
    const WEIGHT: u64;
    /// What undoes a change.
    type Undo;

    fn change(&mut self, field: &mut Playfield, rng: &mut Rng) -> Self::Undo;

    fn undo(&mut self, field: &mut Playfield, undo: Self::Undo);

    /// What its looks cost.
    fn blemishes(&self, _: &Playfield) -> u64 {
        0
    }
}

pub(super) fn effort_of(weight: u64, moves: u64, forks: u64) -> u64 {
    weight * moves * forks.max(1)
}

/// How a puzzle stands.
#[derive(Clone, Copy)]
struct Appraisal {
    energy: u64,
    /// Its effort, if it keeps all that is promised of a puzzle.
    effort: Option<u64>,
}

fn appraise<A: Annealed>(design: &A, field: &Playfield, aim: &Aim, graph: &mut StateGraph) -> Appraisal {
    graph.explore(field, design, design.first(field));
    let Some(solution) = graph.solution() else {
        return Appraisal { energy: UNSOLVED - graph.len() as u64, effort: None };
    };
    let (moves, wanted) = (solution.len() as u64 - 1, (aim.efforts.start * aim.efforts.end).isqrt());
    let effort = effort_of(A::WEIGHT, moves, forks_on(field, design, &solution));
    let mut lacking = 0;
    if A::NEEDS_DETOUR {
        let steps = field.distances(field.start);
        if steps.contains(&UNREACHED) {
            return Appraisal { energy: 2 * UNSOLVED, effort: None };
        }
        let route: Vec<_> = solution.iter().map(|state| state.place).collect();
        let needed = 3 * u64::from(steps[field.goals[0]]).max(1);
        lacking = (100 * needed.saturating_sub(2 * field.cells_travelled(&route))).div_ceil(needed);
    }
    let is_unique = graph.shortest_solutions() == 1;
    let traps = if effort.min(wanted) < aim.least_with_traps { graph.traps() as u64 } else { 0 };
    let mut is_used = vec![false; field.len()];
    graph.places().for_each(|place| is_used[place] = true);
    let unused = (100 * is_used.iter().filter(|is_used| !**is_used).count() / field.len()) as u64;
    let energy = OFF_AIM * (100 * effort.abs_diff(wanted) / wanted.max(effort))
        + TOO_DIRECT * lacking
        + if is_unique { 0 } else { TWO_SOLUTIONS }
        + if wanted < aim.least_with_traps { A_TRAP * traps.min(4 + traps / 4) } else { 0 }
        + UNUSED * unused
        + design.blemishes(field);
    Appraisal { energy, effort: (is_unique && lacking == 0 && traps == 0).then_some(effort) }
}

/// The best sound puzzle of one run, and its effort. One within the aim is better than any other.
pub(super) fn anneal<A: Annealed>(
    mut design: A,
    mut field: Playfield,
    aim: &Aim,
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<(A, Playfield, u64)>> {
    let changes = (WORK / (field.len() * design.memories() as usize)).min(MOST_CHANGES);
    let (mut graph, mut best, mut best_rank) = (StateGraph::default(), None, (true, u64::MAX));
    let mut energy = appraise(&design, &field, aim, &mut graph).energy;
    for done in 0..changes {
        control.check()?;
        let undo = design.change(&mut field, rng);
        let tried = appraise(&design, &field, aim, &mut graph);
        if let Some(effort) = tried.effort {
            let rank = (!aim.efforts.contains(&effort), tried.energy);
            if rank < best_rank {
                (best, best_rank) = (Some((design.clone(), field.clone(), effort)), rank);
            }
        }
        let heat = (HEAT * (changes - done) as u64 / changes as u64) as u32 + 1;
        let bound = rng.below(heat) + 1;
        if tried.energy <= energy + u64::from(rng.below(bound)) {
            energy = tried.energy;
        } else {
            design.undo(&mut field, undo);
        }
    }
    Ok(best)
}

/// Walls that a search may build and take away.
#[derive(Clone, Default)]
pub(super) struct LooseWalls(Vec<(usize, u8)>);

impl LooseWalls {
    /// All of a field of squares but those that are `fixed`, which are built.
    pub fn but(fixed: &[(usize, u8)], field: &mut Playfield) -> Self {
        fixed.iter().for_each(|&(place, side)| field.set_open(place, side, false));
        let east_and_south = (0..field.len()).flat_map(|place| [(place, 1), (place, 2)]);
        Self(east_and_south.filter(|&(place, side)| field.next(place, side).is_some()).collect())
    }

    /// Builds or takes away one wall, or two.
    pub fn change(&self, field: &mut Playfield, rng: &mut Rng) -> [Option<(usize, u8)>; 2] {
        /// How often in a hundred there is a second.
        const PAIRS: u32 = 30;
        let counted = [!self.0.is_empty(), !self.0.is_empty() && rng.chance(PAIRS)];
        let walls = counted.map(|is_changed| is_changed.then(|| self.0[rng.index(self.0.len())]));
        Self::toggle(field, walls);
        walls
    }

    pub fn toggle(field: &mut Playfield, walls: [Option<(usize, u8)>; 2]) {
        for (place, side) in walls.into_iter().flatten() {
            field.set_open(place, side, field.next(place, side).is_none());
        }
    }

    /// The percentage of them that stand.
    pub fn built(&self, field: &Playfield) -> u64 {
        let count = self.0.iter().filter(|&&(place, side)| field.next(place, side).is_none()).count();
        (100 * count / self.0.len().max(1)) as u64
    }
}
