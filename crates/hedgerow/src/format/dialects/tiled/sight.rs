//! What a Tiled map says of sight apart from walking: walls that are seen through, and floor that is not.

use std::collections::HashMap;

use super::{
    geometry::{Contour, Projection},
    level::{Form, ID_BITS, Layer, Level, Object, resolve_tile},
    meaning::blocks_sight,
    scan,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        hint::Message,
        memory,
    },
    graph::Graph,
    model::map::{Map, SparseBits},
};

/// The tiles and shapes that have a word on sight, as they are met. The first of each pair is what lets it through.
#[derive(Default)]
pub(super) struct Opacity {
    tiles: [SparseBits; 2],
    contours: [Vec<Contour>; 2],
    /// What each tile id says.
    known: HashMap<u32, Option<bool>>,
}

impl Opacity {
    /// Whether any tileset or tile has a word on it.
    pub fn is_in_tilesets(level: &Level) -> bool {
        let of_tiles = level.tilesets.iter().flat_map(|set| set.tiles.values().map(|tile| &tile.properties));
        of_tiles.chain(level.tilesets.iter().map(|set| &set.properties)).any(|own| blocks_sight(own).is_some())
    }

    /// Whether a tile blocks sight, if it or else its layer says.
    pub fn of_tile(&mut self, level: &Level, of_layer: Option<bool>, id: u32) -> Option<bool> {
        let own = || blocks_sight(&resolve_tile(&level.tilesets, id).properties);
        self.known.entry(id & ID_BITS).or_insert_with(own).or(of_layer)
    }

    /// That floor lets sight through says nothing of a wall on top of it, so only a wall is heard on that.
    pub fn add_tile(&mut self, map: &Map, node: usize, is_opaque: bool, is_wall: bool) -> Result<()> {
        if is_opaque || is_wall { self.tiles[usize::from(is_opaque)].put(&map.frame, node, true) } else { Ok(()) }
    }

    pub fn add_walls(&mut self, is_opaque: Option<bool>, contours: &[Contour]) -> Result<()> {
        let Some(is_opaque) = is_opaque else { return Ok(()) };
        contours
            .iter()
            .try_for_each(|contour| memory::push(&mut self.contours[usize::from(is_opaque)], contour.clone()))
    }

    /// Takes an object that is no wall.
    pub fn add_object(&mut self, object: &Object, layer: &Layer, projection: Projection) -> Result<()> {
        if blocks_sight(&object.properties) == Some(true) && object.form != Some(Form::Text) {
            let footprint = projection.footprint(object, layer)?;
            memory::push(&mut self.contours[1], footprint)?;
        }
        Ok(())
    }

    /// Makes fences and grass on a map that has all its walls. `is_spared` is as it was for those.
    pub fn apply(self, map: &mut Map, is_spared: impl Fn(usize) -> bool, control: &Control) -> Result<Option<Message>> {
        if self.tiles.iter().all(|tiles| tiles.0.is_none()) && self.contours.iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let under = |kind: usize| {
            let mut bare = Bits::full(map.frame.span())?;
            scan::block(&self.contours[kind], &map.frame, &mut bare, &is_spared, control)?;
            self.tiles[kind].ones().for_each(|node| bare.clear(node));
            Ok::<_, Error>(bare.inverted())
        };
        let (see_through, opaque) = (under(0)?, under(1)?);
        for node in see_through.ones().filter(|&node| !map.floor.get(node) && !opaque.get(node)) {
            map.fences.put(&map.frame, node, true)?;
        }
        for node in opaque.ones().filter(|&node| map.floor.get(node)) {
            map.grass.put(&map.frame, node, true)?;
        }
        let kinds = [(&map.fences, "steps but not sight"), (&map.grass, "sight but not steps")];
        let counts = kinds.into_iter().filter_map(|(tiles, what)| match tiles.ones().count() {
            0 => None,
            1 => Some(format!("1 tile stops {what}")),
            count => Some(format!("{count} tiles stop {what}")),
        });
        Ok(counts.reduce(|first, second| format!("{first}, and {second}")).map(Message::new))
    }
}
