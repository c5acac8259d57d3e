//! The settings that say what a book is like. A plan holds the same.

use super::{
    caller::Caller,
    look::Colors,
    settings::{
        describe::{Front, Kind},
        files::InputFile,
        parse::{FromValue, Settings, ValueSlot, settings},
        plain::{chosen_by_name, parsed, parsed_from_text},
        value::{Argument, Value},
    },
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        language::Language,
    },
    book::{
        Answers, Book,
        ages::Ages,
        cover_layout::CoverLayout,
        kdp::Stock,
        paper::Paper,
        section::{DEFAULT_COUNT, Levels, Outline, Section},
        words::Word,
    },
    draw::{
        color::Color,
        picture::Picture,
        style::Length,
        topic::{Topic, story::Story},
    },
    generate::{Algorithm, ends::Ends},
    grid::{kinds::GridKind, mask::Mask, shape::Shape},
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

chosen_by_name!(Ages, Answers, CoverLayout, Stock);
parsed_from_text!(Levels: Range joined by "..");

settings! {
    /// What a whole book or one of its sections may set.
    pub struct MazeMix under "Mazes (lists are parted by commas)" checked by MazeMix::check_in_plan {
        /// How many mazes
        count: Option<u32> { short('n'), value("N"), default(DEFAULT_COUNT) }
        /// From 1 to 10, both ends included
        difficulty: Option<Levels> { short('d'), value("LEVELS"), default("2..7, or as much as fits") }
        /// Sets the levels, the corridors, the lines and, for children, pictures and captions
        ages: Option<Ages> { value("RANGE") }
        /// What the pages are about: its heroes, shapes, scenery and captions
        topic: Option<Topic> { value("NAME"), default("another on each page") }
        /// Puzzles of these kinds in turn: any of generate, or none
        puzzle: Vec<PuzzleChoice> { value("LIST"), default("some that suit the ages"), unlisted() }
        /// The labels of a sequence, as for generate
        labels: Vec<Labels> { value("LABELS"), repeated(), dashes() }
        /// The questions of sums, as for generate
        sums: Vec<Sums> { value("KIND|FILE"), repeated(), dashes() }
        /// The least clear width of a corridor
        corridor: Option<Length> { value("LENGTH"), default("3mm, or to suit the ages") }
        /// A sheet for each of these children, with a maze round the name
        names: Vec<String> { value("LIST") }
        /// Open with mazes in the letters of these words
        text: Vec<String> { value("LIST") }
        /// Close with mazes whose routes write these words
        reveal_text: Vec<String> { value("LIST") }
        /// Only these grids
        grid: Vec<GridKind> { short('g'), value("LIST") }
        /// Only these outlines: any shape of generate, or none
        shape: Vec<Outline> { value("LIST"), unlisted() }
        /// Only the outlines in these pictures or text files, and any shapes
        mask: Vec<Mask> { value("FILES") }
        /// Only these algorithms of generate
        algorithm: Vec<Algorithm> { short('a'), value("LIST"), unlisted() }
        /// Open this share of the dead ends into loops
        braid: Option<u32> { value("PERCENT") }
        /// Let passages cross at up to this share of the cells
        weave: Option<u32> { value("PERCENT") }
        /// Stack each maze on this many floors. With 1, none has floors or is a cube
        floors: Option<u32> { value("N") }
        /// How much designed routes wander
        winding: Option<u32> { value("PERCENT"), default("to suit the level") }
        /// Where the start and the goal go
        ends: Option<Ends> { value("WHERE"), default("it varies") }
        /// Close with mazes whose routes draw these shapes, or the pictures in these files
        reveal: Vec<Hidden> { value("LIST"), unlisted() }
        /// A picture for the start, one for the goal and perhaps a caption, which the mazes take in turn
        stories: Vec<Story> { plan_key("story"), not_in(Front::Command) }
        /// Mazes on a page: 1, 2, 4 or 6
        per_page: Option<u32> { value("1|2|4|6"), default(1) }
    }
}

impl MazeMix {
    fn section(&self) -> Section {
        Section::new()
            .count(self.count)
            .difficulty(self.difficulty)
            .ages(self.ages)
            .topic(self.topic.clone())
            .puzzles(self.puzzle.iter().map(|choice| choice.0))
            .labels(self.labels.clone())
            .sums(self.sums.clone())
            .corridor(self.corridor)
            .names(self.names.iter().map(|name| name.trim()))
            .texts(&self.text)
            .reveal_texts(&self.reveal_text)
            .grids(self.grid.clone())
            .outlines(self.shape.clone())
            .outlines(self.mask.iter().cloned().map(Outline::Mask))
            .algorithms(self.algorithm.clone())
            .braid(self.braid)
            .weave(self.weave)
            .floors(self.floors)
            .winding(self.winding)
            .ends(self.ends)
            .reveal(self.reveal.iter().map(|hidden| hidden.0.clone()))
            .stories(self.stories.clone())
            .per_page(self.per_page)
    }

