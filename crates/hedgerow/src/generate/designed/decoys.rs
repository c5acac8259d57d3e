//! Growing branches from all along a route, until they fill the grid.
//!
//! Each branch is a backtracker, and they step in turn so that they share the ground. The main decoys
//! start first, from places with room, and head for the end that is farther along the route. Short
//! ones then break up the stretches between, and the last take what is left.

use std::collections::VecDeque;

use super::brief::decoy_depth;
use crate::{
    base::{
        bits::Bits,
        control::{Control, Meter},
        error::Result,
        memory,
        rng::Rng,
    },
    generate::carver::Carved,
    graph::{Cells, Spot, each, squared_distance},
    grid::mask::flood,
    model::passages::Passages,
};

/// A branch this deep cannot be seen through at a glance.
pub(super) const SHORT_DECOY: u32 = 4;
/// There are so many main decoys, and one more for each step of a decoy's least depth.
const LEAST_MAIN: usize = 7;
/// How often in a hundred a main decoy steps towards its aim, while it is young.
const LURE: u32 = 55;
/// How often in a hundred a branch forks from an earlier cell, so that a decoy has choices of its own.
const FORKING: u32 = 7;
/// The route gets a fork at least every so many steps, where it has room for one.
const LONGEST_STRETCH: usize = 7;
/// A branch stops at this share of the cells, in percent, for as long as another can grow.
const FAIR_SHARE: usize = 11;

/// A growing branch: all that hangs off the route by one passage.
pub(super) struct GrowingBranch {
    /// The step of the route at which it leaves.
    pub fork: u32,
    pub cells: u32,
    pub depth: u32,
    /// The cells that it may still grow from, each with its depth.
    tips: Vec<(u32, u32)>,
    aim: Option<Spot>,
}

pub(super) struct BranchGrower<'a, G> {
    grid: &'a G,
    pub route: Vec<u32>,
    pub branches: Vec<GrowingBranch>,
    open: Bits,
    crossings: Option<Bits>,
    taken: Bits,
    forks: Vec<u32>,
    /// The branches that have their turn to come.
    growing: VecDeque<usize>,
    meter: Meter<'a>,
}

impl<'a, G: Cells> BranchGrower<'a, G> {
    pub fn new(
        grid: &'a G,
        open: Bits,
        crossings: Option<Bits>,
        mut route: Vec<u32>,
        control: &'a Control,
    ) -> Result<Self> {
        let (mut taken, mut forks) = (grid.absent()?, memory::filled(grid.span(), 0)?);
        // Where the route goes under a bridge, the cell above is not on it.
        let mut before = route[0] as usize;
        route.retain(|&cell| {
            let (cell, from) = (cell as usize, std::mem::replace(&mut before, cell as usize));
            let is_crossing = crossings.as_ref().is_some_and(|crossings| crossings.get(cell));
            !is_crossing || each(grid.passages(cell, &open)).any(|side| grid.next(cell, side) == from)
        });
        crossings.iter().flat_map(Bits::ones).for_each(|cell| taken.set(cell));
        for (step, &cell) in (0..).zip(&route) {
            taken.set(cell as usize);
            forks[cell as usize] = step;
        }
        let (growing, meter) = (VecDeque::new(), control.meter("Growing", grid.count()));
        Ok(Self { grid, route, branches: Vec::new(), open, crossings, taken, forks, growing, meter })
    }

    pub fn finish(self) -> Carved {
        Carved { open: self.open, crossings: self.crossings, forks: Some(self.forks) }
    }

    pub fn grow(&mut self, rng: &mut Rng) -> Result<()> {
        let (grid, depth) = (self.grid, decoy_depth(self.grid.count()));
        let fair_share = (grid.count() * FAIR_SHARE / 100).max(1) as u32;
        for step in 0..self.route.len() {
            for side in each(self.forced(self.route[step] as usize)) {
                self.sprout(step, side, None)?;
            }
        }
        self.sprout_main(depth, rng)?;
        self.grow_all(2 * depth, rng)?;
        self.sprout_between(LONGEST_STRETCH, rng)?;
        self.grow_all(fair_share, rng)?;
        let mut steps = memory::collect(0..self.route.len() as u32)?;
        rng.shuffle(&mut steps);
        for step in steps.into_iter().map(|step| step as usize) {
            while let Some(side) = self.free_side(step, rng) {
                self.sprout(step, side, None)?;
                self.grow_queued(fair_share, rng)?;
            }
        }
        self.grow_all(u32::MAX, rng)
    }

    /// The sides of a cell that lead by a crossing to one that is not yet taken.
    fn forced(&self, cell: usize) -> u8 {
        let grid = self.grid;
        let sides =
            Passages { cells: grid, open: &self.open, crossings: self.crossings.as_ref() }.towards_crossings(cell);
        each(sides).filter(|&side| !self.taken.get(grid.next(grid.next(cell, side), side))).map(|side| 1 << side).sum()
    }

    /// The sides of a step of the route by which a branch can begin.
    fn free_sides(&self, step: usize) -> u8 {
        let cell = self.route[step] as usize;
        let is_bridge = self.crossings.as_ref().is_some_and(|crossings| crossings.get(cell));
        if is_bridge { 0 } else { self.grid.free(cell, &self.taken) }
    }

    fn free_side(&self, step: usize, rng: &mut Rng) -> Option<u8> {
        Some(self.free_sides(step)).filter(|&free| free != 0).map(|free| rng.pick(free))
    }

