//! Parsing JSON, with errors that give the place.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::error::{Error, Result};

/// Whether the text opens an object, or lists that hold objects. Lists of plain rows have a
/// reader of their own, which is less strict.
pub(crate) fn is_json(source: &str) -> bool {
    let inside = source.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']) || rest.trim().is_empty())
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(source: &'a str) -> Result<T> {
    serde_json::from_str(source).map_err(|error| {
        let text = error.to_string();
        let cause: String =
            text.split(" at line ").next().unwrap_or_default().chars().filter(|c| !c.is_control()).take(160).collect();
        let way_out = match error.is_eof() {
            true => "the file may be cut short",
            false if cause == "trailing characters" => "if it holds a maze on each line, give one line",
            false => "correct it",
        };
        Error::input(format!("the JSON cannot be read here ({cause}); {way_out}"))
            .at(error.line(), error.column().max(1))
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
}
