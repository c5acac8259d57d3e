//! Streaming a data set to one file, or to one for each share of a split.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    Dataset,
    batch::Batch,
    item::Item,
    labels::ExtraLabel,
    lines::{self, Lines, NamedFile},
    npz::{Archive, Deflated},
    prompts::Prompts,
    split::Split,
};
use crate::{
    base::{
        error::{Error, Result},
        names::{named_enum, optional_setters},
    },
    format::replace::{commit, is_special, stage},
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

/// Where the PNGs go: the name of their folder beside the data set, and what takes each.
struct Album<'a> {
    folder: String,
    add: &'a mut dyn FnMut(NamedFile) -> Result<()>,
}

impl Dataset {
    optional_setters! {
        /// Gives each row of `.jsonl` the `prompt` that puts its maze to a language model.
        prompts: Prompts,
        /// Makes about so many in a hundred of the mazes of `.jsonl` near misses, which are one wall from having a route.
        unsolvable: u32,
    }

    /// Refuses what `format` has no place for.
    fn check_holds(&self, format: DatasetFormat) -> Result<()> {
        let is_an_array = |label: &ExtraLabel| {
            format == DatasetFormat::Npz && matches!(label, ExtraLabel::Moves | ExtraLabel::Distances)
        };
        let label = self.labels.iter().find(|label| **label != ExtraLabel::Pngs && !is_an_array(label));
        let asked = [
            self.prompts.as_ref().map(|_| "prompts".into()),
            self.unsolvable.filter(|&percent| percent > 0).map(|_| "a maze with no route".into()),
            label.map(|label| format!("the label '{label}'")),
        ];
        match asked.into_iter().flatten().next() {
            _ if self.unsolvable > Some(100) => {
                Err(Error::usage("no more than all can be unsolvable").hint("unsolvable", "give 0 to 100"))
            }
            Some(what) if format != DatasetFormat::Jsonl => {
                Err(Error::usage(format!(".{format} has no place for {what}")).advice("write .jsonl"))
            }
            _ => Ok(()),
        }
    }

    /// Writes the mazes to `out`. Arrays wait in the system's folder for temporary files.
    pub fn write(&self, format: DatasetFormat, mut out: impl Write) -> Result<()> {
        self.stream(format, None, &mut [&mut out], Some(&std::env::temp_dir()), None)?;
        Ok(out.flush()?)
    }

