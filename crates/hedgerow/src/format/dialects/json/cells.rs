//! JSON with an object for each cell or tile, in rows or each with its position. Keys are matched by
//! their letters alone, so `wall_up`, `WallUp` and `hasUpWall` are one.

use serde_json::{Value, value::RawValue};

use super::syntax::{JsonText, parse_within};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Place, Result},
        hint::Message,
        memory,
        pos::Pos,
    },
    format::context::Context,
    graph::{Graph, Sides},
    model::{
        draft::{Draft, Found},
        lattice::{Lattice, extent},
        map::Map,
    },
};

const SIDE_NAMES: [&[&str]; 4] = [
    &["north", "top", "up", "above", "n", "t", "u"],
    &["east", "right", "e", "r"],
    &["south", "bottom", "down", "below", "s", "b", "d"],
    &["west", "left", "w", "l"],
];
/// What a side's key may have before or after its name.
const SIDE_AFFIXES: &[&str] =
    &["has", "is", "can", "go", "wall", "border", "side", "edge", "open", "passage", "path", "door", "blocked"];
/// The keys under which a cell may have its sides.
const SIDE_HOLDERS: &[&str] =
    &["walls", "wall", "sides", "edges", "borders", "passages", "openings", "doors", "open", "links"];
const X_NAMES: &[&str] = &["x", "col", "column", "c"];
const Y_NAMES: &[&str] = &["y", "row", "r"];
const POSITION_AFFIXES: &[&str] = &["position", "pos", "cell", "grid", "tile", "coord", "index", "idx", "num"];
const POSITION_HOLDERS: &[&str] = &["position", "pos", "coords", "coord", "coordinates", "location"];
const WALL_NAMES: &[&str] = &["wall", "blocked", "block", "obstacle", "solid", "barrier"];
const FLOOR_NAMES: &[&str] = &["walkable", "passable", "open", "floor", "path"];
const START_NAMES: &[&str] = &["start", "entry", "entrance"];
const GOAL_NAMES: &[&str] = &["goal", "end", "exit", "finish"];
const FLAG_AFFIXES: &[&str] = &["is", "point", "node", "cell", "tile"];
const TYPE_NAMES: &[&str] = &["type", "kind", "state", "status"];

/// Whether a key is one of `names`, with any of `affixes` round it.
fn is_spelt(key: &str, names: &[&str], affixes: &[&str]) -> bool {
    let letters: String = key.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    let mut rest = &*letters;
    while !names.contains(&rest) {
        match affixes.iter().find_map(|affix| rest.strip_prefix(affix).or(rest.strip_suffix(affix))) {
            Some(shorter) => rest = shorter,
            None => return false,
        }
    }
    true
}

/// The value of the key that is one of `names`. Of several, the longest says most.
fn field<'a>(object: &'a Value, names: &[&str], affixes: &[&str]) -> Option<&'a Value> {
    let members = object.as_object()?;
    let (_, value) =
        members.iter().filter(|(key, _)| is_spelt(key, names, affixes)).max_by_key(|(key, _)| key.len())?;
    Some(value)
}

pub(super) fn number(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

fn truth(value: &Value) -> Option<bool> {
    let spelt = || value.as_str()?.to_lowercase().parse().ok();
    value.as_bool().or_else(spelt).or_else(|| number(value).filter(|&flag| flag <= 1).map(|flag| flag == 1))
}

/// A position whose axes are named.
pub(super) fn named_position(object: &Value) -> Option<Pos> {
    let holder = field(object, POSITION_HOLDERS, &[]).filter(|holder| holder.is_object()).unwrap_or(object);
    Some(Pos::new(
        number(field(holder, X_NAMES, POSITION_AFFIXES)?)?,
        number(field(holder, Y_NAMES, POSITION_AFFIXES)?)?,
    ))
}

/// The sides that are true, from keys, from four values clockwise from the top, or from a list of names.
fn sides(cell: &Value) -> Option<Sides> {
    let holder =
        field(cell, SIDE_HOLDERS, &[]).filter(|holder| holder.is_object() || holder.is_array()).unwrap_or(cell);
    let flag = |side: usize| match holder.as_array() {
        Some(items) if items.iter().all(Value::is_string) => {
            Some(items.iter().filter_map(Value::as_str).any(|name| is_spelt(name, SIDE_NAMES[side], &[])))
        }
        Some(items) => items.get(side).filter(|_| items.len() == 4).and_then(truth),
        None => field(holder, SIDE_NAMES[side], SIDE_AFFIXES).and_then(truth),
    };
    (0..4).try_fold(0, |flags, side| Some(flags | u8::from(flag(side)?) << side))
}

/// Whether an object says that it is one of `names`, by a flag or by its type.
fn says(cell: &Value, names: &[&str]) -> Option<bool> {
    let by_type = || field(cell, TYPE_NAMES, &[])?.as_str().map(|name| is_spelt(name, names, &[]));
    field(cell, names, FLAG_AFFIXES).and_then(truth).or_else(by_type)
}

/// One object of the file.
struct Entry<'a> {
    text: &'a str,
    pos: Pos,
    sides: Option<Sides>,
    is_wall: Option<bool>,
    is_start: bool,
    is_goal: bool,
}

