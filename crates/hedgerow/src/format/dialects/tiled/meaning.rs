//! What the names, classes and properties in a Tiled map say that things are.

use super::level::{Form, Layer, Object, Properties, RESERVED_LAYER, ROUTE_LAYER};
use crate::{format::marks::End, model::map::Piece};

/// Names of a property that says whether a tile, an object or a layer is wall.
const WALL_PROPERTIES: &[&str] = &["collides", "collide", "collision", "collidable", "ge_collide", "solid", "wall"];
/// Names of a property that says whether a thing stops sight, and of one that says the reverse. They are matched
/// in any case and without what parts their words.
const OPAQUE_PROPERTIES: &[&str] =
    &["opaque", "blockssight", "blocksight", "blocksvision", "blocksview", "blockslight", "blockslos", "blocksfov"];
const CLEAR_PROPERTIES: &[&str] = &["transparent", "seethrough"];
/// Classes that make a tile or an object wall on any layer.
const WALL_CLASSES: &[&str] = &["wall", "collision", "collider", "solid"];
/// Things that games let a player walk into. An object that has one of these words in its class, or
/// without a class in its name, is no wall. Any other word, such as "table", names a kind of wall.
#[rustfmt::skip]
const PASSABLE: &[&str] = &[
    "actor", "ammo", "bat", "boss", "camera", "character", "checkpoint", "coin", "collectable", "collectible",
    "comment", "creature", "decor", "decoration", "dialog", "dialogue", "enemies", "enemy", "entity", "entrance",
    "event", "gem", "ghost", "goblin", "guard", "health", "heart", "hero", "item", "key",
    "label", "ladder", "light", "loot", "marker", "mob", "monster", "note", "npc", "orc",
    "patrol", "pick", "pickup", "player", "portal", "potion", "power", "powerup", "sensor", "sentry",
    "skeleton", "slime", "soldier", "sound", "spawn", "spawner", "spawnpoint", "spider", "teleport", "teleporter",
    "trap", "treasure", "trigger", "villager", "warp", "waypoint", "weapon", "zombie",
];
/// A label that ends in one of these, as "security camera" does, is a watcher's.
pub(super) const WATCHERS: &[&str] = &["camera", "cctv", "guard", "sentrie", "sentry", "watcher"];

/// Words after such a one that only tell it from others, as in "guard east".
const WHICH: &[&str] =
    &["back", "bottom", "east", "front", "left", "lower", "middle", "north", "right", "south", "top", "upper", "west"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    End(End),
    Piece(Piece),
    Route,
    Reserved,
    /// A measure that was written into the map, and is no part of the level.
    Measure,
}

pub(super) fn named(label: &str) -> Option<Meaning> {
    let words = words(label);
    // A single letter tells one from another, as in "guard B".
    let last = words
        .iter()
        .rposition(|word| word.len() > 1 && !WHICH.contains(&&**word))
        .map_or(&[][..], |last| &words[last..=last]);
    if has_word(last, WATCHERS) {
        return Some(Meaning::Piece(Piece::Watcher));
    }
    match label.to_lowercase().trim_end_matches(|c: char| !c.is_alphabetic()) {
        "start" | "player" => Some(Meaning::End(End::Start)),
        "goal" | "exit" | "finish" => Some(Meaning::End(End::Goal)),
        "target" | "targets" => Some(Meaning::Piece(Piece::Target)),
        "obstacle" => Some(Meaning::Piece(Piece::Obstacle)),
        "exposure" | "sneak" => Some(Meaning::Measure),
        ROUTE_LAYER => Some(Meaning::Route),
        RESERVED_LAYER => Some(Meaning::Reserved),
        _ => None,
    }
}

/// Whether all of a layer is the route, or reserved.
pub(super) fn of_layer(layer: &Layer) -> Option<Meaning> {
    let labels = layer.own.names.iter().rev().chain([&layer.own.class]);
    labels.filter_map(|label| named(label)).find(|meaning| matches!(meaning, Meaning::Route | Meaning::Reserved))
}

pub(super) fn of_object(object: &Object, layer: &Layer) -> Option<Meaning> {
    let inherited = || {
        named(&layer.own.class)
            .or(of_layer(layer))
            .or(named(layer.name()).filter(|meaning| matches!(meaning, Meaning::Piece(Piece::Watcher | Piece::Target))))
            .filter(|_| object.class.is_empty() && object.form != Some(Form::Text))
    };
    named(&object.class).or(named(&object.name)).or_else(inherited)
}

fn truth(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// What the properties say on whether a thing is wall, if they say anything.
pub(super) fn collides(properties: &Properties) -> Option<bool> {
    let says = |wanted: &str| truth(&properties.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted))?.1);
    WALL_PROPERTIES.iter().filter_map(|name| says(name)).max()
}

/// What the properties say on whether a thing stops sight, if they say anything.
pub(super) fn blocks_sight(properties: &Properties) -> Option<bool> {
    properties.iter().rev().find_map(|(name, value)| {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let is_opaque = OPAQUE_PROPERTIES.contains(&&*name);
        truth(value).filter(|_| is_opaque || CLEAR_PROPERTIES.contains(&&*name)).map(|value| value == is_opaque)
    })
}

pub(super) fn is_wall_class(class: &str) -> bool {
    WALL_CLASSES.iter().any(|known| known.eq_ignore_ascii_case(class))
}

/// The words of `healthPickup_2` are "health" and "pickup".
pub(super) fn words(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in std::iter::once(' ').chain(label.chars()).zip(label.chars()) {
        if before.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Whether one of `words` is in `list`, or is its plural.
pub(super) fn has_word(words: &[String], list: &[&str]) -> bool {
    words.iter().any(|word| list.contains(&&**word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one)))
}

/// A label without its case and its number.
pub(super) fn kind(label: &str) -> String {
    words(label).join(" ")
}

pub(super) fn kind_of(object: &Object) -> String {
    kind(if object.class.is_empty() { &object.name } else { &object.class })
}

pub(super) fn is_passable(label: &str) -> bool {
    has_word(&words(label), PASSABLE)
}

pub(super) fn is_named_as_wall(object: &Object) -> bool {
    has_word(&words(&kind_of(object)), WALL_CLASSES)
}

pub(super) fn is_camera(object: &Object) -> bool {
    has_word(&words(&kind_of(object)), &["camera"])
}

/// Whether an object among walls is one of them.
pub(super) fn is_solid(object: &Object) -> bool {
    if matches!(object.form, Some(Form::Text | Form::Point)) || collides(&object.properties) == Some(false) {
        return false;
    }
    is_named_as_wall(object) || !is_passable(&kind_of(object))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn furniture_is_solid_and_things_to_walk_into_are_not() {
        let of_class = |class: &str| is_solid(&Object { class: class.into(), ..Object::default() });
        assert!(["", "table", "Cliff", "enemy_wall", "monkey"].into_iter().all(of_class));
        assert!(!["pickup", "healthPickup_2", "ENEMY", "Coins", "power-up"].into_iter().any(of_class));
    }
}
