//! An outline as a recipe carries it: closed splines through knots on a lattice. What an odd number
//! of them enclose is inside.
//!
//! The code is a list of numbers. Each loop has its count of knots, and each knot its difference from the
//! last: across, with its two flags in the lowest bits, and then down. Signs are folded into the lowest bit.

use std::{fmt, str::FromStr};

use super::vector::Vector;
use crate::base::{
    code,
    error::{Error, Result, grouped},
    limits,
    pos::Size,
};

/// A curve is worked out this many times finer than the lattice.
pub(crate) const FINE: i64 = 64;
/// No knot lies farther than this from the origin.
const LATTICE: i64 = 1 << 16;
/// The length of a direction.
const UNIT: i64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Knot {
    pub at: Vector,
    pub is_corner: bool,
    /// Whether a straight line leads to the next knot. Between two corners one always does.
    pub goes_straight: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette(pub Vec<Vec<Knot>>);

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
pub(crate) struct Cubic(pub [Vector; 4]);

impl Cubic {
    /// The curve from knot `i` of a loop to the next. Knots on a circle give that circle.
    pub fn after(knots: &[Knot], i: usize) -> Self {
        let knot = |offset: usize| knots[(i + knots.len() - 1 + offset) % knots.len()];
        let (from, to) = (knot(1).at * FINE, knot(2).at * FINE);
        let chord = (to - from).resized(UNIT);
        let mirrored = |way: Vector| chord * (2 * way.dot(chord)) / (UNIT * UNIT) - way;
        let ways = match (tangent(knot(0), knot(1), knot(2)), tangent(knot(1), knot(2), knot(3))) {
            _ if knot(1).goes_straight => [chord; 2],
            (None, None) => [chord; 2],
            (Some(first), None) => [first, mirrored(first)],
            (None, Some(last)) => [mirrored(last), last],
            (Some(first), Some(last)) => [first, last],
        };
        let [leaving, arriving] =
            ways.map(|way| way * (2 * (to - from).length()) / (3 * (UNIT + (way.dot(chord) / UNIT).max(0))));
        Self([from, from + leaving, to - arriving, to])
    }

    /// The point `step` of `steps` along it.
    pub fn at(self, step: i64, steps: i64) -> Vector {
        let mut points = self.0;
        for count in (1..4).rev() {
            (0..count).for_each(|i| points[i] = points[i] + (points[i + 1] - points[i]) * step / steps);
        }
        points[0]
    }
}

/// The direction at a knot that is no corner: that of a line which meets it, or else of the circle
/// through it and its neighbours.
fn tangent(before: Knot, knot: Knot, after: Knot) -> Option<Vector> {
    let (arriving, leaving) = ((knot.at - before.at) * FINE, (after.at - knot.at) * FINE);
    let way = match (before.goes_straight, knot.goes_straight) {
        (true, _) => arriving,
        (_, true) => leaving,
        _ => (arriving.resized(UNIT) * leaving.length() + leaving.resized(UNIT) * arriving.length()) / UNIT,
    };
    (!knot.is_corner).then(|| way.resized(UNIT))
}

impl Silhouette {
    /// The outline of a grid that is given none.
    pub fn rounded_rectangle(size: Size) -> Self {
        /// The points of the lattice to a corridor, and the share of the shorter side that a corner takes.
        const STEP: i64 = 16;
        const ROUNDED_PERCENT: i64 = 12;
        let (width, height) = (i64::from(size.width) * STEP, i64::from(size.height) * STEP);
        let radius = width.min(height) * ROUNDED_PERCENT / 100;
        let (right, bottom) = (width - radius, height - radius);
        let ends = [
            (radius, 0),
            (right, 0),
            (width, radius),
            (width, bottom),
            (right, height),
            (radius, height),
            (0, bottom),
            (0, radius),
        ];
        let knot = |(i, (x, y))| Knot { at: Vector(x, y), is_corner: false, goes_straight: i % 2 == 0 };
        Self(vec![(0..).zip(ends).map(knot).collect()])
    }
}

fn zigzag_encoded(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

fn zigzag_decoded(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

impl fmt::Display for Silhouette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut numbers, mut last) = (Vec::new(), Vector(0, 0));
        for knots in &self.0 {
            numbers.push(knots.len() as u64);
            for knot in knots {
                let flags = u64::from(knot.goes_straight) << 1 | u64::from(knot.is_corner);
                numbers.extend([zigzag_encoded(knot.at.0 - last.0) << 2 | flags, zigzag_encoded(knot.at.1 - last.1)]);
                last = knot.at;
            }
        }
        f.write_str(&code::encode(numbers))
    }
}

impl FromStr for Silhouette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let damaged = || Error::usage("the outline is damaged or cut short; copy the whole of it again");
        let numbers = code::decode(text).ok_or_else(damaged)?;
        let (mut rest, mut loops, mut at) = (&numbers[..], Vec::new(), Vector(0, 0));
        while let [count, after @ ..] = rest {
            let length = usize::try_from(2 * count).ok().filter(|_| *count >= 3);
            let pairs;
            (pairs, rest) = length.and_then(|length| after.split_at_checked(length)).ok_or_else(damaged)?;
            let knot = |&[across, down]: &[u64; 2]| {
                at = at + Vector(zigzag_decoded(across >> 2), zigzag_decoded(down));
                let knot = Knot { at, is_corner: across & 1 == 1, goes_straight: across & 2 == 2 };
                (at.0.abs().max(at.1.abs()) <= LATTICE).then_some(knot)
            };
            loops.push(pairs.as_chunks().0.iter().map(knot).collect::<Option<Vec<_>>>().ok_or_else(damaged)?);
        }
        if loops.is_empty() {
            return Err(damaged());
        }
        Self(loops).within_limit()
    }
}

impl Silhouette {
    pub fn within_limit(self) -> Result<Self> {
        if self.0.iter().map(Vec::len).sum::<usize>() as u64 > limits::OUTLINE_POINTS {
            let limit = grouped(limits::OUTLINE_POINTS);
            return Err(Error::limit(format!("the outline is past the limit of {limit} points; use a simpler one")));
        }
        Ok(self)
    }
}
