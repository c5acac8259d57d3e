//! A* from any number of sources, over steps that may differ in cost. With nothing to aim at, it is Dijkstra's search.
//!
//! A node is taken again if a cheaper way to it turns up, which the [`Frontier`] makes rare. Each has 12 bytes, which are
//! kept between searches and wiped where they were used, so the time is that of the nodes reached. No branch
//! could predict which steps are better, so a batch of nodes goes through four short loops that have next to none, and in
//! which no turn waits for the one before.

use super::{
    footing::WalkFooting,
    frontier::{Frontier, Waiting},
};
use crate::{
    base::{control::Meter, error::Result, memory, pos::Pos},
    graph::Sides,
};

/// No estimate: for more goals than this, working it out costs more than it saves.
const MOST_GOALS_AIMED_AT: usize = 16;
/// Two sums of fractions may differ by this share from rounding alone.
const ROUNDING: f64 = 1e-13;
/// On a route, a free step counts as this share of a typical one, so that it does not wander.
const FREE_STEP: f64 = 1e-9;

/// The least that the way from a position to a goal can cost.
#[derive(Default)]
pub(super) struct Estimate<'a> {
    goals: &'a [Pos],
    /// That of a straight step, and what a diagonal one adds to it.
    step: f64,
    slant: f64,
}

impl<'a> Estimate<'a> {
    /// For tiles, of which none costs under `least`.
    pub fn new(goals: &'a [Pos], least: f64, has_diagonals: bool) -> Self {
        let slant = if has_diagonals { std::f64::consts::SQRT_2 - 1.0 } else { 1.0 };
        let helps = goals.len() <= MOST_GOALS_AIMED_AT && least.is_normal();
        if helps { Self { goals, step: least, slant: least * slant } } else { Self::default() }
    }

    #[inline]
    fn from(&self, pos: Pos) -> f64 {
        let to = |goal: &Pos| {
            let (across, down) = (pos.x.abs_diff(goal.x), pos.y.abs_diff(goal.y));
            f64::from(across.max(down)) * self.step + f64::from(across.min(down)) * self.slant
        };
        match self.goals {
            [goal] => to(goal),
            goals => goals.iter().map(to).reduce(f64::min).unwrap_or(0.0),
        }
    }
}

/// Where a search sets out, and how far it goes.
pub(super) struct Outset<'a> {
    /// Each node with the cost that it begins at.
    pub sources: &'a [(usize, f64)],
    pub estimate: Estimate<'a>,
    /// No node that costs more is reached.
    pub limit: f64,
    pub is_for_a_route: bool,
}

/// The bits of a cost, such that infinity is 0 and fresh memory need not be touched.
#[inline]
fn flipped(bits: u64) -> u64 {
    bits ^ f64::INFINITY.to_bits()
}

/// Tells an entry of the queue from an earlier one for the same node.
#[inline]
fn digest(stored: u64) -> u32 {
    (stored ^ stored >> 32) as u32
}

#[derive(Default)]
pub(super) struct CheapestSearch {
    /// The least cost of each node so far, [`flipped`].
    costs: Vec<u64>,
    parents: Vec<u32>,
    /// The nodes that have a cost.
    reached: Vec<u32>,
    frontier: Frontier,
    batch: Vec<Waiting>,
    taken: Vec<Taken>,
    /// The better steps, each as its side below the index of its node in `taken`. It is longer than they are.
    gains: Vec<u32>,
    fresh: Vec<(u64, Waiting)>,
}

/// A node of a batch.
#[derive(Clone, Copy)]
struct Taken {
    node: u32,
    pos: Pos,
    cost: f64,
    better: Sides,
}

/// The members of each set of sides.
static MEMBERS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (sides, side) = (i / 8, i % 8);
        if sides >> side & 1 != 0 {
            table[sides][(sides % (1 << side) as usize).count_ones() as usize] = side as u8;
        }
        i += 1;
    }
    table
};

