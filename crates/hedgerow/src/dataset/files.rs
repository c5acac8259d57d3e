//! Streaming a data set to one file, or to one for each share of a split.

use std::{
    io::Write,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{
    Dataset,
    batch::Batch,
    item::Item,
    lines,
    npz::{Archive, Deflated},
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        names::named_enum,
    },
    format::replace::{is_special, replace_all},
};

named_enum! {
    /// How a data set is written.
    pub enum DatasetFormat as "format of a data set" {
        /// numpy arrays, for square mazes and maps.
        Npz = "npz",
        /// A native JSON document on each line, for any grid.
        Jsonl = "jsonl",
        /// Rows of source, question, answer and rating, as the Hierarchical Reasoning Model's benchmark has them.
        Csv = "csv",
        /// The adjacency list of the maze-dataset package on each line, for square mazes.
        Tokens = "tokens",
    }
}

const SHARES: [&str; 3] = ["train", "validation", "test"];

/// The shares of train, validation and test. It parses from `80,10,10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split([u32; 3]);

impl Split {
    /// Shares in percent, which must add up to 100.
    pub fn new(train: u32, validation: u32, test: u32) -> Result<Self> {
        match [train, validation, test].map(u64::from).iter().sum::<u64>() {
            100 => Ok(Self([train, validation, test])),
            sum => Err(Error::usage(format!("the shares add up to {sum}; make it 100, as in 80,10,10"))),
        }
    }

    fn share_of(self, item: &Item) -> usize {
        let percent = (item.fingerprint() % 100) as u32;
        usize::from(percent >= self.0[0]) + usize::from(percent >= self.0[0] + self.0[1])
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').map(|share| share.trim().parse().ok()).collect::<Vec<_>>()[..] {
            [Some(train), Some(validation), Some(test)] => Self::new(train, validation, test),
            _ => Err(Error::usage(format!(
                "{} is no split; give train, validation and test, as in 80,10,10",
                quoted(text)
            ))),
        }
    }
}

impl Dataset {
    /// Writes the mazes to `out`. Arrays wait in the system's folder for temporary files.
    pub fn write(&self, format: DatasetFormat, mut out: impl Write) -> Result<()> {
        self.stream(format, None, &mut [&mut out], Some(&std::env::temp_dir()))?;
        Ok(out.flush()?)
    }

