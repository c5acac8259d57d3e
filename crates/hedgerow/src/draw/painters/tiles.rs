//! The shapes of tiles, for all that is painted on a map.

use kurbo::{Point, Rect};

use crate::{
    base::{error::Result, pos::Pos},
    draw::canvas::Pen,
    model::map::Map,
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
