//! Choosing the layers of walls: by the user's word, or by what the map says.

use std::collections::BTreeSet;

use super::{
    choices::Choices,
    level::{ID_BITS, Layer, Level, Object, Wallness},
    meaning::{self, collides},
    naming,
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
    },
    format::context::Context,
};

/// A message lists no more names than this.
pub(super) const MOST_LISTED: usize = 30;

/// Where the walls are.
#[derive(Clone)]
pub(super) struct WallSources {
    /// For each layer, whether it is a layer of walls.
    pub layers: Vec<Wallness>,
    /// The tiles that the user listed. With chosen layers too, only these count, and only there.
    pub ids: BTreeSet<u32>,
    /// Whether the user chose nothing, so that tiles and objects speak for themselves.
    pub is_guessed: bool,
    /// Whether all doubtful layers are plainly walls, and are only outranked by what the map marks as colliding.
    pub are_outranked: bool,
    /// The kinds of object that the user has said are wall.
    pub objects: Vec<String>,
    /// Whether this is the other reading, in which all that is doubtful is wall.
    pub takes_doubts: bool,
}

pub(super) fn listed(names: impl Iterator<Item = String>) -> String {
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

pub(super) fn says_it_is_wall(object: &Object) -> bool {
    let has_shapes = object.tile.as_ref().is_some_and(|tile| tile.shapes.iter().any(meaning::is_solid));
    collides(&object.properties).unwrap_or(has_shapes || meaning::is_wall_class(&object.class))
}

impl WallSources {
    pub fn choose(level: &Level, options: &Choices, context: &mut Context<'_>) -> Result<Self> {
        let mut objects: Vec<String> = options.wall.iter().flat_map(|all| all.split(',')).map(meaning::kind).collect();
        let all = || level.layers.iter().flat_map(|layer| &layer.objects);
        objects.retain(|kind| !kind.is_empty() && all().any(|object| meaning::kind_of(object) == *kind));
        context.takes_wall = !objects.is_empty();
        let mut chosen = Self {
            layers: vec![
                if options.wall_layers.is_empty() { Wallness::Sure } else { Wallness::No };
                level.layers.len()
            ],
            ids: options.wall_tiles.iter().copied().collect(),
            is_guessed: options.wall_layers.is_empty() && options.wall_tiles.is_empty(),
            are_outranked: false,
            objects,
            takes_doubts: false,
        };
        for name in &options.wall_layers {
            let named = chosen.layers.iter_mut().zip(layers_named(level, name)?).filter(|(_, has_name)| *has_name);
            named.for_each(|(wallness, _)| *wallness = Wallness::Sure);
        }
        if chosen.is_guessed {
            context.notes.push(chosen.guess(level)?);
        }
        Ok(chosen)
    }

    fn guess(&mut self, level: &Level) -> Result<Message> {
        let tiles = || level.tilesets.iter().flat_map(|set| set.tiles.values());
        let mut all_properties =
            tiles().map(|tile| &tile.properties).chain(level.tilesets.iter().map(|set| &set.properties));
        let has_colliding_tiles = all_properties.any(|properties| collides(properties) == Some(true));
        let has_other_tiles =
            tiles().any(|tile| meaning::is_wall_class(&tile.class) || tile.shapes.iter().any(meaning::is_solid));
        let collisions: Vec<_> = level.layers.iter().map(naming::as_collisions).collect();
        let art: Vec<_> = level.layers.iter().map(naming::as_art).collect();
        let is_marked = collisions.contains(&Wallness::Sure) || has_colliding_tiles;
        let ceiling = if is_marked { Wallness::Doubtful } else { Wallness::Sure };
        self.layers = collisions.iter().zip(&art).map(|(&collisions, &art)| collisions.max(art.min(ceiling))).collect();
        self.are_outranked = is_marked && !collisions.contains(&Wallness::Doubtful);
        if !is_marked && !self.layers.contains(&Wallness::Sure) {
            // With nothing better, a hidden or oddly named layer of walls is the one that is meant.
            let named = self.layers.iter_mut().zip(&level.layers).filter(|(_, layer)| layer.wallness.is_none());
            named.filter(|(own, _)| **own == Wallness::Doubtful).for_each(|(own, _)| *own = Wallness::Sure);
        }

        let (chosen, others): (Vec<_>, Vec<_>) =
            level.layers.iter().zip(&self.layers).partition(|(_, wallness)| **wallness == Wallness::Sure);
        let mut sources: Vec<_> =
            chosen.iter().map(|(layer, _)| format!("the layer {}", quoted(&layer.path()))).collect();
        if has_colliding_tiles || has_other_tiles {
            sources.push("the tiles marked as colliding".into());
        }
        let mut objects = others.iter().flat_map(|(layer, _)| &layer.objects);
        if objects.any(|object| object.tile.is_none() && says_it_is_wall(object)) {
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
        Ok(Message::new(format!("the walls are {}", sources.join(" and ")))
            .see("wall-layer")
            .among(level.layers.iter().map(Layer::path))
            .see("wall-tiles"))
    }

    pub fn is_of_walls(&self, layer: usize) -> bool {
        self.layers[layer] == Wallness::Sure || self.takes_doubts && self.layers[layer] == Wallness::Doubtful
    }

    /// Whether all of a tile or an object is wall by the user's choice or by its layer.
    pub fn takes(&self, layer: usize, id: Option<u32>) -> bool {
        self.is_of_walls(layer) && (self.ids.is_empty() || id.is_some_and(|id| self.ids.contains(&(id & ID_BITS))))
    }

    /// What is asked when an answer depends on a doubtful layer, on the doubtful `objects`, or on the
    /// colliding tiles of `hidden` layers. `None` if there are none.
    pub fn question(&self, level: &Level, objects: &BTreeSet<String>, hidden: &BTreeSet<String>) -> Option<Message> {
        let paths = |wanted: Wallness| {
            let layers = level.layers.iter().zip(&self.layers).filter(move |(_, wallness)| **wallness == wanted);
            layers.map(|(layer, _)| layer.path())
        };
        let (doubtful, sure) =
            (listed(paths(Wallness::Doubtful).chain(hidden.iter().cloned())), listed(paths(Wallness::Sure)));
        if !doubtful.is_empty() {
            let others = if sure.is_empty() { "the other layers".into() } else { sure };
            let question = Message::new(format!("{doubtful} may hold walls that {others} lack"));
            let question = question.hint("wall-layer", "name each layer of walls");
            return Some(question.among(level.layers.iter().map(Layer::path)));
        }
        let question = Message::new(format!("among the named walls are {}", listed(objects.iter().cloned())));
        let question = question.hint("wall", "list the kinds of object that are wall").among(objects.iter().cloned());
        (!objects.is_empty()).then_some(question)
    }
}
