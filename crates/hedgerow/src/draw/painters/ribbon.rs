//! Painting a maze as ribbons: each corridor is stroked wide in the colour of the walls, and then
//! narrower in that of the floor.
//!
//! That leaves a crossing as a crossroads. Two rails then make one way a bridge.

use kurbo::{Point, Rect};

use super::{
    maze::{SEAM, shade_picture},
    outline,
};
use crate::{
    base::{bits::Bits, error::Result},
    draw::{
        canvas::{Paint, Pen, Segment},
        ends::doors_of,
        heat::{BANDS, Heat},
        scene::Scene,
    },
    graph::{Cells, Graph, Places, Sides, Walk, each},
    grid::{
        Grid, on_cells,
        plane::is_straight,
        square::{STRAIGHT, Square},
    },
    model::{
        maze::{Door, Maze},
        route::Route,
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

/// The width of a ribbon's outline, and of the floor within it.
pub(crate) fn widths(scene: &Scene<'_>, grid: &Grid) -> (f64, f64) {
    let whole = grid.kind().spec().ribbon;
    let line = if scene.diagram.style.wall_width.is_some() { scene.wall } else { scene.wall * LINE_OF_WALL };
    let line = line.max(scene.thinnest).min(whole * LINE_OF_RIBBON);
    (line, whole - 2.0 * line)
}

pub(crate) fn paint(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    let (grid, palette) = (&maze.grid, &scene.palette);
    let (line, floor) = widths(scene, grid);
    let shown = match grid.as_square() {
        Some(square) => square.at(0, pen.rows(square.height).start)..square.at(0, pen.rows(square.height).end),
        None => 0..on_cells!(grid, |cells| cells.span()),
    };
    let cells = || shown.clone().filter(|&cell| on_cells!(grid, |cells| cells.contains(cell)));
    let is_picture = shade_picture(scene, maze, pen)?;
    outline::paint(maze, Paint::Stroke(palette.wall, line), pen)?;

    pen.path("ribbon", Paint::Stroke(palette.wall, floor + 2.0 * line), |pen| {
        cells().try_for_each(|cell| trace_cell(maze, cell, pen))
    })?;
    pen.path("floor", Paint::Stroke(palette.ground, floor), |pen| {
        cells().try_for_each(|cell| trace_cell(maze, cell, pen))?;
        // This takes off the round end of the outline, so that a door stands open.
        let open = |door: &Door| {
            pen.line(grid.outside(door.cell, door.side, 0.0), grid.outside(door.cell, door.side, floor / 2.0))
        };
        maze.doors.iter().try_for_each(open)
    })?;
    // Each shade of the floor, with the band of heat that has it.
    let bands = scene.heat.iter().flat_map(|heat| (1..=BANDS).filter(|band| heat.0[shown.clone()].contains(band)));
    let shades: Vec<_> = bands.map(|band| (Some(band), Heat::color(band))).collect();
    let cells_in = |band: Option<u8>| {
        cells().filter(move |&cell| band.is_none() || band == scene.heat.as_ref().map(|heat| heat.0[cell]))
    };
    for &(band, color) in &shades {
        pen.path("heat", Paint::Stroke(color, floor), |pen| {
            cells_in(band).filter(|&cell| !is_crossing(maze, cell)).try_for_each(|cell| {
                trace_cell(maze, cell, pen)?;
                trace_tunnels(maze, cell, pen)
            })
        })?;
    }
    if let Some(square) = grid.as_square() {
        for (band, color) in std::iter::once((None, palette.ground)).chain(shades) {
            pen.path("floor", Paint::Patch(color, SEAM), |pen| {
                cells_in(band).try_for_each(|cell| {
                    if is_crossing(maze, cell) && band.is_some() {
                        let at = on_bridge(square, &maze.open, cell);
                        let side = (floor - SEAM) / 2.0;
                        pen.polygon([at(-0.5, -side), at(0.5, -side), at(0.5, side), at(-0.5, side)])?;
                    }
                    clear_post(maze, square, cell, pen)
                })
            })?;
        }
    }
    if let Some(route) = scene.diagram.route {
        let width = (floor * ROUTE_OF_FLOOR).clamp(scene.route_widths.0, scene.route_widths.1);
        let paint = Paint::Stroke(palette.route, if is_picture { floor } else { width });
        pen.path("route", paint, |pen| trace_route(maze, route, floor / 2.0 + line + width / 2.0, pen))?;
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

fn is_crossing(maze: &Maze, cell: usize) -> bool {
    maze.crossings.as_ref().is_some_and(|crossings| crossings.get(cell))
}

/// The near halves of the tunnels that leave a cell.
fn trace_tunnels(maze: &Maze, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let tunnels =
        on_cells!(maze.grid, |cells| maze.walk(cells).towards_crossings(cell) & !cells.passages(cell, &maze.open));
    each(tunnels).try_for_each(|side| pen.line(maze.grid.outside(cell, side, 0.0), maze.grid.outside(cell, side, 0.5)))
}

/// The sides by which a corridor leaves a cell, doors included.
fn ways(maze: &Maze, cell: usize) -> Sides {
    let exits = on_cells!(maze.grid, |cells| maze.walk(cells).exits(cell));
    maze.doors_of(cell).iter().fold(exits, |ways, door| ways | 1 << door.side)
}

/// The centre lines within one cell: from each way to the next one clockwise, or to a dead end.
fn trace_cell(maze: &Maze, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let grid = &maze.grid;

    let sides: Vec<_> = each(ways(maze, cell)).map(Some).collect();
    let pairs = match sides[..] {
        _ if is_crossing(maze, cell) => vec![(Some(0), Some(2)), (Some(1), Some(3))],
        [] => vec![(None, None)],
        [only] => vec![(only, None)],
        [one, other] => vec![(one, other)],
        _ => (0..sides.len()).map(|i| (sides[i], sides[(i + 1) % sides.len()])).collect(),
    };
    pairs.into_iter().try_for_each(|(from, to)| trace_way(grid, cell, from, to, true, pen))
}

/// The centre line from one side of a cell to another. With no side it begins or ends in the cell.
fn trace_way(grid: &Grid, cell: usize, from: Option<u8>, to: Option<u8>, lift: bool, pen: &mut Pen<'_>) -> Result<()> {
    let middle = grid.middle(on_cells!(grid, |cells| cells.pos(cell))).0;
    let [from, to] = [from, to].map(|side| side.map(|side| grid.gate(cell, side)));
    let end_of = |other: Option<(Point, Option<Point>)>| {
        (other.and_then(|gate| gate.1).unwrap_or(middle), other.and_then(|gate| gate.1))
    };
    let ((start, first_knee), (end, last_knee)) = (from.unwrap_or(end_of(to)), to.unwrap_or(end_of(from)));
    if lift {
        pen.add(Segment::Move(start))?;
    }
    match (first_knee, last_knee) {
        (None, None) => pen.add(grid.arc(start, end).filter(|_| start != end).map_or(Segment::Line(end), Segment::Arc)),
        (Some(first), Some(last)) if first != last => {
            pen.add(Segment::Quad(first, first.lerp(last, 0.5)))?;
            pen.add(Segment::Quad(last, end))
        }
        (Some(knee), _) | (_, Some(knee)) if is_straight(start, knee, end) => pen.add(Segment::Line(end)),
        (Some(knee), _) | (_, Some(knee)) => pen.add(Segment::Quad(knee, end)),
    }
}

/// Fills the island at the south-east corner of a cell if no wall comes to it, as in a room.
fn clear_post(maze: &Maze, square: &Square, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let opposite = cell + square.stride() + 1;
    let edges = [(cell, 1), (cell, 2), (opposite, 0), (opposite, 3)];
    if edges.into_iter().any(|(cell, side)| !maze.open.get(square.edge(cell, side))) {
        return Ok(());
    }
    pen.rectangle(Rect::from_origin_size(maze.grid.middle(square.pos(cell)).0, (1.0, 1.0)))
}

/// The route along the centre lines. It stops `clearance` short of the middle of a bridge that it goes under.
fn trace_route(maze: &Maze, route: &Route, clearance: f64, pen: &mut Pen<'_>) -> Result<()> {
    let (grid, positions) = (&maze.grid, route.positions());
    let (entrance, exit) = doors_of(maze, route.start(), route.goal());
    let (mut from, mut lift) = (entrance.map(|door| door.side), true);
    for (i, &pos) in positions.iter().enumerate() {
        let cell = grid.cell_at(pos);
        let Some(&next) = positions.get(i + 1) else {
            return trace_way(grid, cell, from, exit.map(|door| door.side), lift, pen);
        };
        let (side, back, is_tunnel) = on_cells!(grid, |cells| {
            let walk = maze.walk(cells);
            let side = each(walk.exits(cell))
                .find(|&side| walk.pos(walk.next(cell, side)) == next)
                .expect("the route was checked");
            (side, walk.back(cell, side), !maze.open.get(cells.edge(cell, side)))
        });
        trace_way(grid, cell, from, Some(side), lift, pen)?;
        if is_tunnel {
            let (near, far) = (grid.gate(cell, side).0, grid.gate(grid.cell_at(next), back).0);
            pen.add(Segment::Line(near.lerp(far, 0.5 - clearance)))?;
            pen.line(far.lerp(near, 0.5 - clearance), far)?;
        }
        (from, lift) = (Some(back), false);
    }
    Ok(())
}

/// The point that lies so far along and across a bridge from its middle.
fn on_bridge(square: &Square, open: &Bits, cell: usize) -> impl Fn(f64, f64) -> Point + use<> {
    let (pos, goes_down) = (square.pos(cell), square.passages(cell, open) == STRAIGHT[0]);
    move |along, across| {
        let (dx, dy) = if goes_down { (across, along) } else { (along, across) };
        Point::new(f64::from(pos.x) + 0.5 + dx, f64::from(pos.y) + 0.5 + dy)
    }
}
