//! Making a book: `layout` settles the pages from the counts, `select` finds mazes for the boxes on
//! them, and `pages` draws each page on a sheet.

use std::{collections::HashSet, io::Write};

use super::{
    Answers, Book,
    contents::{Contents, Puzzle},
    fonts::Fonts,
    layout::{PageKind, Pagination},
    pages::Typesetter,
    section::Section,
    select::Selector,
};
use crate::{
    base::{
        error::{Error, Result, grouped},
        limits, rng,
        workers::Workers,
    },
    draw::{
        backends::{pdf, svg},
        color::Color,
        style::{Style, Theme},
    },
};

impl Book {
    /// Makes the book, and saves it as a PDF. A file that is there is replaced whole or not at all.
    #[cfg(feature = "save")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<Contents> {
        if path.as_ref().extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("pdf")) {
            return Err(Error::usage("a book is a PDF; end the name of the file to write in .pdf")
                .in_file(path.as_ref().display()));
        }
        crate::format::replace::replace(path.as_ref(), &self.control, |out| self.write(out))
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
                meter.advance(numbers.len())?;
                meter.poll()?;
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

    fn checked_sections(&self) -> Result<Vec<Section>> {
        let sections = self.sections_or_one();
        sections.iter().try_for_each(Section::check).and(self.style.check())?;
        if sections.iter().map(|section| section.mazes() as u64).sum::<u64>() > limits::BOOK_MAZES {
            let limit = grouped(limits::BOOK_MAZES);
            return Err(Error::limit(format!("that is past the limit of {limit} mazes in a book; lower the count")));
        }
        if self.is_for_kdp() && self.answers == Some(Answers::Only) {
            return Err(Error::usage("an answer key alone is no KDP interior")
                .hint("kdp", "drop the rules of KDP")
                .hint("answers", "put the answers elsewhere"));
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
                _ => error.after(format_args!("in section {}, ", index + 1)),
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
