//! The solution of a puzzle that may pass a cell twice. It keeps to the right, farther out each time that it comes the
//! same way, and has arrowheads, so that it can be followed. Jumps are arcs.

use std::collections::HashMap;

use kurbo::{ParamCurve, Point, QuadBez, Vec2};

use super::route::through;
use crate::{
    base::{error::Result, pos::Pos},
    draw::{
        canvas::{Paint, Pen, Segment},
        ends::doors_of,
        scene::Scene,
    },
    model::{maze::Door, route::Route, rule::PuzzleKind, subject::Subject},
};

/// The share of a corridor's width that the lanes of a solution take together, and of its lane that each line takes.
const LANES: f64 = 0.8;
const LINE_OF_LANE: f64 = 0.34;
/// There is an arrowhead in so many steps, and it is so many lines long.
const ARROW_EVERY: usize = 4;
const ARROW_LENGTH: f64 = 3.0;
/// An arc bows out by this share of a cell for each cell that it jumps, stops this far from their middles, and is so wide.
const BOW: f64 = 0.22;
const CLEAR_OF_NUMBERS: f64 = 0.3;
const ARC: f64 = 0.04;

/// A straight stretch, and how many times its step has been taken before.
struct Stride {
    from: Point,
    to: Point,
    lane: usize,
}

/// The steps from cell to cell, with those within a slide.
fn steps_of(route: &Route, is_sliding: bool) -> Vec<[Pos; 2]> {
    let within = |pair: &[Pos]| {
        let ((dx, dy), from) = (pair[0].offset_to(pair[1]), pair[0]);
        let count = if is_sliding { dx.abs().max(dy.abs()) } else { 1 };
        (0..count).map(move |i| [i, i + 1].map(|i| from.moved((dx * i / count, dy * i / count))))
    };
    route.positions().windows(2).flat_map(within).collect()
}

fn stretches(scene: &Scene<'_>, route: &Route, steps: &[[Pos; 2]]) -> Vec<Stride> {
    let (mut taken, mut stretches) = (HashMap::new(), Vec::new());
    let maze = if let Subject::Maze(maze) = scene.diagram.subject { Some(maze) } else { None };
    let gate = |cell: usize, side: u8| {
        maze.map(|maze| {
            scene.trail.as_ref().map_or(maze.grid.gate(cell, side).0, |trail| trail.lanes.gate(cell, side).0)
        })
    };
    let (entrance, exit) = maze.map_or((None, None), |maze| doors_of(maze, route.start(), route.goal()));
    let [entrance, exit] = [entrance, exit].map(|door| door.and_then(|Door { cell, side }| gate(cell, side)));
    stretches.extend(entrance.map(|from| Stride { from, to: scene.spot(route.start()).0, lane: 0 }));
    for &step in steps {
        let lane = *taken.entry(step).and_modify(|times| *times += 1).or_insert(0);
        let [from, to] = step.map(|pos| scene.spot(pos).0);
        let side =
            maze.filter(|maze| maze.grid.as_square().is_none()).and_then(|maze| maze.side_towards(step[0], step[1]));
        match side.and_then(|(cell, side)| gate(cell, side)) {
            Some(near) => {
                let across_a_seam = maze.and_then(|maze| maze.link_between(step[0], step[1]));
                let far = across_a_seam.and_then(|(_, [_, door])| gate(door.cell, door.side)).unwrap_or(near);
                stretches.extend([Stride { from, to: near, lane }, Stride { from: far, to, lane }]);
            }
            None => stretches.push(Stride { from, to, lane }),
        }
    }
    stretches.extend(exit.map(|to| Stride { from: scene.spot(route.goal()).0, to, lane: 0 }));
    stretches.retain(|own| own.from != own.to);
    stretches
}

