//! A Tiled map as both file formats give it.

use std::collections::BTreeSet;

use super::data::Chunk;
use crate::{
    base::{
        error::{Error, Place, Result, quoted},
        hint::Message,
        pos::Pos,
    },
    format::{
        context::Context,
        marks::{End, Mark, Marks},
    },
    graph::Places,
    model::map::{Map, Piece, Terrain, gaze::Gaze},
};

/// Names of a true property that makes a tile or a layer wall.
pub(crate) const WALL_PROPERTIES: &[&str] =
    &["collides", "collide", "collision", "collidable", "ge_collide", "solid", "wall"];
/// Parts of the names of wall layers. The first kind outranks the second, which may be only art.
pub(crate) const WALL_LAYER_NAMES: [&[&str]; 2] = [&["colli"], &["wall", "obstacle", "solid", "blocked"]];
/// The layer of floor on which nothing may be built.
pub(crate) const RESERVED_LAYER: &str = "reserved";
pub(crate) const ROUTE_LAYER: &str = "route";

pub(crate) struct Level {
    pub orientation: String,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tile_size: (f64, f64),
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub name: String,
    /// The name after those of the groups that hold it, parted by `/`.
    pub path: String,
    pub collides: bool,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
}

pub(crate) struct Tileset {
    pub first_id: u32,
    /// The file that holds it, until that has been read.
    pub source: Option<String>,
    /// Counted from 0 within the tileset.
    pub colliding: Vec<u32>,
    /// The tiles that have a class, which an object made from one takes over.
    pub classes: Vec<(u32, String)>,
}

/// In pixels.
#[derive(Clone)]
pub(crate) struct Object {
    /// Its class and its name.
    pub labels: [String; 2],
    pub corner: (f64, f64),
    pub size: (f64, f64),
    /// A tile object hangs from its bottom left corner, not its top left.
    pub tile: Option<u32>,
    /// The file that gives what the object does not say itself.
    pub template: Option<String>,
    pub is_rectangle: bool,
    /// In degrees clockwise, about the corner.
    pub rotation: f64,
    pub properties: Vec<(String, String)>,
    pub place: Option<Place>,
}

pub(crate) fn is_wall_property(name: &str, value: &str) -> bool {
    WALL_PROPERTIES.contains(&name.to_lowercase().as_str()) && matches!(value, "true" | "1")
}

impl Object {
    fn top_left(&self) -> (f64, f64) {
        (self.corner.0, self.corner.1 - if self.tile.is_some() { self.size.1 } else { 0.0 })
    }

    fn centre(&self) -> (f64, f64) {
        let (across, down) = (self.size.0 / 2.0, self.size.1 / if self.tile.is_some() { -2.0 } else { 2.0 });
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        (self.corner.0 + across * cos - down * sin, self.corner.1 + across * sin + down * cos)
    }

    fn gaze(&self) -> Result<Gaze> {
        let gaze = self.properties.iter().try_fold(Gaze::new(), |gaze, (key, value)| gaze.with_setting(key, value));
        gaze.map_err(|error| self.error(error.to_string()))
    }

    fn error(&self, message: String) -> Error {
        self.place.map_or_else(|| Error::input(&message), |place| place.error(&message))
    }
}

/// Which tiles are wall.
pub(crate) struct Walls<'a> {
    /// Layers in which every tile is, or just those in `ids` if `only_ids`.
    layers: Vec<&'a Layer>,
    ids: BTreeSet<u32>,
    only_ids: bool,
}

