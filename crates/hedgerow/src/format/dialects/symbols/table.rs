//! Rows of symbols, before it is known what they mean.

use crate::base::{
    error::{Place, Result},
    memory,
};

/// A distinct character or token.
pub(crate) struct Symbol {
    pub name: String,
    pub count: usize,
    pub first: Place,
}

pub(crate) struct TableRow {
    start: usize,
    /// The place of its first symbol, and the columns from one symbol to the next.
    place: Place,
    pitch: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct EmptyLine {
    /// The row that follows it.
    pub before: usize,
    pub number: usize,
    /// Whether it is known to be a row: it has the delimiters or the spaces of one, or the size line counts it.
    pub is_row: bool,
}

/// A format of symbols that the user has named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Alphabet {
    Tiles,
    Board,
    Blocks,
    Csv,
}

/// Rows of symbols, a byte for each.
pub(crate) struct Table {
    pub symbols: Vec<Symbol>,
    /// One more than the id of each symbol that is a single ASCII character.
    pub by_ascii: [u8; 128],
    pub ids: Vec<u8>,
    pub rows: Vec<TableRow>,
    /// Whether the symbols stood between delimiters, not side by side.
    pub is_delimited: bool,
    /// The width that a size line or trailing spaces give.
    pub least_width: usize,
    /// The lines between the rows that have no symbols.
    pub empty_lines: Vec<EmptyLine>,
    /// Whether a line above the rows gave their size.
    pub has_size_line: bool,
}

pub(crate) const MOST_SYMBOLS: usize = 200;

impl Table {
    pub(crate) fn new(is_delimited: bool) -> Self {
        Self {
            symbols: Vec::new(),
            by_ascii: [0; 128],
            ids: Vec::new(),
            rows: Vec::new(),
            is_delimited,
            least_width: 0,
            empty_lines: Vec::new(),
            has_size_line: false,
        }
    }

    pub fn delimited() -> Self {
        Self::new(true)
    }

    #[cfg(test)]
    pub fn of_characters(rows: &str) -> Self {
        let mut table = Self::new(false);
        for (y, row) in rows.lines().enumerate() {
            table.start_row(y + 1).unwrap();
            row.chars().for_each(|c| table.push(&c.to_string(), Place::default()).unwrap());
        }
        table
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

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.ids[self.rows[y].start..self.rows.get(y + 1).map_or(self.ids.len(), |next| next.start)]
    }

    pub(crate) fn all_rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.rows.len()).map(|y| self.row(y))
    }

    pub(crate) fn width(&self) -> usize {
        self.all_rows().map(<[u8]>::len).max().unwrap_or(0).max(self.least_width)
    }

    pub(crate) fn place(&self, x: usize, y: usize) -> Place {
        let TableRow { place, pitch, .. } = self.rows[y];
        Place { column: place.column + x * pitch, ..place }
    }
}
