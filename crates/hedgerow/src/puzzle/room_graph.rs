//! Which rooms of a dungeon lead to which, and through what locks.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    base::pos::{Pos, Size},
    model::{map::Map, rule::Rule, side::Side},
};

/// A way between two rooms that goes through no other.
pub(crate) struct RoomLink {
    /// Their places in the list of rooms, the lower first.
    pub rooms: [usize; 2],
    /// The places in the list of locks of those that lie on the way.
    pub locks: Vec<usize>,
}

pub(crate) fn room_graph(map: &Map) -> Vec<RoomLink> {
    let locks = if let Some(Rule::Keys { locks }) = map.rule.as_deref() { &locks[..] } else { &[] };
    let tiles = |&(corner, Size { width, height }): &(Pos, Size)| {
        (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(corner.x + x, corner.y + y)))
    };
    let owners: BTreeMap<_, _> =
        map.rooms.iter().enumerate().flat_map(|(i, room)| tiles(room).map(move |pos| (pos, i))).collect();
    let mut links = BTreeMap::new();
    for (room, bounds) in map.rooms.iter().enumerate() {
        let mut waiting: std::collections::VecDeque<_> = tiles(bounds).map(|pos| (pos, Vec::new())).collect();
        let mut seen: BTreeSet<_> = tiles(bounds).collect();
        while let Some((pos, passed)) = waiting.pop_front() {
            let beside = [Side::North, Side::East, Side::South, Side::West].map(|side| map.step(pos, side));
            for next in beside.into_iter().flatten().filter(|&next| seen.insert(next)) {
                let here = (0..locks.len()).filter(|&lock| locks[lock].gate == next);
                let passed: Vec<_> = passed.iter().copied().chain(here).collect();
                match owners.get(&next) {
                    Some(&other) if other > room => _ = links.entry([room, other]).or_insert(passed),
                    Some(_) => {}
                    None => waiting.push_back((next, passed)),
                }
            }
        }
    }
    links.into_iter().map(|(rooms, locks)| RoomLink { rooms, locks }).collect()
}
