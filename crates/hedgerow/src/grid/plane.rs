//! Points and arcs, in floats. They are for drawing, and never decide a maze.

use std::{
    f64::consts::{FRAC_PI_2, TAU},
    fmt::Debug,
};

/// Part of a circle. Angles are in radians, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc {
    pub centre: Point,
    pub radius: f64,
    pub from: f64,
    pub sweep: f64,
}

pub(crate) fn polar(centre: Point, radius: f64, angle: f64) -> Point {
    (centre.0 + radius * angle.sin(), centre.1 - radius * angle.cos())
}

pub(crate) fn angle_of(centre: Point, point: Point) -> f64 {
    (point.0 - centre.0).atan2(centre.1 - point.1)
}

/// The turn from one angle to another, the shorter way round.
pub(crate) fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The point `share` of the way from `a` to `b`.
pub(crate) fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// Whether `b` lies on the straight way from `a` to `c`.
pub(crate) fn is_straight(a: Point, b: Point, c: Point) -> bool {
    let (first, second) = ((b.0 - a.0, b.1 - a.1), (c.0 - b.0, c.1 - b.1));
    let (across, along) = (first.0 * second.1 - first.1 * second.0, first.0 * second.0 + first.1 * second.1);
    across.abs() <= 1e-6 * along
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

/// A point for drawing, in corridor widths, with y downwards. It never decides a maze.
pub(crate) type Point = (f64, f64);

/// The middle of a polygon, and how far that is from its first side.
pub(crate) fn middle_of(corners: &[Point]) -> (Point, f64) {
    let count = corners.len() as f64;
    let mean = corners.iter().fold((0.0, 0.0), |sum, corner| (sum.0 + corner.0 / count, sum.1 + corner.1 / count));
    (mean, distance(mean, between(corners[0], corners[1], 0.5)))
}

/// The point `out` to the left of the middle of the way from `from` to `to`.
pub(crate) fn beside(from: Point, to: Point, out: f64) -> Point {
    polar(between(from, to, 0.5), out, (to.1 - from.1).atan2(to.0 - from.0))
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

/// The distance from a point to the nearest of the line between two others.
pub(crate) fn distance_to_line(point: Point, from: Point, to: Point) -> f64 {
    let (way, off) = ((to.0 - from.0, to.1 - from.1), (point.0 - from.0, point.1 - from.1));
    let share =
        ((off.0 * way.0 + off.1 * way.1) / (way.0 * way.0 + way.1 * way.1).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    ((off.0 - share * way.0).powi(2) + (off.1 - share * way.1).powi(2)).sqrt()
}
