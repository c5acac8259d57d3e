//! A maze on several floors. Stairs are placed first. Each floor then gets a perfect maze of its own, so any algorithm
//! that suits the plan will do. All stairs are opened, and a wall is built on each loop that they make.
//!
//! A designed maze is laid through all floors at once, and its route is spared when walls are built.

use super::{
    Algorithm, Method,
    carve::carve,
    carver::Carved,
    designed::{self, brief::Brief},
    loops::spare_edges,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        pos::Pos,
        rng::{Rng, Stream, derived_seed},
    },
    graph::{Cells, Graph, Places, each, squared_distance},
    grid::{Grid, on_cells},
};

/// With fewer between two floors, a route could not go up, come back down and go up again.
const LEAST_STAIRS: usize = 3;
/// Of so many random cells, stairs go to the one that is farthest from the last so many. That spreads them out.
const CANDIDATES: usize = 3;
const COMPARED: usize = 32;
/// Stairs are placed anew so many times, until a designed route comes back down. Only tiny floors need more.
const PLACINGS: u64 = 24;

pub(crate) struct Building<'a> {
    pub plan: &'a Grid,
    pub floors: u32,
    /// The share of a floor's cells from which stairs go up.
    pub stairs_percent: u32,
    /// In the rows of all floors.
    pub ends: [Pos; 2],
    pub method: Method,
    pub winding: u32,
}

impl Building<'_> {
    /// The grid with its stairs, and a perfect maze on it.
    pub fn carve(&self, seed: u64, control: &Control) -> Result<(Grid, Carved)> {
        let mut rng = Rng::new(seed, Stream::Stairs);
        let mut placings = 1..=PLACINGS;
        loop {
            let grid = self.plan.stacked(self.floors, self.stairs(&mut rng)?)?;
            let (carved, route) = on_cells!(grid, |cells| {
                let (mut carved, route) = self.passages(&grid, cells, rng.word(), control)?;
                join(cells, &mut carved.open, &route, seed)?;
                (carved, route.iter().map(|&cell| cells.pos(cell as usize)).collect::<Vec<_>>())
            });
            let floors = route.iter().map(|&pos| grid.in_plan(pos).0);
            if route.is_empty() || designed::tours_floors(floors, self.floors) || placings.next().is_none() {
                return Ok((without_closed_stairs(&grid, &carved.open)?, carved));
            }
        }
    }

    /// The passages before all stairs are opened, and the cells of the route if that is designed.
    fn passages(&self, grid: &Grid, cells: &impl Cells, seed: u64, control: &Control) -> Result<(Carved, Vec<u32>)> {
        if self.method.algorithm == Algorithm::Designed {
            let ends = self.ends.map(|pos| grid.cell_at(pos));
            let brief = Brief { ends, winding: self.winding, weave: 0, is_rectangle: false, floors: self.floors };
            return designed::carve_with_route(cells, &brief, seed, control);
        }
        let (mut open, mut own_cells) = (Bits::new(cells.edge_span())?, cells.nodes());
        for floor in 0..self.floors {
            let passages = carve(self.plan, &self.method, derived_seed(seed, floor.into()), control)?;
            on_cells!(self.plan, |plan| {
                for (cell, own) in plan.nodes().zip(own_cells.by_ref()) {
                    each(plan.passages(cell, &passages)).for_each(|side| open.set(cells.edge(own, side)));
                }
            });
        }
        Ok((open.into(), Vec::new()))
    }

    /// The cells from which stairs go up. No cell has two flights, or a flight and an end.
    fn stairs(&self, rng: &mut Rng) -> Result<Vec<Pos>> {
        on_cells!(self.plan, |plan| {
            let is_free = |&cell: &usize| self.plan.suits_stairs(cell);
            let places = memory::collect(plan.nodes().filter(is_free))?;
            // A floor in the middle has stairs each way, and may have both ends.
            let most = places.len().saturating_sub(2) / 2;
            if most == 0 {
                return Err(Error::usage("floors this small have no room for stairs").advice("choose a larger size"));
            }
            let wanted = ((plan.count() * self.stairs_percent as usize + 50) / 100).max(LEAST_STAIRS).min(most);
            let (rows, mut stairs, mut below) = (self.plan.height(), Vec::new(), Vec::new());
            for floor in 0..self.floors - 1 {
                let mut taken = Bits::new(plan.span())?;
                let ends = self.ends.iter().filter(|end| (floor..=floor + 1).contains(&(end.y / rows)));
                let ends = ends.map(|end| self.plan.cell_at(Pos::new(end.x, end.y % rows)));
                let mut others: Vec<_> = ends.chain(below.drain(..)).collect();
                others.iter().for_each(|&cell| taken.set(cell));
                let mut free = memory::collect(places.iter().copied().filter(|&cell| !taken.get(cell)))?;
                while below.len() < wanted && !free.is_empty() {
                    let room = |&i: &usize| {
                        let nearby = others.iter().rev().take(COMPARED);
                        nearby.map(|&other| squared_distance(plan.centre(free[i]), plan.centre(other))).min()
                    };
                    let roomiest = [(); CANDIDATES].map(|()| rng.index(free.len())).into_iter().max_by_key(room);
                    let cell = free.swap_remove(roomiest.unwrap_or(0));
                    below.push(cell);
                    others.push(cell);
                }
                stairs
                    .extend(below.iter().map(|&cell| plan.pos(cell)).map(|pos| Pos::new(pos.x, pos.y + floor * rows)));
            }
            Ok(stairs)
        })
    }
}

/// Opens all stairs, and closes what would make loops. Stairs that would cut the `route` short stay closed.
fn join(cells: &impl Cells, open: &mut Bits, route: &[u32], seed: u64) -> Result<()> {
    let step = |pair: &[u32]| {
        let cell = pair[0] as usize;
        each(cells.inner(cell))
            .find(|&side| cells.next(cell, side) == pair[1] as usize)
            .map(|side| cells.edge(cell, side))
    };
    let stairs = cells.nodes().filter_map(|cell| Some(cells.edge(cell, cells.stairs(cell)?)));
    let kept = memory::collect(route.windows(2).filter_map(step).chain(stairs))?;
    kept.iter().for_each(|&edge| open.set(edge));
    let spare = spare_edges(cells, open, &kept, &mut Rng::new(seed, Stream::Loops))?;
    spare.into_iter().for_each(|edge| open.clear(edge));
    Ok(())
}

/// The grid with only the stairs which are open. Every cell keeps its number and its other sides.
fn without_closed_stairs(grid: &Grid, open: &Bits) -> Result<Grid> {
    let is_open = |&pos: &Pos| {
        let cell = grid.cell_at(pos);
        on_cells!(grid, |cells| cells.stairs(cell).is_some_and(|side| open.get(cells.edge(cell, side))))
    };
    match grid.stairs().iter().all(is_open) {
        true => Ok(grid.clone()),
        false => grid.plan().stacked(grid.floors(), grid.stairs().iter().copied().filter(is_open).collect()),
    }
}
