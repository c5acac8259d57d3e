//! From a table of symbols and its legend to a map.

use super::{
    bits,
    census::{Census, FLOORS, letter},
    empty,
    legend::{Legend, Role},
    polarity,
    table::{Alphabet, Symbol, Table},
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    format::{
        context::{Context, Purpose, RowPlace},
        marks::{MOST_OF_AN_END, Mark, Marks},
    },
    model::{
        contract::contract,
        draft::Found,
        map::{Map, Piece, Terrain, gaze::Gaze},
        maze::in_reading_order,
    },
};

pub(crate) fn interpret(table: &Table, named: Option<Alphabet>, context: &mut Context<'_>) -> Result<Found> {
    if table.ids.is_empty() {
        return Err(crate::format::text::empty());
    }
    if !context.is_named && context.options.wall.is_none() {
        bits::check(table, context)?;
    }
    let legend = Legend::of(table, None, named, context)?;
    build(table, &legend, named, context)
}

/// Whether each tile is drawn two characters wide, as walls of `██` are.
fn is_doubled(table: &Table, legend: &Legend, named: Option<Alphabet>) -> bool {
    let is_wall = |id: &u8| legend.roles[usize::from(*id)] == Role::Wall;
    let in_pairs = |row: &[u8]| row.chunks(2).all(|pair| is_wall(&pair[0]) == pair.get(1).is_some_and(is_wall));
    // What is doubled both ways is just a map with thick walls.
    let is_tall = || {
        table.rows.len().is_multiple_of(2)
            && (0..table.rows.len() / 2)
                .all(|y| table.row(2 * y).iter().map(is_wall).eq(table.row(2 * y + 1).iter().map(is_wall)))
    };
    let is_meant = named == Some(Alphabet::Blocks) || named.is_none() && legend.has_block_walls && !is_tall();
    is_meant && !table.is_delimited && table.all_rows().all(in_pairs)
}

/// For each symbol, whether it was taken for floor though it is so rare that it may mark an end.
fn odd_symbols(table: &Table, legend: &Legend) -> Vec<bool> {
    let is_open = |role: &Role| matches!(role, Role::Floor | Role::Route);
    let open: usize =
        table.symbols.iter().zip(&legend.roles).filter(|(_, role)| is_open(role)).map(|(own, _)| own.count).sum();
    let is_odd = |(symbol, role): (&Symbol, &Role)| {
        let is_usual =
            letter(symbol).is_some_and(|c| FLOORS.contains(c) || c == '1' || legend.has_pieces && "Xx".contains(c));
        is_open(role) && !is_usual && symbol.count <= MOST_OF_AN_END && 2 * symbol.count < open
    };
    table.symbols.iter().zip(&legend.roles).map(is_odd).collect()
}

pub(super) fn build(
    table: &Table,
    legend: &Legend,
    named: Option<Alphabet>,
    context: &mut Context<'_>,
) -> Result<Found> {
    let scale = if is_doubled(table, legend, named) { 2 } else { 1 };
    let is_wall = |id: &u8| legend.roles[usize::from(*id)] == Role::Wall;
    let columns = table.width();
    if let Some(y) = table.all_rows().position(|row| row.len() < columns).filter(|_| !legend.has_blank_floor) {
        let (place, length) = (table.place(table.row(y).len(), y), table.row(y).len());
        if table.is_delimited || legend.has_pieces || !table.ids.iter().any(is_wall) {
            return Err(place.error(format!(
                "this row has {length} tiles, and another has {columns}; make them all the same length"
            )));
        }
        context
            .notes
            .push(Message::new(format!("the tiles missing from short rows, as on line {}, are wall", place.line)));
    }
    let floor_rows = empty::floor_rows(table, legend, &mut context.notes)?;

    let mut map = Map::solid(columns.div_ceil(scale) as u64, (table.rows.len() + floor_rows.len()) as u64)?;
    let (mut marks, is_odd) = (Marks::default(), odd_symbols(table, legend));
    for (earlier, before) in floor_rows.iter().enumerate() {
        map.floor.fill(map.frame.row(before + earlier), u64::MAX);
    }
    for (index, row) in table.all_rows().enumerate() {
        let y = index + floor_rows.partition_point(|&before| before <= index);
        if context.options.keeps_all && scale == 1 {
            let pitch = table.place(1, index).column - table.place(0, index).column;
            context.rows.push(RowPlace { y: y as u32, place: table.place(0, index), pitch });
        }
        if legend.has_blank_floor {
            map.floor.fill(map.frame.at(row.len().div_ceil(scale), y)..map.frame.row(y).end, u64::MAX);
        }
        for (x, &id) in row.iter().enumerate() {
            let (role, pos) = (legend.roles[usize::from(id)], Pos::at(x / scale, y));
            map.floor.put(map.frame.at(x / scale, y), role != Role::Wall);
            if is_odd[usize::from(id)] {
                let symbol = table.symbols[usize::from(id)].name.chars().next().unwrap_or(' ');
                marks.strangers.push(Mark { symbol, pos, place: table.place(x, index) });
            }
            match role {
                Role::Wall | Role::Floor => {}
                Role::Reserved => map.set_terrain(pos, Terrain::Reserved)?,
                Role::Route => map.walk.put(&map.frame, map.node(pos), true)?,
                Role::Facing(facing) => map.set_watcher(pos, Gaze::new().facing(facing))?,
                Role::Piece(piece) => map.set_piece(pos, Some(piece))?,
                Role::End(end) => {
                    let symbol = table.symbols[usize::from(id)].name.chars().next().unwrap_or(' ');
                    marks.add(end, Mark { symbol, pos, place: table.place(x, index) })?;
                }
            }
        }
        context.meter.advance(row.len() / 2)?;
    }
    let (start, goals) = marks.settle(context.options)?;
    if let Some(start) = start.or_else(|| lone_target(&map, table, context)) {
        map.set_start(start)?;
    }
    map.set_goals(&in_reading_order(&goals))?;
    if legend.has_ones_by_custom && context.options.purpose == Purpose::Solve {
        polarity::check(&map, context.given, table.place(0, 0))?;
    }
    if scale == 2 && map.pieces.is_empty() && map.reserved.0.is_none() && !legend.has_pieces {
        if let Some(draft) = contract(&map)? {
            return Ok(Found::Maze(draft));
        }
        context.notes.push(Message::new("each tile is two characters wide").see("from=tiles"));
    }
    Ok(Found::Map(map))
}

/// Among the letters of `tiles`, `S` is always a target. But one `S` with a goal that is lettered
/// otherwise than `B` is the best guess for a start that is not marked.
fn lone_target(map: &Map, table: &Table, context: &mut Context<'_>) -> Option<Pos> {
    let mut targets = map.all(Piece::Target);
    let (Some(target), None) = (targets.next(), targets.next()) else { return None };
    if context.options.purpose != Purpose::Solve || context.options.start.is_some() || !Census(table).has("GgEeFf") {
        return None;
    }
    context.notes.push(Message::new(format!("the start is {target}, the one target")).see("start"));
    Some(target)
}
