//! Painting a maze as ribbons or as a trail: each corridor is stroked wide in the colour of the walls, and then
//! narrower in that of the floor.
//!
//! That leaves a crossing as a crossroads. Two rails then make one way a bridge.

use kurbo::{Point, QuadBez};

use super::{
    maze::{SEAM, shade_picture},
    outline,
};
use crate::{
    base::{bits::Bits, error::Result},
    draw::{
        canvas::{Paint, Pen, Segment},
        heat::{BANDS, Heat},
        lanes::{Lanes, points_along},
        scene::Scene,
    },
    graph::{Cells, Graph, Places, each},
    grid::{
        on_cells,
        square::{STRAIGHT, Square},
    },
    model::{
        maze::{Door, Maze},
        route::Route,
        rule::PuzzleKind,
    },
};

/// A ribbon has two lines where a wall has one, so each is this share of a wall, and never takes more
/// than this share of the ribbon.
const LINE_OF_WALL: f64 = 0.62;
const LINE_OF_RIBBON: f64 = 0.22;
/// The rails of a bridge are this much heavier than an outline, and reach this far from its middle.
const RAIL: f64 = 1.5;
const RAIL_REACH: f64 = 0.42;
const ROUTE_OF_FLOOR: f64 = 0.42;

/// The edge of a trail takes at most this share of it.
pub(crate) const LINE_OF_TRAIL: f64 = 0.075;

/// The width of a ribbon's outline, and of the floor within it.
fn widths(scene: &Scene<'_>) -> (f64, f64) {
    let whole = scene.lane_width().unwrap_or(scene.ribbon);
    let line = if scene.diagram.style.wall_width.is_some() { scene.wall } else { scene.wall * LINE_OF_WALL };
    let line = if scene.trail.is_some() { line.min(whole * LINE_OF_TRAIL) } else { line };
    let line = line.max(scene.thinnest).min(whole * LINE_OF_RIBBON);
    (line, whole - 2.0 * line)
}

pub(crate) fn paint(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    let (grid, palette, straight) = (&maze.grid, &scene.palette, Lanes::straight(maze));
    let (lanes, (line, floor)) = (scene.trail.as_ref().map_or(&straight, |trail| &trail.lanes), widths(scene));
    let approaches = scene.trail.as_ref().map_or([None; 2], |trail| trail.approaches);
    let trace_cell = |cell: usize, pen: &mut Pen<'_>| lanes.trace_cell(cell, &mut |segment| pen.add(segment));
    let trace_approaches = |pen: &mut Pen<'_>| {
        let segments = |&QuadBez { p0, p1, p2 }: &QuadBez| [Segment::Move(p0), Segment::Quad(p1, p2)];
        approaches.iter().flatten().flat_map(segments).try_for_each(|segment| pen.add(segment))
    };
    let shown = match grid.as_square() {
        Some(square) => square.at(0, pen.rows(square.height).start)..square.at(0, pen.rows(square.height).end),
        None => 0..on_cells!(grid, |cells| cells.span()),
    };
    let cells = || shown.clone().filter(|&cell| on_cells!(grid, |cells| cells.contains(cell)) && lanes.has(cell));
    let is_picture = shade_picture(scene, maze, pen)?;
    if scene.trail.is_none() {
        scene.each_part(maze, pen, |part, pen| outline::paint(part, Paint::Stroke(palette.wall, line), pen))?;
    }

    pen.path("ribbon", Paint::Stroke(palette.wall, floor + 2.0 * line), |pen| {
        cells().try_for_each(|cell| trace_cell(cell, pen))?;
        trace_approaches(pen)
    })?;
    pen.path("floor", Paint::Stroke(scene.floor, floor), |pen| {
        cells().try_for_each(|cell| trace_cell(cell, pen))?;
        if scene.trail.is_some() {
            return trace_approaches(pen);
        }
        // This takes off the round end of the outline, so that a door stands open.
        let open = |door: Door| {
            pen.line(grid.outside(door.cell, door.side, 0.0), grid.outside(door.cell, door.side, floor / 2.0))
        };
        let seams = scene.unfolding(maze)?.into_iter().flat_map(|own| &own.signs).filter(|sign| !sign.is_stairs());
        let seams = seams.map(|sign| Door { cell: grid.cell_at(sign.at), side: sign.side });
        maze.doors.iter().copied().chain(seams).try_for_each(open)
    })?;
    // Each shade of the floor, with the band of heat that has it.
    let bands = scene.heat.iter().flat_map(|heat| (1..=BANDS).filter(|band| heat.0[shown.clone()].contains(band)));
    let shades: Vec<_> = bands.map(|band| (Some(band), Heat::color(band))).collect();
    let cells_in = |band: Option<u8>| {
        cells().filter(move |&cell| band.is_none() || band == scene.heat.as_ref().map(|heat| heat.0[cell]))
    };
    for &(band, color) in &shades {
        pen.path("heat", Paint::Stroke(color, floor), |pen| {
            cells_in(band).filter(|&cell| !lanes.is_crossing(cell)).try_for_each(|cell| {
                trace_cell(cell, pen)?;
                trace_tunnels(maze, cell, pen)
            })
        })?;
    }
    // A block between four streets stays, since it is driven round.
    if let Some(square) = grid.as_square().filter(|_| maze.puzzle() != Some(PuzzleKind::NoLeftTurn)) {
        for (band, color) in std::iter::once((None, scene.floor)).chain(shades) {
            pen.path("floor", Paint::Patch(color, SEAM.max(scene.thinnest)), |pen| {
                cells_in(band).try_for_each(|cell| {
                    if lanes.is_crossing(cell) && band.is_some() {
                        let at = on_bridge(square, &maze.open, cell);
                        let side = (floor - SEAM) / 2.0;
                        pen.polygon([at(-0.5, -side), at(0.5, -side), at(0.5, side), at(-0.5, side)])?;
                    }
                    clear_post(lanes, square, cell, pen)
                })
            })?;
        }
    }
    if let Some(route) = scene.plain_route() {
        let width = (floor * ROUTE_OF_FLOOR).clamp(scene.route_widths.0, scene.route_widths.1);
        let paint = Paint::Stroke(palette.route, if is_picture { floor } else { width });
        if scene.trail.is_some() && !maze.goals.contains(&route.goal()) {
            paint_footsteps(scene, lanes, route, width, pen)?;
        } else {
            pen.path("route", paint, |pen| {
                lanes.trace_route(route, floor / 2.0 + line + width / 2.0, &mut |segment| pen.add(segment))?;
                trace_approaches(pen)
            })?;
        }
    }
    if let (Some(square), Some(crossings)) = (grid.as_square(), &maze.crossings) {
        let mut bridges = cells().filter(|&cell| crossings.get(cell));
        pen.path("bridges", Paint::Stroke(palette.wall, line * RAIL), |pen| {
            bridges.try_for_each(|cell| {
                let (at, out) = (on_bridge(square, &maze.open, cell), (floor + line * RAIL) / 2.0);
                [-out, out].into_iter().try_for_each(|out| pen.line(at(-RAIL_REACH, out), at(RAIL_REACH, out)))
            })
        })?;
    }
    Ok(())
}

