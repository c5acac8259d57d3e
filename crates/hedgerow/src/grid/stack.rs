//! The cells of several floors with one plan, as tables. They are numbered floor by floor from the lowest, and each
//! floor's rows follow those of the one below it.

use crate::{
    base::{
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    graph::{Cells, Spot, each, squared_distance},
};

pub(crate) struct FloorTables {
    pub floors: usize,
    /// The columns and rows of one floor.
    plan: Size,
    /// For each cell of the plan, in reading order.
    positions: Vec<Pos>,
    centres: Vec<Spot>,
    /// Those of its sides, a row of `most_sides` for each cell.
    facings: Vec<[i32; 2]>,
    most_sides: usize,
    /// How far each floor's centres lie below the last's. That decides mazes, so it has nothing to do with a drawing.
    drop: i64,
    /// The greatest distance between the centres of two neighbours in the plan.
    longest_step: i128,
}

impl FloorTables {
    pub fn new(plan: &impl Cells, frame: Size, most_sides: usize, floors: usize) -> Result<Self> {
        let (mut facings, mut longest_step) = (memory::filled(plan.count() * most_sides, [0; 2])?, 1);
        for (cell, row) in plan.nodes().zip(facings.chunks_mut(most_sides)) {
            for side in 0..plan.degree(cell) {
                let (x, y) = plan.facing(cell, side);
                row[usize::from(side)] = [x as i32, y as i32];
            }
            let step = |side: u8| squared_distance(plan.centre(cell), plan.centre(plan.next(cell, side)));
            longest_step = each(plan.inner(cell)).map(step).fold(longest_step, i128::max);
        }
        let centres = memory::collect(plan.nodes().map(|cell| plan.centre(cell)))?;
        let heights = || centres.iter().map(|centre| centre.1);
        Ok(Self {
            floors,
            plan: frame,
            positions: memory::collect(plan.nodes().map(|cell| plan.pos(cell)))?,
            drop: heights().max().unwrap_or(0) - heights().min().unwrap_or(0) + 256,
            centres,
            facings,
            most_sides,
            longest_step: longest_step.isqrt() + 1,
        })
    }

    pub fn frame(&self) -> Size {
        Size::new(self.plan.width, self.plan.height * self.floors as u32)
    }

    pub fn cells_on_a_floor(&self) -> usize {
        self.positions.len()
    }

    /// The floor of a cell from 0, and its number in the plan.
    #[inline]
    pub fn split(&self, cell: usize) -> (usize, usize) {
        (cell / self.positions.len(), cell % self.positions.len())
    }

    pub fn pos(&self, cell: usize) -> Pos {
        let (floor, own) = self.split(cell);
        Pos::new(self.positions[own].x, self.positions[own].y + floor as u32 * self.plan.height)
    }

    pub fn cell(&self, pos: Pos) -> Option<usize> {
        let floor = Some((pos.y / self.plan.height) as usize).filter(|&floor| floor < self.floors)?;
        let own = self.positions.binary_search(&Pos::new(pos.x, pos.y % self.plan.height)).ok()?;
        Some(floor * self.positions.len() + own)
    }

    pub fn centre(&self, cell: usize) -> Spot {
        let (floor, own) = self.split(cell);
        (self.centres[own].0, self.centres[own].1 + floor as i64 * self.drop)
    }

    /// Stairs face no way.
    pub fn facing(&self, cell: usize, side: u8) -> Spot {
        let row = &self.facings[self.split(cell).1 * self.most_sides..][..self.most_sides];
        row.get(usize::from(side)).map_or((0, 0), |&[x, y]| (x.into(), y.into()))
    }

    pub fn least_steps(&self, from: usize, to: usize) -> u64 {
        let ((floor, own), (other_floor, other)) = (self.split(from), self.split(to));
        let across = squared_distance(self.centres[own], self.centres[other]).isqrt() / self.longest_step;
        floor.abs_diff(other_floor) as u64 + across as u64
    }
}
