//! Making a book: `layout` settles the pages from the counts, `choose` finds mazes for the boxes on
//! them, and `pages` draws each page on a sheet.

use std::io::Write;

use super::{
    Answers, Book,
    contents::{Contents, Puzzle},
    cover_layout::CoverLayout,
    kdp,
    section::Section,
    typeset::{
        display_list::DisplayList,
        layout::{self, PageKind},
        typesetter::Typesetter,
    },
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
    },
};

impl Book {
    /// Makes the book, and writes it as a PDF.
    pub fn write(&self, mut out: impl Write) -> Result<Contents> {
        self.make(|typesetter, mazes, numbers, workers| {
            let (mut document, mut meter) = (pdf::new_document(), self.control.meter("Drawing pages", numbers.len()));
            if !self.is_for_kdp() {
                let ruled_pages =
                    mazes.iter().filter(|maze| maze.puzzle().is_some() || maze.recipe.has_links()).map(Puzzle::page);
                pdf::describe(&mut document, Some(typesetter.title()), ruled_pages);
            }
            let ground = if typesetter.style.transparent { Color::WHITE } else { typesetter.style.palette().ground };
            for numbers in numbers.chunks(16) {
                for sheet in workers.map(numbers, |&number| self.for_press(typesetter.page(number, mazes)?, ground))? {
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
        let (contents, pages) = self.preview_pages(None)?;
        Ok((contents, pages.into_iter().map(|(_, svg)| svg).collect()))
    }

    /// The same with the number of each page, for those of the `wanted` pages that the book has.
    pub(crate) fn preview_pages(&self, wanted: Option<&[u32]>) -> Result<(Contents, Vec<(usize, String)>)> {
        let mut pictures = Vec::new();
        let contents = self.make(|typesetter, mazes, numbers, _| {
            let answers =
                numbers.iter().find(|&&number| matches!(typesetter.layout.pages[number - 1], PageKind::Answers(_)));
            let puzzles = [&mazes[0], &mazes[mazes.len() - 1]].map(|maze| maze.page as usize);
            let is_drawn = |number: &&usize| match wanted {
                Some(wanted) => wanted.contains(&(**number as u32)),
                None => **number == numbers[0] || puzzles.contains(number) || Some(*number) == answers,
            };
            let mut meter = self.control.meter("Drawing pages", numbers.iter().filter(is_drawn).count());
            for &number in numbers.iter().filter(is_drawn) {
                let (sheet, mut text) = (typesetter.page(number, mazes)?, Vec::new());
                svg::document(typesetter.layout.paper, "pt", Some(Color::WHITE), false, &mut text, |canvas| {
                    sheet.paint(canvas, &typesetter.fonts)
                })?;
                pictures.push((number, String::from_utf8_lossy(&text).into_owned()));
                meter.advance(1)?;
                meter.poll()?;
            }
            Ok(())
        })?;
        Ok((contents, pictures))
    }

    /// Chooses the mazes and their pages, and draws nothing.
    pub fn contents(&self) -> Result<Contents> {
        self.make(|_, _, _, _| Ok(()))
    }

    /// Writes the wrap-around cover for the interior that gave `contents`, as a PDF of one page: back, spine and
    /// front, with bleed, and a white box for the barcode.
    pub fn write_cover(&self, contents: &Contents, mut out: impl Write) -> Result<()> {
        let (mut document, (sheet, size)) =
            (pdf::new_document(), self.typesetter_of(contents)?.cover(&contents.mazes)?);
        let sheet = self.for_press(sheet, Color::WHITE)?;
        pdf::add_page(&mut document, size, |page| sheet.print(page))?;
        pdf::finish(document, &mut out)?;
        Ok(out.flush()?)
    }

    /// Draws the [cover](Self::write_cover) as SVG.
    pub fn preview_cover(&self, contents: &Contents) -> Result<String> {
        let (typesetter, mut text) = (self.typesetter_of(contents)?, Vec::new());
        let (sheet, size) = typesetter.cover(&contents.mazes)?;
        svg::document(size, "pt", None, false, &mut text, |canvas| sheet.paint(canvas, &typesetter.fonts))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn for_press(&self, sheet: DisplayList, ground: Color) -> Result<DisplayList> {
        if self.is_for_kdp() { sheet.flattened(ground) } else { Ok(sheet) }
    }

    pub(super) fn typesetter_of(&self, contents: &Contents) -> Result<Typesetter<'_>> {
        let sections = self.checked_sections()?;
        let owners =
            sections.iter().enumerate().flat_map(|(index, section)| std::iter::repeat_n(index, section.mazes()));
        if !owners.eq(contents.mazes.iter().map(|maze| maze.section)) {
            return Err(Error::usage("the contents belong to another book"));
        }
        Typesetter::new(self, sections, contents.seed)
    }

    /// Chooses the mazes, and hands them to `print` with the numbers of the pages that are wanted.
    fn make(
        &self,
        print: impl FnOnce(&Typesetter<'_>, &[Puzzle], &[usize], &Workers) -> Result<()>,
    ) -> Result<Contents> {
        let (workers, seed) = (Workers::new(self.threads)?, self.seed.unwrap_or_else(rng::fresh_seed));
        let typesetter = Typesetter::new(self, self.checked_sections()?, seed)?;
        let (layout, most) = (&typesetter.layout, self.stock_or_usual().most_pages(typesetter.layout.paper));
        if self.is_for_kdp() && self.answers != Some(Answers::Only) && layout.pages.len() > most {
            let message = format!(
                "the book has {} pages, and KDP prints at most {most} of this size and stock",
                layout.pages.len()
            );
            return Err(Error::limit(message)
                .hint("count", "lower the count")
                .hint("per-page", "put more mazes on a page"));
        }
        let mut notes = self.notes(&typesetter);
        let mazes = typesetter.choose(&workers, &mut notes)?;
        let is_printed = |&number: &usize| {
            self.answers != Some(Answers::Only) || matches!(layout.pages[number - 1], PageKind::Answers(_))
        };
        let numbers: Vec<_> = (1..=layout.pages.len()).filter(is_printed).collect();
        print(&typesetter, &mazes, &numbers, &workers)?;
        Ok(Contents { pages: numbers.len() as u32, seed, mazes, notes })
    }

    fn checked_sections(&self) -> Result<Vec<Section>> {
        let mut sections: Vec<_> =
            self.sections_or_one().into_iter().map(|section| section.settled(&self.style)).collect();
        sections.iter().try_for_each(Section::check).and(self.style.check())?;
        let check_count = |sections: &[Section]| {
            let (count, limit) =
                (sections.iter().map(|section| section.mazes() as u64).sum::<u64>(), grouped(limits::BOOK_MAZES));
            let too_many =
                || Error::limit(format!("that is past the limit of {limit} mazes in a book; lower the count"));
            if count > limits::BOOK_MAZES { Err(too_many()) } else { Ok(()) }
        };
        check_count(&sections)?;
        if let Some(pages) = self.pages.map(|pages| pages as usize) {
            if self.is_for_kdp() && (pages % 2 == 1 || pages < kdp::LEAST_PAGES) {
                return Err(
                    Error::usage("KDP prints an even number of pages, from 24").hint("pages", "change the pages")
                );
            }
            sections = layout::filling(self, &sections, pages)?;
            check_count(&sections)?;
        }
        if sections
            .iter()
            .any(|section| section.names.is_empty() && section.captions().any(|own| own.contains("{name}")))
        {
            return Err(Error::usage("a caption has {name} in it, and there is no name to put there")
                .hint("names", "give one")
                .advice("reword the caption"));
        }
        if self.cover_layout == Some(CoverLayout::Bare) && self.cover_art.is_none() {
            return Err(Error::usage("a bare cover has nothing but your own art").hint("cover-art", "give that"));
        }
        let count = sections.iter().map(Section::mazes).sum::<usize>();
        if let Some(number) = self.redrawn.iter().find(|&&number| !(1..=count).contains(&(number as usize))) {
            return Err(Error::usage(format!(
                "there is no maze {number} to draw again, since they go from 1 to {count}"
            ))
            .see("redraw"));
        }
        if self.is_for_kdp() && !kdp::is_trim_size(self.paper.unwrap_or_default().points()) {
            return Err(Error::usage("KDP prints pages from 4 to 8.5 inches wide and from 6 to 11.69 high")
                .hint("paper=8.5x11", "choose such a size")
                .hint("kdp", "drop the rules of KDP"));
        }
        if self.answers == Some(Answers::Only) && self.seed.is_none() {
            return Err(Error::usage("a key alone would be that of a new book")
                .hint("seed", "give the seed of your book, which is at the foot of its first answers, or with none of its last puzzle"));
        }
        Ok(sections)
    }

    fn notes(&self, Typesetter { layout, sections, .. }: &Typesetter<'_>) -> Vec<String> {
        let padding = layout.pages.iter().filter(|page| matches!(page, PageKind::Notes)).count();
        let has_built_in_stories = sections.iter().any(|section| section.is_illustrated && section.stories.is_empty());
        let notes = [
            (padding > 1, format!("{padding} ruled pages bring the book up to {}; raise the count to fill them", layout.pages.len())),
            (
                has_built_in_stories && self.words.caption_language().is_none(),
                "the pictures have no captions, since the words may be in another language; choose a language, or give stories of your own".into(),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }
}
