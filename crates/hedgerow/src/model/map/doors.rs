//! Doors that open and shut.

use super::{Map, Terrain};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    graph::Places,
};

impl Map {
    /// Every door, open or shut, in reading order.
    pub fn doors(&self) -> Vec<Pos> {
        self.doors.ones().map(|node| self.frame.pos(node)).collect()
    }

    /// Opens the door at `pos`.
    pub fn open_door(&mut self, pos: Pos) -> Result<()> {
        if !self.doors.get(self.tile("door", pos)?) {
            return Err(Error::usage(format!("there is no door at {pos}; make that tile one first")));
        }
        self.set_terrain(pos, Terrain::OpenDoor)
    }

    /// Shuts the door at `pos`, or puts one that is shut on floor, such as one of the [`doorways`](Self::doorways). It
    /// is an error if a piece stands there.
    pub fn close_door(&mut self, pos: Pos) -> Result<()> {
        if self.terrain(pos) != Terrain::Door {
            self.floor_tile("door", pos)?;
        }
        if let Some(piece) = self.piece(pos) {
            return Err(Error::usage(format!("the {piece} at {pos} stands in the door; move it first")));
        }
        self.set_terrain(pos, Terrain::Door)
    }
}
