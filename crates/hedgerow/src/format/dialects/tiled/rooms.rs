//! The rooms and doorways of a dungeon, as rectangles on an object layer of their own.

use super::{geometry::Projection, level::Level};
use crate::{
    base::{
        error::Result,
        hint::Message,
        pos::{Pos, Size},
    },
    model::map::Map,
};

pub(super) const LAYER: &str = "rooms";
pub(super) const ROOM: &str = "room";
pub(super) const DOORWAY: &str = "doorway";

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
    Ok(())
}
