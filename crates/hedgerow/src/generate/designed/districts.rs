//! Cutting a grid into compact, connected districts, and choosing the order in which a route visits them.

use super::brief::{Brief, EDGE_BAND};
use crate::{
    base::{bits::Bits, control::Control, error::Result, memory, rng::Rng},
    graph::{
        Cells, each,
        zones::{ZONES, Zones},
    },
};

const NONE: u32 = u32::MAX;
/// A district has about the root of the grid's cells, and never much fewer than this.
const LEAST_CELLS: usize = 7;

/// The start lies in district 0, and the goal, unless it is the start, in district 1.
pub(super) struct Districts {
    /// The district of each node.
    pub of: Vec<u32>,
    /// The cell that each grew from.
    seeds: Vec<u32>,
    neighbours: Vec<Vec<u32>>,
}

impl Districts {
    pub fn new(grid: &impl Cells, brief: &Brief, rng: &mut Rng, control: &Control) -> Result<Self> {
        // Each draft tries another size, since narrow limbs need small districts. A short route needs large ones.
        let percent = (45 + rng.index(50)) * (100 + 4 * 50usize.saturating_sub(brief.winding as usize)) / 100;
        let size = (grid.count().isqrt() * percent / 100).max(LEAST_CELLS);
        let mut of = memory::filled(grid.span(), NONE)?;
        let seeds = scatter(grid, brief.ends, size, &mut of, rng, control)?;

        let mut meter = control.meter("Planning", grid.count());
        let mut taken = grid.absent()?;
        for (district, &seed) in (0..).zip(&seeds) {
            of[seed as usize] = district;
            taken.set(seed as usize);
        }
        let (mut front, mut neighbours) = (seeds.clone(), memory::filled(seeds.len(), Vec::new())?);
        while !front.is_empty() {
            let cell = front.swap_remove(rng.index(front.len())) as usize;
            let own = of[cell];
            for next in each(grid.inner(cell)).map(|side| grid.next(cell, side)) {
                if taken.insert(next) {
                    of[next] = own;
                    memory::push(&mut front, next as u32)?;
                } else if of[next] != own && !neighbours[own as usize].contains(&of[next]) {
                    neighbours[own as usize].push(of[next]);
                }
            }
            meter.tick()?;
        }
        Ok(Self { of, seeds, neighbours })
    }

    /// Districts from the start's to the goal's, each next to the last and none twice. It begins as a
    /// random way between the two, which then takes in a district beside it wherever it can.
    pub fn tour(&self, grid: &impl Cells, zones: &Zones, brief: &Brief, rng: &mut Rng) -> Result<Vec<u32>> {
        let first = self.random_way(self.of[brief.ends[1]], rng)?;
        let spot = |district: u32| grid.centre(self.seeds[district as usize] as usize);
        let (mut after, mut decided) = (memory::filled(self.seeds.len(), NONE)?, Bits::new(self.seeds.len())?);
        let mut is_entered = [false; ZONES];
        first.windows(2).for_each(|pair| after[pair[0] as usize] = pair[1]);
        for &district in &first {
            decided.set(district as usize);
            is_entered[zones.at(spot(district))] = true;
        }
        let mut legs = first[..first.len() - 1].to_vec();
        while !legs.is_empty() {
            let from = legs.swap_remove(rng.index(legs.len()));
            let to = after[from as usize];
            let is_beside =
                |other: &&u32| !decided.get(**other as usize) && self.neighbours[to as usize].contains(other);
            let Some(&detour) = self.neighbours[from as usize].iter().find(is_beside) else { continue };
            decided.set(detour as usize);
            legs.push(from);
            // The districts that are left out give room for large decoys. Most lie along the edge.
            let is_outer = zones.is_near_edge(spot(detour), EDGE_BAND);
            let odds = if is_outer { brief.winding * 3 / 2 } else { brief.winding * 2 };
            if !std::mem::replace(&mut is_entered[zones.at(spot(detour))], true) || rng.chance(odds) {
                (after[from as usize], after[detour as usize]) = (detour, to);
                legs.push(detour);
            }
        }
        memory::collect(std::iter::successors(Some(0), |&district| {
            Some(after[district as usize]).filter(|&next| next != NONE)
        }))
    }

    /// A walk from the start's district that backs up when it is stuck, until it comes to `goal`.
    fn random_way(&self, goal: u32, rng: &mut Rng) -> Result<Vec<u32>> {
        let (mut way, mut visited) = (vec![0], Bits::new(self.seeds.len())?);
        while let Some(&here) = way.last().filter(|&&here| here != goal) {
            visited.set(here as usize);
            let onward: Vec<_> =
                self.neighbours[here as usize].iter().filter(|&&next| !visited.get(next as usize)).collect();
            match onward.len() {
                0 => _ = way.pop(),
                count => way.push(*onward[rng.index(count)]),
            }
        }
        Ok(way)
    }
}

/// The ends, and then random cells that keep clear of one another, about one for each `size` cells.
fn scatter(
    grid: &impl Cells,
    ends: [usize; 2],
    size: usize,
    covered_by: &mut [u32],
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut meter = control.meter("Planning", 2 * grid.count());
    let mut order = memory::collect(ends.into_iter().chain(grid.nodes()).map(|cell| cell as u32))?;
    let (mut seeds, mut near) = (Vec::new(), Vec::new());
    for i in 0..order.len() {
        let cell = if i < ends.len() { order[i] } else { rng.draw(&mut order, i) };
        let is_own_goal = i == 1 && ends[0] != ends[1];
        meter.idle()?;
        if covered_by[cell as usize] != NONE && !is_own_goal {
            continue;
        }
        let district = seeds.len() as u32;
        seeds.push(cell);
        near.clear();
        near.push(cell as usize);
        covered_by[cell as usize] = district;
        // Discs that are dropped at random until none fits cover about half of the ground.
        let mut done = 0;
        while done < near.len() && near.len() < 2 * size {
            let from = near[done];
            for next in each(grid.inner(from)).map(|side| grid.next(from, side)) {
                if std::mem::replace(&mut covered_by[next], district) != district {
                    near.push(next);
                }
            }
            done += 1;
        }
        meter.advance(near.len())?;
    }
    Ok(seeds)
}
