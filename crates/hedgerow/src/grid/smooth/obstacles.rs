//! Lines that are or may be walls, filed by the squares that they touch, for finding the near ones.

use super::vector::{CORRIDOR, Vector, box_of, crossing};
use crate::{base::error::Result, raster::field::Field};

/// What a line is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owner {
    /// The outline, from the point of this number to the next.
    Rim(usize),
    Border(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub line: [Vector; 2],
    pub owner: Owner,
}

pub(super) struct Obstacles {
    lines: Vec<Obstacle>,
    /// For each square of a corridor's side, its place in `filed`.
    squares: Field<u32>,
    filed: Vec<Vec<u32>>,
}

impl Obstacles {
    pub fn new(extent: Vector, lines: impl IntoIterator<Item = Obstacle>) -> Result<Self> {
        let [width, height] = [extent.0, extent.1].map(|side| (side / CORRIDOR + 2) as usize);
        let squares = Field::filled(width, height, ())?.map(|number, ()| number as u32)?;
        let mut all = Self { lines: Vec::new(), squares, filed: vec![Vec::new(); width * height] };
        lines.into_iter().for_each(|line| all.add(line));
        Ok(all)
    }

    pub fn add(&mut self, obstacle: Obstacle) {
        for square in self.squares_near(obstacle.line, 0) {
            self.filed[self.squares[square] as usize].push(self.lines.len() as u32);
        }
        self.lines.push(obstacle);
    }

    fn squares_near(&self, line: [Vector; 2], reach: i64) -> impl Iterator<Item = (i64, i64)> + use<> {
        let [low, high] = box_of(line);
        let [low, high] = [(low - Vector(reach, reach)) / CORRIDOR, (high + Vector(reach, reach)) / CORRIDOR];
        self.squares.within((low.0, low.1), (high.0, high.1))
    }

    /// All whose box comes within `reach` of that of `line`, some more than once.
    pub fn near(&self, line: [Vector; 2], reach: i64) -> impl Iterator<Item = &Obstacle> {
        let [low, high] = box_of(line);
        let filed = self.squares_near(line, reach).flat_map(|square| &self.filed[self.squares[square] as usize]);
        filed.map(|&number| &self.lines[number as usize]).filter(move |other| {
            let (least, most) = (other.line[0].least(other.line[1]), other.line[0].greatest(other.line[1]));
            let gap = (least - high).greatest(low - most);
            gap.0.max(gap.1) <= reach
        })
    }

    /// The nearest point of any within `reach`, and what it lies on.
    pub fn nearest(&self, point: Vector, reach: i64) -> Option<(Vector, Owner)> {
        let feet = self.near([point; 2], reach).map(|other| (point.nearest_on(other.line), other.owner));
        feet.min_by_key(|&(nearest_on, _)| (nearest_on - point).squared())
            .filter(|&(nearest_on, _)| (nearest_on - point).length() <= reach)
    }

    /// How far `way` keeps from all that count, up to `enough`.
    pub fn clearance(&self, way: [Vector; 2], enough: i64, counts: impl Fn(Owner) -> bool) -> i64 {
        let squared = |&Obstacle { line, .. }: &Obstacle| {
            if way[0] == way[1] {
                return way[0].squared_from(line);
            }
            let ends = [0, 1].map(|end| way[end].squared_from(line).min(line[end].squared_from(way)));
            if crossing(way, line).is_some() { 0 } else { ends[0].min(ends[1]) }
        };
        self.near(way, enough).filter(|other| counts(other.owner)).map(squared).fold(enough * enough, i64::min).isqrt()
    }
}
