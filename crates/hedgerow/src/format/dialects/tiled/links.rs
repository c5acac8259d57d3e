//! What a Tiled map keeps in other files, and what an object inherits: first from its template, then
//! from its tile, then from its class in the project, and lastly from its layer and groups.

use std::{collections::BTreeMap, path::Path, rc::Rc};

use super::{
    level::{Level, Object, Properties, Template, Tileset, resolve_tile},
    project::Classes,
    tmj, tmx,
};
use crate::{
    base::{
        error::{Result, quoted},
        hint::Message,
    },
    format::{linked::Shelf, text::decode::Decoded},
};

/// What the parser for XML or for JSON makes of a file, if it is there and can be read.
fn parsed<T>(name: &str, shelf: Shelf<'_>, [xml, json]: [fn(&str) -> Result<T>; 2]) -> Option<T> {
    let bytes = shelf.load(name)?;
    let decoded = Decoded::new(&bytes).ok()?;
    decoded.check().ok()?;
    if decoded.text.trim_start().starts_with('<') { xml(&decoded.text) } else { json(&decoded.text) }.ok()
}

fn fill_tileset(tileset: &mut Tileset, shelf: Shelf<'_>, classes: &Classes, notes: &mut Vec<Message>) {
    read_tileset(tileset, shelf, notes);
    classes.fill(&tileset.class, &mut tileset.properties);
    Rc::make_mut(&mut tileset.tiles).values_mut().for_each(|tile| classes.fill(&tile.class, &mut tile.properties));
}

/// Reads the file of a tileset that has one.
fn read_tileset(tileset: &mut Tileset, shelf: Shelf<'_>, notes: &mut Vec<Message>) {
    let Some(name) = &tileset.source else { return };
    match parsed(name, shelf, [tmx::tileset, tmj::tileset]) {
        Some(whole) => {
            let beside = |file: &String| Path::new(name).with_file_name(file).to_string_lossy().into_owned();
            let files = whole.files.iter().map(beside).chain([name.clone()]).collect();
            *tileset = Tileset { first_id: tileset.first_id, source: None, files, ..whole };
        }
        None => {
            let note = Message::new(format!(
                "the tileset {}, which could not be read, makes no wall, watcher, target or end",
                quoted(name)
            ));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
}

/// The object of a template, with its tile.
fn read_template(name: &str, shelf: Shelf<'_>, classes: &Classes, notes: &mut Vec<Message>) -> Option<Object> {
    let path = shelf.path_of(name);
    let Some(Template { mut object, mut tileset }) = parsed(name, shelf, [tmx::template, tmj::template]) else {
        notes.push(Message::new(format!(
            "the template {}, which could not be read, makes no wall, watcher, target or end",
            quoted(name)
        )));
        return None;
    };
    if let Some(tileset) = &mut tileset {
        fill_tileset(tileset, Shelf { folder: path.as_deref().and_then(Path::parent), ..shelf }, classes, notes);
    }
    object.tile = object.tile_id.map(|id| Rc::new(resolve_tile(tileset.as_slice(), id)));
    Some(object)
}

fn inherit(object: &mut Object, class: &str, properties: &Properties) {
    if object.class.is_empty() {
        object.class = class.into();
    }
    object.properties.splice(..0, properties.iter().cloned());
}

/// Returns a file that objects need, and that could not be read.
pub(super) fn follow(
    level: &mut Level,
    shelf: Shelf<'_>,
    classes: &Classes,
    notes: &mut Vec<Message>,
) -> Option<String> {
    level.tilesets.iter_mut().for_each(|tileset| fill_tileset(tileset, shelf, classes, notes));
    let (mut templates, mut tiles) = (BTreeMap::new(), BTreeMap::new());
    for layer in &mut level.layers {
        classes.fill(&layer.own.class, &mut layer.own.properties);
        for object in &mut layer.objects {
            if let Some(id) = object.tile_id {
                object.tile =
                    Some(Rc::clone(tiles.entry(id).or_insert_with(|| Rc::new(resolve_tile(&level.tilesets, id)))));
            }
            if let Some(name) = object.template.take()
                && let Some(template) =
                    templates.entry(name).or_insert_with_key(|name| read_template(name, shelf, classes, notes))
            {
                inherit(object, &template.class, &template.properties);
                if object.name.is_empty() {
                    object.name.clone_from(&template.name);
                }
                object.width = object.width.or(template.width);
                object.height = object.height.or(template.height);
                object.rotation = object.rotation.or(template.rotation);
                object.form = object.form.take().or_else(|| template.form.clone());
                object.tile = object.tile.take().or_else(|| template.tile.clone());
            }
            if let Some(tile) = object.tile.clone() {
                inherit(object, &tile.class, &tile.properties);
            }
            classes.fill(&object.class, &mut object.properties);
            // The layer's class is weighed after the object's name, in `meaning`.
            inherit(object, "", &layer.own.properties);
        }
    }
    let mut objects = level.layers.iter().flat_map(|layer| &layer.objects);
    level.files.extend(templates.keys().cloned());
    let unread_template = templates.into_iter().find_map(|(name, template)| template.is_none().then_some(name));
    unread_template.or_else(|| objects.find_map(|object| object.tile.as_ref()?.unread.clone()))
}
