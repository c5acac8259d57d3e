//! The design of the pages with puzzles and answers, and what all pages have.

use std::ops::Range;

use kurbo::{Point, Rect};

use super::{
    display_list::{CENTRE, DisplayList, LEFT, RIGHT, THINNEST},
    figure::{FigureStyle, Presentation},
    fonts::LEAST_SIZE,
    layout::PageKind,
    rule_card,
    typesetter::{Stand, Typesetter},
};
use crate::{
    art::{emoji::SHORT_CREDIT, shaping::Weight},
    base::error::Result,
    book::{Answers, ages::Ages, contents::Puzzle, section::Section, words::Word},
    draw::{backends::pdf::MM, canvas::Paint, clipart::Inking, color::Color, picture::Placed, style::StyleKind},
};

impl Typesetter<'_> {
    pub fn page(&self, number: usize, mazes: &[Puzzle]) -> Result<DisplayList> {
        let (mut sheet, layout) = (DisplayList::default(), &self.layout);
        let ground = self.style.palette().ground;
        // Colour to the edge would need bleed, which a KDP interior without it may not have.
        if ground != Color::hex(0xffffff) && !self.style.transparent && layout.pages[number - 1] != PageKind::Blank {
            let whole = layout.paper.to_rect();
            sheet.fill(if self.book.is_for_kdp() { layout.frame(number) } else { whole }, ground);
        }
        let (mut running, body) = (self.title().to_owned(), layout.body(number));
        let is_credited = self.book.title_page != Some(false) || self.book.copyright.is_some();
        let mut needs_credit = !is_credited && self.uses_art(mazes);
        match layout.pages[number - 1].clone() {
            PageKind::Title => return self.title_page(&mut sheet, mazes, layout.frame(number)).map(|()| sheet),
            PageKind::Blank => return Ok(sheet),
            PageKind::Copyright => return self.copyright_page(&mut sheet, mazes, body).map(|()| sheet),
            PageKind::Owner => return self.owner_page(&mut sheet, mazes, body).map(|()| sheet),
            PageKind::Certificate => return self.certificate(&mut sheet, mazes, layout.frame(number)).map(|()| sheet),
            PageKind::Own(picture) => {
                let (room, size) = (
                    if self.book.is_for_kdp() { layout.frame(number) } else { layout.paper.to_rect() },
                    picture.proportions(),
                );
                let placed =
                    Placed::new(&picture, room.center(), (room.width() / size.width).min(room.height() / size.height));
                return sheet.with_pen(|pen| placed.paint("page", Inking::Colors(ground, 0.0), pen)).map(|()| sheet);
            }
            PageKind::Rules => self.rules_page(&mut sheet, mazes, body)?,
            PageKind::Divider { section, mazes: range } => self.divider(&mut sheet, section, &mazes[range], body)?,
            PageKind::Puzzles { section, mazes: range } => {
                let (section, first) = (&self.sections[section], &mazes[range.start]);
                running = match section.is_all_picture() {
                    true => self.name_of(range.start, first),
                    false => section.title.clone().unwrap_or(running),
                };
                // A child's sheet leaves the book.
                needs_credit |= first.name.is_some() && self.uses_art(&mazes[range.clone()]);
                self.puzzles(&mut sheet, number, section, range, mazes)?;
            }
            PageKind::Answers(range) => {
                needs_credit |= self.book.answers == Some(Answers::Only) && self.uses_art(mazes);
                self.answers(&mut sheet, number, range, mazes)?;
            }
            PageKind::Notes => {
                self.heading(&mut sheet, Word::Notes, body)?;
                let rules = (1..).map(|i| body.y0 + layout.head() + f64::from(i) * 9.0 * MM);
                rules.take_while(|&y| y < body.y1).for_each(|y| sheet.rule(body.x0, body.x1, y, self.ink(0.3)));
            }
        }
        let opens_the_key = matches!(layout.pages[number - 1], PageKind::Answers(ref range) if range.start == 0);
        let ends_the_puzzles = mazes.last().is_some_and(|last| last.page as usize == number);
        let shows_seed = opens_the_key || ends_the_puzzles && self.book.answers == Some(Answers::None);
        self.foot(&mut sheet, number, &running, shows_seed, needs_credit)?;
        Ok(sheet)
    }

    /// The number on the outer side, and the title on the inner if it fits. The seed ties a key to its book.
    fn foot(
        &self,
        sheet: &mut DisplayList,
        number: usize,
        running: &str,
        shows_seed: bool,
        has_credit: bool,
    ) -> Result<()> {
        let (frame, size) = (self.layout.frame(number), 9.0 * self.layout.scale);
        let (left, right) = ((frame.x0, LEFT), (frame.x1, RIGHT));
        let (inner, outer) = if number % 2 == 1 || !self.book.is_for_kdp() { (left, right) } else { (right, left) };
        let y = frame.y1 - 0.3 * size;
        sheet.text(self.fonts.line(&number.to_string(), Weight::Bold, size)?, (outer.0, y), outer.1, self.ink(1.0));
        let (seed, mut room) = (shows_seed.then(|| format!("seed {}", self.seed)), frame.width() * 0.8);
        let small: Vec<_> = seed.as_deref().into_iter().chain(has_credit.then_some(SHORT_CREDIT)).collect();
        if !small.is_empty() {
            let line = self.fonts.line(&small.join("  ·  "), Weight::Regular, (size * 0.8).max(LEAST_SIZE))?;
            let (beside_the_number, width) = (3.5 * size * (1.0 - 2.0 * outer.1), line.width());
            sheet.text(line, (outer.0 + beside_the_number, y), outer.1, self.ink(0.65));
            room = room.min(frame.width() - width - 5.0 * size);
        }
        if let Ok(line) = self.fonts.fitted(running, Weight::Regular, size * 0.9, room) {
            sheet.text(line, (inner.0, y), inner.1, self.ink(0.65));
        }
        Ok(())
    }

    fn heading(&self, sheet: &mut DisplayList, word: Word, body: Rect) -> Result<()> {
        let size = 18.0 * self.layout.scale;
        let line = self.fonts.fitted(self.book.words.get(word), Weight::Bold, size, body.width())?;
        sheet.text(line, (body.center().x, body.y0 + size), CENTRE, self.ink(1.0));
        Ok(())
    }

    fn name_line(&self, sheet: &mut DisplayList, body: Rect) -> Result<()> {
        let (size, width) = (11.0 * self.layout.scale, body.width());
        for (word, from, to) in [(Word::Name, 0.0, 0.62), (Word::Date, 0.66, 1.0)] {
            let line =
                self.fonts.fitted(self.book.words.get(word), Weight::Regular, size, width * (to - from) * 0.6)?;
            let (left, y) = (body.x0 + width * from, body.y0 + size * 1.4);
            sheet.rule(left + line.width() + size / 2.0, body.x0 + width * to - THINNEST, y + 1.0, self.ink(0.75));
            sheet.text(line, (left, y), LEFT, self.ink(1.0));
        }
        Ok(())
    }

    /// Writes the name of a maze and `detail` over its box, with the level in dots if they fit.
    fn caption(
        &self,
        sheet: &mut DisplayList,
        name: &str,
        detail: &str,
        level: Option<u32>,
        size: f64,
        room: Rect,
    ) -> Result<()> {
        let (width, y) = (room.width(), room.y0 + size.max(LEAST_SIZE));
        let name = self.fonts.fitted(name, Weight::Bold, size, width * 0.52)?;
        let detail = self.fonts.fitted(detail, Weight::Regular, size * 0.66, width * 0.45)?;
        let (pitch, mut right) = (detail.size * 0.8, room.x1);
        if let Some(level) = level.filter(|_| name.width() + detail.width() + 12.0 * pitch < width) {
            for dot in 0..10 {
                let centre = Point::new(room.x1 - (9.6 - f64::from(dot)) * pitch, y - detail.size * 0.36);
                let (ink, radius) = (self.ink(if dot < level { 1.0 } else { 0.45 }), pitch * 0.3);
                sheet.circle(
                    centre,
                    radius,
                    if dot < level { Paint::Patch(ink, THINNEST) } else { Paint::Stroke(ink, THINNEST) },
                );
            }
            right -= 10.7 * pitch;
        }
        sheet.text(name, (room.x0, y), LEFT, self.ink(1.0));
        sheet.text(detail, (right, y), RIGHT, self.ink(0.8));
        sheet.rule(room.x0 + THINNEST, room.x1 - THINNEST, y + size * 0.42, self.ink(0.3));
        Ok(())
    }

    fn name_of(&self, index: usize, puzzle: &Puzzle) -> String {
        puzzle.name.clone().unwrap_or_else(|| self.book.words.numbered(Word::Maze, index + 1))
    }

    fn puzzles(
        &self,
        sheet: &mut DisplayList,
        number: usize,
        section: &Section,
        range: Range<usize>,
        mazes: &[Puzzle],
    ) -> Result<()> {
        if self.book.name_line == Some(true) {
            self.name_line(sheet, self.layout.body(number))?;
        }
        let (count, figure) = (section.on_a_page(), self.figure(section)?);
        let size = self.layout.caption_size(count);
        for (index, whole) in range.zip(self.layout.puzzle_boxes(number, count)) {
            let (puzzle, room) = (&mazes[index], self.maze_box(whole, section));
            // A class should not compare the levels of its names, and a picture's route is long but not hard.
            let has_level =
                puzzle.name.is_none() && !puzzle.hides_a_picture && !section.ages.is_some_and(Ages::is_young);
            let level = has_level.then(|| puzzle.difficulty().level());
            let detail = level.map_or(String::new(), |level| self.book.words.numbered(Word::Level, level));
            if !section.is_all_picture() {
                self.caption(sheet, &self.name_of(index, puzzle), &detail, level, size, whole)?;
            }
            let mut band = self.caption_band(whole, section);
            let hidden = if puzzle.recipe.hides_a_word() { Word::RevealText } else { Word::Reveal };
            if let Some(caption) = puzzle.caption().or(puzzle.hides_a_picture.then(|| self.word(hidden))) {
                band.y1 = band.y1.max(band.y0 + 2.0 * size);
                // A child who has learnt never to cross a line needs telling.
                let rule = if puzzle.recipe.has_bridges() { 0.8 * size } else { 0.0 };
                if rule > 0.0 {
                    let line = Rect { y0: band.y1 - rule - 0.25 * size, ..band };
                    let small = (Weight::Regular, 0.62 * size / self.layout.scale, self.ink(1.0));
                    self.block(sheet, self.word(Word::Bridges), small, Stand::Middle, line).unwrap_or_default();
                }
                let (largest, line) = (
                    size * if section.is_all_picture() { 1.45 } else { 1.1 },
                    Rect { y0: band.y0 - rule / 3.0, y1: band.y1 - rule.max(0.4 * size), ..band },
                );
                // One smaller line looks better than two.
                let fitting = self
                    .fonts
                    .fitted(caption, Weight::Bold, largest, line.width() * 0.99)
                    .map_or(largest, |own| own.size.max(0.7 * largest));
                self.block(
                    sheet,
                    caption,
                    (Weight::Bold, fitting / self.layout.scale, self.ink_for(puzzle.topic())),
                    Stand::Middle,
                    line,
                )?;
            }
            let figure = FigureStyle { style: self.style_of(puzzle, &figure.style), ..figure.clone() };
            let figure = if puzzle.hides_a_picture { figure.for_hiding() } else { figure };
            let (maze, mut room) = (puzzle.recipe.generate()?, Rect { y0: band.y1, ..room });
            if let Some(kind) = maze.puzzle() {
                room = rule_card::draw(sheet, &self.fonts, &maze, self.book.words.rule_of(kind), &figure.style, room)?;
            }
            if let Some(line) = self.book.words.rule_of_links(&maze.grid) {
                room = rule_card::draw_line(sheet, &self.fonts, &line, &figure.style, room)?;
            }
            figure.draw(sheet, &maze, Presentation::Puzzle(self.labels(count)?), room)?;
        }
        Ok(())
    }

    fn answers(&self, sheet: &mut DisplayList, number: usize, range: Range<usize>, mazes: &[Puzzle]) -> Result<()> {
        self.heading(sheet, Word::Answers, self.layout.body(number))?;
        let (boxes, plain) = (self.layout.answer_boxes(number, range.len()), self.style.clone().wall_width(None));
        for (index, room) in range.zip(&boxes) {
            let (puzzle, size) = (&mazes[index], self.layout.caption_size(4));
            self.caption(
                sheet,
                &self.name_of(index, puzzle),
                &self.book.words.numbered(Word::Page, puzzle.page),
                None,
                size,
                *room,
            )?;
            // A trail keeps its pictures, which are its ends. Other mazes are clearer without their scenes.
            let style = self.style_of(puzzle, &plain);
            let is_illustrated = style.kind == Some(StyleKind::Trail);
            let style = if is_illustrated { style } else { style.topic(None).start_picture(None).goal_picture(None) };
            let figure = FigureStyle {
                style,
                arrow: 9.0 * self.layout.scale,
                label_width: 0.0,
                corridor: 0.0,
                picture: 0.0,
                is_illustrated,
            };
            figure.draw(
                sheet,
                &puzzle.recipe.generate()?,
                Presentation::Answer,
                self.layout.under_caption(*room, 4),
            )?;
        }
        Ok(())
    }
}
