//! The rooms, doorways, keys and gates of a dungeon, as rectangles on an object layer of their own.

use std::sync::Arc;

use super::{geometry::Projection, level::Level};
use crate::{
    base::{
        error::Result,
        hint::Message,
        order::Order,
        pos::{Pos, Size},
    },
    model::{
        map::Map,
        rule::{Lock, Rule, check_built_in},
    },
};

pub(super) const LAYER: &str = "rooms";
pub(super) const ROOM: &str = "room";
pub(super) const DOORWAY: &str = "doorway";
/// A key opens the gates that have the same number as their property [`LOCK`].
pub(super) const KEY: &str = "key";
pub(super) const GATE: &str = "gate";
pub(super) const LOCK: &str = "lock";
/// A line from a room to one that it leads to. It follows from the map, so it is only written.
pub(super) const LINK: &str = "link";

/// The locks of a dungeon that Hedgerow wrote. Another map's keys and gates lie on other layers, and mean nothing.
fn read_locks(level: &Level, projection: Projection, map: &mut Map) -> Result<()> {
    let mut found = Vec::new();
    for layer in level.layers.iter().filter(|layer| layer.name() == LAYER) {
        for object in layer.objects.iter().filter(|object| [KEY, GATE].contains(&&*object.class)) {
            let number = object.properties.iter().rfind(|own| own.0 == LOCK).and_then(|own| own.1.parse::<f64>().ok());
            let centre = projection.footprint(object, layer)?.centre();
            let at = Pos::new(centre.x as u32, centre.y as u32);
            found.extend(number.map(|number| (number as i64, at, object)));
        }
    }
    found.order_by_key(|own| own.0);
    let mut locks = Vec::new();
    for &(number, gate, object) in found.iter().filter(|own| own.2.class == GATE) {
        let keys: Vec<_> = found.iter().filter(|own| own.0 == number && own.2.class == KEY).collect();
        let [(_, key, _)] = keys[..] else {
            let message = format!("the gate with the lock {number} has {} keys", keys.len());
            return Err(object.place.error(message).advice("give it one"));
        };
        locks.push(Lock { key: *key, gate });
    }
    if !locks.is_empty() {
        let rule = Rule::Keys { locks };
        check_built_in().and_then(|()| rule.check((&*map).into()))?;
        map.rule = Some(Arc::new(rule));
    }
    Ok(())
}

pub(super) fn read(level: &Level, projection: Projection, map: &mut Map, notes: &mut Vec<Message>) -> Result<()> {
    let (mut rooms, mut doorways) = (Vec::new(), Vec::new());
    for layer in level.layers.iter().filter(|layer| layer.name() == LAYER) {
        for object in layer.objects.iter().filter(|object| [ROOM, DOORWAY].contains(&&*object.class)) {
            let footprint = projection.footprint(object, layer)?;
            let (bounds, centre) = (footprint.bounds(), footprint.centre());
            // What lies before the first tile comes out past the last.
            let whole = |tiles: f64| if tiles < 0.0 { u32::MAX } else { tiles as u32 };
            let [x, y, width, height] =
                [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(f64::round).map(whole);
            match &*object.class {
                ROOM => rooms.push((Pos::new(x, y), Size::new(width, height))),
                _ => doorways.push(Pos::new(whole(centre.x), whole(centre.y))),
            }
        }
    }
    if !map.set_rooms(&rooms, &doorways)? {
        notes.push(Message::new("rooms off the map and doorways in a wall are left over, and dropped them"));
    }
    read_locks(level, projection, map)
}
