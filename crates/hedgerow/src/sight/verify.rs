//! Checking a plan and its proof by plain looking. The geometry of our own rules is worked out afresh here, and
//! shares nothing with the solvers, so that a fault in them cannot hide itself. An engine's rule is checked by
//! its whole field of view, which the solvers do not use, and which the tests compare with the engine's own. Only
//! where watchers roam among few targets is it checked line by line.

use super::{
    Shield,
    eyesight::{DEFAULT_CONE, SightLine},
    seen::MANY_EYES,
    stands::{Lookout, stands},
    view::View,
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
    model::map::{Map, Moves, Piece, Terrain, gaze::Gaze, rules::Sight},
    solve::Search,
};

/// Nothing is built on the `flanks` of the walk.
pub(super) fn proof(rules: &Shield, map: &Map, (walk, flanks): (&[Pos], &[Pos]), proof: &[SightLine]) -> Result<()> {
    let (scene, mut claimed) = (Verifier::new(rules, map, walk)?, Bits::new(map.frame.span())?);
    if scene.sight == Sight::Restrictive && !proof.is_empty() {
        return Err(Error::usage("lines prove nothing under the restrictive rule, where a tile beside one can cut it"));
    }
    let view = scene.sight.engine().map(|_| View::new(map, rules.eyesight(map), &rules.control)).transpose()?;
    for &line in proof {
        let SightLine { watcher, target } = line;
        let is_open = || match &view {
            Some(view) => view.eyes.iter().any(|eye| eye.at == watcher && eye.covers(target)) && view.is_open(line),
            None => scene.stands_at(watcher).iter().any(|stand| scene.sees(stand, target)),
        };
        if !(map.frame.node(target).is_some_and(|node| scene.is_target.get(node)) && is_open()) {
            return Err(Error::input(format!("no watcher at {watcher} sees a target at {target}")));
        }
        let tiles = match &view {
            Some(view) => scene.sight.in_the_way(line, !view.is_clear(target)),
            None => touched(watcher, target).filter(|(_, beyond)| beyond.is_none()).map(|(pos, _)| pos).collect(),
        };
        let mut spots = tiles.into_iter().filter(|&pos| scene.may_build(pos) && !flanks.contains(&pos));
        if let Some(pos) = spots.find(|&pos| !claimed.insert(map.node(pos))) {
            return Err(Error::input(format!("one obstacle at {pos} would cut two lines of the proof")));
        }
    }
    Ok(())
}

/// For each of some `tiles`, how many of the watchers who neither walk nor turn see it, up to `enough`. The `rules` have no roaming.
pub(super) fn watchers_of(rules: &Shield, map: &Map, tiles: &[Pos], enough: u32) -> Result<Vec<u32>> {
    let (scene, mut counts) = (Verifier::new(rules, map, &[])?, vec![0; tiles.len()]);
    let mut meter = rules.control.meter("Checking", scene.stands.len());
    for stand in scene.stands.iter().filter(|stand| !map.moves_in_time(stand.home)) {
        if scene.sight.is_of_an_engine() {
            let gaze = Gaze { cone: stand.gaze.cone.or(rules.given.usual.cone), ..stand.gaze };
            let mut seen = Vec::new();
            let gaze = gaze.range(gaze.range.or(rules.given.usual.range));
            map.seen_from(stand.at, scene.sight, gaze, |pos| seen.extend(tiles.binary_search(&pos).ok()))?;
            seen.sort_unstable();
            seen.dedup();
            seen.into_iter().for_each(|i| counts[i] = enough.min(counts[i] + 1));
        } else {
            let (y, range) = (f64::from(stand.at.y), scene.range(stand) + 1.0);
            let first = tiles.partition_point(|pos| f64::from(pos.y) + range < y);
            for i in (first..tiles.len()).take_while(|&i| f64::from(tiles[i].y) <= y + range) {
                counts[i] += u32::from(counts[i] < enough && scene.sees(stand, tiles[i]));
                meter.idle()?;
            }
        }
        meter.tick()?;
    }
    Ok(counts)
}

