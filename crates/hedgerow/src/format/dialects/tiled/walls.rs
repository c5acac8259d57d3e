//! Deciding which layers, tiles and objects of a Tiled map are wall, and building the terrain.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};

use kurbo::{Point, Vec2};

use super::{
    cover::holds_cover_tiles,
    geometry::{Contour, Projection},
    level::{Form, ID_BITS, Layer, Level, Object, ResolvedTile, resolve_tile},
    meaning,
    meaning::{Meaning, blocks_sight, collides},
    scan,
    sight::Opacity,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped, quoted},
        hint::Message,
        memory,
        pos::Size,
    },
    format::context::Context,
    model::map::Map,
};

/// Parts of the names of wall layers. The first kind outranks the second, which may be only art.
const COLLISION_NAME: &str = "colli";
const ART_NAMES: &[&str] = &["wall", "obstacle", "solid", "blocked"];
/// A message lists no more names than this.
const MOST_LISTED: usize = 30;
/// The corners of the collision shapes that are placed with tiles. They take 16 bytes each.
const MOST_CORNERS: usize = 20_000_000;

/// Where the walls are.
struct WallSources {
    /// For each layer, whether it is a layer of walls.
    layers: Vec<bool>,
    /// The tiles that the user listed. With chosen layers too, only these count, and only there.
    ids: BTreeSet<u32>,
    /// Whether the user chose nothing, so that tiles and objects speak for themselves.
    is_guessed: bool,
}

fn listed(names: impl Iterator<Item = String>) -> String {
    names.take(MOST_LISTED).map(|name| quoted(&name)).collect::<Vec<_>>().join(", ")
}

/// The layers that have a name or a path, or lie in a group that has.
fn layers_named(level: &Level, name: &str) -> Result<Vec<bool>> {
    let tests: [fn(&str, &str) -> bool; 2] = [|a, b| a == b, str::eq_ignore_ascii_case];
    for in_group in [false, true] {
        for same in tests {
            let has_name = |layer: &Layer| {
                let names = &layer.own.names;
                let mut depths = if in_group { 1..names.len() } else { names.len()..names.len() + 1 };
                depths.any(|depth| same(&names[depth - 1], name) || same(&names[..depth].join("/"), name))
            };
            if level.layers.iter().any(has_name) {
                return Ok(level.layers.iter().map(has_name).collect());
            }
        }
    }
    let all = listed(level.layers.iter().map(Layer::path));
    Err(Error::usage(format!("the map has no layer {}, only {all}", quoted(name)))
        .hint("wall-layer", "choose one of those")
        .among(level.layers.iter().map(Layer::path)))
}

fn is_for_collisions(layer: &Layer) -> bool {
    let says_so = |label: &String| {
        let label = label.to_lowercase();
        label
            .split_once(COLLISION_NAME)
            .is_some_and(|(before, _)| !matches!(before.trim_end_matches([' ', '-', '_']), "no" | "non"))
    };
    collides(&layer.own.properties).unwrap_or_else(|| layer.own.names.iter().chain([&layer.own.class]).any(says_so))
}

fn is_wall_art(layer: &Layer) -> bool {
    let is_group_of_walls = |name: &String| ART_NAMES.contains(&name.to_lowercase().trim_end_matches('s'));
    let has_name = ART_NAMES.iter().any(|part| layer.name().to_lowercase().contains(part));
    collides(&layer.own.properties).is_none()
        && (has_name || layer.own.names.iter().chain([&layer.own.class]).any(is_group_of_walls))
}

fn says_it_is_wall(object: &Object) -> bool {
    let has_shapes = object.tile.as_ref().is_some_and(|tile| tile.shapes.iter().any(meaning::is_solid));
    collides(&object.properties).unwrap_or(has_shapes || meaning::is_wall_class(&object.class))
}

impl WallSources {
    pub fn choose(level: &Level, context: &mut Context<'_>) -> Result<Self> {
        let options = context.options;
        if options.wall_layers.is_empty() && options.wall_tiles.is_empty() {
            return Self::guess(level, &mut context.notes);
        }
        let mut layers = vec![false; level.layers.len()];
        for name in &options.wall_layers {
            layers.iter_mut().zip(layers_named(level, name)?).for_each(|(is_chosen, has_name)| *is_chosen |= has_name);
        }
        if options.wall_layers.is_empty() {
            layers.fill(true);
        }
        Ok(Self { layers, ids: options.wall_tiles.iter().copied().collect(), is_guessed: false })
    }

