//! Every tile on which a watcher may be, by standing, patrolling or roaming, and each way that it may look there.

use std::collections::{BTreeMap, BTreeSet};

use super::eyesight::{DEFAULT_CONE, Eyesight, crossed};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        limits, memory,
        order::Order,
        pos::Pos,
    },
    graph::{Graph, Places, Walk, each},
    model::map::{Map, Piece, floor::Floor, gaze::Gaze},
};

#[derive(Clone, Copy)]
pub(super) struct Lookout {
    pub at: Pos,
    /// The tile of the watcher's piece.
    pub home: Pos,
    /// The watcher's own, with the facing and the cone that it has here.
    pub gaze: Gaze,
    /// Whether the watcher comes and goes, so that the tile itself is no place to hide.
    pub is_visited: bool,
}

pub(super) fn check_count(stands: usize) -> Result<()> {
    if stands as u64 <= limits::WATCHER_PLACES {
        return Ok(());
    }
    let limit = grouped(limits::WATCHER_PLACES);
    Err(Error::limit(format!("the watchers who move are past the limit of {limit} places to look from"))
        .advice("shorten the patrols")
        .hint("roam", "let them roam less far"))
}

/// In whole degrees clockwise from the top.
pub(super) fn heading(from: Pos, to: Pos) -> u32 {
    let (across, up) = (f64::from(to.x) - f64::from(from.x), f64::from(from.y) - f64::from(to.y));
    across.atan2(up).to_degrees().round().rem_euclid(360.0) as u32
}

/// A facing and a cone, as far as they are set.
type Facing = (Option<u32>, Option<u32>);

/// Two cones that together are all that one sweeps over in turning the shorter way. A half turn may be made to
/// either side, and so sweeps all round.
pub(super) fn swept(from: u32, to: u32, cone: u32) -> [Facing; 2] {
    let clockwise = (to + 360 - from) % 360;
    let (first, turn) = if clockwise > 180 { (to, 360 - clockwise) } else { (from, clockwise) };
    let width = if turn == 180 { 360 } else { (cone + turn - turn % 2).min(360) };
    [turn / 2, turn.div_ceil(2)].map(|half| (Some(if width == 360 { 0 } else { (first + half) % 360 }), Some(width)))
}

/// The cone with which a watcher looks ahead as it walks, unless it looks all round.
pub(super) fn cone_ahead(eyesight: Eyesight, gaze: Gaze) -> Option<u32> {
    gaze.cone.or(eyesight.usual.cone).or(gaze.facing.map(|_| DEFAULT_CONE))
}

/// The gaze of the watcher at `home`, widened to all that it sweeps over.
fn widest_gaze(map: &Map, eyesight: Eyesight, home: Pos) -> Gaze {
    let gaze = map.gazes.get(&home).copied().unwrap_or_default();
    match map.timing(home).sweep.zip(cone_ahead(eyesight, gaze)) {
        Some((sweep, cone)) => gaze.cone((cone + sweep - sweep % 2).min(360)),
        None => gaze,
    }
}

/// The tiles of a watcher and its patrol, for each way that it looks.
fn patrol_tiles(map: &Map, eyesight: Eyesight, home: Pos, gaze: Gaze) -> Result<BTreeMap<Facing, BTreeSet<Pos>>> {
    let (corners, mut patrol_tiles) = (map.patrol(home), BTreeMap::<_, BTreeSet<_>>::new());
    if corners.is_empty() {
        patrol_tiles.entry((gaze.facing, gaze.cone)).or_default().insert(home);
    }
    let cone = cone_ahead(eyesight, gaze);
    let (is_loop, mut count) = (corners.first() == corners.last(), 0);
    let headings: Vec<_> = corners.windows(2).map(|leg| heading(leg[0], leg[1])).collect();
    if let (Some(cone), Some(&first), Some(&last)) = (cone, headings.first(), headings.last()) {
        let back = |heading: u32| (heading + 180) % 360;
        let mut turns: Vec<_> =
            headings.windows(2).zip(&corners[1..]).map(|(legs, &at)| (at, legs[0], legs[1])).collect();
        if is_loop {
            turns.push((home, last, first));
        } else {
            turns.extend(turns.clone().into_iter().map(|(at, from, to)| (at, back(to), back(from))));
            turns.extend([(home, back(first), first), (corners[corners.len() - 1], last, back(last))]);
        }
        for (at, from, to) in turns.into_iter().chain(gaze.facing.map(|facing| (home, facing, first))) {
            swept(from, to, cone).into_iter().for_each(|facing| _ = patrol_tiles.entry(facing).or_default().insert(at));
        }
    }
    for (&from, &to) in corners.iter().zip(corners.iter().skip(1)) {
        let tiles = memory::collect([from].into_iter().chain(crossed(from, to)))?;
        let is_shut = |&&pos: &&Pos| !map.floor.get(map.node(pos)) || map.piece(pos) == Some(Piece::Obstacle);
        if let Some(pos) = tiles.iter().find(is_shut) {
            return Err(Error::input(format!(
                "the patrol of {} is blocked at {pos}, between its corners {from} and {to}",
                map.called(home)
            ))
            .advice("lead it round"));
        }
        count += tiles.len();
        check_count(count)?;
        for facing in [heading(from, to)].into_iter().chain((!is_loop).then(|| heading(to, from))) {
            patrol_tiles.entry((cone.map(|_| facing), cone)).or_default().extend(&tiles);
        }
    }
    Ok(patrol_tiles)
}

/// Adds the tiles within so many steps.
pub(super) fn dilate(tiles: &mut BTreeSet<Pos>, steps: u32, map: &Map, floor: &Floor<'_>) -> Result<()> {
    let mut front: Vec<_> = tiles.iter().map(|&pos| map.node(pos)).collect();
    for _ in 0..steps {
        let onward = front.iter().flat_map(|&node| each(floor.exits(node)).map(move |side| floor.next(node, side)));
        front = onward.filter(|&node| tiles.insert(floor.pos(node))).collect();
        check_count(tiles.len())?;
        if front.is_empty() {
            break;
        }
    }
    Ok(())
}

/// In reading order.
pub(super) fn stands(map: &Map, eyesight: Eyesight, control: &Control) -> Result<Vec<Lookout>> {
    // Watchers make way for each other.
    let floor = (eyesight.roam > 0).then(|| Floor::over(map, map.moves, map.open_floor()?)).transpose()?;
    let (mut stands, mut visited) = (Vec::new(), 0);
    for home in map.all(Piece::Watcher) {
        let gaze = widest_gaze(map, eyesight, home);
        if floor.is_none() && map.patrol(home).is_empty() {
            memory::push(&mut stands, Lookout { at: home, home, gaze, is_visited: false })?;
            continue;
        }
        for ((facing, cone), mut tiles) in patrol_tiles(map, eyesight, home, gaze)? {
            floor.iter().try_for_each(|floor| dilate(&mut tiles, eyesight.roam, map, floor))?;
            visited += tiles.len();
            check_count(visited).and(control.check())?;
            stands.extend(tiles.into_iter().map(|at| Lookout {
                at,
                home,
                gaze: gaze.facing(facing).cone(cone),
                is_visited: true,
            }));
        }
    }
    stands.order_by_key(|stand| stand.at);
    Ok(stands)
}
