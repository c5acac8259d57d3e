//! Writing an answer into the user's own file: a route over a picture, or either into an editor's map or a native document.

use std::{io::Write, path::Path};

use super::{Format, dialects, drawing::Drawing, source::Source};
use crate::{base::error::Result, model::subject::Subject};

impl<'a> Drawing<'a> {
    /// The user's own file, if writing `format` gives that file with the answer added.
    pub(super) fn own_file(&self, format: Format) -> Option<&'a Source> {
        let source = self.source.filter(|source| source.format() == format)?;
        let has_answer = match source {
            Source::Native(own) => own.is_map == matches!(self.diagram.subject, Subject::Map(_)),
            #[cfg(feature = "pictures")]
            Source::Picture(_) => self.diagram.route.is_some() && !self.diagram.heat,
            #[cfg(feature = "tiled")]
            Source::Level(_) | Source::Project(_) => {
                self.diagram.plan.is_some() || self.diagram.route.is_some() || self.diagram.overlay.is_some()
            }
        };
        has_answer.then_some(source)
    }

    /// Whether writing `format` makes a Tiled map of its own, and not the user's with the plan added.
    pub(super) fn makes_new_level(&self, format: Format) -> bool {
        matches!(format, Format::Tmx | Format::Tmj) && self.own_file(format).is_none()
    }

    /// Refuses a tile for the cover that the user's map does not have.
    pub(super) fn check_cover_tile(&self) -> Result<()> {
        match (self.source, self.cover_tile) {
            #[cfg(feature = "tiled")]
            (Some(Source::Level(level)), Some(id)) => dialects::tiled::cover::check_tile(level, id),
            _ => Ok(()),
        }
    }

    /// Writes `source`, which [`own_file`](Self::own_file) gave, with the answer added. `path` is where it goes.
    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    pub(super) fn write_back(&self, source: &Source, path: Option<&Path>, out: &mut dyn Write) -> Result<()> {
        match *source {
            #[cfg(feature = "pictures")]
            Source::Picture(ref backdrop) => dialects::overlay::write(&self.diagram, backdrop, out),
            #[cfg(feature = "tiled")]
            Source::Level(ref level) => dialects::tiled::amend::write(level, &self.diagram, self.cover_tile, path, out),
            #[cfg(feature = "tiled")]
            Source::Project(ref project) => dialects::tiled::ldtk_amend::write(project, &self.diagram, out),
            Source::Native(ref own) => dialects::json::native_out::write_with(&self.diagram, own, out),
        }
    }
}
