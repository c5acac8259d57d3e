//! Saving a drawing, with the files that go beside it.

use std::{fs, io::Write, path::Path};

use super::{
    Format,
    drawing::Drawing,
    in_place::Rewrite,
    replace::{check_writable, is_special, replace_all},
    row::Holds,
    writer::Destination,
};
use crate::{
    base::error::{Error, Result},
    draw::overlay::Overlay,
};

impl Drawing<'_> {
    /// Writes a file in `format`, or without one in the format of its extension. A file that is
    /// there already is replaced whole or not at all. A plan that does not hide its targets can be saved only as a
    /// picture, or as its model.
    ///
    /// A new Tiled map `NAME.tmx` gets its tileset beside it, as `NAME-tiles.png`, or with a number
    /// in that name if another picture has it.
    pub fn save(&self, path: impl AsRef<Path>, format: impl Into<Option<Format>>) -> Result<()> {
        let path = path.as_ref();
        let format = self.choose_format(format, Some(path), false)?;
        if self.lacks_a_plan() && !Self::explains_a_failure(format) {
            return Err(Error::usage("there is no plan or route, so the map would be saved without one")
                .advice("save a picture, to see why")
                .in_file(path.display()));
        }
        let mut picture = self.tileset(format)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names =
            std::iter::once(format!("{stem}-tiles.png")).chain((2..).map(|i| format!("{stem}-tiles-{i}.png")));
        let is_free = |name: &String| {
            picture.as_ref().is_none_or(|own| {
                let beside = path.with_file_name(name);
                fs::symlink_metadata(&beside).is_err() || fs::read(&beside).is_ok_and(|other| other == *own)
            })
        };
        let tileset = &names.find(is_free).unwrap_or_default();
        let destination = Destination { path: Some(path), tileset };
        let rewrite = self.rewrite(path, format, &destination)?;
        picture.take_if(|_| matches!(rewrite, Rewrite::Exactly(_)));
        let mut paths = vec![path.to_owned()];
        if picture.is_some() && !is_special(path) {
            paths.push(path.with_file_name(tileset));
        }
        replace_all(&paths, &self.diagram.control, |outs| {
            if let (Some(picture), Some(beside)) = (&picture, outs.get_mut(1)) {
                beside.write_all(picture)?;
            }
            match &rewrite {
                Rewrite::Usual => self.write_for(format, &destination, &mut outs[0]),
                Rewrite::Keeping(source) => {
                    Drawing { source: Some(source), ..self.clone() }.write_for(format, &destination, &mut outs[0])
                }
                Rewrite::Exactly(bytes) => Ok(outs[0].write_all(bytes)?),
            }
        })
    }

    pub(crate) fn lacks_a_plan(&self) -> bool {
        match self.diagram.overlay {
            Some(Overlay::Guards(plan)) => plan.count().is_none(),
            Some(Overlay::Timed(route)) => route.ticks().is_none(),
            _ => self.diagram.plan.is_some_and(|plan| plan.count().is_none()),
        }
    }

    /// Whether a file of this format shows why there is no plan, and could not be taken for a covered map.
    pub(crate) fn explains_a_failure(format: Format) -> bool {
        format.row().holds.has(Holds::LOOK) || format == Format::Lp
    }

    /// Refuses a `path` at which no file can be saved, without touching it. Call it before long work.
    #[doc(hidden)]
    pub fn check_path(path: impl AsRef<Path>) -> Result<()> {
        check_writable(path.as_ref())
    }
}
