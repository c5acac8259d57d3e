//! Maps that are made as tiles, and not as a maze: caves, dungeons and scattered walls, with their ends.
//!
//! The order of the random draws in these files is part of what a recipe promises.

mod cave;
mod dungeon;
mod scatter;
pub(crate) mod stairwells;

use super::ends::Ends;
use crate::{
    base::{
        control::Control,
        error::Result,
        memory,
        names::named_enum,
        pos::{Pos, Size},
        rng::{Rng, Stream},
    },
    graph::{Places, STEP_COST, breadth_first::breadth_first},
    model::map::{Map, Moves, floor::Floor},
};

named_enum! {
    /// A kind of map that a recipe can make in place of a maze. Its size counts tiles.
    pub enum MapKind as "kind of map" {
        /// Winding caverns, grown by a cellular automaton. All floor is connected.
        Cave = "cave",
        /// Rooms joined by the corridors of a maze whose dead ends are filled. All floor is connected.
        Dungeon = "dungeon",
        /// Walls on random tiles. The ends are joined, but other floor may be sealed off.
        Scatter = "scatter",
    }
}

/// Where the ends of a map go unless they are chosen.
pub(crate) const DEFAULT_ENDS: Ends = Ends::Far;

impl MapKind {
    /// In a narrower map the automaton leaves no floor, and two rooms have no corridor between them.
    pub(crate) fn least_side(self) -> u32 {
        match self {
            Self::Cave => 7,
            Self::Dungeon => 11,
            Self::Scatter => 2,
        }
    }
}

/// All that fixes a map but its size and its seed.
pub(crate) struct Blueprint {
    pub kind: MapKind,
    pub density: u32,
    /// 0 leaves the number to the size.
    pub rooms: u32,
    pub ends: Ends,
    /// Whether a dungeon has more doorways than it needs. A lock on one of those could be walked round.
    pub has_loops: bool,
    /// On a floor of a dungeon, the tiles of its stairs, which are its ends.
    pub stairs: Option<[Pos; 2]>,
}

/// A map with its ends.
pub(crate) fn make(blueprint: &Blueprint, size: Size, seed: u64, control: &Control) -> Result<Map> {
    let (mut map, mut rng) = (Map::solid(size.width.into(), size.height.into())?, Rng::new(seed, Stream::Carving));
    let inside = match blueprint.kind {
        MapKind::Cave => cave::grow(&mut map, &mut rng, control)?,
        MapKind::Dungeon => {
            dungeon::dig(&mut map, blueprint.rooms, blueprint.has_loops, blueprint.stairs, &mut rng, control)?
        }
        MapKind::Scatter => scatter::scatter_walls(&mut map, blueprint.density, &mut rng, control)?,
    };
    let [start, goal] = match blueprint.stairs {
        Some(stairs) => stairs,
        None => ends(&map, inside, blueprint.ends, seed, control)?.map(|node| map.frame.pos(node)),
    };
    (map.start, map.goals) = (Some(start), vec![goal]);
    Ok(map)
}

/// The tiles that can be reached from `inside`, in reading order.
pub(crate) fn reachable(map: &Map, inside: usize, control: &Control) -> Result<Vec<u32>> {
    let mut tiles = memory::reserved(map.floor.count())?;
    breadth_first(&Floor::new(map, Moves::Four)?, inside, "Choosing ends", control, |node, _| tiles.push(node as u32))?;
    tiles.sort_unstable();
    Ok(tiles)
}

/// Two tiles that are joined to `inside`. In a dungeon they are the middles of rooms.
fn ends(map: &Map, inside: usize, rule: Ends, seed: u64, control: &Control) -> Result<[usize; 2]> {
    let middle = |&(corner, size): &(Pos, Size)| Pos::new(corner.x + size.width / 2, corner.y + size.height / 2);
    let mut middles = memory::collect(map.rooms.iter().map(|room| map.node(middle(room)) as u32))?;
    middles.sort_unstable();
    let (right, bottom) = (map.width() - 1, map.height() - 1);
    let aims = match rule {
        Ends::Longest | Ends::Far => {
            let is_allowed = |node| middles.is_empty() || middles.binary_search(&(node as u32)).is_ok();
            let one = farthest(map, inside, rule, &is_allowed, control)?;
            let other = farthest(map, one, rule, &is_allowed, control)?;
            return Ok([one.min(other), one.max(other)]);
        }
        Ends::Random => None,
        Ends::Corners => Some([(0, 0), (right, bottom)]),
        Ends::Sides => Some([(0, bottom / 2), (right, bottom / 2)]),
        Ends::Vertical => Some([(right / 2, 0), (right / 2, bottom)]),
    };
    let mut tiles = if middles.is_empty() { reachable(map, inside, control)? } else { middles };
    let mut rng = Rng::new(seed, Stream::Ends);
    Ok([0, 1].map(|end| {
        let nearest = |aim: Pos| {
            let offset = |&i: &usize| aim.offset_to(map.frame.pos(tiles[i] as usize));
            (0..tiles.len()).min_by_key(|i| offset(i).0.pow(2) + offset(i).1.pow(2)).expect("a map has two ends")
        };
        let index = aims.map_or_else(|| rng.index(tiles.len()), |aims| nearest(aims[end].into()));
        tiles.remove(index) as usize
    }))
}

/// The allowed tile with the longest route from `from`. To be [`Ends::Far`] it has to be far on the page too, so
/// then the steps are multiplied by those that it would take with no walls.
fn farthest(
    map: &Map,
    from: usize,
    rule: Ends,
    is_allowed: &dyn Fn(usize) -> bool,
    control: &Control,
) -> Result<usize> {
    let (floor, mut best) = (Floor::new(map, Moves::Four)?, (0, from));
    breadth_first(&floor, from, "Choosing ends", control, |node, steps| {
        let on_the_page = if rule == Ends::Far { floor.least_cost(from, node) / STEP_COST } else { 1 };
        if is_allowed(node) {
            best = best.max((u64::from(steps) * on_the_page, node));
        }
    })?;
    Ok(best.1)
}
