//! Hexagons with pointed tops, odd rows shifted right by half a cell.
//!
//! Posts lie on zigzag lines, one above each row and one below the last, half a cell apart.
//! Side 0 faces north-east.

use std::sync::Arc;

use kurbo::Point;

use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
    grid::{
        spec::{GridSpec, SQUARE},
        tiling::{Corners, Tiling},
    },
};

/// Half the length of a side: 256 / √12, near enough.
const HALF_SIDE: i64 = 74;

pub(crate) const SPEC: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Hex(size))),
    most_sides: 6,
    has_diagonals: true,
    repeats_from: |pos| Pos::new(pos.x, pos.y - pos.y % 2),
    plain_size: Size::new(18, 10),
    shaped_size: Size::new(18, 21),
    even_size: |columns| Size::new(columns, columns + columns / 7),
    // Odd rows stand out by half a cell. Rows are √3/2 apart, and their tips add a third of that.
    size_within: |kurbo::Size { width, height }| (width - 0.5, (height - 0.29) / 0.867),
    // The side of a hexagon.
    narrowest: 0.577,
    route_room: 0.8,
    ribbon: 0.68,
    least_cells: 19,
    ..SQUARE
};

#[derive(Debug)]
struct Hex(Size);

impl Hex {
    fn posts_in_a_line(&self) -> usize {
        2 * self.0.width as usize + 2
    }

    /// A post's place in half cells across and half sides down.
    fn key(&self, post: usize) -> (i64, i64) {
        let (across, line) = (post % self.posts_in_a_line(), post / self.posts_in_a_line());
        (across as i64, (3 * line + (across + line + 1) % 2) as i64)
    }
}

impl Tiling for Hex {
    fn size(&self) -> Size {
        self.0
    }

    fn post_span(&self) -> usize {
        self.posts_in_a_line() * (self.0.height as usize + 1)
    }

    fn cells_at_a_post(&self) -> usize {
        3
    }

    fn corners(&self, cell: usize) -> Corners {
        let Pos { x, y } = self.pos(cell);
        let top = y as usize * self.posts_in_a_line() + (2 * x + 1 + y % 2) as usize;
        let bottom = top + self.posts_in_a_line();
        Corners::of(&[top, top + 1, bottom + 1, bottom, bottom - 1, top - 1])
    }

    fn centre(&self, cell: usize) -> Spot {
        let Pos { x, y } = self.pos(cell);
        (i64::from(2 * x + 1 + y % 2) * 128, i64::from(3 * y + 2) * HALF_SIDE)
    }

    fn spot(&self, post: usize) -> Spot {
        let (across, down) = self.key(post);
        (across * 128, down * HALF_SIDE)
    }

    fn point(&self, post: usize) -> Point {
        let (across, down) = self.key(post);
        Point::new(across as f64 / 2.0, down as f64 / 12f64.sqrt())
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        let down = from.y.abs_diff(to.y);
        let half_cells = (2 * from.x + from.y % 2).abs_diff(2 * to.x + to.y % 2);
        down + half_cells.saturating_sub(down) / 2
    }
}
