//! A rectangle of squares whose left edge joins its right, as a cylinder, and whose top joins its bottom too, as a torus.

use std::sync::Arc;

use kurbo::{Point, Rect};

use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    graph::Spot,
    grid::{
        spec::{GridSpec, SEAM_ROOM, SQUARE, Surface},
        tiling::{Corners, Tiling},
    },
};

/// With fewer cells round it, two would be neighbours on both sides.
const LEAST_ROUND: u32 = 3;

pub(crate) const CYLINDER: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Wrapped { size, is_torus: false })),
    surface: Some(Surface::Cylinder),
    check: |size| check(size.width, "a cylinder is at least 3 cells wide"),
    plain_size: Size::new(17, 10),
    size_within: |room| (room.width - 2.0 * SEAM_ROOM, room.height),
    least_cells: 16,
    ..SQUARE
};

pub(crate) const TORUS: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Wrapped { size, is_torus: true })),
    surface: Some(Surface::Torus),
    check: |size| check(size.width.min(size.height), "a torus has at least 3x3 cells"),
    plain_size: Size::new(17, 8),
    size_within: |room| (room.width - 2.0 * SEAM_ROOM, room.height - 2.0 * SEAM_ROOM),
    ..CYLINDER
};

fn check(round: u32, least: &str) -> Result<()> {
    if round < LEAST_ROUND { Err(Error::usage(format!("{least}; choose a larger size"))) } else { Ok(()) }
}

#[derive(Debug)]
struct Wrapped {
    size: Size,
    is_torus: bool,
}

impl Wrapped {
    fn post(&self, x: u32, y: u32) -> usize {
        y as usize * (self.size.width as usize + 1) + x as usize
    }

    fn place(&self, post: usize) -> Pos {
        let posts_in_a_line = self.size.width as usize + 1;
        Pos::at(post % posts_in_a_line, post / posts_in_a_line)
    }
}

impl Tiling for Wrapped {
    fn size(&self) -> Size {
        self.size
    }

    fn post_span(&self) -> usize {
        self.post(self.size.width, self.size.height) + 1
    }

    fn cells_at_a_post(&self) -> usize {
        4
    }

    fn corners(&self, cell: usize) -> Corners {
        let Pos { x, y } = self.pos(cell);
        Corners::of(&[self.post(x, y), self.post(x + 1, y), self.post(x + 1, y + 1), self.post(x, y + 1)])
    }

    fn folded(&self, post: usize) -> usize {
        let Pos { x, y } = self.place(post);
        self.post(x % self.size.width, if self.is_torus { y % self.size.height } else { y })
    }

    fn centre(&self, cell: usize) -> Spot {
        let Pos { x, y } = self.pos(cell);
        (i64::from(x) * 256 + 128, i64::from(y) * 256 + 128)
    }

    fn spot(&self, post: usize) -> Spot {
        let Pos { x, y } = self.place(post);
        (i64::from(x) * 256, i64::from(y) * 256)
    }

    fn point(&self, post: usize) -> Point {
        let Pos { x, y } = self.place(post);
        Point::new(x.into(), y.into())
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        across.min(self.size.width - across) + if self.is_torus { down.min(self.size.height - down) } else { down }
    }

    fn bounds(&self) -> Option<Rect> {
        let walls = Rect::new(0.0, 0.0, self.size.width.into(), self.size.height.into());
        Some(walls.inflate(SEAM_ROOM, if self.is_torus { SEAM_ROOM } else { 0.0 }))
    }
}