    /// A book checks its sections when it is made, but by then the place of a slip is lost.
    fn check_in_plan(&self, caller: &Caller<'_>) -> Result<()> {
        if caller.front == Front::Plan { self.section().check() } else { Ok(()) }
    }
}

settings! {
    pub struct SectionDesign called "key of a section" {
        /// The name of the section, on a page of its own and at the foot of its pages
        title: Option<String> {}
        /// Each PDF, SVG or picture with pages of your own, to go before its puzzles
        own_pages: Vec<OwnPages> {}
        mazes: MazeMix {}
    }
}

settings! {
    pub struct BookDesign {
        /// The same seed gives the same book
        seed: Option<u64> { value("N"), default("a new one each time") }
        /// Draw the mazes with these numbers again, and leave the rest. Give one twice for yet another
        redraw: Vec<u32> { value("LIST") }
        mazes: MazeMix {}
        /// The parts of the book, each with a title and mazes of its own
        sections: Vec<Section> { plan_key("section"), not_in(Front::Command) }
        pages: PageDesign {}
        colors: Colors { under("Look (the default theme is print)") }
    }
}

settings! {
    pub struct PageDesign under "Pages" {
        /// On the title page and at the foot of each page
        title: Option<String> { value("TEXT"), default("that of the topic, or Mazes") }
        /// The line under the title
        subtitle: Option<String> { value("TEXT"), default("the levels") }
        /// A line at the foot of the title page
        author: Option<String> { value("TEXT") }
        /// Exactly this many pages, with as many mazes as fill them
        pages: Option<u32> { value("N") }
        /// Leave the back of each sheet blank
        single_sided: Option<bool> {}
        /// The language of the fixed words and captions
        language: Option<Language> { value("CODE"), default(Language::default()) }
        /// Add a copyright page with this notice, or if it is empty with the author's name
        copyright: Option<String> { value("TEXT"), bare("") }
        /// Add a page with the rules
        how_to_play: Option<bool> {}
        /// Add a page for the owner's name
        belongs_to: Option<bool> {}
        /// Add a certificate after the puzzles
        certificate: Option<bool> {}
        /// Each PDF, SVG or picture with pages of your own, to go before the puzzles
        front_pages: Vec<OwnPages> { value("FILE"), repeated() }
        /// The same, to go at the very end
        back_pages: Vec<OwnPages> { value("FILE"), repeated() }
        /// The text on the back of the cover
        blurb: Option<String> { value("TEXT") }
        /// The colour of the cover
        cover_color: Option<Color> { value("COLOR"), default("that of the topic") }
        /// The design of the cover
        cover_layout: Option<CoverLayout> { value("NAME"), default("to suit the ages") }
        /// A picture of your own for the front cover
        cover_art: Option<OwnPages> { value("FILE") }
        /// The paper that it is printed on, for the width of the spine
        stock: Option<Stock> { value("KIND"), default("white, or color for a book in colour") }
        /// a0 to a5, letter, legal, tabloid, 6x9, 8x10, 8.5x11, WxHmm or WxHin
        paper: Option<Paper> { value("SIZE"), default("a4") }
        /// Follow Amazon KDP's rules for an interior
        kdp: Option<bool> {}
        /// Where the answer key goes
        answers: Option<Answers> { value("WHERE"), default(Answers::default()) }
        /// Put a line for a name and a date on each page of puzzles
        name_line: Option<bool> {}
        /// Give the book and its sections title pages
        title_page: Option<bool> { negated("no-title-page", "Begin with the first puzzle") }
        /// Each TrueType or OpenType font to use before the built-in one
        font: Vec<BookFont> { value("FILE"), repeated() }
        /// Replace a fixed word, such as maze, level, start, goal (Finish), answers, page, name or date
        words: Option<Rewording> { flag("word"), value("WORD=TEXT"), repeated() }
    }
}

impl BookDesign {
    /// `book` with what is set here in place of what it had.
    fn all_but_the_mazes(self, mut book: Book) -> Book {
        let pages = self.pages;
        macro_rules! set {
            ($($setting:ident),+) => {$(book = pages.$setting.into_iter().fold(book, Book::$setting);)+};
        }
        set!(title, subtitle, author, pages, single_sided, language, copyright, how_to_play, belongs_to, blurb);
        set!(cover_color, cover_layout, certificate, stock, paper, kdp, answers, name_line, title_page);
        book = pages.cover_art.into_iter().flat_map(|art| art.0).take(1).fold(book, Book::cover_art);
        book = book
            .front_pages(OwnPages::all(pages.front_pages))
            .back_pages(OwnPages::all(pages.back_pages))
            .redraw(self.redraw);
        book = pages.font.into_iter().fold(book, |book, font| book.checked_font(font.0));
        book = pages.words.into_iter().flat_map(|words| words.0).fold(book, |book, (word, text)| book.word(word, text));
        book = self.sections.into_iter().fold(book, Book::section);
        self.seed.into_iter().fold(book, Book::seed).style(self.colors.style())
    }

