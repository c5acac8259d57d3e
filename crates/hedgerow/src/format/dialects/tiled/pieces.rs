//! The objects of a Tiled map that are ends, pieces, the route or reserved floor.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use kurbo::Point;

use super::{
    doubts,
    geometry::{Contour, Projection},
    level::{Form, Layer, Level, Object},
    meaning,
    meaning::Meaning,
    naming, scan,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, ErrorKind, Place, Result, grouped},
        hint::Message,
        memory,
        pos::Pos,
    },
    format::{
        context::{Context, Purpose},
        marks::End,
    },
    graph::{Graph, Places},
    grid::square::Square,
    model::map::{Map, Piece, Terrain, gaze::Gaze},
    sight::{Shield, timed::beat::Beat},
};

/// The tiles under all the targets, goals and obstacles. A map keeps each by itself.
const MOST_TILES: usize = 2_000_000;
/// A camera that is more than this many tiles each way is the frame of the screen, and no watcher.
const LARGEST_CAMERA: f64 = 3.0;

pub(super) struct Thing<'a> {
    object: &'a Object,
    meaning: Meaning,
    footprint: Contour,
}

impl<'a> Thing<'a> {
    pub fn new(object: &'a Object, layer: &Layer, meaning: Meaning, projection: Projection) -> Result<Self> {
        Ok(Self { object, meaning, footprint: projection.footprint(object, layer)? })
    }

    /// Where it stands if it takes one tile: at its centre, or where its path begins.
    pub fn point(&self) -> Point {
        if self.has_path() || self.is_patrol() { self.footprint.corners[0] } else { self.footprint.centre() }
    }

    fn is_patrol(&self) -> bool {
        self.meaning == Meaning::Piece(Piece::Watcher)
            && matches!(self.object.form, Some(Form::Polyline(_) | Form::Polygon(_)))
    }

    /// The tiles under the corners of its patrol, if it has one. A corner on the map's very edge is on the map.
    pub fn patrol(&self, map: &Map) -> Result<Vec<Pos>> {
        let Contour { corners, is_closed } = &self.footprint;
        let corners = corners.iter().chain(corners.first().filter(|_| *is_closed)).filter(|_| self.is_patrol());
        let along = |at: f64, length: u32| (0.0..=length.into()).contains(&at).then(|| (at as u32).min(length - 1));
        let tile = |&Point { x, y }: &Point| {
            let message =
                || format!("the patrol {} leaves the map, for tile {},{}", self.object.label(), x.floor(), y.floor());
            let tile = along(x, map.width()).zip(along(y, map.height())).map(Pos::from);
            tile.ok_or_else(|| self.object.place.error(message()).advice("move that corner onto floor"))
        };
        corners.map(tile).collect()
    }

    fn has_path(&self) -> bool {
        matches!(self.object.form, Some(Form::Polyline(_)))
    }

    pub fn misplaced(&self) -> Error {
        let (label, Point { x, y }) = (self.object.label(), self.point());
        let message =
            format!("the object {label} is on tile {},{}, inside a wall or off the map", x.floor(), y.floor());
        self.object.place.error(message).advice("move it onto floor")
    }

    fn tile(&self, map: &Map) -> Result<Pos> {
        let node = scan::tile_at(self.point(), &map.frame).filter(|&node| map.floor.get(node));
        node.map(|node| map.frame.pos(node)).ok_or_else(|| self.misplaced())
    }

    /// The floor along a line, or under an area; or if that covers no centre, at its own.
    fn floor_under(&self, map: &Map, control: &Control) -> Result<Vec<usize>> {
        let mut nodes = Vec::new();
        if self.has_path() || self.meaning == Meaning::Route && matches!(self.object.form, Some(Form::Polygon(_))) {
            scan::along(&self.footprint, &map.frame, control, |node| memory::push(&mut nodes, node))?;
        } else {
            scan::covered(std::slice::from_ref(&self.footprint), map.size(), control, |y, run| {
                self.check_count(nodes.len() + run.len())?;
                run.into_iter().try_for_each(|x| memory::push(&mut nodes, map.node(Pos::new(x, y))))
            })?;
        }
        nodes.retain(|&node| map.floor.get(node));
        if nodes.is_empty() {
            nodes.extend(scan::tile_at(self.point(), &map.frame).filter(|&node| map.floor.get(node)));
        }
        Ok(nodes)
    }

    fn check_count(&self, tiles: usize) -> Result<()> {
        if tiles <= MOST_TILES {
            return Ok(());
        }
        let Place { line, column } = self.object.place;
        let message =
            format!("the objects cover more than the limit of {} tiles; make them smaller", grouped(MOST_TILES as u64));
        Err(Error::limit(message).at(line, column))
    }

