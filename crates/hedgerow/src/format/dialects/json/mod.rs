//! The JSON formats: telling them apart by their keys.

pub(crate) mod foreign;
pub(crate) mod graph;
pub(crate) mod native;
pub(crate) mod syntax;

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use self::syntax::{is_json, parse};
use crate::{
    base::error::Result,
    format::{context::Context, dialects::symbols::nested::read_nested},
    model::draft::Found,
};

pub(crate) fn read(source: &str, context: &mut Context<'_>) -> Result<Found> {
    if source.trim_start().starts_with('[') {
        return if is_json(source) { foreign::read_cells(&parse(source)?) } else { read_nested(source, 0, context) };
    }
    let keys: BTreeMap<String, &RawValue> = parse(source)?;
    let has = |key| keys.contains_key(key);
    if has("format") && has("kind") {
        native::read(source, keys["format"].get(), context)
    } else if has("nodes") && (has("edges") || has("links")) {
        graph::read(source)
    } else if has("layers") && (has("tilesets") || has("tilewidth")) {
        context.tiled(source)
    } else {
        foreign::read(source, &keys, context)
    }
}
