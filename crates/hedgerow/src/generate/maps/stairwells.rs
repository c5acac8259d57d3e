//! Where the stairs of a dungeon are. They depend on the seed alone, so each floor can be made by itself.

use crate::base::{
    pos::{Pos, Size},
    rng::{Rng, Stream, derived_seed},
};

/// The tiles at which a `floor`, counted from 1, is entered and left. They are cells in the left and the right third of
/// the map by turns, so a player crosses each floor.
pub(crate) fn of_floor(size: Size, floor: u32, seed: u64) -> [Pos; 2] {
    let [columns, rows] = [size.width, size.height].map(|side| (side - 1) / 2);
    [floor - 1, floor].map(|flight| {
        let mut rng = Rng::new(derived_seed(seed, flight.into()), Stream::Stairs);
        let (inset, row) = (rng.below(columns / 3), rng.below(rows));
        Pos::new(2 * if flight % 2 == 0 { inset } else { columns - 1 - inset } + 1, 2 * row + 1)
    })
}
