//! The rooms and the doorways of a dungeon. They are notes on a map, and play no part in routes or sight.

use super::Map;
use crate::base::{
    error::Result,
    memory,
    order::Order,
    pos::{Pos, Size},
};

impl Map {
    /// The top left tile and the size of the floor of each room, in reading order. Only a dungeon has any.
    pub fn rooms(&self) -> &[(Pos, Size)] {
        &self.rooms
    }

    /// The tiles at which the wall of a room is open, in reading order.
    pub fn doorways(&self) -> &[Pos] {
        &self.doorways
    }

    /// Takes the rooms and the doorways of a file, and tells whether all of them lie on the map.
    pub(crate) fn set_rooms(&mut self, rooms: &[(Pos, Size)], doorways: &[Pos]) -> Result<bool> {
        let fits =
            |at: u32, length: u32, whole: u32| length > 0 && at.checked_add(length).is_some_and(|end| end <= whole);
        let is_inside = |&(corner, size): &(Pos, Size)| {
            fits(corner.x, size.width, self.width()) && fits(corner.y, size.height, self.height())
        };
        let is_floor =
            |&pos: &Pos| self.frame.framed(pos).is_some_and(|node| self.floor.get(node) || self.doors.get(node));
        (self.rooms, self.doorways) = (
            memory::collect(rooms.iter().copied().filter(is_inside))?,
            memory::collect(doorways.iter().copied().filter(is_floor))?,
        );
        self.rooms.order_by_key(|room| room.0);
        self.doorways.sort_unstable();
        Ok((self.rooms.len(), self.doorways.len()) == (rooms.len(), doorways.len()))
    }
}
