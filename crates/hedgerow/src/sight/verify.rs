//! Checking a plan and its proof by plain looking. The geometry here is worked out afresh, and
//! shares nothing with the solvers, so that a fault in them cannot hide itself.

use super::{
    Shield,
    vision::{DEFAULT_CONE, Sight, SightLine},
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    graph::{Graph, Places},
    grid::mask::flood,
    model::map::{Map, Piece, Terrain},
};

impl Shield {
    /// Checks that `obstacles` may all be built under these rules, and that with them no target is
    /// seen. The error names the first fault.
    pub fn verify_plan(&self, map: &Map, obstacles: &[Pos]) -> Result<()> {
        self.check(map)?;
        plan(self, map, &self.walk(map, &self.control)?, obstacles)
    }

    /// Checks that each line of `proof` is open on `map`, and that no two share a tile that can
    /// be built on. Every plan then needs at least as many obstacles as the proof has lines.
    pub fn verify_proof(&self, map: &Map, proof: &[SightLine]) -> Result<()> {
        self.check(map)?;
        let scene = Verifier::new(self, map, &self.walk(map, &self.control)?)?;
        let mut claimed = Bits::new(map.frame.span())?;
        for &SightLine { watcher, target } in proof {
            let is_target = map.frame.node(target).is_some_and(|node| scene.is_target.get(node));
            if map.gaze(watcher).is_none() || !is_target || !scene.sees(watcher, target) {
                return Err(Error::input(format!("no watcher at {watcher} sees a target at {target}")));
            }
            let mut spots = touched(watcher, target).filter(|&(pos, beyond)| beyond.is_none() && scene.may_build(pos));
            if let Some((pos, _)) = spots.find(|&(pos, _)| !claimed.insert(map.node(pos))) {
                return Err(Error::input(format!("one obstacle at {pos} would cut two lines of the proof")));
            }
        }
        Ok(())
    }
}

pub(super) fn plan(rules: &Shield, map: &Map, walk: &[Pos], obstacles: &[Pos]) -> Result<()> {
    let mut scene = Verifier::new(rules, map, walk)?;
    let before = scene.solid.try_clone()?;
    for &pos in obstacles {
        if !scene.may_build(pos) || !scene.solid.insert(map.node(pos)) {
            return Err(Error::input(format!("no obstacle can be built at {pos}")));
        }
    }
    let targets = memory::collect(scene.is_target.ones().map(|node| map.frame.pos(node)))?;
    let mut meter = rules.control.meter("Checking", map.pieces.len());
    for watcher in map.all(Piece::Watcher) {
        if let Some(target) = scene.candidates(watcher, &targets).into_iter().find(|&pos| scene.sees(watcher, pos)) {
            return Err(Error::input(format!("the watcher at {watcher} sees the target at {target}")));
        }
        meter.tick()?;
        (0..256).try_for_each(|_| meter.idle())?;
    }
    // Each area of floor before must be one area after.
    let (mut before, mut after) = (before, scene.solid);
    for node in map.floor.ones().filter(|_| rules.keep_open) {
        if !after.get(node) {
            if before.get(node) {
                return Err(Error::input(format!("the floor at {} is cut off", map.frame.pos(node))));
            }
            flood(&map.frame, node, &mut before).and(flood(&map.frame, node, &mut after))?;
        }
    }
    Ok(())
}

/// The tiles that a segment meets, in order. One that it only grazes comes with the tile on the
/// other side of that corner, and each corner is given once.
fn touched(from: Pos, to: Pos) -> impl Iterator<Item = (Pos, Option<Pos>)> {
    let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
    let (long, short) = (across.max(down), across.min(down));
    let tile = move |i: i64, j: i64| {
        let (x, y) = if across >= down { (i, j) } else { (j, i) };
        let go = |from: u32, to: u32, by: i64| if to > from { from + by as u32 } else { from - by as u32 };
        Pos::new(go(from.x, to.x, x), go(from.y, to.y, y))
    };
    let near = move |i: i64| (i * short / long..=(i * short / long + 1).min(short)).map(move |j| (i, j));
    (0..=long).flat_map(near).filter_map(move |(i, j)| match 2 * (j * long - i * short) {
        distance if distance.abs() < long + short => Some((tile(i, j), None)),
        distance if distance == long + short => Some((tile(i, j), Some(tile(i + 1, j - 1)))),
        _ => None,
    })
}

struct Verifier<'a> {
    rules: &'a Shield,
    map: &'a Map,
    solid: Bits,
    is_target: Bits,
    is_person: Bits,
    /// Sorted.
    people: Vec<Pos>,
}

