//! The shapes of tiles, for all that is painted on a map.

use kurbo::{Point, Rect};

use crate::{
    base::{error::Result, pos::Pos},
    draw::{
        canvas::{Paint, Pen, Segment},
        color::Color,
    },
    grid::plane::polar,
    model::map::{Map, gaze::Gaze},
};

pub(crate) fn centre(pos: Pos) -> Point {
    Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5)
}

/// A rectangle for each run of tiles in a row that pass `test`.
pub(crate) fn trace_tiles(map: &Map, pen: &mut Pen<'_>, test: impl Fn(usize) -> bool) -> Result<()> {
    let frame = &map.frame;
    for y in pen.rows(frame.height) {
        let mut began = None;
        for x in 0..=frame.width {
            if x < frame.width && test(frame.at(x, y)) {
                began.get_or_insert(x as f64);
            } else if let Some(left) = began.take() {
                pen.rectangle(Rect::new(left, y as f64, x as f64, y as f64 + 1.0))?;
            }
        }
        pen.meter.advance(frame.width)?;
    }
    Ok(())
}

pub(crate) fn block(pen: &mut Pen<'_>, pos: Pos) -> Result<()> {
    pen.rectangle(Rect::from_center_size(centre(pos), (0.64, 0.64)))
}

/// A watcher is an eye, with a point the way that it faces.
pub(super) fn paint_watchers(
    watchers: impl Iterator<Item = (Pos, Gaze)> + Clone,
    color: Color,
    ground: Color,
    pen: &mut Pen<'_>,
) -> Result<()> {
    let centres = || watchers.clone().map(|(pos, _)| centre(pos));
    let discs = |pen: &mut Pen<'_>, radius| {
        pen.path("watchers", Paint::Fill(color), |pen| centres().try_for_each(|centre| pen.circle(centre, radius)))
    };
    pen.path("watchers", Paint::Fill(color), |pen| {
        let mut facings =
            watchers.clone().filter_map(|(pos, gaze)| Some((centre(pos), f64::from(gaze.facing?).to_radians())));
        facings.try_for_each(|(centre, angle)| {
            pen.polygon([(0.4, -0.9), (0.78, 0.0), (0.4, 0.9)].map(|(reach, turn)| polar(centre, reach, angle + turn)))
        })
    })?;
    discs(pen, 0.43)?;
    pen.path("watchers", Paint::Fill(ground), |pen| {
        centres().try_for_each(|Point { x, y }| {
            pen.add(Segment::Move(Point::new(x - 0.33, y)))?;
            pen.add(Segment::Quad(Point::new(x, y - 0.42), Point::new(x + 0.33, y)))?;
            pen.add(Segment::Quad(Point::new(x, y + 0.42), Point::new(x - 0.33, y)))?;
            pen.add(Segment::Close)
        })
    })?;
    discs(pen, 0.13)
}
