//! Making a book, with its cover and its mazes as pictures.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    caller::Caller,
    design::BookDesign,
    plan,
    settings::{
        describe::NATIVE,
        files::{InputFile, OutputFile},
        parse::settings,
        plain::chosen_by_name,
    },
};
use crate::{
    base::{
        error::{Result, counted},
        hint::Message,
        names::named_enum,
    },
    book::{Book, contents::Contents},
    format::Format,
};

named_enum! {
    #[derive(Default)]
    pub enum ImageFormat as "format of the images" {
        #[default]
        Png = "png",
        Svg = "svg",
    }
}
chosen_by_name!(ImageFormat);

settings! {
    pub struct Publishing {
        /// A TOML file that describes the book and its sections. What is set here wins over it
        plan: Option<InputFile> { value("PLAN"), positional() }
        /// The PDF to write
        output: Option<OutputFile> {
            short('o'), value("PATH"), default("the plan's name with .pdf, or standard output"), only(NATIVE)
        }
        /// Also make the wrap-around cover, as a PDF
        cover: Option<OutputFile> { value("FILE") }
        /// Also make a picture of each puzzle and answer, in a folder
        images: Option<OutputFile> { value("FOLDER") }
        /// The format of those pictures
        image_format: Option<ImageFormat> { value("FORMAT"), default(ImageFormat::default()), needs("images") }
        /// How many threads to use. They change no result
        threads: Option<u32> { value("N"), default("one for each core"), only(NATIVE) }
        design: BookDesign {}
    }
}

#[derive(Serialize)]
pub struct BookReport {
    pages: u32,
    seed: u64,
    mazes: Vec<PuzzleReport>,
}

#[derive(Serialize)]
struct PuzzleReport {
    page: u32,
    recipe: String,
    effort: u64,
    difficulty: u32,
    wrong_turns: u64,
    topic: Option<String>,
    puzzle: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<String>,
}

pub struct Published {
    pub report: BookReport,
    /// Where the interior was saved.
    path: Option<PathBuf>,
    /// The cover and the pictures that were asked for with no path, by name.
    pub(super) files: Vec<(String, Vec<u8>)>,
}

/// The name under which a cover is returned.
const COVER: &str = "cover";

impl Publishing {
    /// Where the interior is saved.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.output {
            Some(output) => output.path().map(Into::into),
            None => self.plan.as_ref()?.path().map(|plan| plan.with_extension("pdf")),
        }
    }

    fn book(plan: Option<&InputFile>, design: BookDesign, caller: &Caller<'_>) -> Result<Book> {
        let planned = match plan {
            Some(file) => file.read(|bytes| plan::read(bytes, file.path().map_or(caller.folder, Path::parent)))?,
            None => Book::new(),
        };
        let book = design.over(planned).control(caller.control);
        let seed = caller.fresh_seed.filter(|_| book.takes_fresh_seed());
        Ok(seed.into_iter().fold(book, Book::seed))
    }

    /// Without a path, the interior goes to `out`, unless only other files are asked for or there is no `out`.
    pub fn run(self, out: Option<&mut dyn Write>, caller: &Caller<'_>) -> Result<Published> {
        let (path, [cover, images]) = (self.path(), [&self.cover, &self.images].map(Option::as_ref));
        let saves_other_files = [cover, images].into_iter().flatten().any(|file| file.path().is_some());
        let book = Self::book(self.plan.as_ref(), self.design, caller)?.threads(self.threads);
        #[cfg(feature = "save")]
        let mut edition = {
            let [cover, images] = [cover, images].map(|file| file.and_then(OutputFile::path));
            crate::book::save::Edition::new(&book, [path.as_deref(), cover], images)?
        };
        let contents = match (&path, out) {
            #[cfg(feature = "save")]
            (Some(path), _) => edition.add_interior(path)?,
            _ if self.output.is_none() && saves_other_files => book.contents()?,
            (_, Some(out)) => caller.check_takes_binary("a PDF").and_then(|()| book.write(out))?,
            (_, None) => {
                (caller.tell)(Message::new("no PDF is written").hint("output", "name one"));
                book.contents()?
            }
        };
        let mut files = Vec::new();
        match cover {
            #[cfg(feature = "save")]
            Some(OutputFile::Path(path)) => edition.add_cover(&contents, path)?,
            Some(OutputFile::Returned) => {
                let mut pdf = Vec::new();
                book.write_cover(&contents, &mut pdf)?;
                files.push((COVER.into(), pdf));
            }
            _ => {}
        }
        let format = match self.image_format.unwrap_or_default() {
            ImageFormat::Png => Format::Png,
            ImageFormat::Svg => Format::Svg,
        };
        match images {
            #[cfg(feature = "save")]
            Some(OutputFile::Path(folder)) => edition.add_images(&contents, folder, format)?,
            Some(OutputFile::Returned) => files.extend(book.images(&contents, format)?),
            _ => {}
        }
        #[cfg(feature = "save")]
        edition.commit()?;
        Ok(Published { report: report(&contents, caller), path, files })
    }
}

settings! {
    pub struct Previewing {
        sample_pages: Option<Vec<u32>> {}
        publishing: Publishing {}
    }
}

impl Previewing {
    /// Some pages of the book as SVG, each named by its number, and any cover.
    pub(super) fn run(self, caller: &Caller<'_>) -> Result<Published> {
        let Publishing { plan, design, cover, .. } = self.publishing;
        let book = Publishing::book(plan.as_ref(), design, caller)?;
        let (contents, samples) = book.preview_pages(self.sample_pages.as_deref())?;
        let mut files: Vec<_> = samples.into_iter().map(|(page, svg)| (page.to_string(), svg.into())).collect();
        if cover == Some(OutputFile::Returned) {
            files.push((COVER.into(), book.preview_cover(&contents)?.into()));
        }
        Ok(Published { report: report(&contents, caller), path: None, files })
    }
}

fn report(contents: &Contents, caller: &Caller<'_>) -> BookReport {
    caller.tell_all(contents.notes().iter().map(Message::new));
    let mazes = contents.mazes().iter().map(|maze| PuzzleReport {
        page: maze.page(),
        recipe: maze.recipe().to_string(),
        effort: maze.effort(),
        difficulty: maze.difficulty().level(),
        wrong_turns: maze.wrong_turns(),
        puzzle: maze.puzzle().map(|kind| kind.name()),
        topic: maze.topic().map(|topic| topic.name().into()),
        caption: maze.caption().map(Into::into),
    });
    BookReport { pages: contents.pages(), seed: contents.seed(), mazes: mazes.collect() }
}

impl Published {
    pub fn summary(&self) -> String {
        let BookReport { pages, seed, mazes } = &self.report;
        let file = self.path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display()));
        format!("{file}{} on {}, seed {seed}", counted(mazes.len() as u64, "maze"), counted((*pages).into(), "page"))
    }
}