    /// The book of a plan. What it says of mazes at its top holds for each section that does not say otherwise.
    pub(super) fn planned(self) -> Book {
        let shared = self.mazes.section();
        self.all_but_the_mazes(Book::new()).with_defaults(&shared)
    }

    /// `book` with all that is set here, which wins over its sections too.
    pub(super) fn over(self, book: Book) -> Book {
        let shared = self.mazes.section();
        self.all_but_the_mazes(book).every_section(&shared)
    }
}

impl FromValue for Section {
    const KIND: Kind = Kind::Section;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let Value::Record(given) = value else {
            return Err(slot.wrong(&value, "tables with the settings of a section"));
        };
        for Argument { key, place, .. } in &given {
            let is_in = |table: &[super::settings::describe::Setting]| {
                table.iter().any(|setting| setting.key(Front::Plan) == key.replace('_', "-"))
            };
            if let Some(place) = place.filter(|_| is_in(BookDesign::table()) && !is_in(SectionDesign::table())) {
                return Err(
                    place.error(format!("{} is for the whole book; move it above the first section", quoted(key)))
                );
            }
        }
        let design = SectionDesign::parse(given, slot.caller)?;
        Ok(design.title.iter().fold(design.mazes.section(), Self::title).own_pages(OwnPages::all(design.own_pages)))
    }
}

fn shapes() -> Option<(&'static str, Vec<&'static str>)> {
    Some(("Shape", Shape::ALL.iter().map(|shape| shape.name()).collect()))
}

impl FromValue for Outline {
    const KIND: Kind = Kind::Text;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        shapes()
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        parsed(&value, None, slot)
    }
}

/// A picture to hide: a mask that is chosen among the shapes first.
pub struct Hidden(Mask);

impl FromValue for Hidden {
    const KIND: Kind = Kind::Mask;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        shapes()
    }

    fn is_one(value: &Value) -> bool {
        Mask::is_one(value)
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        slot.read(value).map(Self)
    }
}

/// The pages of a file.
pub struct OwnPages(Vec<Picture>);

impl OwnPages {
    fn all(files: Vec<Self>) -> impl Iterator<Item = Picture> {
        files.into_iter().flat_map(|file| file.0)
    }
}

impl FromValue for OwnPages {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        slot.read::<InputFile>(value)?.read(|bytes| Picture::read_pages(bytes)).map(Self)
    }
}

pub struct BookFont(std::sync::Arc<Vec<u8>>);

impl FromValue for BookFont {
    const KIND: Kind = Kind::File;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        slot.read::<InputFile>(value)?.read(|bytes| crate::book::checked_font(bytes.to_vec())).map(Self)
    }
}

/// A table of texts by their words, or a list of `WORD=TEXT`.
pub struct Rewording(Vec<(Word, String)>);

impl FromValue for Rewording {
    const KIND: Kind = Kind::Words;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let split = |text: String| match text.split_once('=') {
            Some((word, own)) => Ok(Argument::new(word, Value::Text(own.into()))),
            None => Err(slot.wrong(&Value::Text(text), "like answers=Lösungen")),
        };
        let given = match value {
            Value::Record(given) => given,
            value => slot.read::<Vec<String>>(value)?.into_iter().map(split).collect::<Result<_>>()?,
        };
        let reworded = given.into_iter().map(|Argument { key, value, place }| {
            let word = key.parse().map_err(|error| place.into_iter().fold(slot.blamed(error), Error::in_plan_at))?;
            Ok((word, slot.read(value)?))
        });
        reworded.collect::<Result<_>>().map(Self)
    }
}

/// A kind of puzzle, or `none` for a plain maze.
#[derive(Clone, Copy)]
pub struct PuzzleChoice(Option<PuzzleKind>);

impl FromValue for PuzzleChoice {
    const KIND: Kind = Kind::Text;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        Some(("PuzzleOrNone", PuzzleKind::ALL.iter().map(|kind| kind.name()).chain(["none"]).collect()))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let is_plain = value.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("none"));
        if is_plain { Ok(Self(None)) } else { slot.read(value).map(|kind| Self(Some(kind))) }
    }
}
