//! The square grid: arithmetic on padded row-major numbers, with no tables.
//!
//! Rows are `width + 1` apart, so one spare column lies both east of a row and west of the next.
//! One spare row lies above and two below.
//! Cell `c` owns edge `2c`, to its east, and edge `2c + 1`, to its south.

use std::{ops::Range, sync::Arc};

use super::strips::Strips;
use crate::{
    base::{
        bits::{Bits, EVEN, interleave_zeros},
        error::{Error, Result, grouped},
        limits,
        pos::{Pos, Size},
    },
    graph::{Cells, Graph, Places, Posts, STEP_COST, Sides, Spot, sides_where},
};

pub(crate) const NORTH: u8 = 0;
pub(crate) const EAST: u8 = 1;
pub(crate) const SOUTH: u8 = 2;
pub(crate) const WEST: u8 = 3;
pub(crate) const ALL_SIDES: Sides = 0b1111;
/// The sides of a passage that goes straight through a cell: down, or across.
pub(crate) const STRAIGHT: [Sides; 2] = [0b0101, 0b1010];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub width: usize,
    pub height: usize,
    /// What to add, wrapping, to a node to cross each side.
    strides: [usize; 4],
    /// What to add, wrapping, to twice a cell to get the edge on each side.
    edges: [usize; 4],
    pub mask: Option<Arc<Bits>>,
}

impl Square {
    /// `unit` is what the error calls a node: "cells" or "tiles".
    pub fn new(width: u64, height: u64, unit: &str) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::usage(format!("{width}x{height} has no {unit}; the least size is 1x1")));
        }
        let numbers_fit = || usize::try_from((width + 1) * (height + 3) * 2).is_ok();
        if width.saturating_mul(height) > limits::SQUARE_CELLS || !numbers_fit() {
            return Err(Error::limit(format!(
                "{width}x{height} is past the limit of {} {unit}; choose a smaller size",
                grouped(limits::SQUARE_CELLS)
            )));
        }
        let row = width as usize + 1;
        Ok(Self {
            width: width as usize,
            height: height as usize,
            strides: [row.wrapping_neg(), 1, row, usize::MAX],
            edges: [1usize.wrapping_sub(2 * row), 0, 1, usize::MAX - 1],
            mask: None,
        })
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.strides[SOUTH as usize]
    }

    /// The node at `x,y`, where `x` may equal the width and `y` the height.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x
    }

    /// The node at `pos`, whether masked out or not.
    #[inline]
    pub fn framed(&self, pos: Pos) -> Option<usize> {
        let (x, y) = (pos.x as usize, pos.y as usize);
        (x < self.width && y < self.height).then(|| self.at(x, y))
    }

    pub fn row(&self, y: usize) -> Range<usize> {
        self.at(0, y)..self.at(self.width, y)
    }

    /// The nodes within so many king's moves of `pos`, a row at a time.
    pub fn rows_round(&self, pos: Pos, reach: u32) -> impl Iterator<Item = Range<usize>> {
        let round = |at: u32, length: usize| {
            at.saturating_sub(reach) as usize..(at.saturating_add(reach) as usize).min(length - 1) + 1
        };
        let columns = round(pos.x, self.width);
        round(pos.y, self.height).map(move |y| self.at(columns.start, y)..self.at(columns.end, y))
    }

    /// Whether `x,y` is a cell. Either may be out of range, or wrapped below zero.
    #[inline]
    pub fn has(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.unmasked(self.at(x, y))
    }

    #[inline]
    fn unmasked(&self, node: usize) -> bool {
        self.mask.as_ref().is_none_or(|mask| mask.get(node))
    }
}

impl Graph for Square {
    #[inline]
    fn span(&self) -> usize {
        self.stride() * (self.height + 3)
    }

    #[inline]
    fn degree(&self, _: usize) -> u8 {
        4
    }

    #[inline]
    fn next(&self, node: usize, side: u8) -> usize {
        node.wrapping_add(self.strides[usize::from(side & 3)])
    }

    #[inline(always)]
    fn free(&self, node: usize, taken: &Bits) -> Sides {
        let bit = |node: usize| u64::from(taken.get(node));
        let west = node - 1;
        // West and east nearly always lie in one word.
        let level =
            if west % 64 < 62 { taken.words()[west / 64] >> (west % 64) } else { bit(west) | bit(node + 1) << 2 };
        let (north, south) = (bit(node - self.stride()), bit(node + self.stride()));
        (north + 4 * south + (level >> 1 & 2) + 8 * (level & 1)) as Sides ^ ALL_SIDES
    }
}

impl Places for Square {
    fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.height).flat_map(|y| self.row(y)).filter(|&node| self.unmasked(node))
    }

    fn count(&self) -> usize {
        self.mask.as_ref().map_or(self.width * self.height, |mask| mask.count())
    }

    #[inline]
    fn back(&self, _: usize, side: u8) -> u8 {
        side ^ 2
    }

    #[inline]
    fn pos(&self, node: usize) -> Pos {
        Pos::at(node % self.stride(), node / self.stride() - 1)
    }

    fn node(&self, pos: Pos) -> Option<usize> {
        self.framed(pos).filter(|&node| self.unmasked(node))
    }

    fn centre(&self, node: usize) -> Spot {
        let pos = self.pos(node);
        (i64::from(pos.x) * 256 + 128, i64::from(pos.y) * 256 + 128)
    }

    fn least_cost(&self, from: usize, to: usize) -> u64 {
        let (a, b) = (self.pos(from), self.pos(to));
        u64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y)) * STEP_COST
    }
}

