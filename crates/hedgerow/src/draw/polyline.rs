//! A route as a line of points, for drawing it where there is no canvas.

use kurbo::{ParamCurve, Point, QuadBez, Vec2};

use super::{
    canvas::Segment,
    painters::{maze::trace_route, tiles::centre},
};
use crate::{
    base::error::Result,
    model::{
        route::{Route, Unit},
        subject::Subject,
    },
};

/// A line in a picture is cut into pieces of about this length, in cells, so that it bends as the picture does.
const PIECE: f64 = 0.5;

/// The line of a route in cells or tiles. `corridor` is the width of one where those are pixels.
pub(crate) fn route_line(subject: Subject<'_>, route: &Route, corridor: f64) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    match subject {
        Subject::Map(_) if route.unit() == Unit::Pixels => points.extend(smoothed(route, corridor)),
        Subject::Map(_) => points.extend(route.positions().iter().map(|&pos| centre(pos))),
        Subject::Maze(maze) => trace_route(maze, route, 0.0, |segment| {
            let from = points.last().copied().unwrap_or_default();
            let shares = |length: f64| {
                let count = (length / PIECE).ceil().max(1.0);
                (1..=count as u32).map(move |i| f64::from(i) / count)
            };
            match segment {
                Segment::Move(to) => points.push(to),
                Segment::Line(to) => points.extend(shares(from.distance(to)).map(|share| from.lerp(to, share))),
                Segment::Quad(corner, to) => {
                    let at = |share| QuadBez::new(from, corner, to).eval(share);
                    points.extend(shares(3.0 * from.distance(to)).map(at));
                }
                Segment::Arc(arc) => {
                    points.extend(shares(2.0 * arc.radius * arc.sweep.abs()).map(|share| arc.at(share)))
                }
                Segment::Cubic(..) | Segment::Close => {}
            }
            Ok(())
        })?,
    }
    Ok(points)
}

/// A route over pixels moves in eight directions. The mean of each stretch of it is a smooth line.
fn smoothed(route: &Route, corridor: f64) -> impl Iterator<Item = Point> {
    let (positions, reach) = (route.positions(), (corridor / 3.0) as usize);
    let last = positions.len() - 1;
    (0..last).step_by(reach / 2 + 1).chain([last]).map(move |i| {
        let reach = reach.min(i).min(last - i);
        let points = positions[i - reach..=i + reach].iter().map(|&pos| centre(pos));
        (points.map(Point::to_vec2).sum::<Vec2>() / (2 * reach + 1) as f64).to_point()
    })
}
