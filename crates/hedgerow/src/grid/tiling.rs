//! What a grid that is not square has to say about itself: its polygons and where they lie.
//! `mesh` derives all the rest.

use std::{fmt::Debug, ops::Deref};

use kurbo::{Point, Rect};

use super::plane::{Arc, Waypoint, beside, middle_of};
use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
};

/// The most corners that a cell may have: a set of its sides is a byte.
pub(crate) const MOST_CORNERS: usize = 8;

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

    /// On a surface, the one post that stands for all that come together when the sheet is folded.
    fn folded(&self, post: usize) -> usize {
        post
    }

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

    /// A post of the outer wall, given the first cell that is present. In rows, nothing lies above
    /// the first corner of that cell.
    fn outer_post(&self, first: usize) -> usize {
        self.corners(first)[0]
    }

    /// The corners of a cell, for drawing.
    fn polygon(&self, cell: usize) -> Vec<Point> {
        self.corners(cell).iter().map(|&post| self.point(post)).collect()
    }

    /// The middle of a cell, and how far that is from its nearest side.
    fn middle(&self, cell: usize) -> (Point, f64) {
        middle_of(&self.polygon(cell))
    }

    /// The point `out` corridor widths outside the middle of a side that runs clockwise from `from` to `to`.
    fn outside(&self, from: Point, to: Point, out: f64) -> Point {
        beside(from, to, out)
    }

    /// The arc between two neighbouring posts, unless the wall there is straight.
    fn arc(&self, _from: Point, _to: Point) -> Option<Arc> {
        None
    }

    /// The box round the walls, if they bulge beyond their posts, or have seams to be labelled.
    fn bounds(&self) -> Option<Rect> {
        None
    }

    /// Where a way that comes into a cell square to the side at `gate` meets the cell's centre line. `None`
    /// if it comes in along that line, as round a ring.
    fn knee(&self, cell: usize, _gate: Point) -> Option<Point> {
        Some(self.middle(cell).0)
    }

    /// How a route goes on from one cell to its neighbour.
    fn step(&self, _from: usize, to: usize) -> Vec<Waypoint> {
        vec![Waypoint::Straight(self.middle(to).0)]
    }

    /// Whether a route that leads through a cell comes to its middle.
    fn passes_middles(&self) -> bool {
        true
    }

    /// How a route that ends in a cell goes on to its middle, if its last step leaves it short.
    fn arrival(&self, cell: usize) -> Waypoint {
        Waypoint::Straight(self.middle(cell).0)
    }
}
