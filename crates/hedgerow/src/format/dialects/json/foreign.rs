//! JSON that other programs wrote: an object that holds a matrix, or cells with their walls, and
//! perhaps the ends.

use serde_json::Value;

use super::{
    cells,
    cells::{named_position, number},
    syntax::{JsonText, is_json, offset_of, parse_within},
};
use crate::{
    base::{
        error::{Result, quoted},
        hint::Message,
        pos::Pos,
    },
    format::{
        context::Context,
        dialects::symbols::nested::{is_nested, read_nested},
    },
    model::draft::Found,
};

const GRID_KEYS: &[&str] = &["maze", "grid", "map", "tiles", "cells", "matrix", "board", "layout", "data"];
const PEOPLE_KEYS: &[&str] = &["watchers", "guards", "cameras", "sentries", "enemies", "targets", "loot"];
const START_KEYS: &[&str] = &["start", "entry", "entrance"];
const GOAL_KEYS: &[&str] = &["goal", "end", "exit", "finish"];

pub(crate) fn read(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let JsonText { text: source, keys } = json;
    if source.trim_start().starts_with('[') {
        return cells::read(source, json, context);
    }
    let find = |names: &[&str]| {
        names
            .iter()
            .find_map(|name| keys.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)))
            .map(|(key, raw)| (key, raw.get()))
    };
    let is_rows = |raw: &str| raw.starts_with('[') && (is_json(raw) || is_nested(raw));
    let Some((_, rows)) = GRID_KEYS.iter().filter_map(|&key| find(&[key])).find(|(_, raw)| is_rows(raw)) else {
        let some: Vec<_> = keys.keys().take(6).map(|key| quoted(key)).collect();
        return Err(json.place(source).error(format!(
            "this JSON holds no maze that can be recognised (its keys: {}); put the rows under \"maze\" or \"grid\"",
            some.join(", ")
        )));
    };
    let mut found = if is_json(rows) {
        cells::read(rows, json, context)?
    } else {
        read_nested(source, offset_of(rows, source), None, context)?
    };

    if let (Found::Map(map), Some((key, _))) = (&mut found, find(PEOPLE_KEYS).filter(|(_, raw)| raw.len() > "[]".len()))
    {
        let why =
            format!("the key {} may hold watchers or targets, and only the rows of this file are read", quoted(key));
        map.from_file.lost_people =
            Some(Message::new(why).advice("write them into the rows as T and S").advice("save a native document"));
    }

    for (end, names, given) in [("start", START_KEYS, context.options.start), ("goal", GOAL_KEYS, context.options.goal)]
    {
        let Some((key, raw)) = find(names).filter(|(_, raw)| given.is_none() && *raw != "null") else { continue };
        let value: Value = parse_within(raw, source)?;
        let is_free = |pos: &Pos| match &found {
            Found::Maze(draft) => draft.grid.contains(*pos),
            Found::Map(map) => map.end_at(end, *pos).is_ok(),
        };
        // A bare pair is [x, y] in some programs and [row, column] in others.
        let mut readings: Vec<_> = match value.as_array().map(Vec::as_slice) {
            Some([a, b]) => number(a)
                .zip(number(b))
                .into_iter()
                .flat_map(|(a, b)| [Pos::new(a, b), Pos::new(b, a)])
                .filter(is_free)
                .collect(),
            _ => named_position(&value).into_iter().collect(),
        };
        readings.dedup();
        let [pos] = readings[..] else {
            return Err(json
                .place(raw)
                .error(format!("{} does not name just one open place, as x,y or as row,column", quoted(key)))
                .hint(end, "give that end"));
        };
        match (&mut found, end) {
            (Found::Maze(draft), "start") => draft.start = Some(pos),
            (Found::Maze(draft), _) => draft.goals = vec![pos],
            (Found::Map(map), "start") => map.set_start(pos)?,
            (Found::Map(map), _) => map.set_goals(&[pos])?,
        }
    }
    Ok(found)
}
