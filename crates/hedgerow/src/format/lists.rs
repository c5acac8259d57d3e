//! Files with an item on each line: the mazes of a data set, and the answers to them.

use std::path::Path;

use super::{
    dialects::{json::syntax::is_json, tokens},
    document::Document,
    input::load,
    reader::Reader,
    text::decode::Decoded,
};
use crate::{
    base::error::{Error, Result},
    check::Check,
};

/// Whether a line is a whole maze by itself.
fn is_whole(line: &str) -> bool {
    let is_object = is_json(line) && serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok();
    is_object || tokens::is_list(line) && line.contains(tokens::CLOSING)
}

impl Reader {
    /// Reads each maze of a file that has one on every line, as JSON or as tokens. Any other file gives its one maze.
    pub fn open_each<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> Result<impl ExactSizeIterator<Item = Result<Document>> + use<P>> {
        let path = path.as_ref().to_owned();
        let bytes = load(&path).map_err(|error| error.in_file(path.display()))?;
        let text = Decoded::new(&bytes)?.text;
        let filled = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let items: Vec<(usize, Vec<u8>)> = match filled().next().is_some_and(|(_, line)| is_whole(line)) {
            true => filled().map(|(number, line)| (number, line.into())).collect(),
            false => vec![(0, bytes)],
        };
        let reader = self.beside(&path);
        Ok(items.into_iter().map(move |(line, bytes)| {
            let placed = |error: Error| if line == 0 { error } else { error.on_line(line) };
            reader.read(bytes).map_err(|error| placed(error).in_file(path.display()))
        }))
    }
}

impl Check {
    /// The lines of a file of answers, or the objects of a list in JSON. An empty line is an answer too.
    pub fn open_answers(path: impl AsRef<Path>) -> Result<Vec<String>> {
        let bytes = load(path.as_ref()).map_err(|error| error.in_file(path.as_ref().display()))?;
        let text = Decoded::new(&bytes)?.text;
        // Positions are a list too, and are one answer.
        let list = serde_json::from_str::<Vec<serde_json::Value>>(&text).ok();
        if let Some(objects) = list.filter(|list| !list.is_empty() && list.iter().all(|item| item.is_object())) {
            return Ok(objects.iter().map(ToString::to_string).collect());
        }
        Ok(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(Into::into).collect())
    }
}
