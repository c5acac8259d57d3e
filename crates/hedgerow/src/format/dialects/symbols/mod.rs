//! Text with one symbol for each tile: tile characters, matrices and boards.
//!
//! `split` and `nested` cut the text into a [`Table`], `legend` decides what each symbol means,
//! and this file builds the map.

mod legend;
pub(crate) mod nested;
mod split;

use self::legend::{Legend, Role};
use crate::{
    base::{
        error::{Place, Result},
        hint::Message,
        memory,
        pos::Pos,
    },
    format::{
        Format,
        marks::{Mark, Marks},
        reader::Context,
        text::Line,
    },
    model::{
        contract::contract,
        draft::Found,
        map::{Map, Terrain, gaze::Gaze},
        maze::in_reading_order,
    },
};

/// A distinct character or token.
struct Symbol {
    name: String,
    count: usize,
    first: Place,
}

struct TableRow {
    start: usize,
    /// The place of its first symbol, and the columns from one symbol to the next.
    place: Place,
    pitch: usize,
}

/// Rows of symbols, a byte for each.
pub(crate) struct Table {
    symbols: Vec<Symbol>,
    /// One more than the id of each symbol that is a single ASCII character.
    by_ascii: [u8; 128],
    ids: Vec<u8>,
    rows: Vec<TableRow>,
    /// Whether the symbols stood between delimiters, not side by side.
    is_delimited: bool,
    /// The width that a size line or trailing spaces give.
    least_width: usize,
    /// The rows before which a blank line was left out.
    blank_before: Vec<usize>,
}

const MOST_SYMBOLS: usize = 200;

impl Table {
    fn new(is_delimited: bool) -> Self {
        Self {
            symbols: Vec::new(),
            by_ascii: [0; 128],
            ids: Vec::new(),
            rows: Vec::new(),
            is_delimited,
            least_width: 0,
            blank_before: Vec::new(),
        }
    }

    pub fn delimited() -> Self {
        Self::new(true)
    }

    pub fn start_row(&mut self, line: usize) -> Result<()> {
        memory::push(&mut self.rows, TableRow { start: self.ids.len(), place: Place { line, column: 1 }, pitch: 1 })
    }

    /// Adds a symbol to the last row.
    pub fn push(&mut self, name: &str, place: Place) -> Result<()> {
        let known = match name.as_bytes() {
            &[byte] => usize::from(self.by_ascii[usize::from(byte)]).checked_sub(1),
            _ => self.symbols.iter().position(|symbol| symbol.name == name),
        };
        let id = known.unwrap_or(self.symbols.len());
        if known.is_none() {
            if id == MOST_SYMBOLS {
                return Err(place
                    .error("there are too many different symbols for a maze")
                    .advice("draw walls with '#'")
                    .hint("from", "name the format"));
            }
            self.symbols.push(Symbol { name: name.into(), count: 0, first: place });
            if let &[byte] = name.as_bytes() {
                self.by_ascii[usize::from(byte)] = id as u8 + 1;
            }
        }
        if let Some(row) = self.rows.last_mut() {
            match self.ids.len() - row.start {
                0 => row.place = place,
                1 => row.pitch = place.column.saturating_sub(row.place.column),
                _ => {}
            }
        }
        self.symbols[id].count += 1;
        memory::push(&mut self.ids, id as u8)
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.ids[self.rows[y].start..self.rows.get(y + 1).map_or(self.ids.len(), |next| next.start)]
    }

    fn all_rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.rows.len()).map(|y| self.row(y))
    }

    fn width(&self) -> usize {
        self.all_rows().map(<[u8]>::len).max().unwrap_or(0).max(self.least_width)
    }

    fn place(&self, x: usize, y: usize) -> Place {
        let TableRow { place, pitch, .. } = self.rows[y];
        Place { column: place.column + x * pitch, ..place }
    }
}

pub(crate) fn read(lines: Vec<Line<'_>>, context: &mut Context<'_>) -> Result<Found> {
    let table = split::table(lines, context)?;
    interpret(&table, context)
}

