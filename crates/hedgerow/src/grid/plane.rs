//! Arcs and angles on a page, where y goes down and angles turn clockwise from the top. They are floats, for
//! drawing, and never decide a maze.

use std::{
    f64::consts::{FRAC_PI_2, TAU},
    fmt::Debug,
};

use kurbo::{Point, Vec2};

/// Part of a circle. Angles are in radians, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc {
    pub centre: Point,
    pub radius: f64,
    pub from: f64,
    pub sweep: f64,
}

pub(crate) fn polar(centre: Point, radius: f64, angle: f64) -> Point {
    centre + radius * Vec2::new(angle.sin(), -angle.cos())
}

pub(crate) fn angle_of(centre: Point, point: Point) -> f64 {
    (point.x - centre.x).atan2(centre.y - point.y)
}

/// The turn from one angle to another, the shorter way round.
pub(crate) fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0
}

/// Whether `b` lies on the straight way from `a` to `c`.
pub(crate) fn is_straight(a: Point, b: Point, c: Point) -> bool {
    (b - a).cross(c - b).abs() <= 1e-6 * (b - a).dot(c - b)
}

impl Arc {
    pub fn at(self, share: f64) -> Point {
        polar(self.centre, self.radius, self.from + self.sweep * share)
    }

    /// The arc in equal pieces of at most a quarter turn.
    pub fn quarters(self) -> impl Iterator<Item = Self> {
        let count = (self.sweep.abs() / FRAC_PI_2 - 1e-9).ceil().max(1.0);
        let sweep = self.sweep / count;
        (0..count as u32).map(move |i| Self { from: self.from + sweep * f64::from(i), sweep, ..self })
    }

    /// Cubic curves that follow the arc: the two control points and the end of each.
    #[cfg(any(feature = "png", feature = "pdf"))]
    pub fn cubics(self) -> impl Iterator<Item = [Point; 3]> {
        self.quarters().map(|arc| {
            let reach = arc.radius * 4.0 / 3.0 * (arc.sweep / 4.0).tan();
            let (start, end) = (arc.at(0.0), arc.at(1.0));
            [polar(start, reach, arc.from + FRAC_PI_2), polar(end, reach, arc.from + arc.sweep - FRAC_PI_2), end]
        })
    }
}

/// The middle of a polygon, and how far that is from its first side.
pub(crate) fn middle_of(corners: &[Point]) -> (Point, f64) {
    let count = corners.len() as f64;
    let mean = corners.iter().fold(Point::ZERO, |sum, corner| sum + (corner.x / count, corner.y / count));
    (mean, mean.distance(corners[0].lerp(corners[1], 0.5)))
}

/// The point `out` to the left of the middle of the way from `from` to `to`.
pub(crate) fn beside(from: Point, to: Point, out: f64) -> Point {
    polar(from.lerp(to, 0.5), out, (to - from).angle())
}

/// Where the line of a route goes next.
#[derive(Clone, Copy)]
pub(crate) enum Waypoint {
    Straight(Point),
    /// Round `centre`, until it is in line with `towards`.
    Round {
        centre: Point,
        towards: Point,
    },
    /// Towards or away from `centre`, until it is as far from it as `level` is.
    Radial {
        centre: Point,
        level: Point,
    },
}
