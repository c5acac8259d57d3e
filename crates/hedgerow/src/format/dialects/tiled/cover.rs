//! The cover that a plan puts into a Tiled map: its mark, the rules that it was planned under, and the layer that
//! holds it as tiles.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Vec2;
use serde_json::{Value, json};

use super::{
    additions::COVER_LAYER,
    choices::Choices,
    data::{Chunk, Data},
    edits::escaped,
    level::{ID_BITS, Layer, Level, MARK, Properties, resolve_tile},
    meaning::blocks_sight,
    source::{CoverLayer, TileIds, TiledSource},
};
use crate::{
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    model::map::rules::{CoverRules, Sight},
};

/// The value of the [`MARK`], and the name of the layer of tiles.
pub(super) const LAYER: &str = COVER_LAYER;
/// The property of a map that holds its rules, such as `sight=any clearance=1`.
pub(super) const RULES: &str = "hedgerow-rules";
const COVER_TILE: &str = "coverTile";
/// What comes after this in the rules is JSON, with the choices under which the map was read.
const READING: &str = " reading=";

pub(super) fn holds_cover_tiles(layer: &Layer) -> bool {
    is_marked(&layer.own.properties)
}

pub(super) fn is_marked(properties: &Properties) -> bool {
    properties.iter().any(|(name, value)| name == MARK && value == LAYER)
}

pub(super) fn xml_property(name: &str, value: &str) -> String {
    format!("<property name=\"{name}\" value=\"{}\"/>", escaped(value))
}

pub(super) fn json_property(name: &str, value: &str) -> Value {
    json!({"name": name, "type": "string", "value": value})
}

/// Things are counted, and sight is measured.
fn kind_of_number(name: &str) -> &'static str {
    if matches!(name, "facing" | "cone" | "range" | "share" | "speed") { "float" } else { "int" }
}