    pub fn gaze(&self) -> Result<Gaze> {
        let Place { line, column } = self.object.place;
        let gaze =
            self.object.properties.iter().try_fold(Gaze::new(), |gaze, (key, value)| gaze.with_setting(key, value));
        gaze.map_err(|error| error.into_input().at(line, column))
    }

    fn name(&self) -> Option<Arc<str>> {
        (!self.object.title.is_empty()).then(|| self.object.title.as_str().into())
    }

    fn clash(&self, pos: Pos, other: &str) -> Error {
        let message = format!("the object {} shares tile {pos} with {other}", self.object.label());
        self.object.place.error(message).advice("move one of them")
    }
}

/// Makes one watcher of a guard at `pos` and its path from `home`: the round begins where the guard stands. If that cannot be,
/// the guard stays as a second watcher, which is safe for a plan of cover.
fn join(map: &mut Map, pos: Pos, home: Pos, is_shared: bool) -> Result<()> {
    let beat = Beat::of(map, Shield::new().eyesight(map), home);
    let tick = beat.iter().flat_map(|beat| &beat.stances).position(|stance| stance.at == pos).filter(|_| !is_shared);
    let Some(tick) = tick else {
        let doubt = match beat {
            _ if is_shared => "it shares its path with another; give each a path that begins where it stands".into(),
            Ok(_) => format!("it is not on its path, which begins at {home}; move it there"),
            Err(error) => map.from_file.mistimed.get(&home).unwrap_or(error.message()).to_string(),
        };
        map.from_file.mistimed.insert(pos, Message::new(doubt));
        return Ok(());
    };
    // A phase of its own says where it begins.
    let timing = map.timing(home);
    map.set_timing(home, timing.phase(timing.phase.unwrap_or(tick as i32)))?;
    let name = map.from_file.names.remove(&pos);
    map.from_file.names.extend(name.map(|name| (home, name)));
    map.from_file.mistimed.remove(&pos);
    map.set_piece(pos, None)
}

pub(super) struct Things<'a>(Vec<Thing<'a>>);

impl<'a> Things<'a> {
    pub fn of(level: &'a Level, projection: Projection) -> Result<Self> {
        let mut things = Vec::new();
        for layer in level.layers.iter().filter(|layer| !naming::is_leftover(layer)) {
            for object in &layer.objects {
                let Some(meaning) = meaning::of_object(object, layer) else { continue };
                let thing = Thing::new(object, layer, meaning, projection)?;
                let is_large = object.form.is_none() && thing.footprint.bounds().size().min_side() > LARGEST_CAMERA;
                if !(is_large && meaning::is_camera(object)) {
                    things.push(thing);
                }
            }
        }
        Ok(Self(things))
    }

