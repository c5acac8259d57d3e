//! Where the marks and the pictures at the ends of a maze go.

use kurbo::{Point, Rect, Vec2};

use super::picture::{Picture, Placed};
use crate::{
    base::pos::Pos,
    grid::{
        Grid,
        plane::{angle_of, polar},
        spec::SEAM_ROOM,
        tilings::cube::Cube,
    },
    model::maze::{Door, Maze},
};

/// The room between a door and its arrow, in corridor widths.
pub(crate) const DOOR_GAP: f64 = 0.25;

/// A picture's longer side is this share of the maze's mean side, and at least so many corridors.
const PICTURE_SHARE: f64 = 0.2;
const LEAST_PICTURE: f64 = 1.5;
/// The room round a picture, as a share of its side and at least.
const PICTURE_GAP: f64 = 0.08;
const LEAST_GAP: f64 = 0.35;
/// The share of a cell's room that a picture in it takes, so that its corners keep off round walls.
const IN_A_CELL: f64 = 0.74;
/// A picture to the side of an arrow stays within so many steps of it, and what reaches past the maze's box
/// counts this many times its distance.
const MOST_STEPS: usize = 20;
const OVERHANG: f64 = 1.5;

/// The doors of a start and a goal. One cell can be both, and then has a door for each.
pub(super) fn doors_of(maze: &Maze, start: Pos, goal: Pos) -> (Option<Door>, Option<Door>) {
    let entrance = maze.doors_of(maze.grid.cell_at(start)).first().copied();
    (entrance, maze.doors_of(maze.grid.cell_at(goal)).last().copied().filter(|&exit| Some(exit) != entrance))
}

/// Where the mark of an end goes.
#[derive(Clone, Copy)]
pub(crate) enum EndMark {
    /// The end of the arrow at its door that is nearer to the door, and the other.
    Door(Point, Point),
    /// The middle of its cell, and the room there.
    Inside(Point, f64),
}

/// An arrow at a door that is clear of all walls, if the usual one from `near` to `far` is not. It is turned, moved out
/// or made smaller, as little as will do.
pub(crate) fn cleared_arrow(maze: &Maze, near: Point, far: Point, wall: f64) -> Option<(Point, Point)> {
    /// Its barbs reach this share of its length to each side.
    const BARBS: f64 = 0.38;
    /// The least ground between it and a wall, in corridor widths.
    const CLEARANCE: f64 = 0.1;
    /// A larger maze has arrows far longer than any bay in its outline.
    const MOST_CELLS: u64 = 1_000_000;
    let grid = &maze.grid;
    if grid.kind().has_rings() || grid.as_square().is_some() && grid.is_rectangle() || grid.cell_count() > MOST_CELLS {
        return None;
    }
    let (length, margin) = (near.distance(far), CLEARANCE + 0.75 * wall);
    let walls = taken_points(maze, &[], near, 2.0 * length + 2.0);
    let is_clear = |&(near, far): &(Point, Point)| {
        let (axis, length) = ((far - near).normalize(), near.distance(far));
        let touches = |point: &Point| {
            let (along, across) = ((*point - near).dot(axis), (*point - near).cross(axis).abs());
            (-margin..length + margin).contains(&along) && across < BARBS * length + margin
        };
        !walls.iter().any(touches)
    };
    let changes = [1.0, 0.8, 0.6, 0.45, 0.3, 0.2].into_iter().flat_map(|share| {
        [0.0, 0.25, 0.5].into_iter().flat_map(move |out| [0.0, 0.3, -0.3, 0.6, -0.6].map(|turn| (share, out, turn)))
    });
    let arrows = changes.map(|(share, out, turn)| {
        let angle = angle_of(near, far) + turn;
        (polar(near, out * length, angle), polar(near, (out + share) * length, angle))
    });
    arrows.enumerate().find(|(_, arrow)| is_clear(arrow)).filter(|&(tried, _)| tried > 0).map(|(_, arrow)| arrow)
}

/// The usual side of a picture beside walls that span a box.
pub(crate) fn picture_side(walls: Rect) -> f64 {
    (walls.area().sqrt() * PICTURE_SHARE).max(LEAST_PICTURE)
}

