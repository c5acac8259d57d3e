//! Designed mazes: first a route that wanders all over the grid, then decoys from all along it.
//!
//! The grid is cut into districts, a tour of them is chosen, and the route is laid through each in
//! turn, so it can never cut itself off. A draft is measured against the aims below. The first that
//! meets them all is kept, or else the best of a fixed number.
//!
//! Linear time; about twenty bytes a cell. Like every figure in this folder, the aims decide what maze
//! a recipe gives, so they never change.

pub(crate) mod brief;
mod decoys;
mod districts;
mod route;

use self::{
    brief::{Brief, EDGE_BAND, decoy_depth},
    decoys::{BranchGrower, GrowingBranch},
    districts::Districts,
};
use super::{carver::Carved, weave};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        rng::{Rng, Stream},
    },
    graph::{Cells, zones::Zones},
};

/// The spread to aim for, and the least that will do, in percent.
const GOOD_SPREAD: u64 = 90;
const LEAST_SPREAD: u64 = 86;
/// On a rectangle, no more than this share of the route lies in the band along the edge.
const MOST_NEAR_EDGE: u64 = 56;
/// No branch holds more than this share of the cells.
const LARGEST_BRANCH: u64 = 14;
const DECOYS_IN_A_THIRD: usize = 2;
/// From either end, the first real choice comes within this many steps.
const FIRST_FORK: usize = 4;
/// A grid of a few hundred cells has little room for luck, and needs the most drafts. A large one
/// mostly meets the aims at once, or never will.
const MOST_DRAFTS: u64 = 100;
const LEAST_DRAFTS: u64 = 3;
const CELLS_IN_ALL_DRAFTS: u64 = 100_000;
/// Below this many cells the aims are mostly out of reach, and a few drafts will do.
const SMALL: u64 = 100;
const SMALL_DRAFTS: u64 = 12;

pub(crate) fn carve(grid: &impl Cells, brief: &Brief, seed: u64, control: &Control) -> Result<Carved> {
    carve_with_route(grid, brief, seed, control).map(|(carved, _)| carved)
}

/// The maze, and the cells of its route.
pub(crate) fn carve_with_route(
    grid: &impl Cells,
    brief: &Brief,
    seed: u64,
    control: &Control,
) -> Result<(Carved, Vec<u32>)> {
    let (mut rng, zones, cells) = (Rng::new(seed, Stream::Carving), Zones::new(grid), grid.count() as u64);
    let drafts =
        if cells < SMALL { SMALL_DRAFTS } else { (CELLS_IN_ALL_DRAFTS / cells).clamp(LEAST_DRAFTS, MOST_DRAFTS) };
    let mut best: Option<(u64, (Carved, Vec<u32>))> = None;
    for _ in 0..drafts {
        let to_beat = best.as_ref().map_or(u64::MAX, |best| best.0);
        let districts = Districts::new(grid, brief, &mut rng, control)?;
        let tour = districts.tour(grid, &zones, brief, &mut rng)?;
        let mut open = Bits::new(grid.edge_span())?;
        let route = route::lay(grid, &districts, &tour, brief, &mut open, &mut rng, control)?;
        drop(districts);
        let mut faults = faults_of_route(grid, &zones, &route, brief);
        if faults >= to_beat {
            continue;
        }
        let crossings = match brief.weave {
            0 => None,
            percent => weave::round_route(grid, &mut open, &route, percent, &mut rng, control)?,
        };
        let mut grower = BranchGrower::new(grid, open, crossings, route, control)?;
        grower.grow(&mut rng)?;
        faults += faults_of_branches(&grower.branches, grower.route.len(), grid.count());
        if faults < to_beat {
            let route = grower.route.clone();
            best = Some((faults, (grower.finish(), route)));
        }
        if faults == 0 {
            break;
        }
    }
    Ok(best.expect("the first draft beats none").1)
}

/// A miss of a published figure outweighs any number of blemishes.
const MISS: u64 = 20;
/// A route that leaves a floor out, or never comes back down, is worse than any other.
const NO_TOUR: u64 = 100 * MISS;

fn shortfall(by: u64) -> u64 {
    if by > 0 { MISS + by } else { 0 }
}

fn faults_of_route(grid: &impl Cells, zones: &Zones, route: &[u32], brief: &Brief) -> u64 {
    let spots = || route.iter().map(|&cell| grid.centre(cell as usize));
    let spread = zones.spread(spots());
    let mut faults = u64::from(spread < GOOD_SPREAD) + shortfall(LEAST_SPREAD.saturating_sub(spread));
    if brief.is_rectangle {
        let near_edge = 100 * spots().filter(|&spot| zones.is_near_edge(spot, EDGE_BAND)).count() as u64;
        faults += shortfall(near_edge.div_ceil(route.len() as u64).saturating_sub(MOST_NEAR_EDGE));
    }
    if brief.floors > 1 {
        let floors = route.iter().map(|&cell| cell / (grid.count() as u32 / brief.floors));
        faults += NO_TOUR * u64::from(!tours_floors(floors, brief.floors));
    }
    faults
}

/// Whether a route whose cells are on these floors visits all `count`, and goes both up and down.
pub(crate) fn tours_floors(floors: impl Iterator<Item = u32>, count: u32) -> bool {
    let mut floors: Vec<_> = floors.collect();
    floors.dedup();
    [0, count - 1].iter().all(|floor| floors.contains(floor)) && floors.windows(3).any(|run| run[0] == run[2])
}

fn faults_of_branches(branches: &[GrowingBranch], route_length: usize, cells: usize) -> u64 {
    let largest = 100 * branches.iter().map(|branch| u64::from(branch.cells)).max().unwrap_or(0);
    let mut faults = shortfall(largest.div_ceil(cells as u64).saturating_sub(LARGEST_BRANCH));
    let forks =
        |depth: u32| branches.iter().filter(move |branch| branch.depth >= depth).map(|branch| branch.fork as usize);
    for third in 0..3 {
        // A fork on the border of two thirds counts for neither.
        let is_within = |&fork: &usize| {
            (third == 0 || fork > third * route_length / 3) && (third == 2 || fork + 1 < (third + 1) * route_length / 3)
        };
        faults +=
            shortfall(DECOYS_IN_A_THIRD.saturating_sub(forks(decoy_depth(cells)).filter(is_within).count()) as u64);
    }
    // A branch at the goal itself is no choice for one who arrives, but is for one who starts there.
    let choices = || forks(decoy_depth(cells).min(decoys::SHORT_DECOY));
    faults += 2 * u64::from(choices().all(|fork| fork > FIRST_FORK));
    faults + u64::from(choices().all(|fork| fork + FIRST_FORK + 1 < route_length))
}
