//! A Tiled map as both file formats give it. Lengths are in pixels.

use std::{collections::BTreeMap, rc::Rc};

use kurbo::{Point, Size, Vec2};

use super::data::Chunk;
use crate::base::error::{Place, quoted};

/// The layer of floor on which nothing may be built, and that of the walk to be hidden.
pub(crate) const RESERVED_LAYER: &str = "reserved";
pub(crate) const ROUTE_LAYER: &str = "route";

/// The property of an object that Hedgerow added, or of a tile layer of obstacles.
pub(crate) const MARK: &str = "hedgerow";

/// The top four bits of a tile's id say how it is flipped.
pub(crate) const ID_BITS: u32 = 0x0fff_ffff;

#[derive(Default)]
pub(crate) struct Level {
    pub orientation: String,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tile_size: Size,
    /// Groups are not among them: each layer has what its groups give it.
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
    pub properties: Properties,
    /// Those of its image layers and its templates.
    pub files: Vec<String>,
}

/// Names and values. Of two with one name the later counts, so what is inherited comes first.
pub(crate) type Properties = Vec<(String, String)>;

/// What a layer has of its own or from its groups.
#[derive(Clone, Default)]
pub(crate) struct Inherited {
    /// Of the groups from the outermost, and lastly of the layer.
    pub names: Vec<String>,
    pub class: String,
    pub properties: Properties,
    /// On the screen, whatever the orientation.
    pub offset: Vec2,
    pub is_hidden: bool,
    /// Whether it scrolls at a speed of its own.
    pub has_parallax: bool,
}

impl Inherited {
    /// What a layer or group inside this group has, given what it says itself.
    pub fn with(&self, name: String, class: String, properties: Properties, offset: Vec2) -> Self {
        let mut inner = self.clone();
        inner.names.push(name);
        if !class.is_empty() {
            inner.class = class;
        }
        // The mark of cover is a layer's own.
        inner.properties.retain(|(name, _)| name != MARK);
        inner.properties.extend(properties);
        inner.offset = self.offset + offset;
        inner
    }

    pub fn shown(mut self, is_visible: bool, parallax: [Option<f64>; 2]) -> Self {
        self.is_hidden |= !is_visible;
        self.has_parallax |= parallax.into_iter().flatten().any(|factor| factor != 1.0);
        self
    }
}

/// How sure it is that a layer is wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wallness {
    No,
    Doubtful,
    Sure,
}

/// How large the tiles of a tileset are drawn in a tile layer.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum RenderSize {
    #[default]
    Own,
    /// As large as a tile of the map.
    Stretched,
    /// The same, but in their own proportions.
    Fitted,
}

impl RenderSize {
    pub fn of(tile_render_size: &str, fill_mode: &str) -> Self {
        match (tile_render_size, fill_mode) {
            ("grid", "preserve-aspect-fit") => Self::Fitted,
            ("grid", _) => Self::Stretched,
            _ => Self::Own,
        }
    }
}

pub(crate) struct Layer {
    pub own: Inherited,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// Where its editor says more than its name does.
    pub wallness: Option<Wallness>,
}

impl Layer {
    pub fn name(&self) -> &str {
        self.own.names.last().map_or("", |name| name)
    }

    /// The name after those of the groups that hold it, parted by `/`.
    pub fn path(&self) -> String {
        self.own.names.join("/")
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tileset {
    pub first_id: u32,
    /// The number of its tiles, where it says.
    pub count: Option<u32>,
    /// The file that holds it, until that has been read.
    pub source: Option<String>,
    pub class: String,
    /// Whether each tile has a picture of its own.
    pub is_collection: bool,
    /// Its files, from the folder of the map.
    pub files: Vec<String>,
    pub tile_size: Size,
    pub render_size: RenderSize,
    /// The point of a tile that an object made from it stands on, such as `topleft`.
    pub alignment: String,
    /// How far its tiles are drawn from their places.
    pub offset: Vec2,
    pub properties: Properties,
    /// By their ids within the tileset. Only those with something to say are listed.
    pub tiles: Rc<BTreeMap<u32, TileData>>,
}

#[derive(Clone, Default)]
pub(crate) struct TileData {
    pub class: String,
    pub properties: Properties,
    /// Of its own picture, in a collection of pictures.
    pub size: Option<Size>,
    /// What was drawn on it in the collision editor.
    pub shapes: Vec<Object>,
}

/// A tile with all that its tileset says of it.
#[derive(Clone, Default)]
pub(crate) struct ResolvedTile {
    /// With the bits that flip it.
    pub id: u32,
    pub class: String,
    pub properties: Properties,
    /// `None` when the tileset is not known.
    pub size: Option<Size>,
    pub render_size: RenderSize,
    /// The file of its tileset, if that could not be read.
    pub unread: Option<String>,
    pub alignment: String,
    pub offset: Vec2,
    pub shapes: Vec<Object>,
}

pub(crate) fn resolve_tile(tilesets: &[Tileset], id: u32) -> ResolvedTile {
    let owner = tilesets.iter().filter(|set| set.first_id <= id & ID_BITS).max_by_key(|set| set.first_id);
    let Some(set) = owner else { return ResolvedTile { id, ..ResolvedTile::default() } };
    let plain = TileData::default();
    let data = set.tiles.get(&((id & ID_BITS) - set.first_id)).unwrap_or(&plain);
    ResolvedTile {
        id,
        class: data.class.clone(),
        properties: [&set.properties[..], &data.properties].concat(),
        size: Some(data.size.unwrap_or(set.tile_size)).filter(|size| size.width > 0.0 && size.height > 0.0),
        render_size: set.render_size,
        unread: set.source.clone(),
        alignment: set.alignment.clone(),
        offset: set.offset,
        shapes: data.shapes.clone(),
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    Point,
    Ellipse,
    Capsule,
    /// The corners, from the object's position.
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Text,
}

/// What is empty or `None` is left to the object's template, and then to its tile.
#[derive(Clone, Default)]
pub(crate) struct Object {
    pub id: Option<u32>,
    pub is_hidden: bool,
    pub class: String,
    pub name: String,
    /// What its designer would know it by, once its class and its name have been settled.
    pub title: String,
    /// Of a watcher, the id of the line that it points at as its patrol.
    pub walks: Option<u32>,
    pub position: Point,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// In degrees clockwise, about the position.
    pub rotation: Option<f64>,
    /// `None` for a rectangle or a tile.
    pub form: Option<Form>,
    pub tile_id: Option<u32>,
    /// Set when the links have been followed.
    pub tile: Option<Rc<ResolvedTile>>,
    pub template: Option<String>,
    pub properties: Properties,
    pub place: Place,
}

impl Object {
    /// What a message calls it.
    pub fn label(&self) -> String {
        quoted(format!("{} {}", self.class, self.name).trim())
    }
}

/// An object that others are made from. Its tile is numbered by its own tileset.
pub(crate) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
