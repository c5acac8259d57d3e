//! Painting a maze on any grid: heat, route, walls, and the marks for its ends.

use kurbo::{Affine, Point, Rect, TranslateScale};

use super::{edge, marks, outline, route::RouteTracer, walls};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    draw::{
        canvas::{Paint, Pen, Segment, segments_of},
        clipart::{self, Inking},
        color::Color,
        ends::{EndMark, doors_of},
        heat::{BANDS, Heat},
        scene::Scene,
    },
    graph::{Graph, Link},
    grid::{Grid, Layout, mesh::MeshSource, on_cells},
    model::{
        maze::{Door, Maze},
        route::Route,
    },
};

/// The hairline round a filled cell, which hides the seam to the next.
pub(super) const SEAM: f64 = 0.04;

/// The point `out` corridor widths outside the middle of a door, or outside the outline before it.
fn outside(grid: &Grid, door: Door, out: f64) -> Point {
    grid.outside(door.cell, door.side, out + grid.edge_beyond(door.cell, door.side))
}

pub(crate) fn paint(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    if let Some(heat) = &scene.heat {
        paint_heat(heat, &maze.grid, pen)?;
    }
    if !shade_picture(scene, maze, pen)?
        && let Some(route) = scene.plain_route()
    {
        let width = (maze.grid.kind().spec().route_room - scene.wall) * 0.34;
        let width =
            if scene.diagram.style.shade.is_some() { crate::draw::portrait::gap(maze.grid.kind()) } else { width };
        pen.path(
            "route",
            Paint::Stroke(scene.palette.route, width.clamp(scene.route_widths.0, scene.route_widths.1)),
            |pen| trace_route(maze, route, 0.0, |segment| pen.add(segment)),
        )?;
    }
    #[cfg(feature = "pictures")]
    if let Some(photograph) = &scene.diagram.style.shade {
        return super::portrait::paint(scene, maze, photograph, &|pen| paint_walls(scene, maze, pen), pen);
    }
    scene.each_part(maze, pen, |part, pen| paint_walls(scene, part, pen))
}

fn paint_walls(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    let paint = Paint::Stroke(scene.palette.wall, scene.wall);
    match maze.grid.smooth_edge() {
        Some(edge) => edge::paint_inner_walls(maze, edge, paint, pen)?,
        None => pen.path("walls", paint, |pen| trace_walls(maze, pen))?,
    }
    outline::paint(maze, Paint::Stroke(scene.palette.wall, scene.wall + outline::HEAVIER.min(scene.wall / 2.0)), pen)
}

