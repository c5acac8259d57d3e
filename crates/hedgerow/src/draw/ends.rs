//! Where the marks and the pictures at the ends of a maze go.

use kurbo::{Point, Rect, Size};

use super::picture::Picture;
use crate::{
    base::pos::Pos,
    grid::plane::{angle_of, polar},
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

pub(crate) struct Placed<'a> {
    pub picture: &'a Picture,
    /// 0 for the start, and 1 for the first goal.
    pub end: usize,
    pub middle: Point,
    pub side: f64,
}

impl Placed<'_> {
    /// Its box, widened by `gap`.
    pub fn bounds(&self, gap: f64) -> Rect {
        Rect::from_center_size(self.middle, self.picture.proportions() * self.side + Size::new(2.0 * gap, 2.0 * gap))
    }
}

/// The usual side of a picture beside walls that span a box.
pub(crate) fn picture_side(walls: Rect) -> f64 {
    (walls.area().sqrt() * PICTURE_SHARE).max(LEAST_PICTURE)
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
        let (taken, walls) = (taken_points(maze, marks, far, 4.0 * side), maze.grid.bounds());
        let is_clear = |spot: &Placed<'_>| {
            let own = spot.bounds(gap);
            !placed.iter().any(|other| own.overlaps(other.bounds(0.0)))
                && !taken.iter().any(|&point| own.contains(point))
        };
        // The nearest clear place in each direction, and of those the one that adds least to the drawing.
        let nearest = |turn: f64| {
            let reaches = (0..).map(|step| side * (0.3 + 0.04 * f64::from(step)));
            let spots = reaches.map(|reach| Placed {
                picture,
                end,
                middle: polar(far, reach, angle_of(near, far) + turn),
                side,
            });
            spots.take(if turn == 0.0 { usize::MAX } else { MOST_STEPS }).find(is_clear)
        };
        let cost = |spot: &Placed<'_>| {
            let own = spot.bounds(0.0);
            let beyond = |low: f64, high: f64, least: f64, most: f64| (low - least).max(most - high).max(0.0);
            far.distance(spot.middle)
                + OVERHANG * (beyond(walls.x0, walls.x1, own.x0, own.x1) + beyond(walls.y0, walls.y1, own.y0, own.y1))
        };
        let found = (-6..=6)
            .filter_map(|turn| nearest(f64::from(turn) * 0.3))
            .min_by(|one, other| cost(one).total_cmp(&cost(other)));
        placed.extend(found);
    }
    placed
}

/// Points all over the maze and its arrows, as far as they lie within `reach` of `centre`.
fn taken_points(maze: &Maze, marks: &[EndMark], centre: Point, reach: f64) -> Vec<Point> {
    let (grid, mut points) = (&maze.grid, Vec::new());
    for pos in grid.cells().filter(|&pos| grid.middle(pos).0.distance(centre) < reach) {
        points.push(grid.middle(pos).0);
        let corners = grid.polygon(grid.cell_at(pos));
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let along = |share: f64| grid.arc(from, to).map_or(from.lerp(to, share), |arc| arc.at(share));
            points.extend([0.0, 0.25, 0.5, 0.75].map(along));
        }
    }
    points.extend(grid.patchwork().into_iter().flat_map(|patchwork| &patchwork.rim.points).map(|point| point.point()));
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
