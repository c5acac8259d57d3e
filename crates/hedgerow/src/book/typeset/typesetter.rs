//! What all pages share: the type, the inks, and how mazes are drawn.

use kurbo::Rect;

use super::{
    boxes::BoxParts,
    display_list::{CENTRE, DisplayList},
    figure::FigureStyle,
    fonts::{Fonts, LEAST_SIZE, TextLine, too_long},
    layout::Pagination,
};
use crate::{
    art::shaping::Weight,
    base::error::Result,
    book::{Book, ages::Ages, contents::Puzzle, section::Section, words::Word},
    draw::{
        color::Color,
        style::{Length, Style},
        topic::Topic,
    },
};

/// The least clear width of a corridor, unless the ages or the section say.
const CORRIDOR: Length = Length::mm(3.0);
/// The bytes of any one text.
const LONGEST_TEXT: usize = 2000;

/// All that is needed to draw any page.
pub(crate) struct Typesetter<'a> {
    pub book: &'a Book,
    pub sections: Vec<Section>,
    pub layout: Pagination,
    pub fonts: Fonts<'a>,
    pub style: Style,
    pub seed: u64,
}

/// Where wrapped text stands in its box.
#[derive(Clone, Copy)]
pub(crate) enum Stand {
    Top,
    Middle,
    Foot,
}

/// A weight, a size on A4, and a colour.
pub(super) type Type = (Weight, f64, Color);

/// All that the user gave to be set.
fn own_texts<'a>(book: &'a Book, sections: &'a [Section]) -> impl Iterator<Item = &'a str> {
    let of_section =
        |section: &'a Section| section.captions().chain(&section.title).chain(&section.names).chain(&section.texts);
    let own = [&book.title, &book.subtitle, &book.author, &book.copyright, &book.blurb].into_iter().flatten();
    own.chain(sections.iter().flat_map(of_section))
        .map(String::as_str)
        .chain(Word::ALL.iter().map(|&word| book.words.get(word)))
}

impl<'a> Typesetter<'a> {
    pub fn new(book: &'a Book, sections: Vec<Section>, seed: u64) -> Result<Self> {
        let fonts = Fonts::new(&book.fonts, &own_texts(book, &sections).collect::<String>())?;
        let typesetter =
            Self { book, layout: Pagination::new(book, &sections), sections, fonts, style: book.look(), seed };
        typesetter.check_text()?;
        Ok(typesetter)
    }

    /// The colour of walls and type, or a tint of it.
    pub fn ink(&self, share: f64) -> Color {
        let palette = self.style.palette();
        palette.ground.towards(palette.wall, share)
    }

    pub fn word(&self, word: Word) -> &str {
        self.book.words.get(word)
    }

    pub fn title(&self) -> &str {
        let language = self.book.words.caption_language().filter(|_| !self.book.words.own.contains_key(&Word::Title));
        let of_topic = self.topic().zip(language).and_then(|(topic, language)| topic.title(language));
        self.book.title.as_deref().or(of_topic).unwrap_or(self.word(Word::Title))
    }

    /// The topic of the whole book, if it has one.
    pub fn topic(&self) -> Option<&Topic> {
        self.sections[0]
            .topic
            .as_ref()
            .filter(|&first| self.sections.iter().all(|section| section.topic.as_ref() == Some(first)))
    }

    /// Whether the book needs the credit for its art.
    pub fn uses_art(&self, mazes: &[Puzzle]) -> bool {
        let has_emoji = [&self.style.start_picture, &self.style.goal_picture]
            .into_iter()
            .flatten()
            .any(|own| own.emoji().is_some());
        has_emoji
            || self.book.certificate == Some(true)
            || mazes.iter().any(|maze| maze.telling.is_some() || maze.is_a_character())
    }

    /// The colour of a page's caption, which is that of its topic if that shows on the paper.
    pub fn ink_for(&self, topic: Option<&Topic>) -> Color {
        let shows = self.style.is_in_color() && self.style.palette().ground.is_light();
        topic.filter(|_| shows).map_or(self.ink(1.0), |topic| topic.colors.edge)
    }

    /// Finds a character that no font has, before any long work.
    fn check_text(&self) -> Result<()> {
        own_texts(self.book, &self.sections).try_for_each(|text| match text.len() {
            0..LONGEST_TEXT => self.fonts.line(text, Weight::Bold, 10.0).map(drop),
            _ => Err(too_long(text)),
        })
    }

