//! A rectangle of a maze, with its place.

use crate::{
    base::{
        bits::{Bits, lowest},
        error::Result,
    },
    graph::Cells,
    grid::square::Square,
};

/// It has the east and the south side of each of its cells, even where those lead out of it.
pub(crate) struct Parcel {
    /// Its top left cell. An endless maze has a little room beyond 64 bits.
    pub origin: [i128; 2],
    pub grid: Square,
    pub open: Bits,
}

impl Parcel {
    /// With every wall standing.
    pub fn walled(origin: [i128; 2], [width, height]: [u64; 2]) -> Result<Self> {
        let grid = Square::new(width, height, "cells")?;
        Ok(Self { origin, open: Bits::new(grid.edge_span())?, grid })
    }

    /// Whether a side of one of its cells is open. The cell beyond a west or a north side has to be its own too.
    pub fn is_open(&self, [x, y]: [i128; 2], side: u8) -> bool {
        self.open.get(self.grid.edge(self.grid.at((x - self.origin[0]) as usize, (y - self.origin[1]) as usize), side))
    }

    /// The columns or the rows that it shares with a rectangle.
    pub fn shared(&self, axis: usize, from: i128, length: usize) -> std::ops::Range<i128> {
        let own = [self.grid.width, self.grid.height][axis];
        self.origin[axis].max(from)..(self.origin[axis] + own as i128).min(from + length as i128)
    }

    /// Opens what `other` has open, where they overlap.
    pub fn add(&mut self, other: &Self) {
        let columns = self.shared(0, other.origin[0], other.grid.width);
        let edges = 2 * (columns.end - columns.start).max(0) as usize;
        for y in self.shared(1, other.origin[1], other.grid.height).filter(|_| edges > 0) {
            let first =
                |of: &Self| 2 * of.grid.at((columns.start - of.origin[0]) as usize, (y - of.origin[1]) as usize);
            let (own, others) = (first(self), first(other));
            for done in (0..edges).step_by(64) {
                self.open.set_word_at(own + done, other.open.word_at(others + done) & lowest(edges - done));
            }
        }
    }
}
