//! What a format leaves out of a drawing, by its row of the table.

use super::{Format, row::Holds};
use crate::{
    base::hint::Message,
    draw,
    draw::{Drawing, origin::Origin},
    model::subject::Subject,
};

impl Drawing<'_> {
    /// The [`remarks`](Self::remarks) as plain text.
    pub fn notes(&self, format: Format) -> Vec<String> {
        self.remarks(format).iter().map(Message::to_string).collect()
    }

    /// What the user should be told about this drawing in `format`: what it leaves out, or
    /// decides by itself. The wording may change.
    pub fn remarks(&self, format: Format) -> Vec<Message> {
        let format = self.choose_format(format, None, false).unwrap_or(format);
        let (holds, mut notes) = (format.row().holds, Vec::new());
        if self.route.is_some() && !holds.has(Holds::ROUTE) {
            notes.push(Message::new(format!("the {format} format has no way to show the route")));
        }
        if self.makes_new_level(format) && matches!(self.origin, Some(Origin::Level(_))) {
            notes.push(Message::new(
                "this is a new map with plain tiles; only shield, in the format that was read, keeps your own",
            ));
        }
        if let Subject::Map(map) = self.subject
            && holds.has(Holds::PIECES)
            && !holds.has(Holds::GAZES)
            && map.gazes.values().any(|gaze| gaze.named().len() > usize::from(gaze.quarter().is_some()))
        {
            notes.push(Message::new(
                "text has no letters for cones, ranges or slanted facings; json and Tiled keep them",
            ));
        }
        let in_colour = self.ansi && holds.has(Holds::ANSI) && !holds.has(Holds::ANY_GRID);
        if self.heat && !in_colour && !holds.has(Holds::HEAT) {
            notes.push(Message::new("heat shows only in svg, png and pdf, and in square text on a colour terminal"));
        }
        #[cfg(feature = "png")]
        if format == Format::Png
            && self.backdrop().is_none()
            && let Ok((cell, true)) = draw::backends::raster::cell_pixels(&draw::scene::Scene::unheated(self))
        {
            notes.push(
                Message::new(format!("the cell size is cut to {cell} px to keep the picture manageable"))
                    .see("cell-size"),
            );
        }
        notes
    }
}