/// The corners of the line that runs `shift` to the right of each stretch.
fn corners(stretches: &[Stride], shift: impl Fn(&Stride) -> Vec2) -> Vec<Point> {
    /// Two stretches are in one line if the sine of their angle is less than this.
    const IN_LINE: f64 = 0.35;
    let mut points = Vec::from_iter(stretches.first().map(|first| first.from + shift(first)));
    for pair in stretches.windows(2) {
        let (corner, [before, after]) = (pair[0].to, [shift(&pair[0]), shift(&pair[1])]);
        let [arriving, leaving] = [&pair[0], &pair[1]].map(|own| (own.to - own.from).normalize());
        match arriving.cross(leaving) {
            sine if sine.abs() >= IN_LINE => {
                points.push(corner + before + arriving * (after - before).cross(leaving) / sine)
            }
            _ if arriving.dot(leaving) > 0.0 => points.push(corner + (before + after) / 2.0),
            _ => points.extend([before, after].map(|own| corner + own + arriving * before.hypot())),
        }
    }
    points.extend(stretches.last().map(|last| last.to + shift(last)));
    points
}

fn arrowhead(pen: &mut Pen<'_>, tip: Point, heading: Vec2, length: f64) -> Result<()> {
    let back = heading.normalize() * length;
    pen.polygon([tip, tip - back + back.turn_90() * 0.45, tip - back - back.turn_90() * 0.45])
}

fn paint_jumps(scene: &Scene<'_>, route: &Route, pen: &mut Pen<'_>) -> Result<()> {
    let arc = |pair: &[Pos]| {
        let (from, to) = (scene.spot(pair[0]).0, scene.spot(pair[1]).0);
        let bow = from.midpoint(to) + (to - from).turn_90().normalize() * (BOW * from.distance(to)).min(4.0 * BOW);
        let [from, to] = [from, to].map(|end| end + (bow - end).normalize() * CLEAR_OF_NUMBERS);
        QuadBez::new(from, bow, to)
    };
    let (arcs, width) = (route.positions().windows(2).map(arc).collect::<Vec<_>>(), ARC.max(scene.thinnest));
    pen.path("route", Paint::Stroke(scene.palette.route, width), |pen| {
        let segments = |arc: &QuadBez| [Segment::Move(arc.p0), Segment::Quad(arc.p1, arc.eval(0.98))];
        arcs.iter().flat_map(segments).try_for_each(|segment| pen.add(segment))
    })?;
    pen.path("arrowheads", Paint::Fill(scene.palette.route), |pen| {
        arcs.iter().try_for_each(|arc| arrowhead(pen, arc.p2, arc.p2 - arc.p1, 1.5 * ARROW_LENGTH * width))
    })
}

pub(super) fn paint(scene: &Scene<'_>, pen: &mut Pen<'_>) -> Result<()> {
    let (Some(route), None) = (scene.diagram.route, scene.plain_route()) else { return Ok(()) };
    let kind = scene.diagram.subject.puzzle();
    if kind == Some(PuzzleKind::Jump) {
        return paint_jumps(scene, route, pen);
    }
    let stretches = stretches(scene, route, &steps_of(route, kind == Some(PuzzleKind::Ice)));
    let clear = match scene.diagram.subject {
        Subject::Maze(maze) => scene.lane_width().unwrap_or(maze.grid.kind().spec().route_room) - scene.wall,
        Subject::Map(_) => 1.0,
    };
    let lane = LANES * clear / (2 + 2 * stretches.iter().map(|own| own.lane).max().unwrap_or(0)) as f64;
    let shift = |own: &Stride| (own.to - own.from).normalize().turn_90() * lane * (own.lane as f64 + 0.5);
    let width = (LINE_OF_LANE * lane).min(scene.route_widths.1).max(scene.thinnest);
    pen.path("route", Paint::Stroke(scene.palette.route, width), |pen| {
        let mut legs = stretches.chunk_by(|one, next| one.to == next.from);
        legs.try_for_each(|leg| through(corners(leg, shift), |segment| pen.add(segment)))
    })?;
    pen.path("arrowheads", Paint::Fill(scene.palette.route), |pen| {
        let length = (ARROW_LENGTH * width).min(1.3 * lane);
        stretches.iter().skip(1).step_by(ARROW_EVERY).try_for_each(|own| {
            let heading = own.to - own.from;
            arrowhead(pen, own.from.midpoint(own.to) + shift(own) + heading.normalize() * length / 2.0, heading, length)
        })
    })
}