impl<'a> Verifier<'a> {
    fn new(rules: &'a Shield, map: &'a Map, walk: &[Pos]) -> Result<Self> {
        let (mut solid, mut is_target) = (map.floor.try_clone()?.inverted(), Bits::new(map.frame.span())?);
        map.all(Piece::Obstacle).for_each(|pos| solid.set(map.node(pos)));
        map.all(Piece::Target).chain(walk.iter().copied()).for_each(|pos| is_target.set(map.node(pos)));
        let mut is_person = is_target.try_clone()?;
        map.all(Piece::Watcher).for_each(|pos| is_person.set(map.node(pos)));
        let people = memory::collect(is_person.ones().map(|node| map.frame.pos(node)))?;
        Ok(Self { rules, map, solid, is_target, is_person, people })
    }

    fn may_build(&self, pos: Pos) -> bool {
        let reach = self.rules.clearance.unwrap_or(0);
        let is_crowded = |y: u32| {
            let first = self.people.partition_point(|&other| other < Pos::new(pos.x.saturating_sub(reach), y));
            self.people.get(first).is_some_and(|other| other.y == y && other.x.abs_diff(pos.x) <= reach)
        };
        self.map.terrain(pos) == Terrain::Floor
            && self.map.piece(pos).is_none()
            && !self.map.is_end(pos)
            && !self.rules.costs_on(self.map).is_some_and(|costs| costs.forbids(pos))
            && !(pos.y.saturating_sub(reach)..=pos.y.saturating_add(reach).min(self.map.height())).any(is_crowded)
    }

    /// The targets that `watcher` has to be tried against.
    fn candidates(&self, watcher: Pos, targets: &[Pos]) -> Vec<Pos> {
        let range = self.range(watcher);
        if self.rules.sight == Some(Sight::Any) {
            let first = targets.partition_point(|pos| f64::from(pos.y) + range + 1.0 < f64::from(watcher.y));
            let is_near = |pos: &Pos| f64::from(pos.y) <= f64::from(watcher.y) + range + 1.0;
            return targets[first..].iter().copied().take_while(is_near).collect();
        }
        let ways = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let ways = ways.filter(|&(dx, dy)| (dx, dy) != (0, 0) && self.allows(dx.into(), dy.into()));
        let nearest = |(dx, dy): (i32, i32)| {
            let onward = |pos: &Pos| Some(Pos::new(pos.x.checked_add_signed(dx)?, pos.y.checked_add_signed(dy)?));
            let nodes = std::iter::successors(onward(&watcher), onward).map_while(|pos| self.map.frame.node(pos));
            // When all watchers are alike, the last one before a target answers for the others.
            let stops = if self.map.gazes.is_empty() { &self.is_person } else { &self.is_target };
            let met = nodes.take_while(|&node| !self.solid.get(node)).find(|&node| stops.get(node));
            met.filter(|&node| self.is_target.get(node)).map(|node| self.map.frame.pos(node))
        };
        ways.filter_map(nearest).collect()
    }

    fn range(&self, watcher: Pos) -> f64 {
        self.map.gazes.get(&watcher).and_then(|gaze| gaze.range).or(self.rules.range).unwrap_or(f64::INFINITY)
    }

    fn allows(&self, dx: f64, dy: f64) -> bool {
        match self.rules.sight.unwrap_or_default() {
            Sight::Straight => dx * dy == 0.0,
            Sight::Diagonal => dx * dy == 0.0 || dx.abs() == dy.abs(),
            Sight::Any => true,
        }
    }

    fn sees(&self, watcher: Pos, target: Pos) -> bool {
        let (dx, dy) = (f64::from(target.x) - f64::from(watcher.x), f64::from(target.y) - f64::from(watcher.y));
        let gaze = self.map.gazes.get(&watcher).copied().unwrap_or_default();
        let is_faced = |facing: u32| {
            let off = (dx.atan2(-dy).to_degrees() - f64::from(facing) + 180.0).rem_euclid(360.0) - 180.0;
            off.abs() <= f64::from(gaze.cone.or(self.rules.cone).unwrap_or(DEFAULT_CONE)) / 2.0 + 1e-9
        };
        let blocks = |(pos, beyond): (Pos, Option<Pos>)| match beyond {
            Some(other) => [pos, other].iter().all(|&pos| self.map.terrain(pos) == Terrain::Wall),
            None => self.solid.get(self.map.node(pos)),
        };
        self.allows(dx, dy)
            && dx * dx + dy * dy <= self.range(watcher).powi(2) + 1e-9
            && gaze.facing.is_none_or(is_faced)
            && !touched(watcher, target).any(blocks)
    }
}