    fn guess(level: &Level, notes: &mut Vec<Message>) -> Result<Self> {
        let tiles = || level.tilesets.iter().flat_map(|set| set.tiles.values());
        let mut all_properties =
            tiles().map(|tile| &tile.properties).chain(level.tilesets.iter().map(|set| &set.properties));
        let has_colliding_tiles = all_properties.any(|properties| collides(properties) == Some(true));
        let has_other_tiles =
            tiles().any(|tile| meaning::is_wall_class(&tile.class) || tile.shapes.iter().any(meaning::is_solid));
        let mut layers: Vec<_> = level.layers.iter().map(is_for_collisions).collect();
        if !layers.contains(&true) && !has_colliding_tiles {
            layers = level.layers.iter().map(is_wall_art).collect();
        }

        let (chosen, others): (Vec<_>, Vec<_>) =
            level.layers.iter().zip(&layers).partition(|(_, is_chosen)| **is_chosen);
        let mut sources: Vec<_> =
            chosen.iter().map(|(layer, _)| format!("the layer {}", quoted(&layer.path()))).collect();
        if has_colliding_tiles || has_other_tiles {
            sources.push("the tiles marked as colliding".into());
        }
        if others
            .iter()
            .flat_map(|(layer, _)| &layer.objects)
            .any(|object| object.tile.is_none() && says_it_is_wall(object))
        {
            sources.push("the objects marked as colliding".into());
        }
        if sources.is_empty() {
            let unread = level.tilesets.iter().find_map(|set| set.source.as_ref());
            let unread = unread
                .map_or(String::new(), |source| format!(", and the tileset {} could not be read", quoted(source)));
            let all = listed(level.layers.iter().map(Layer::path));
            return Err(Error::input(format!("nothing says which tiles are wall among the layers {all}{unread}"))
                .hint("wall-layer", "choose the layer of the walls")
                .among(level.layers.iter().map(Layer::path))
                .hint("wall-tiles", "list the ids of the wall tiles"));
        }
        notes.push(
            Message::new(format!("the walls are {}", sources.join(" and ")))
                .see("wall-layer")
                .among(level.layers.iter().map(Layer::path))
                .see("wall-tiles"),
        );
        Ok(Self { layers, ids: BTreeSet::new(), is_guessed: true })
    }

    /// Whether all of a tile or an object is wall by the user's choice or by its layer.
    fn takes(&self, layer: usize, id: Option<u32>) -> bool {
        self.layers[layer] && (self.ids.is_empty() || id.is_some_and(|id| self.ids.contains(&(id & ID_BITS))))
    }
}

/// What a tile blocks wherever it is placed.
enum Blocking {
    Whole,
    Shapes(Vec<Contour>),
}

fn blocking(tile: &ResolvedTile, projection: Projection, control: &Control) -> Result<Blocking> {
    match collides(&tile.properties) {
        Some(false) => return Ok(Blocking::Shapes(Vec::new())),
        None if !meaning::is_wall_class(&tile.class) => {}
        _ => return Ok(Blocking::Whole),
    }
    // Shapes that cover the centre and stay within the tile cut every step that they touch.
    let (shapes, mut covers_centre) = (projection.shapes_in_layer(tile), false);
    scan::covered(&shapes, Size::new(1, 1), control, |_, run| {
        covers_centre |= !run.is_empty();
        Ok(())
    })?;
    let stays_within = |&Point { x, y }: &Point| x.min(y) >= -0.25 && x.max(y) <= 1.25;
    let is_whole = covers_centre && shapes.iter().flat_map(|shape| &shape.corners).all(stays_within);
    Ok(if is_whole { Blocking::Whole } else { Blocking::Shapes(shapes) })
}

/// What the layers have besides whole tiles of wall.
#[derive(Default)]
pub(super) struct Gathered {
    /// The shapes that are wall.
    pub contours: Vec<Contour>,
    pub opacity: Opacity,
    /// The nodes of the obstacles that are tiles.
    pub cover: Vec<usize>,
}

/// The terrain of a map as it is gathered from its layers.
struct Gatherer<'a> {
    level: &'a Level,
    sources: WallSources,
    projection: Projection,
    control: &'a Control,
    tilesets_have_opacity: bool,
    found: Gathered,
    corner_count: usize,
    has_listed_tile: bool,
}

/// Paints the tile layers on `map`.
pub(super) fn build(
    level: &Level,
    projection: Projection,
    map: &mut Map,
    context: &mut Context<'_>,
) -> Result<Gathered> {
    let (sources, control) = (WallSources::choose(level, context)?, &context.options.control);
    let mut ground = Gatherer {
        level,
        sources,
        projection,
        control,
        tilesets_have_opacity: Opacity::is_in_tilesets(level),
        found: Gathered::default(),
        corner_count: 0,
        has_listed_tile: false,
    };
    for index in 0..level.layers.len() {
        ground.add_tiles(index, map, &mut context.notes)?;
        ground.add_objects(index, &mut context.notes)?;
    }
    if !ground.sources.ids.is_empty() && !ground.has_listed_tile {
        let place = if context.options.wall_layers.is_empty() { "map" } else { "chosen layers" };
        let error = Error::usage(format!("no tile in the {place} has one of the listed ids"));
        return Err(error.hint(
            "wall-tiles",
            "give them as the layer data has them, which is the id that Tiled shows plus the tileset's firstgid",
        ));
    }
    Ok(ground.found)
}

