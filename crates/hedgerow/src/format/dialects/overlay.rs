//! Drawing a route over the picture that its maze was read from.

use std::io::Write;

use crate::{
    base::error::Result,
    draw::{
        Drawing,
        backends::raster::Raster,
        canvas::{Canvas, Paint, Segment},
        color::Color,
        origin::Backdrop,
    },
    model::route::Unit,
    vision::render::render,
};

/// The width of the route, in corridors. It is two pixels where the corridor has them.
const ROUTE_WIDTH: f64 = 0.32;

pub(crate) fn write(drawing: &Drawing<'_>, backdrop: &Backdrop, out: &mut dyn Write) -> Result<()> {
    let image = render(&backdrop.file)?.image.into_rgba8();
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut data = image.into_raw();
    for pixel in data.as_chunks_mut::<4>().0 {
        (0..3).for_each(|i| pixel[i] = (u16::from(pixel[i]) * u16::from(pixel[3]) / 255) as u8);
    }
    let color @ Color([red, green, blue]) = drawing.style.palette().route;
    let route = drawing.route.expect("a backdrop is shown only under a route");
    let line = backdrop.line(drawing.subject, route)?;

    if backdrop.corridor < 1.5 && route.unit() == Unit::Tiles {
        for (x, y) in line {
            data.as_chunks_mut::<4>().0[y as usize * width + x as usize] = [red, green, blue, 255];
        }
        return Raster::new(data, width, height).write_png(out);
    }
    let (mut canvas, mut meter) = (Raster::new(data, width, height), drawing.control.meter("Drawing", line.len()));
    canvas.begin("route", Paint::Stroke(color, (backdrop.corridor * ROUTE_WIDTH).max(backdrop.corridor.min(2.0))))?;
    canvas.add(Segment::Move(line[0]))?;
    for point in line {
        meter.tick()?;
        canvas.add(Segment::Line(point))?;
    }
    canvas.end()?;
    canvas.write_png(out)
}
