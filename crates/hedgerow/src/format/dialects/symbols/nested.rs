//! Rows in brackets: JSON arrays, and the lists and arrays of Python, numpy, C and JavaScript.
//! A row is a list of tokens, or a string with a character for each tile.

use std::ops::Range;

use super::{
    assigned,
    build::interpret,
    table::{Alphabet, Table},
    token::plain,
};
use crate::{
    base::error::{Error, Place, Result},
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

/// The lines that each hold one row in brackets, with no list round them all, as printing the rows in turn gives.
fn listed_by_line(source: &str) -> Option<Range<usize>> {
    let is_row = |line: &&str| {
        let inner = line.trim().strip_prefix(['[', '(', '{']).and_then(|rest| rest.split_once([']', ')', '}']));
        inner.is_some_and(|(inner, after)| {
            !inner.contains(['[', '(', '{']) && !after.contains(['[', ']', '(', '{']) && inner.contains([',', ' '])
        })
    };
    let mut lines = source.lines().filter(|line| !line.trim().is_empty());
    let first = lines.by_ref().find(|line| line.contains(['[', '{']) || is_row(line)).filter(is_row)?;
    let last =
        lines.take_while(|line| is_row(line) || line.trim_start().starts_with(['#', '/'])).filter(is_row).last()?;
    let offset = |part: &str| part.as_ptr().addr() - source.as_ptr().addr();
    Some(offset(first)..offset(last) + last.find([']', ')', '}'])? + 1)
}

pub(crate) fn is_nested(source: &str) -> bool {
    opening(source).is_some() || listed_by_line(source).is_some()
}

/// Reads the first nested list at or after the byte `from`.
pub(crate) fn read_nested(
    source: &str,
    from: usize,
    named: Option<Alphabet>,
    context: &mut Context<'_>,
) -> Result<Found> {
    let no_list = || Place::of(source, from).error("a list of rows should begin here, as in [[1, 0], [0, 1]]");
    let by_line = listed_by_line(source).filter(|_| from == 0);
    let whole = || Ok::<_, Error>(from + opening(&source[from..]).ok_or_else(no_list)?..source.len());
    let (mut table, mut depth) = (Table::delimited(), u8::from(by_line.is_some()));
    let part = by_line.clone().map_or_else(whole, Ok)?;
    let (mut rest, mut place) = (&source[part.clone()], Place::of(source, part.start));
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
            (']' | '}' | ')', 1) => {
                let mut found = interpret(&table, named, context)?;
                // A file of JSON has its ends under keys.
                if from == 0 {
                    assigned::set_ends(&mut found, source, context)?;
                }
                return Ok(found);
            }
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
    if by_line.is_some() && depth == 1 {
        return match source[part.end..].lines().skip(1).find(|line| line.trim_start().starts_with(['[', '{'])) {
            Some(_) => {
                Err(place.error("the rows break off here, and go on below; keep one row on each line, and one maze"))
            }
            None => interpret(&table, named, context),
        };
    }
    Err(place.error("the list of rows is never closed; the file may be cut short"))
}
