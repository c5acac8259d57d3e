//! The extra cost that keeps a route through a picture along the middle of its corridors.

use super::Map;
use crate::{
    base::{error::Result, memory},
    graph::Graph,
};

/// Each tile's distance from the nearest wall, in thirds of a tile and at most 255, by two
/// sweeps of a 3-4 chamfer.
pub(super) fn distances(map: &Map) -> Result<Vec<u8>> {
    let stride = map.frame.stride();
    let mut distance = memory::filled(map.frame.span(), 0u8)?;
    for node in map.floor.ones() {
        let straight = distance[node - 1].min(distance[node - stride]);
        let slanted = distance[(node - stride).saturating_sub(1)].min(distance[node - stride + 1]);
        distance[node] = straight.saturating_add(3).min(slanted.saturating_add(4));
    }
    for node in (stride..distance.len() - stride - 1).rev() {
        let straight = distance[node + 1].min(distance[node + stride]);
        let slanted = distance[node + stride - 1].min(distance[node + stride + 1]);
        distance[node] = distance[node].min(straight.saturating_add(3)).min(slanted.saturating_add(4));
    }
    Ok(distance)
}

/// What a step of `cost` comes to at `distance` from a wall: many times more right beside one.
pub(super) fn weigh(cost: u64, distance: u8) -> u64 {
    cost + cost * 120 / u64::from(distance)
}