    fn all(&self, meaning: Meaning) -> impl Iterator<Item = &Thing<'a>> {
        self.0.iter().filter(move |thing| thing.meaning == meaning)
    }

    /// The tiles that somebody stands on, which a thin wall beside them should leave alone.
    pub fn occupied(&self, frame: &Square) -> BTreeSet<usize> {
        let people = self
            .0
            .iter()
            .filter(|thing| matches!(thing.meaning, Meaning::End(_) | Meaning::Piece(Piece::Watcher | Piece::Target)));
        people.filter_map(|thing| scan::tile_at(thing.point(), frame)).collect()
    }

    /// Puts all on a map that has its walls, with obstacles on the nodes of `cover` too.
    pub fn place(&self, map: &mut Map, cover: &[usize], context: &mut Context<'_>) -> Result<()> {
        let control = &context.options.control;
        self.mark_floor(map, control)?;
        self.place_watchers(map, context.options.purpose)?;
        let across = f64::from(map.width()).hypot(map.height().into());
        let too_far =
            map.gazes.iter().find_map(|(&pos, gaze)| Some((pos, gaze.range.filter(|&range| range > across)?)));
        if let Some((pos, range)) = too_far.filter(|_| context.options.purpose.is_sight()) {
            let note = format!("{} has a range of {range}, past the whole map; ranges are in tiles", map.called(pos));
            context.notes.push(Message::new(note));
        }
        self.place_obstacles(map, control)?;
        for pos in memory::collect(cover.iter().filter(|&&node| map.floor.get(node)).map(|&node| map.frame.pos(node)))?
        {
            if map.gaze(pos).is_some() {
                return Err(Error::input(format!("the earlier cover on {pos} shares its tile with a watcher"))
                    .hint("replan", "plan afresh"));
            }
            map.set_piece(pos, Some(Piece::Obstacle))?;
        }
        for (thing, tiles) in self.free_tiles(Meaning::Piece(Piece::Target), map, control)? {
            let name = thing.name();
            for pos in tiles {
                map.set_piece(pos, Some(Piece::Target))?;
                map.from_file.names.extend(name.clone().map(|name| (pos, name)));
            }
        }
        if context.options.goal.is_none() {
            let goals = self.free_tiles(Meaning::End(End::Goal), map, control)?;
            map.set_goals(&goals.into_iter().flat_map(|(_, tiles)| tiles).collect::<Vec<_>>())?;
        }
        if context.options.start.is_none() {
            self.place_start(map, context)?;
        }
        Ok(())
    }

    fn mark_floor(&self, map: &mut Map, control: &Control) -> Result<()> {
        let (areas, others): (Vec<_>, Vec<_>) = self.all(Meaning::Reserved).partition(|thing| !thing.has_path());
        let contours: Vec<_> = areas.iter().map(|thing| thing.footprint.clone()).collect();
        let (frame, mut reserved) = (map.frame.clone(), Bits::new(map.frame.span())?);
        scan::covered(&contours, frame.size(), control, |y, run| {
            reserved.fill(frame.at(run.start as usize, y as usize)..frame.at(run.end as usize, y as usize), u64::MAX);
            Ok(())
        })?;
        let is_small = |contour: &&Contour| contour.bounds().size().min_side() < 1.0;
        contours
            .iter()
            .filter(is_small)
            .filter_map(|contour| scan::tile_at(contour.centre(), &frame))
            .for_each(|node| reserved.set(node));
        for thing in others {
            thing.floor_under(map, control)?.into_iter().for_each(|node| reserved.set(node));
        }
        map.reserved.ones().for_each(|node| reserved.set(node));
        let mut walk = memory::collect(map.walk.ones())?;
        for thing in self.all(Meaning::Route) {
            walk.extend(thing.floor_under(map, control)?);
            thing.check_count(walk.len())?;
        }
        // Nothing is kept of what a wall has covered.
        (map.reserved, map.walk) = Default::default();
        for node in reserved.ones().filter(|&node| map.floor.get(node) && !map.grass.get(node)) {
            map.reserved.put(&frame, node, true)?;
        }
        for node in walk.into_iter().filter(|&node| map.floor.get(node)) {
            map.walk.put(&frame, node, true)?;
        }
        Ok(())
    }

    fn place_watchers(&self, map: &mut Map, purpose: Purpose) -> Result<()> {
        let watchers = || self.all(Meaning::Piece(Piece::Watcher));
        let mut placed = BTreeMap::<_, Vec<_>>::new();
        for thing in watchers().filter(|thing| !thing.is_patrol()).chain(watchers().filter(|thing| thing.is_patrol())) {
            let Err(error) = self.place_watcher(thing, map).map(|pos| placed.entry(pos).or_default().push(thing))
            else {
                continue;
            };
            // Guards and cameras are in many maps that have nothing to do with sight, and in any place.
            let is_so_called = meaning::kind_of(thing.object).contains("watcher");
            if purpose.is_sight() || is_so_called || error.kind() != ErrorKind::Input {
                return Err(error);
            }
            map.from_file.lost_people = Some(error.message().clone());
        }
        for (&pos, things) in &placed {
            let objects: Vec<_> = things.iter().map(|thing| thing.object).collect();
            let settings: Vec<_> = objects.iter().flat_map(|object| object.properties.clone()).collect();
            map.read_timing(pos, &settings)?;
            map.from_file.names.extend(things[0].name().map(|name| (pos, name)));
            let doubt = doubts::about(&objects, map.patrol(pos).is_empty());
            map.from_file.mistimed.extend(doubt.map(|doubt| (pos, Message::new(doubt))));
        }
        let all = || placed.iter().flat_map(|(&pos, things)| things.iter().map(move |thing| (pos, thing.object)));
        let homes: BTreeMap<_, _> =
            all().filter(|own| !map.patrol(own.0).is_empty()).filter_map(|(pos, line)| Some((line.id?, pos))).collect();
        let mut walkers = BTreeMap::<_, Vec<_>>::new();
        for (pos, home) in all().filter_map(|(pos, object)| Some((pos, *homes.get(&object.walks?)?))) {
            walkers.entry(home).or_default().push(pos);
        }
        for (home, walkers) in walkers {
            let elsewhere: Vec<_> = walkers.iter().filter(|&&pos| map.patrol(pos).is_empty()).collect();
            elsewhere.into_iter().try_for_each(|&pos| join(map, pos, home, walkers.len() > 1))?;
        }
        Ok(())
    }

    fn place_watcher(&self, thing: &Thing<'_>, map: &mut Map) -> Result<Pos> {
        let (pos, mut gaze, mut patrol) = (thing.tile(map)?, thing.gaze()?, thing.patrol(map)?);
        if thing.is_patrol() && gaze == Gaze::new() {
            gaze = map.gaze(pos).unwrap_or(gaze);
        }
        let mut ends = [End::Start, End::Goal].into_iter().flat_map(|end| self.all(Meaning::End(end)));
        if ends.any(|end| end.tile(map).is_ok_and(|own| own == pos)) {
            return Err(thing.clash(pos, "the start or a goal"));
        }
        if map.gaze(pos).is_some_and(|other| other != gaze) {
            return Err(thing.clash(pos, "a watcher who looks elsewhere"));
        }
        // A guard's picture and its path are often two objects.
        let earlier = map.patrol(pos).to_vec();
        if patrol.is_empty() {
            patrol.clone_from(&earlier);
        }
        map.set_watcher(pos, gaze).and_then(|()| map.set_patrol(pos, &patrol))?;
        if !earlier.is_empty() && earlier != map.patrol(pos) {
            return Err(thing.clash(pos, "the start of another patrol"));
        }
        Ok(pos)
    }

    fn place_obstacles(&self, map: &mut Map, control: &Control) -> Result<()> {
        let obstacles: Vec<_> = self.all(Meaning::Piece(Piece::Obstacle)).collect();
        let Some(first) = obstacles.first() else { return Ok(()) };
        let (mut free, occupied) = (map.floor.try_clone()?, self.occupied(&map.frame));
        let contours: Vec<_> = obstacles.iter().map(|thing| thing.footprint.clone()).collect();
        scan::block(&contours, &map.frame, &mut free, |node| occupied.contains(&node), control)?;
        for thing in obstacles.iter().filter(|thing| thing.footprint.is_point()) {
            free.clear(map.node(thing.tile(map)?));
        }
        first.check_count(map.floor.count() - free.count())?;
        for node in memory::collect(map.floor.ones().filter(|&node| !free.get(node)))? {
            let pos = map.frame.pos(node);
            if map.piece(pos).is_some() {
                let watcher =
                    self.all(Meaning::Piece(Piece::Watcher)).find(|thing| thing.tile(map).is_ok_and(|own| own == pos));
                return Err(watcher.unwrap_or(first).clash(pos, "an obstacle"));
            }
            map.set_piece(pos, Some(Piece::Obstacle))?;
        }
        Ok(())
    }

    /// The tiles of targets or goals. An area goes round obstacles as it does round walls.
    fn free_tiles(&self, meaning: Meaning, map: &Map, control: &Control) -> Result<Vec<(&Thing<'a>, Vec<Pos>)>> {
        let (mut all, mut count) = (Vec::new(), 0);
        for thing in self.all(meaning) {
            let mut tiles: Vec<_> =
                thing.floor_under(map, control)?.into_iter().map(|node| map.frame.pos(node)).collect();
            let &first = tiles.first().ok_or_else(|| thing.misplaced())?;
            tiles.retain(|&pos| map.piece(pos) != Some(Piece::Obstacle));
            if tiles.is_empty() {
                return Err(thing.clash(first, "an obstacle"));
            }
            if let Some(&pos) = tiles.iter().find(|&&pos| map.piece(pos) == Some(Piece::Watcher)) {
                return Err(thing.clash(pos, "a watcher"));
            }
            count += tiles.len();
            thing.check_count(count)?;
            all.push((thing, tiles));
        }
        Ok(all)
    }

    /// Several starts matter only when a route has to be found.
    fn place_start(&self, map: &mut Map, context: &mut Context<'_>) -> Result<()> {
        let starts = self
            .all(Meaning::End(End::Start))
            .map(|thing| Ok((thing.tile(map)?, thing)))
            .collect::<Result<Vec<_>>>()?;
        let Some(&(start, first)) = starts.first() else { return Ok(()) };
        if map.end_at("start", start).is_err() {
            return Err(first.clash(start, "a watcher or an obstacle"));
        }
        map.set_start(start)?;
        let Some(&(other, second)) = starts.iter().find(|(pos, _)| *pos != start) else { return Ok(()) };
        let purpose = context.options.purpose;
        if purpose == Purpose::Solve || purpose == Purpose::Unseen && map.walk.0.is_none() {
            let error = second.object.place.error(format!("the map has start objects on {start} and {other}"));
            return Err(error.advice("keep one").hint("start", "give the start"));
        }
        let mut note = format!("the start is {start}, the first of {} start objects", starts.len());
        if purpose.is_sight() {
            note += ", and nothing may be built on the others";
            for &(pos, _) in starts.iter().filter(|(pos, _)| *pos != start) {
                map.set_terrain(pos, Terrain::Reserved)?;
            }
        }
        context.notes.push(Message::new(note).see("start"));
        Ok(())
    }
}
