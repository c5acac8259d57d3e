//! The heat map: each node's distance from the start, in a few even bands.

use super::{Diagram, color::Color};
use crate::{
    base::{error::Result, memory},
    graph::{Graph, breadth_first::breadth_first},
    model::subject::on_walk,
};

/// Few enough for one path each, and enough to look smooth.
pub(crate) const BANDS: u8 = 48;

/// Each node's band, from 1; 0 for one that cannot be reached.
pub(crate) struct Heat(pub Vec<u8>);

impl Heat {
    /// The heat map, if the drawing asks for one.
    pub fn of(diagram: &Diagram<'_>) -> Result<Option<Self>> {
        if !diagram.heat {
            return Ok(None);
        }
        let (subject, control) = (diagram.subject, &diagram.control);
        let start = subject.start_node()?;
        on_walk!(subject, subject.moves(), |walk| {
            let mut farthest = 1;
            breadth_first(walk, start, "Measuring", control, |_, steps| farthest = u64::from(steps).max(1))?;
            let mut bands = memory::filled(walk.span(), 0)?;
            let band = |steps| 1 + (u64::from(steps) * u64::from(BANDS - 1) / farthest) as u8;
            breadth_first(walk, start, "Colouring", control, |node, steps| bands[node] = band(steps))?;
            Ok(Some(Self(bands)))
        })
    }

    pub fn color(band: u8) -> Color {
        Color::heat(f64::from(band - 1) / f64::from(BANDS - 1))
    }
}
