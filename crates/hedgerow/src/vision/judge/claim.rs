//! What a reading says of a picture, in the plain terms in which it is judged.

use crate::raster::{
    field::{Field, Pixel},
    subpixel::{Point, between, distance},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClaimKind {
    /// Blocks on a lattice, which may make rooms and caves as well as corridors.
    Tiles,
    /// Walls on a lattice.
    Cells,
    /// Walls of any course.
    Free,
}

#[derive(Clone)]
pub(crate) struct FloorClaim {
    pub kind: ClaimKind,
    /// Where one can walk, with `step` pixels of the picture to each of its own.
    pub floor: Field<bool>,
    pub step: f64,
    /// In the floor's pixels: the widths of a corridor and of a wall, and how far the floor keeps off the walls.
    pub corridor: f64,
    pub stroke: f64,
    pub inset: f64,
    /// Whether it has a door or a pair of marks, as the inside of a wall never has.
    pub has_ends: bool,
    pub doors: usize,
    /// Where one passage goes under another, in the floor's pixels.
    pub bridges: Vec<Point>,
}

impl FloorClaim {
    pub(super) fn pitch(&self) -> f64 {
        self.corridor + self.stroke
    }

    /// Two doors may lead to the corridor that a frame makes. More lead to a row of cells that was missed.
    pub fn may_be_framed(&self) -> bool {
        self.doors <= 2
    }

    /// Points at even steps of `spacing` along a line of the picture, in the floor's pixels.
    pub(super) fn paced(&self, line: &[Point], spacing: f64) -> Vec<Point> {
        let own = |&(x, y): &Point| (x / self.step, y / self.step);
        let (mut points, mut ahead) = (Vec::new(), 0.0);
        for pair in line.windows(2) {
            let (from, to) = (own(&pair[0]), own(&pair[1]));
            let length = distance(from, to);
            while ahead < length {
                points.push(between(from, to, ahead / length));
                ahead += spacing;
            }
            ahead -= length;
        }
        points.extend(line.last().map(own));
        points
    }

    /// The pixels whose middles are within `radius` of a point.
    pub(super) fn disc(&self, (x, y): Point, radius: f64) -> impl Iterator<Item = Pixel> + use<> {
        let corner = |way: f64| ((x + way).floor() as i64, (y + way).floor() as i64);
        let is_near =
            move |&(u, v): &Pixel| (u as f64 + 0.5 - x).powi(2) + (v as f64 + 0.5 - y).powi(2) <= radius * radius;
        self.floor.within(corner(-radius), corner(radius)).filter(is_near)
    }
}