    /// Saves the mazes in `format`, or without one in that of the extension, and lists the files
    /// with the number of mazes in each. A file is replaced whole or not at all.
    ///
    /// With a `split`, `NAME.npz` stands for `NAME-train.npz`, `NAME-validation.npz` and
    /// `NAME-test.npz`. A hash of its walls decides where a maze goes, so it never goes to two.
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        format: impl Into<Option<DatasetFormat>>,
        split: impl Into<Option<Split>>,
    ) -> Result<Vec<(PathBuf, u64)>> {
        let (path, split, control) = (path.as_ref(), split.into(), &self.control);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let unknown = |_| {
            Error::usage("a data set is written as .npz, .jsonl, .csv or .tokens")
                .advice("end the name in one")
                .hint("format", "name the format")
        };
        let format = format.into().map_or_else(|| extension.parse().map_err(unknown), Ok)?;
        let folder = if is_special(path) { std::env::temp_dir() } else { Path::new(".").join(path.with_file_name("")) };
        let stream = |outs: &mut [&mut dyn Write]| self.stream(format, split, outs, Some(&folder));
        if split.is_none() {
            return Ok(vec![(path.into(), replace_all(&[path.into()], control, stream)?[0])]);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let paths =
            SHARES.map(|share| path.with_file_name(format!("{stem}-{share}.{extension}").trim_end_matches('.')));
        let counts = replace_all(&paths, control, stream)?;
        Ok(paths.into_iter().zip(counts).collect())
    }

    /// The name, the number of mazes and the contents of each file that [`save`](Self::save) would write.
    pub(crate) fn in_memory(&self, format: DatasetFormat, split: Option<Split>) -> Result<Vec<(String, u64, Vec<u8>)>> {
        let stems = split.map_or(vec!["mazes".to_owned()], |_| SHARES.map(|share| format!("mazes-{share}")).into());
        let mut files = vec![Vec::new(); stems.len()];
        let mut outs: Vec<_> = files.iter_mut().map(|file| file as &mut dyn Write).collect();
        let counts = self.stream(format, split, &mut outs, None)?;
        let files = stems.iter().zip(counts).zip(files);
        Ok(files.map(|((stem, count), bytes)| (format!("{stem}.{format}"), count, bytes)).collect())
    }

    /// Arrays wait in `folder`, or without one in memory.
    fn stream(
        &self,
        format: DatasetFormat,
        split: Option<Split>,
        outs: &mut [&mut dyn Write],
        folder: Option<&Path>,
    ) -> Result<Vec<u64>> {
        let (quiet, shares, mut counts) = (self.control.quiet(), outs.len(), vec![0; outs.len()]);
        let share_of = |item: &Item| split.map_or(0, |split| split.share_of(item));
        if format != DatasetFormat::Npz {
            if self.pictures.is_some() {
                return Err(Error::usage(format!("pictures are arrays, and .{format} has no place for them"))
                    .advice("write .npz")
                    .hint("pictures", "drop them"));
            }
            if format == DatasetFormat::Csv {
                let sizes = self.models()?.iter().map(Batch::size_of).collect::<Result<Vec<_>>>()?;
                if sizes.iter().any(|size| *size != sizes[0])
                    || self.series.request.has_open_size() && self.series.sizes.is_empty()
                {
                    return Err(Error::usage(
                        "the reader of this .csv stacks its rows, so all mazes have to be of one size",
                    )
                    .hint("size", "give one")
                    .advice("write .npz or .jsonl"));
                }
            }
            let add_line = match format {
                DatasetFormat::Csv => lines::add_csv,
                DatasetFormat::Tokens => lines::add_tokens,
                _ => lines::add_json,
            };
            let mut headers = vec![(format == DatasetFormat::Csv).then_some(lines::CSV_HEADER); shares];
            let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
                let mut parts = vec![(0, Vec::new()); shares];
                for item in items {
                    let item = item?;
                    let (count, text) = &mut parts[share_of(&item)];
                    add_line(&item, text, &quiet)?;
                    *count += 1;
                }
                Ok(parts)
            };
            self.run(job, |parts| {
                for (i, (count, text)) in parts.into_iter().enumerate() {
                    // Not before the first maze, so that a refusal prints nothing.
                    headers[i].take().iter().try_for_each(|header| writeln!(outs[i], "{header}"))?;
                    outs[i].write_all(&text)?;
                    counts[i] += count;
                }
                Ok(())
            })?;
            return Ok(counts);
        }

        let size = self.size_in_tiles()?;
        if size.area() * if self.pictures.is_some() { 3 } else { 1 } > u32::MAX.into() {
            return Err(Error::limit("one maze is past the limit of 4 GB of tiles in an array; choose a smaller size"));
        }
        let arrays = self.array_specs(size);
        let mut archives: Vec<_> = (0..shares).map(|_| Archive::new(&arrays, folder)).collect();
        let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
            let mut parts = vec![Batch::with_room(size, 0, self.pictures)?; shares];
            for item in items {
                let item = item?;
                parts[share_of(&item)].add(&item)?;
            }
            parts
                .into_iter()
                .map(|part| Ok((part.index().len() as u64, Deflated::all(&arrays, part)?)))
                .collect::<Result<Vec<_>>>()
        };
        self.run(job, |parts| {
            for (i, (count, pieces)) in parts.into_iter().enumerate() {
                archives[i].add(pieces)?;
                counts[i] += count;
            }
            Ok(())
        })?;
        for ((archive, out), &count) in archives.into_iter().zip(outs).zip(&counts) {
            archive.finish(count, *out, &self.control)?;
        }
        Ok(counts)
    }
}