impl Cells for Square {
    const SIDE_BITS: u32 = 2;

    #[inline]
    fn contains(&self, node: usize) -> bool {
        self.mask.as_ref().map_or_else(|| self.in_frame(node), |mask| mask.get(node))
    }

    #[inline]
    fn in_frame(&self, node: usize) -> bool {
        (self.at(0, 0)..self.at(0, self.height)).contains(&node) && node % self.stride() < self.width
    }

    fn mask(&self) -> Option<&Bits> {
        self.mask.as_deref()
    }

    fn absent(&self) -> Result<Bits> {
        if let Some(mask) = &self.mask {
            return Ok(mask.try_clone()?.inverted());
        }
        let mut absent = Bits::full(self.span())?;
        (0..self.height).for_each(|y| absent.fill(self.row(y), 0));
        Ok(absent)
    }

    fn edge_span(&self) -> usize {
        2 * self.span()
    }

    #[inline]
    fn edge(&self, cell: usize, side: u8) -> usize {
        (2 * cell).wrapping_add(self.edges[usize::from(side & 3)])
    }

    #[inline]
    fn owner(&self, edge: usize) -> (usize, u8) {
        (edge / 2, EAST + (edge % 2) as u8)
    }

    fn facing(&self, _: usize, side: u8) -> Spot {
        [(0, -256), (256, 0), (0, 256), (-256, 0)][usize::from(side)]
    }

    fn posts(&self) -> Result<impl Posts> {
        Ok(SquarePosts::of(self))
    }

    #[inline(always)]
    fn passages(&self, cell: usize, open: &Bits) -> Sides {
        let owned_by = |cell: usize| open.words()[cell / 32] >> (cell % 32 * 2);
        let (north, west, own) = (owned_by(cell - self.stride()), owned_by(cell - 1), owned_by(cell));
        ((north >> 1 & 1) + 2 * (own & 0b11) + 8 * (west & 1)) as Sides
    }

    fn inner_edges(&self) -> Result<Bits> {
        let mut edges = Bits::new(self.edge_span())?;
        if let Some(mask) = &self.mask {
            for cell in (0..self.span()).step_by(32) {
                let [east, south] = [1, self.stride()].map(|step| mask.word_at(cell) & mask.word_at(cell + step));
                edges.set_word_at(2 * cell, interleave_zeros(east) | interleave_zeros(south) << 1);
            }
            return Ok(edges);
        }
        for y in 0..self.height {
            let Range { start, end } = self.row(y);
            edges.fill(2 * start..2 * end, if y + 1 < self.height { u64::MAX } else { EVEN });
            edges.clear(self.edge(end - 1, EAST));
        }
        Ok(edges)
    }
}

/// Post `x,y` is the top left corner of cell `x,y`. Their numbers decide no maze.
struct SquarePosts {
    grid: Square,
    strips: Strips,
    /// What to add, wrapping, to twice that cell to get the edge that leaves the post by each side.
    edges: [usize; 4],
}

impl SquarePosts {
    fn of(grid: &Square) -> Self {
        let edges =
            [0, 1, 2, 3].map(|side| grid.edges[(side + 3) % 4].wrapping_sub(2 * Self::back_to_right(grid, side as u8)));
        Self { grid: grid.clone(), strips: Strips::new(grid.width + 1, grid.height + 1), edges }
    }

    /// How far before a post's own cell is the one on the right of someone who leaves by `side`.
    fn back_to_right(grid: &Square, side: u8) -> usize {
        [grid.stride(), 0, 1, grid.stride() + 1][usize::from(side & 3)]
    }

    #[inline]
    fn cell_at(&self, post: usize) -> usize {
        let (x, y) = self.strips.place(post);
        self.grid.at(x, y)
    }
}

impl Graph for SquarePosts {
    fn span(&self) -> usize {
        self.strips.span()
    }

    #[inline]
    fn degree(&self, _: usize) -> u8 {
        4
    }

    #[inline]
    fn next(&self, post: usize, side: u8) -> usize {
        self.strips.next(post, side)
    }

    #[inline(always)]
    fn free(&self, post: usize, taken: &Bits) -> Sides {
        self.strips.free(post, taken)
    }
}

impl Posts for SquarePosts {
    fn absent(&self) -> Result<Bits> {
        let Self { grid, strips, .. } = self;
        let mut absent = Bits::full(strips.span())?;
        match &grid.mask {
            None => (0..=grid.height).flat_map(|y| strips.row(y, grid.width + 1)).for_each(|row| absent.fill(row, 0)),
            Some(mask) => mask.ones().map(|cell| grid.pos(cell)).for_each(|Pos { x, y }| {
                for (x, y) in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
                    absent.clear(strips.at(x as usize, y as usize));
                }
            }),
        }
        Ok(absent)
    }

    #[inline]
    fn edge(&self, post: usize, side: u8) -> usize {
        (2 * self.cell_at(post)).wrapping_add(self.edges[usize::from(side & 3)])
    }

    fn rim(&self, post: usize) -> Sides {
        let own = self.cell_at(post);
        let is_cell_on_right = |side: u8| {
            // The north-west of post 0,0 wraps below zero.
            let node = own.wrapping_sub(Self::back_to_right(&self.grid, side));
            node < self.grid.span() && self.grid.contains(node)
        };
        sides_where(4, |side| is_cell_on_right(side) && !is_cell_on_right(side + 3))
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        let first = self.grid.pos(self.grid.nodes().next().expect("a grid has a cell"));
        std::iter::once(self.strips.at(first.x as usize, first.y as usize))
    }
}
