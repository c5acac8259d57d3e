//! The centre lines of a maze's corridors, for drawing those as ribbons or as a trail.

use std::f64::consts::TAU;

use kurbo::{ParamCurve, Point, QuadBez, Vec2};

use super::{canvas::Segment, ends::doors_of};
use crate::{
    base::{
        error::Result,
        pos::Pos,
        rng::{Rng, Stream},
    },
    graph::{Cells, Graph, Link, Places, Sides, Walk, each},
    grid::{on_cells, plane::is_straight},
    model::{
        maze::{Maze, in_reading_order},
        route::Route,
        rule::Rule,
        subject::Subject,
    },
};

/// A trail swings by this much, in cells, in waves of about this length. Neighbours stay four fifths of a cell apart.
const SWING: f64 = 0.15;
const WAVE_LENGTH: f64 = 5.5;
/// Each corner of a staircase moves by this share of the way to the middle between its neighbours, and so the stairs
/// become a slope.
const EASING: f64 = 0.36;
/// The steps in which a bend is measured.
const STEPS: u32 = 6;

type Emit<'a> = dyn FnMut(Segment) -> Result<()> + 'a;

pub(crate) struct Lanes<'a> {
    pub maze: &'a Maze,
    /// For each cell of a trail: whether it is left out, and how far it is moved.
    is_dropped: Vec<bool>,
    shifts: Vec<Vec2>,
    /// The cells that a puzzle has something in, sorted.
    occupied: Vec<Pos>,
}

impl<'a> Lanes<'a> {
    pub fn straight(maze: &'a Maze) -> Self {
        let occupied = in_reading_order(&Subject::Maze(maze).rule().map_or(Vec::new(), Rule::places));
        Self { maze, is_dropped: Vec::new(), shifts: Vec::new(), occupied }
    }

    /// Lanes that wind, without the dead ends that are only one cell deep. Those that cross stay straight.
    pub fn winding(maze: &'a Maze, seed: u64) -> Self {
        let (mut lanes, grid) = (Self::straight(maze), &maze.grid);
        let (cells, span) = (lanes.cells().collect::<Vec<_>>(), on_cells!(grid, |cells| cells.span()));
        lanes.is_dropped = vec![false; span];
        for &cell in &cells {
            let is_fork = |next: usize| !lanes.is_crossing(next) && lanes.ways(next).count_ones() > 2;
            let is_stub = lanes.is_dead_end(cell) && each(lanes.ways(cell)).all(|side| is_fork(lanes.next(cell, side)));
            lanes.is_dropped[cell] = is_stub;
        }
        if grid.kind().has_rings() || maze.crossings.is_some() {
            return lanes;
        }
        let (mut rng, mut shifts) = (Rng::new(seed, Stream::Scenery), vec![Vec2::ZERO; span]);
        let phases = [(); 4].map(|()| f64::from(rng.below(360)).to_radians());
        for cell in cells {
            let Vec2 { x, y } = lanes.middle(cell).to_vec2() * TAU / WAVE_LENGTH;
            // Each way swings mostly across itself, which changes the distance to its neighbours least.
            let wave = Vec2::new(
                (y + phases[0] + 0.6 * (x / 2.0 + phases[1]).sin()).sin(),
                (x + phases[2] + 0.6 * (y / 2.0 + phases[3]).sin()).sin(),
            );
            shifts[cell] = wave * SWING + lanes.easing(cell);
        }
        Self { shifts, ..lanes }
    }

    /// From a cell to the middle between its two neighbours on a way.
    fn bend(&self, cell: usize) -> Option<Vec2> {
        let is_through = self.ways(cell).count_ones() == 2 && self.maze.doors_of(cell).is_empty();
        let steps = each(self.ways(cell)).map(|side| self.middle(self.next(cell, side)) - self.middle(cell));
        is_through.then(|| steps.sum::<Vec2>() / 2.0)
    }

