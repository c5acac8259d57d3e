//! Files with an item on each line: the mazes of a data set, and the answers to them.

use std::path::Path;

use serde_json::{Map, Value, value::RawValue};

use super::{
    dialects::{json::syntax::is_json, tokens},
    document::Document,
    input::load,
    reader::Reader,
    text::decode::Decoded,
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    check::{Check, reply::REPLIES},
    model::map::{self, Terrain},
};

/// Whether a line is a whole maze by itself.
fn is_whole(line: &str) -> bool {
    let is_object = is_json(line) && serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok();
    is_object || tokens::is_list(line) && line.contains(tokens::CLOSING)
}

/// The line of each row of a CSV file whose header names a reply, and its fields by their names.
fn table(text: &str) -> Option<impl Iterator<Item = Result<(usize, Map<String, Value>)>>> {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let mut names = text.lines().next()?.split(',').map(|name| name.trim_matches('"'));
    let is_header =
        names.clone().count() > 1 && names.clone().all(is_name) && names.any(|name| REPLIES.contains(&name));
    let mut reader = is_header.then(|| csv::Reader::from_reader(text.as_bytes()))?;
    let names = reader.headers().ok()?.clone();
    Some(reader.into_records().map(move |row| {
        let line = |place: Option<&csv::Position>| place.map_or(1, |place| place.line() as usize);
        let row = row.map_err(|error| {
            Error::input("this row has not the fields of the header; quote those with commas")
                .on_line(line(error.position()))
        })?;
        Ok((line(row.position()), names.iter().zip(&row).map(|(name, field)| (name.into(), field.into())).collect()))
    }))
}

/// The map of a question in a data set's CSV, whose rows have nothing between them.
fn map_of_question(question: &[u8]) -> Result<Document> {
    let side = question.len().isqrt();
    let place = |end: u8| question.iter().position(|&tile| tile == end).map(|i| Pos::at(i % side, i / side));
    let is_sound = side * side == question.len() && question.iter().all(|tile| b"# SG".contains(tile));
    let (start, goal) = place(b'S').zip(place(b'G')).filter(|_| is_sound).ok_or_else(|| {
        Error::input("this question is no square of #, spaces, S and G; give the file as it was written")
    })?;
    let mut map = map::Map::new(side as u32, side as u32)?;
    let mut walls = question.iter().enumerate().filter(|(_, tile)| **tile == b'#');
    walls.try_for_each(|(i, _)| map.set_terrain(Pos::at(i % side, i / side), Terrain::Wall))?;
    map.set_start(start).and_then(|()| map.set_goals(&[goal]))?;
    Ok(map.into())
}

impl Reader {
    /// Reads each maze of a file that has one on every line, as JSON, as tokens, or as the `question` of a data set's CSV. Any other file gives its one maze.
    pub fn open_each<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> Result<impl ExactSizeIterator<Item = Result<Document>> + use<P>> {
        let path = path.as_ref().to_owned();
        let bytes = load(&path).map_err(|error| error.in_file(path.display()))?;
        let text = Decoded::new(&bytes)?.text;
        let filled = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let question = |(line, row): (usize, Map<String, Value>)| {
            (line, row.get("question").and_then(Value::as_str).unwrap_or_default().into())
        };
        let questions = table(&text).map(|rows| rows.map(|row| row.map(question)).collect::<Result<Vec<_>>>());
        let is_a_table = questions.is_some();
        let items: Vec<(usize, Vec<u8>)> = match questions {
            Some(questions) => questions.map_err(|error| error.in_file(path.display()))?,
            None if filled().next().is_some_and(|(_, line)| is_whole(line)) => {
                filled().map(|(number, line)| (number, line.into())).collect()
            }
            None => vec![(0, bytes)],
        };
        let reader = self.beside(&path);
        Ok(items.into_iter().map(move |(line, bytes)| {
            let placed = |error: Error| if line == 0 { error } else { error.on_line(line) };
            if is_a_table { map_of_question(&bytes) } else { reader.read(bytes) }
                .map_err(|error| placed(error).in_file(path.display()))
        }))
    }
}

impl Check {
    /// The lines of a file of answers, the objects of a list in JSON, or the rows of a table with a header. An empty line is an answer too.
    pub fn open_answers(path: impl AsRef<Path>) -> Result<Vec<String>> {
        let bytes = load(path.as_ref()).map_err(|error| error.in_file(path.as_ref().display()))?;
        let text = Decoded::new(&bytes)?.text;
        // Positions are a list too, and are one answer.
        let is_of_objects =
            text.trim_start().strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'));
        let list = is_of_objects.then(|| serde_json::from_str::<Vec<&RawValue>>(&text).ok()).flatten();
        if let Some(objects) = list {
            return Ok(objects.iter().map(|object| object.get().into()).collect());
        } else if let Some(rows) = table(&text) {
            return rows
                .map(|row| Ok(Value::from(row?.1).to_string()))
                .collect::<Result<_>>()
                .map_err(|error| error.in_file(path.as_ref().display()));
        }
        Ok(text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')).map(Into::into).collect())
    }
}