/// Art that is off its lattice, read a character a tile with `walls` as the walls.
pub(crate) fn read_as_tiles(lines: &[Line<'_>], walls: &str, context: &mut Context<'_>) -> Result<Found> {
    let table = split::characters(lines, 1, context)?;
    let legend = Legend::of(&table, Some(walls), context)?;
    build(&table, &legend, context)
}

pub(crate) fn interpret(table: &Table, context: &mut Context<'_>) -> Result<Found> {
    if table.ids.is_empty() {
        return Err(crate::format::text::empty());
    }
    let legend = Legend::of(table, None, context)?;
    build(table, &legend, context)
}

/// Whether each tile is drawn two characters wide, as walls of `██` are.
fn is_doubled(table: &Table, legend: &Legend, from: Option<Format>) -> bool {
    let is_wall = |id: &u8| legend.roles[usize::from(*id)] == Role::Wall;
    let in_pairs = |row: &[u8]| row.chunks(2).all(|pair| is_wall(&pair[0]) == pair.get(1).is_some_and(is_wall));
    // What is doubled both ways is just a map with thick walls.
    let is_tall = || {
        table.rows.len().is_multiple_of(2)
            && (0..table.rows.len() / 2)
                .all(|y| table.row(2 * y).iter().map(is_wall).eq(table.row(2 * y + 1).iter().map(is_wall)))
    };
    let is_meant = from == Some(Format::Blocks) || from.is_none() && legend.has_block_walls && !is_tall();
    is_meant && !table.is_delimited && table.all_rows().all(in_pairs)
}

fn build(table: &Table, legend: &Legend, context: &mut Context<'_>) -> Result<Found> {
    let scale = if is_doubled(table, legend, context.reader.from) { 2 } else { 1 };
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
    let is_border = |y: usize| table.row(y).iter().filter(|id| is_wall(id)).count() * 5 >= columns * 4;
    if let Some(&y) =
        table.blank_before.iter().find(|&&y| y > 2 && y + 2 < table.rows.len() && is_border(y - 1) && is_border(y))
    {
        return Err(table.place(0, y).error("a second maze begins here; keep one maze in a file"));
    }

    let mut map = Map::solid(columns.div_ceil(scale) as u64, table.rows.len() as u64)?;
    let mut marks = Marks::default();
    for (y, row) in table.all_rows().enumerate() {
        if legend.has_blank_floor {
            map.floor.fill(map.frame.at(row.len().div_ceil(scale), y)..map.frame.row(y).end, u64::MAX);
        }
        for (x, &id) in row.iter().enumerate() {
            let (role, pos) = (legend.roles[usize::from(id)], Pos::at(x / scale, y));
            map.floor.put(map.frame.at(x / scale, y), role != Role::Wall);
            match role {
                Role::Wall | Role::Floor => {}
                Role::Reserved => map.set_terrain(pos, Terrain::Reserved)?,
                Role::Route => map.walk.put(&map.frame, map.node(pos), true)?,
                Role::Facing(facing) => map.set_watcher(pos, Gaze::new().facing(facing))?,
                Role::Piece(piece) => map.set_piece(pos, Some(piece))?,
                Role::End(end) => {
                    let symbol = table.symbols[usize::from(id)].name.chars().next().unwrap_or(' ');
                    marks.add(end, Mark { symbol, pos, place: table.place(x, y) })?;
                }
            }
        }
        context.meter.advance(row.len() / 2)?;
    }
    let (start, goals) = marks.settle(context.reader)?;
    start.map(|start| map.set_start(start)).transpose()?;
    map.set_goals(&in_reading_order(&goals))?;
    if scale == 2 && map.pieces.is_empty() && map.reserved.0.is_none() && !legend.has_pieces {
        if let Some(draft) = contract(&map)? {
            return Ok(Found::Maze(draft));
        }
        context.notes.push(Message::new("each tile is two characters wide").see("from=tiles"));
    }
    Ok(Found::Map(map))
}
