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
const PASSABLE: &[&str] = &[
    "actor",
    "ammo",
    "boss",
    "camera",
    "character",
    "checkpoint",
    "coin",
    "collectable",
    "collectible",
    "comment",
    "decor",
    "decoration",
    "dialog",
    "dialogue",
    "enemies",
    "enemy",
    "entity",
    "entrance",
    "event",
    "gem",
    "guard",
    "health",
    "heart",
    "hero",
    "item",
    "key",
    "label",
    "ladder",
    "light",
    "loot",
    "marker",
    "mob",
    "monster",
    "note",
    "npc",
    "patrol",
    "pick",
    "pickup",
    "portal",
    "potion",
    "power",
    "powerup",
    "sensor",
    "sound",
    "spawn",
    "spawner",
    "spawnpoint",
    "teleport",
    "teleporter",
    "treasure",
    "trigger",
    "warp",
    "waypoint",
    "weapon",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    End(End),
    Piece(Piece),
    Route,
    Reserved,
}

fn named(label: &str) -> Option<Meaning> {
    match label.to_lowercase().trim_end_matches(|c: char| !c.is_alphabetic()) {
        "start" | "player" => Some(Meaning::End(End::Start)),
        "goal" | "exit" | "finish" => Some(Meaning::End(End::Goal)),
        "watcher" => Some(Meaning::Piece(Piece::Watcher)),
        "target" => Some(Meaning::Piece(Piece::Target)),
        "obstacle" => Some(Meaning::Piece(Piece::Obstacle)),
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
fn words(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in std::iter::once(' ').chain(label.chars()).zip(label.chars()) {
        if before.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).map(Into::into).collect()
}

/// Whether an object among walls is one of them.
pub(super) fn is_solid(object: &Object) -> bool {
    if matches!(object.form, Some(Form::Text | Form::Point)) || collides(&object.properties) == Some(false) {
        return false;
    }
    let words = words(if object.class.is_empty() { &object.name } else { &object.class });
    let has = |list: &[&str]| {
        words
            .iter()
            .any(|word| list.contains(&&**word) || word.strip_suffix('s').is_some_and(|one| list.contains(&one)))
    };
    has(WALL_CLASSES) || !has(PASSABLE)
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
