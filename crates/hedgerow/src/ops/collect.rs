//! Writing a data set: to files, or to the caller.

use std::{io::Write, path::Path};

use serde::Serialize;

use super::{
    caller::Caller,
    dataset::Batching,
    settings::{
        describe::{Kind, NATIVE},
        files::{InputFile, OutputFile},
        parse::{FromValue, ValueSlot, settings},
        plain::{chosen_by_name, parsed_from_text},
        value::Value,
    },
};
use crate::{
    base::error::{Error, Result, counted},
    dataset::{Dataset, files::DatasetFormat, prompts::Prompts, split::Split},
    format::text::decode::Decoded,
};

/// A name and the contents.
type NamedFile = (String, Vec<u8>);

const DEFAULT_FORMAT: DatasetFormat = DatasetFormat::Jsonl;

chosen_by_name!(DatasetFormat);
parsed_from_text!(Split: Shares joined by ",");

/// A style, or a template: its file, or in a program its text.
impl FromValue for Prompts {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let is_a_file = |name: &str| {
            name.contains(['.', '/']) || slot.caller.folder.is_some_and(|folder| folder.join(name).is_file())
        };
        match &value {
            Value::Text(text) if text.contains('{') => Self::template(text).map_err(|error| slot.blamed(error)),
            Value::Text(name) if name.parse::<Self>().is_ok() || !is_a_file(name) => {
                name.parse().map_err(|error| slot.blamed(error))
            }
            _ => slot.read::<InputFile>(value)?.read(|bytes| {
                let decoded = Decoded::new(bytes)?;
                decoded.check().and_then(|()| Self::template(&decoded.text))
            }),
        }
    }
}

settings! {
    pub struct Collecting {
        /// The .npz, .jsonl, .csv or .tokens file to write
        output: Option<OutputFile> { short('o'), value("PATH"), default("standard output"), only(NATIVE) }
        /// The format, whatever the extension
        format: Option<DatasetFormat> { short('f'), value("FORMAT"), default("that of the extension, or else jsonl") }
        /// Make NAME-train, NAME-validation and NAME-test in these shares, such as 80,10,10; or with 80,20 just train and test
        split: Option<Split> { value("PERCENTS"), needs("output") }
        /// Give each row of .jsonl a prompt for a language model: grid, list, picture, or a file with your own template
        prompts: Option<Prompts> { value("STYLE") }
        /// Make about this share of the mazes of .jsonl near misses, which are one wall from having a route
        unsolvable: Option<u32> { value("PERCENT") }
        mazes: Batching {}
    }
}

#[derive(Serialize)]
pub struct DatasetReport {
    seed: u64,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    name: String,
    count: u64,
}

impl Collecting {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_ref()?.path()
    }

    fn dataset(&self, caller: &Caller<'_>) -> Dataset {
        self.mazes.dataset(caller).prompts(self.prompts.clone()).unsolvable(self.unsolvable)
    }

    /// Saves the mazes at their path, or else writes them to `out`.
    pub fn run(&self, out: &mut dyn Write, caller: &Caller<'_>) -> Result<DatasetReport> {
        let (dataset, format) = (self.dataset(caller), self.format.unwrap_or(DEFAULT_FORMAT));
        let saved = match self.path() {
            Some(path) => dataset.save(path, self.format, self.split)?,
            None if self.split.is_some() => {
                return Err(Error::usage("a split is several files").hint("output", "give them a name"));
            }
            None => {
                if format == DatasetFormat::Npz {
                    caller.check_takes_binary(format)?;
                }
                dataset.write(format, out).map(|()| Vec::new())?
            }
        };
        let files = saved.into_iter().map(|(path, count)| FileReport { name: path.display().to_string(), count });
        Ok(DatasetReport { seed: dataset.seed(), files: files.collect() })
    }

    /// Also returns the contents of each file.
    pub(super) fn in_memory(&self, caller: &Caller<'_>) -> Result<(DatasetReport, Vec<NamedFile>)> {
        let dataset = self.dataset(caller);
        let (counts, contents) = dataset.in_memory(self.format.unwrap_or(DEFAULT_FORMAT), self.split)?;
        // A PNG shows one maze.
        let counts = counts.into_iter().chain(std::iter::repeat(1));
        let files =
            contents.iter().zip(counts).map(|((name, _), count)| FileReport { name: name.clone(), count }).collect();
        Ok((DatasetReport { seed: dataset.seed(), files }, contents))
    }
}

impl DatasetReport {
    pub fn summary(&self) -> String {
        let lines = self.files.iter().map(|file| format!("{}: {}\n", file.name, counted(file.count, "maze")));
        format!("{}seed: {}", lines.collect::<String>(), self.seed)
    }
}
