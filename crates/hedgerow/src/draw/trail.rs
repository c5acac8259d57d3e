//! Where the pictures of a trail go: the hero and the goal at its ends, and a hazard at the end of each wrong way.
//! Each touches its own path and no other.

use kurbo::{ParamCurve, Point, QuadBez, Rect, Vec2};

use super::{
    ends::doors_of,
    lanes::{Lanes, points_along},
    picture::{Picture, Placed},
};
use crate::{
    base::order::Order,
    graph::each,
    grid::notched::corner_side,
    model::maze::{Door, Maze},
};

/// A trail is this share of a ribbon's width, which leaves room for its swing.
pub(crate) const TRAIL_OF_RIBBON: f64 = 0.84;
/// The least ground between a picture with its border and what it may not touch, in cells.
const GAP: f64 = 0.07;
/// The border round a picture, as a share of its side.
pub(crate) const BORDER: f64 = 0.035;
/// The longer side of a hazard, at most, in cells.
const LARGEST_HAZARD: f64 = 1.1;
/// The sizes that are tried for the hero and the goal, as shares of the corner that is cut for them.
const SIZES: [f64; 4] = [1.1, 1.0, 0.92, 0.85];
/// Against a picture's distance from its door: what a shorter side costs, and what lies beyond the maze.
const COST_OF_SHRINKING: f64 = 2.5;
const COST_OF_OVERHANG: f64 = 8.0;
/// The places that are tried lie so many steps to each side of a door, and a picture's side away at most.
const STEPS: i32 = 10;

pub(crate) struct TrailLayout<'a> {
    pub lanes: Lanes<'a>,
    /// With its edges.
    pub width: f64,
    /// Each cell, its middle, and points all along its lanes.
    spots: Vec<(usize, Point, Vec<Point>)>,
    pub pictures: Vec<Placed>,
    /// The path from each end's door to its picture.
    pub approaches: [Option<QuadBez>; 2],
}

impl<'a> TrailLayout<'a> {
    pub fn new(maze: &'a Maze, pictures: &[Picture; 2], seed: u64) -> Self {
        let (lanes, width) = (Lanes::winding(maze, seed), maze.grid.kind().spec().ribbon * TRAIL_OF_RIBBON);
        let spots = lanes
            .cells()
            .map(|cell| (cell, lanes.middle(cell), points_along(|emit| lanes.trace_cell(cell, emit))))
            .collect();
        let mut layout = Self { lanes, width, spots, pictures: Vec::new(), approaches: [None; 2] };
        let (entrance, exit) = doors_of(maze, maze.start, maze.goals[0]);
        for (end, (pos, door)) in [(maze.start, entrance), (maze.goals[0], exit)].into_iter().enumerate() {
            let (picture, cell) = (&pictures[end], maze.grid.cell_at(pos));
            let placed = match door {
                Some(door) => {
                    let (placed, approach) = layout.before(door, picture);
                    layout.approaches[end] = Some(approach);
                    placed.facing(approach.p0)
                }
                None => layout.on(cell, picture, f64::INFINITY),
            };
            layout.pictures.push(placed);
        }
        layout
    }

    /// The tail and the tip of an arrow on the path, where that leaves the hero.
    pub fn first_arrow(&self) -> Option<(Point, Point)> {
        /// Its length, as a share of the trail's width.
        const LENGTH: f64 = 0.62;
        let QuadBez { p0: gate, p1: behind, .. } = self.approaches[0]?;
        Some((gate, gate + (gate - behind).normalize() * LENGTH * self.width))
    }

    /// The points of lanes within about `reach`, but for those of the cells that are `own`.
    fn near(&self, centre: Point, reach: f64, own: &[usize]) -> Vec<Point> {
        let cells = self
            .spots
            .iter()
            .filter(|(cell, middle, _)| middle.distance_squared(centre) < (reach + 1.0).powi(2) && !own.contains(cell));
        cells.flat_map(|(.., points)| points.iter().copied()).collect()
    }

