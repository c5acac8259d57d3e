//! What a Tiled map keeps in other files: tilesets, and templates of objects.

use std::collections::BTreeMap;

use super::{
    level::{Level, Tileset},
    tmj, tmx,
};
use crate::{
    base::{
        error::{Result, quoted},
        hint::Message,
    },
    format::{context::Context, input::load, text::decode::Decoded},
};

/// The bits of a tile id that say how it is flipped.
const FLIPS: u32 = 0xf000_0000;

/// What the parser for XML or for JSON makes of a file, if it is there and can be read.
fn parsed<T>(name: &str, context: &Context<'_>, [xml, json]: [fn(&str) -> Result<T>; 2]) -> Option<T> {
    let path = context.options.folder.as_ref()?.join(name);
    let bytes = path.is_file().then(|| load(&path))?.ok()?;
    let decoded = Decoded::new(&bytes);
    decoded.check().ok()?;
    let source = decoded.text;
    if source.trim_start().starts_with('<') { xml(&source) } else { json(&source) }.ok()
}

/// Fills in the tilesets, and what each object takes from its template and its tile.
pub(super) fn follow(level: &mut Level, context: &mut Context<'_>) {
    let mut classes = BTreeMap::new();
    for tileset in &mut level.tilesets {
        if let Some(whole) =
            tileset.source.as_ref().and_then(|name| parsed(name, context, [tmx::tileset, tmj::tileset]))
        {
            *tileset = Tileset { first_id: tileset.first_id, source: None, ..whole };
        }
        classes.extend(tileset.classes.iter().map(|(id, class)| (id.saturating_add(tileset.first_id), class.clone())));
    }
    let mut templates = BTreeMap::new();
    for object in level.layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        if let Some(class) =
            object.tile.and_then(|id| classes.get(&(id & !FLIPS))).filter(|_| object.labels[0].is_empty())
        {
            object.labels[0].clone_from(class);
        }
        let Some(name) = object.template.take() else { continue };
        let Some(template) =
            templates.entry(name).or_insert_with_key(|name| parsed(name, context, [tmx::template, tmj::template]))
        else {
            continue;
        };
        let labels = object.labels.iter_mut().zip(&template.labels);
        labels.filter(|(own, _)| own.is_empty()).for_each(|(own, given)| own.clone_from(given));
        object.size = if object.size == (0.0, 0.0) { template.size } else { object.size };
        object.tile = object.tile.or(template.tile);
        object.is_rectangle &= template.is_rectangle;
        object.properties.splice(..0, template.properties.iter().cloned());
    }
    if let Some((name, _)) = templates.iter().find(|(_, template)| template.is_none()) {
        context.notes.push(Message::new(format!(
            "the template {}, which could not be read, makes no watcher, target or end",
            quoted(name)
        )));
    }
}
