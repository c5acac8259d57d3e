//! Parsing Tiled's JSON.

use std::{collections::BTreeMap, rc::Rc};

use kurbo::{Point, Size, Vec2};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    data::{Chunk, Data},
    level::{Form, Inherited, Layer, Level, Object, Properties, RenderSize, Template, TileData, Tileset},
};
use crate::{
    base::error::{Place, PlaceFinder, Result},
    format::dialects::json::syntax::{offset_of, parse, parse_within},
};

#[derive(Deserialize)]
struct JsonMap<'a> {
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
    #[serde(borrow)]
    layers: Vec<JsonLayer<'a>>,
    #[serde(default, borrow)]
    tilesets: Vec<JsonTileset<'a>>,
    #[serde(default)]
    properties: Value,
}

/// A tile layer, an object layer, a group, or a chunk of a tile layer.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'a> {
    name: String,
    r#type: String,
    class: String,
    x: f64,
    y: f64,
    offsetx: f64,
    offsety: f64,
    image: Option<String>,
    visible: Value,
    parallaxx: Option<f64>,
    parallaxy: Option<f64>,
    width: u32,
    height: u32,
    compression: String,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    chunks: Vec<JsonLayer<'a>>,
    #[serde(borrow)]
    layers: Vec<JsonLayer<'a>>,
    #[serde(borrow)]
    objects: Vec<&'a RawValue>,
    properties: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct JsonPoint {
    x: f64,
    y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonObject {
    id: Value,
    visible: Value,
    name: String,
    r#type: String,
    class: String,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    gid: Option<u32>,
    template: Option<String>,
    point: bool,
    ellipse: bool,
    capsule: bool,
    polygon: Option<Vec<JsonPoint>>,
    polyline: Option<Vec<JsonPoint>>,
    text: Value,
    properties: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset<'a> {
    firstgid: u32,
    tilecount: Value,
    source: Option<String>,
    tilewidth: f64,
    tileheight: f64,
    class: String,
    image: Option<String>,
    tilerendersize: String,
    fillmode: String,
    objectalignment: String,
    tileoffset: JsonPoint,
    properties: Value,
    /// A list; or before version 1.2 an object by id, with the properties apart.
    #[serde(borrow)]
    tiles: Option<&'a RawValue>,
    tileproperties: BTreeMap<u32, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTile<'a> {
    id: u32,
    r#type: String,
    class: String,
    width: Option<f64>,
    height: Option<f64>,
    image: Option<String>,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
    #[serde(borrow)]
    objectgroup: Option<JsonLayer<'a>>,
    properties: Value,
}

/// Properties are a list of names and values, or in old files an object.
pub(super) fn properties(all: &Value) -> Properties {
    let listed =
        all.as_array().into_iter().flatten().map(|one| (one["name"].as_str().unwrap_or_default(), &one["value"]));
    let keyed = all.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    listed.chain(keyed).map(|(name, value)| (name.into(), value.to_string().trim_matches('"').into())).collect()
}

/// Tiled 1.9 wrote `class` where other versions write `type`.
fn class(class: String, r#type: String) -> String {
    if class.is_empty() { r#type } else { class }
}

/// One file, whose parts are parsed when they are needed so that each has its place.
struct JsonFile<'a> {
    text: &'a str,
    places: PlaceFinder<'a>,
}

impl<'a> JsonFile<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, places: PlaceFinder::new(text) }
    }

    fn place(&mut self, part: &RawValue) -> Place {
        self.places.at(offset_of(part.get(), self.text))
    }

    fn object(&mut self, raw: &RawValue) -> Result<Object> {
        let object: JsonObject = parse_within(raw.get(), self.text)?;
        let corners = |all: Vec<JsonPoint>| all.iter().map(|point| Point::new(point.x, point.y)).collect::<Rc<_>>();
        let form = match (object.polygon, object.polyline) {
            (Some(all), _) => Some(Form::Polygon(corners(all))),
            (_, Some(all)) => Some(Form::Polyline(corners(all))),
            _ if object.point => Some(Form::Point),
            _ if object.ellipse => Some(Form::Ellipse),
            _ if object.capsule => Some(Form::Capsule),
            _ if !object.text.is_null() => Some(Form::Text),
            _ => None,
        };
        Ok(Object {
            id: object.id.as_u64().and_then(|id| id.try_into().ok()),
            is_hidden: object.visible == false,
            class: class(object.class, object.r#type),
            name: object.name,
            position: Point::new(object.x, object.y),
            width: object.width,
            height: object.height,
            rotation: object.rotation,
            form,
            tile_id: object.gid,
            title: String::new(),
            walks: None,
            tile: None,
            template: object.template,
            properties: properties(&object.properties),
            place: self.place(raw),
        })
    }

    fn objects(&mut self, layer: &JsonLayer<'_>) -> Result<Vec<Object>> {
        layer.objects.iter().map(|raw| self.object(raw)).collect()
    }

    fn tileset(&mut self, set: JsonTileset<'_>) -> Result<Tileset> {
        let listed: BTreeMap<u32, JsonTile<'_>> = match set.tiles.map(RawValue::get) {
            None => BTreeMap::new(),
            Some(text) if text.starts_with('{') => parse_within(text, self.text)?,
            Some(text) => {
                parse_within::<Vec<JsonTile<'_>>>(text, self.text)?.into_iter().map(|tile| (tile.id, tile)).collect()
            }
        };
        let is_collection = listed.values().any(|tile| tile.image.is_some());
        let files = listed.values().filter_map(|tile| tile.image.clone()).chain(set.image).collect();
        let mut tiles = BTreeMap::<u32, TileData>::new();
        for (id, tile) in listed {
            let data = TileData {
                shapes: tile.objectgroup.map_or(Ok(Vec::new()), |group| self.objects(&group))?,
                size: tile.width.zip(tile.height).or(tile.imagewidth.zip(tile.imageheight)).map(Size::from),
                properties: properties(&tile.properties),
                class: class(tile.class, tile.r#type),
            };
            tiles.insert(id, data);
        }
        for (&id, own) in &set.tileproperties {
            tiles.entry(id).or_default().properties = properties(own);
        }
        Ok(Tileset {
            first_id: set.firstgid,
            count: set.tilecount.as_u64().and_then(|count| count.try_into().ok()),
            source: set.source,
            class: set.class,
            is_collection,
            files,
            tile_size: Size::new(set.tilewidth, set.tileheight),
            render_size: RenderSize::of(&set.tilerendersize, &set.fillmode),
            alignment: set.objectalignment,
            offset: Vec2::new(set.tileoffset.x, set.tileoffset.y),
            properties: properties(&set.properties),
            tiles: tiles.into(),
        })
    }

    fn chunk(&mut self, part: &JsonLayer<'_>, compression: &str) -> Option<Chunk> {
        let raw = part.data?;
        let data = match serde_json::from_str(raw.get()) {
            Ok(text) => Data::Base64 { text, compression: compression.into() },
            Err(_) => Data::Csv(raw.get().trim_matches(['[', ']']).into()),
        };
        let (x, y) = (i64::from(part.x as i32), i64::from(part.y as i32));
        Some(Chunk { x, y, width: part.width, height: part.height, data, place: self.place(raw) })
    }

    /// The parser bounds the depth.
    fn add_layers(&mut self, group: &[JsonLayer<'_>], above: &Inherited, layers: &mut Vec<Layer>) -> Result<()> {
        for layer in group.iter().filter(|layer| layer.r#type != "imagelayer") {
            let own = above.with(
                layer.name.clone(),
                layer.class.clone(),
                properties(&layer.properties),
                Vec2::new(layer.offsetx, layer.offsety),
            );
            let own = own.shown(layer.visible != false, [layer.parallaxx, layer.parallaxy]);
            if layer.r#type == "group" || !layer.layers.is_empty() {
                self.add_layers(&layer.layers, &own, layers)?;
                continue;
            }
            let chunks =
                layer.chunks.iter().chain([layer]).filter_map(|part| self.chunk(part, &layer.compression)).collect();
            layers.push(Layer { own, chunks, objects: self.objects(layer)?, wallness: None });
        }
        Ok(())
    }
}

