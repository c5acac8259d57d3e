//! Places between the pixels of a picture, for tracing outlines and for reading mazes. Unlike the rest of this
//! folder they are floats.

/// In pixels from the top left, as a pair like [`Pixel`](super::field::Pixel).
pub(crate) type Point = (f64, f64);

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The point `share` of the way from `a` to `b`.
pub(crate) fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// The distance from a point to the nearest of the line between two others.
pub(crate) fn distance_to_line(point: Point, from: Point, to: Point) -> f64 {
    let (way, off) = ((to.0 - from.0, to.1 - from.1), (point.0 - from.0, point.1 - from.1));
    let share =
        ((off.0 * way.0 + off.1 * way.1) / (way.0 * way.0 + way.1 * way.1).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    ((off.0 - share * way.0).powi(2) + (off.1 - share * way.1).powi(2)).sqrt()
}