/// The `spared` targets may stay in sight. They are sorted.
pub(super) fn plan(rules: &Shield, map: &Map, (walk, spared): (&[Pos], &[Pos]), obstacles: &[Pos]) -> Result<()> {
    let mut scene = Verifier::new(rules, map, walk)?;
    scene.targets.retain(|pos| spared.binary_search(pos).is_err());
    spared.iter().for_each(|&pos| scene.is_target.clear(map.node(pos)));
    let before = scene.solid.try_clone()?;
    for &pos in obstacles {
        if !scene.may_build(pos) || !scene.solid.insert(map.node(pos)) {
            return Err(Error::input(format!("no obstacle can be built at {pos}")));
        }
    }
    let cost = || obstacles.iter().map(|&pos| rules.costs_on(map).map_or(1.0, |costs| costs.at(pos))).sum::<f64>();
    if let Some(budget) = rules.best.filter(|&budget| cost() > budget.into()) {
        return Err(Error::input(format!("the obstacles come to {}, which is more than {budget}", cost())));
    }
    let sighting = match scene.sight {
        Sight::Straight | Sight::Diagonal => scene.sighting_in_line(),
        Sight::Any => scene.sighting_at_any_angle(),
        Sight::Restrictive | Sight::Shadowcast | Sight::Precise | Sight::OldShadowcast => {
            scene.sighting_in_engine(obstacles)
        }
    };
    if let Some(SightLine { watcher, target }) = sighting? {
        return Err(Error::input(format!("the watcher at {watcher} sees the target at {target}")));
    }
    // Each area of floor before must be one area after.
    let (mut before, mut after) = (before, scene.solid);
    for node in map.floor.ones().filter(|_| rules.given.keeps_open()) {
        if !after.get(node) {
            if before.get(node) {
                return Err(Error::input(format!("the floor at {} is cut off", map.frame.pos(node))));
            }
            flood(&map.frame, node, &mut before).and(flood(&map.frame, node, &mut after))?;
        }
    }
    let has_ends = map.start.is_some() && !map.goals.is_empty();
    if rules.given.keeps_way() && has_ends && !has_a_way(rules, map, obstacles)? && has_a_way(rules, map, &[])? {
        return Err(Error::input("no way is left from the start to a goal"));
    }
    Ok(())
}

fn has_a_way(rules: &Shield, map: &Map, obstacles: &[Pos]) -> Result<bool> {
    let mut built = map.clone();
    (built.from_file.disputed, built.moves) = (None, Moves::Four);
    obstacles.iter().try_for_each(|&pos| built.set_piece(pos, Some(Piece::Obstacle)))?;
    Ok(Search::shortest().solve_with(&built, &rules.control)?.route().is_some())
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
    sight: Sight,
    /// Walls, fences and obstacles.
    solid: Bits,
    is_target: Bits,
    is_person: Bits,
    /// These are sorted.
    stands: Vec<Lookout>,
    targets: Vec<Pos>,
    people: Vec<Pos>,
}

impl<'a> Verifier<'a> {
    fn new(rules: &'a Shield, map: &'a Map, walk: &[Pos]) -> Result<Self> {
        let (mut solid, mut is_target) = (map.floor.try_clone()?.inverted(), Bits::new(map.frame.span())?);
        map.all(Piece::Obstacle).for_each(|pos| solid.set(map.node(pos)));
        map.all(Piece::Target).chain(walk.iter().copied()).for_each(|pos| is_target.set(map.node(pos)));
        let (stands, mut is_person) = (stands(map, rules.eyesight(map), &rules.control)?, is_target.try_clone()?);
        stands.iter().for_each(|stand| is_person.set(map.node(stand.at)));
        let targets = memory::collect(is_target.ones().map(|node| map.frame.pos(node)))?;
        let people = memory::collect(is_person.ones().map(|node| map.frame.pos(node)))?;
        Ok(Self { rules, map, sight: rules.eyesight(map).sight, solid, is_target, is_person, stands, targets, people })
    }