pub(super) fn tileset(source: &str) -> Result<Tileset> {
    JsonFile::new(source).tileset(parse(source)?)
}

pub(super) fn template(source: &str) -> Result<Template> {
    #[derive(Deserialize)]
    struct JsonTemplate<'a> {
        #[serde(borrow)]
        object: &'a RawValue,
        #[serde(borrow)]
        tileset: Option<JsonTileset<'a>>,
    }
    let (JsonTemplate { object, tileset }, mut file) = (parse(source)?, JsonFile::new(source));
    Ok(Template { object: file.object(object)?, tileset: tileset.map(|set| file.tileset(set)).transpose()? })
}

pub(super) fn level(source: &str) -> Result<Level> {
    let (map, mut file): (JsonMap<'_>, _) = (parse(source)?, JsonFile::new(source));
    let mut layers = Vec::new();
    file.add_layers(&map.layers, &Inherited::default(), &mut layers)?;
    let (mut waiting, mut pictures) = (Vec::from_iter(&map.layers), Vec::new());
    while let Some(layer) = waiting.pop() {
        waiting.extend(&layer.layers);
        pictures.extend(layer.image.clone());
    }
    Ok(Level {
        orientation: map.orientation,
        infinite: map.infinite,
        width: map.width,
        height: map.height,
        tile_size: Size::new(map.tilewidth, map.tileheight),
        layers,
        tilesets: map.tilesets.into_iter().map(|set| file.tileset(set)).collect::<Result<_>>()?,
        properties: properties(&map.properties),
        files: pictures,
    })
}
