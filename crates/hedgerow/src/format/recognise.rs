//! Finding the row of the table that reads a file.

use std::borrow::Cow;

use super::{
    Format,
    context::{Context, ReadOptions},
    dialects::{
        json::syntax::{JsonText, is_json},
        signatures,
    },
    row::{ReadFrom, Row},
    table::TABLE,
    text,
    text::{
        decode::{Decoded, not_utf8},
        plain, prose,
    },
};
use crate::{
    base::error::{Error, Place, Result},
    model::draft::Found,
};

/// The rows that may read a file.
struct Shortlist {
    rows: Vec<&'static Row>,
    is_named: bool,
}

impl Shortlist {
    fn new(from: Option<Format>, options: &ReadOptions) -> Self {
        let suits = |row: &&Row| match from {
            Some(name) => row.answers_to(name),
            None => !(row.has_own_walls && options.wall.is_some()),
        };
        Self { rows: TABLE.iter().filter(suits).collect(), is_named: from.is_some() }
    }

    /// Each way of reading, and whether it has to take the file since no other is left.
    fn readings(&self) -> impl Iterator<Item = (&'static ReadFrom, bool)> {
        (1..).zip(&self.rows).map(|(number, row)| (&row.reading, self.is_named && number == self.rows.len()))
    }
}

pub(super) fn read(bytes: &[u8], from: Option<Format>, context: &mut Context<'_>) -> Result<Found> {
    if bytes.is_empty() {
        return Err(text::empty());
    }
    if let Some(format) = from.filter(|format| matches!(format.row().reading, ReadFrom::None)) {
        return Err(Error::input(format!(
            "the {format} format cannot be read; use the maze's json, or a picture of it"
        )));
    }
    let shortlist = Shortlist::new(from, context.options);
    for (reading, is_last) in shortlist.readings() {
        match reading {
            ReadFrom::Bytes(is, read) if is_last || is(bytes) => return read(bytes, context),
            ReadFrom::Encoded(is, decode) if is(bytes) => {
                let art = decode(bytes);
                if is_markup(&art) {
                    return Err(not_utf8(Place { line: 1, column: 1 }));
                }
                return read_plain(&art, &shortlist, context);
            }
            ReadFrom::Workbook(is, as_table) if is(bytes) => {
                let table = as_table(bytes, context)?;
                let found = read_plain(&table, &shortlist, context)?;
                // Its walls may be colours.
                let is_all_floor = matches!(&found, Found::Map(map) if map.floor.count() as u64 == map.size().area());
                let is_filled =
                    table.split([',', '\n']).any(|value| [".", "0", "X", "x", "-", "_"].contains(&value.trim()));
                return if is_all_floor && !is_filled { Err(signatures::has_no_walls()) } else { Ok(found) };
            }
            _ => {}
        }
    }

    let decoded = Decoded::new(bytes)?;
    // A fence inside markup is just text, and markup inside a fence is read.
    let source = if is_markup(&decoded.text) { Cow::from(&*decoded.text) } else { text::unfenced(&decoded.text) };
    for (reading, is_last) in shortlist.readings() {
        if let ReadFrom::Markup(is, read) = reading
            && (is_last || is(&source))
        {
            decoded.check()?;
            return read(&source, context);
        }
    }
    let json_readings: Vec<_> =
        shortlist.readings().filter(|(reading, _)| matches!(reading, ReadFrom::Json(..))).collect();
    if json_readings.iter().any(|&(_, is_last)| is_last || is_json(&source)) {
        decoded.check()?;
        let json = JsonText::new(&source)?;
        for (reading, is_last) in json_readings {
            if let ReadFrom::Json(is, read) = reading
                && (is_last || is(&json))
            {
                return read(&json, context);
            }
        }
    }
    read_plain(&decoded.text, &shortlist, context)
}

fn is_markup(text: &str) -> bool {
    signatures::is_xml(text) || is_json(text)
}

fn read_plain(text: &str, shortlist: &Shortlist, context: &mut Context<'_>) -> Result<Found> {
    let whole = plain::cleaned(text)?;
    let source = text::unfenced(&whole);
    let lines = text::lines(&source)?;
    for (reading, is_last) in shortlist.readings() {
        match reading {
            ReadFrom::Lines(is, read) if is_last || is(&lines) => return read(&lines, context),
            ReadFrom::Plain(is, read) if is_last || is(&source) => return read(&source, context),
            _ => {}
        }
    }
    let body = prose::body(lines, &mut context.notes)?;
    for (reading, is_last) in shortlist.readings() {
        if let ReadFrom::Art(is, read) = reading
            && (is_last || is(&body))
        {
            return read(body, context);
        }
    }
    unreachable!("the last row of a shortlist takes any file")
}