    fn may_build(&self, pos: Pos) -> bool {
        let reach = self.rules.given.clearance.unwrap_or(0);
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

    fn stands_at(&self, pos: Pos) -> &[Lookout] {
        let rest = &self.stands[self.stands.partition_point(|stand| stand.at < pos)..];
        &rest[..rest.partition_point(|stand| stand.at == pos)]
    }

    /// Looks from each target along each way, as far as the next target, which answers for what lies beyond.
    fn sighting_in_line(&self) -> Result<Option<SightLine>> {
        let ways = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let ways: Vec<(i32, i32)> =
            ways.filter(|&(dx, dy)| (dx, dy) != (0, 0) && self.allows(dx.into(), dy.into())).collect();
        let mut meter = self.rules.control.meter("Checking", self.targets.len());
        for &target in &self.targets {
            if !self.stands_at(target).is_empty() {
                return Ok(Some(SightLine::new(target, target)));
            }
            for &(dx, dy) in &ways {
                let onward = |pos: &Pos| Some(Pos::new(pos.x.checked_add_signed(dx)?, pos.y.checked_add_signed(dy)?));
                for pos in std::iter::successors(onward(&target), onward) {
                    let Some(node) = self.map.frame.node(pos) else { break };
                    let here = if self.is_person.get(node) { self.stands_at(pos) } else { &[] };
                    match here.iter().find(|stand| self.looks_at(stand, target)) {
                        Some(stand) if self.sees(stand, target) => return Ok(Some(SightLine::new(pos, target))),
                        None if !self.is_target.get(node) && !self.stops_sight(node) => meter.idle()?,
                        _ => break,
                    }
                }
            }
            meter.tick()?;
        }
        Ok(None)
    }

    fn sighting_at_any_angle(&self) -> Result<Option<SightLine>> {
        let mut meter = self.rules.control.meter("Checking", self.stands.len());
        for stand in &self.stands {
            let (y, range) = (f64::from(stand.at.y), self.range(stand) + 1.0);
            let below = &self.targets[self.targets.partition_point(|pos| f64::from(pos.y) + range < y)..];
            for &target in below.iter().take_while(|pos| f64::from(pos.y) <= y + range) {
                if self.sees(stand, target) {
                    return Ok(Some(SightLine::new(stand.at, target)));
                }
                meter.idle()?;
            }
            meter.tick()?;
        }
        Ok(None)
    }

    fn sighting_in_engine(&self, obstacles: &[Pos]) -> Result<Option<SightLine>> {
        let (view, mut first) = (View::new(self.map, self.rules.eyesight(self.map), &self.rules.control)?, None);
        let view = view.with(obstacles.iter().map(|&pos| self.map.node(pos)))?;
        let are_lines_quicker = self.targets.len() as u64 * view.cost_of_a_line() < self.map.size().area() / 4;
        if view.eyes.len() >= MANY_EYES && are_lines_quicker {
            let mut meter = self.rules.control.meter("Checking", self.targets.len());
            for &target in &self.targets {
                let watcher = || view.eyes.iter().find(|eye| view.is_seen_by(eye, target)).map(|eye| eye.at);
                if let Some(at) = view.visited.binary_search(&target).ok().map(|_| target).or_else(watcher) {
                    return Ok(Some(SightLine::new(at, target)));
                }
                meter.tick()?;
            }
            return Ok(None);
        }
        view.look(&self.rules.control, |line| {
            first = first.or(self.is_target.get(self.map.node(line.target)).then_some(line));
        })?;
        Ok(first)
    }

    fn range(&self, stand: &Lookout) -> f64 {
        stand.gaze.range.or(self.rules.given.usual.range).unwrap_or(f64::INFINITY)
    }

    fn allows(&self, dx: f64, dy: f64) -> bool {
        dx * dy == 0.0 || self.sight == Sight::Any || self.sight == Sight::Diagonal && dx.abs() == dy.abs()
    }

    fn stops_sight(&self, node: usize) -> bool {
        self.solid.get(node) && !self.map.fences.get(node) || self.map.grass.get(node)
    }

    /// Whether `target` would be seen if nothing were in the way.
    fn looks_at(&self, stand: &Lookout, target: Pos) -> bool {
        let (dx, dy) = (f64::from(target.x) - f64::from(stand.at.x), f64::from(target.y) - f64::from(stand.at.y));
        let is_faced = |facing: u32| {
            let off = (dx.atan2(-dy).to_degrees() - f64::from(facing) + 180.0).rem_euclid(360.0) - 180.0;
            off.abs() <= f64::from(stand.gaze.cone.or(self.rules.given.usual.cone).unwrap_or(DEFAULT_CONE)) / 2.0 + 1e-9
        };
        self.allows(dx, dy)
            && dx * dx + dy * dy <= self.range(stand).powi(2) + 1e-9
            && stand.gaze.facing.is_none_or(is_faced)
    }

    fn sees(&self, stand: &Lookout, target: Pos) -> bool {
        let blocks = |(pos, beyond): (Pos, Option<Pos>)| match beyond {
            Some(other) => [pos, other]
                .iter()
                .all(|&pos| matches!(self.map.terrain(pos), Terrain::Wall | Terrain::Door | Terrain::Grass)),
            None => pos != stand.at && pos != target && self.stops_sight(self.map.node(pos)),
        };
        stand.at == target || self.looks_at(stand, target) && !touched(stand.at, target).any(blocks)
    }
}
