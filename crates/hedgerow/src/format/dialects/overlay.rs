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
        painters::{maze::trace_route, tiles::centre, trail},
    },
    grid::plane::Point,
    model::{
        route::{Route, Unit},
        subject::Subject,
    },
    vision::decode,
};

/// A route over pixels moves in eight directions. The mean of each stretch of it is a smooth line.
fn smoothed(route: &Route, corridor: f64) -> impl Iterator<Item = Point> {
    let (positions, reach) = (route.positions(), (corridor / 2.0) as usize);
    let last = positions.len() - 1;
    (0..last).step_by(reach / 2 + 1).chain([last]).map(move |i| {
        let reach = reach.min(i).min(last - i);
        let points = positions[i - reach..=i + reach].iter().map(|&pos| centre(pos));
        let (x, y) = points.fold((0.0, 0.0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
        (x / (2 * reach + 1) as f64, y / (2 * reach + 1) as f64)
    })
}

pub(crate) fn write(drawing: &Drawing<'_>, backdrop: &Backdrop, out: &mut dyn Write) -> Result<()> {
    let image = decode::rgba(&backdrop.file)?;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut data = image.into_raw();
    for pixel in data.as_chunks_mut::<4>().0 {
        (0..3).for_each(|i| pixel[i] = (u16::from(pixel[i]) * u16::from(pixel[3]) / 255) as u8);
    }
    let Backdrop { corner, across, down, corridor, .. } = *backdrop;
    let place = |(x, y): Point| (corner.0 + x * across.0 + y * down.0, corner.1 + x * across.1 + y * down.1);
    let color @ Color([red, green, blue]) = drawing.style.palette().route;
    let route = drawing.route.expect("a backdrop is shown only under a route");

    if across.0 < 1.5 && route.unit() == Unit::Tiles {
        for (x, y) in route.positions().iter().map(|&pos| place(centre(pos))) {
            data.as_chunks_mut::<4>().0[y as usize * width + x as usize] = [red, green, blue, 255];
        }
        return Raster::new(data, width, height).write_png(out);
    }
    let mut canvas = Raster::new(data, width, height);
    let mut meter = drawing.control.meter("Drawing", route.positions().len());
    canvas.begin("route", Paint::Stroke(color, (corridor * 0.32).max(corridor.min(2.0))))?;
    let emit = |segment| {
        meter.tick()?;
        canvas.add(match segment {
            Segment::Move(to) => Segment::Move(place(to)),
            Segment::Line(to) => Segment::Line(place(to)),
            Segment::Quad(control, to) => Segment::Quad(place(control), place(to)),
            other => other,
        })
    };
    match drawing.subject {
        Subject::Maze(maze) => trace_route(maze, route, 0.0, emit),
        Subject::Map(_) if route.unit() == Unit::Pixels => trail::through(smoothed(route, corridor), emit),
        Subject::Map(_) => trail::through(route.positions().iter().map(|&pos| centre(pos)), emit),
    }?;
    canvas.end()?;
    canvas.write_png(out)
}
