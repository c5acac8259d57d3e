//! The design of each kind of page.

use std::ops::Range;

use super::{
    Book,
    contents::Puzzle,
    figure::{Figure, Presentation},
    fonts::{Fonts, LEAST_SIZE, TextLine},
    layout::{PageKind, Pagination},
    section::Section,
    sheet::{CENTRE, LEFT, RIGHT, Rect, Sheet, THINNEST},
    words::Word,
};
use crate::{
    art::shaping::Weight,
    base::{error::Result, pos::Size},
    draw::{backends::pdf::MM, canvas::Paint, color::Color, style::Style},
    generate::Algorithm,
    grid::{Grid, kinds::GridKind, shape::Shape},
    recipe::Recipe,
};

const DEFAULT_TITLE: &str = "Mazes";

/// All that is needed to draw any page.
pub(super) struct Typesetter<'a> {
    pub book: &'a Book,
    pub sections: &'a [Section],
    pub layout: &'a Pagination,
    pub fonts: Fonts<'a>,
    pub style: Style,
    pub seed: u64,
}

impl Typesetter<'_> {
    /// The colour of walls and type, or a tint of it.
    fn ink(&self, share: f64) -> Color {
        let palette = self.style.palette();
        palette.ground.towards(palette.wall, share)
    }

    pub fn title(&self) -> &str {
        self.book.title.as_deref().unwrap_or(DEFAULT_TITLE)
    }

    /// Finds a character that no font has, before any long work.
    pub fn check_text(&self) -> Result<()> {
        let titles = self.sections.iter().map(|section| &section.title);
        let own = [&self.book.title, &self.book.subtitle, &self.book.author].into_iter().chain(titles).flatten();
        let mut all = own.map(String::as_str).chain(Word::ALL.iter().map(|&word| self.book.words.get(word)));
        all.try_for_each(|text| match text.len() {
            0..2000 => self.fonts.line(text, Weight::Bold, 10.0).map(drop),
            _ => Err(crate::book::fonts::too_long(text)),
        })
    }

    fn labels(&self, count: usize) -> Result<[TextLine; 2]> {
        let (size, room) =
            (self.layout.caption_size(count) * 0.66, self.layout.puzzle_boxes(1, count)[0].size().0 / 3.5);
        let label = |word| {
            let text = self.book.words.get(word);
            self.fonts
                .fitted(text, Weight::Bold, size, room)
                .or_else(|_| self.fonts.line(text, Weight::Bold, LEAST_SIZE))
        };
        Ok([label(Word::Start)?, label(Word::Goal)?])
    }

    /// How puzzles are drawn at `count` to a page.
    pub fn figure(&self, count: usize) -> Result<Figure<'_>> {
        let [start, goal] = self.labels(count)?;
        let label = (start.width().max(goal.width()), start.size);
        Ok(Figure { style: &self.style, arrow: (self.layout.caption_size(count) * 1.15).max(11.0), label })
    }

    pub fn page(&self, number: usize, mazes: &[Puzzle]) -> Result<Sheet> {
        let (mut sheet, layout) = (Sheet::default(), self.layout);
        let ground = self.style.palette().ground;
        // Colour to the edge would need bleed, which a KDP interior without it may not have.
        if ground != Color::hex(0xffffff) && !self.style.transparent {
            let whole = Rect { left: 0.0, top: 0.0, right: layout.paper.0, bottom: layout.paper.1 };
            sheet.fill(if self.book.is_for_kdp() { layout.frame(number) } else { whole }, ground);
        }
        let (mut running, body) = (self.title(), layout.body(number));
        match layout.pages[number - 1].clone() {
            PageKind::Title => {
                self.title_page(&mut sheet, mazes)?;
                return Ok(sheet);
            }
            PageKind::Blank => return Ok(sheet),
            PageKind::Divider { section, mazes: range } => self.divider(&mut sheet, section, &mazes[range], body)?,
            PageKind::Puzzles { section, mazes: range } => {
                running = self.sections[section].title.as_deref().unwrap_or(running);
                self.puzzles(&mut sheet, number, self.sections[section].on_a_page(), range, mazes)?;
            }
            PageKind::Answers(range) => self.answers(&mut sheet, number, range, mazes)?,
            PageKind::Notes => {
                self.heading(&mut sheet, Word::Notes, body)?;
                let rules = (1..).map(|i| body.top + layout.head() + f64::from(i) * 9.0 * MM);
                rules
                    .take_while(|&y| y < body.bottom)
                    .for_each(|y| sheet.rule(body.left, body.right, y, self.ink(0.3)));
            }
        }
        self.foot(&mut sheet, number, running)?;
        Ok(sheet)
    }

    /// The number on the outer side, and the title on the inner if it fits.
    fn foot(&self, sheet: &mut Sheet, number: usize, running: &str) -> Result<()> {
        let (frame, size) = (self.layout.frame(number), 9.0 * self.layout.scale);
        let (left, right) = ((frame.left, LEFT), (frame.right, RIGHT));
        let (inner, outer) = if number % 2 == 1 || !self.book.is_for_kdp() { (left, right) } else { (right, left) };
        let y = frame.bottom - 0.3 * size;
        sheet.text(self.fonts.line(&number.to_string(), Weight::Bold, size)?, (outer.0, y), outer.1, self.ink(1.0));
        if let Ok(line) = self.fonts.fitted(running, Weight::Regular, size * 0.9, frame.size().0 * 0.8) {
            sheet.text(line, (inner.0, y), inner.1, self.ink(0.65));
        }
        Ok(())
    }

    fn heading(&self, sheet: &mut Sheet, word: Word, body: Rect) -> Result<()> {
        let size = 18.0 * self.layout.scale;
        let line = self.fonts.fitted(self.book.words.get(word), Weight::Bold, size, body.size().0)?;
        sheet.text(line, (body.middle().0, body.top + size), CENTRE, self.ink(1.0));
        Ok(())
    }

    /// Centres wrapped text in `room`, at its foot or else at its head.
    fn block(&self, sheet: &mut Sheet, text: &str, weight: Weight, size: f64, room: Rect) -> Result<()> {
        let lines = self.fonts.wrapped(text, weight, size * self.layout.scale, room.size())?;
        let height: f64 = lines.iter().map(|line| line.size * 1.25).sum();
        let mut top = if weight == Weight::Bold { room.bottom - height } else { room.top };
        for line in lines {
            let size = line.size;
            sheet.text(
                line,
                (room.middle().0, top + size),
                CENTRE,
                self.ink(if weight == Weight::Bold { 1.0 } else { 0.75 }),
            );
            top += size * 1.25;
        }
        Ok(())
    }

    /// A title, a line under it and an ornament: the upper 88 hundredths of `room`.
    fn opening(
        &self,
        sheet: &mut Sheet,
        [title, subtitle]: [&str; 2],
        size: f64,
        grid: Grid,
        room: Rect,
    ) -> Result<()> {
        self.block(sheet, title, Weight::Bold, size, strip(room, 0.0, 0.22))?;
        self.block(sheet, subtitle, Weight::Regular, size * 0.4, strip(room, 0.235, 0.33))?;
        let maze = Recipe::new(grid).algorithm(Algorithm::Backtracker).seed(self.seed).generate()?;
        let (style, band) = (self.style.clone().wall_width(None), strip(room, 0.34, 0.88));
        let figure = Figure { style: &style, arrow: 16.0 * self.layout.scale, label: (0.0, 0.0) };
        let reach = (band.size().0 * size / 100.0, band.size().1 * (size / 88.0).min(0.5));
        figure.draw(sheet, &maze, Presentation::Ornament, Rect::around(band.middle(), reach))
    }

    fn levels(&self, mazes: &[Puzzle]) -> String {
        let levels = || mazes.iter().map(|maze| maze.difficulty().level());
        let (least, most) = (levels().min().unwrap_or(1), levels().max().unwrap_or(1));
        self.book.words.numbered(Word::Level, if least == most { least.to_string() } else { format!("{least}–{most}") })
    }

    fn title_page(&self, sheet: &mut Sheet, mazes: &[Puzzle]) -> Result<()> {
        let (frame, subtitle) =
            (self.layout.frame(1), self.book.subtitle.clone().unwrap_or_else(|| self.levels(mazes)));
        let round = GridKind::ALL.iter().copied().find(|kind| kind.has_rings()).unwrap_or_default();
        self.opening(sheet, [self.title(), &subtitle], 44.0, Grid::new(round, Size::new(11, 11))?, frame)?;
        self.block(sheet, self.book.author.as_deref().unwrap_or(""), Weight::Regular, 17.0, strip(frame, 0.91, 1.0))
    }

    fn divider(&self, sheet: &mut Sheet, section: usize, mazes: &[Puzzle], body: Rect) -> Result<()> {
        let shapes = [Shape::Star, Shape::Heart, Shape::Flower, Shape::Hexagon, Shape::Ring];
        let kinds: Vec<_> = GridKind::ALL.iter().filter(|kind| !kind.has_rings() && !kind.is_smooth()).collect();
        let kind = *kinds[(section + 1) % kinds.len()];
        let grid = Grid::new(kind, (kind.spec().even_size)(19))?.with_shape(shapes[section % shapes.len()])?;
        let title = self.sections[section].title.as_deref().unwrap_or("");
        self.opening(sheet, [title, &self.levels(mazes)], 30.0, grid, body.below(body.size().1 * 0.08))
    }

    fn name_line(&self, sheet: &mut Sheet, body: Rect) -> Result<()> {
        let (size, width) = (11.0 * self.layout.scale, body.size().0);
        for (word, from, to) in [(Word::Name, 0.0, 0.62), (Word::Date, 0.66, 1.0)] {
            let line =
                self.fonts.fitted(self.book.words.get(word), Weight::Regular, size, width * (to - from) * 0.6)?;
            let (left, y) = (body.left + width * from, body.top + size * 1.4);
            sheet.rule(left + line.width() + size / 2.0, body.left + width * to - THINNEST, y + 1.0, self.ink(0.75));
            sheet.text(line, (left, y), LEFT, self.ink(1.0));
        }
        Ok(())
    }

    /// Writes the number of a maze and `detail` over its box, with the level in dots if they fit.
    fn caption(
        &self,
        sheet: &mut Sheet,
        index: usize,
        detail: &str,
        level: Option<u32>,
        size: f64,
        room: Rect,
    ) -> Result<()> {
        let (width, y) = (room.size().0, room.top + size.max(LEAST_SIZE));
        let name =
            self.fonts.fitted(&self.book.words.numbered(Word::Maze, index + 1), Weight::Bold, size, width * 0.52)?;
        let detail = self.fonts.fitted(detail, Weight::Regular, size * 0.66, width * 0.45)?;
        let (pitch, mut right) = (detail.size * 0.8, room.right);
        if let Some(level) = level.filter(|_| name.width() + detail.width() + 12.0 * pitch < width) {
            for dot in 0..10 {
                let centre = (room.right - (9.6 - f64::from(dot)) * pitch, y - detail.size * 0.36);
                let (ink, radius) = (self.ink(if dot < level { 1.0 } else { 0.45 }), pitch * 0.3);
                sheet.circle(
                    centre,
                    radius,
                    if dot < level { Paint::Patch(ink, THINNEST) } else { Paint::Stroke(ink, THINNEST) },
                );
            }
            right -= 10.7 * pitch;
        }
        sheet.text(name, (room.left, y), LEFT, self.ink(1.0));
        sheet.text(detail, (right, y), RIGHT, self.ink(0.8));
        sheet.rule(room.left + THINNEST, room.right - THINNEST, y + size * 0.42, self.ink(0.3));
        Ok(())
    }

    fn puzzles(
        &self,
        sheet: &mut Sheet,
        number: usize,
        count: usize,
        range: Range<usize>,
        mazes: &[Puzzle],
    ) -> Result<()> {
        if self.book.name_line == Some(true) {
            self.name_line(sheet, self.layout.body(number))?;
        }
        for (index, room) in range.zip(self.layout.puzzle_boxes(number, count)) {
            let level = mazes[index].difficulty().level();
            let detail = self.book.words.numbered(Word::Level, level);
            self.caption(sheet, index, &detail, Some(level), self.layout.caption_size(count), room)?;
            let (maze, role) = (mazes[index].recipe.generate()?, Presentation::Puzzle(self.labels(count)?));
            self.figure(count)?.draw(sheet, &maze, role, self.layout.under_caption(room, count))?;
        }
        Ok(())
    }

    fn answers(&self, sheet: &mut Sheet, number: usize, range: Range<usize>, mazes: &[Puzzle]) -> Result<()> {
        self.heading(sheet, Word::Answers, self.layout.body(number))?;
        let (count, style) = (self.layout.answers_on_a_page, self.style.clone().wall_width(None));
        let figure = Figure { style: &style, arrow: 9.0 * self.layout.scale, label: (0.0, 0.0) };
        for (index, room) in range.zip(self.layout.answer_boxes(number)) {
            let detail = self.book.words.numbered(Word::Page, mazes[index].page);
            self.caption(sheet, index, &detail, None, self.layout.caption_size(count), room)?;
            figure.draw(
                sheet,
                &mazes[index].recipe.generate()?,
                Presentation::Answer,
                self.layout.under_caption(room, count),
            )?;
        }
        Ok(())
    }
}

/// The part of `room` between two shares of its height.
fn strip(room: Rect, from: f64, to: f64) -> Rect {
    Rect { top: room.top + room.size().1 * from, bottom: room.top + room.size().1 * to, ..room }
}
