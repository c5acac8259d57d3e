//! Rows in brackets: JSON arrays, and the lists and arrays of Python, numpy, C and JavaScript.
//! A row is a list of tokens, or a string with a character for each tile.

use super::{
    build::interpret,
    table::{Alphabet, Table},
    token::plain,
};
use crate::{
    base::error::{Place, Result},
    format::context::Context,
    model::draft::Found,
};

/// Where the outer bracket opens: at the start of a line, or after `name =`.
fn opening(source: &str) -> Option<usize> {
    let is_start = |at: usize| {
        let before = source[..at].trim_end_matches([' ', '\t']);
        let after = source[at + 1..].trim_start();
        (before.is_empty() || before.ends_with(['\n', '=', '('])) && after.starts_with(['[', '{', '"', '\''])
    };
    source.match_indices(['[', '{']).take(8).map(|(at, _)| at).find(|&at| is_start(at))
}

pub(crate) fn is_nested(source: &str) -> bool {
    opening(source).is_some()
}

/// Reads the first nested list at or after the byte `from`.
pub(crate) fn read_nested(
    source: &str,
    from: usize,
    named: Option<Alphabet>,
    context: &mut Context<'_>,
) -> Result<Found> {
    let start = from
        + opening(&source[from..])
            .ok_or_else(|| Place::of(source, from).error("a list of rows should begin here, as in [[1, 0], [0, 1]]"))?;
    let (mut table, mut depth) = (Table::delimited(), 0);
    let (mut rest, mut place) = (&source[start..], Place::of(source, start));
    while let Some(c) = rest.chars().next() {
        let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
        let length = match c {
            '"' | '\'' => 2 + rest[1..].find(c).ok_or_else(|| place.error("this quote is never closed; close it"))?,
            '#' => until(|c| c == '\n'),
            '/' if rest.starts_with("//") => until(|c| c == '\n'),
            _ => until(|c| c.is_whitespace() || "[]{}(),".contains(c)).max(c.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        match (c, depth) {
            ('[' | '{' | '(', 0) => depth = 1,
            ('[' | '{' | '(', 1) => {
                depth = 2;
                table.start_row(place.line)?;
            }
            (']' | '}' | ')', 1) => return interpret(&table, named, context),
            (']' | '}' | ')', _) => depth = 1,
            _ if c.is_whitespace() || matches!(c, ',' | '#') || token.starts_with("//") => {}
            ('"' | '\'', 1) => {
                table.is_delimited = false;
                table.start_row(place.line)?;
                for (i, symbol) in token[1..length - 1].chars().enumerate() {
                    table.push(symbol.encode_utf8(&mut [0; 4]), Place { column: place.column + 1 + i, ..place })?;
                }
            }
            ('[' | '{' | '(', _) | (_, 1) => {
                return Err(place.error("a maze is a list of rows, each a list of tiles; save just one 2-D array"));
            }
            _ => table.push(&plain(token), place)?,
        }
        place = place.after(token);
        context.meter.advance(length)?;
    }
    Err(place.error("the list of rows is never closed; the file may be cut short"))
}
