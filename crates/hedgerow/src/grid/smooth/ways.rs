//! Which borders may open. A way runs from the hub of one cell through a gate in the border to the hub
//! of the next, and its clearance is how far it keeps from every other line.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    borders::{Border, Network},
    labels::Pieces,
    obstacles::{Obstacles, Owner},
    vector::{PIXEL, Vector, crossing, hundredths},
};
use crate::base::{error::Result, order::Order, union_find::DisjointSets};

/// The clearance beyond which more is no better, for a hub and for a way.
const AMPLE_HUB: i64 = hundredths(45);
pub(super) const AMPLE: i64 = hundredths(36);
/// A way has this much on each side, which leaves 0.4 of a corridor clear between walls of the usual width.
const USUAL: i64 = hundredths(28);
/// Squares have wider sides, and lose few ways by asking for more.
const USUAL_IN_SQUARES: i64 = hundredths(33);
/// A way that alone reaches some cells may have this little. If they are no more than so many, merging
/// them is tried first.
const LEAST: i64 = hundredths(23);
const MERGED_CELLS: usize = 1;
/// One of a cell's eight sides is kept for a door.
const MOST_WAYS: u8 = 7;

#[derive(Clone, Copy, Default)]
pub(super) struct Hub {
    pub at: Vector,
    pub clearance: i64,
}

/// The centroid of a cell if it has room there, or else the nearest of the roomiest places.
pub(super) fn hub(labels: &Pieces, cell: usize, obstacles: &Obstacles) -> Hub {
    let region = &labels.regions[cell];
    let centroid = region.centroid(PIXEL);
    let centroid = Vector(centroid.0, centroid.1);
    let hub = |at| Hub { at, clearance: obstacles.clearance([at; 2], AMPLE_HUB, |_| true) };
    if labels.at(centroid) == cell && hub(centroid).clearance == AMPLE_HUB {
        return hub(centroid);
    }
    let pixels = labels.places.within(region.low, region.high).filter(|&(x, y)| x % 2 == 0 && y % 2 == 0);
    let places = pixels.map(Vector::middle_of).chain([centroid]).filter(|&at| labels.at(at) == cell);
    // A step away from the centroid has to gain a fifth of its length in clearance.
    places.map(hub).max_by_key(|hub| 5 * hub.clearance - (hub.at - centroid).length()).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub(super) struct Gateway {
    pub border: usize,
    pub gate: Vector,
    /// Whether the gate lies on the straight line between the hubs.
    pub is_direct: bool,
    pub clearance: i64,
}

fn best_way(number: usize, border: &Border, usual: i64, hubs: &[Hub], obstacles: &Obstacles) -> Gateway {
    let ends = border.regions.map(|cell| hubs[cell].at);
    let way = |gate, is_direct| {
        let clearances =
            ends.map(|hub| obstacles.clearance([hub, gate], AMPLE, |owner| owner != Owner::Border(number)));
        Gateway { border: number, gate, is_direct, clearance: clearances[0].min(clearances[1]) }
    };
    let direct = border.lines().find_map(|line| crossing(ends, line)).map(|gate| way(gate, true));
    direct.filter(|way| way.clearance >= usual).unwrap_or_else(|| {
        let ways = [8, 7, 9, 6, 10, 4, 12].into_iter().map(|share| way(border.at(share), false));
        ways.min_by_key(|way| Reverse(way.clearance)).expect("there are gates to try")
    })
}

pub(super) fn usual(are_squares: bool) -> i64 {
    if are_squares { USUAL_IN_SQUARES } else { USUAL }
}

/// The ways that may open, in the order of their borders, and the sets of regions that they connect.
pub(super) fn choose(
    usual: i64,
    is_desperate: bool,
    labels: &Pieces,
    network: &Network,
    hubs: &[Hub],
    obstacles: &Obstacles,
) -> Result<(Vec<Gateway>, DisjointSets)> {
    // Walls grow from the outline along the borders, so one that they cannot reach stays shut.
    let mut posts = DisjointSets::new(network.posts.len())?;
    network.borders.iter().for_each(|border| _ = posts.join(border.posts[0], border.posts[1]));
    let outer: BTreeSet<_> = network
        .borders
        .iter()
        .filter(|border| border.regions.contains(&0))
        .map(|border| posts.root(border.posts[0]))
        .collect();
    let mut ways = Vec::new();
    for (number, border) in network.borders.iter().enumerate() {
        let [from, to] = border.chord();
        if border.regions.iter().all(|&region| labels.is_cell(region))
            && (to - from).length() >= 2 * LEAST
            && outer.contains(&posts.root(border.posts[0]))
        {
            ways.push(best_way(number, border, usual, hubs, obstacles));
        }
    }
    ways.order_by_key(|way| Reverse(way.clearance));

    let (mut parts, mut counts) = (DisjointSets::new(hubs.len())?, vec![0; hubs.len()]);
    let (mut pairs, mut sizes) = (BTreeSet::new(), vec![1; hubs.len()]);
    ways.retain(|way| {
        let [one, other] = network.borders[way.border].regions;
        let roots = [parts.root(one), parts.root(other)];
        let is_needed = roots[0] != roots[1] && (is_desperate || sizes[roots[0]].min(sizes[roots[1]]) > MERGED_CELLS);
        let is_kept = way.clearance >= if is_needed { LEAST } else { usual }
            && counts[one].max(counts[other]) < MOST_WAYS
            && pairs.insert((one.min(other), one.max(other)));
        if is_kept {
            if parts.join(one, other) {
                sizes[parts.root(one)] = sizes[roots[0]] + sizes[roots[1]];
            }
            counts[one] += 1;
            counts[other] += 1;
        }
        is_kept
    });
    ways.order_by_key(|way| way.border);
    Ok((ways, parts))
}
