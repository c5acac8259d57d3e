//! The walls of a smooth grid: its outline with gaps for the doors, and the seams that are shut.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, QuadBez};

use crate::{
    base::{error::Result, order::Order},
    draw::canvas::{Paint, Pen, Segment},
    graph::Cells,
    grid::{
        mesh::Mesh,
        smooth::patchwork::{Cutting, Exit, Patchwork, Seam},
    },
    model::maze::Maze,
};

/// The most by which the outline is wider than a wall, so that the shape stands out.
pub(super) const HEAVIER: f64 = 0.06;
/// How far what is drawn may stray from the points of the outline, and of a seam.
const OUTLINE_TOLERANCE: f64 = 0.004;
const SEAM_TOLERANCE: f64 = 0.008;
/// The most that rounding a bend takes off each of its walls. The ways keep clear of that much.
const ROUNDING: f64 = 0.36;

/// Paints the outline, if the grid has one.
pub(super) fn paint(maze: &Maze, paint: Paint, pen: &mut Pen<'_>) -> Result<()> {
    if let Some(edge) = maze.grid.smooth_edge() {
        return pen.path("walls", paint, |pen| super::edge::trace_outline(maze, edge, pen));
    }
    let Some(patchwork) = maze.grid.patchwork() else { return Ok(()) };
    let (rim, mut is_gap) = (&patchwork.rim, vec![false; patchwork.rim.points.len()]);
    for door in &maze.doors {
        if let Exit::Door(doorway) = patchwork.patch(door.cell).openings[usize::from(door.side)] {
            (0..doorway.steps).for_each(|step| is_gap[rim.onward(doorway.first, step)] = true);
        }
    }
    pen.path("walls", paint, |pen| {
        for lines in rim.loops() {
            let (lines, mut is_down) = (lines.collect::<Vec<_>>(), false);
            for run in lines.chunk_by(|&line, &next| is_gap[line] == is_gap[next] && !rim.is_corner[next]) {
                let ends = run.iter().copied().chain([rim.onward(run[run.len() - 1], 1)]);
                let points: Vec<_> = ends.map(|end| rim.points[end].point()).collect();
                if !is_gap[run[0]] {
                    if !is_down {
                        pen.add(Segment::Move(points[0]))?;
                    }
                    trace_curve(&points, OUTLINE_TOLERANCE, pen)?;
                }
                is_down = !is_gap[run[0]];
            }
        }
        Ok(())
    })
}

/// Whether a point lies within `tolerance` of the line between two others.
fn is_near(point: Point, [from, to]: [Point; 2], tolerance: f64) -> bool {
    Line::new(from, to).nearest(point, 0.0).distance_sq <= tolerance * tolerance
}

/// Goes on from the first of some evenly spaced points through the rest, in few lines and curves.
fn trace_curve(points: &[Point], tolerance: f64, pen: &mut Pen<'_>) -> Result<()> {
    let (steps, from, to) = (points.len() - 1, points[0], points[points.len() - 1]);
    if points.iter().all(|&point| is_near(point, [from, to], tolerance)) {
        return pen.add(Segment::Line(to));
    }
    // The curve that passes through the middle point at its share of the way.
    let share = (steps / 2) as f64 / steps as f64;
    let on_curve = |control: Point, share| QuadBez::new(from, control, to).eval(share);
    let (middle, without) = (points[steps / 2], on_curve(Point::ZERO, share));
    let weight = 2.0 * share * (1.0 - share);
    let control = ((middle - without) / weight).to_point();
    let at = |step: usize, shift: f64| on_curve(control, (step as f64 + shift) / steps as f64);
    if (1..steps).all(|step| is_near(points[step], [at(step, -0.2), at(step, 0.2)], tolerance)) {
        return pen.add(Segment::Quad(control, to));
    }
    trace_curve(&points[..=steps / 2], tolerance, pen)?;
    trace_curve(&points[steps / 2..], tolerance, pen)
}

pub(super) fn trace_inner_walls(maze: &Maze, mesh: &Mesh, patchwork: &Patchwork, pen: &mut Pen<'_>) -> Result<()> {
    let is_open = |half: usize| maze.open.get(mesh.edge(half / 8, (half % 8) as u8));
    let walls: Vec<_> = patchwork.seams.iter().filter(|seam| !seam.is_rim && !seam.half.is_some_and(is_open)).collect();
    patchwork.tethers.iter().try_for_each(|[from, to]| pen.line(from.point(), to.point()))?;
    if patchwork.cut == Cutting::Blobs {
        return trace_rounded(&walls, patchwork, pen);
    }
    walls.iter().try_for_each(|wall| {
        let points: Vec<_> = wall.points.iter().map(|point| point.point()).collect();
        pen.add(Segment::Move(points[0]))?;
        match wall.is_curved {
            true => trace_curve(&points, SEAM_TOLERANCE, pen),
            false => points[1..].iter().try_for_each(|&point| pen.add(Segment::Line(point))),
        }
    })
}

/// Walls that flow into one another. At a post, the longest branches into each of the others.
fn trace_rounded(walls: &[&Seam], patchwork: &Patchwork, pen: &mut Pen<'_>) -> Result<()> {
    let mut is_fixed = vec![false; patchwork.post_count];
    patchwork
        .seams
        .iter()
        .filter(|seam| seam.is_rim)
        .flat_map(|seam| seam.posts)
        .for_each(|post| is_fixed[post] = true);
    // For each post, where it stands and where each of its walls begins to bend.
    let mut bends: Vec<Vec<(Point, Point)>> = vec![Vec::new(); patchwork.post_count];
    for wall in walls {
        let mut points: Vec<_> = wall.points.iter().map(|point| point.point()).collect();
        let ends = [(0, 1), (points.len() - 1, points.len() - 2)].map(|(end, next)| (end, points[end], points[next]));
        for (&post, (end, at, next)) in wall.posts.iter().zip(ends) {
            points[end] = at.lerp(next, (ROUNDING / at.distance(next)).min(0.5));
            bends[post].push((at, points[end]));
            is_fixed[post] |= patchwork.tethers.iter().any(|tether| tether[0].point() == at);
        }
        if points[0].distance(points[points.len() - 1]) > 1e-6 || points.len() > 2 {
            pen.add(Segment::Move(points[0]))?;
            points[1..].iter().try_for_each(|&point| pen.add(Segment::Line(point)))?;
        }
    }
    for (mut bends, is_fixed) in bends.into_iter().zip(is_fixed) {
        bends.order_by(|one, other| other.0.distance(other.1).total_cmp(&one.0.distance(one.1)));
        match bends[..] {
            [(post, stem), ref branches @ ..] if !branches.is_empty() && !is_fixed => {
                branches.iter().try_for_each(|branch| {
                    pen.add(Segment::Move(stem))?;
                    pen.add(Segment::Quad(post, branch.1))
                })
            }
            _ => bends.iter().try_for_each(|&(post, bend)| pen.line(bend, post)),
        }?;
    }
    Ok(())
}
