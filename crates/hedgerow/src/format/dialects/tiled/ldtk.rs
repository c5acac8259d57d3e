//! Levels of the LDtk editor, as a [`Level`]. Each value of an IntGrid is a layer of its own, in a group that has the
//! IntGrid's name, and its tile id is that value. Entities are objects.

use std::collections::BTreeSet;

use kurbo::{Point, Size, Vec2};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    additions,
    cover::RULES,
    data::{Chunk, Data},
    ldtk_parts::{self, OUR_LAYER},
    level::{Form, Inherited, Layer, Level, Object, Wallness},
    meaning::{self, Meaning, has_word, words},
    naming,
};
use crate::{
    base::error::{Error, Place, PlaceFinder, Result, quoted},
    format::{
        context::Context,
        dialects::json::syntax::{JsonText, offset_of, parse, parse_within},
        marks::End,
        text::decode::Decoded,
    },
    grid::square::Square,
    model::map::Piece,
};

/// Values of an IntGrid that can be walked over, besides what objects can be.
const GROUND: &[&str] = &["air", "bridge", "carpet", "empty", "floor", "path", "road", "stair", "walkable"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Project<'a> {
    defs: Definitions,
    #[serde(borrow)]
    levels: Vec<&'a RawValue>,
    #[serde(borrow)]
    worlds: Vec<Project<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    uid: i64,
    value: u32,
    group_uid: i64,
    identifier: Option<String>,
    doc: Option<String>,
    int_grid_values: Vec<Definition>,
    int_grid_values_groups: Vec<Definition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonLevel<'a> {
    identifier: String,
    px_wid: u32,
    px_hei: u32,
    external_rel_path: Option<String>,
    #[serde(borrow)]
    layer_instances: Option<Vec<LdtkLayer<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LdtkLayer<'a> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__gridSize")]
    grid: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    left: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    top: f64,
    layer_def_uid: i64,
    int_grid_csv: Vec<u32>,
    #[serde(borrow)]
    entity_instances: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__grid")]
    cell: [f64; 2],
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
    #[serde(default, rename = "fieldInstances")]
    fields: Vec<Value>,
}

