//! What all pages share: the type, the inks, and how mazes are drawn.

use kurbo::Rect;

use super::{
    boxes::BoxParts,
    display_list::{CENTRE, DisplayList},
    figure::{FigureStyle, Presentation},
    fonts::{Fonts, LEAST_SIZE, TextLine, too_long},
    layout::Pagination,
};
use crate::{
    art::shaping::Weight,
    base::error::Result,
    book::{Book, ages::Ages, contents::Puzzle, section::Section, words::Word},
    draw::{
        color::Color,
        style::{Length, Style, StyleKind, Theme},
    },
    generate::ends::Ends,
    grid::shape::Shape,
};

/// The least clear width of a corridor, unless the ages or the section say.
const CORRIDOR: Length = Length::mm(3.0);
/// An ornament is a maze like one of the book's with about this many cells.
const ORNAMENT_CELLS: u64 = 350;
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

impl<'a> Typesetter<'a> {
    pub fn new(book: &'a Book, sections: Vec<Section>, seed: u64) -> Result<Self> {
        let (layout, style) =
            (Pagination::new(book, &sections), book.style.clone().or(&Style::new().theme(Theme::Print)));
        let typesetter = Self { book, sections, layout, fonts: Fonts::new(&book.fonts)?, style, seed };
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
        self.book.title.as_deref().unwrap_or(self.word(Word::Title))
    }

    /// Finds a character that no font has, before any long work.
    fn check_text(&self) -> Result<()> {
        let book = self.book;
        let captions = self.sections.iter().flat_map(|section| &section.stories).map(|story| &story.caption);
        let titles = self.sections.iter().map(|section| &section.title).chain(captions);
        let own = [&book.title, &book.subtitle, &book.author, &book.copyright, &book.blurb]
            .into_iter()
            .chain(titles)
            .flatten();
        let mut all = own.map(String::as_str).chain(Word::ALL.iter().map(|&word| self.word(word)));
        all.try_for_each(|text| match text.len() {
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
            section.tells_stories() || self.style.start_picture.is_some() || self.style.goal_picture.is_some();
        let picture = section.ages.unwrap_or(Ages::Primary).suited().picture * size.min_side();
        Ok(FigureStyle {
            style: self.style.clone().or(&Style::new().wall_width(suited.as_ref().and_then(|suited| suited.wall))),
            arrow: (self.layout.caption_size(count) * 1.15).max(11.0),
            label_width: start.width().max(goal.width()),
            corridor: section.corridor.or(suited.map(|suited| suited.corridor)).unwrap_or(CORRIDOR).measure(72.0, 0.75),
            picture: if has_pictures { picture } else { 0.0 },
        })
    }

    /// The part of a puzzle's box that the maze has: what its heading and any story leave.
    pub fn maze_box(&self, whole: Rect, section: &Section) -> Rect {
        let story = if section.tells_stories() { 1.9 * self.layout.caption_size(section.on_a_page()) } else { 0.0 };
        self.layout.under_caption(whole, section.on_a_page()).below(story)
    }

    /// A style with the finish and the pictures of one puzzle.
    pub fn style_of(&self, puzzle: &Puzzle, style: &Style) -> Style {
        let [start, goal] = puzzle.story.as_ref().map_or([None, None], |story| story.pictures.clone().map(Some));
        let own =
            Style::new().kind(puzzle.is_ribbon.then_some(StyleKind::Ribbon)).start_picture(start).goal_picture(goal);
        own.or(style)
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

    /// The puzzles that would make the best ornaments, best first: shaped, and clear at a glance.
    pub fn showpieces<'b>(&self, mazes: &'b [Puzzle]) -> Vec<&'b Puzzle> {
        let mut ranked: Vec<_> = mazes.iter().filter(|maze| !maze.hides_a_picture).collect();

        ranked.sort_by_key(|maze| {
            let grid = maze.recipe.grid();
            let is_shaped = maze.shape.is_some() || grid.patchwork().is_some_and(|made| made.silhouette.is_some());
            let bounds = grid.bounds();
            let is_flat = bounds.width() > 1.35 * bounds.height();
            (
                maze.name.is_some(),
                !is_shaped,
                !grid.kind().is_smooth(),
                maze.is_ribbon,
                is_flat,
                !maze.shape.is_some_and(Shape::is_animal),
                grid.cell_count().abs_diff(ORNAMENT_CELLS),
            )
        });
        if ranked.is_empty() { mazes.iter().collect() } else { ranked }
    }

    /// Draws a maze like a puzzle's, but with another seed, so that it gives nothing away.
    pub fn ornament(
        &self,
        sheet: &mut DisplayList,
        like: &Puzzle,
        style: &Style,
        role: Presentation,
        room: Rect,
    ) -> Result<()> {
        let style = self.style_of(like, &style.clone().wall_width(None));
        let mut recipe = like.recipe.clone().seed(self.seed ^ 0x5eed);
        if like.name.is_none() && !like.hides_a_picture {
            recipe = recipe.ends(Ends::Vertical);
        }
        let side = room.size().min_side();
        let figure = FigureStyle {
            style,
            arrow: (side * 0.045).max(8.0),
            label_width: 0.0,
            corridor: 0.0,
            picture: side * 0.17,
        };
        figure.draw(sheet, &recipe.generate()?, role, room)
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
