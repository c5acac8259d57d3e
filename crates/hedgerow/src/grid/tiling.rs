//! What a hex, triangle or circle grid has to say about itself: its polygons and where they lie.
//! `mesh` derives all the rest.

use std::{fmt::Debug, ops::Deref};

use super::plane::Point;
use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
};

/// The most corners that a cell may have.
pub(crate) const MOST_CORNERS: usize = 6;

/// The posts of one cell, clockwise. Side `i` runs from corner `i` to the next.
pub(crate) struct Corners {
    posts: [usize; MOST_CORNERS],
    len: usize,
}

impl Corners {
    pub fn of(posts: &[usize]) -> Self {
        let mut corners = Self { posts: [0; MOST_CORNERS], len: posts.len() };
        corners.posts[..posts.len()].copy_from_slice(posts);
        corners
    }

    /// The two posts of a side.
    pub fn side(&self, side: usize) -> (usize, usize) {
        (self[side], self[if side + 1 == self.len { 0 } else { side + 1 }])
    }
}

impl Deref for Corners {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.posts[..self.len]
    }
}

/// Cells are numbered in reading order, and posts by any small integer key.
pub(crate) trait Tiling: Debug + Send + Sync {
    /// The longest row and the number of rows.
    fn size(&self) -> Size;

    fn cell_count(&self) -> usize {
        self.size().area() as usize
    }

    fn post_span(&self) -> usize;

    /// The most cells that meet at one post.
    fn cells_at_a_post(&self) -> usize;

    fn corners(&self, cell: usize) -> Corners;

    fn pos(&self, cell: usize) -> Pos {
        let width = self.size().width as usize;
        Pos::at(cell % width, cell / width)
    }

    fn cell(&self, pos: Pos) -> Option<usize> {
        let Size { width, height } = self.size();
        (pos.x < width && pos.y < height).then(|| (pos.y * width + pos.x) as usize)
    }

    fn centre(&self, cell: usize) -> Spot;

    /// Where a post stands, for deciding a maze.
    fn spot(&self, post: usize) -> Spot;

    /// Where a post stands, for drawing.
    fn point(&self, post: usize) -> Point;

    /// A number of steps that no route between two cells can beat.
    fn least_steps(&self, from: Pos, to: Pos) -> u32;

    /// The number of rings, if the tiling is drawn in rings round the point `(rings, rings)`.
    fn rings(&self) -> Option<usize> {
        None
    }
}
