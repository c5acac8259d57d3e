//! The edges of a set of pixels as closed lines, with the staircase smoothed away and the corners kept.

use crate::{
    base::error::Result,
    raster::{
        field::Field,
        subpixel::{Point, between, distance},
    },
};

/// A corner turns by at least this angle between the points so many steps before and after it.
const LEAST_TURN: f64 = 0.62;
const STEPS: usize = 8;
/// Twice as far out a curve has turned twice as much, and a corner at most this many times.
const MOST_GROWTH: f64 = 1.5;
/// The farthest that the true tip of a corner lies from its last pixel.
const LOST_TIP: f64 = 4.0;
const SMOOTHINGS: usize = 6;

pub(super) struct Edging {
    /// One for each side of a pixel.
    pub points: Vec<Point>,
    pub corners: Vec<usize>,
}

/// The field is unset all along its edge.
pub(super) fn contours(inside: &Field<bool>) -> Result<Vec<Edging>> {
    let (mut is_traced, mut contours) = (inside.map(|_, _| false)?, Vec::new());
    for i in inside.width..inside.values.len() {
        if !inside[i] || inside[i - inside.width] || is_traced[i] {
            continue;
        }
        // Clockwise along the top of this pixel, with the inside on the right.
        let (start, mut points) = ((inside.pixel(i), (1, 0)), Vec::new());
        let (mut pixel, mut way) = start;
        while points.is_empty() || (pixel, way) != start {
            let left = (way.1, -way.0);
            is_traced[pixel] |= way == (1, 0);
            points.push((pixel.0 as f64 + (1 + left.0) as f64 / 2.0, pixel.1 as f64 + (1 + left.1) as f64 / 2.0));
            let ahead = (pixel.0 + way.0, pixel.1 + way.1);
            let round = (ahead.0 + left.0, ahead.1 + left.1);
            (pixel, way) = match (inside.get(ahead), inside.get(round)) {
                (Some(true), Some(true)) => (round, left),
                (Some(true), _) => (ahead, way),
                _ => (pixel, (-way.1, way.0)),
            };
        }
        if points.len() > 2 * STEPS {
            contours.push(Edging::new(points));
        }
    }
    Ok(contours)
}

fn heading(from: Point, to: Point) -> Point {
    (to.0 - from.0, to.1 - from.1)
}

fn cross(one: Point, other: Point) -> f64 {
    one.0 * other.1 - one.1 * other.0
}

impl Edging {
    fn new(mut points: Vec<Point>) -> Self {
        let count = points.len();
        let round = |i: usize, steps: usize| [points[(i + count - steps) % count], points[(i + steps) % count]];
        let turn = |i: usize, steps: usize| {
            let [before, after] = round(i, steps);
            let (one, other) = (heading(before, points[i]), heading(points[i], after));
            cross(one, other).atan2(one.0 * other.0 + one.1 * other.1).abs()
        };
        let turns: Vec<_> = (0..count).map(|i| turn(i, STEPS)).collect();
        let is_corner = |&i: &usize| {
            let mut near = (count - STEPS..=count + STEPS).map(|offset| (i + offset) % count);
            turns[i] > LEAST_TURN
                && turn(i, 2 * STEPS) < MOST_GROWTH * turns[i]
                && near.all(|other| (turns[other], other) <= (turns[i], i))
        };
        let corners: Vec<_> = (0..count).filter(is_corner).collect();
        // The tip is where the two sides would meet.
        let tip = |&i: &usize| {
            let ([near_before, near_after], [far_before, far_after]) = (round(i, 3), round(i, 2 * STEPS));
            let (one, other) = (heading(far_before, near_before), heading(far_after, near_after));
            let tip =
                between(far_before, near_before, cross(heading(far_before, far_after), other) / cross(one, other));
            if distance(tip, points[i]) < LOST_TIP { tip } else { points[i] }
        };
        let tips: Vec<_> = corners.iter().map(tip).collect();
        for _ in 0..SMOOTHINGS {
            let mean = |i: usize| {
                between(points[i], between(points[(i + count - 1) % count], points[(i + 1) % count], 0.5), 0.5)
            };
            points = (0..count).map(mean).collect();
            corners.iter().zip(&tips).for_each(|(&i, &tip)| points[i] = tip);
        }
        Self { points, corners }
    }
}