impl Gatherer<'_> {
    fn add_tiles(&mut self, index: usize, map: &mut Map, notes: &mut Vec<Message>) -> Result<()> {
        let (layer, projection) = (&self.level.layers[index], self.projection);
        let (shift, exact_shift) = (projection.shift(layer), projection.in_tiles(layer.own.offset));
        let asks_tiles = self.sources.is_guessed && collides(&layer.own.properties) != Some(false);
        let (meaning, path) = (meaning::of_layer(layer), layer.path());
        let (is_cover, layer_is_opaque) = (holds_cover_tiles(layer), blocks_sight(&layer.own.properties));
        let asks_sight = self.tilesets_have_opacity || layer_is_opaque.is_some();
        if !(self.sources.layers[index] || asks_tiles || asks_sight || is_cover) && meaning.is_none() {
            return Ok(());
        }
        let (mut known, mut lost, mut meter) =
            (HashMap::new(), 0, self.control.meter("Reading", map.size().area() as usize));
        for chunk in &layer.chunks {
            chunk.each_tile(&path, |x, y, id| {
                meter.tick()?;
                if id & ID_BITS == 0 {
                    return Ok(());
                }
                let (x, y) = (x - projection.origin.0, y - projection.origin.1);
                let node = scan::tile_at(Point::new((x + shift.0) as f64, (y + shift.1) as f64), &map.frame);
                if is_cover {
                    return node.into_iter().try_for_each(|node| memory::push(&mut self.found.cover, node));
                }
                let is_opaque =
                    asks_sight.then(|| self.found.opacity.of_tile(self.level, layer_is_opaque, id)).flatten();
                let mut is_wall = self.sources.takes(index, Some(id));
                self.has_listed_tile |= is_wall;
                if asks_tiles && !is_wall {
                    let blocking = match known.entry(id) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => {
                            entry.insert(blocking(&resolve_tile(&self.level.tilesets, id), projection, self.control)?)
                        }
                    };
                    match blocking {
                        Blocking::Whole => is_wall = true,
                        Blocking::Shapes(shapes) => {
                            self.add_shapes(shapes, Vec2::new(x as f64, y as f64) + exact_shift, is_opaque)?
                        }
                    }
                }
                if let Some((node, is_opaque)) = node.zip(is_opaque) {
                    self.found.opacity.add_tile(map, node, is_opaque, is_wall)?;
                }
                match (node, meaning) {
                    (None, _) => lost += u64::from(is_wall),
                    (Some(node), _) if is_wall => map.floor.clear(node),
                    (Some(node), Some(Meaning::Reserved)) => map.reserved.put(&map.frame, node, true)?,
                    (Some(node), Some(Meaning::Route)) => map.walk.put(&map.frame, node, true)?,
                    _ => {}
                }
                Ok(())
            })?;
        }
        if lost > 0 {
            notes.push(Message::new(format!(
                "the walls of layer {} that lie off the map, {lost} in all, play no part",
                quoted(&path)
            )));
        }
        Ok(())
    }

    fn add_shapes(&mut self, shapes: &[Contour], corner: Vec2, is_opaque: Option<bool>) -> Result<()> {
        let first = self.found.contours.len();
        for shape in shapes {
            self.corner_count += shape.corners.len();
            if self.corner_count > MOST_CORNERS {
                let limit = grouped(MOST_CORNERS as u64);
                let error = Error::limit(format!("the collision shapes are past the limit of {limit} corners"));
                return Err(error.hint("wall-tiles", "list the tiles that are wall"));
            }
            memory::push(&mut self.found.contours, shape.clone().moved(corner))?;
        }
        self.found.opacity.add_walls(is_opaque, &self.found.contours[first..])
    }

    fn add_objects(&mut self, index: usize, notes: &mut Vec<Message>) -> Result<()> {
        let (layer, mut passed_over) = (&self.level.layers[index], BTreeSet::new());
        for object in layer.objects.iter().filter(|object| meaning::of_object(object, layer).is_none()) {
            let is_taken = self.sources.takes(index, object.tile_id);
            self.has_listed_tile |= is_taken;
            if !(is_taken || self.sources.is_guessed && says_it_is_wall(object)) {
                self.found.opacity.add_object(object, layer, self.projection)?;
                continue;
            }
            let parts = self.projection.solid_parts(object, layer)?;
            // A property of the object's own outweighs what it is called.
            let insists = collides(&object.properties) == Some(true) && collides(&layer.own.properties).is_none();
            if (insists || !self.sources.ids.is_empty() || meaning::is_solid(object)) && !parts[0].is_point() {
                self.add_shapes(&parts, Vec2::ZERO, blocks_sight(&object.properties))?;
            } else {
                self.found.opacity.add_object(object, layer, self.projection)?;
                passed_over.insert(match (&object.form, object.class.is_empty() && object.name.is_empty()) {
                    (Some(Form::Text), _) => "text".into(),
                    (_, true) if parts[0].is_point() => "points".into(),
                    (_, true) => "objects that do not collide".into(),
                    (_, false) => object.label(),
                });
            }
        }
        if !passed_over.is_empty() {
            let things = passed_over.into_iter().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
            notes.push(Message::new(format!("on layer {} these are no walls: {things}", quoted(&layer.path()))));
        }
        Ok(())
    }
}
