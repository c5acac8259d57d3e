//! The pages before the puzzles, and those that open a section.

use kurbo::Rect;

use super::{
    boxes::BoxParts,
    display_list::DisplayList,
    display_type::DisplayInks,
    figure::Presentation,
    ornament::showpieces,
    typesetter::{Stand, Typesetter},
};
use crate::{
    art::{
        emoji::CREDIT,
        shaping::Weight::{Bold, Regular},
    },
    base::{error::Result, pos::Size},
    book::{contents::Puzzle, words::Word},
    draw::{color::Color, style::StyleKind},
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind},
    recipe::Recipe,
};

impl Typesetter<'_> {
    /// Letters in a topic's colours, or white ones to colour in.
    pub(super) fn display_inks(&self, topic: &crate::draw::topic::Topic) -> DisplayInks {
        let fill = if self.style.is_in_color() { topic.colors.accent } else { Color::WHITE };
        DisplayInks { fills: [fill; 2], outline: self.ink_for(Some(topic)), border: None }
    }

    /// A title, a line under it and an ornament: the upper 90 hundredths of `room`.
    fn opening(
        &self,
        sheet: &mut DisplayList,
        [title, subtitle]: [&str; 2],
        size: f64,
        like: &Puzzle,
        room: Rect,
    ) -> Result<()> {
        match like.topic() {
            Some(topic) => {
                self.display(sheet, title, &self.display_inks(topic), room.strip(0.2 - size / 220.0, 0.2)).map(drop)?
            }
            None => self.block(sheet, title, (Bold, size, self.ink(1.0)), Stand::Foot, room.strip(0.0, 0.2))?,
        }
        self.block(sheet, subtitle, (Regular, size * 0.42, self.ink(0.75)), Stand::Top, room.strip(0.215, 0.3))?;
        let band = room.strip(0.3, 0.9);
        let reach = kurbo::Size::new(band.width() * (size / 88.0).min(0.5), band.height() * (size / 88.0).min(0.5));
        self.ornament(
            sheet,
            like,
            &self.style,
            Presentation::Unsolved,
            Rect::from_center_size(band.center(), reach * 2.0),
        )
    }

    pub(super) fn title_page(&self, sheet: &mut DisplayList, mazes: &[Puzzle], frame: Rect) -> Result<()> {
        let subtitle = self.book.subtitle.clone().unwrap_or_else(|| self.audience(mazes));
        let like = match self.leading_story(mazes) {
            Some(telling) => self.small_trail(&mazes[0], telling, frame.strip(0.3, 0.9), 6)?,
            None => showpieces(mazes)[0].clone(),
        };
        self.opening(sheet, [self.title(), &subtitle], 44.0, &like, frame)?;
        let author = self.book.author.as_deref().unwrap_or("");
        self.block(sheet, author, (Regular, 17.0, self.ink(0.75)), Stand::Top, frame.strip(0.915, 0.96))?;
        if self.uses_art(mazes) && self.book.copyright.is_none() {
            self.small_print(sheet, CREDIT, self.ink(0.65), frame.strip(0.5, 1.0))?;
        }
        Ok(())
    }

    /// Sets the smallest type at the foot of `room`.
    pub(super) fn small_print(&self, sheet: &mut DisplayList, text: &str, color: Color, room: Rect) -> Result<()> {
        self.block(sheet, text, (Regular, 7.01 / self.layout.scale.min(1.0), color), Stand::Foot, room)
    }

    pub(super) fn divider(&self, sheet: &mut DisplayList, section: usize, mazes: &[Puzzle], body: Rect) -> Result<()> {
        let (title, showpieces) = (self.sections[section].title.as_deref().unwrap_or(""), showpieces(mazes));
        // The first may be on the title page.
        let like = showpieces.get(1).unwrap_or(&showpieces[0]);
        self.opening(sheet, [title, &self.audience(mazes)], 32.0, like, body.below(body.height() * 0.08))
    }

    pub(super) fn copyright_page(&self, sheet: &mut DisplayList, mazes: &[Puzzle], body: Rect) -> Result<()> {
        let notice = match self.book.copyright.as_deref().unwrap_or("").trim() {
            "" => format!("© {}", self.book.author.as_deref().unwrap_or(self.title())),
            own if own.contains('©') || own.to_lowercase().starts_with("copyright") => own.into(),
            own => format!("© {own}"),
        };
        let text = format!("{}\n{notice}\n{}", self.title(), self.word(Word::Rights));
        self.block(sheet, &text, (Regular, 11.0, self.ink(1.0)), Stand::Foot, body.strip(0.5, 0.9))?;
        self.small_print(sheet, if self.uses_art(mazes) { CREDIT } else { "" }, self.ink(0.75), body.strip(0.5, 0.98))
    }

    pub(super) fn owner_page(&self, sheet: &mut DisplayList, mazes: &[Puzzle], body: Rect) -> Result<()> {
        self.block(
            sheet,
            self.word(Word::BelongsTo),
            (Bold, 30.0, self.ink(1.0)),
            Stand::Foot,
            body.strip(0.08, 0.26),
        )?;
        let line = body.strip(0.4, 0.4).narrowed(0.8);
        sheet.rule(line.x0, line.x1, line.y0, self.ink(1.0));
        let showpieces = showpieces(mazes);
        let like = showpieces[2 % showpieces.len()];
        self.ornament(sheet, like, &self.style, Presentation::Unsolved, body.strip(0.48, 0.96).narrowed(0.7))
    }

    /// The rules, over a small maze that is solved. It has bridges if the book does.
    pub(super) fn rules_page(&self, sheet: &mut DisplayList, mazes: &[Puzzle], body: Rect) -> Result<()> {
        let has_bridges = mazes.iter().any(|maze| maze.recipe.has_bridges());
        let lines = [Word::Rules, Word::Bridges].map(|word| self.word(word));
        let text = lines[..if has_bridges { 2 } else { 1 }].join("\n").replace('\n', "\n\n");
        self.block(sheet, self.word(Word::HowToPlay), (Bold, 30.0, self.ink(1.0)), Stand::Foot, body.strip(0.0, 0.12))?;
        self.block(sheet, &text, (Regular, 17.0, self.ink(1.0)), Stand::Middle, body.strip(0.14, 0.48).narrowed(0.9))?;
        let grid = if has_bridges { Grid::square(9, 7)? } else { Grid::new(GridKind::Fitted, Size::new(7, 5))? };
        let recipe =
            Recipe::new(grid).algorithm(Algorithm::Designed).weave(has_bridges.then_some(50)).ends(Ends::Vertical);
        let room = body.strip(0.5, 0.98).narrowed(0.8);
        let like = match self.leading_story(mazes).filter(|_| !has_bridges) {
            Some(telling) => self.small_trail(&mazes[0], telling, room, 5)?,
            None => Puzzle { recipe, kind: StyleKind::Walls, name: None, hides_a_picture: false, ..mazes[0].clone() },
        };
        self.ornament(sheet, &like, &self.style, Presentation::Solved, room)
    }
}
