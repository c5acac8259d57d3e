//! JSON that other programs wrote: an object that holds a matrix, or cells with their walls, and
//! perhaps the ends.

use serde_json::Value;

use super::syntax::{JsonText, is_json, parse};
use crate::{
    base::{
        error::{Error, Result, quoted},
        pos::Pos,
    },
    format::{
        context::Context,
        dialects::symbols::nested::{is_nested, read_nested},
    },
    model::{
        draft::Found,
        lattice::{Lattice, extent},
    },
};

const GRID_KEYS: &[&str] = &["maze", "grid", "map", "tiles", "cells", "matrix", "board", "layout", "data"];
const START_KEYS: &[&str] = &["start", "entry", "entrance"];
const GOAL_KEYS: &[&str] = &["goal", "end", "exit", "finish"];
const SIDE_KEYS: [&[&str]; 4] =
    [&["north", "top", "up", "n"], &["east", "right", "e"], &["south", "bottom", "down", "s"], &["west", "left", "w"]];

fn field<'a>(object: &'a Value, names: &[&str]) -> Option<&'a Value> {
    object.as_object()?.iter().find(|(key, _)| names.contains(&key.to_lowercase().as_str())).map(|(_, value)| value)
}

pub(crate) fn number(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// A position whose axes are named.
fn named_position(object: &Value) -> Option<Pos> {
    Some(Pos::new(number(field(object, &["x", "col", "column", "c"])?)?, number(field(object, &["y", "row", "r"])?)?))
}

pub(crate) fn read(json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let JsonText { text: source, keys } = json;
    if source.trim_start().starts_with('[') {
        return read_cells(&parse(source)?);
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
        return Err(Error::input(format!(
            "this JSON holds no maze that can be recognised (its keys: {}); put the rows under \"maze\" or \"grid\"",
            some.join(", ")
        )));
    };
    let mut found = if is_json(rows) {
        read_cells(&parse(rows)?)?
    } else {
        read_nested(source, rows.as_ptr().addr() - source.as_ptr().addr(), None, context)?
    };

    for (end, names, given) in [("start", START_KEYS, context.options.start), ("goal", GOAL_KEYS, context.options.goal)]
    {
        let Some((key, raw)) = find(names).filter(|(_, raw)| given.is_none() && *raw != "null") else { continue };
        let value: Value = parse(raw)?;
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
            return Err(Error::input(format!(
                "{} does not name just one open place, as x,y or as row,column",
                quoted(key)
            ))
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

/// Objects with a truth value for each side, in rows or each with its position. Whether true is a
/// wall or a passage is told from the outer wall.
pub(super) fn read_cells(rows: &Value) -> Result<Found> {
    let mut cells = Vec::new();
    for (y, row) in rows.as_array().into_iter().flatten().enumerate() {
        for (x, cell) in row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice).iter().enumerate() {
            let sides = field(cell, &["walls"]).unwrap_or(cell);
            let flag = |side: usize| {
                field(sides, SIDE_KEYS[side]).and_then(|flag| flag.as_bool().or(number(flag).map(|flag| flag != 0)))
            };
            let flags = (0..4).try_fold(0, |flags, side| Some(flags | u8::from(flag(side)?) << side));
            let found = named_position(cell).or(row.is_array().then(|| Pos::at(x, y))).zip(flags);
            cells.push(found.ok_or_else(|| Error::input(format!("entry {x} of row {y} should have a position, and true or false for north, east, south and west; correct it")))?);
        }
    }
    let (width, height) = extent(cells.iter().map(|cell| cell.0))?;
    let outer: Vec<_> = cells
        .iter()
        .flat_map(|&(pos, flags)| [(pos.y == 0).then_some(flags & 1), (pos.x == 0).then_some(flags >> 3)])
        .flatten()
        .collect();
    let flip = if outer.iter().filter(|&&flag| flag == 1).count() * 2 >= outer.len() { 0 } else { 15 };
    Ok(Found::Maze(
        Lattice::from_cells(width, height, cells.into_iter().map(|(pos, flags)| Ok((pos, flags ^ flip, None))))?
            .finish()?,
    ))
}
