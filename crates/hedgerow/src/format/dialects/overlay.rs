//! Drawing a route over the picture that its maze was read from.

use std::io::Write;

use crate::{
    base::error::Result,
    draw::{
        Diagram,
        backends::raster::Raster,
        canvas::{Canvas, Paint, Segment},
        color::Color,
    },
    model::route::Unit,
    raster::{distance::squared_distances, subpixel::Point},
    vision::{backdrop::Backdrop, render::render},
};

/// The width of the route, in corridors. It is two pixels where the corridor has them.
const ROUTE_WIDTH: f64 = 0.32;

/// The opaque pixels of the picture, its width and its height.
fn pixels(backdrop: &Backdrop) -> Result<(Vec<u8>, usize, usize)> {
    let image = render(&backdrop.file)?.image.into_rgba8();
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut data = image.into_raw();
    for pixel in data.as_chunks_mut::<4>().0 {
        (0..3).for_each(|i| pixel[i] = (u16::from(pixel[i]) * u16::from(pixel[3]) / 255) as u8);
    }
    Ok((data, width, height))
}

pub(crate) fn write_bare(backdrop: &Backdrop, out: &mut dyn Write) -> Result<()> {
    let (data, width, height) = pixels(backdrop)?;
    Raster::new(data, width, height).write_png(out)
}

pub(crate) fn write(diagram: &Diagram<'_>, backdrop: &Backdrop, out: &mut dyn Write) -> Result<()> {
    let (mut data, width, height) = pixels(backdrop)?;
    let color @ Color([red, green, blue]) = diagram.style.palette().route;
    let route = diagram.route.expect("a backdrop is shown only under a route");
    let line = backdrop.line(diagram.subject, route)?;

    if backdrop.corridor < 1.5 && route.unit() == Unit::Tiles {
        for (x, y) in line {
            data.as_chunks_mut::<4>().0[y as usize * width + x as usize] = [red, green, blue, 255];
        }
        return Raster::new(data, width, height).write_png(out);
    }
    let (mut canvas, mut meter) = (Raster::new(data, width, height), diagram.control.meter("Drawing", line.len()));
    let corridor = if route.unit() == Unit::Pixels { room_along(backdrop, &line)? } else { backdrop.corridor };
    canvas.begin("route", Paint::Stroke(color, (corridor * ROUTE_WIDTH).max(corridor.min(2.0))))?;
    canvas.add(Segment::Move(line[0].into()))?;
    for point in line {
        meter.tick()?;
        canvas.add(Segment::Line(point.into()))?;
    }
    canvas.end()?;
    canvas.write_png(out)
}

/// The width of the narrower corridors that a line runs along. The picture's usual gap is far less where the
/// walls are hatched.
fn room_along(backdrop: &Backdrop, line: &[Point]) -> Result<f64> {
    let Some(evidence) = &backdrop.evidence else { return Ok(backdrop.corridor) };
    let (clearance, factor) = (squared_distances(&evidence.walls, |is_wall| is_wall)?, evidence.step);
    let mut rooms: Vec<_> =
        line.iter().filter_map(|(x, y)| clearance.get(((x / factor) as i64, (y / factor) as i64))).collect();
    rooms.sort_unstable();
    Ok(rooms.get(rooms.len() / 4).map_or(backdrop.corridor, |&room| 2.0 * f64::from(room).sqrt() * factor))
}
