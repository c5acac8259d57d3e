//! Titles in large, rounded letters with an outline.

use kurbo::{Affine, Point, Rect};

use super::{
    display_list::{CENTRE, DisplayList},
    typesetter::Typesetter,
};
use crate::{
    art::shaping::Weight,
    base::error::Result,
    draw::{
        canvas::{Paint, segments_of},
        color::Color,
    },
};

/// In ems: from one baseline to the next, the height of a capital, and how far the rounding, the outline and the border
/// reach out of a letter.
const LEADING: f64 = 1.12;
const CAPITAL: f64 = 0.73;
const ROUNDING: f64 = 0.016;
const OUTLINE: f64 = 0.075;
const BORDER: f64 = 0.125;

pub(super) struct DisplayInks {
    /// Of the lines, in turn.
    pub fills: [Color; 2],
    pub outline: Color,
    pub border: Option<Color>,
}

impl Typesetter<'_> {
    /// Sets a title as large as fits in the middle of `room`, and gives its width.
    pub(super) fn display(&self, sheet: &mut DisplayList, text: &str, inks: &DisplayInks, room: Rect) -> Result<f64> {
        let inner = kurbo::Size::new(room.width() * 0.95, room.height() * 1.25 / LEADING);
        let lines = self.fonts.wrapped_whole(text, Weight::Bold, room.height() * 0.62, inner)?;
        let size = lines.first().map_or(0.0, |line| line.size);
        let top = room.center().y - (LEADING * (lines.len() as f64 - 1.0) - CAPITAL) * size / 2.0;
        let baseline = |row: usize| top + row as f64 * LEADING * size;
        let outlines: Vec<_> = lines
            .iter()
            .enumerate()
            .map(|(row, line)| {
                self.fonts.outline(line, Point::new(room.center().x - line.width() / 2.0, baseline(row)))
            })
            .collect();
        let mut stroke = |row: usize, color: Color, reach: f64| {
            sheet.path(
                Paint::Stroke(color, (2.0 * reach * size).max(super::display_list::THINNEST)),
                segments_of(&outlines[row], Affine::IDENTITY),
            );
        };
        for (color, reach) in inks
            .border
            .map(|border| (border, BORDER))
            .into_iter()
            .chain([(inks.outline, if inks.border.is_some() { OUTLINE } else { 3.0 * ROUNDING })])
        {
            (0..lines.len()).for_each(|row| stroke(row, color, reach));
        }
        (0..lines.len()).for_each(|row| stroke(row, inks.fills[row % 2], ROUNDING));
        let width = lines.iter().map(|line| line.width() + 2.0 * BORDER * size).fold(0.0, f64::max);
        for (row, line) in lines.into_iter().enumerate() {
            sheet.text(line, (room.center().x, baseline(row)), CENTRE, inks.fills[row % 2]);
        }
        Ok(width)
    }
}
