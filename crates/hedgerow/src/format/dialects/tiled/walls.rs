//! Building the terrain from the tiles and objects that are wall.

use std::collections::{BTreeSet, HashMap, HashSet, hash_map::Entry};

use kurbo::{Point, Vec2};

use super::{
    cover::holds_cover_tiles,
    geometry::{Contour, Projection},
    level::{Form, ID_BITS, Level, Object, ResolvedTile, Wallness, resolve_tile},
    meaning,
    meaning::{Meaning, blocks_sight, collides},
    naming, rooms, scan,
    sight::Opacity,
    wall_sources::{MOST_LISTED, WallSources, says_it_is_wall},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped, quoted},
        hint::Message,
        memory,
        pos::Size,
    },
    format::context::ReadOptions,
    model::map::Map,
};

/// The corners of the collision shapes that are placed with tiles. They take 16 bytes each.
const MOST_CORNERS: usize = 20_000_000;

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
    /// The kinds of the objects that were taken for nothing, and of those among them that may be wall.
    pub passed_over: BTreeSet<String>,
    pub doubtful: BTreeSet<String>,
    /// The hidden layers whose colliding tiles may be only a sketch.
    pub hidden: BTreeSet<String>,
}

/// The terrain of a map as it is gathered from its layers.
struct Gatherer<'a> {
    level: &'a Level,
    sources: &'a WallSources,
    projection: Projection,
    control: &'a Control,
    tilesets_have_opacity: bool,
    /// The tiles of the layers that are shown, if any layer is hidden.
    shown_ids: HashSet<u32>,
    found: Gathered,
    corner_count: usize,
    has_listed_tile: bool,
}

fn shown_ids(level: &Level) -> Result<HashSet<u32>> {
    let (mut ids, mut last) = (HashSet::new(), 0);
    let has_hidden_tiles = level.layers.iter().any(|layer| layer.own.is_hidden && !layer.chunks.is_empty());
    for layer in level.layers.iter().filter(|layer| has_hidden_tiles && !layer.own.is_hidden) {
        for chunk in &layer.chunks {
            chunk.each_tile(&layer.path(), |_, _, id| {
                ids.extend((std::mem::replace(&mut last, id) != id).then_some(id & ID_BITS));
                Ok(())
            })?;
        }
    }
    Ok(ids)
}

/// Paints the tile layers on `map`.
pub(super) fn build(
    level: &Level,
    projection: Projection,
    sources: &WallSources,
    map: &mut Map,
    options: &ReadOptions,
    notes: &mut Vec<Message>,
) -> Result<Gathered> {
    let control = &options.control;
    let mut ground = Gatherer {
        level,
        sources,
        projection,
        control,
        tilesets_have_opacity: Opacity::is_in_tilesets(level),
        shown_ids: shown_ids(level)?,
        found: Gathered::default(),
        corner_count: 0,
        has_listed_tile: false,
    };
    for index in 0..level.layers.len() {
        if naming::is_leftover(&level.layers[index]) && !sources.is_of_walls(index) {
            continue;
        }
        ground.add_tiles(index, map, notes)?;
        ground.add_objects(index, notes)?;
    }
    if !ground.sources.ids.is_empty() && !ground.has_listed_tile {
        let place = if !sources.layers.contains(&Wallness::No) { "map" } else { "chosen layers" };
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
        let (is_cover, layer_is_opaque) =
            (holds_cover_tiles(layer) && !layer.own.is_hidden, blocks_sight(&layer.own.properties));
        let asks_sight = self.tilesets_have_opacity || layer_is_opaque.is_some();
        if !(self.sources.is_of_walls(index) || asks_tiles || asks_sight || is_cover) && meaning.is_none() {
            return Ok(());
        }
        let (mut known, mut lost, mut meter) =
            (HashMap::new(), 0, self.control.meter("Reading", map.size().area() as usize));
        let (is_doubtful, mut denials) = (self.sources.layers[index] == Wallness::Doubtful, HashMap::new());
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
                if is_wall && is_doubtful {
                    let denies = || collides(&resolve_tile(&self.level.tilesets, id).properties) == Some(false);
                    is_wall = !*denials.entry(id).or_insert_with(denies);
                }
                self.has_listed_tile |= is_wall;
                if asks_tiles && !is_wall {
                    let blocking = match known.entry(id) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => {
                            entry.insert(blocking(&resolve_tile(&self.level.tilesets, id), projection, self.control)?)
                        }
                    };
                    // A tile that is never shown is a marker, and is hidden on purpose. Art may be left over.
                    let is_sketch = layer.own.is_hidden && self.shown_ids.contains(&(id & ID_BITS));
                    match blocking {
                        Blocking::Shapes(shapes) if shapes.is_empty() => {}
                        _ if is_sketch && !self.sources.takes_doubts => _ = self.found.hidden.insert(path.clone()),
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

    fn pass_over(&mut self, object: &Object) {
        if object.form != Some(Form::Text)
            && blocks_sight(&object.properties) != Some(true)
            && ![rooms::ROOM, rooms::DOORWAY, rooms::LINK].contains(&&*object.class)
        {
            let kind = meaning::kind_of(object);
            self.found.passed_over.insert(kind);
        }
    }

    /// Whether an object with a name of its own is wall, among others that are named as walls.
    fn is_among_named_walls_too(&mut self, object: &Object) -> bool {
        let kind = meaning::kind_of(object);
        if kind.is_empty() || meaning::is_named_as_wall(object) || says_it_is_wall(object) {
            return true;
        }
        let is_doubtful = self.sources.objects.is_empty();
        self.found.doubtful.extend(is_doubtful.then_some(kind));
        is_doubtful && self.sources.takes_doubts
    }

    fn add_objects(&mut self, index: usize, notes: &mut Vec<Message>) -> Result<()> {
        let (layer, mut passed_over) = (&self.level.layers[index], BTreeSet::new());
        let has_named_walls = layer.objects.iter().any(meaning::is_named_as_wall);
        for object in layer.objects.iter().filter(|object| meaning::of_object(object, layer).is_none()) {
            let is_taken = self.sources.takes(index, object.tile_id);
            self.has_listed_tile |= is_taken;
            let is_listed =
                !self.sources.objects.is_empty() && self.sources.objects.contains(&meaning::kind_of(object));
            if !(is_taken || is_listed || self.sources.is_guessed && says_it_is_wall(object)) {
                self.pass_over(object);
                self.found.opacity.add_object(object, layer, self.projection)?;
                continue;
            }
            let parts = self.projection.solid_parts(object, layer)?;
            // A property of the object's own outweighs what it is called.
            let insists = collides(&object.properties) == Some(true) && collides(&layer.own.properties).is_none();
            let is_chosen = insists || is_listed || !self.sources.ids.is_empty();
            if !parts[0].is_point()
                && (is_chosen
                    || meaning::is_solid(object) && (!has_named_walls || self.is_among_named_walls_too(object)))
            {
                self.add_shapes(&parts, Vec2::ZERO, blocks_sight(&object.properties))?;
            } else {
                self.pass_over(object);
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
