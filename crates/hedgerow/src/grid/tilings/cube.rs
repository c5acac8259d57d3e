//! The six faces of a cube, unfolded into a cross that is three faces wide and four high.
//!
//! In space x goes right, y down and z away, and the cube reaches from 0 to its side on each axis.

use std::sync::Arc;

use kurbo::{Point, Rect};

use crate::{
    base::{
        error::Error,
        pos::{Pos, Size},
    },
    graph::Spot,
    grid::{
        spec::{GridSpec, SEAM_ROOM, SQUARE, Surface},
        tiling::{Corners, Tiling},
    },
};

pub(crate) const SPEC: GridSpec = GridSpec {
    tiling: Some(|size| Arc::new(Cube { side: size.height })),
    surface: Some(Surface::Cube),
    check: |size| match size.height {
        1 => Err(Error::usage("a cube has at least 2 cells along each edge; choose a larger size")),
        _ => Ok(()),
    },
    plain_size: Size::new(5, 5),
    shaped_size: Size::new(5, 5),
    size_within: |room| {
        let side = ((room.width - 2.0 * SEAM_ROOM) / 3.0)
            .min((room.height - 2.0 * SEAM_ROOM) / 4.0)
            .min((room.height - SEAM_ROOM) / (4.0 + TAB));
        (side, side)
    },
    least_cells: 24,
    ..SQUARE
};

/// A tab reaches this share of a face beyond it, or as far as the labels of the seams.
const TAB: f64 = 0.16;

/// A point or a direction in space.
pub(crate) type Vertex = [i64; 3];

struct CubeFace {
    /// Its column and its row in the net.
    place: (u32, u32),
    /// The corner of a cube of side 1 that is its top left, and the directions of its rows and its columns.
    origin: Vertex,
    right: Vertex,
    down: Vertex,
}

/// Top, left, front, right, bottom and back.
const FACES: [CubeFace; 6] = [
    CubeFace { place: (1, 0), origin: [0, 0, 1], right: [1, 0, 0], down: [0, 0, -1] },
    CubeFace { place: (0, 1), origin: [0, 0, 1], right: [0, 0, -1], down: [0, 1, 0] },
    CubeFace { place: (1, 1), origin: [0, 0, 0], right: [1, 0, 0], down: [0, 1, 0] },
    CubeFace { place: (2, 1), origin: [1, 0, 0], right: [0, 0, 1], down: [0, 1, 0] },
    CubeFace { place: (1, 2), origin: [0, 1, 0], right: [1, 0, 0], down: [0, 0, 1] },
    CubeFace { place: (1, 3), origin: [0, 1, 1], right: [1, 0, 0], down: [0, -1, 0] },
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cube {
    /// The cells along an edge.
    pub side: u32,
}

impl Cube {
    pub fn frame(self) -> Size {
        Size::new(self.side.saturating_mul(3), self.side.saturating_mul(4))
    }

    pub fn tab_depth(self) -> f64 {
        (TAB * f64::from(self.side)).max(SEAM_ROOM)
    }

    /// The squares of the net.
    #[cfg(feature = "art")]
    pub fn faces(self) -> [Rect; 6] {
        let side = f64::from(self.side);
        FACES.map(|CubeFace { place: (x, y), .. }| {
            Rect::from_origin_size((f64::from(x) * side, f64::from(y) * side), (side, side))
        })
    }

    /// Where a point of the net lies in space, both in half cells. It has to be on a face.
    pub fn in_space(self, x: u32, y: u32) -> Option<Vertex> {
        let length = 2 * i64::from(self.side);
        FACES.iter().find_map(|face| {
            let within = |at: u32, place: u32| {
                Some(i64::from(at) - length * i64::from(place)).filter(|at| (0..=length).contains(at))
            };
            let (across, down) = within(x, face.place.0).zip(within(y, face.place.1))?;
            Some([0, 1, 2].map(|axis| length * face.origin[axis] + across * face.right[axis] + down * face.down[axis]))
        })
    }

    /// The middle of a cell in space, in half cells.
    pub fn middle_in_space(self, pos: Pos) -> Vertex {
        self.in_space(2 * pos.x + 1, 2 * pos.y + 1).expect("a cell is on a face")
    }

    fn post(self, x: u32, y: u32) -> usize {
        y as usize * (3 * self.side as usize + 1) + x as usize
    }

    fn place(self, post: usize) -> Pos {
        let posts_in_a_line = 3 * self.side as usize + 1;
        Pos::at(post % posts_in_a_line, post / posts_in_a_line)
    }
}

impl Tiling for Cube {
    fn size(&self) -> Size {
        self.frame()
    }

    fn cell_count(&self) -> usize {
        6 * (self.side as usize).pow(2)
    }

    fn post_span(&self) -> usize {
        self.post(3 * self.side, 4 * self.side) + 1
    }

    fn cells_at_a_post(&self) -> usize {
        4
    }

    fn corners(&self, cell: usize) -> Corners {
        let Pos { x, y } = self.pos(cell);
        Corners::of(&[self.post(x, y), self.post(x + 1, y), self.post(x + 1, y + 1), self.post(x, y + 1)])
    }

    fn folded(&self, post: usize) -> usize {
        let (Pos { x, y }, side) = (self.place(post), i64::from(self.side));
        let point = self.in_space(2 * x, 2 * y).expect("a corner is on a face").map(|at| at / 2);
        let on_face = |face: &CubeFace| {
            let offset = [0, 1, 2].map(|axis| point[axis] - side * face.origin[axis]);
            let [across, down] =
                [face.right, face.down].map(|way| (0..3).map(|axis| offset[axis] * way[axis]).sum::<i64>());
            let is_on_it = (0..3).all(|axis| offset[axis] == across * face.right[axis] + down * face.down[axis]);
            is_on_it
                .then(|| self.post(face.place.0 * self.side + across as u32, face.place.1 * self.side + down as u32))
        };
        FACES.iter().find_map(on_face).expect("it came from a face")
    }

    fn pos(&self, cell: usize) -> Pos {
        let (side, face) = (self.side as usize, (self.side as usize).pow(2));
        match cell / face {
            0 => Pos::at(side + cell % side, cell / side),
            1..4 => Pos::at((cell - face) % (3 * side), side + (cell - face) / (3 * side)),
            _ => Pos::at(side + cell % side, cell / side - 2 * side),
        }
    }

    fn cell(&self, pos: Pos) -> Option<usize> {
        let (side, x, y) = (self.side as usize, pos.x as usize, pos.y as usize);
        match (x / side, y / side) {
            (1, 0) => Some(y * side + x - side),
            (0..3, 1) => Some(side * side + (y - side) * 3 * side + x),
            (1, 2..4) => Some((y + 2 * side) * side + x - side),
            _ => None,
        }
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
        // Each step moves by two half cells along the axes, also round an edge.
        let (from, to) = (self.middle_in_space(from), self.middle_in_space(to));
        ((0..3).map(|axis| from[axis].abs_diff(to[axis])).sum::<u64>() / 2) as u32
    }

    fn bounds(&self) -> Option<Rect> {
        let Size { width, height } = self.frame();
        Some(Rect::new(-SEAM_ROOM, -self.tab_depth(), f64::from(width) + SEAM_ROOM, f64::from(height) + SEAM_ROOM))
    }
}
