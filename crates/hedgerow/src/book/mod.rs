//! A book of mazes as a PDF that is ready for the printer.
//!
//! `layout` settles the pages from the counts, `select` finds mazes for the boxes on them, and
//! `pages` draws each page on a sheet.

pub(crate) mod contents;
mod figure;
mod fonts;
mod from_toml;
mod layout;
mod look;
mod pages;
pub(crate) mod paper;
pub(crate) mod section;
mod select;
mod sheet;
pub(crate) mod words;

use std::{collections::HashSet, io::Write, path::Path, sync::Arc};

use self::{
    contents::{Contents, Puzzle},
    fonts::Fonts,
    layout::{PageKind, Pagination},
    pages::Typesetter,
    paper::Paper,
    section::Section,
    select::Selector,
    words::{Word, Words},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, grouped},
        limits,
        names::{named_enum, optional_setters},
        rng,
        workers::Workers,
    },
    draw::{
        backends::{pdf, svg},
        style::{Color, Style, Theme},
    },
    format::reader::load,
};

named_enum! {
    /// Where a book has its answer key.
    #[derive(Default)]
    pub enum Answers as "place for the answers" {
        /// After the puzzles.
        #[default]
        Back = "back",
        /// Nowhere.
        None = "none",
        /// Alone, as the key to the book that the same options and seed make.
        Only = "only",
    }
}

/// A book of mazes: a title page, sections of puzzles that get harder, and an answer key.
///
/// ```
/// use hedgerow::{Book, Levels, Section};
///
/// let easy = Section::new().count(4).difficulty(Levels::new(1, 3)?).per_page(2);
/// let mut pdf = Vec::new();
/// let contents = Book::new().title("Mazes for Ada").section(easy).seed(7).write(&mut pdf)?;
/// assert_eq!(contents.mazes()[3].page(), 3);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book {
    title: Option<String>,
    subtitle: Option<String>,
    author: Option<String>,
    paper: Option<Paper>,
    kdp: Option<bool>,
    answers: Option<Answers>,
    name_line: Option<bool>,
    title_page: Option<bool>,
    seed: Option<u64>,
    threads: Option<u32>,
    fonts: Vec<Arc<Vec<u8>>>,
    words: Words,
    style: Style,
    sections: Vec<Section>,
    control: Control,
}

fn checked_font(bytes: Vec<u8>) -> Result<Arc<Vec<u8>>> {
    let font = [Arc::new(bytes)];
    Fonts::new(&font)?;
    Ok(font[0].clone())
}