    /// Starts a main decoy in each of some equal stretches of the route.
    fn sprout_main(&mut self, depth: u32, rng: &mut Rng) -> Result<()> {
        let (grid, length) = (self.grid, self.route.len());
        let cramped = self.cramped(2 * depth as usize)?;
        let count = (LEAST_MAIN + depth as usize).min(length);
        let ends = [0, length - 1].map(|step| grid.centre(self.route[step] as usize));
        for stretch in 0..count {
            let aim = ends[usize::from(3 * stretch < 2 * count)];
            let mut best = None;
            for step in stretch * length / count..(stretch + 1) * length / count {
                let cell = self.route[step] as usize;
                for side in each(self.free_sides(step)).filter(|&side| !cramped.get(grid.next(cell, side))) {
                    // The first and the last come as near to their end as they can.
                    let from_end = match stretch {
                        0 => step.max(1),
                        _ if stretch + 1 == count => (length - 1 - step).max(1),
                        _ => 0,
                    };
                    let [here, there] =
                        [cell, grid.next(cell, side)].map(|cell| squared_distance(grid.centre(cell), aim));
                    let rank = (from_end, there >= here, rng.word(), step, side);
                    best = Some(best.map_or(rank, |best| rank.min(best)));
                }
            }
            if let Some((.., step, side)) = best {
                self.sprout(step, side, Some(aim))?;
            }
        }
        Ok(())
    }

    /// The cells that are taken, or lie in a pocket of fewer than `least` free ones.
    fn cramped(&self, least: usize) -> Result<Bits> {
        let (mut seen, mut cramped) = (self.taken.try_clone()?, self.taken.try_clone()?);
        for cell in self.grid.nodes() {
            if !seen.get(cell) && flood(self.grid, cell, &mut seen)? < least {
                flood(self.grid, cell, &mut cramped)?;
            }
        }
        Ok(cramped)
    }

    /// Starts a branch wherever the route would otherwise go about `longest` steps without one.
    fn sprout_between(&mut self, longest: usize, rng: &mut Rng) -> Result<()> {
        let mut has_fork = Bits::new(self.route.len() + 2)?;
        self.branches.iter().for_each(|branch| has_fork.set(branch.fork as usize));
        let mut left = longest / 2;
        for step in 0..self.route.len() {
            left = left.saturating_sub(1);
            let is_served = has_fork.get(step) || has_fork.get(step + 1) || has_fork.get(step + 2);
            if let (0, false, Some(side)) = (left, is_served, self.free_side(step, rng)) {
                self.sprout(step, side, None)?;
            } else if !is_served {
                continue;
            }
            left = longest / 2 + rng.index(longest);
        }
        Ok(())
    }

    fn sprout(&mut self, step: usize, side: u8, aim: Option<Spot>) -> Result<()> {
        memory::push(
            &mut self.branches,
            GrowingBranch { fork: step as u32, cells: 0, depth: 0, tips: Vec::new(), aim },
        )?;
        self.growing.push_back(self.branches.len() - 1);
        self.extend(self.branches.len() - 1, self.route[step] as usize, side, 0)
    }

    /// Takes the cell beyond a side of `from`, and all that crossings join to it.
    fn extend(&mut self, index: usize, from: usize, side: u8, depth: u32) -> Result<()> {
        let grid = self.grid;
        let (mut step, mut waiting) = (Some((from, side, depth)), Vec::new());
        while let Some((from, side, depth)) = step {
            let (mut cell, mut gained) = (grid.next(from, side), 1);
            if self.taken.get(cell) {
                gained += u32::from(self.open.get(grid.edge(from, side)));
                cell = grid.next(cell, side);
            } else {
                self.open.set(grid.edge(from, side));
            }
            let (branch, depth) = (&mut self.branches[index], depth + gained);
            (branch.cells, branch.depth) = (branch.cells + gained, branch.depth.max(depth));
            memory::push(&mut branch.tips, (cell as u32, depth))?;
            self.forks[cell] = branch.fork;
            self.taken.set(cell);
            self.meter.tick()?;
            waiting.extend(each(self.forced(cell)).map(|side| (cell, side, depth)));
            step = waiting.pop();
        }
        Ok(())
    }

    /// Steps all branches in turn, until each is stuck or has `most` cells.
    fn grow_all(&mut self, most: u32, rng: &mut Rng) -> Result<()> {
        self.growing = (0..self.branches.len()).collect();
        self.grow_queued(most, rng)
    }

    fn grow_queued(&mut self, most: u32, rng: &mut Rng) -> Result<()> {
        let (grid, young) = (self.grid, 2 * decoy_depth(self.grid.count()));
        while let Some(index) = self.growing.pop_front() {
            let GrowingBranch { cells, tips, aim, .. } = &mut self.branches[index];
            while tips.pop_if(|tip| grid.free(tip.0 as usize, &self.taken) == 0).is_some() {}
            if tips.is_empty() || *cells >= most {
                continue;
            }
            let last = tips.len() - 1;
            let aim = aim.filter(|_| *cells < young);
            if aim.is_none() && rng.chance(FORKING) {
                let earlier = rng.index(tips.len());
                if grid.free(tips[earlier].0 as usize, &self.taken) != 0 {
                    tips.swap(earlier, last);
                }
            }
            let (cell, depth) = (tips[last].0 as usize, tips[last].1);
            let free = grid.free(cell, &self.taken);
            let lure = aim.filter(|_| rng.chance(LURE));
            let nearest = lure.and_then(|aim| {
                each(free).min_by_key(|&side| squared_distance(grid.centre(grid.next(cell, side)), aim))
            });
            self.extend(index, cell, nearest.unwrap_or_else(|| rng.pick(free)), depth)?;
            self.growing.push_back(index);
        }
        Ok(())
    }
}
