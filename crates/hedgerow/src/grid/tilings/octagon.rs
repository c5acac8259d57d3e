//! Octagons and small squares, which alternate like the squares of a chessboard, with an octagon at
//! 0,0. An octagon touches four squares, and the four octagons at its corners.
//!
//! Where four cells of the chessboard meet, two octagons share a slanted side. Its upper post is a
//! corner of the square above, and its lower post of the square below. Side 0 faces north.

use std::sync::Arc;

use kurbo::Point;

use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
    grid::{
        spec::{GridSpec, SQUARE, same_colour_as_origin},
        tiling::{Corners, Tiling},
    },
};

/// How far an octagon reaches past its place on the chessboard: (√2 − 1) / 2 of a cell size, and
/// near enough that in 256ths.
const BULGE: f64 = (std::f64::consts::SQRT_2 - 1.0) / 2.0;
const BULGE_SPOTS: i64 = 53;

const UPPER: usize = 0;
const LOWER: usize = 1;

pub(crate) const SPEC: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Octagon(size))),
    most_sides: 8,
    has_diagonals: true,
    repeats_from: same_colour_as_origin,
    // Odd sizes have an octagon in every corner.
    plain_size: Size::new(15, 9),
    even_size: |rows| Size::new(rows | 1, rows | 1),
    size_within: |kurbo::Size { width, height }| (odd_below(width - 2.0 * BULGE), odd_below(height - 2.0 * BULGE)),
    // The side of a square.
    narrowest: 1.0 - 2.0 * BULGE,
    route_room: 0.8,
    ribbon: 0.58,
    least_cells: 25,
    shape_cells: 130,
    ..SQUARE
};

fn odd_below(length: f64) -> f64 {
    ((length - 1.0) / 2.0).floor() * 2.0 + 1.0
}

#[derive(Debug)]
struct Octagon(Size);

impl Octagon {
    /// A post at the top left of the chessboard's square `x,y`.
    fn post(&self, x: u32, y: u32, which: usize) -> usize {
        2 * (y as usize * (self.0.width as usize + 1) + x as usize) + which
    }

    /// The corner of the chessboard that a post belongs to, and which way it lies from there.
    fn place(&self, post: usize) -> (Spot, Spot) {
        let corners_in_a_line = self.0.width as usize + 1;
        let (x, y) = ((post / 2 % corners_in_a_line) as i64, (post / 2 / corners_in_a_line) as i64);
        let down = if post % 2 == LOWER { 1 } else { -1 };
        let square_is_below_right = (x + y) % 2 == 1;
        ((x, y), (if square_is_below_right { down } else { -down }, down))
    }
}

impl Tiling for Octagon {
    fn size(&self) -> Size {
        self.0
    }

    fn post_span(&self) -> usize {
        self.post(self.0.width, self.0.height, LOWER) + 1
    }

    fn cells_at_a_post(&self) -> usize {
        3
    }

    fn corners(&self, cell: usize) -> Corners {
        let Pos { x, y } = self.pos(cell);
        let post = |right, down, which| self.post(x + right, y + down, which);
        if (x + y) % 2 == 1 {
            return Corners::of(&[post(0, 0, LOWER), post(1, 0, LOWER), post(1, 1, UPPER), post(0, 1, UPPER)]);
        }
        Corners::of(&[
            post(0, 0, UPPER),
            post(1, 0, UPPER),
            post(1, 0, LOWER),
            post(1, 1, UPPER),
            post(1, 1, LOWER),
            post(0, 1, LOWER),
            post(0, 1, UPPER),
            post(0, 0, LOWER),
        ])
    }

    fn centre(&self, cell: usize) -> Spot {
        let Pos { x, y } = self.pos(cell);
        (i64::from(x) * 256 + 128 + BULGE_SPOTS, i64::from(y) * 256 + 128 + BULGE_SPOTS)
    }

    fn spot(&self, post: usize) -> Spot {
        let ((x, y), (across, down)) = self.place(post);
        (x * 256 + (1 + across) * BULGE_SPOTS, y * 256 + (1 + down) * BULGE_SPOTS)
    }

    fn point(&self, post: usize) -> Point {
        let ((x, y), (across, down)) = self.place(post);
        Point::new(x as f64 + (1 + across) as f64 * BULGE, y as f64 + (1 + down) as f64 * BULGE)
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
    }
}
