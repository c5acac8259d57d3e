//! Where the marks and the pictures at the ends of a maze go.

use super::picture::Picture;
use crate::{
    base::pos::Pos,
    grid::plane::{Point, angle_of, between, distance, polar},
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

pub(crate) struct Placed<'a> {
    pub picture: &'a Picture,
    /// 0 for the start, and 1 for the first goal.
    pub end: usize,
    pub middle: Point,
    pub side: f64,
}

impl Placed<'_> {
    /// The corners of its box, widened by `gap`.
    pub fn corners(&self, gap: f64) -> (Point, Point) {
        let ((x, y), (width, height)) = (self.middle, self.picture.proportions());
        let (across, down) = (width * self.side / 2.0 + gap, height * self.side / 2.0 + gap);
        ((x - across, y - down), (x + across, y + down))
    }
}

/// The usual side of a picture beside walls that span a box.
pub(crate) fn picture_side((low, high): (Point, Point)) -> f64 {
    (((high.0 - low.0) * (high.1 - low.1)).sqrt() * PICTURE_SHARE).max(LEAST_PICTURE)
}

/// Puts each picture at the nearest place in front of its door that is clear of the walls, the arrows and the
/// other picture. `marks` are those of the start and the first goal.
pub(crate) fn place<'a>(
    maze: &Maze,
    pictures: [Option<&'a Picture>; 2],
    marks: &[EndMark],
    side: f64,
    wall: f64,
) -> Vec<Placed<'a>> {
    let (gap, mut placed) = ((side * PICTURE_GAP).max(LEAST_GAP) + wall / 2.0, Vec::<Placed<'_>>::new());
    for (end, (picture, &mark)) in pictures.into_iter().zip(marks).enumerate() {
        let Some(picture) = picture else { continue };
        let (near, far) = match mark {
            EndMark::Door(near, far) => (near, far),
            EndMark::Inside(middle, room) => {
                placed.push(Placed { picture, end, middle, side: 2.0 * room * IN_A_CELL });
                continue;
            }
        };
        let taken = taken_points(maze, marks, far, 4.0 * side);
        let is_clear = |spot: &Placed<'_>| {
            let (low, high) = spot.corners(gap);
            let meets = |(least, most): (Point, Point)| {
                least.0 < high.0 && low.0 < most.0 && least.1 < high.1 && low.1 < most.1
            };
            !placed.iter().any(|other| meets(other.corners(0.0))) && !taken.iter().any(|&point| meets((point, point)))
        };
        // Straight ahead, and then more and more to either side, which has to be nearer to be chosen.
        let turns = [0.0, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1];
        let spot = |step: u32, turn: f64| {
            let reach = side * (0.3 + 0.04 * f64::from(step)) / (1.0 + 0.35 * turn * turn);
            Placed { picture, end, middle: polar(far, reach, angle_of(near, far) + turn), side }
        };
        let found = (0..).flat_map(|step| turns.map(|turn| spot(step, turn))).find(is_clear);
        placed.extend(found);
    }
    placed
}

/// Points all over the maze and its arrows, as far as they lie within `reach` of `centre`.
fn taken_points(maze: &Maze, marks: &[EndMark], centre: Point, reach: f64) -> Vec<Point> {
    let (grid, mut points) = (&maze.grid, Vec::new());
    for pos in grid.cells().filter(|&pos| distance(grid.middle(pos).0, centre) < reach) {
        points.push(grid.middle(pos).0);
        points.extend(grid.polygon(grid.cell_at(pos)));
    }
    points.extend(grid.patchwork().into_iter().flat_map(|patchwork| &patchwork.rim.points).map(|point| point.point()));
    for mark in marks {
        if let EndMark::Door(near, far) = *mark {
            let (middle, angle, length) = (between(near, far, 0.5), angle_of(near, far), distance(near, far));
            points.extend([near, far]);
            points
                .extend([-1.0, 1.0].map(|way| polar(middle, 0.38 * length, angle + way * std::f64::consts::FRAC_PI_2)));
        }
    }
    points
}
