//! Walls on random tiles, in exactly the share that is asked for.

use std::cmp::Reverse;

use crate::{
    base::{control::Control, error::Result, rng::Rng},
    graph::{Cells, Graph, Places},
    grid::areas::areas,
    model::map::Map,
};

/// Returns a tile of the largest area, which has at least two.
pub(super) fn scatter_walls(map: &mut Map, density: u32, rng: &mut Rng, control: &Control) -> Result<usize> {
    let (frame, floor) = (&map.frame, &mut map.floor);
    let mut tiles = frame.count() as u32;
    let mut walls = ((u64::from(tiles) * u64::from(density) + 50) / 100).min(u64::from(tiles) - 2) as u32;
    let mut meter = control.meter("Growing", frame.count());
    // Knuth's selection sampling: each set of that many tiles is as likely as any other.
    for node in frame.nodes() {
        let is_wall = rng.below(tiles) < walls;
        floor.put(node, !is_wall);
        (tiles, walls) = (tiles - 1, walls - u32::from(is_wall));
        meter.tick()?;
    }
    let areas = areas(frame, floor)?;
    let largest = areas.iter().min_by_key(|area| Reverse(area.len())).expect("two tiles are left as floor");
    let inside = largest[0] as usize;
    if largest.len() == 1 {
        // No two tiles of floor touch, so one of them moves beside the first.
        let beside = (0..4).map(|side| frame.next(inside, side)).find(|&node| frame.contains(node));
        floor.clear(areas[1][0] as usize);
        floor.set(beside.expect("a map is at least two tiles wide"));
    }
    Ok(inside)
}