impl CheapestSearch {
    /// Calls `visit` with each node, its position and its cost, by rising estimated total, and again if it gets a lower cost.
    /// Returns the first node at which that says to stop. `span` is past every node.
    pub fn run(
        &mut self,
        (footing, span): (&WalkFooting<'_>, usize),
        outset: &Outset<'_>,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(usize, Pos, f64) -> bool,
    ) -> Result<Option<usize>> {
        self.reached.drain(..).for_each(|node| self.costs[node as usize] = 0);
        if self.costs.len() < span {
            (self.costs, self.parents) = (memory::zeroed(span, 0)?, memory::zeroed(span, 0)?);
        }
        self.frontier.reset(footing.costs.map_or(1.0, |costs| costs.typical));
        if footing.has_four_sides() {
            self.spread::<4>(footing, outset, meter, visit)
        } else {
            self.spread::<8>(footing, outset, meter, visit)
        }
    }

    fn spread<const SIDES: usize>(
        &mut self,
        footing: &WalkFooting<'_>,
        outset: &Outset<'_>,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(usize, Pos, f64) -> bool,
    ) -> Result<Option<usize>> {
        let Self { costs, parents, reached, frontier, batch, taken, gains, fresh } = self;
        let (costs, parents) = (&mut costs[..], &mut parents[..]);
        let limit = outset.limit + outset.limit.abs() * ROUNDING;
        let free_step =
            if outset.is_for_a_route { footing.costs.map_or(1.0, |costs| costs.typical) * FREE_STEP } else { 0.0 };
        let lowest = outset.sources.iter().map(|source| source.1).fold(f64::INFINITY, f64::min);
        let total = |cost: f64, pos: Pos| cost - lowest + outset.estimate.from(pos);
        for &(node, cost) in outset.sources {
            if cost <= limit && cost < f64::from_bits(flipped(costs[node])) {
                memory::push(reached, node as u32)?;
                (costs[node], parents[node]) = (flipped(cost.to_bits()), node as u32);
                frontier.push(frontier.placed(total(cost, footing.pos(node)), [node as u32, digest(costs[node])]));
            }
        }
        loop {
            frontier.take(batch);
            if batch.is_empty() {
                return Ok(None);
            }
            meter.advance(batch.len())?;
            taken.clear();
            for (index, &(_, [node, own_digest])) in batch.iter().enumerate() {
                let stored = costs[node as usize];
                if digest(stored) != own_digest {
                    continue;
                }
                let (pos, cost) = (footing.pos(node as usize), f64::from_bits(flipped(stored)));
                meter.record(node as usize);
                if visit(node as usize, pos, cost) {
                    if frontier.is_in_order() {
                        return Ok(Some(node as usize));
                    }
                    frontier.put_in_order(&batch[index..]);
                    break;
                }
                let to_beat = cost + cost.abs() * ROUNDING;
                let known = |next: usize| f64::from_bits(flipped(*costs.get(next).unwrap_or(&0)));
                let better =
                    footing.sides_where::<SIDES>(node as usize, pos, |next, step| to_beat + step < known(next));
                taken.push(Taken { node, pos, cost, better });
            }

            if gains.len() < SIDES * taken.len() {
                memory::lengthen(gains, 2 * SIDES * taken.len(), 0)?;
            }
            let mut count = 0;
            for (index, own) in (0..).zip(taken.iter()) {
                let members = &MEMBERS[usize::from(own.better)];
                gains[count..count + SIDES]
                    .iter_mut()
                    .zip(members)
                    .for_each(|(gain, &side)| *gain = index << 3 | u32::from(side));
                count += own.better.count_ones() as usize;
            }

            reached.try_reserve(count).map_err(std::io::Error::from)?;
            for &gain in &gains[..count] {
                let own = taken[gain as usize >> 3];
                let (next, to, step) = footing.step(own.node as usize, own.pos, gain as u8 & 7);
                let cost = own.cost + if step > free_step { step } else { free_step };
                // Another step of the batch may have led there.
                if cost <= limit && cost < f64::from_bits(flipped(costs[next])) {
                    (costs[next], parents[next]) = (flipped(cost.to_bits()), own.node);
                    reached.push(next as u32);
                    fresh.push(frontier.placed(total(cost, to), [next as u32, digest(costs[next])]));
                }
            }
            fresh.drain(..).for_each(|placed| frontier.push(placed));
        }
    }

    /// The way from a source to a node that the latest search visited.
    pub fn positions_to(&self, footing: &WalkFooting<'_>, node: usize) -> Result<Vec<Pos>> {
        let parent = |&node: &usize| Some(self.parents[node] as usize).filter(|&parent| parent != node);
        let mut positions = memory::collect(std::iter::successors(Some(node), parent).map(|node| footing.pos(node)))?;
        positions.reverse();
        Ok(positions)
    }
}