    fn easing(&self, cell: usize) -> Vec2 {
        let Some(own) = self.bend(cell).filter(|_| self.maze.grid.as_square().is_some()) else { return Vec2::ZERO };
        let likeness = || each(self.ways(cell)).filter_map(|side| Some(self.bend(self.next(cell, side))?.dot(own)));
        // The corners of a hairpin bend at right angles to each other, and would close in.
        let is_in_a_hairpin = each(self.ways(cell))
            .filter_map(|side| self.bend(self.next(cell, side)))
            .any(|other| other.cross(own).abs() > 0.1);
        if likeness().any(|likeness| likeness < -0.1) && !is_in_a_hairpin { own * EASING } else { Vec2::ZERO }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.maze.grid.cells().map(|pos| self.maze.grid.cell_at(pos)).filter(|&cell| self.has(cell))
    }

    /// Whether a cell of the grid is drawn.
    pub fn has(&self, cell: usize) -> bool {
        self.is_dropped.get(cell) != Some(&true)
    }

    pub fn next(&self, cell: usize, side: u8) -> usize {
        on_cells!(self.maze.grid, |cells| cells.next(cell, side))
    }

    /// The sides by which a corridor leaves a cell, doors included.
    pub fn ways(&self, cell: usize) -> Sides {
        let exits = on_cells!(self.maze.grid, |cells| {
            self.maze.walk(cells).exits(cell) & !cells.stairs(cell).map_or(0, |side| 1 << side)
        });
        let drawn = each(exits).filter(|&side| self.has(self.next(cell, side)));
        drawn.chain(self.maze.doors_of(cell).iter().map(|door| door.side)).fold(0, |ways, side| ways | 1 << side)
    }

    /// Whether a wrong way ends in a cell that has nothing in it.
    pub fn is_dead_end(&self, cell: usize) -> bool {
        let pos = on_cells!(self.maze.grid, |cells| cells.pos(cell));
        let is_an_end =
            pos == self.maze.start || self.maze.goals.contains(&pos) || !self.maze.doors_of(cell).is_empty();
        self.ways(cell).count_ones() == 1 && !is_an_end && self.occupied.binary_search(&pos).is_err()
    }

    pub fn is_crossing(&self, cell: usize) -> bool {
        self.maze.crossings.as_ref().is_some_and(|crossings| crossings.get(cell))
    }

    fn shift(&self, cell: usize) -> Vec2 {
        self.shifts.get(cell).copied().unwrap_or_default()
    }

    pub fn middle(&self, cell: usize) -> Point {
        self.maze.grid.middle(on_cells!(self.maze.grid, |cells| cells.pos(cell))).0 + self.shift(cell)
    }

    /// Where a lane crosses a side, and where it bends before that.
    pub fn gate(&self, cell: usize, side: u8) -> (Point, Option<Point>) {
        let (gate, knee) = self.maze.grid.gate(cell, side);
        let is_door = self.maze.doors_of(cell).iter().any(|door| door.side == side);
        let beyond = if is_door || self.shifts.is_empty() { cell } else { self.next(cell, side) };
        (gate + (self.shift(cell) + self.shift(beyond)) / 2.0, knee.map(|knee| knee + self.shift(cell)))
    }

    /// The centre lines within one cell: from each way to the next one clockwise, or to a dead end.
    pub fn trace_cell(&self, cell: usize, emit: &mut Emit<'_>) -> Result<()> {
        let sides: Vec<_> = each(self.ways(cell)).map(Some).collect();
        let pairs = match sides[..] {
            _ if self.is_crossing(cell) => vec![(Some(0), Some(2)), (Some(1), Some(3))],
            [] => vec![(None, None)],
            [only] => vec![(only, None)],
            [one, other] => vec![(one, other)],
            _ => (0..sides.len()).map(|i| (sides[i], sides[(i + 1) % sides.len()])).collect(),
        };
        pairs.into_iter().try_for_each(|(from, to)| self.trace_way(cell, [from, to], true, emit))
    }

