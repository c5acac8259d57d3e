//! The marks for the ends. They differ in shape as well as colour, so they survive a photocopier.

use std::f64::consts::TAU;

use kurbo::Point;

use crate::{base::error::Result, draw::canvas::Pen, grid::plane::polar};

/// A block arrow from `tail` to `tip`.
pub(crate) fn arrow(pen: &mut Pen<'_>, tail: Point, tip: Point) -> Result<()> {
    let shaft = tip - tail;
    let outline = [(0.0, -0.13), (0.45, -0.13), (0.45, -0.38), (1.0, 0.0), (0.45, 0.38), (0.45, 0.13), (0.0, 0.13)];
    pen.polygon(outline.map(|(along, across)| tail + shaft * along + shaft.turn_90() * across))
}

/// The mark of a start: a dot. `room` is the distance from `centre` to the nearest wall.
pub(crate) fn dot(pen: &mut Pen<'_>, centre: Point, room: f64) -> Result<()> {
    pen.circle(centre, room * 0.62)
}

/// The mark of a goal: a star.
pub(crate) fn star(pen: &mut Pen<'_>, centre: Point, room: f64) -> Result<()> {
    pen.polygon((0..10).map(|i| polar(centre, room * if i % 2 == 0 { 0.84 } else { 0.42 }, f64::from(i) * TAU / 10.0)))
}
