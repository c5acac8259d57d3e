//! Whether a layer is wall by its name and by how it is shown.

use super::{
    level::{Layer, Object, Wallness},
    meaning::{collides, has_word, words},
};

/// A part of the name of a collision layer. Such a layer outranks one of walls, which may be only art.
const COLLISION_NAME: &str = "colli";
const WALL_WORDS: &[&str] = &["blocked", "obstacle", "solid", "wall"];
/// Words after which a name still means just its walls, as in "wall tiles".
#[rustfmt::skip]
const PLAIN_WORDS: &[&str] = &[
    "area", "base", "block", "bottom", "east", "horizontal", "inner", "inside", "layer", "left", "level", "lower",
    "main", "map", "north", "object", "outer", "outside", "right", "south", "tile", "vertical", "west",
];
/// What goes on or beside walls, and words that deny them.
#[rustfmt::skip]
const DRESSING: &[&str] = &[
    "banner", "crack", "deco", "decal", "decor", "decoration", "detail", "fake", "glow", "graffiti", "hanging", "lamp",
    "light", "lighting", "moss", "no", "non", "not", "ornament", "overlay", "painting", "paper", "picture", "poster",
    "reflection", "shade", "shading", "shadow", "sign", "stain", "torch", "torche", "wallpaper",
];
/// What is kept from earlier work, or only drawn behind the game.
const SET_ASIDE: &[&str] =
    &["backup", "bak", "copy", "deprecated", "disabled", "draft", "obsolete", "old", "sketch", "test", "unused"];
const BACKDROP: &[&str] = &["back", "backdrop", "background", "bg"];

/// By one name alone.
pub(super) fn of_name(name: &str) -> Wallness {
    let words = words(name);
    let is = |list: &[&str], word: &String| has_word(std::slice::from_ref(word), list);
    let is_list = name.contains(['&', '+', ',']) || has_word(&words, &["and"]);
    let Some(last) = words.iter().rposition(|word| is(WALL_WORDS, word)) else {
        // Such as "stonewall", but not "swallow".
        let is_compound = |word: &String| {
            WALL_WORDS.iter().any(|part| word.starts_with(part) || word.trim_end_matches('s').ends_with(part))
        };
        let may_be_wall = words.iter().any(is_compound) && !has_word(&words, DRESSING);
        return if may_be_wall { Wallness::Doubtful } else { Wallness::No };
    };
    if has_word(&words, DRESSING) && !is_list {
        return Wallness::No;
    }
    let is_plain = words[last + 1..].iter().all(|word| word.len() == 1 || is(PLAIN_WORDS, word));
    let is_in_use = !has_word(&words, SET_ASIDE) && !has_word(&words, BACKDROP);
    if is_plain && is_in_use { Wallness::Sure } else { Wallness::Doubtful }
}

fn is_set_aside(layer: &Layer) -> bool {
    layer.own.names.iter().any(|name| has_word(&words(name), SET_ASIDE))
}

/// Whether a layer is hidden and named as a leftover, so that nothing on it counts.
pub(super) fn is_leftover(layer: &Layer) -> bool {
    layer.own.is_hidden && is_set_aside(layer)
}

pub(super) fn is_leftover_object(object: &Object) -> bool {
    object.is_hidden && has_word(&words(&object.name), SET_ASIDE)
}

pub(super) fn names_collisions(label: &str) -> bool {
    let label = label.to_lowercase();
    let is_denied = |before: &str| matches!(before.trim_end_matches([' ', '-', '_']), "no" | "non");
    label.split_once(COLLISION_NAME).is_some_and(|(before, _)| !is_denied(before))
}

/// As a collision layer, which is often hidden.
pub(super) fn as_collisions(layer: &Layer) -> Wallness {
    let is_named = || layer.own.names.iter().chain([&layer.own.class]).any(|label| names_collisions(label));
    match (layer.wallness, collides(&layer.own.properties).unwrap_or_else(is_named)) {
        (Some(known), _) => known,
        (None, false) => Wallness::No,
        (None, true) if is_set_aside(layer) => Wallness::Doubtful,
        (None, true) => Wallness::Sure,
    }
}

/// As a layer on which walls are drawn.
pub(super) fn as_art(layer: &Layer) -> Wallness {
    let is_scenery = layer.own.has_parallax || is_leftover(layer) || has_word(&words(layer.name()), DRESSING);
    let own = of_name(layer.name());
    if layer.wallness.is_some() || collides(&layer.own.properties).is_some() || is_scenery && own == Wallness::No {
        return Wallness::No;
    }
    let groups = layer.own.names.iter().rev().skip(1).chain([&layer.own.class]);
    let by_group = groups.map(|name| of_name(name)).filter(|&group| group == Wallness::Sure);
    match by_group.chain([own]).max().unwrap_or(own) {
        _ if layer.own.has_parallax || is_leftover(layer) => Wallness::No,
        Wallness::Sure if layer.own.is_hidden || is_set_aside(layer) => Wallness::Doubtful,
        wallness => wallness,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_walls_only_if_they_are_what_it_is_about() {
        for (wallness, names) in [
            (Wallness::Sure, &["Walls", "wall_2", "inner walls", "WallLayer", "stone-wall tiles", "Obstacles B"][..]),
            (Wallness::Doubtful, &["wall stuff", "stonewall", "walls (old)", "bg walls", "walls & decor"]),
            (Wallness::No, &["wallpaper", "wall shadows", "WallDecor", "non-solid", "swallows", "ground"]),
        ] {
            names.iter().for_each(|name| assert_eq!(of_name(name), wallness, "{name}"));
        }
    }
}