/// The level, and its place among all if the project holds it itself.
pub(super) fn level(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<(Level, Option<usize>)> {
    if json.has("layerInstances") {
        return Ok((of_level(parse(json.text)?, json.text, &Definitions::default(), context)?, None));
    }
    let project: Project<'_> = parse(json.text)?;
    let all: Vec<_> = project.levels.iter().chain(project.worlds.iter().flat_map(|world| &world.levels)).collect();
    let mut levels =
        all.iter().map(|raw| parse_within(raw.get(), json.text)).collect::<Result<Vec<JsonLevel<'_>>>>()?;
    let names: Vec<_> = levels.iter().map(|level| level.identifier.clone()).collect();
    let place = context.choose_level("level", &names)?;
    let chosen = levels.swap_remove(place);
    let Some(name) = chosen.external_rel_path.as_ref().filter(|_| chosen.layer_instances.is_none()) else {
        return Ok((of_level(chosen, json.text, &project.defs, context)?, Some(place)));
    };
    let missing =
        || Error::input(format!("the level is kept in {}, which could not be read; put it there", quoted(name)));
    let bytes = context.options.shelf().load(name).ok_or_else(missing)?;
    let text = Decoded::new(&bytes)?.text;
    let level = parse(&text).and_then(|level| of_level(level, &text, &project.defs, context));
    Ok((level.map_err(|error| error.in_file(name))?, None))
}

/// Each value that is painted in an IntGrid, with its name and whether it is wall.
fn values_of(layer: &LdtkLayer<'_>, definitions: &Definitions) -> Vec<(u32, String, Wallness)> {
    let plain = Definition::default();
    let own = definitions.layers.iter().find(|own| own.uid == layer.layer_def_uid).unwrap_or(&plain);
    let described = |value: &Definition| {
        let group = own.int_grid_values_groups.iter().find(|group| group.uid == value.group_uid);
        let labels = [value.identifier.as_ref(), group.and_then(|group| group.identifier.as_ref())];
        let is_wall = |label: &&String| naming::of_name(label) == Wallness::Sure || naming::names_collisions(label);
        (value.identifier.clone(), labels.into_iter().flatten().any(|label| is_wall(&label)))
    };
    let has_named_walls = own.int_grid_values.iter().any(|value| described(value).1);
    let is_of_walls = naming::names_collisions(&layer.name) || naming::of_name(&layer.name) == Wallness::Sure;
    let painted: BTreeSet<_> = layer.int_grid_csv.iter().copied().filter(|&value| value > 0).collect();
    let judged = painted.into_iter().map(|value| {
        let (name, is_wall) =
            own.int_grid_values.iter().find(|own| own.value == value).map(described).unwrap_or_default();
        let name = name.unwrap_or_else(|| value.to_string());
        let wallness = match (is_of_walls, has_named_walls) {
            _ if is_wall => Wallness::Sure,
            _ if has_word(&words(&name), GROUND) || meaning::is_passable(&name) => Wallness::No,
            (true, false) => Wallness::Sure,
            (_, true) => Wallness::Doubtful,
            (false, false) => Wallness::No,
        };
        (value, name, wallness)
    });
    judged.collect()
}

fn of_level(level: JsonLevel<'_>, text: &str, definitions: &Definitions, context: &Context<'_>) -> Result<Level> {
    let instances = level.layer_instances.unwrap_or_default();
    let grids = || instances.iter().filter(|layer| layer.kind == "IntGrid" && layer.grid > 0);
    let is_chosen =
        |layer: &&LdtkLayer<'_>| context.options.wall_layers.iter().any(|name| name.starts_with(&layer.name));
    let has_walls =
        |layer: &&LdtkLayer<'_>| values_of(layer, definitions).iter().any(|value| value.2 == Wallness::Sure);
    let Some(side) = grids().find(is_chosen).or(grids().find(has_walls)).or(grids().next()).map(|layer| layer.grid)
    else {
        return Err(Error::input(format!(
            "the level {} has no IntGrid; paint its walls on one",
            quoted(&level.identifier)
        )));
    };
    let [width, height] = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(side));
    Square::new(width.into(), height.into(), "tiles")?;
    if grids().all(|layer| (layer.int_grid_csv.len() as u64) < u64::from(width) * u64::from(height)) {
        return Err(Error::input("the IntGrid is smaller than its level; save the project again from LDtk"));
    }
    let (mut layers, mut places) = (Vec::new(), PlaceFinder::new(text));
    for layer in &instances {
        let offset = Vec2::new(layer.left, layer.top);
        let group = Inherited::default().with(layer.name.clone(), String::new(), Vec::new(), offset);
        // A layer with another size of tile gives what it has at the centres of ours.
        let within = |at: u32| (u64::from(at) * u64::from(side) + u64::from(side / 2)) / u64::from(layer.grid.max(1));
        let value_at = |x, y| layer.int_grid_csv.get((within(y) * u64::from(layer.columns) + within(x)) as usize);
        let values = values_of(layer, definitions);
        if layer.kind == "IntGrid" && values.is_empty() {
            layers.push(Layer { own: group.clone(), chunks: Vec::new(), objects: Vec::new(), wallness: None });
        }
        for (value, name, wallness) in values {
            let (own, other) = (format!("{value},"), "0,");
            let tiles = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            let mut ids: String =
                tiles.map(|(x, y)| if value_at(x, y) == Some(&value) { &own } else { other }).collect();
            ids.pop();
            let chunk = Chunk { x: 0, y: 0, width, height, data: Data::Csv(ids), place: Place::default() };
            let own = group.with(name, String::new(), Vec::new(), Vec2::ZERO);
            layers.push(Layer { own, chunks: vec![chunk], objects: Vec::new(), wallness: Some(wallness) });
        }
        if layer.kind == "Entities" {
            let object = |raw: &&RawValue| {
                Ok(object_of(parse_within(raw.get(), text)?, layer.grid.into(), places.at(offset_of(raw.get(), text))))
            };
            let mut objects: Vec<Object> = layer.entity_instances.iter().map(object).collect::<Result<_>>()?;
            objects
                .retain(|own| layer.name != OUR_LAYER || !additions::replanned(context.options).contains(&&*own.class));
            layers.push(Layer { own: group, chunks: Vec::new(), objects, wallness: None });
        }
    }
    let tile_size = Size::new(side.into(), side.into());
    let ours = definitions.layers.iter().find(|own| own.identifier.as_deref() == Some(OUR_LAYER));
    let rules = ours.and_then(|own| ldtk_parts::rules_in(own.doc.as_deref()?, &level.identifier));
    let properties = rules.map(|rules| (RULES.into(), rules.into())).into_iter().collect();
    Ok(Level { width, height, tile_size, layers, properties, ..Level::default() })
}

fn object_of(entity: Entity, grid: f64, place: Place) -> Object {
    let name = |field: &Value| field["__identifier"].as_str().unwrap_or_default().to_owned();
    let plain = entity.fields.iter().filter(|field| !matches!(field["__value"], Value::Null | Value::Array(_)));
    let properties = plain.map(|field| (name(field), field["__value"].to_string().trim_matches('"').into())).collect();
    let class = ldtk_parts::class_of(&entity.name).unwrap_or(&entity.name).into();
    let object = Object { class, properties, place, ..Object::default() };
    let meaning = meaning::named(&object.class);
    if !matches!(meaning, Some(Meaning::End(End::Start) | Meaning::Piece(Piece::Watcher))) {
        let position =
            Point::new(entity.px[0] - entity.pivot[0] * entity.width, entity.px[1] - entity.pivot[1] * entity.height);
        return Object { position, width: Some(entity.width), height: Some(entity.height), ..object };
    }
    // A person stands on the tile of its pivot, however tall its picture is.
    let [x, y] = entity.cell;
    let corner =
        |point: &Value| Some(Point::new((point["cx"].as_f64()? - x) * grid, (point["cy"].as_f64()? - y) * grid));
    let points = |field: &Value| match field["__value"].as_array() {
        Some(all) => all.iter().map(corner).collect::<Option<Vec<_>>>(),
        None => Some(vec![corner(&field["__value"]).filter(|_| has_word(&words(&name(field)), &["patrol"]))?]),
    };
    let patrol = entity.fields.iter().filter_map(points).find(|corners| !corners.is_empty());
    let form = match patrol.filter(|_| meaning == Some(Meaning::Piece(Piece::Watcher))) {
        Some(corners) => Form::Polyline([Point::ZERO].into_iter().chain(corners).collect()),
        None => Form::Point,
    };
    Object { position: Point::new((x + 0.5) * grid, (y + 0.5) * grid), form: Some(form), ..object }
}
