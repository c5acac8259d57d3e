//! Saving a drawing, with the files that go beside it.

use std::{fs, io::Write, path::Path};

use super::{
    Format,
    drawing::Drawing,
    replace::{check_writable, is_special, replace_all},
    writer::Destination,
};
use crate::base::error::Result;

impl Drawing<'_> {
    /// Writes a file in `format`, or without one in the format of its extension. A file that is
    /// there already is replaced whole or not at all.
    ///
    /// A new Tiled map `NAME.tmx` gets its tileset beside it, as `NAME-tiles.png`, or with a number
    /// in that name if another picture has it.
    pub fn save(&self, path: impl AsRef<Path>, format: impl Into<Option<Format>>) -> Result<()> {
        let path = path.as_ref();
        let format = self.choose_format(format, Some(path), false)?;
        let picture = self.tileset(format)?;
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
        let mut paths = vec![path.to_owned()];
        if picture.is_some() && !is_special(path) {
            paths.push(path.with_file_name(tileset));
        }
        replace_all(&paths, &self.diagram.control, |outs| {
            if let (Some(picture), Some(beside)) = (&picture, outs.get_mut(1)) {
                beside.write_all(picture)?;
            }
            self.write_for(format, &Destination { path: Some(path), tileset }, &mut outs[0])
        })
    }

    /// Refuses a `path` at which no file can be saved, without touching it. Call it before long work.
    #[doc(hidden)]
    pub fn check_path(path: impl AsRef<Path>) -> Result<()> {
        check_writable(path.as_ref())
    }
}
