//! The cover that a plan puts into a Tiled map: its mark, the rules that it was planned under, and the layer that
//! holds it as tiles.

use serde_json::{Value, json};

use super::{
    level::{ID_BITS, Layer, Level, resolve_tile},
    meaning::blocks_sight,
    source::{TileIds, TiledSource},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    model::map::rules::{CoverRules, Sight},
};

/// The name must not be one that makes a layer wall.
pub(super) const LAYER: &str = "cover";
/// The property of an object that Hedgerow added, or of a tile layer of obstacles. Its value is [`LAYER`].
pub(super) const MARK: &str = "hedgerow";
/// The property of a map that holds its rules, such as `sight=any clearance=1`.
pub(super) const RULES: &str = "hedgerow-rules";
const COVER_TILE: &str = "coverTile";
/// The classes of the objects that a plan adds.
pub(super) const CLASSES: [&str; 2] = ["obstacle", "route"];

pub(super) fn holds_cover_tiles(layer: &Layer) -> bool {
    layer.own.properties.iter().any(|(name, value)| name == MARK && value == LAYER)
}

/// Neither has a character that XML would have to escape.
pub(super) fn xml_property(name: &str, value: &str) -> String {
    format!("<property name=\"{name}\" value=\"{value}\"/>")
}

pub(super) fn json_property(name: &str, value: &str) -> Value {
    json!({"name": name, "type": "string", "value": value})
}

pub(super) fn rules_text(rules: CoverRules, cover_tile: Option<u32>) -> String {
    let all = rules.named().into_iter().chain(cover_tile.map(|id| (COVER_TILE, id.into())));
    all.map(|(key, value)| format!("{key}={}", value.to_string().trim_matches('"'))).collect::<Vec<_>>().join(" ")
}

/// The rules of the earlier cover, and its tile. A level's watchers see at any angle, unless those say otherwise.
pub(super) fn remembered(level: &Level) -> Result<(CoverRules, Option<u32>)> {
    let (mut rules, mut tile) = (CoverRules { sight: Some(Sight::Any), ..CoverRules::default() }, None);
    let texts = level.properties.iter().filter(|(name, _)| name == RULES);
    for (key, value) in texts.flat_map(|(_, text)| text.split_whitespace()).filter_map(|rule| rule.split_once('=')) {
        let in_the_property =
            |error: Error| error.after(format_args!("in the map's property '{RULES}', ")).into_input();
        rules = rules.with_setting(key, value).map_err(in_the_property)?;
        tile = value.parse().ok().filter(|_| key == COVER_TILE).or(tile);
    }
    Ok((rules, tile))
}

pub(super) fn tile_ids(level: &Level) -> TileIds {
    let mut ids = TileIds::default();
    for set in &level.tilesets {
        let next = level.tilesets.iter().map(|other| other.first_id).filter(|&id| id > set.first_id).min();
        let end = set.count.map(|count| set.first_id.saturating_add(count)).or(next).unwrap_or(ID_BITS);
        let listed = || set.tiles.keys().map(|id| id.saturating_add(set.first_id));
        // A collection of pictures lists all its tiles, and may have gaps in their ids.
        ids.known.extend((!set.is_collection).then_some(set.first_id..end));
        ids.known.extend(listed().filter(|&id| set.is_collection || id >= end).map(|id| id..id.saturating_add(1)));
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
        let mark = format!("<properties>{}</properties>", xml_property(MARK, LAYER));
        format!(" {head}\n  {mark}\n  <data encoding=\"csv\">{data}</data>\n </layer>\n")
    }

    pub fn to_json(&self, id: u64) -> Value {
        let (Size { width, height }, (x, y)) = (self.size, self.source.origin);
        let data: Vec<_> = (0..height).flat_map(|y| self.row(y)).collect();
        let mut layer = json!({
            "id": id, "name": LAYER, "type": "tilelayer", "x": 0, "y": 0, "width": width, "height": height,
            "opacity": 1, "visible": true, "properties": [json_property(MARK, LAYER)],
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
