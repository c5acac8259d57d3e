//! From a request to a recipe.

use super::{Recipe, rated, request::Request};
use crate::base::{control::Control, error::Result, rng};

impl Request {
    /// Fills in all that is open. When the difficulty cannot be reached, the error says which
    /// levels can.
    pub fn resolve(&self) -> Result<Recipe> {
        self.resolve_with(&Control::new())
    }

    /// Like [`resolve`](Self::resolve), with progress and cancellation.
    pub fn resolve_with(&self, control: &Control) -> Result<Recipe> {
        let request = self.drawn()?;
        request.options.check()?;
        let seed = self.seed.unwrap_or_else(rng::fresh_seed);
        match self.difficulty {
            Some(difficulty) => rated::of_level(&request, difficulty, seed, control),
            None => Ok(Recipe { grid: request.own_grid()?, seed, options: request.options }),
        }
    }
}
