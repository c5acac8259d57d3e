//! The cells of a maze as pixels of 2x2, each with a ring of passages.

use crate::{
    base::{bits::Bits, error::Result, memory, rng::Rng},
    graph::{Cells, Graph, Places},
    grid::square::{EAST, SOUTH, Square},
};

/// The corners of a pixel go clockwise from the north-west, and side `s` lies
/// between corners `s` and `s + 1`.
pub(super) struct Pixels<'a> {
    pub cells: &'a Square,
    pub frame: Square,
    pub picture: Bits,
}

impl Pixels<'_> {
    pub fn corner(&self, pixel: usize, corner: u8) -> usize {
        let (pos, (right, down)) = (self.frame.pos(pixel), [(0, 0), (1, 0), (1, 1), (0, 1)][usize::from(corner % 4)]);
        self.cells.at(2 * pos.x as usize + right, 2 * pos.y as usize + down)
    }

    /// The edge of a pixel's ring that runs along a side.
    pub fn along(&self, pixel: usize, side: u8) -> usize {
        self.cells.edge(self.corner(pixel, side), (side + 1) % 4)
    }

    /// The two edges that lead out through a side.
    pub fn through(&self, pixel: usize, side: u8) -> [usize; 2] {
        [side, side + 1].map(|corner| self.cells.edge(self.corner(pixel, corner), side))
    }

    pub fn open_ring(&self, pixel: usize, open: &mut Bits) {
        (0..4).for_each(|side| open.set(self.along(pixel, side)));
    }

    /// The borders between two of `pixels`, in random order.
    pub fn borders(&self, pixels: &Bits, rng: &mut Rng) -> Result<Vec<(u32, u8)>> {
        let all = pixels.ones().flat_map(|pixel| [EAST, SOUTH].map(|side| (pixel as u32, side)));
        let mut borders =
            memory::collect(all.filter(|&(pixel, side)| pixels.get(self.frame.next(pixel as usize, side))))?;
        rng.shuffle(&mut borders);
        Ok(borders)
    }

    /// Makes one corridor of those on the two sides of a border, unless one of them does not run along it.
    pub fn merge(&self, pixel: usize, side: u8, open: &mut Bits) -> bool {
        let facing = [self.along(pixel, side), self.along(self.frame.next(pixel, side), side ^ 2)];
        let can_merge = facing.iter().all(|&edge| open.get(edge));
        if can_merge {
            facing.into_iter().chain(self.through(pixel, side)).for_each(|edge| open.flip(edge));
        }
        can_merge
    }
}