impl Book {
    /// A book of one default [`Section`] on A4, in black and white, that differs each time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the title. The default is "Mazes".
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets the line under the title. The default gives the levels.
    #[must_use]
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.subtitle = Some(subtitle.into());
        self
    }

    /// Sets the line at the foot of the title page.
    #[must_use]
    pub fn author(mut self, author: impl Into<String>) -> Self {
        self.author = Some(author.into());
        self
    }

    optional_setters! {
        /// The size of the pages.
        paper: Paper,
        /// Follows the rules for an interior of Amazon's Kindle Direct Publishing.
        kdp: bool,
        /// Where the answer key goes.
        answers: Answers,
        /// Puts a line for a name and a date over each page of puzzles.
        name_line: bool,
        /// Whether the book and its sections have title pages. By default they do.
        title_page: bool,
        /// The same seed gives the same book within a release, at any number of threads.
        seed: u64,
        /// The number of threads. The default is one for each core.
        threads: u32,
    }

    /// Adds a TrueType or OpenType font. Each character is set in the first font that has it, and
    /// DejaVu Sans comes last.
    pub fn font(mut self, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        self.fonts.push(checked_font(bytes.into())?);
        Ok(self)
    }

    /// Adds the [`font`](Self::font) in the file at `path`.
    pub fn font_file(self, path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(|bytes| self.font(bytes)).map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// Replaces a fixed word. A number goes after it, or in place of a `{}` in it.
    #[must_use]
    pub fn word(mut self, word: Word, text: impl Into<String>) -> Self {
        self.words.0.insert(word, text.into());
        self
    }

    /// Sets what `style` sets, but for the cell size: each maze fills its space. The default
    /// theme is [`Theme::Print`].
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.style = style.or(&self.style);
        self
    }

    /// Adds a section.
    #[must_use]
    pub fn section(mut self, section: Section) -> Self {
        self.sections.push(section);
        self
    }

    /// Sets what `settings` sets in each section so far. A book without sections gets one.
    #[must_use]
    pub fn every_section(mut self, settings: &Section) -> Self {
        self.sections = self.sections_or_one().iter().map(|section| settings.or(section)).collect();
        self
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Makes the book, and saves it as a PDF. A file that is there is replaced whole or not at all.
    #[cfg(feature = "save")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Contents> {
        if path.as_ref().extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("pdf")) {
            return Err(Error::usage("a book is a PDF; end the name of the file to write in .pdf")
                .in_file(path.as_ref().display()));
        }
        crate::format::save::replace(path.as_ref(), &self.control, |out| self.write(out))
    }

    /// Makes the book, and writes it as a PDF.
    pub fn write(&self, mut out: impl Write) -> Result<Contents> {
        self.make(|typesetter, mazes, numbers, workers| {
            let (mut document, mut meter) = (pdf::new_document(), self.control.meter("Drawing pages", numbers.len()));
            if !self.is_for_kdp() {
                document.set_metadata(krilla::metadata::Metadata::new().title(typesetter.title().into()));
            }
            for numbers in numbers.chunks(16) {
                for sheet in workers.map(numbers, |&number| typesetter.page(number, mazes))? {
                    pdf::add_page(&mut document, typesetter.layout.paper, |page| sheet.print(page))?;
                }
                meter.advance(numbers.len()).and_then(|()| meter.poll())?;
            }
            pdf::finish(document, &mut out)?;
            Ok(out.flush()?)
        })
    }

    /// Makes the book, and draws a few telling pages as SVG: the first, the first and the last of
    /// the puzzles, and the first of the answers.
    pub fn preview(&self) -> Result<(Contents, Vec<String>)> {
        let mut pictures = Vec::new();
        let contents = self.make(|typesetter, mazes, numbers, _| {
            let answers =
                numbers.iter().find(|&&number| matches!(typesetter.layout.pages[number - 1], PageKind::Answers(_)));
            let puzzles = [&mazes[0], &mazes[mazes.len() - 1]].map(|maze| maze.page as usize);
            for &number in numbers
                .iter()
                .filter(|&number| *number == numbers[0] || puzzles.contains(number) || Some(number) == answers)
            {
                let (sheet, mut text) = (typesetter.page(number, mazes)?, Vec::new());
                let white = Some(Color::hex(0xffffff));
                svg::document(typesetter.layout.paper, "pt", white, &mut text, |canvas| {
                    sheet.paint(canvas, &typesetter.fonts)
                })?;
                pictures.push(String::from_utf8_lossy(&text).into_owned());
            }
            Ok(())
        })?;
        Ok((contents, pictures))
    }

    /// Chooses the mazes, and hands them to `print` with the numbers of the pages that are wanted.
    fn make(
        &self,
        print: impl FnOnce(&Typesetter<'_>, &[Puzzle], &[usize], &Workers) -> Result<()>,
    ) -> Result<Contents> {
        let (sections, workers) = (self.checked_sections()?, Workers::new(self.threads)?);
        let (layout, seed) = (Pagination::new(self, &sections), self.seed.unwrap_or_else(rng::fresh_seed));
        let style = self.style.clone().or(&Style::new().theme(Theme::Print));
        let typesetter = Typesetter {
            book: self,
            sections: &sections,
            layout: &layout,
            fonts: Fonts::new(&self.fonts)?,
            style,
            seed,
        };
        typesetter.check_text()?;
        let mazes = self.choose(&typesetter, &workers)?;
        let is_printed = |&number: &usize| {
            self.answers != Some(Answers::Only) || matches!(layout.pages[number - 1], PageKind::Answers(_))
        };
        let numbers: Vec<_> = (1..=layout.pages.len()).filter(is_printed).collect();
        print(&typesetter, &mazes, &numbers, &workers)?;
        Ok(Contents { pages: numbers.len() as u32, seed, mazes, notes: self.notes(&layout) })
    }

    fn is_for_kdp(&self) -> bool {
        self.kdp == Some(true)
    }

    fn sections_or_one(&self) -> Vec<Section> {
        if self.sections.is_empty() { vec![Section::new()] } else { self.sections.clone() }
    }

    fn checked_sections(&self) -> Result<Vec<Section>> {
        let sections = self.sections_or_one();
        sections.iter().try_for_each(Section::check).and(self.style.check())?;
        if sections.iter().map(|section| section.mazes() as u64).sum::<u64>() > limits::BOOK_MAZES {
            let limit = grouped(limits::BOOK_MAZES);
            return Err(Error::limit(format!("that is past the limit of {limit} mazes in a book; lower the count")));
        }
        if self.is_for_kdp() && self.answers == Some(Answers::Only) {
            return Err(Error::usage("an answer key alone is no KDP interior; drop --kdp or --answers only"));
        }
        Ok(sections)
    }

    fn choose(&self, typesetter: &Typesetter<'_>, workers: &Workers) -> Result<Vec<Puzzle>> {
        let (layout, quiet) = (typesetter.layout, self.control.quiet());
        let stock = |(index, section): (usize, &Section)| {
            let count = section.on_a_page();
            let size = layout.under_caption(layout.puzzle_boxes(1, count)[0], count).size();
            Selector::new(section, &typesetter.figure(count)?, size, workers, &quiet).map_err(|error| match typesetter
                .sections
            {
                [_] => error,
                _ => Error::new(error.kind(), format!("in section {}, {error}", index + 1)),
            })
        };
        let stocks = typesetter.sections.iter().enumerate().map(stock).collect::<Result<Vec<_>>>()?;
        let mut meter = self.control.meter("Making mazes", typesetter.sections.iter().map(Section::mazes).sum());
        let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
        for (index, stock) in (0..).zip(&stocks) {
            chosen.extend(stock.select(
                rng::derived_seed(typesetter.seed, index),
                &mut seen,
                workers,
                &mut meter,
                &quiet,
            )?);
        }
        let pages = (1..).zip(&layout.pages).flat_map(|(number, page)| match page {
            PageKind::Puzzles { mazes, .. } => vec![number; mazes.len()],
            _ => Vec::new(),
        });
        Ok(chosen
            .into_iter()
            .zip(pages)
            .map(|(maze, page)| Puzzle { page, recipe: maze.recipe, effort: maze.effort })
            .collect())
    }

    fn notes(&self, layout: &Pagination) -> Vec<String> {
        let padding = layout.pages.iter().filter(|page| matches!(page, PageKind::Notes)).count();
        let inches = (layout.paper.0 / 72.0, layout.paper.1 / 72.0);
        let is_trim_size = (3.99..8.51).contains(&inches.0) && (5.99..11.7).contains(&inches.1);
        let notes = [
            (
                padding > 1,
                format!(
                    "{padding} ruled pages bring the book up to the 24 that KDP needs; raise the count to fill them"
                ),
            ),
            (
                self.is_for_kdp() && !is_trim_size,
                "KDP prints pages 4 to 8.5 inches wide and 6 to 11.69 high; check the paper".into(),
            ),
            (
                self.is_for_kdp() && layout.pages.len() > 590,
                "KDP limits the pages by paper and ink; check that it takes this many".into(),
            ),
            (
                self.answers == Some(Answers::Only) && self.seed.is_none(),
                "this key is to a new book; give the seed of the one that you printed".into(),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}
