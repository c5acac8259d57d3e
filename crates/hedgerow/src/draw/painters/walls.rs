//! Tracing the walls of a maze in as few strokes as is cheap: straight runs and arcs are merged.

use kurbo::Point;

use crate::{
    base::{bits::Bits, error::Result, memory},
    draw::canvas::{Pen, Segment},
    graph::{Cells, Graph, Places, Posts},
    grid::{
        Grid,
        mesh::Mesh,
        plane::{Arc, is_straight},
        square::{NORTH, Square, WEST},
        tiling::Tiling,
    },
    model::maze::Maze,
};

/// The edges that are doors, sorted.
pub(crate) fn door_edges(maze: &Maze, cells: &impl Cells) -> Vec<usize> {
    let mut edges: Vec<_> = maze.doors.iter().map(|door| cells.edge(door.cell, door.side)).collect();
    edges.sort_unstable();
    edges
}

/// Row by row, holding only where the run in each column began.
pub(crate) fn of_square(maze: &Maze, grid: &Square, pen: &mut Pen<'_>) -> Result<()> {
    let doors = door_edges(maze, grid);
    let is_wall = |x: usize, y: usize, side: u8| {
        let beyond = if side == NORTH { grid.has(x, y.wrapping_sub(1)) } else { grid.has(x.wrapping_sub(1), y) };
        let edge = grid.edge(grid.at(x, y), side);
        match (grid.has(x, y), beyond) {
            (true, true) => !maze.open.get(edge),
            (false, false) => false,
            _ => doors.binary_search(&edge).is_err(),
        }
    };
    let rows = pen.rows(grid.height);
    let mut began_down = memory::filled(grid.width + 1, None)?;
    for y in rows.start..=rows.end {
        let mut began_across = None;
        for (x, began_down) in began_down.iter_mut().enumerate() {
            let here = Point::new(x as f64, y as f64);
            if is_wall(x, y, NORTH) {
                began_across.get_or_insert(here.x);
            } else if let Some(left) = began_across.take() {
                pen.line((left, here.y), here)?;
            }
            if y < rows.end && is_wall(x, y, WEST) {
                began_down.get_or_insert(y as u32);
            } else if let Some(top) = began_down.take() {
                pen.line((here.x, f64::from(top)), here)?;
            }
        }
        pen.meter.advance(grid.width)?;
    }
    Ok(())
}

/// The line or arc from one post to a neighbouring one.
pub(crate) fn edge_between(grid: &Grid, from: Point, to: Point) -> Segment {
    grid.arc(from, to).map_or(Segment::Line(to), Segment::Arc)
}

/// One segment that does the work of two, if the second goes straight on from the first.
fn merged(start: Point, first: Segment, second: Segment) -> Option<Segment> {
    match (first, second) {
        (Segment::Line(middle), Segment::Line(end)) => is_straight(start, middle, end).then_some(second),
        (Segment::Arc(first), Segment::Arc(second)) => {
            Some(Segment::Arc(Arc { sweep: first.sweep + second.sweep, ..first }))
        }
        _ => None,
    }
}

/// From post to post along walls not yet drawn, going straight on wherever possible.
pub(crate) fn of_mesh(maze: &Maze, mesh: &Mesh, tiling: &dyn Tiling, pen: &mut Pen<'_>) -> Result<()> {
    let posts = mesh.post_table()?;
    let mut undrawn = Bits::new(mesh.edge_span())?;
    for cell in mesh.nodes() {
        crate::graph::each(maze.walled_sides(mesh, cell)).for_each(|side| undrawn.set(mesh.edge(cell, side)));
    }
    for first in 0..posts.span() {
        pen.meter.tick()?;
        while (0..posts.degree(first)).any(|side| undrawn.get(posts.edge(first, side))) {
            let (mut post, mut here) = (first, tiling.point(first));
            // The segment that is held back in case the next one extends it, and where it began.
            let (mut began, mut held) = (here, Segment::Move(here));
            loop {
                let walls = (0..posts.degree(post)).filter(|&side| undrawn.get(posts.edge(post, side)));
                let ways = walls.map(|side| {
                    let segment = edge_between(&maze.grid, here, tiling.point(posts.next(post, side)));
                    (side, segment, merged(began, held, segment))
                });
                let Some((side, segment, longer)) = ways.min_by_key(|(.., longer)| longer.is_none()) else { break };
                if longer.is_none() {
                    pen.add(held)?;
                    began = here;
                }
                held = longer.unwrap_or(segment);
                undrawn.clear(posts.edge(post, side));
                post = posts.next(post, side);
                here = tiling.point(post);
            }
            pen.add(held)?;
        }
    }
    Ok(())
}
