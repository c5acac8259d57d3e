//! Settling what a designer's own names and links mean, before a map is made of a level: who watches and walks where,
//! what is to be hidden, and what can be seen through.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    choices::Choices,
    level::{Form, Level, Object, Properties},
    meaning::{self, Meaning, WATCHERS, blocks_sight, has_word, words},
    naming,
    wall_sources::listed,
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
    },
    model::map::Piece,
};

const WATCHER: Option<Meaning> = Some(Meaning::Piece(Piece::Watcher));
/// Words for what may well look for the player, besides those for watchers.
#[rustfmt::skip]
const FOES: &[&str] = &[
    "boss", "cop", "dog", "drone", "enemie", "enemy", "goblin", "lookout", "mob", "monster", "orc", "police", "skeleton",
    "sniper", "soldier", "turret", "watchman", "zombie",
];
/// Words that make a label a place or a thing, as in "guard room" and "camera bounds".
const PLACES: &[&str] = &["area", "bound", "door", "house", "limit", "rail", "region", "room", "trigger", "zone"];
/// Words in the name of a watcher's property that points at its patrol.
const WAYS: &[&str] = &["path", "patrol", "route", "waypoint"];
const SEE_THROUGH: &[&str] = &["bar", "fence", "glass", "grate", "railing", "window"];
/// What cannot be walked over, and lies too low to hide anything.
const SUNKEN: &[&str] = &["chasm", "lava", "pit", "water"];

pub(super) fn settle(level: &mut Level, choices: &Choices) -> Result<()> {
    for layer in &mut level.layers {
        layer.objects.retain(|object| !naming::is_leftover_object(object));
        layer.objects.iter_mut().for_each(|object| object.title = title(object));
    }
    let objects = level.layers.iter().flat_map(|layer| &layer.objects);
    let all: BTreeSet<_> = objects.map(meaning::kind_of).filter(|kind| !kind.is_empty()).collect();
    for (kinds, class, setting) in
        [(&choices.watcher_kinds, "watcher", "watcher-kinds"), (&choices.target_kinds, "target", "target-kinds")]
    {
        if let Some(kind) = kinds.iter().find(|kind| !give_class(level, kind, class)) {
            let why = format!("no object is of the kind {}; there are {}", quoted(kind), listed(all.iter().cloned()));
            return Err(Error::usage(why).hint(setting, "choose among those").among(all));
        }
    }
    man_patrols(level);
    let_sight_through(level);
    Ok(())
}

/// Its name or its class, unless that says no more than a message will, and its id.
fn title(object: &Object) -> String {
    let named = object.properties.iter().rfind(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, name)| name);
    let mut labels = [&object.name].into_iter().chain(named).chain([&object.class]);
    let label =
        labels.find(|label| !matches!(&*label.to_lowercase(), "" | "watcher" | "target")).map(|label| quoted(label));
    label.into_iter().chain(object.id.map(|id| format!("(object {id})"))).collect::<Vec<_>>().join(" ")
}

/// Gives a class to each object that has `kind` as its own, as its name or as that of its layer. Tells whether
/// any has.
fn give_class(level: &mut Level, kind: &str, class: &str) -> bool {
    let (wanted, mut is_found) = (meaning::kind(kind), false);
    for layer in &mut level.layers {
        let is_the_layer = meaning::kind(layer.name()) == wanted;
        for object in layer.objects.iter_mut().filter(|object| object.form != Some(Form::Text)) {
            if is_the_layer || [&object.class, &object.name].iter().any(|label| meaning::kind(label) == wanted) {
                // So that the same kind can be listed twice.
                object.name = std::mem::replace(&mut object.class, class.into());
                is_found = true;
            }
        }
    }
    is_found && !wanted.is_empty()
}

/// The ids that a watcher gives as its patrol. An empty link is 0, and "patrol speed" is no link.
fn links(watcher: &Object) -> impl Iterator<Item = u32> {
    let is_link = |name: &str| {
        let words = words(name);
        has_word(&words, WAYS) && !has_word(&words, &["speed", "pause", "wait", "time", "radius", "index"])
    };
    watcher
        .properties
        .iter()
        .filter(move |own| is_link(&own.0))
        .filter_map(|own| own.1.parse().ok())
        .filter(|&id| id > 0)
}