/// Fills the cells of a route that is a picture, and tells whether there was one.
pub(super) fn shade_picture(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<bool> {
    let Some(route) = scene.diagram.route.filter(|_| maze.hides_a_picture) else { return Ok(false) };
    pen.path("route", Paint::Patch(scene.palette.route, SEAM.max(scene.thinnest)), |pen| {
        route.positions().iter().try_for_each(|&pos| trace_cell(&maze.grid, maze.grid.cell_at(pos), pen))
    })?;
    Ok(true)
}

pub(crate) fn trace_walls(maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    match &maze.grid.layout {
        Layout::Square(square) => walls::of_square(maze, square, pen),
        Layout::Mesh(mesh) => match &mesh.source {
            MeshSource::Tiling(tiling) => walls::of_mesh(maze, mesh, &**tiling, pen),
            MeshSource::Patchwork(patchwork) => outline::trace_inner_walls(maze, mesh, patchwork, pen),
            MeshSource::Floors(_) => Err(Error::misuse("floors are drawn one at a time")),
        },
    }
}

fn paint_heat(heat: &Heat, grid: &Grid, pen: &mut Pen<'_>) -> Result<()> {
    let cells = match grid.as_square() {
        Some(square) => square.at(0, pen.rows(square.height).start)..square.at(0, pen.rows(square.height).end),
        None => 0..on_cells!(grid, |cells| cells.span()),
    };
    for band in (1..=BANDS).filter(|band| heat.0[cells.clone()].contains(band)) {
        pen.path("heat", Paint::Patch(Heat::color(band), SEAM), |pen| {
            cells.clone().filter(|&cell| heat.0[cell] == band).try_for_each(|cell| trace_cell(grid, cell, pen))
        })?;
    }
    Ok(())
}

pub(super) fn trace_cell(grid: &Grid, cell: usize, pen: &mut Pen<'_>) -> Result<()> {
    let corners = grid.polygon(cell);
    if grid.as_square().is_some() {
        return pen.polygon(corners);
    }
    pen.add(Segment::Move(corners[0]))?;
    for (i, &corner) in corners.iter().enumerate() {
        pen.add(walls::edge_between(grid, corner, corners[(i + 1) % corners.len()]))?;
    }
    pen.add(Segment::Close)
}

/// The route from door to door, reaching `out` beyond each. It breaks off at each link.
pub(crate) fn trace_route(
    maze: &Maze,
    route: &Route,
    out: f64,
    mut emit: impl FnMut(Segment) -> Result<()>,
) -> Result<()> {
    let (grid, plan) = (&maze.grid, maze.grid.plan());
    let (mut entrance, last_exit) = doors_of(maze, route.start(), route.goal());
    if !grid.has_links() {
        return trace_leg(grid, &route.positions, [entrance, last_exit], out, emit);
    }
    let mut legs = route.positions.chunk_by(|&from, &to| maze.link_between(from, to).is_none()).peekable();
    while let Some(leg) = legs.next() {
        let link = legs.peek().and_then(|next| maze.link_between(leg[leg.len() - 1], next[0]));
        let [exit, next_entrance] = match link {
            Some((Link::Seam, doors)) => doors.map(Some),
            Some(_) => [None; 2],
            None => [last_exit, None],
        };
        let in_plan = |door: Door| Door { cell: grid.plan_of(door.cell).map_or(door.cell, |(_, own, _)| own), ..door };
        let shift = TranslateScale::translate(grid.shift_of(grid.in_plan(leg[0]).0));
        let positions: Vec<_> = leg.iter().map(|&pos| grid.in_plan(pos).1).collect();
        let doors = [entrance, exit].map(|door| door.map(in_plan));
        trace_leg(plan, &positions, doors, out, |segment| emit(segment.transformed(shift)))?;
        entrance = next_entrance;
    }
    Ok(())
}

fn trace_leg(
    grid: &Grid,
    positions: &[Pos],
    [entrance, exit]: [Option<Door>; 2],
    out: f64,
    emit: impl FnMut(Segment) -> Result<()>,
) -> Result<()> {
    let first = grid.middle(positions[0]).0;
    let mut tracer = RouteTracer::start(entrance.map_or(first, |door| outside(grid, door, out)), emit)?;
    if let Some(door) = entrance {
        tracer.line_to(outside(grid, door, 0.0))?;
    }
    grid.follow(positions, [entrance.is_some(), exit.is_some()], |waypoint| tracer.go(waypoint))?;
    if let Some(door) = exit {
        tracer.line_to(outside(grid, door, 0.0))?;
        tracer.line_to(outside(grid, door, out))?;
    }
    tracer.finish()
}

/// A name in outlined letters, in the hole that was left for it.
pub(super) fn paint_banner(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    /// The outline of the letters is as wide for every name, in cells, and much heavier than the edge of a path.
    const OUTLINE: f64 = 0.075;
    /// The ground round them, as a share of the hole's height.
    const MARGIN: f64 = 0.06;
    let Some(banner) = maze.grid.banner() else { return Ok(()) };
    let margin = (MARGIN * banner.room.height()).max(0.25) + if scene.trail.is_some() { 0.0 } else { 0.25 };
    let (room, size) = (banner.room.inflate(-margin, -margin), banner.letters.size);
    let side = (room.width() / size.width).min(room.height() / size.height);
    let placed =
        Affine::scale(side).then_translate(Rect::from_center_size(room.center(), size * side).origin().to_vec2());
    let outline = OUTLINE.max(1.6 * scene.thinnest);
    if scene.diagram.style.is_in_color() {
        clipart::paint("name", &banner.letters, placed, side, Inking::Colors(Color::WHITE, 2.0 * outline), pen)?;
        return clipart::paint("name", &banner.letters, placed, side, Inking::Colors(scene.palette.wall, outline), pen);
    }
    let letters = || banner.letters.shapes.iter().map(|letter| segments_of(&letter.path, placed));
    letters().try_for_each(|letter| pen.shape("name", Paint::Stroke(scene.palette.wall, 2.0 * outline), letter))?;
    letters().try_for_each(|letter| pen.shape("name", Paint::Whole(scene.floor), letter))
}

pub(crate) fn paint_ends(scene: &Scene<'_>, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
    // In the midst of a trail, a ring tells an end from a hazard.
    for (placed, _) in
        scene.trail.iter().flat_map(|trail| trail.pictures.iter().zip(trail.approaches)).filter(|end| end.1.is_none())
    {
        let (radius, accent) =
            (placed.picture.radius() * placed.side, scene.illustration.as_ref().map(|own| own.colors.accent));
        for paint in [
            Paint::Fill(accent.unwrap_or(scene.floor)),
            Paint::Stroke(scene.palette.wall, scene.wall / 2.0 + scene.thinnest),
        ] {
            pen.path("end", paint, |pen| pen.circle(placed.middle, radius))?;
        }
    }
    for (name, placed) in ["start-picture", "goal-picture"].into_iter().zip(&scene.pictures) {
        placed.iter().try_for_each(|placed| placed.paint(name, scene.inking(placed.side), pen))?;
    }
    if let Some(trail) =
        scene.trail.as_ref().filter(|_| !scene.diagram.style.hides_marks && scene.diagram.route.is_none())
    {
        let arrow = trail.first_arrow();
        pen.path("start", Paint::Fill(scene.palette.wall), |pen| {
            arrow.into_iter().try_for_each(|(tail, tip)| marks::arrow(pen, tail, tip))
        })?;
    }
    // A picture in a cell or on a trail takes the place of its mark. One beside a net has the mark on its far side too.
    let are_pictures_apart = maze.grid.kind().is_cube() && maze.grid.floors() == 1;
    let by_picture = |end: usize| {
        let placed = scene.pictures.get(end)?.as_ref().filter(|_| are_pictures_apart)?;
        let beyond = [placed.bounds(0.0).y0 - 0.5, placed.bounds(0.0).y1 + 0.5][end];
        Some(EndMark::Inside(Point::new(placed.middle.x, beyond), 0.5))
    };
    let is_shown = |(end, mark): &(usize, EndMark)| {
        let has_picture = scene.pictures.get(*end).is_some_and(Option::is_some) && !are_pictures_apart;
        !scene.diagram.style.hides_marks && (matches!(mark, EndMark::Door(..)) && scene.trail.is_none() || !has_picture)
    };
    let on_the_ground = scene
        .illustration
        .as_ref()
        .filter(|_| scene.diagram.style.is_in_color() && !are_pictures_apart)
        .map(|own| own.colors);
    let color_of =
        |usual: Color| on_the_ground.map_or(usual, |own| if own.ground.is_light() { own.edge } else { own.accent });
    let shown = || {
        let marks = scene.end_marks(maze).enumerate().filter(is_shown);
        marks.flat_map(|(end, mark)| [Some(mark), by_picture(end)].into_iter().flatten().map(move |mark| (end, mark)))
    };
    pen.path("start", Paint::Fill(color_of(scene.palette.start)), |pen| {
        shown().take_while(|&(end, _)| end == 0).try_for_each(|(_, mark)| match mark {
            EndMark::Door(near, far) => marks::arrow(pen, far, near),
            EndMark::Inside(point, room) => marks::dot(pen, point, room),
        })
    })?;
    pen.path("goal", Paint::Fill(color_of(scene.palette.goal)), |pen| {
        shown().filter(|&(end, _)| end > 0).try_for_each(|(_, mark)| match mark {
            EndMark::Door(near, far) => marks::arrow(pen, near, far),
            EndMark::Inside(point, room) => marks::star(pen, point, room),
        })
    })
}