pub(super) fn xml_number(&(name, value): &(&str, f64)) -> String {
    format!(r#"<property name="{name}" type="{}" value="{value}"/>"#, kind_of_number(name))
}

pub(super) fn json_number(&(name, value): &(&str, f64)) -> Value {
    match kind_of_number(name) {
        kind @ "int" => json!({"name": name, "type": kind, "value": value as i64}),
        kind => json!({"name": name, "type": kind, "value": value}),
    }
}

pub(super) fn rules_text(rules: CoverRules, cover_tile: Option<u32>, choices: &Choices) -> String {
    let all = rules.named().into_iter().chain(cover_tile.map(|id| (COVER_TILE, id.into())));
    let all: Vec<_> = all.map(|(key, value)| format!("{key}={}", value.to_string().trim_matches('"'))).collect();
    all.join(" ") + &choices.to_json().map_or(String::new(), |json| format!("{READING}{json}"))
}

pub(super) fn reading(level: &Level) -> Option<&str> {
    level.properties.iter().filter(|(name, _)| name == RULES).find_map(|(_, text)| Some(text.split_once(READING)?.1))
}

/// The rules of the earlier cover, and its tile. A level's watchers see at any angle, unless those say otherwise.
pub(super) fn remembered(level: &Level) -> Result<(CoverRules, Option<u32>)> {
    let (mut rules, mut tile) = (CoverRules { sight: Some(Sight::Any), ..CoverRules::default() }, None);
    let texts = level.properties.iter().filter(|(name, _)| name == RULES);
    let words = texts.filter_map(|(_, text)| text.split(READING).next()).flat_map(str::split_whitespace);
    for (key, value) in words.filter_map(|rule| rule.split_once('=')) {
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

/// Describes the layers of cover tiles. To `replan`, takes the earlier cover off them: the `tile` that it was written
/// as, or the only one that a layer has. A layer that the designer has hidden or moved is left alone.
pub(super) fn layers(level: &mut Level, tile: Option<u32>, replan: bool) -> Result<Vec<CoverLayer>> {
    let marked = level.layers.iter_mut().filter(|layer| !layer.chunks.is_empty() && holds_cover_tiles(layer));
    let described = marked.map(|layer| {
        if layer.own.is_hidden || layer.own.offset != Vec2::ZERO {
            return Ok(CoverLayer { kept: None, is_cleared: false });
        }
        let (mut kept, path) = (BTreeMap::new(), layer.path());
        for chunk in &layer.chunks {
            chunk.check_size(&path)?;
            chunk.each_tile(&path, |x, y, id| {
                kept.extend((id != 0).then_some(((y, x), id)));
                Ok(())
            })?;
        }
        let ids: BTreeSet<_> = kept.values().copied().collect();
        let ours = if ids.len() == 1 { ids.first().copied() } else { tile };
        if replan {
            kept.retain(|_, id| Some(*id) != ours);
            let place = layer.chunks[0].place;
            let alone =
                |(&(y, x), id): (_, &u32)| Chunk { x, y, width: 1, height: 1, data: Data::Csv(id.to_string()), place };
            layer.chunks = kept.iter().map(alone).collect();
        }
        Ok(CoverLayer { kept: Some(kept), is_cleared: replan })
    });
    described.collect()
}

/// The obstacles of a plan as tiles. They go on the first layer of cover that can take them, or on a new one.
pub(super) struct CoverTiles<'a> {
    pub source: &'a TiledSource,
    pub size: Size,
    /// `None` if the obstacles are written as objects.
    pub tile: Option<u32>,
    /// Sorted.
    pub obstacles: &'a [Pos],
}

impl CoverTiles<'_> {
    fn has_any(&self) -> bool {
        self.tile.is_some() && !self.obstacles.is_empty()
    }

    fn home(&self) -> Option<usize> {
        self.source.cover_layers.iter().position(|layer| layer.kept.is_some())
    }

    fn ids(&self, kept: &BTreeMap<(i64, i64), u32>, takes_new: bool) -> Vec<u32> {
        let (Size { width, height }, (left, top)) = (self.size, self.source.origin);
        let id = |pos: Pos| {
            let new = self.tile.filter(|_| takes_new && self.obstacles.binary_search(&pos).is_ok());
            new.or(kept.get(&(top + i64::from(pos.y), left + i64::from(pos.x))).copied()).unwrap_or(0)
        };
        (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))).map(id).collect()
    }

    /// For each layer of cover that the map has, its tiles if they change.
    pub fn of_old_layers(&self) -> impl Iterator<Item = Option<Vec<u32>>> {
        self.source.cover_layers.iter().enumerate().map(|(i, layer)| {
            let takes_new = self.has_any() && self.home() == Some(i);
            layer.kept.as_ref().filter(|_| takes_new || layer.is_cleared).map(|kept| self.ids(kept, takes_new))
        })
    }

    pub fn of_new_layer(&self) -> Option<Vec<u32>> {
        (self.has_any() && self.home().is_none()).then(|| self.ids(&BTreeMap::new(), true))
    }

    pub fn xml_data(&self, ids: &[u32]) -> String {
        let (Size { width, height }, (x, y)) = (self.size, self.source.origin);
        let row = |ids: &[u32]| ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let mut data = format!("\n{}\n", ids.chunks(width as usize).map(row).collect::<Vec<_>>().join(",\n"));
        if self.source.is_infinite {
            data = format!("\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{data}</chunk>\n  ");
        }
        format!("<data encoding=\"csv\">{data}</data>")
    }

    pub fn xml_layer(&self, id: u64, ids: &[u32]) -> String {
        let Size { width, height } = self.size;
        let head = format!("<layer id=\"{id}\" name=\"{LAYER}\" width=\"{width}\" height=\"{height}\">");
        let mark = format!("<properties>{}</properties>", xml_property(MARK, LAYER));
        format!(" {head}\n  {mark}\n  {}\n </layer>\n", self.xml_data(ids))
    }

    /// The keys of a layer that depend on its tiles.
    pub fn json_data(&self, ids: &[u32]) -> Vec<(&'static str, Value)> {
        let (Size { width, height }, (x, y)) = (self.size, self.source.origin);
        let mut keys = vec![("width", width.into()), ("height", height.into())];
        if self.source.is_infinite {
            let chunks = json!([{"x": x, "y": y, "width": width, "height": height, "data": ids}]);
            keys.extend([("chunks", chunks), ("startx", x.into()), ("starty", y.into())]);
        } else {
            keys.push(("data", ids.into()));
        }
        keys
    }

    pub fn json_layer(&self, id: u64, ids: &[u32]) -> Value {
        let mut layer = json!({
            "id": id, "name": LAYER, "type": "tilelayer", "x": 0, "y": 0, "opacity": 1, "visible": true,
            "properties": [json_property(MARK, LAYER)],
        });
        self.json_data(ids).into_iter().for_each(|(key, value)| layer[key] = value);
        layer
    }
}
