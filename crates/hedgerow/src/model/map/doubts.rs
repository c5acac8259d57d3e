//! Tiles that are floor in one plausible reading of a file, and wall in another.

use super::{Map, Terrain};
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
        pos::Pos,
    },
    graph::Places,
};

impl Map {
    pub(crate) fn is_disputed(&self, pos: Pos) -> bool {
        let disputed = self.from_file.disputed.as_ref();
        disputed.zip(self.frame.framed(pos)).is_some_and(|(disputed, node)| disputed.tiles.get(node))
    }

    pub(crate) fn first_disputed(&self) -> Pos {
        let node = self.from_file.disputed.as_ref().and_then(|disputed| disputed.tiles.ones().next());
        node.map(|node| self.frame.pos(node)).unwrap_or_default()
    }

    /// The first disputed tile that a route steps on, or passes in a diagonal step. Its ends are taken to be floor.
    pub(crate) fn disputed_along(&self, route: &[Pos]) -> Option<Pos> {
        self.from_file.disputed.as_ref()?;
        let passed = route.windows(2).flat_map(|step| {
            let (from, to) = (step[0], step[1]);
            [to, Pos::new(from.x, to.y), Pos::new(to.x, from.y)]
        });
        let is_end = |pos: &Pos| route.first() == Some(pos) || route.last() == Some(pos);
        passed.filter(|pos| !is_end(pos)).find(|&pos| self.is_disputed(pos))
    }

    /// The other reading. Where somebody stands, and on the `spared` tiles, there is floor in both.
    pub(crate) fn with_disputed_walls(&self, spared: &[Pos]) -> Result<Self> {
        let mut other = self.clone();
        let Some(disputed) = other.from_file.disputed.take() else { return Ok(other) };
        for pos in disputed.tiles.ones().map(|node| self.frame.pos(node)) {
            if self.piece(pos).is_none() && !self.is_end(pos) && !spared.contains(&pos) {
                other.set_terrain(pos, Terrain::Wall)?;
            }
        }
        Ok(other)
    }

    /// The refusal of an answer that depends on the disputed tile at `pos`.
    pub(crate) fn dispute_at(&self, pos: Pos) -> Error {
        let question = self.from_file.disputed.as_ref().map(|disputed| disputed.question.clone());
        let question = question.unwrap_or_else(|| Message::new(""));
        Error::asking(question.after(format_args!("the answer depends on whether {pos} is wall: ")))
    }
}