    /// Saves the mazes in `format`, or without one in that of the extension, and lists the files
    /// with the number of mazes in each. A file is replaced whole or not at all.
    ///
    /// With a `split`, `NAME.npz` stands for `NAME-train.npz`, `NAME-validation.npz` and
    /// `NAME-test.npz`. A hash of its walls decides where a maze goes, so it never goes to two. PNGs go in the folder `NAME-pngs`.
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
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let named = |part| path.with_file_name(format!("{stem}-{part}.{extension}").trim_end_matches('.'));
        let paths = split.map_or(vec![path.into()], |split| split.parts().into_iter().map(named).collect());
        let (name, mut pngs) = (format!("{stem}-pngs"), Vec::new());
        let mut add = |(name, bytes): NamedFile| {
            let target = path.with_file_name(name);
            target.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
            stage(&[target], control, |outs| Ok(outs[0].write_all(&bytes)?)).map(|(_, staged)| pngs.extend(staged))
        };
        let album = (!is_special(path)).then_some(Album { folder: name.clone(), add: &mut add });
        let staged = stage(&paths, control, |outs| self.stream(format, split, outs, Some(&folder), album));
        let saved = staged
            .and_then(|(counts, staged)| commit(pngs.drain(..).chain(staged).collect(), &[], control).map(|()| counts));
        if saved.is_err() && self.has_pngs() {
            drop(pngs);
            // That takes only an empty folder.
            _ = std::fs::remove_dir(path.with_file_name(name));
        }
        Ok(paths.into_iter().zip(saved?).collect())
    }

    /// The number of mazes in each file that [`save`](Self::save) would write, and those files, followed by any PNGs.
    pub(crate) fn in_memory(&self, format: DatasetFormat, split: Option<Split>) -> Result<(Vec<u64>, Vec<NamedFile>)> {
        let stems = split.map_or(vec!["mazes".to_owned()], |split| {
            split.parts().iter().map(|part| format!("mazes-{part}")).collect()
        });
        let (mut files, mut pngs) = (vec![Vec::new(); stems.len()], Vec::new());
        let mut outs: Vec<_> = files.iter_mut().map(|file| file as &mut dyn Write).collect();
        let mut add = |png| crate::base::memory::push(&mut pngs, png);
        let counts =
            self.stream(format, split, &mut outs, None, Some(Album { folder: "mazes-pngs".into(), add: &mut add }))?;
        Ok((counts, stems.iter().map(|stem| format!("{stem}.{format}")).zip(files).chain(pngs).collect()))
    }

    /// Arrays wait in `folder`, or without one in memory.
    fn stream(
        &self,
        format: DatasetFormat,
        split: Option<Split>,
        outs: &mut [&mut dyn Write],
        folder: Option<&Path>,
        mut album: Option<Album<'_>>,
    ) -> Result<Vec<u64>> {
        let (quiet, shares, mut counts) = (self.control.quiet(), outs.len(), vec![0; outs.len()]);
        self.check_holds(format)?;
        if self.has_pngs() && album.is_none() {
            return Err(
                Error::usage("the pictures go in a folder beside the file").hint("output", "give the file a name")
            );
        }
        let lines = Lines {
            dataset: self,
            png_folder: album.as_ref().map(|album| album.folder.clone()).unwrap_or_default(),
            control: &quiet,
        };
        let mut add_pngs = |pngs: Vec<NamedFile>| {
            album.iter_mut().next().map_or(Ok(()), |album| pngs.into_iter().try_for_each(&mut album.add))
        };
        let parts = split.map(Split::parts).unwrap_or_default();
        let share_of = |item: &Item| {
            let part = split.map(|split| self.fingerprint(item).map(|hash| split.part_of(hash))).transpose()?;
            Ok::<_, Error>(parts.iter().position(|&own| Some(own) == part).unwrap_or(0))
        };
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
            let mut headers = vec![(format == DatasetFormat::Csv).then_some(lines::CSV_HEADER); shares];
            let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
                let (mut parts, mut pngs) = (vec![(0, Vec::new()); shares], Vec::new());
                for item in items {
                    let mut item = item?;
                    let (count, text) = &mut parts[share_of(&item)?];
                    match format {
                        DatasetFormat::Csv => lines.add_csv(&item, text),
                        DatasetFormat::Tokens => lines.add_tokens(&item, text),
                        _ => lines.add_json(&mut item, text),
                    }?;
                    pngs.extend(lines.pngs(&item)?);
                    *count += 1;
                }
                Ok((parts, pngs))
            };
            self.run(job, |(parts, pngs)| {
                add_pngs(pngs)?;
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
        if size.area() * if self.pictures.is_some() || !self.labels.is_empty() { 4 } else { 1 } > u32::MAX.into() {
            return Err(Error::limit("one maze is past the limit of 4 GB of tiles in an array; choose a smaller size"));
        }
        let arrays = self.array_specs(size)?;
        let mut archives: Vec<_> = (0..shares).map(|_| Archive::new(&arrays, folder)).collect();
        let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
            let (mut parts, mut pngs) = (vec![self.empty_batch(size, 0)?; shares], Vec::new());
            for item in items {
                let item = item?;
                parts[share_of(&item)?].add(&item)?;
                pngs.extend(lines.pngs(&item)?);
            }
            let deflated = parts.into_iter().map(|part| Ok((part.index().len() as u64, Deflated::all(&arrays, part)?)));
            Ok((deflated.collect::<Result<Vec<_>>>()?, pngs))
        };
        self.run(job, |(parts, pngs)| {
            add_pngs(pngs)?;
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
