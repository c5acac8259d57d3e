//! The JSON formats: telling them apart by their keys.

pub(crate) mod foreign;
pub(crate) mod graph;
pub(crate) mod native;

use std::{collections::BTreeMap, io::Write};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    format::{dialects::symbols::nested::read_nested, reader::Context},
    model::draft::Found,
};

/// Whether the text opens an object, or lists that hold objects. Lists of plain rows have a
/// reader of their own, which is less strict.
pub(crate) fn is_json(source: &str) -> bool {
    let inside = source.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']) || rest.trim().is_empty())
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T> {
    serde_json::from_str(source).map_err(|error| {
        let text = error.to_string();
        let cause: String =
            text.split(" at line ").next().unwrap_or_default().chars().filter(|c| !c.is_control()).take(160).collect();
        let way_out = match error.is_eof() {
            true => "the file may be cut short",
            false if cause == "trailing characters" => "if it holds a maze on each line, give one line",
            false => "correct it",
        };
        Error::input(format!("the JSON cannot be read here ({cause}); {way_out}"))
            .at(error.line(), error.column().max(1))
    })
}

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

/// Writes `,"key":[...]` on a new line.
fn write_positions(out: &mut dyn Write, key: &str, positions: impl IntoIterator<Item = Pos>) -> Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (i, pos) in positions.into_iter().enumerate() {
        write!(out, "{}[{pos}]", if i == 0 { "" } else { ", " })?;
    }
    Ok(write!(out, "]")?)
}
