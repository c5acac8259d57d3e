//! A book of mazes as a PDF that is ready for the printer.

pub(crate) mod ages;
mod choose;
pub(crate) mod contents;
pub(crate) mod cover_layout;
pub(crate) mod images;
pub(crate) mod kdp;
pub(crate) mod make;
pub(crate) mod paper;
#[cfg(feature = "save")]
pub(crate) mod save;
pub(crate) mod section;
pub(crate) mod typeset;
pub(crate) mod words;

use std::{path::Path, sync::Arc};

use self::{
    cover_layout::CoverLayout,
    kdp::Stock,
    paper::Paper,
    section::Section,
    typeset::fonts::Fonts,
    words::{Word, Words},
};
use crate::{
    base::{
        control::Control,
        error::Result,
        language::Language,
        names::{named_enum, optional_setters},
    },
    draw::{color::Color, picture::Picture, style::Style},
    format::input::load,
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
        /// Alone, as the key to the book that the same options and seed make. It needs that seed.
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
    copyright: Option<String>,
    blurb: Option<String>,
    pages: Option<u32>,
    single_sided: Option<bool>,
    how_to_play: Option<bool>,
    belongs_to: Option<bool>,
    stock: Option<Stock>,
    cover_color: Option<Color>,
    cover_layout: Option<CoverLayout>,
    cover_art: Option<Picture>,
    certificate: Option<bool>,
    front_pages: Vec<Picture>,
    back_pages: Vec<Picture>,
    redrawn: Vec<u32>,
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

pub(crate) fn checked_font(bytes: Vec<u8>) -> Result<Arc<Vec<u8>>> {
    let font = [Arc::new(bytes)];
    Fonts::new(&font, "")?;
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

    /// Adds a page with this notice, such as "2026 Hedge Press". An empty one names the author.
    #[must_use]
    pub fn copyright(mut self, notice: impl Into<String>) -> Self {
        self.copyright = Some(notice.into());
        self
    }

    /// Sets the text on the back of the [cover](Self::write_cover).
    #[must_use]
    pub fn blurb(mut self, blurb: impl Into<String>) -> Self {
        self.blurb = Some(blurb.into());
        self
    }

    /// Sets the language of the fixed words and of the captions. The default is English.
    #[must_use]
    pub fn language(mut self, language: impl Into<Option<Language>>) -> Self {
        self.words.language = language.into();
        self
    }

    optional_setters! {
        /// The exact number of pages. Sections with no count share what the others leave.
        pages: u32,
        /// Leaves the back of each sheet blank, for felt pens.
        single_sided: bool,
        /// Adds a page with the rules.
        how_to_play: bool,
        /// Adds a page for the owner's name.
        belongs_to: bool,
        /// The paper that it is printed on, for the spine and for KDP's limit on pages.
        stock: Stock,
        /// The colour of the cover. By default it is that of the topic.
        cover_color: Color,
        /// The design of the cover. By default it suits the ages.
        cover_layout: CoverLayout,
        /// A picture for the front cover, in place of the built-in scene. [`Picture::read_pages`] keeps its detail.
        cover_art: Picture,
        /// Adds a certificate after the puzzles.
        certificate: bool,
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

    /// Adds pages of the user's own before the puzzles.
    #[must_use]
    pub fn front_pages(mut self, pages: impl IntoIterator<Item = Picture>) -> Self {
        self.front_pages.extend(pages);
        self
    }

    /// Adds pages of the user's own at the very end.
    #[must_use]
    pub fn back_pages(mut self, pages: impl IntoIterator<Item = Picture>) -> Self {
        self.back_pages.extend(pages);
        self
    }

    /// Draws the mazes with these numbers again, and leaves all others as they were. A number that is given twice gets
    /// yet another maze.
    #[must_use]
    pub fn redraw(mut self, numbers: impl IntoIterator<Item = u32>) -> Self {
        self.redrawn.extend(numbers);
        self
    }

    /// Adds a TrueType or OpenType font. Each character is set in the first font that has it, and
    /// DejaVu Sans comes last. A font that is needed for another script sets no Latin, Greek or Cyrillic.
    pub fn font(self, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Ok(self.checked_font(checked_font(bytes.into())?))
    }

    pub(crate) fn checked_font(mut self, font: Arc<Vec<u8>>) -> Self {
        self.fonts.push(font);
        self
    }

    /// Adds the [`font`](Self::font) in the file at `path`.
    pub fn font_file(self, path: impl AsRef<Path>) -> Result<Self> {
        load(path.as_ref()).and_then(|bytes| self.font(bytes)).map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// Replaces a fixed word. A number goes after it, or in place of a `{}` in it.
    #[must_use]
    pub fn word(mut self, word: Word, text: impl Into<String>) -> Self {
        self.words.own.insert(word, text.into());
        self
    }

    /// Sets what `style` sets, but for the cell size: each maze fills its space. The default
    /// theme is [`Theme::Print`](crate::draw::style::Theme::Print).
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

    /// Gives each section so far what it leaves open and `defaults` sets. A book without sections gets one.
    pub(crate) fn with_defaults(mut self, defaults: &Section) -> Self {
        self.sections = self.sections_or_one().iter().map(|section| section.or(defaults)).collect();
        self
    }

    /// Whether a seed has yet to be drawn for it. A key alone needs that of its book.
    pub(crate) fn takes_fresh_seed(&self) -> bool {
        self.seed.is_none() && self.answers != Some(Answers::Only)
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    fn is_for_kdp(&self) -> bool {
        self.kdp == Some(true)
    }

    fn stock_or_usual(&self) -> Stock {
        self.stock.unwrap_or(if self.look().is_in_color() { Stock::Color } else { Stock::White })
    }

    fn look(&self) -> Style {
        self.style.clone().or(&Style::new().theme(crate::draw::style::Theme::Print))
    }

    fn sections_or_one(&self) -> Vec<Section> {
        if self.sections.is_empty() { vec![Section::new()] } else { self.sections.clone() }
    }
}
