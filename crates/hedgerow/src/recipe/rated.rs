//! Finding a recipe for a maze of a given effort: make candidates, rate each, keep the best.
//!
//! Effort varies severalfold among mazes of one size, so a few dozen candidates usually hold a
//! match. The search is bounded by work, never by time, so one seed always gives one answer.

use std::{collections::BTreeSet, ops::Range};

use super::{Recipe, options::Options, request::Request};
use crate::{
    analyze::{difficulty::Difficulty, effort},
    base::{
        control::Control,
        error::{Error, ErrorKind, Result},
        rng::{Rng, Stream},
    },
    generate::Algorithm,
    grid::Grid,
};

/// The cells that may be made and rated in search of one maze: about half a second's work.
const BUDGET: u64 = 4_000_000;
/// What a candidate costs besides its cells.
const OVERHEAD: u64 = 150;
/// Candidates at each size, when the size is free.
const ROUND: u64 = 40;
/// The fewest cells in which a built-in shape can be recognised.
const LEAST_SHAPE_CELLS: u64 = 40;

/// Algorithms that hide the route well. Their efforts are alike, so size follows level.
pub(crate) const PUZZLING: &[Algorithm] =
    &[Algorithm::Backtracker, Algorithm::Wilson, Algorithm::HuntAndKill, Algorithm::Kruskal];
/// For a size that is given, a range from the easiest mazes to the hardest.
const VARIED: &[Algorithm] = &[
    Algorithm::Backtracker,
    Algorithm::Wilson,
    Algorithm::WallGrowth,
    Algorithm::Kruskal,
    Algorithm::HuntAndKill,
    Algorithm::Prim,
];

pub(crate) struct Candidate {
    pub recipe: Recipe,
    pub effort: u64,
    #[cfg(feature = "book")]
    pub fingerprint: u128,
}

/// A source of rated candidates.
pub(crate) struct Candidates<'a> {
    options: &'a Options,
    rng: Rng,
    control: Control,
    made: usize,
    pub spent: u64,
}

impl<'a> Candidates<'a> {
    pub fn new(options: &'a Options, seed: u64, control: &Control) -> Self {
        Self { options, rng: Rng::new(seed, Stream::Candidates), control: control.quiet(), made: 0, spent: 0 }
    }

    /// Another recipe on `grid`, by each of `algorithms` in turn unless one was chosen.
    pub fn next(&mut self, grid: &Grid, algorithms: &[Algorithm]) -> Result<Candidate> {
        self.control.check()?;
        let algorithm = self.options.chosen_algorithm().unwrap_or(algorithms[self.made % algorithms.len()]);
        let options = Options { algorithm: Some(algorithm), ..self.options.clone() };
        let recipe = Recipe { grid: grid.clone(), seed: self.rng.below(1_000_000_000).into(), options };
        let weight = match algorithm {
            Algorithm::AldousBroder => 6,
            Algorithm::Wilson => 2,
            _ => 1,
        };
        self.made += 1;
        self.spent += grid.cell_count() * weight + OVERHEAD;
        let maze = recipe.generate_unlabelled(&self.control)?;
        let rating = effort::rate((&maze).into(), &self.control)?;
        Ok(Candidate {
            recipe,
            effort: rating.expect("a new maze is connected").effort,
            #[cfg(feature = "book")]
            fingerprint: maze.fingerprint(),
        })
    }
}

pub(super) fn of_level(request: &Request, level: Difficulty, seed: u64, control: &Control) -> Result<Recipe> {
    let mut candidates = Candidates::new(&request.options, seed, control);
    let mut meter = control.meter("Rating", BUDGET as usize);
    let mut reached = BTreeSet::new();
    let Range { start: least, end: most } = level.efforts();
    let aim = (least * most).isqrt();
    let fixed = request.fixed_size().map(|size| request.grid_of(size)).transpose()?;
    let algorithms = if fixed.is_some() { VARIED } else { PUZZLING };
    let mut cells = cells_for(aim);

    while candidates.spent < BUDGET {
        let grid = fixed.clone().map_or_else(|| grid_near(request, cells), Ok)?;
        let mut round = Vec::new();
        while (round.len() as u64) < ROUND && candidates.spent < BUDGET {
            let before = candidates.spent;
            round.push(candidates.next(&grid, algorithms)?);
            meter.advance((candidates.spent - before) as usize)?;
        }
        round.sort_by_key(|made| made.effort);
        reached.extend(round.iter().map(|made| Difficulty::of_effort(made.effort)));
        let median = round[round.len() / 2].effort.max(1);
        let matches = round.into_iter().filter(|made| Difficulty::of_effort(made.effort) == level);
        if let Some(best) = matches.min_by_key(|made| made.effort.abs_diff(aim)) {
            return Ok(best.recipe);
        }
        // Half the way to the size at which the middle candidate would have matched.
        cells = (cells * (median + aim) / (2 * median)).clamp(1, (4 * cells).min(BUDGET / 8));
    }

    let (what, way_out) = match fixed {
        Some(grid) => (format!("{} cells", grid.cell_count()), "change the size, or leave it to be chosen"),
        None => ("these options".into(), "change the outline or the options"),
    };
    let levels: Vec<_> = reached.iter().map(Difficulty::to_string).collect();
    let noun = if levels.len() == 1 { "level" } else { "levels" };
    Err(Error::usage(format!(
        "difficulty {level} is out of reach with {what}, which can give {noun} {}; choose from those, or {way_out}",
        levels.join(", ")
    )))
}

/// The number of cells in which a maze of some effort is common. In small mazes the walker sees
/// most dead ends at a glance, so they need more cells for their effort.
pub(crate) fn cells_for(effort: u64) -> u64 {
    (effort * 9 / 10 + 5 * effort.isqrt()).saturating_sub(8).max(1)
}

/// The smallest roughly square grid for the request that has at least about `cells` cells, and on
/// which its outline, ends and rooms fit.
fn grid_near(request: &Request, cells: u64) -> Result<Grid> {
    let cells = if request.shape.is_some() { cells.max(LEAST_SHAPE_CELLS) } else { cells };
    let mut side = (cells.isqrt() as u32 / 2).max(1);
    let give_up = 8 * side + 200;
    loop {
        let size = (request.kind().spec().even_size)(side);
        let grid = request.grid_of(size).and_then(|grid| {
            if grid.cell_count() * 10 < cells * 9 {
                return Ok(None);
            }
            let recipe = Recipe { grid, seed: 0, options: request.options.clone() };
            recipe.generate_unlabelled(&Control::new()).map(|maze| Some(maze.grid))
        });
        match grid {
            Ok(Some(grid)) => return Ok(grid),
            Ok(None) if side > give_up => return Err(Error::usage("the outline is too thin for a maze; thicken it")),
            Err(error) if side > give_up || !matches!(error.kind(), ErrorKind::Usage | ErrorKind::Input) => {
                return Err(error);
            }
            _ => side += 1 + side / 32,
        }
    }
}