/// A route that is only begun, as dots of this `width`.
fn paint_footsteps(scene: &Scene<'_>, lanes: &Lanes<'_>, route: &Route, width: f64, pen: &mut Pen<'_>) -> Result<()> {
    let (points, mut travelled) = (points_along(|emit| lanes.trace_route(route, 0.0, emit)), 0.0);
    pen.path("route", Paint::Fill(scene.palette.route), |pen| {
        for pair in points.windows(2) {
            let length = pair[0].distance(pair[1]);
            while travelled < length {
                pen.circle(pair[0].lerp(pair[1], travelled / length), width / 2.0)?;
                travelled += 2.0 * width;
            }
            travelled -= length;
        }
        Ok(())
    })
}

/// The near halves of the tunnels that leave a cell.
fn trace_tunnels(maze: &Maze, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let tunnels =
        on_cells!(maze.grid, |cells| maze.walk(cells).towards_crossings(cell) & !cells.passages(cell, &maze.open));
    each(tunnels).try_for_each(|side| pen.line(maze.grid.outside(cell, side, 0.0), maze.grid.outside(cell, side, 0.5)))
}

/// Fills the island at the south-east corner of a cell if no wall comes to it, as in a room.
fn clear_post(lanes: &Lanes<'_>, square: &Square, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let opposite = cell + square.stride() + 1;
    let edges = [(cell, 1), (cell, 2), (opposite, 0), (opposite, 3)];
    if edges.into_iter().any(|(cell, side)| !lanes.maze.open.get(square.edge(cell, side))) {
        return Ok(());
    }
    pen.polygon([cell, cell + 1, opposite, opposite - 1].map(|cell| lanes.middle(cell)))
}

/// The point that lies so far along and across a bridge from its middle.
fn on_bridge(square: &Square, open: &Bits, cell: usize) -> impl Fn(f64, f64) -> Point + use<> {
    let (pos, goes_down) = (square.pos(cell), square.passages(cell, open) == STRAIGHT[0]);
    move |along, across| {
        let (dx, dy) = if goes_down { (across, along) } else { (along, across) };
        Point::new(f64::from(pos.x) + 0.5 + dx, f64::from(pos.y) + 0.5 + dy)
    }
}