    pub fn labels(&self, count: usize) -> Result<[TextLine; 2]> {
        let (size, room) =
            (self.layout.caption_size(count) * 0.66, self.layout.puzzle_boxes(1, count)[0].width() / 3.5);
        let label = |word| {
            let text = self.word(word);
            self.fonts
                .fitted(text, Weight::Bold, size, room)
                .or_else(|_| self.fonts.line(text, Weight::Bold, LEAST_SIZE))
        };
        Ok([label(Word::Start)?, label(Word::Goal)?])
    }

    /// How the puzzles of a section are drawn.
    pub fn figure(&self, section: &Section) -> Result<FigureStyle> {
        let (count, suited) = (section.on_a_page(), section.ages.map(Ages::suited));
        let ([start, goal], size) = (self.labels(count)?, self.layout.puzzle_boxes(1, count)[0].size());
        let has_pictures =
            section.is_illustrated || self.style.start_picture.is_some() || self.style.goal_picture.is_some();
        let picture = section.ages.unwrap_or(Ages::Junior).suited().picture * size.min_side();
        Ok(FigureStyle {
            style: self.style.clone().or(&Style::new().wall_width(suited.as_ref().and_then(|suited| suited.wall))),
            arrow: (self.layout.caption_size(count) * if section.is_all_picture() { 1.7 } else { 1.15 }).max(11.0),
            is_illustrated: section.is_illustrated,
            label_width: start.width().max(goal.width()),
            corridor: section.corridor.or(suited.map(|suited| suited.corridor)).unwrap_or(CORRIDOR).measure(72.0, 0.75),
            picture: if has_pictures { picture } else { 0.0 },
        })
    }

    /// The part of a puzzle's box that the maze has: what its heading and any story leave.
    pub fn maze_box(&self, whole: Rect, section: &Section) -> Rect {
        whole.below(self.caption_band(whole, section).y1 - whole.y0)
    }

    /// The part of a puzzle's box that its story's caption has.
    pub fn caption_band(&self, whole: Rect, section: &Section) -> Rect {
        let (count, size) = (section.on_a_page(), self.layout.caption_size(section.on_a_page()));
        let (room, lines) = match section.is_all_picture() {
            true => (whole, 2.7),
            false => (self.layout.under_caption(whole, count), if section.is_illustrated { 2.0 } else { 0.0 }),
        };
        Rect { y1: room.y0 + lines * size, ..room }
    }

    /// A style with the finish, the topic and the pictures of one puzzle.
    pub fn style_of(&self, puzzle: &Puzzle, style: &Style) -> Style {
        let style = style.clone().kind(style.kind.unwrap_or(puzzle.kind)).topic(puzzle.topic().cloned());
        match &puzzle.telling {
            Some(telling) => {
                let [start, goal] = telling.story.pictures.clone();
                style.start_picture(start).goal_picture(goal)
            }
            None if puzzle.hides_a_picture => style.start_picture(None).goal_picture(None).kind(puzzle.kind),
            None => style,
        }
    }

    /// Centres wrapped text across `room`.
    pub fn block(
        &self,
        sheet: &mut DisplayList,
        text: &str,
        (weight, size, color): Type,
        stand: Stand,
        room: Rect,
    ) -> Result<()> {
        let lines = self.fonts.wrapped(text, weight, size * self.layout.scale, room.size())?;
        let spare = room.height() - lines.iter().map(|line| line.size * 1.25).sum::<f64>();
        let mut top = room.y0 + spare * stand as u8 as f64 / 2.0;
        for line in lines {
            let size = line.size;
            sheet.text(line, (room.center().x, top + size), CENTRE, color);
            top += size * 1.25;
        }
        Ok(())
    }

    /// The ages that the book is for, if they are children's, or else the levels of some mazes.
    pub fn audience(&self, mazes: &[Puzzle]) -> String {
        let range =
            |least: &str, most: &str| if least == most { least.to_owned() } else { format!("{least}–{most}") };
        let ages: Option<Vec<_>> =
            mazes.iter().map(|maze| self.sections[maze.section].ages?.name().split_once('-')).collect();
        if let Some(ages) = ages.filter(|ages| !ages.is_empty()) {
            let (least, most) = (ages.iter().min(), ages.iter().max());
            return self
                .book
                .words
                .numbered(Word::Ages, range(least.map_or("", |ages| ages.0), most.map_or("", |ages| ages.1)));
        }
        let levels = || mazes.iter().map(|maze| maze.difficulty().level());
        let [least, most] = [levels().min(), levels().max()].map(|level| level.unwrap_or(1).to_string());
        self.book.words.numbered(Word::Level, range(&least, &most))
    }
}
