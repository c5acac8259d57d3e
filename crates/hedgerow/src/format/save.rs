//! Saving files whole or not at all: write beside the file, sync, and rename over it.

use std::{fs, fs::File, io, io::Write, path::Path};

use tempfile::NamedTempFile;

use super::{Format, context::Destination};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
    },
    draw::Drawing,
};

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
            picture
                .as_ref()
                .is_none_or(|own| fs::read(path.with_file_name(name)).ok().is_none_or(|other| other == *own))
        };
        let tileset = &names.find(is_free).unwrap_or_default();
        replace(path, &self.control, |out| {
            self.write_for(format, &Destination { path: Some(path), tileset }, out)?;
            let beside = |picture: &Vec<u8>| {
                replace(&path.with_file_name(tileset), &self.control, |out| Ok(out.write_all(picture)?))
            };
            picture.iter().filter(|_| !is_special(path)).try_for_each(beside)
        })
    }

    /// The picture that has to go beside the file, if any does.
    fn tileset(&self, format: Format) -> Result<Option<Vec<u8>>> {
        match format {
            #[cfg(feature = "tiled")]
            _ if self.makes_new_level(format) => {
                let mut picture = Vec::new();
                crate::format::dialects::tiled::write::write_tileset(&self.style, &mut picture).map(|()| Some(picture))
            }
            _ => Ok(None),
        }
    }
}

/// Whether `path` is a device or a pipe, which must be written to and not replaced.
pub(crate) fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Makes `path` hold what `write` writes, or leaves it as it was.
pub(crate) fn replace<T>(path: &Path, control: &Control, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let attempt = || {
        if is_special(path) {
            return write(&mut File::options().write(true).open(path)?);
        }
        // A link is followed, so that it stays a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut draft = PendingFile { target: &target, file: None };
        let written = write(&mut draft)?;
        draft.file()?.sync_all()?;
        control.check()?;
        draft.file.map(|file| file.persist(&target)).transpose().map_err(|failure| failure.error)?;
        Ok(written)
    };
    attempt().map_err(|error: Error| if error.io_kind().is_some() { error.in_file(path.display()) } else { error })
}

/// The new contents. Their file appears with the first byte, so that work which fails or is
/// killed before then leaves nothing behind.
struct PendingFile<'a> {
    target: &'a Path,
    file: Option<NamedTempFile>,
}

impl PendingFile<'_> {
    fn file(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => create_beside(self.target)?,
        };
        Ok(self.file.insert(file).as_file_mut())
    }
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened here, since `tempfile` would make the file private, whatever the umask says.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let file = tempfile::Builder::new().prefix(".hedgerow-").suffix(".tmp").make_in(folder, create)?;
    if let Ok(old) = fs::metadata(target) {
        // Renaming would get past a file's own write protection.
        File::options().append(true).open(target)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file)
}

impl Write for PendingFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
