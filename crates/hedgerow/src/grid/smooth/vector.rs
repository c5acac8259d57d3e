//! Integer points, 1024 to the width of a corridor, with y downwards.

use std::ops::{Add, Div, Mul, Sub};

use kurbo::Point;

use crate::{graph::Spot, raster::field::Pixel};

pub(crate) const CORRIDOR: i64 = 1024;
/// The side of a pixel of the raster, and the pixels across a corridor.
pub(super) const PIXEL: i64 = 64;
pub(crate) const PIXELS: i64 = CORRIDOR / PIXEL;

/// So many hundredths of a corridor.
pub(super) const fn hundredths(count: i64) -> i64 {
    CORRIDOR * count / 100
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Vector(pub i64, pub i64);

impl Vector {
    pub(super) fn middle_of((x, y): Pixel) -> Self {
        Self(x * PIXEL + PIXEL / 2, y * PIXEL + PIXEL / 2)
    }

    pub(super) fn pixel(self) -> Pixel {
        (self.0.div_euclid(PIXEL), self.1.div_euclid(PIXEL))
    }

    pub fn spot(self) -> Spot {
        (self.0 / 4, self.1 / 4)
    }

    pub fn point(self) -> Point {
        Point::new(self.0 as f64 / CORRIDOR as f64, self.1 as f64 / CORRIDOR as f64)
    }

    pub fn dot(self, other: Self) -> i64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// Positive when `other` points clockwise from this.
    pub fn cross(self, other: Self) -> i64 {
        self.0 * other.1 - self.1 * other.0
    }

    pub fn squared(self) -> i64 {
        self.dot(self)
    }

    pub fn length(self) -> i64 {
        self.squared().isqrt()
    }

    /// The same direction, with another length.
    pub fn resized(self, length: i64) -> Self {
        self * length / self.length().max(1)
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn least(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    pub fn greatest(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    /// The nearest point of a line between two ends.
    pub fn nearest_on(self, [from, to]: [Self; 2]) -> Self {
        let (along, whole) = ((self - from).dot(to - from), (to - from).squared());
        match along {
            ..=0 => from,
            _ if along >= whole => to,
            _ => from + (to - from) * along / whole,
        }
    }

    pub fn squared_from(self, line: [Self; 2]) -> i64 {
        (self - self.nearest_on(line)).squared()
    }
}

/// The corners of the box round some points.
pub(crate) fn box_of(points: impl IntoIterator<Item = Vector>) -> [Vector; 2] {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|[low, high], [point, _]| [low.least(point), high.greatest(point)]).unwrap_or_default()
}

/// Where two lines cross, if they do.
pub(super) fn crossing([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> Option<Vector> {
    let (from, to) = ((d - c).cross(a - c), (d - c).cross(b - c));
    let straddles = |one: i64, other: i64| one.signum() != other.signum();
    (straddles(from, to) && straddles((b - a).cross(c - a), (b - a).cross(d - a)))
        .then(|| a + (b - a) * from / (from - to))
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i64> for Vector {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Div<i64> for Vector {
    type Output = Self;

    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor, self.1 / divisor)
    }
}