/// Makes a watcher of each line that one points at, with its gaze, and of each that is called a patrol.
fn man_patrols(level: &mut Level) {
    let objects = level.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (object, layer)));
    let (mut owners, mut has_watcher) = (BTreeMap::<u32, Object>::new(), false);
    for (watcher, _) in objects.filter(|(object, layer)| meaning::of_object(object, layer) == WATCHER) {
        owners.extend(links(watcher).map(|id| (id, watcher.clone())));
        has_watcher = true;
    }
    for layer in level.layers.iter_mut().filter(|_| has_watcher) {
        let is_of_patrols = has_word(&words(layer.name()), &["patrol"]);
        for line in layer.objects.iter_mut() {
            let owner = line.id.and_then(|id| owners.get(&id));
            let is_so_called = is_of_patrols || has_word(&words(&line.label()), &["patrol"]);
            let is_line = matches!(line.form, Some(Form::Polyline(_) | Form::Polygon(_)));
            if is_line && (owner.is_some() || is_so_called && meaning::named(&line.class).is_none()) {
                line.properties.splice(..0, owner.into_iter().flat_map(|owner| owner.properties.clone()));
                line.class = "guard".into();
            } else if !is_line {
                let walks = links(line).last();
                line.walks = walks;
            }
        }
    }
}

/// A layer, an object or a tile that is called a window or the like is seen through, unless it says otherwise.
fn let_sight_through(level: &mut Level) {
    let clear = |label: &str, properties: &mut Properties| {
        let words = words(label);
        // In "window wall" and "bar table" it only tells what kind of thing.
        let last = &words[words.len().saturating_sub(1)..];
        let is_clear = has_word(last, SEE_THROUGH) && last != ["bar"] || has_word(last, SUNKEN);
        if is_clear && !has_word(&words, &["wall"]) && blocks_sight(properties).is_none() {
            properties.push(("opaque".into(), "false".into()));
        }
    };
    for layer in &mut level.layers {
        clear(layer.own.names.last().map_or("", |name| name), &mut layer.own.properties);
        layer.objects.iter_mut().for_each(|object| clear(&meaning::kind_of(object), &mut object.properties));
    }
    for set in &mut level.tilesets {
        Rc::make_mut(&mut set.tiles).values_mut().for_each(|tile| clear(&tile.class, &mut tile.properties));
    }
}

/// The question to ask if objects that were taken for nothing may be watchers. A designer who has called some
/// "watcher", or listed the kinds, has told them apart.
pub(super) fn doubt(level: &Level) -> Option<Message> {
    let layers = || level.layers.iter().filter(|layer| !naming::is_leftover(layer));
    let objects = || layers().flat_map(|layer| layer.objects.iter().map(move |object| (object, layer)));
    let may_watch = |object: &Object| {
        let words = words(&meaning::kind_of(object));
        (has_word(&words, FOES) || has_word(&words, WATCHERS)) && !has_word(&words, PLACES)
    };
    if objects().any(|(object, _)| meaning::kind_of(object) == "watcher") {
        return None;
    }
    let strangers = objects().filter(|(object, layer)| {
        meaning::of_object(object, layer).is_none() && object.form != Some(Form::Text) && may_watch(object)
    });
    let kinds: BTreeSet<_> = strangers.map(|(object, _)| meaning::kind_of(object)).collect();
    let question = Message::new(format!("the objects {} may be watchers", listed(kinds.iter().cloned())));
    let known = objects().filter(|(object, layer)| meaning::of_object(object, layer) == WATCHER);
    let choices: BTreeSet<_> = known.map(|(object, _)| meaning::kind_of(object)).chain(kinds.iter().cloned()).collect();
    (!kinds.is_empty()).then(|| question.hint("watcher-kinds", "list the kinds that are, such as guard").among(choices))
}
