//! Parsing JSON, with errors that give the place.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::error::{Error, Place, Result};

/// Whether the text opens an object, or lists that hold objects. Lists of plain rows have a
/// reader of their own, which is less strict.
pub(crate) fn is_json(source: &str) -> bool {
    let inside = source.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']) || rest.trim().is_empty())
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T> {
    parse_within(source, source)
}

/// Where `part`, which is a slice of `whole`, begins in it.
pub(crate) fn offset_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Parses a slice of `whole`. An error has its place in the whole.
pub(crate) fn parse_within<'a, T: Deserialize<'a>>(part: &'a str, whole: &str) -> Result<T> {
    const LONGEST_CAUSE: usize = 160;
    serde_json::from_str(part).map_err(|error| {
        let text = error.to_string();
        let cause: String = text
            .split(" at line ")
            .next()
            .unwrap_or_default()
            .chars()
            .filter(|c| !c.is_control())
            .take(LONGEST_CAUSE)
            .collect();
        // The parser says the same of a list that is longer than it should be.
        let is_too_long = cause == "trailing characters" && serde_json::from_str::<serde::de::IgnoredAny>(part).is_ok();
        let cause =
            if is_too_long { "a list is too long, such as a position that is not [x, y]".into() } else { cause };
        let way_out = match error.is_eof() {
            true => "the file may be cut short",
            false if cause == "trailing characters" => "if it holds a maze on each line, give one line",
            false => "correct it",
        };
        // The parser counts columns in bytes.
        let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = part.floor_char_boundary(line_start + error.column().saturating_sub(1));
        Place::of(whole, offset_of(part, whole) + offset)
            .error(format!("the JSON cannot be read here ({cause}); {way_out}"))
    })
}

/// JSON with the keys of its outer object, by which the formats are told apart. A list has none.
pub(crate) struct JsonText<'a> {
    pub text: &'a str,
    pub keys: BTreeMap<String, &'a RawValue>,
}

impl<'a> JsonText<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let keys = if text.trim_start().starts_with('[') { BTreeMap::new() } else { parse(text)? };
        Ok(Self { text, keys })
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    pub fn place(&self, part: &str) -> Place {
        Place::of(self.text, offset_of(part, self.text))
    }

    /// Places an error at the value of `key`, or with an `index` at that item of it. An error about a
    /// key that is missing goes to the start.
    pub fn locate(&self, error: Error, key: &str, index: Option<usize>) -> Error {
        let value = self.keys.get(key).map_or(self.text, |value| value.get());
        let item = index.and_then(|index| Some(serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(index)?.get()));
        let Place { line, column } = self.place(item.unwrap_or(value));
        error.at(line, column)
    }
}
