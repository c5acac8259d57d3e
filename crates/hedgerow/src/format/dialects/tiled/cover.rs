//! The cover that a plan puts into a Tiled map: how it is told from the designer's own things, and the layer that
//! holds it as tiles.

use serde_json::{Value, json};

use super::{
    level::{ID_BITS, Layer, Level, resolve_tile},
    meaning::blocks_sight,
    source::{TileIds, TiledSource},
};
use crate::base::{
    error::{Error, Result},
    hint::Message,
    pos::{Pos, Size},
};

/// The name must not be one that makes a layer wall.
pub(super) const LAYER: &str = "cover";
/// The property of a tile layer whose tiles are obstacles that a plan placed. Its value is [`LAYER`].
pub(super) const MARK: &str = "hedgerow";
/// The classes of the objects that a plan adds.
pub(super) const CLASSES: [&str; 2] = ["obstacle", "route"];

pub(super) fn holds_cover_tiles(layer: &Layer) -> bool {
    layer.own.properties.iter().any(|(name, value)| name == MARK && value == LAYER)
}

/// Takes out what earlier plans added, and says how much that was.
pub(super) fn remove(level: &mut Level) -> Result<Message> {
    let mut count = 0;
    for layer in &mut level.layers {
        if holds_cover_tiles(layer) {
            for chunk in std::mem::take(&mut layer.chunks) {
                chunk.each_tile(LAYER, |_, _, id| {
                    count += usize::from(id != 0);
                    Ok(())
                })?;
            }
        } else if layer.name() == LAYER {
            count += layer.objects.iter().filter(|object| object.class == CLASSES[0]).count();
            layer.objects.retain(|object| !CLASSES.contains(&&*object.class));
        }
    }
    Ok(match count {
        0 => Message::new(format!("no earlier cover is to be removed, since no layer '{LAYER}' has any")),
        _ => Message::new(format!("the earlier cover is to be removed, {count} in all")),
    })
}

pub(super) fn tile_ids(level: &Level) -> TileIds {
    let mut ids = TileIds::default();
    for set in &level.tilesets {
        let next = level.tilesets.iter().map(|other| other.first_id).filter(|&id| id > set.first_id).min();
        let end = set.count.map(|count| set.first_id.saturating_add(count)).or(next).unwrap_or(ID_BITS);
        let listed = || set.tiles.keys().map(|id| id.saturating_add(set.first_id));
        ids.known.push(set.first_id..end);
        // A collection of pictures may have gaps in its ids.
        ids.known.extend(listed().filter(|&id| id >= end).map(|id| id..id.saturating_add(1)));
        ids.see_through
            .extend(listed().filter(|&id| blocks_sight(&resolve_tile(&level.tilesets, id).properties) == Some(false)));
    }
    ids
}

/// Refuses a tile for the cover that the user's map does not have, or that is no cover.
pub(crate) fn check_tile(source: &TiledSource, id: u32) -> Result<()> {
    if id == 0 || !source.ids.known.iter().any(|ids| ids.contains(&id)) {
        return Err(Error::usage(format!("no tileset of this map has the tile {id}"))
            .hint("cover-tile", "give the id that Tiled shows plus the tileset's firstgid"));
    } else if source.ids.see_through.contains(&id) {
        return Err(Error::usage(format!("the tile {id} lets sight through, so it is no cover"))
            .hint("cover-tile", "choose another"));
    }
    Ok(())
}

/// A new tile layer with one tile wherever a plan has an obstacle.
pub(super) struct CoverLayer<'a> {
    pub source: &'a TiledSource,
    pub size: Size,
    pub tile: u32,
    /// Sorted.
    pub obstacles: &'a [Pos],
}

impl CoverLayer<'_> {
    fn row(&self, y: u32) -> impl Iterator<Item = u32> {
        (0..self.size.width).map(move |x| self.obstacles.binary_search(&Pos::new(x, y)).map_or(0, |_| self.tile))
    }

    pub fn to_xml(&self, id: u64) -> String {
        let (Size { width, height }, (x, y)) = (self.size, self.source.origin);
        let rows: Vec<_> =
            (0..height).map(|y| self.row(y).map(|id| id.to_string()).collect::<Vec<_>>().join(",")).collect();
        let mut data = format!("\n{}\n", rows.join(",\n"));
        if self.source.is_infinite {
            data = format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{data}</chunk>\n  ");
        }
        let head = format!("<layer id=\"{id}\" name=\"{LAYER}\" width=\"{width}\" height=\"{height}\">");
        let mark = format!("<properties><property name=\"{MARK}\" value=\"{LAYER}\"/></properties>");
        format!(" {head}\n  {mark}\n  <data encoding=\"csv\">{data}</data>\n </layer>\n")
    }

    pub fn to_json(&self, id: u64) -> Value {
        let (Size { width, height }, (x, y)) = (self.size, self.source.origin);
        let data: Vec<_> = (0..height).flat_map(|y| self.row(y)).collect();
        let mut layer = json!({
            "id": id, "name": LAYER, "type": "tilelayer", "x": 0, "y": 0, "width": width, "height": height,
            "opacity": 1, "visible": true, "properties": [{"name": MARK, "type": "string", "value": LAYER}],
        });
        if self.source.is_infinite {
            layer["chunks"] = json!([{"x": x, "y": y, "width": width, "height": height, "data": data}]);
            (layer["startx"], layer["starty"]) = (x.into(), y.into());
        } else {
            layer["data"] = data.into();
        }
        layer
    }
}
