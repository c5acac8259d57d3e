//! Finding a recipe for a puzzle whose size or level is left open. The search is bounded by work, never by time.

use std::collections::BTreeSet;

use super::{
    options::Options,
    rated::{Candidate, Candidates, Grids, cells_for},
    request::Request,
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        control::Control,
        error::{Error, ErrorKind, Result},
        limits,
    },
    generate::Algorithm,
    grid::Grid,
    model::rule::{PuzzleKind, check_built_in},
    puzzle::make::{FIRST_WITH_TRAPS, side_for},
    recipe::Recipe,
};

/// The candidates for a kind on squares, each of which has searched for its level, and for another kind.
const SEARCHES: usize = 3;
const CANDIDATES: usize = 60;
/// The cells that may be made and rated for one puzzle, which is about half a second's work.
const BUDGET: u64 = 3_000_000;
/// So many candidates in a row that cannot be made on one grid end the search.
const FAILURES: usize = 2;
/// The cells of a lesson, of another puzzle and of any in an outline, unless something asks for more.
const LESSON_CELLS: u64 = 63;
const USUAL_CELLS: u64 = 130;
const OUTLINED_CELLS: u64 = 200;
/// The fewest in which there is any.
const LEAST_CELLS: u64 = 16;

/// What is wanted of a puzzle.
pub(crate) struct PuzzleSearch<'a> {
    pub options: &'a Options,
    pub kind: PuzzleKind,
    /// Without one, the first that can be made will do.
    pub level: Option<Difficulty>,
    pub least_cells: u64,
    pub seed: u64,
}

impl PuzzleSearch<'_> {
    fn first_cells(&self) -> u64 {
        let cells = match (self.level, self.options.cells_for_its_puzzle()) {
            (level, _) if self.kind.is_on_squares() => {
                u64::from(side_for(self.kind, level.map_or(FIRST_WITH_TRAPS, Difficulty::level))).pow(2)
            }
            (Some(level), needed) => cells_for(aim_of(level)).max(needed.unwrap_or(0) * 2 / 3),
            (None, Some(needed)) if self.kind.is_a_lesson() => needed.max(2 * LEAST_CELLS),
            (None, _) if self.kind.is_a_lesson() => LESSON_CELLS,
            (None, needed) => USUAL_CELLS.max(needed.unwrap_or(0)),
        };
        cells.max(self.least_cells).max(LEAST_CELLS)
    }

    /// The first candidate of the level that passes `is_usual`, or failing that the first of the level.
    pub fn run(
        &self,
        grid_near: &mut dyn FnMut(u64) -> Result<Grid>,
        is_usual: &dyn Fn(&Candidate) -> bool,
        control: &Control,
    ) -> Result<Candidate> {
        check_built_in()?;
        let is_on_squares = self.kind.is_on_squares();
        let options = Options { level: self.level.filter(|_| is_on_squares), ..self.options.clone() };
        let (mut candidates, mut cells) = (Candidates::new(&options, self.seed, control), self.first_cells());
        let (mut unusual, mut refusal, mut reached) = (None, None, BTreeSet::new());
        let (mut last_cells, mut failures) = (0, 0);
        for _ in 0..if is_on_squares { SEARCHES } else { CANDIDATES } {
            let grid = grid_near(cells.min(limits::PUZZLE_CELLS / 2))?;
            let is_same_grid = std::mem::replace(&mut last_cells, grid.cell_count()) == grid.cell_count();
            if is_same_grid && (failures >= FAILURES || is_on_squares && failures > 0) || candidates.spent > BUDGET {
                break;
            }
            let made = match candidates.next(&grid, &[Algorithm::Designed]) {
                Err(error) if error.kind() == ErrorKind::Usage => {
                    (refusal, failures, cells) =
                        (Some(error), failures + 1, cells.clamp(last_cells, 2 * last_cells) * 5 / 4 + 1);
                    continue;
                }
                made => made?,
            };
            let (own, effort) = (Difficulty::of_effort(made.effort), made.effort.max(1));
            let Some(level) = self.level.filter(|&level| level != own || !is_usual(&made)) else { return Ok(made) };
            (failures, unusual) = (0, unusual.or((own == level).then_some(made)));
            reached.insert(own);
            if is_same_grid && !is_on_squares {
                candidates.steer(effort, aim_of(level));
            }
            // A grid that was given does not grow with what is asked for.
            let asked = cells.min(2 * last_cells);
            cells =
                (asked * (effort + aim_of(level)) / (2 * effort)).min(4 * asked).max(self.least_cells.max(LEAST_CELLS));
        }
        match (unusual, self.level, refusal) {
            (Some(made), ..) => Ok(made),
            (None, _, Some(refusal)) if reached.is_empty() => Err(refusal),
            (None, level, _) => {
                let levels: Vec<_> = reached.iter().map(Difficulty::to_string).collect();
                let (level, kind) = (level.map_or(0, Difficulty::level), self.kind);
                Err(Error::usage(format!(
                    "difficulty {level} is out of reach for this {kind} puzzle, which can have level {}",
                    levels.join(" or ")
                ))
                .hint("difficulty", "choose that")
                .among(levels)
                .advice("change its size, its labels or its items"))
            }
        }
    }
}

fn aim_of(level: Difficulty) -> u64 {
    (level.efforts().start * level.efforts().end).isqrt()
}

/// `request` has its outline drawn.
pub(super) fn resolve(request: &Request, kind: PuzzleKind, seed: u64, control: &Control) -> Result<Recipe> {
    let options = &request.options;
    let fixed = request.fixed_size().map(|size| request.grid_of(size)).transpose()?;
    let recipe_on = |grid: Grid| Recipe { grid, seed, options: options.clone() }.with_ends_of_its_look();
    if let (Some(grid), None) = (&fixed, request.difficulty) {
        return Ok(recipe_on(grid.clone()));
    }
    let has_outline = request.shape.is_some() || request.mask.is_some();
    let suited = request.mask.as_ref().and_then(|mask| mask.suited_cells).map_or(OUTLINED_CELLS, u64::from);
    let least_cells = if has_outline && request.difficulty.is_none() && !kind.is_on_squares() { suited } else { 0 };
    // A grid is tried with a plain maze.
    let plain = Request {
        options: Options { start: options.start, goal: options.goal, ..Options::default() },
        ..request.clone()
    };
    let mut grids = Grids::of(&plain);
    let mut grid_near = |cells: u64| {
        let grid = fixed.clone().map_or_else(|| grids.near(cells), Ok)?;
        recipe_on(grid.clone()).check().map(|()| grid)
    };
    // A size that no level decides is the same for every seed.
    let search = PuzzleSearch {
        options,
        kind,
        level: request.difficulty,
        least_cells,
        seed: request.difficulty.map_or(0, |_| seed),
    };
    let found = search.run(&mut grid_near, &|_| true, control)?.recipe;
    Ok(if request.difficulty.is_some() { found } else { recipe_on(found.grid) })
}
