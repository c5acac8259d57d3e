//! Laying the route through one district after another.
//!
//! In each it is a backtracker's walk, like the decoys, so that its texture does not give it away. It
//! wanders until it has about its share of the district, and then makes for the next one.

use super::{brief::Brief, districts::Districts};
use crate::{
    base::{bits::Bits, control::Control, error::Result, memory, rng::Rng},
    graph::{Cells, Sides, each, sides_where},
};

/// How often in a hundred a step keeps away from the route so far, and off the rim, if it can. That
/// leaves room for decoys on both sides. Any more, and the route would be straighter than they are.
const KEEPS_CLEAR: u32 = 70;
const KEEPS_OFF_RIM: u32 = 60;

/// After so many steps in one direction the route turns, if it can.
const LONGEST_RUN: u32 = 4;

/// The share of a district that the route takes, in percent.
fn share(winding: u32) -> usize {
    (6 + winding * winding / 200 + winding / 4) as usize
}

struct Router<'a, G> {
    grid: &'a G,
    districts: &'a Districts,
    on_route: Bits,
    /// The cells that a walk has tried.
    tried: Bits,
    /// For the cells of the present district, the steps to its way out, and the side that leads back.
    to_go: Vec<u32>,
    back: Vec<u8>,
    /// The side by which the walk last left a cell, and how often in a row it has done so.
    run: (u8, u32),
}

/// Opens a route from the start to the goal by way of `tour`, and returns its cells.
pub(super) fn lay(
    grid: &impl Cells,
    districts: &Districts,
    tour: &[u32],
    brief: &Brief,
    open: &mut Bits,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut meter = control.meter("Routing", grid.count());
    let mut router = Router {
        grid,
        districts,
        on_route: Bits::new(grid.span())?,
        tried: Bits::new(grid.span())?,
        to_go: memory::filled(grid.span(), u32::MAX)?,
        back: memory::filled(grid.span(), 0)?,
        run: (0, 0),
    };
    let (mut route, mut entry, mut found) = (Vec::new(), brief.ends[0], Bits::new(grid.span())?);
    for i in 0..tour.len() {
        let gates = |cell| tour.get(i + 1).map_or(0, |&next| sides_into(grid, districts, cell, next));
        let is_exit = |cell| gates(cell) != 0 || cell == brief.ends[1];
        let cells = router.survey(entry, &mut found, is_exit)?;
        let exit = router.wander(entry, (cells * share(brief.winding) / 100) as u32, rng)?;
        let (first, mut cell) = (route.len(), exit);
        loop {
            memory::push(&mut route, cell as u32)?;
            router.on_route.set(cell);
            if cell == entry {
                break;
            }
            open.set(grid.edge(cell, router.back[cell]));
            cell = grid.next(cell, router.back[cell]);
        }
        route[first..].reverse();
        if gates(exit) != 0 {
            let side = rng.pick(gates(exit));
            open.set(grid.edge(exit, side));
            router.go(side);
            entry = grid.next(exit, side);
        }
        meter.advance(cells)?;
    }
    Ok(route)
}

/// The sides of `cell` that lead into `district`.
fn sides_into(grid: &impl Cells, districts: &Districts, cell: usize, district: u32) -> Sides {
    sides_where(grid.degree(cell), |side| districts.of[grid.next(cell, side)] == district)
}

impl<G: Cells> Router<'_, G> {
    fn go(&mut self, side: u8) {
        self.run = (side, if side == self.run.0 { self.run.1 + 1 } else { 1 });
    }

    fn within(&self, cell: usize) -> Sides {
        sides_into(self.grid, self.districts, cell, self.districts.of[cell])
    }

    /// Measures the way out from each cell of the district of `entry`, and counts its cells.
    fn survey(&mut self, entry: usize, found: &mut Bits, is_exit: impl Fn(usize) -> bool) -> Result<usize> {
        let grid = self.grid;
        let (mut cells, mut done) = (vec![entry], 0);
        found.set(entry);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            cells.extend(each(self.within(cell)).map(|side| grid.next(cell, side)).filter(|&next| found.insert(next)));
        }
        let (mut queue, mut done) = (memory::collect(cells.iter().copied().filter(|&cell| is_exit(cell)))?, 0);
        queue.iter().for_each(|&exit| self.to_go[exit] = 0);
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for next in each(self.within(cell)).map(|side| grid.next(cell, side)) {
                if self.to_go[next] == u32::MAX {
                    self.to_go[next] = self.to_go[cell] + 1;
                    queue.push(next);
                }
            }
        }
        Ok(cells.len())
    }

    /// Walks from `entry`, and returns the exit that it came to in most nearly `wanted` steps.
    fn wander(&mut self, entry: usize, wanted: u32, rng: &mut Rng) -> Result<usize> {
        let grid = self.grid;
        let (mut cell, mut steps, mut best) = (entry, 0u32, (u32::MAX, entry));
        loop {
            self.tried.set(cell);
            self.on_route.set(cell);
            if self.to_go[cell] == 0 {
                best = best.min((steps.abs_diff(wanted), cell));
            }
            let mut free = self.within(cell) & grid.free(cell, &self.tried);
            let has_arrived = self.to_go[cell] == 0 && steps >= wanted;
            if has_arrived || free == 0 && cell == entry {
                break;
            }
            if free == 0 {
                self.on_route.clear(cell);
                (cell, steps) = (grid.next(cell, self.back[cell]), steps - 1);
                continue;
            }
            if self.run.1 >= LONGEST_RUN && free != 1 << self.run.0 {
                free &= !(1 << self.run.0);
            }
            let mut prefer = |test: &dyn Fn(usize) -> bool| {
                let better =
                    free & sides_where(grid.degree(cell), |side| free >> side & 1 != 0 && test(grid.next(cell, side)));
                free = if better == 0 { free } else { better };
            };
            if steps + self.to_go[cell] >= wanted {
                prefer(&|next| self.to_go[next] < self.to_go[cell]);
            }
            if rng.chance(KEEPS_CLEAR) {
                prefer(&|next| u32::from(grid.degree(next)) - grid.free(next, &self.on_route).count_ones() <= 1);
            }
            if rng.chance(KEEPS_OFF_RIM) {
                prefer(&|next| grid.inner(next).count_ones() == u32::from(grid.degree(next)));
            }
            let side = rng.pick(free);
            self.go(side);
            self.back[grid.next(cell, side)] = grid.back(cell, side);
            (cell, steps) = (grid.next(cell, side), steps + 1);
        }
        while cell != entry {
            self.on_route.clear(cell);
            cell = grid.next(cell, self.back[cell]);
        }
        Ok(best.1)
    }
}