impl Level {
    fn layer_list(&self) -> String {
        self.layers.iter().take(30).map(|layer| quoted(&layer.path)).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn choose_walls(&self, context: &mut Context<'_>) -> Result<Walls<'_>> {
        let reader = context.options;
        let mut layers = Vec::new();
        for name in &reader.wall_layers {
            let named = |same: fn(&str, &str) -> bool| {
                self.layers
                    .iter()
                    .filter(|layer| same(&layer.name, name) || same(&layer.path, name))
                    .collect::<Vec<_>>()
            };
            let found =
                [named(|a, b| a == b), named(str::eq_ignore_ascii_case)].into_iter().find(|found| !found.is_empty());
            layers.extend(found.ok_or_else(|| {
                Error::usage(format!("the map has no layer {}; choose from {}", quoted(name), self.layer_list()))
            })?);
        }
        if !layers.is_empty() || !reader.wall_tiles.is_empty() {
            return Ok(Walls {
                only_ids: !layers.is_empty() && !reader.wall_tiles.is_empty(),
                layers,
                ids: reader.wall_tiles.iter().copied().collect(),
            });
        }

        let (mut ids, mut missing) = (BTreeSet::new(), None);
        for Tileset { first_id, source, colliding, .. } in &self.tilesets {
            missing = missing.or(source.as_ref());
            ids.extend(colliding.iter().map(|id| id.saturating_add(*first_id)));
        }
        let named = |parts: &[&str]| {
            self.layers
                .iter()
                .filter(|layer| parts.iter().any(|part| layer.name.to_lowercase().contains(part)))
                .collect::<Vec<_>>()
        };
        layers = self.layers.iter().filter(|layer| layer.collides).collect();
        layers.extend(named(WALL_LAYER_NAMES[0]).into_iter().filter(|layer| !layer.collides));
        if layers.is_empty() && ids.is_empty() {
            layers = named(WALL_LAYER_NAMES[1]);
        }
        let sources: Vec<_> = layers
            .iter()
            .map(|layer| format!("the layer {}", quoted(&layer.path)))
            .chain((!ids.is_empty()).then(|| "the tiles marked as colliding".into()))
            .collect();
        let unread =
            missing.map_or(String::new(), |source| format!(", and the tileset {} could not be read", quoted(source)));
        if sources.is_empty() {
            return Err(Error::input(format!(
                "nothing says which tiles are wall{unread}, among the layers {}",
                self.layer_list()
            ))
            .hint("wall-layer", "choose the layer of the walls")
            .hint("wall-tiles", "list the ids of the wall tiles"));
        }
        context.notes.push(
            Message::new(format!("the walls are {}{unread}", sources.join(" and ")))
                .see("wall-layer")
                .see("wall-tiles"),
        );
        Ok(Walls { layers, ids, only_ids: false })
    }

    /// The top left tile and the size. An infinite map is as large as its chunks.
    pub(crate) fn bounds(&self) -> ((i64, i64), (u64, u64)) {
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks).filter(|_| self.infinite);
        let low = (
            chunks().map(|chunk| chunk.x).min().unwrap_or(0).min(0),
            chunks().map(|chunk| chunk.y).min().unwrap_or(0).min(0),
        );
        let right = chunks().map(|chunk| chunk.x + i64::from(chunk.width)).max().unwrap_or(self.width.into());
        let bottom = chunks().map(|chunk| chunk.y + i64::from(chunk.height)).max().unwrap_or(self.height.into());
        (low, ((right - low.0).max(0) as u64, (bottom - low.1).max(0) as u64))
    }

    /// A point in pixels as one in tiles. Isometric maps measure both axes in tile heights.
    fn in_tiles(&self, (x, y): (f64, f64), origin: (i64, i64)) -> (f64, f64) {
        let across = if self.orientation == "isometric" { self.tile_size.1 } else { self.tile_size.0 };
        (x / across - origin.0 as f64, y / self.tile_size.1 - origin.1 as f64)
    }

    pub(crate) fn build_walls(
        &self,
        walls: &Walls<'_>,
        map: &mut Map,
        origin: (i64, i64),
        context: &mut Context<'_>,
    ) -> Result<()> {
        let mut meter = context.options.control.meter("Reading", map.size().area() as usize * self.layers.len());
        for layer in &self.layers {
            let is_chosen = walls.layers.iter().any(|chosen| std::ptr::eq(*chosen, layer));
            let (takes_all, takes_ids) =
                (is_chosen && !walls.only_ids, !walls.ids.is_empty() && (is_chosen || !walls.only_ids));
            let [is_reserved, is_route] =
                [RESERVED_LAYER, ROUTE_LAYER].map(|name| layer.name.eq_ignore_ascii_case(name));
            for chunk in layer.chunks.iter().filter(|_| takes_all || takes_ids || is_reserved || is_route) {
                chunk.each_tile(&layer.path, |x, y, id| {
                    let pos = Pos::new((x - origin.0) as u32, (y - origin.1) as u32);
                    match map.frame.node(pos).filter(|&node| id != 0 && map.floor.get(node)) {
                        Some(_) if takes_all || takes_ids && walls.ids.contains(&id) => {
                            map.set_terrain(pos, Terrain::Wall)
                        }
                        Some(_) if is_reserved => map.set_terrain(pos, Terrain::Reserved),
                        Some(node) if is_route => map.walk.put(&map.frame, node, true),
                        _ => Ok(()),
                    }
                    .and_then(|()| meter.tick())
                })?;
            }
            for object in layer.objects.iter().filter(|object| takes_all && role(object).is_none()) {
                if !object.is_rectangle {
                    return Err(object
                        .error(format!("layer {} has a wall that is no upright rectangle", quoted(&layer.path)))
                        .hint("wall-layer", "paint the walls on a tile layer, and choose that"));
                }
                // A tile is wall when the rectangle covers its centre.
                let (left, top) = object.top_left();
                let (low, high) = (
                    self.in_tiles((left, top), origin),
                    self.in_tiles((left + object.size.0, top + object.size.1), origin),
                );
                let span =
                    |from: f64, to: f64, most: u32| (from.round() as u32).min(most)..(to.round() as u32).min(most);
                for y in span(low.1, high.1, map.height()) {
                    span(low.0, high.0, map.width())
                        .try_for_each(|x| meter.tick().and_then(|()| map.set_terrain(Pos::new(x, y), Terrain::Wall)))?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn place_objects(&self, map: &mut Map, origin: (i64, i64), context: &Context<'_>) -> Result<()> {
        let mut marks = Marks::default();
        for (object, role) in
            self.layers.iter().flat_map(|layer| &layer.objects).filter_map(|object| Some((object, role(object)?)))
        {
            let (x, y) = self.in_tiles(object.centre(), origin);
            let pos = Pos::new(x as u32, y as u32);
            let is_overridden = matches!(role, ObjectClass::End(End::Start)) && context.options.start.is_some()
                || matches!(role, ObjectClass::End(End::Goal)) && context.options.goal.is_some();
            match role {
                _ if is_overridden => {}
                ObjectClass::Route if x < 0.0 || y < 0.0 || map.terrain(pos) == Terrain::Wall => {}
                ObjectClass::Route => map.walk.put(&map.frame, map.node(pos), true)?,
                _ if x < 0.0 || y < 0.0 || map.terrain(pos) == Terrain::Wall => {
                    return Err(object.error(format!(
                        "the object {} is on tile {},{}, inside a wall or off the map; move it onto floor",
                        quoted(object.labels.join(" ").trim()),
                        x.floor(),
                        y.floor()
                    )));
                }
                ObjectClass::Piece(Piece::Watcher) => map.set_watcher(pos, object.gaze()?)?,
                ObjectClass::Piece(piece) => map.set_piece(pos, Some(piece))?,
                ObjectClass::End(end) => marks.add(
                    end,
                    Mark { symbol: if end == End::Start { 'S' } else { 'G' }, pos, place: Place::default() },
                )?,
            }
        }
        if let Some(other) = marks.starts.iter().find(|mark| mark.pos != marks.starts[0].pos) {
            return Err(Error::input(format!(
                "the map has start objects on {} and {}",
                marks.starts[0].pos, other.pos
            ))
            .advice("keep one")
            .hint("start", "give the start"));
        }
        if let Some(mark) = marks.starts.first() {
            map.set_start(mark.pos)?;
        }
        map.set_goals(&marks.goals.iter().map(|mark| mark.pos).collect::<Vec<_>>())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ObjectClass {
    End(End),
    Piece(Piece),
    Route,
}

pub(crate) fn role(object: &Object) -> Option<ObjectClass> {
    object.labels.iter().find_map(|label| match label.to_lowercase().trim_end_matches(|c: char| !c.is_alphabetic()) {
        "start" | "player" => Some(ObjectClass::End(End::Start)),
        "goal" | "exit" | "finish" => Some(ObjectClass::End(End::Goal)),
        "route" => Some(ObjectClass::Route),
        "watcher" => Some(ObjectClass::Piece(Piece::Watcher)),
        "target" => Some(ObjectClass::Piece(Piece::Target)),
        "obstacle" => Some(ObjectClass::Piece(Piece::Obstacle)),
        _ => None,
    })
}
