//! The certificate after the last puzzle.

use kurbo::{Affine, Point, Rect, Shape};

use super::{
    boxes::BoxParts,
    display_list::{DisplayList, THINNEST},
    typesetter::{Stand, Typesetter},
};
use crate::{
    art::shaping::Weight::{Bold, Regular},
    base::error::Result,
    book::{contents::Puzzle, words::Word},
    draw::{
        canvas::{Paint, segments_of},
        clipart::Inking,
        picture::{Picture, Placed},
    },
};

impl Typesetter<'_> {
    pub(super) fn certificate(&self, sheet: &mut DisplayList, mazes: &[Puzzle], frame: Rect) -> Result<()> {
        let (telling, unit) = (self.leading_story(mazes), frame.size().min_side());
        let ink = self.ink_for(telling.as_ref().map(|telling| &telling.topic));
        for (inset, width) in [(0.006, 0.012), (0.028, 0.003)] {
            let border = frame.shrunk(inset * unit).to_rounded_rect((0.06 - inset) * unit).to_path(0.05);
            sheet.path(Paint::Stroke(ink, (width * unit).max(THINNEST)), segments_of(&border, Affine::IDENTITY));
        }
        let room = frame.shrunk(0.08 * unit);
        match &telling {
            Some(telling) => self
                .display(sheet, self.word(Word::Certificate), &self.display_inks(&telling.topic), room.strip(0.0, 0.17))
                .map(drop)?,
            None => self.block(
                sheet,
                self.word(Word::Certificate),
                (Bold, 48.0, ink),
                Stand::Middle,
                room.strip(0.0, 0.17),
            )?,
        }
        let (band, mut pictures) = (room.strip(0.2, 0.5), Vec::new());
        let side = band.height().min(band.width() * 0.42);
        let is_in_the_story =
            |picture: &Picture| telling.iter().any(|telling| telling.story.pictures.contains(picture));
        let prize = Some(Picture::named("trophy")?).filter(|trophy| !is_in_the_story(trophy));
        pictures.push(Placed::new(&prize.unwrap_or(Picture::named("🏅")?), band.center(), side));
        for (picture, way) in telling.iter().flat_map(|telling| &telling.story.pictures).zip([-1.0, 1.0]) {
            let middle = Point::new(band.center().x + way * band.width() * 0.37, band.center().y + side * 0.2);
            pictures.push(Placed::new(picture, middle, side * 0.58).facing(band.center()));
        }
        let lines = Inking::Lines { ink, paper: self.ink(0.0), heavy: 2.5 * THINNEST, fine: 1.5 * THINNEST };
        let inking = if self.style.is_in_color() { Inking::Colors(ink, 0.0) } else { lines };
        sheet.with_pen(|pen| pictures.iter().try_for_each(|placed| placed.paint("picture", inking, pen)))?;
        self.block(sheet, self.word(Word::Awarded), (Regular, 22.0, ink), Stand::Middle, room.strip(0.54, 0.63))?;
        self.block(sheet, self.word(Word::Achievement), (Regular, 20.0, ink), Stand::Top, room.strip(0.76, 0.87))?;
        self.block(sheet, self.word(Word::Date), (Regular, 13.0, ink), Stand::Top, room.strip(0.945, 1.02))?;
        for line in [room.strip(0.73, 0.73).narrowed(0.86), room.strip(0.94, 0.94).narrowed(0.4)] {
            sheet.rule(line.x0, line.x1, line.y0, ink);
        }
        Ok(())
    }
}
