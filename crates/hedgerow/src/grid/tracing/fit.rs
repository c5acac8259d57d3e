//! Fitting a spline with few knots to a contour. Corners and long straight lines get theirs first. More are
//! added where the curve strays, and then all that can be spared are taken out.

use std::collections::BTreeMap;

use super::contours::Edging;
use crate::{
    grid::smooth::{
        silhouette::{Cubic, FINE, Knot},
        vector::Vector,
    },
    raster::subpixel::{Point, distance_to_line},
};

/// The points of the lattice to a pixel.
const LATTICE: f64 = 1.5;
/// A stretch of this many points that stays within this many pixels of its chord is a straight line.
/// Only a curve far larger than the picture would do that.
const LEAST_LINE: usize = 90;
const STRAIGHT: f64 = 0.7;
/// No two knots are nearer than this many points.
const LEAST_GAP: usize = 3;
/// The lines that stand for a curve when its error is measured, and the most points that are measured.
const CHORDS: i64 = 16;
const PROBES: usize = 48;

struct Fitter<'a> {
    points: &'a [Point],
    /// The point that each knot stands on, rising.
    places: Vec<usize>,
    knots: Vec<Knot>,
}

pub(super) fn fit(contour: &Edging, tolerance: f64) -> Vec<Knot> {
    let mut fitter = Fitter { points: &contour.points, places: Vec::new(), knots: Vec::new() };
    let mut first: BTreeMap<_, _> = contour.corners.iter().map(|&place| (place, (true, false))).collect();
    for (from, to) in fitter.lines(&contour.corners) {
        first.entry(from).or_default().1 = true;
        first.entry(to).or_default();
    }
    if first.len() < 3 {
        let from = first.keys().next().copied().unwrap_or(0);
        first.values_mut().for_each(|flags| flags.1 = false);
        (0..3).for_each(|third| {
            _ = first.entry((from + third * contour.points.len() / 3) % contour.points.len()).or_default()
        });
    }
    for (place, (is_corner, goes_straight)) in first {
        fitter.insert(place, Knot { is_corner, goes_straight, ..fitter.knot(place) });
    }
    loop {
        let strays =
            (0..fitter.knots.len()).filter(|&i| fitter.span(i) >= 2 * LEAST_GAP && fitter.error(i) > tolerance);
        let middles: Vec<_> = strays.map(|i| (fitter.places[i] + fitter.span(i) / 2) % contour.points.len()).collect();
        if middles.is_empty() {
            break;
        }
        middles.into_iter().for_each(|place| _ = fitter.insert(place, fitter.knot(place)));
    }
    for _ in 0..2 {
        let places = fitter.places.clone();
        places.into_iter().for_each(|place| fitter.try_without(place, tolerance));
    }
    fitter.knots
}

impl Fitter<'_> {
    fn point(&self, place: usize) -> Point {
        self.points[place % self.points.len()]
    }

    fn knot(&self, place: usize) -> Knot {
        let (x, y) = self.point(place);
        Knot {
            at: Vector((x * LATTICE).round() as i64, (y * LATTICE).round() as i64),
            is_corner: false,
            goes_straight: false,
        }
    }

    fn insert(&mut self, place: usize, knot: Knot) -> usize {
        let i = self.places.partition_point(|&other| other < place);
        self.places.insert(i, place);
        self.knots.insert(i, knot);
        i
    }

    fn remove(&mut self, i: usize) -> (usize, Knot) {
        (self.places.remove(i), self.knots.remove(i))
    }

    /// The points from knot `i` to the next.
    fn span(&self, i: usize) -> usize {
        (self.places[(i + 1) % self.places.len()] + self.points.len() - self.places[i]) % self.points.len()
    }

    fn probes(&self, from: usize, span: usize) -> impl Iterator<Item = Point> {
        (from..from + span).step_by(span.div_ceil(PROBES).max(1)).map(|place| self.point(place))
    }

    /// How far the contour strays from the curve after knot `i`, in pixels.
    fn error(&self, i: usize) -> f64 {
        let (curve, scale) = (Cubic::after(&self.knots, i), LATTICE * FINE as f64);
        let line: Vec<_> = (0..=CHORDS)
            .map(|step| curve.at(step, CHORDS))
            .map(|at| (at.0 as f64 / scale, at.1 as f64 / scale))
            .collect();
        let off =
            |point| line.windows(2).map(|ends| distance_to_line(point, ends[0], ends[1])).fold(f64::MAX, f64::min);
        self.probes(self.places[i], self.span(i)).map(off).fold(0.0, f64::max)
    }

    /// The first and last points of the straight lines, which are chosen longest first.
    fn lines(&self, corners: &[usize]) -> Vec<(usize, usize)> {
        let count = self.points.len();
        let is_straight = |from: usize, span: usize| {
            self.probes(from, span)
                .all(|point| distance_to_line(point, self.point(from), self.point(from + span)) < STRAIGHT)
        };
        let longest = |from: usize| {
            let next = corners
                .iter()
                .map(|corner| (corner + count - 1 - from) % count + 1)
                .min()
                .unwrap_or(count)
                .min(count / 2);
            let spans = (LEAST_LINE..next).step_by(4).chain((next >= LEAST_LINE).then_some(next));
            let span = spans.take_while(|&span| is_straight(from, span)).last()?;
            Some((if next < span + 2 * LEAST_GAP { next } else { span }, from))
        };
        let is_clear = |place: &usize| corners.iter().all(|corner| (place + count - corner) % count > 4 * LEAST_GAP);
        let mut found: Vec<_> =
            (0..count).step_by(12).filter(is_clear).chain(corners.iter().copied()).filter_map(longest).collect();
        found.sort_unstable();
        let (mut is_taken, mut lines) = (vec![false; count], Vec::new());
        for (span, from) in found.into_iter().rev() {
            // Two lines meet only in a corner, and elsewhere leave room for a curve between them.
            let room = |place: usize| if corners.contains(&(place % count)) { 0 } else { LEAST_GAP };
            let places =
                (count + from - room(from)..count + from + span + room(from + span)).map(|place| place % count);
            if !places.clone().any(|place| is_taken[place]) {
                places.for_each(|place| is_taken[place] = true);
                lines.push((from, (from + span) % count));
            }
        }
        lines
    }

    /// Takes out a knot if the curve keeps within `tolerance`, perhaps with the next knot moved back.
    fn try_without(&mut self, place: usize, tolerance: f64) {
        let count = self.knots.len();
        let is_free = |i: usize| {
            let (before, knot) = (self.knots[(i + count - 1) % count], self.knots[i % count]);
            !knot.is_corner && !knot.goes_straight && !before.goes_straight
        };
        let Some(i) = self.places.binary_search(&place).ok().filter(|&i| count > 3 && is_free(i)) else { return };
        let fits = |fitter: &Self, i: usize| {
            (0..4).all(|offset| fitter.error((i + offset + 2 * (count - 1) - 2) % (count - 1)) <= tolerance)
        };
        let (can_move, span) = (is_free(i + 1), self.span(i));
        let removed = self.remove(i);
        if fits(self, i) {
            return;
        }
        if can_move {
            let next = self.remove(i % (count - 1));
            for quarters in [2, 1, 3] {
                let between = (place + span * quarters / 4) % self.points.len();
                let moved = self.insert(between, self.knot(between));
                if fits(self, moved) {
                    return;
                }
                self.remove(moved);
            }
            self.insert(next.0, next.1);
        }
        self.insert(removed.0, removed.1);
    }
}
