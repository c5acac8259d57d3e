//! The walls of squares within a smooth outline. Each square that the outline cuts is a part of a whole cell. Two squares
//! are open to each other only if their cells are one or have a passage, so no new way comes about.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};

use crate::{
    base::{error::Result, pos::Pos},
    draw::canvas::{Paint, Pen, Segment, polygon},
    grid::look::SmoothEdge,
    model::maze::Maze,
    raster::field::Pixel,
};

/// The strip from a door straight out to the outline.
struct Porch {
    cell: Pixel,
    middle: Point,
    outward: Vec2,
    length: f64,
}

impl Porch {
    fn aside(&self, point: Point) -> f64 {
        (point - self.middle).cross(self.outward).abs()
    }

    fn holds(&self, point: Point) -> bool {
        self.aside(point) < 0.5 && (-0.5..self.length + 0.25).contains(&(point - self.middle).dot(self.outward))
    }

    /// Where the line from a point on it to one beside it leaves it.
    fn jamb(&self, within: Point, beside: Point) -> Point {
        let share = (0.5 - self.aside(within)) / (self.aside(beside) - self.aside(within));
        within.lerp(beside, if share.is_finite() { share.clamp(0.0, 1.0) } else { 1.0 })
    }
}

fn porches(maze: &Maze) -> Vec<Porch> {
    let porch = |door: &crate::model::maze::Door| {
        let middle = maze.grid.outside(door.cell, door.side, 0.0);
        let outward = maze.grid.outside(door.cell, door.side, 1.0) - middle;
        let inside = (middle - outward / 2.0).floor();
        Porch {
            cell: (inside.x as i64, inside.y as i64),
            middle,
            outward,
            length: maze.grid.edge_beyond(door.cell, door.side),
        }
    };
    maze.doors.iter().map(porch).collect()
}

pub(super) fn paint_inner_walls(maze: &Maze, edge: &SmoothEdge, paint: Paint, pen: &mut Pen<'_>) -> Result<()> {
    let mut owners: BTreeMap<Pixel, Pixel> = edge.owners.clone();
    for porch in porches(maze) {
        let squares = (1..=porch.length as i64 + 1)
            .map(|step| (porch.cell.0 + step * porch.outward.x as i64, porch.cell.1 + step * porch.outward.y as i64));
        owners.extend(squares.map(|square| (square, porch.cell)));
    }
    let pos_of = |(x, y): Pixel| Pos::new(x as u32, y as u32);
    let owner = |square: Pixel| {
        Some(square).filter(|&own| maze.grid.contains(pos_of(own))).or(owners.get(&square).copied()).map(pos_of)
    };
    let is_wall = |one: Pixel, other: Pixel| match (owner(one), owner(other)) {
        (Some(one), Some(other)) => one != other && !maze.passages(one).contains(&other),
        (one, other) => one != other,
    };
    let bounds = maze.grid.bounds().expand();
    let (columns, rows) = (bounds.x0 as i64..=bounds.x1 as i64, bounds.y0 as i64..=bounds.y1 as i64);
    let trace = |pen: &mut Pen<'_>| {
        for (lines, along, is_upright) in [(&rows, &columns, false), (&columns, &rows, true)] {
            let square = |line: i64, at: i64| if is_upright { (line, at) } else { (at, line) };
            let post = |line: i64, at: i64| Point::new(square(line, at).0 as f64, square(line, at).1 as f64);
            for line in lines.clone() {
                let mut began = None;
                for at in along.clone() {
                    if at < *along.end() && is_wall(square(line - 1, at), square(line, at)) {
                        began.get_or_insert(at);
                    } else if let Some(first) = began.take() {
                        pen.line(post(line, first), post(line, at))?;
                    }
                }
            }
        }
        Ok(())
    };
    let inside: Vec<_> = edge.loops.iter().flat_map(|points| polygon(points.iter().copied())).collect();
    pen.within(&inside, |pen| pen.path("walls", paint, trace))
}

/// The outline, with a gap before each door.
pub(super) fn trace_outline(maze: &Maze, edge: &SmoothEdge, pen: &mut Pen<'_>) -> Result<()> {
    let porches = porches(maze);
    let porch_at = |point: Point| porches.iter().find(|porch| porch.holds(point));
    for points in &edge.loops {
        if porch_at(points[0]).is_none() {
            pen.add(Segment::Move(points[0]))?;
        }
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            match (porch_at(from), porch_at(to)) {
                (None, None) => pen.add(Segment::Line(to))?,
                (None, Some(porch)) => pen.add(Segment::Line(porch.jamb(to, from)))?,
                (Some(porch), None) => pen.line(porch.jamb(from, to), to)?,
                (Some(_), Some(_)) => {}
            }
        }
    }
    Ok(())
}
