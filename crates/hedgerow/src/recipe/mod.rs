//! Recipes, which fix a maze for ever, and requests, which leave some of a recipe to be chosen.

mod chunked;
pub(crate) mod confirm;
pub(crate) mod endless;
mod floors;
pub(crate) mod growth;
mod maps;
pub(crate) mod maze_option;
pub(crate) mod options;
mod patrols;
pub(crate) mod puzzle_search;
mod puzzles;
pub(crate) mod rated;
pub(crate) mod request;
pub(crate) mod resolve;
mod scatter;
pub(crate) mod sizing;
mod stages;
pub(crate) mod table;
mod text;

use self::{
    options::{Options, option_setters},
    table::with_option_table,
};
use crate::{
    base::{endless_pos::EndlessPos, pos::Pos},
    generate::{Algorithm, ends::Ends, maps::MapKind},
    grid::{Grid, mask::Mask},
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

/// A grid, an algorithm, options and a seed: all that fixes a maze, on every platform and in
/// every later release. It prints as one line and parses back.
///
/// ```
/// use hedgerow::{Algorithm, Grid, Recipe};
///
/// let recipe = Recipe::new(Grid::hex(40, 30)?).algorithm(Algorithm::Wilson).seed(42);
/// assert_eq!(recipe.to_string(), "hex:40x30:wilson:seed=42");
/// assert_eq!("hex:40x30:wilson:seed=42".parse::<Recipe>()?.generate()?, recipe.generate()?);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    grid: Grid,
    seed: u64,
    options: Options,
}

impl Recipe {
    /// Wall growth on `grid`, with the seed 0. A grid with floors gives its plan and their number.
    pub fn new(grid: Grid) -> Self {
        let floors = Some(grid.floors()).filter(|&floors| floors > 1);
        Self { grid: grid.plan().clone(), seed: 0, options: Options { floors, ..Options::default() } }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    with_option_table!(option_setters);

    /// Sets how many threads make its [chunks](Self::chunk). The default is one for each core. They change no maze.
    #[must_use]
    pub fn threads(mut self, threads: impl Into<Option<u32>>) -> Self {
        self.options.threads = threads.into();
        self
    }

    /// The same with the ends that its grid is laid out for, unless one is given.
    fn with_ends_of_its_look(mut self) -> Self {
        let is_open = self.options.start.is_none() && self.options.goal.is_none();
        if let Some([start, goal]) = self.grid.look.as_ref().and_then(|look| look.ends).filter(|_| is_open) {
            (self.options.start, self.options.goal) = (Some(start), Some(goal));
        }
        self
    }

    /// The grid that the maze is made on, or that of each floor.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Recipe {}
