//! Writing a data set: to files, or to the caller.

use std::{io::Write, path::Path};

use serde::Serialize;

use super::{
    caller::Caller,
    dataset::Batching,
    settings::{
        describe::NATIVE,
        files::OutputFile,
        parse::settings,
        plain::{chosen_by_name, parsed_from_text},
    },
};
use crate::{
    base::error::{Error, Result, counted},
    dataset::files::{DatasetFormat, Split},
};

/// A name and the contents.
type NamedFile = (String, Vec<u8>);

const DEFAULT_FORMAT: DatasetFormat = DatasetFormat::Jsonl;

chosen_by_name!(DatasetFormat);
parsed_from_text!(Split: Shares joined by ",");

settings! {
    pub struct Collecting {
        /// The .npz, .jsonl, .csv or .tokens file to write
        output: Option<OutputFile> { short('o'), value("PATH"), default("standard output"), only(NATIVE) }
        /// The format, whatever the extension
        format: Option<DatasetFormat> { short('f'), value("FORMAT"), default("that of the extension, or else jsonl") }
        /// Make NAME-train, NAME-validation and NAME-test in these shares, such as 80,10,10
        split: Option<Split> { value("PERCENTS"), needs("output") }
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

    /// Saves the mazes at their path, or else writes them to `out`.
    pub fn run(&self, out: &mut dyn Write, caller: &Caller<'_>) -> Result<DatasetReport> {
        let (dataset, format) = (self.mazes.dataset(caller), self.format.unwrap_or(DEFAULT_FORMAT));
        let saved = match self.path() {
            Some(path) => dataset.save(path, self.format, self.split)?,
            None if self.split.is_some() => {
                return Err(Error::usage("a split is three files").hint("output", "give them a name"));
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
        let dataset = self.mazes.dataset(caller);
        let made = dataset.in_memory(self.format.unwrap_or(DEFAULT_FORMAT), self.split)?;
        let (files, contents) = made
            .into_iter()
            .map(|(name, count, bytes)| (FileReport { name: name.clone(), count }, (name, bytes)))
            .unzip();
        Ok((DatasetReport { seed: dataset.seed(), files }, contents))
    }
}

impl DatasetReport {
    pub fn summary(&self) -> String {
        let lines = self.files.iter().map(|file| format!("{}: {}\n", file.name, counted(file.count, "maze")));
        format!("{}seed: {}", lines.collect::<String>(), self.seed)
    }
}
