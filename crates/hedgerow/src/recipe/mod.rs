//! Recipes, which fix a maze for ever, and requests, which leave some of a recipe to be chosen.

pub(crate) mod confirm;
pub(crate) mod growth;
pub(crate) mod maze_option;
pub(crate) mod options;
pub(crate) mod rated;
pub(crate) mod request;
pub(crate) mod resolve;
mod scatter;
pub(crate) mod table;
mod text;

use self::{
    options::{Options, option_setters},
    table::with_option_table,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Pos,
    },
    generate::{Algorithm, braid, carve::carve, ends, ends::Ends, rooms},
    grid::{Grid, on_cells},
    model::maze::Maze,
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
    /// Wall growth on `grid`, with the seed 0.
    pub fn new(grid: Grid) -> Self {
        Self { grid, seed: 0, options: Options::default() }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    with_option_table!(option_setters);

    /// The grid that the maze is made on.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Makes the maze. Without braiding or rooms it is perfect.
    pub fn generate(&self) -> Result<Maze> {
        self.generate_with(&Control::new())
    }

    /// Like [`generate`](Self::generate), with progress and cancellation.
    pub fn generate_with(&self, control: &Control) -> Result<Maze> {
        Ok(Maze { recipe: Some(self.to_string()), ..self.generate_unlabelled(control)? })
    }

    pub(crate) fn generate_unlabelled(&self, control: &Control) -> Result<Maze> {
        let Self { grid, seed, options } = self;
        options.check()?;
        let cell_at = |end, pos: Option<Pos>| pos.map(|pos| grid.end_at(end, pos)).transpose();
        let given = [cell_at("start", options.start)?, cell_at("goal", options.goal)?];
        if options.rooms() > 0 && grid.as_square().is_none() {
            return Err(Error::usage("rooms need a square grid")
                .hint("rooms", "drop them")
                .hint("grid=square", "use one"));
        }
        if self.has_pieces() && grid.as_square().is_none() {
            return Err(Error::usage("watchers and targets need a square grid")
                .advice("drop them")
                .hint("grid=square", "use one"));
        }
        if !grid.is_connected()? {
            return Err(Error::usage("the cells of the grid do not all connect; use a mask of one part"));
        }

        let mut open = carve(grid, &options.method(), *seed, control)?;
        if let Some(square) = grid.as_square()
            && options.rooms() > 0
        {
            rooms::clear(square, &mut open, options.rooms(), *seed, control)?;
        }
        let ([start, goal], doors) = on_cells!(grid, |cells| {
            if options.braid() > 0 {
                braid::braid(cells, &mut open, options.braid(), *seed, control)?;
            }
            ends::choose(grid, cells, &open, (options.ends(), *seed), given, control)?
        });
        Ok(Maze { grid: grid.clone(), open, doors, start, goals: vec![goal], recipe: None })
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Recipe {}