    /// The best place for a picture outside a door, and the path to it.
    fn before(&self, Door { cell, side }: Door, picture: &Picture) -> (Placed, QuadBez) {
        let grid = &self.lanes.maze.grid;
        let (gate, outward) = (
            self.lanes.gate(cell, side).0,
            (grid.outside(cell, side, 1.0) - grid.outside(cell, side, 0.0)).normalize(),
        );
        let (bounds, corner) = (grid.bounds(), corner_side(grid.bounds().area()));
        let (all, others) = (self.near(gate, 2.0 * corner, &[]), self.near(gate, 2.0 * corner, &[cell]));
        let is_clear = |(placed, approach): &(Placed, QuadBez)| {
            let clearance = self.width / 2.0 + GAP + BORDER * placed.side;
            let (own, radius) = (placed.bounds(clearance), placed.picture.radius() * placed.side + clearance);
            let touches = |point: &Point| own.contains(*point) && point.distance(placed.middle) < radius;
            let mut along = (1..=STEPS).map(|step| approach.eval(f64::from(step) / f64::from(STEPS)));
            !all.iter().filter(|point| point.distance(gate) > self.width / 2.0).any(touches)
                && self.pictures.iter().all(|other| !other.bounds(0.0).overlaps(own))
                && along.all(|point| others.iter().all(|other| other.distance(point) > self.width + GAP))
        };
        let at = |side: f64, along: f64, across: f64| {
            let middle = gate + outward * along + outward.turn_90() * across;
            (Placed::new(picture, middle, side), QuadBez::new(gate, gate + outward * along * 0.7, middle))
        };
        let cost = |(placed, _): &(Placed, QuadBez)| {
            let whole = bounds.union(placed.bounds(-GAP));
            gate.distance(placed.middle) - COST_OF_SHRINKING * placed.side
                + COST_OF_OVERHANG * (whole.width() + whole.height() - bounds.width() - bounds.height())
        };
        let offsets = || {
            (STEPS / 3..=STEPS)
                .flat_map(|along| (-STEPS / 2..=STEPS / 2).map(move |across| [along, across].map(f64::from)))
        };
        let step = corner / f64::from(STEPS);
        let mut tried: Vec<_> = SIZES
            .iter()
            .flat_map(|share| offsets().map(move |[along, across]| at(share * corner, along * step, across * step)))
            .map(|spot| (cost(&spot), spot))
            .collect();
        tried.order_by(|one, other| one.0.total_cmp(&other.0));
        // A door in a narrow bay has a picture no wider than a cell.
        tried.into_iter().map(|(_, spot)| spot).find(is_clear).unwrap_or_else(|| at(0.7, 0.4, 0.0))
    }

    /// A picture on the middle of a cell, as large as the other paths and pictures allow, and within `most` of it.
    fn on(&self, cell: usize, picture: &Picture, most: f64) -> Placed {
        let middle = self.lanes.middle(cell);
        let own: Vec<_> = each(self.lanes.ways(cell)).map(|side| self.lanes.next(cell, side)).chain([cell]).collect();
        let approaches = self
            .approaches
            .iter()
            .flatten()
            .flat_map(|path| (0..=STEPS).map(|step| path.eval(f64::from(step) / f64::from(STEPS))));
        let to_paths = self
            .near(middle, LARGEST_HAZARD, &own)
            .into_iter()
            .chain(approaches)
            .map(|point| point.distance(middle) - self.width / 2.0);
        let banner = self.lanes.maze.grid.banner().map(|banner| banner.room.inflate(-GAP, -GAP));
        let pictures = self.pictures.iter().map(|other| other.bounds(BORDER * other.side));
        let to_pictures = pictures.chain(banner).map(|area| distance_to(area, middle));
        let radius = to_paths.chain(to_pictures).fold(most, f64::min) - GAP;
        // No picture is smaller than what lies on the path itself.
        Placed::new(picture, middle, (radius.max(self.width / 2.0) / (picture.radius() + BORDER)).min(LARGEST_HAZARD))
    }

    /// `kinds` in turn, each looking back along its path, and all within `panel`.
    pub fn hazards(&self, kinds: &[&Picture], panel: Rect) -> Vec<Placed> {
        let ends: Vec<_> = self.spots.iter().filter(|spot| self.lanes.is_dead_end(spot.0)).collect();
        let hazard = |(&&(cell, middle, ref points), picture): (&&(usize, Point, Vec<Point>), &&Picture)| {
            let others =
                ends.iter().filter(|other| other.0 != cell).map(|other| (other.1.distance(middle) + GAP) / 2.0);
            let to_sides = [middle.x - panel.x0, middle.y - panel.y0, panel.x1 - middle.x, panel.y1 - middle.y];
            self.on(cell, picture, others.chain(to_sides).fold(f64::INFINITY, f64::min))
                .facing(points[0] - Vec2::new(GAP, 0.0))
        };
        ends.iter().zip(kinds.iter().cycle()).map(hazard).collect()
    }
}

fn distance_to(area: Rect, point: Point) -> f64 {
    point.distance(Point::new(point.x.clamp(area.x0, area.x1), point.y.clamp(area.y0, area.y1)))
}
