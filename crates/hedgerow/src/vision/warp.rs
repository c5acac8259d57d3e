//! Where the points of a maze lie in a picture of it, which may be in perspective and on curled paper.

use crate::raster::subpixel::{Point, between, distance};

/// A table of places at even steps. Between them and beyond them it goes on straight.
#[derive(Clone)]
pub(crate) struct Warp {
    columns: usize,
    rows: usize,
    points: Vec<Point>,
}

impl Warp {
    /// The warp that agrees with `place` at each whole point from the origin to `far`.
    pub fn sampled(far: Point, mut place: impl FnMut(Point) -> Option<Point>) -> Option<Self> {
        let (columns, rows) = (far.0.ceil().max(1.0) as usize + 1, far.1.ceil().max(1.0) as usize + 1);
        let points = (0..columns * rows).map(|i| place(((i % columns) as f64, (i / columns) as f64)));
        Some(Self { columns, rows, points: points.collect::<Option<_>>()? })
    }

    /// The warp that puts the origin at `corner`, and stretches each axis.
    pub fn straight(corner: Point, (across, down): Point) -> Self {
        let points =
            [(0.0, 0.0), (across, 0.0), (0.0, down), (across, down)].map(|(x, y)| (corner.0 + x, corner.1 + y));
        Self { columns: 2, rows: 2, points: points.into() }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { points: self.points.iter().map(|&(x, y)| (x * factor, y * factor)).collect(), ..*self }
    }

    pub fn at(&self, (x, y): Point) -> Point {
        let (column, row) = ((x as usize).min(self.columns - 2), (y as usize).min(self.rows - 2));
        let along = |row: usize| {
            let first = row * self.columns + column;
            between(self.points[first], self.points[first + 1], x - column as f64)
        };
        between(along(row), along(row + 1), y - row as f64)
    }

    /// The point that lands on `place`.
    pub fn undo(&self, place: Point) -> Option<Point> {
        preimage(|point| self.at(point), place, (self.columns as f64 / 2.0, self.rows as f64 / 2.0))
    }
}

/// The point that a smooth `map` takes to `target`, by Newton's method from `guess`.
pub(crate) fn preimage(map: impl Fn(Point) -> Point, target: Point, guess: Point) -> Option<Point> {
    const ROUNDS: usize = 30;
    const NUDGE: f64 = 1e-3;
    const CLOSE_ENOUGH: f64 = 1e-4;
    let mut point = guess;
    for _ in 0..ROUNDS {
        let here = map(point);
        if distance(here, target) < CLOSE_ENOUGH {
            return Some(point);
        }
        let slope = |nudged: Point| ((map(nudged).0 - here.0) / NUDGE, (map(nudged).1 - here.1) / NUDGE);
        let (across, down) = (slope((point.0 + NUDGE, point.1)), slope((point.0, point.1 + NUDGE)));
        let (dx, dy, area) = (target.0 - here.0, target.1 - here.1, across.0 * down.1 - across.1 * down.0);
        point = (point.0 + (dx * down.1 - dy * down.0) / area, point.1 + (dy * across.0 - dx * across.1) / area);
    }
    None
}
