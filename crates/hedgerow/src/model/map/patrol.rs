//! The way that a watcher walks, and when.

use super::{Map, Piece, timing::Timing};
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

    /// The timing of the watcher at `pos`.
    pub fn timing(&self, pos: Pos) -> Timing {
        self.timings.get(&pos).copied().unwrap_or_default()
    }

    /// Sets the timing of the watcher at `pos`.
    pub fn set_timing(&mut self, pos: Pos, timing: Timing) -> Result<()> {
        if self.piece(pos) != Some(Piece::Watcher) {
            return Err(Error::usage(format!("no watcher stands on {pos}; put one there before its timing")));
        }
        let timing = timing.checked()?;
        self.recipe.0 = None;
        self.from_file.mistimed.remove(&pos);
        if timing == Timing::new() {
            self.timings.remove(&pos);
        } else {
            self.timings.insert(pos, timing);
        }
        Ok(())
    }

    /// Whether the watcher at `pos` walks or turns.
    pub(crate) fn moves_in_time(&self, pos: Pos) -> bool {
        !self.patrol(pos).is_empty() || self.timing(pos).sweep.is_some()
    }

    /// Takes the timing among the `settings` that a file has for the watcher at `pos`, if it walks or sweeps. Games
    /// use these keys in their own ways, so what cannot be read stops only the work that counts ticks.
    pub(crate) fn read_timing(&mut self, pos: Pos, settings: &[(String, String)]) -> Result<()> {
        let read = |timing: Timing, (key, value): &(String, String)| timing.with_setting(key, value);
        let of_sweep =
            settings.iter().filter(|(key, _)| key.eq_ignore_ascii_case("sweep")).try_fold(Timing::new(), read);
        if self.patrol(pos).is_empty() && of_sweep.as_ref().is_ok_and(|timing| timing.sweep.is_none()) {
            return Ok(());
        }
        match settings.iter().try_fold(Timing::new(), read) {
            Ok(timing) => self.set_timing(pos, timing),
            Err(error) => {
                // A plan has to allow for the sweep, however fast that is.
                self.set_timing(pos, of_sweep.unwrap_or_default())?;
                self.from_file.mistimed.insert(pos, error.message().clone());
                Ok(())
            }
        }
    }
}
