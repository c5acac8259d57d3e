//! Convex hulls.

use crate::raster::{
    field::Pixel,
    subpixel::{Point, distance, distance_to_line},
};

/// The corners of a convex polygon, clockwise as a picture shows it.
#[derive(Clone, Default)]
pub(in crate::vision) struct Hull(pub Vec<Point>);

/// Twice the area of a triangle, positive when it runs clockwise.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

impl Hull {
    /// By Andrew's monotone chain.
    pub fn of(mut points: Vec<Point>) -> Self {
        points.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut corners = Vec::new();
        for _ in 0..2 {
            let first = corners.len();
            for &point in &points {
                while matches!(corners[first..], [.., a, b] if turn(a, b, point) <= 0.0) {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.pop();
            points.reverse();
        }
        Self(corners)
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self::of([&self.0[..], &other.0].concat())
    }

    pub fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn area(&self) -> f64 {
        self.sides().map(|(from, to)| turn((0.0, 0.0), from, to)).sum::<f64>() / 2.0
    }

    /// The greatest distance between two corners.
    pub fn span(&self) -> f64 {
        self.0.iter().flat_map(|&a| self.0.iter().map(move |&b| distance(a, b))).fold(0.0, f64::max)
    }

    /// The centre of its area.
    pub fn centre(&self) -> Point {
        let whole = 6.0 * self.area();
        self.sides().fold((0.0, 0.0), |sum, (from, to)| {
            let weight = turn((0.0, 0.0), from, to) / whole;
            (sum.0 + (from.0 + to.0) * weight, sum.1 + (from.1 + to.1) * weight)
        })
    }

    pub fn contains(&self, point: Point) -> bool {
        self.sides().all(|(from, to)| turn(from, to, point) >= 0.0)
    }

    /// How far a point lies outside it.
    pub fn gap_to(&self, point: Point) -> f64 {
        if self.contains(point) {
            return 0.0;
        }
        self.sides().map(|(from, to)| distance_to_line(point, from, to)).fold(f64::MAX, f64::min)
    }

    pub fn holds(&self, other: &Self) -> bool {
        other.0.iter().all(|&corner| self.contains(corner))
    }

    /// The least and the greatest x at a height. They are the wrong way round if it does not reach there.
    pub fn across(&self, y: f64) -> (f64, f64) {
        let crossed = self.sides().filter(|(from, to)| (from.1 <= y) != (to.1 <= y));
        let places = crossed.map(|(from, to)| from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1));
        places.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)))
    }

    /// The first and the last pixel of the box round it.
    pub fn bounds(&self) -> (Pixel, Pixel) {
        let corners = self.0.iter().map(|&(x, y)| (x as i64, y as i64));
        corners.fold(((i64::MAX, i64::MAX), (0, 0)), |(low, high), (x, y)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x - 1), high.1.max(y - 1)))
        })
    }
}
