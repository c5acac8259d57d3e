//! Making one maze of a mask: separate parts get bridges, and short necks are widened to a corridor.

use super::stencil::Stencil;
use crate::{
    base::{error::Result, order::Order},
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        regions::{Region, regions},
        subpixel::{Point, distance, distance_to_line},
    },
};

/// A room is where a corridor has this much on each side, over at least this length. Both are in corridors.
const ROOM_DEPTH: f64 = 0.4;
const ROOM_LENGTH: f64 = 0.9;
/// The radius of a bridge, and of a neck that is widened.
const BRIDGE: f64 = 0.55;
const NECK: f64 = 0.45;
/// A longer neck is left as it is drawn, unless the room beyond it has this share of all.
const LONGEST_NECK: f64 = 2.5;
const LARGE_ROOM: f64 = 0.05;
/// The points on the edges of rooms among which the shortest links are found.
const MOST_POINTS: usize = 3_000;

/// A point that a link may end at.
#[derive(Clone, Copy)]
struct Anchor {
    at: Pixel,
    room: usize,
    part: usize,
}

impl Stencil {
    /// The share of the mask that is wide enough for corridors of so many pixels.
    pub fn roomy_share(&self, corridor: f64) -> Result<f64> {
        Ok(self.inside.opened((ROOM_DEPTH * corridor) as u32)?.count() as f64 / self.inside.count() as f64)
    }

    pub fn bridge(&mut self, corridor: f64) -> Result<()> {
        let depths = squared_distances(&self.inside, |is_inside| !is_inside)?;
        let (parts, part_of) = regions(&self.inside)?;
        let mut deepest = vec![0; parts.len()];
        part_of
            .values
            .iter()
            .zip(&depths.values)
            .for_each(|(&part, &depth)| deepest[part as usize] = depth.max(deepest[part as usize]));
        // A part with no room is joined by its deepest place.
        let least =
            |part: u32| ((ROOM_DEPTH * corridor).powi(2) as u32).clamp(1, (deepest[part as usize] * 3 / 4).max(1));
        let is_deep = depths.map(|i, depth| depth >= least(part_of[i]))?;
        let (rooms, room_of) = regions(&is_deep)?;
        let mut largest = vec![0; parts.len()];
        for room in rooms.iter().filter(|room| is_deep[room.first]) {
            let part = part_of[room.first] as usize;
            largest[part] = room.area.max(largest[part]);
        }
        let anchor = |i: usize| Anchor { at: is_deep.pixel(i), room: room_of[i] as usize, part: part_of[i] as usize };
        let counts = |&Anchor { room, part, .. }: &Anchor| {
            let (low, high) = (rooms[room].low, rooms[room].high);
            rooms[room].area == largest[part] || (high.0 - low.0).max(high.1 - low.1) as f64 >= ROOM_LENGTH * corridor
        };
        let edges = (0..is_deep.values.len()).filter(|&i| is_deep[i] && is_deep.beside(i).any(|next| !is_deep[next]));
        let mut anchors: Vec<_> = edges.map(anchor).filter(counts).collect();
        if anchors.iter().all(|anchor| anchor.room == anchors[0].room) {
            return Ok(());
        }
        anchors.order_by_key(|anchor| anchor.room);
        let step = anchors.len().div_ceil(MOST_POINTS);
        let anchors =
            anchors.chunk_by(|a, b| a.room == b.room).flat_map(|room| room.iter().step_by(step)).copied().collect();
        // The links are a tree that grows outwards, so the room beyond each is summed from the last back.
        let links = shortest_links(anchors);
        let is_roomy = |room: &Region| f64::from(depths[room.first]) >= (ROOM_DEPTH * corridor).powi(2).floor();
        let mut beyond: Vec<_> = rooms.iter().map(|room| if is_roomy(room) { room.area } else { 0 }).collect();
        links.iter().rev().for_each(|[from, to]| beyond[from.room] += beyond[to.room]);
        let all = beyond[links[0][0].room];
        for [from, to] in links {
            let (ends, parted) =
                ([from.at, to.at].map(|(x, y)| (x as f64, y as f64)), beyond[to.room].min(all - beyond[to.room]));
            let is_short = distance(ends[0], ends[1]) <= LONGEST_NECK * corridor;
            // A part that leads to no room needs no corridor, and its bridge is thinner than itself.
            let thinnest = f64::from(deepest[from.part].min(deepest[to.part])).sqrt();
            let radius = match from.part == to.part {
                false if parted > 0 => BRIDGE * corridor,
                false => (BRIDGE * corridor).min(0.8 * thinnest),
                true if parted > 0 && (is_short || parted as f64 >= LARGE_ROOM * all as f64) => NECK * corridor,
                true => continue,
            };
            stroke(&mut self.inside, ends, radius.max(1.5));
        }
        Ok(())
    }
}

/// A minimum spanning tree of the rooms, by Prim's method. Links within a part come before any bridge.
fn shortest_links(anchors: Vec<Anchor>) -> Vec<[Anchor; 2]> {
    let cost = |from: Anchor, to: Anchor| {
        (from.room != to.room, from.part != to.part, (from.at.0 - to.at.0).pow(2) + (from.at.1 - to.at.1).pow(2))
    };
    let mut waiting: Vec<_> = anchors.iter().map(|&anchor| (cost(anchors[0], anchor), anchors[0], anchor)).collect();
    let mut links = Vec::new();
    while let Some(next) = (0..waiting.len()).min_by_key(|&i| waiting[i].0) {
        let (_, from, to) = waiting.swap_remove(next);
        links.extend((from.room != to.room).then_some([from, to]));
        for link in waiting.iter_mut().filter(|link| cost(to, link.2) < link.0) {
            (link.0, link.1) = (cost(to, link.2), to);
        }
    }
    links
}

/// Sets all within `radius` of a line, but for the field's edge.
fn stroke(field: &mut Field<bool>, [from, to]: [Point; 2], radius: f64) {
    let low = (((from.0.min(to.0) - radius) as i64).max(1), ((from.1.min(to.1) - radius) as i64).max(1));
    let high = ((from.0.max(to.0) + radius) as i64, (from.1.max(to.1) + radius) as i64);
    for (x, y) in field.within(low, (high.0.min(field.width as i64 - 2), high.1.min(field.height as i64 - 2))) {
        field[(x, y)] |= distance_to_line((x as f64, y as f64), from, to) <= radius;
    }
}
