//! Candidates of one variety for one level. The size is tuned first, and then the winding.

use std::ops::RangeInclusive;

use super::variety::Variety;
use crate::{
    analyze::difficulty::Difficulty,
    base::{control::Control, error::Result, order::Order},
    generate::Algorithm,
    recipe::{
        options::Options,
        rated::{Candidate, Candidates, VARIED, cells_for},
    },
};

/// Candidates at each size.
const ROUND: usize = 4;
const MOST_ROUNDS: usize = 360;
/// The rounds that a maze's own algorithm gets before the others are tried.
const OWN_ROUNDS: usize = 12;
/// The rounds that a shape gets before another is tried.
const SHAPED_ROUNDS: usize = 18;
/// The fewest wrong turns of each level. The most is twice that, and designed mazes mostly lie between.
const LEAST_WRONG_TURNS: [u64; 10] = [2, 4, 7, 9, 13, 18, 25, 38, 56, 80];
/// A door is at most so many cells from the outline, or it would be hard to find.
const LONGEST_PORCH: f64 = 1.9;

/// What is wanted of one maze.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub level: Difficulty,
    /// An effort.
    pub aim: u64,
    pub seed: u64,
}

pub(super) fn usual_turns(level: Difficulty) -> RangeInclusive<u64> {
    let least = LEAST_WRONG_TURNS[level.level() as usize - 1];
    least..=2 * least
}

/// Whether a maze has about as many wrong turns as the others of its level. The user's own algorithms and loops may
/// give any number.
pub(super) fn has_usual_turns(made: &Candidate, variety: &Variety, options: &Options) -> bool {
    let is_free = !variety.algorithms.is_empty() || options.braid.is_some() || options.winding.is_some();
    is_free || usual_turns(Difficulty::of_effort(made.effort)).contains(&made.wrong_turns)
}

/// Candidates of the level that pass `test`, the nearest to the aim first. If any has the usual wrong turns, all do.
pub(super) fn pool_of(
    variety: &Variety,
    section: &Options,
    wanted: Wanted,
    test: impl Fn(&Candidate) -> bool,
    control: &Control,
) -> Result<Vec<Candidate>> {
    let (Wanted { level, aim, seed }, options, is_smooth) =
        (wanted, variety.options(section, wanted.aim), variety.is_smooth());
    let (mut candidates, mut pool) = (Candidates::new(&options, seed, control), Vec::new());
    let is_usual = |made: &Candidate| has_usual_turns(made, variety, section);
    // An outline keeps its least size for as long as there is hope of the level.
    let mut cells = (cells_for(aim) / u64::from(variety.floors)).max(variety.least_cells());
    let (first, all) = match &variety.algorithms[..] {
        [] => (&[Algorithm::Designed][..], VARIED),
        all => (&all[(seed % all.len() as u64) as usize..][..1], all),
    };
    candidates.ends = Some(variety.ends);
    let (mut grid, mut last_cells) = (variety.grid_near(cells)?, 0);
    let is_shaped = variety.mask.is_some() && variety.algorithms.is_empty();
    for round in 0..if is_shaped { SHAPED_ROUNDS } else { MOST_ROUNDS } {
        // A smooth grid costs far more than a maze on it, so the winding is tried before another size.
        if round > 0 && (!is_smooth || round % 5 == 4 && round < SHAPED_ROUNDS) {
            grid = variety.grid_near(cells)?;
        }
        let algorithms = if round < OWN_ROUNDS { first } else { all };
        let mut made = (0..ROUND).map(|_| candidates.next(&grid, algorithms)).collect::<Result<Vec<_>>>()?;
        made.order_by_key(|candidate| candidate.effort);
        let median = made[ROUND / 2].effort.max(1);
        pool.extend(
            made.into_iter().filter(|made| {
                Difficulty::of_effort(made.effort) == level && made.porch <= LONGEST_PORCH && test(made)
            }),
        );
        if pool.iter().any(is_usual) || round + 1 >= OWN_ROUNDS && !pool.is_empty() {
            break;
        }
        if std::mem::replace(&mut last_cells, grid.cell_count()) == grid.cell_count() || is_smooth {
            candidates.steer(median, aim);
        }
        let least = variety.least_cells() * 24 / (24 + round.saturating_sub(OWN_ROUNDS / 2) as u64);
        let next = grid.cell_count().min(2 * cells) * (median + 3 * aim) / (4 * median);
        // Mazes that are hard for their size come first, so that size follows level.
        let most = cells_for(aim) * (12 + (round * round) as u64) / 8;
        cells = next.min(4 * cells).min(most).max(least).max(1);
    }
    if pool.iter().any(is_usual) {
        pool.retain(is_usual);
    }
    pool.order_by_key(|candidate| candidate.effort.abs_diff(aim));
    Ok(pool)
}
