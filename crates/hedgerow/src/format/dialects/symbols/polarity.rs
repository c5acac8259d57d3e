//! Noticing a matrix in which 1 is floor. By custom it is wall, so such a matrix is refused until the user says which.

use crate::{
    base::{
        bits::Bits,
        error::{Error, Place, Result},
        pos::Pos,
    },
    graph::Graph,
    grid::mask::flood,
    model::map::Map,
};

/// A ring with more than this share of ones is an outer wall with a few doors in it.
const OUTER_WALL_SHARE: f64 = 0.75;
/// Inside a ring of zeros, ones that are fewer than this share of the map are a few obstacles on open ground.
const LEAST_FLOOR_SHARE: f64 = 0.25;
/// The floor of a maze or a level has at least this share of it in one part.
const MOST_OF_THE_FLOOR: f64 = 0.75;
/// In a map with fewer rows or columns than this, nearly all is border.
const LEAST_SIDE: u32 = 3;

/// The share of wall along the edge of the box with these corners.
fn wall_share(map: &Map, low: Pos, high: Pos) -> f64 {
    let across = (low.x..=high.x).flat_map(|x| [Pos::new(x, low.y), Pos::new(x, high.y)]);
    let ring = across.chain((low.y + 1..high.y).flat_map(|y| [Pos::new(low.x, y), Pos::new(high.x, y)]));
    let (walls, all) =
        ring.fold((0, 0), |(walls, all), pos| (walls + u32::from(!map.floor.get(map.node(pos))), all + 1));
    f64::from(walls) / f64::from(all)
}

/// All that can be reached from `from` over `ground`.
fn reach(map: &Map, ground: &Bits, from: Pos) -> Result<Bits> {
    let mut taken = ground.try_clone()?.inverted();
    let before = taken.try_clone()?;
    flood(&map.frame, map.node(from), &mut taken)?;
    taken.remove_all(&before);
    Ok(taken)
}

/// Whether the floor is in several parts, none of them most of it. That is how walls lie, and not floor.
fn is_in_pieces(map: &Map) -> Result<bool> {
    let mut parts = 0;
    let (mut taken, mut largest) = (map.floor.try_clone()?.inverted(), 0);
    for node in map.floor.ones() {
        if !taken.get(node) {
            (parts, largest) = (parts + 1, largest.max(flood(&map.frame, node, &mut taken)?));
        }
    }
    Ok(parts > 1 && (largest as f64) < MOST_OF_THE_FLOOR * map.floor.count() as f64)
}

/// Whether `map`, which has a wall for each 1, makes sense the other way round. `ends` are those that are known.
fn has_ones_for_floor(map: &Map, ends: [Option<Pos>; 2]) -> Result<bool> {
    let (first, last) = (Pos::new(0, 0), Pos::new(map.width() - 1, map.height() - 1));
    let ring = wall_share(map, first, last);
    if map.width().min(map.height()) < LEAST_SIDE || ring == 1.0 || ring > OUTER_WALL_SHARE && !is_in_pieces(map)? {
        return Ok(false);
    }
    let mut ones = Bits::new(map.frame.span())?;
    (0..map.frame.height).for_each(|y| ones.fill(map.frame.row(y), u64::MAX));
    ones.remove_all(&map.floor);
    let count = ones.count();
    if let [Some(start), Some(goal)] = ends {
        [start, goal].into_iter().for_each(|pos| ones.set(map.node(pos)));
        let leads = |ground: &Bits| reach(map, ground, start).map(|reached| reached.get(map.node(goal)));
        let is_one = |pos: Pos| !map.floor.get(map.node(pos));
        return Ok((is_one(start) || is_one(goal) || !leads(&map.floor)?) && leads(&ones)?);
    }
    if [first, last].iter().all(|&corner| ones.get(map.node(corner))) {
        // Exercises in backtracking walk on ones from corner to corner.
        return Ok(reach(map, &ones, first)?.get(map.node(last)));
    }
    let places = || ones.ones().map(|node| crate::graph::Places::pos(&map.frame, node));
    let Some(one) = places().next().filter(|_| wall_share(map, first, last) < 1.0 - OUTER_WALL_SHARE) else {
        return Ok(false);
    };
    let (low, high) = places().fold((one, one), |(low, high), pos| {
        (Pos::new(low.x.min(pos.x), low.y.min(pos.y)), Pos::new(high.x.max(pos.x), high.y.max(pos.y)))
    });
    let area = (f64::from(high.x - low.x) + 1.0) * (f64::from(high.y - low.y) + 1.0);
    // A maze with a margin of floor has nothing but wall round it, and much floor inside.
    let is_walled =
        wall_share(map, low, high) > 0.5 + OUTER_WALL_SHARE / 2.0 && (count as f64) < OUTER_WALL_SHARE * area;
    let are_many = count as f64 > LEAST_FLOOR_SHARE * map.size().area() as f64;
    Ok(are_many && !is_walled && reach(map, &ones, one)?.count() == count)
}

pub(crate) fn check(map: &Map, given: [Option<Pos>; 2], place: Place) -> Result<()> {
    let ends = [given[0].or(map.start), given[1].or(map.goals.first().copied())];
    if has_ones_for_floor(map, ends.map(|end| end.filter(|&pos| map.frame.framed(pos).is_some())))? {
        return Err(either_way(place).hint("wall=0", "make 1 and true floor").hint("wall=1", "make them wall"));
    }
    Ok(())
}

fn either_way(place: Place) -> Error {
    place.error("this matrix makes sense with 1 as floor, though 1 is usually wall")
}
