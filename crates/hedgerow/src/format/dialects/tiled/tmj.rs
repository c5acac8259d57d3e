//! Parsing Tiled's JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    data::{Chunk, Data},
    level::{Layer, Level, Object, Tileset, is_wall_property},
};
use crate::{base::error::Result, format::dialects::json::syntax::parse};

#[derive(Deserialize)]
struct JsonMap {
    #[serde(default)]
    orientation: String,
    #[serde(default)]
    infinite: bool,
    width: u32,
    height: u32,
    #[serde(default)]
    tilewidth: f64,
    #[serde(default)]
    tileheight: f64,
    layers: Vec<JsonLayer>,
    #[serde(default)]
    tilesets: Vec<JsonTileset>,
}

/// A tile layer, an object layer, a group, or a chunk of a tile layer.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer {
    name: String,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    compression: String,
    data: Option<Box<RawValue>>,
    chunks: Vec<JsonLayer>,
    layers: Vec<JsonLayer>,
    objects: Vec<JsonObject>,
    properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonObject {
    name: String,
    r#type: String,
    class: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    rotation: f64,
    gid: Option<u32>,
    template: Option<String>,
    ellipse: bool,
    polygon: Value,
    polyline: Value,
    properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tiles: Value,
    /// Where versions before 1.2 keep the properties, by tile id.
    tileproperties: BTreeMap<String, Value>,
}

/// Properties are a list of names and values, or in old files an object.
fn properties(all: &Value) -> Vec<(String, String)> {
    let listed =
        all.as_array().into_iter().flatten().map(|one| (one["name"].as_str().unwrap_or_default(), &one["value"]));
    let keyed = all.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    listed.chain(keyed).map(|(name, value)| (name.into(), value.to_string().trim_matches('"').into())).collect()
}

fn collides(all: &Value) -> bool {
    properties(all).iter().any(|(name, value)| is_wall_property(name, value))
}

impl From<&JsonTileset> for Tileset {
    fn from(set: &JsonTileset) -> Self {
        let tiles = || {
            set.tiles
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|tile| Some((tile["id"].as_u64()?.try_into().ok()?, tile)))
        };
        let listed = tiles().filter(|(_, tile)| collides(&tile["properties"])).map(|(id, _)| id);
        let keyed = set.tileproperties.iter().filter(|(_, properties)| collides(properties));
        Self {
            first_id: set.firstgid,
            source: set.source.clone(),
            colliding: listed.chain(keyed.filter_map(|(id, _)| id.parse::<u32>().ok())).collect(),
            classes: tiles()
                .filter_map(|(id, tile)| Some((id, tile["type"].as_str().or(tile["class"].as_str())?.into())))
                .collect(),
        }
    }
}

pub(super) fn tileset(source: &str) -> Result<Tileset> {
    Ok((&parse::<JsonTileset>(source)?).into())
}

pub(super) fn template(source: &str) -> Result<Object> {
    #[derive(Deserialize)]
    struct Template {
        object: JsonObject,
    }
    Ok((&parse::<Template>(source)?.object).into())
}

impl JsonLayer {
    fn chunk(&self, compression: &str) -> Option<Chunk> {
        let raw = self.data.as_ref()?.get();
        let data = match serde_json::from_str(raw) {
            Ok(text) => Data::Base64 { text, compression: compression.into() },
            Err(_) => Data::Csv(raw.trim_matches(['[', ']']).into()),
        };
        Some(Chunk { x: self.x.into(), y: self.y.into(), width: self.width, height: self.height, data, place: None })
    }
}

impl From<&JsonObject> for Object {
    fn from(object: &JsonObject) -> Self {
        Self {
            labels: [if object.class.is_empty() { &object.r#type } else { &object.class }.clone(), object.name.clone()],
            corner: (object.x, object.y),
            size: (object.width, object.height),
            tile: object.gid,
            template: object.template.clone(),
            is_rectangle: object.rotation == 0.0
                && !object.ellipse
                && object.polygon.is_null()
                && object.polyline.is_null(),
            rotation: object.rotation,
            properties: properties(&object.properties),
            place: None,
        }
    }
}

pub(super) fn level(source: &str) -> Result<Level> {
    let map: JsonMap = parse(source)?;
    let (mut layers, mut waiting) =
        (Vec::new(), map.layers.iter().rev().map(|layer| (String::new(), layer)).collect::<Vec<_>>());
    while let Some((above, layer)) = waiting.pop() {
        let path = above + &layer.name;
        waiting.extend(layer.layers.iter().rev().map(|inner| (format!("{path}/"), inner)));
        if layer.layers.is_empty() {
            let chunks = layer.chunks.iter().chain([layer]).filter_map(|part| part.chunk(&layer.compression)).collect();
            let objects = layer.objects.iter().map(Object::from).collect();
            layers.push(Layer {
                name: layer.name.clone(),
                path,
                collides: collides(&layer.properties),
                chunks,
                objects,
            });
        }
    }
    Ok(Level {
        orientation: map.orientation,
        infinite: map.infinite,
        width: map.width,
        height: map.height,
        tile_size: (map.tilewidth, map.tileheight),
        layers,
        tilesets: map.tilesets.iter().map(Tileset::from).collect(),
    })
}