fn entries<'a>(rows: &'a str, json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for (y, row) in parse_within::<Vec<&RawValue>>(rows, json.text)?.into_iter().enumerate() {
        let is_row = row.get().starts_with('[');
        let items = if is_row { parse_within(row.get(), json.text)? } else { vec![row] };
        for (x, text) in items.into_iter().map(RawValue::get).enumerate() {
            let cell: Value = parse_within(text, json.text)?;
            let indices = || Some(Pos::new(number(field(&cell, &["i"], &[])?)?, number(field(&cell, &["j"], &[])?)?));
            let Some(pos) = named_position(&cell).or(is_row.then(|| Pos::at(x, y))).or_else(indices) else {
                return Err(json
                    .place(text)
                    .error("this entry has no position; give it x and y, or put the entries in rows"));
            };
            let is_floor = || field(&cell, FLOOR_NAMES, FLAG_AFFIXES).and_then(truth);
            let is_wall = field(&cell, WALL_NAMES, FLAG_AFFIXES)
                .and_then(truth)
                .or_else(|| is_floor().map(|is| !is))
                .or_else(|| says(&cell, WALL_NAMES));
            let [is_start, is_goal] = [START_NAMES, GOAL_NAMES].map(|names| says(&cell, names) == Some(true));
            memory::push(&mut entries, Entry { text, pos, sides: sides(&cell), is_wall, is_start, is_goal })?;
            context.meter.advance(text.len())?;
        }
    }
    Ok(entries)
}

/// Reads the list `rows`, which is a part of `json`.
pub(super) fn read(rows: &str, json: &JsonText<'_>, context: &mut Context<'_>) -> Result<Found> {
    let mut entries = entries(rows, json, context)?;
    let placed = |error: Error| {
        let Place { line, column } = json.place(rows);
        error.at(line, column)
    };
    // Some programs count from 1.
    if entries.iter().all(|entry| entry.pos.x > 0 && entry.pos.y > 0) {
        entries.iter_mut().for_each(|entry| entry.pos = Pos::new(entry.pos.x - 1, entry.pos.y - 1));
        context.notes.push(Message::new("0,0 is what the file calls 1,1"));
    }
    let (width, height) = extent(entries.iter().map(|entry| entry.pos)).map_err(placed)?;
    let is_tiles =
        entries.iter().all(|entry| entry.sides.is_none()) && entries.iter().any(|entry| entry.is_wall.is_some());
    if let Some(entry) = entries.iter().find(|entry| entry.sides.is_none() && !is_tiles) {
        let message = "this entry should say whether it is a wall, or have true or false for north, east, south and west; correct it";
        return Err(json.place(entry.text).error(message));
    }
    let mut found = match is_tiles {
        true => Found::Map(tiles(&entries, width, height, json)?),
        false => Found::Maze(maze(&mut entries, width, height, &mut context.notes).map_err(placed)?),
    };

    let mut starts = entries.iter().filter(|entry| entry.is_start && context.options.start.is_none());
    let start = starts.next().map(|entry| entry.pos);
    if let Some(second) = starts.next() {
        return Err(json
            .place(second.text)
            .error("this is a second start")
            .advice("keep one")
            .hint("start", "give the start"));
    }
    let goals: Vec<_> =
        entries.iter().filter(|entry| entry.is_goal && context.options.goal.is_none()).map(|entry| entry.pos).collect();
    match &mut found {
        Found::Maze(draft) => (draft.start, draft.goals) = (start, goals),
        Found::Map(map) => {
            if let Some(start) = start {
                map.set_start(start).map_err(placed)?;
            }
            map.set_goals(&goals).map_err(placed)?;
        }
    }
    Ok(found)
}

fn tiles(entries: &[Entry<'_>], width: usize, height: usize, json: &JsonText<'_>) -> Result<Map> {
    let mut map = Map::solid(width as u64, height as u64)?;
    let mut given = Bits::new(map.frame.span())?;
    for entry in entries {
        if !given.insert(map.node(entry.pos)) {
            return Err(json.place(entry.text).error("this tile is given twice; keep one"));
        }
        map.floor.put(map.node(entry.pos), entry.is_wall != Some(true));
    }
    Ok(map)
}

/// Each wall is given twice, so only the right way of laying out the cells makes them agree.
fn maze(entries: &mut [Entry<'_>], width: usize, height: usize, notes: &mut Vec<Message>) -> Result<Draft> {
    let first_fault = match lattice(entries, |pos| pos, width, height) {
        Ok(lattice) => return lattice.finish(),
        Err(error) => error,
    };
    let upside_down = |pos: Pos| Pos::new(pos.x, height as u32 - 1 - pos.y);
    let transposed = |pos: Pos| Pos::new(pos.y, pos.x);
    let ways: [(&dyn Fn(Pos) -> Pos, _, _); 2] = [
        (&upside_down, (width, height), "the file counts its rows from the bottom"),
        (&transposed, (height, width), "the file gives the column first"),
    ];
    for (turn, (width, height), note) in ways {
        if let Ok(lattice) = lattice(entries, turn, width, height) {
            entries.iter_mut().for_each(|entry| entry.pos = turn(entry.pos));
            notes.push(Message::new(note));
            return lattice.finish();
        }
    }
    Err(first_fault)
}

/// Whether true is a wall or a passage is told from the outer wall.
fn lattice(entries: &[Entry<'_>], turn: impl Fn(Pos) -> Pos, width: usize, height: usize) -> Result<Lattice> {
    let cells = || entries.iter().map(|entry| (turn(entry.pos), entry.sides.unwrap_or(0)));
    let outer_sides =
        cells().flat_map(|(pos, flags)| [(pos.y == 0).then_some(flags & 1), (pos.x == 0).then_some(flags >> 3)]);
    let true_ones = outer_sides.flatten().filter(|&flag| flag == 1).count();
    let flip = if 2 * true_ones >= width + height { 0 } else { 0b1111 };
    Lattice::from_cells(width, height, cells().map(|(pos, flags)| Ok((pos, flags ^ flip, None))))
}