/// A cube has no doors, and a picture would be lost in a cell. So they stand in two corners that its net leaves free.
pub(crate) fn beside_a_net(grid: &Grid, pictures: [Option<&Picture>; 2]) -> [Option<Placed>; 2] {
    /// The share of the free corner that a picture takes, which leaves room for its mark.
    const SHARE: f64 = 0.72;
    let (bounds, cube) = (grid.bounds(), Cube { side: grid.width() / 3 });
    let free = f64::from(cube.side) - cube.tab_depth() + SEAM_ROOM;
    let middles = [
        bounds.origin() + Vec2::new(free / 2.0, free / 2.0 + 0.2),
        Point::new(bounds.x1 - free / 2.0, 3.0 * f64::from(cube.side)),
    ];
    [0, 1].map(|end| pictures[end].map(|picture| Placed::new(picture, middles[end], SHARE * free)))
}

/// Puts each picture at the nearest place in front of its door that is clear of the walls, the arrows and the
/// other picture. `marks` are those of the start and the first goal.
pub(crate) fn place(
    maze: &Maze,
    pictures: [Option<&Picture>; 2],
    marks: &[EndMark],
    side: f64,
    wall: f64,
) -> [Option<Placed>; 2] {
    let (gap, mut placed) = ((side * PICTURE_GAP).max(LEAST_GAP) + wall / 2.0, [None::<Placed>, None]);
    for (end, (picture, &mark)) in pictures.into_iter().zip(marks).enumerate() {
        let Some(picture) = picture else { continue };
        let (near, far) = match mark {
            EndMark::Door(near, far) => (near, far),
            EndMark::Inside(middle, room) => {
                placed[end] = Some(Placed::new(picture, middle, 2.0 * room * IN_A_CELL));
                continue;
            }
        };
        let (taken, walls) = (taken_points(maze, marks, far, 4.0 * side), maze.grid.bounds());
        let is_clear = |spot: &Placed| {
            let own = spot.bounds(gap);
            !placed.iter().flatten().any(|other| own.overlaps(other.bounds(0.0)))
                && !taken.iter().any(|&point| own.contains(point))
        };
        // The nearest clear place in each direction, and of those the one that adds least to the drawing.
        let nearest = |turn: f64| {
            let reaches = (0..).map(|step| side * (0.3 + 0.04 * f64::from(step)));
            let spots = reaches.map(|reach| Placed::new(picture, polar(far, reach, angle_of(near, far) + turn), side));
            spots.take(if turn == 0.0 { usize::MAX } else { MOST_STEPS }).find(is_clear)
        };
        let cost = |spot: &Placed| {
            let own = spot.bounds(0.0);
            let beyond = |low: f64, high: f64, least: f64, most: f64| (low - least).max(most - high).max(0.0);
            far.distance(spot.middle)
                + OVERHANG * (beyond(walls.x0, walls.x1, own.x0, own.x1) + beyond(walls.y0, walls.y1, own.y0, own.y1))
        };
        let found = (-6..=6)
            .filter_map(|turn| nearest(f64::from(turn) * 0.3))
            .min_by(|one, other| cost(one).total_cmp(&cost(other)));
        placed[end] = found.map(|found| found.facing(near));
    }
    placed
}

/// Points all over the maze and its arrows, as far as they lie within `reach` of `centre`.
fn taken_points(maze: &Maze, marks: &[EndMark], centre: Point, reach: f64) -> Vec<Point> {
    let (grid, mut points) = (&maze.grid, Vec::new());
    for pos in grid.cells().filter(|&pos| grid.middle(pos).0.distance(centre) < reach) {
        points.push(grid.middle(pos).0);
        let corners = if grid.kind().is_smooth() { Vec::new() } else { grid.polygon(grid.cell_at(pos)) };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let along = |share: f64| grid.arc(from, to).map_or(from.lerp(to, share), |arc| arc.at(share));
            points.extend([0.0, 0.25, 0.5, 0.75].map(along));
        }
    }
    points.extend(grid.outline_loops().into_iter().flatten().filter(|point| point.distance(centre) < reach));
    for mark in marks {
        if let EndMark::Door(near, far) = *mark {
            let (middle, angle, length) = (near.lerp(far, 0.5), angle_of(near, far), near.distance(far));
            points.extend([near, far]);
            points
                .extend([-1.0, 1.0].map(|way| polar(middle, 0.38 * length, angle + way * std::f64::consts::FRAC_PI_2)));
        }
    }
    points
}
