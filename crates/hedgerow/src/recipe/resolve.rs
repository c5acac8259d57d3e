//! From a request to a recipe.

use super::{Recipe, puzzle_search, rated, request::Request};
use crate::{
    base::{control::Control, error::Result, pos::Size, rng},
    generate::maps::MapKind,
    grid::{Grid, kinds::GridKind},
};

/// A map of no given size fits an 80x24 terminal, with its recipe and a prompt.
const MAP_SIZE: Size = Size::new(79, 21);

impl Request {
    /// Fills in all that is open. When the difficulty cannot be reached, the error says which
    /// levels can.
    pub fn resolve(&self) -> Result<Recipe> {
        self.resolve_with(&Control::new())
    }

    /// Like [`resolve`](Self::resolve), with progress and cancellation.
    pub fn resolve_with(&self, control: &Control) -> Result<Recipe> {
        let seed = self.seed.unwrap_or_else(rng::fresh_seed);
        if let Some(kind) = self.options.map {
            return self.resolve_map(kind, seed);
        }
        let request = self.drawn()?;
        request.options.check()?;
        request.options.check_chunks(true, self.difficulty.is_some())?;
        if let Some(kind) = request.options.puzzle_kind() {
            return puzzle_search::resolve(&request, kind, seed, control);
        }
        match self.difficulty {
            Some(difficulty) => rated::of_level(&request, difficulty, seed, control),
            None => Ok(Recipe { grid: request.own_grid()?, seed, options: request.options }.with_ends_of_its_look()),
        }
    }

    pub(super) fn resolve_map(&self, kind: MapKind, seed: u64) -> Result<Recipe> {
        let for_mazes = [
            ("grid", self.kind() != GridKind::Square),
            ("shape", self.shape.is_some() || self.emoji.is_some()),
            ("mask", self.mask.is_some()),
            ("text", self.text.is_some()),
            ("reveal-text", self.reveal_text.is_some()),
            ("font", self.font.is_some()),
            ("difficulty", self.difficulty.is_some()),
            ("algorithm", self.options.algorithm.is_some()),
            ("density", self.options.density.is_some() && !kind.takes("density")),
        ];
        if let Some((option, _)) = for_mazes.into_iter().find(|option| option.1) {
            return Err(kind.refusal_of(option));
        }
        let grid = Grid::new(GridKind::Square, self.size.unwrap_or(MAP_SIZE))?;
        let recipe = Recipe { grid, seed, options: self.options.clone() };
        recipe.check_map(kind)?;
        Ok(recipe)
    }
}