    /// The centre line from one side of a cell to another. With no side it begins or ends in the cell.
    fn trace_way(&self, cell: usize, sides: [Option<u8>; 2], lift: bool, emit: &mut Emit<'_>) -> Result<()> {
        let [from, to] = sides.map(|side| side.map(|side| self.gate(cell, side)));
        let end_of = |other: Option<(Point, Option<Point>)>| {
            (other.and_then(|gate| gate.1).unwrap_or(self.middle(cell)), other.and_then(|gate| gate.1))
        };
        let ((start, first_knee), (end, last_knee)) = (from.unwrap_or(end_of(to)), to.unwrap_or(end_of(from)));
        if lift {
            emit(Segment::Move(start))?;
        }
        match (first_knee, last_knee) {
            (None, None) => {
                emit(self.maze.grid.arc(start, end).filter(|_| start != end).map_or(Segment::Line(end), Segment::Arc))
            }
            (Some(first), Some(last)) if first != last => {
                emit(Segment::Quad(first, first.lerp(last, 0.5)))?;
                emit(Segment::Quad(last, end))
            }
            (Some(knee), _) | (_, Some(knee)) if is_straight(start, knee, end) => emit(Segment::Line(end)),
            (Some(knee), _) | (_, Some(knee)) => emit(Segment::Quad(knee, end)),
        }
    }

    /// The route along the centre lines. It stops `clearance` short of the middle of a bridge that it goes under.
    pub fn trace_route(&self, route: &Route, clearance: f64, emit: &mut Emit<'_>) -> Result<()> {
        let (maze, grid, positions) = (self.maze, &self.maze.grid, route.positions());
        let (entrance, exit) = doors_of(maze, route.start(), route.goal());
        let (mut from, mut lift) = (entrance.map(|door| door.side), true);
        for (i, &pos) in positions.iter().enumerate() {
            let cell = grid.cell_at(pos);
            let Some(&next) = positions.get(i + 1) else {
                return self.trace_way(cell, [from, exit.map(|door| door.side)], lift, emit);
            };
            let (side, back, is_tunnel) = on_cells!(grid, |cells| {
                let walk = maze.walk(cells);
                let side = each(walk.exits(cell))
                    .find(|&side| walk.pos(walk.next(cell, side)) == next)
                    .expect("the route was checked");
                (side, walk.back(cell, side), !maze.open.get(cells.edge(cell, side)))
            });
            let link = on_cells!(grid, |cells| cells.link(cell, side));
            let is_on_the_floor = link.is_none_or(|link| link == Link::Seam);
            self.trace_way(cell, [from, is_on_the_floor.then_some(side)], lift, emit)?;
            if is_tunnel {
                let (near, far) = (grid.gate(cell, side).0, grid.gate(grid.cell_at(next), back).0);
                emit(Segment::Line(near.lerp(far, 0.5 - clearance)))?;
                emit(Segment::Move(far.lerp(near, 0.5 - clearance)))?;
                emit(Segment::Line(far))?;
            }
            (from, lift) = (is_on_the_floor.then_some(back), link.is_some());
        }
        Ok(())
    }
}

/// Points all along what `trace` emits.
pub(crate) fn points_along(trace: impl FnOnce(&mut Emit<'_>) -> Result<()>) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    let traced = trace(&mut |segment| {
        let (from, shares) =
            (points.last().copied().unwrap_or_default(), (1..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)));
        match segment {
            Segment::Line(to) => points.extend(shares.map(|share| from.lerp(to, share))),
            Segment::Quad(knee, to) => points.extend(shares.map(|share| QuadBez::new(from, knee, to).eval(share))),
            Segment::Arc(arc) => points.extend(shares.map(|share| arc.at(share))),
            other => points.extend(other.end()),
        }
        Ok(())
    });
    traced.map_or(Vec::new(), |()| points)
}
