//! The wrap-around cover of a paperback: back, spine and front on one page, with bleed.

use kurbo::{Point, Rect, Size};

use super::{
    boxes::BoxParts,
    display_list::DisplayList,
    figure::Presentation,
    fonts::LEAST_SIZE,
    typesetter::{Stand, Typesetter},
};
use crate::{
    art::shaping::Weight::{Bold, Regular},
    base::error::Result,
    book::{
        Answers,
        ages::Ages,
        contents::Puzzle,
        kdp::{self, BARCODE, BARCODE_INSET, BLEED, INCH},
        words::Word,
    },
    draw::{
        canvas::{Canvas, Paint, Segment},
        color::Color,
        style::{Style, Theme},
    },
};

/// Type and pictures keep this far from the edges and folds, which is twice what KDP asks.
const SAFE: f64 = 0.5 * INCH;
const WHITE: Color = Color::hex(0xffffff);
const DARK: Color = Color::hex(0x1b2a4e);

impl Typesetter<'_> {
    /// The cover and its size.
    pub(crate) fn cover(&self, mazes: &[Puzzle]) -> Result<(DisplayList, Size)> {
        // A printed sheet has two sides.
        let (Size { width, height }, pages) = (self.layout.paper, self.layout.pages.len().next_multiple_of(2));
        let spine = self.book.stock.unwrap_or_default().spine(pages);
        let size = Size::new(2.0 * (width + BLEED) + spine, height + 2.0 * BLEED);
        let ground = self.book.cover_color.unwrap_or(self.sections[0].ages.unwrap_or(Ages::Adult).suited().cover);
        let ink = if ground.is_light() { DARK } else { WHITE };
        let mut sheet = DisplayList::default();
        sheet.fill(size.to_rect(), ground);

        let panel = |left: f64| Rect::new(left, BLEED, left + width, BLEED + height);
        let (back, front) = (panel(BLEED), panel(BLEED + width + spine));
        let showpieces = self.showpieces(mazes);
        self.front_cover(&mut sheet, mazes, showpieces[0], [ground, ink], front.shrunk(SAFE))?;
        self.back_cover(&mut sheet, mazes, ink, back.shrunk(SAFE))?;
        let (right, bottom) = (back.x1 - BARCODE_INSET, back.y1 - BARCODE_INSET);
        sheet.fill(Rect::new(right - BARCODE.width, bottom - BARCODE.height, right, bottom), WHITE);
        if pages >= kdp::PAGES_FOR_SPINE_TEXT {
            self.spine(&mut sheet, ink, Rect { x0: back.x1, x1: front.x0, ..back })?;
        }
        Ok((sheet, size))
    }

    /// A maze on a white card.
    fn card(&self, sheet: &mut DisplayList, like: &Puzzle, role: Presentation, room: Rect) -> Result<()> {
        let side = room.size().min_side();
        sheet.rounded(room, side * 0.06, WHITE);
        let style = Style::new().theme(Theme::Classic).wall_color(DARK).background(WHITE).or(&self.style);
        self.ornament(sheet, like, &style, role, room.shrunk(side * 0.06))
    }

    fn front_cover(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        like: &Puzzle,
        [ground, ink]: [Color; 2],
        room: Rect,
    ) -> Result<()> {
        self.block(sheet, self.title(), (Bold, 66.0, ink), Stand::Middle, room.strip(0.0, 0.21))?;
        let count = self.book.words.numbered(Word::Count, mazes.len());
        self.block(
            sheet,
            self.book.subtitle.as_deref().unwrap_or(&count),
            (Regular, 23.0, ink),
            Stand::Top,
            room.strip(0.21, 0.29),
        )?;
        self.card(sheet, like, Presentation::Ornament, room.strip(0.29, 0.86))?;
        let has_author = self.book.author.is_some();
        let badge = if has_author { room.strip(0.875, 0.935) } else { room.strip(0.895, 0.965) }.narrowed(0.44);
        sheet.rounded(badge, badge.height() / 2.0, ink);
        self.block(sheet, &self.audience(mazes), (Bold, 24.0, ground), Stand::Middle, badge.narrowed(0.88))?;
        self.block(
            sheet,
            self.book.author.as_deref().unwrap_or(""),
            (Regular, 19.0, ink),
            Stand::Foot,
            room.strip(0.945, 1.0),
        )
    }

    fn back_cover(&self, sheet: &mut DisplayList, mazes: &[Puzzle], ink: Color, room: Rect) -> Result<()> {
        let room = Rect { y1: room.y1 - BARCODE.height - BARCODE_INSET + SAFE / 2.0, ..room };
        let mut facts = vec![self.book.words.numbered(Word::Count, mazes.len()), self.audience(mazes)];
        facts.extend((self.book.answers != Some(Answers::None)).then(|| self.word(Word::Answers).into()));
        self.block(sheet, self.title(), (Bold, 28.0, ink), Stand::Middle, room.strip(0.0, 0.09))?;
        let blurb = self.book.blurb.clone().unwrap_or_else(|| facts.join("  •  "));
        let top = if self.book.blurb.is_some() { 0.26 } else { 0.17 };
        self.block(sheet, &blurb, (Regular, 17.0, ink), Stand::Middle, room.strip(0.09, top - 0.02))?;
        // One from each quarter of the book, and of a look that has not been shown if there is one.
        let (cards, mut shown) = (room.strip(top, 1.0), Vec::new());
        for (i, quarter) in mazes.chunks(mazes.len().div_ceil(4)).enumerate() {
            let look = |maze: &Puzzle| (maze.recipe.grid().kind(), maze.is_ribbon || maze.recipe.has_bridges());
            let showpieces = self.showpieces(quarter);
            let like = *showpieces.iter().find(|maze| !shown.contains(&look(maze))).unwrap_or(&showpieces[0]);
            shown.push(look(like));
            let (row, half) = (cards.strip((i / 2) as f64 / 2.0, (i / 2 + 1) as f64 / 2.0), cards.width() / 2.0);
            let left = row.x0 + (i % 2) as f64 * half;
            self.card(
                sheet,
                like,
                Presentation::Unsolved,
                Rect { x0: left, x1: left + half, ..row }.shrunk(half * 0.025),
            )?;
        }
        Ok(())
    }

    /// The title, reading downwards, if the spine has room for it.
    fn spine(&self, sheet: &mut DisplayList, ink: Color, room: Rect) -> Result<()> {
        /// From the top of a capital to the foot of a tail, and from the baseline to the middle of that, in ems.
        const HEIGHT: f64 = 0.98;
        const MIDDLE: f64 = 0.27;
        let size = ((room.width() - 2.0 * kdp::SPINE_MARGIN) / HEIGHT).min(24.0);
        let line = self.fonts.fitted(self.title(), Bold, size, room.height() - 2.0 * SAFE);
        let Some(line) = line.ok().filter(|_| size >= LEAST_SIZE) else { return Ok(()) };
        let turned = |point: Point| room.center() + point.to_vec2().turn_90();
        sheet.begin("type", Paint::Whole(ink))?;
        for segment in self.fonts.outline(&line, Point::new(-line.width() / 2.0, MIDDLE * line.size)) {
            sheet.add(match segment {
                Segment::Move(to) => Segment::Move(turned(to)),
                Segment::Line(to) => Segment::Line(turned(to)),
                Segment::Quad(control, to) => Segment::Quad(turned(control), turned(to)),
                other => other,
            })?;
        }
        sheet.end()
    }
}
