//! Equilateral triangles in rows, with 0,0 pointing up. A row is one corridor high.
//!
//! Posts lie on the lines between rows, at every other half side. Side 0 is the right side of a
//! triangle that points up, and the top of one that points down.

use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
    grid::{
        plane::Point,
        tiling::{Corners, Tiling},
    },
};

/// Half the length of a side: 256 / √3, near enough.
const HALF_SIDE: i64 = 148;

#[derive(Debug)]
pub(crate) struct Triangle(pub Size);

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
        (across as f64 / 3f64.sqrt(), down as f64)
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
    }
}
