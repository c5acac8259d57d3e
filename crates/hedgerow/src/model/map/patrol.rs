//! The way that a watcher walks.

use super::{Map, Piece};
use crate::base::{
    error::{Error, Result},
    memory,
    pos::Pos,
};

impl Map {
    /// The corners of the patrol of the watcher at `pos`, from its own tile on. One who stands still has none.
    pub fn patrol(&self, pos: Pos) -> &[Pos] {
        self.patrols.get(&pos).map_or(&[], |corners| corners)
    }

    /// Makes the watcher at `pos` walk straight from each of `corners` to the next, beginning at its own tile.
    /// A patrol that ends there is a loop, and any other is walked there and back.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Shield, Sight};
    ///
    /// let mut yard = Map::read("T...\n....\n...S")?;
    /// yard.set_patrol(Pos::new(0, 0), &[Pos::new(3, 0)])?;
    /// assert_eq!(Shield::new().sight(Sight::Straight).solve(&yard)?.obstacles(), [Pos::new(3, 1)]);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn set_patrol(&mut self, pos: Pos, corners: &[Pos]) -> Result<()> {
        if self.piece(pos) != Some(Piece::Watcher) {
            return Err(Error::usage(format!("no watcher stands on {pos}; put one there before its patrol")));
        }
        corners.iter().try_for_each(|&corner| self.tile("patrol's corner", corner).map(drop))?;
        let mut corners = memory::collect([pos].into_iter().chain(corners.iter().copied()))?;
        corners.dedup();
        self.recipe.0 = None;
        if corners.len() > 1 {
            self.patrols.insert(pos, corners);
        } else {
            self.patrols.remove(&pos);
        }
        Ok(())
    }
}
