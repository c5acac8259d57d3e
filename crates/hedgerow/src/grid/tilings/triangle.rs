//! Equilateral triangles in rows, with 0,0 pointing up. A row is one corridor high.
//!
//! Posts lie on the lines between rows, at every other half side. Side 0 is the right side of a
//! triangle that points up, and the top of one that points down.

use std::sync::Arc;

use kurbo::Point;

use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    graph::Spot,
    grid::{
        plane::Waypoint,
        spec::{GridSpec, SQUARE, same_colour_as_origin},
        tiling::{Corners, Tiling},
    },
};

/// Half the length of a side: 256 / √3, near enough.
const HALF_SIDE: i64 = 148;

pub(crate) const SPEC: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Triangle(size))),
    most_sides: 3,
    check,
    repeats_from: same_colour_as_origin,
    least_width: 2,
    plain_size: Size::new(29, 8),
    shaped_size: Size::new(29, 17),
    // An odd number of columns makes both ends of a row alike. There are √3 to a cell size.
    even_size: |rows| Size::new((rows * 7 / 4) | 1, rows),
    size_within: |kurbo::Size { width, height }| (((width * 1.732 - 2.0) / 2.0).floor() * 2.0 + 1.0, height),
    // The circle within a triangle.
    narrowest: 0.667,
    route_room: 0.8,
    ribbon: 0.54,
    least_cells: 70,
    shape_cells: 150,
    ..SQUARE
};

fn check(size: Size) -> Result<()> {
    if size.width == 1 && size.height > 2 {
        return Err(Error::usage(format!("the triangles of {size} cannot all connect; make it at least 2 wide")));
    }
    Ok(())
}

#[derive(Debug)]
struct Triangle(Size);

impl Triangle {
    fn posts_in_a_line(&self) -> usize {
        (self.0.width as usize + 3) / 2
    }

    /// A post's place in half sides across and rows down.
    fn key(&self, post: usize) -> (i64, i64) {
        let (place, line) = (post % self.posts_in_a_line(), post / self.posts_in_a_line());
        ((2 * place + (line + 1) % 2) as i64, line as i64)
    }
}

fn points_up(pos: Pos) -> bool {
    (pos.x + pos.y).is_multiple_of(2)
}

impl Tiling for Triangle {
    fn size(&self) -> Size {
        self.0
    }

    fn post_span(&self) -> usize {
        self.posts_in_a_line() * (self.0.height as usize + 1)
    }

    fn cells_at_a_post(&self) -> usize {
        6
    }

    fn corners(&self, cell: usize) -> Corners {
        let pos @ Pos { x, y } = self.pos(cell);
        let post = |across: u32, line: u32| line as usize * self.posts_in_a_line() + across as usize / 2;
        if points_up(pos) {
            Corners::of(&[post(x + 1, y), post(x + 2, y + 1), post(x, y + 1)])
        } else {
            Corners::of(&[post(x, y), post(x + 2, y), post(x + 1, y + 1)])
        }
    }

    fn centre(&self, cell: usize) -> Spot {
        let pos = self.pos(cell);
        (i64::from(pos.x + 1) * HALF_SIDE, i64::from(pos.y) * 256 + if points_up(pos) { 171 } else { 85 })
    }

    fn spot(&self, post: usize) -> Spot {
        let (across, down) = self.key(post);
        (across * HALF_SIDE, down * 256)
    }

    fn point(&self, post: usize) -> Point {
        let (across, down) = self.key(post);
        Point::new(across as f64 / 3f64.sqrt(), down as f64)
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
    }

    /// From one side of a triangle to the next is a gentler way than by its middle.
    fn step(&self, from: usize, to: usize) -> Vec<Waypoint> {
        vec![Waypoint::Straight(self.middle(from).0.lerp(self.middle(to).0, 0.5))]
    }

    fn passes_middles(&self) -> bool {
        false
    }
}
