//! Saving a book with its cover and its images. They change together or not at all.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use super::{Book, contents::Contents, images::image_format_of};
use crate::{
    base::error::{Error, Result},
    format::{
        Format,
        drawing::Drawing,
        replace::{Staged, check_writable, commit, is_one_file, stage},
    },
};

/// The files of a book that wait to be put in place.
pub(crate) struct Edition<'a> {
    book: &'a Book,
    staged: Vec<Staged>,
    /// The images of an older book that the new ones do not replace.
    stale: Vec<PathBuf>,
    /// The folders that were made for the images, from the innermost. They go again if they stay empty.
    made: Vec<PathBuf>,
}

fn check_is_pdf(path: &Path) -> Result<()> {
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("pdf")) {
        return Err(Error::usage("a book and its cover are PDFs; end the name of the file to write in .pdf")
            .in_file(path.display()));
    }
    Ok(())
}

impl<'a> Edition<'a> {
    /// Refuses, before any work, places at which the interior, the cover or the images cannot be saved.
    pub fn new(book: &'a Book, [interior, cover]: [Option<&Path>; 2], images: Option<&Path>) -> Result<Self> {
        if interior.zip(cover).is_some_and(|(interior, cover)| is_one_file(interior, cover)) {
            return Err(Error::usage("the cover would replace the interior").hint("cover", "give it another name"));
        }
        let mut edition = Self { book, staged: Vec::new(), stale: Vec::new(), made: Vec::new() };
        if let Some(folder) = images {
            let missing = folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
            edition.made = missing.map(Into::into).collect();
            fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
        }
        [interior, cover].into_iter().flatten().try_for_each(|path| check_is_pdf(path).and(check_writable(path)))?;
        Ok(edition)
    }

    pub fn add_interior(&mut self, path: &Path) -> Result<Contents> {
        let (contents, staged) = stage(&[path.into()], &self.book.control, |outs| self.book.write(&mut outs[0]))?;
        self.staged.extend(staged);
        Ok(contents)
    }

    pub fn add_cover(&mut self, contents: &Contents, path: &Path) -> Result<()> {
        let write = |outs: &mut [&mut dyn std::io::Write]| self.book.write_cover(contents, &mut outs[0]);
        self.staged.extend(stage(&[path.into()], &self.book.control, write)?.1);
        Ok(())
    }

    pub fn add_images(&mut self, contents: &Contents, folder: &Path, format: Format) -> Result<()> {
        let control = &self.book.control.quiet();
        let save = |name: String, drawing: &Drawing<'_>| {
            Ok((stage(&[folder.join(&name)], control, |outs| drawing.write(format, &mut outs[0]))?.1, name))
        };
        let (staged, names): (Vec<_>, BTreeSet<_>) = self.book.each_image(contents, format, &save)?.into_iter().unzip();
        self.staged.extend(staged.into_iter().flatten());

        // This same book's images in the other format are not out of date.
        let other = if format == Format::Png { Format::Svg } else { Format::Png };
        let twins: BTreeSet<_> = names.iter().map(|name| Path::new(name).with_extension(other.name())).collect();
        let keeps_twins = match twins.first().and_then(|name| fs::read(folder.join(name)).ok()) {
            Some(bytes) => self.book.first_images(contents, other)?.contains(&bytes),
            None => false,
        };
        for entry in fs::read_dir(folder).map_err(|error| Error::from(error).in_file(folder.display()))? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_current = names.contains(&name) || keeps_twins && twins.contains(Path::new(&name));
            if image_format_of(&name).is_some() && !is_current && folder.join(&name).is_file() {
                self.stale.push(folder.join(name));
            }
        }
        Ok(())
    }

    pub fn commit(mut self) -> Result<()> {
        commit(std::mem::take(&mut self.staged), &self.stale, &self.book.control)
    }
}

impl Drop for Edition<'_> {
    fn drop(&mut self) {
        self.staged.clear();
        self.made.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Book {
    /// Makes the book, and saves it as a PDF. A file that is there is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Contents> {
        let mut edition = Edition::new(self, [Some(path.as_ref()), None], None)?;
        let contents = edition.add_interior(path.as_ref())?;
        edition.commit().map(|()| contents)
    }

    /// Saves the [cover](Self::write_cover). A file that is there is replaced whole or not at all.
    pub fn save_cover(&self, contents: &Contents, path: impl AsRef<Path>) -> Result<()> {
        let mut edition = Edition::new(self, [None, Some(path.as_ref())], None)?;
        edition.add_cover(contents, path.as_ref()).and_then(|()| edition.commit())
    }

    /// Saves each maze of `contents` in `folder` as `001-puzzle` and `001-answer`, in PNG or SVG, at the size
    /// that it has on the page. The folder is made if it is not there. They replace all images of an older book in it.
    pub fn save_images(&self, contents: &Contents, folder: impl AsRef<Path>, format: Format) -> Result<()> {
        let mut edition = Edition::new(self, [None, None], Some(folder.as_ref()))?;
        edition.add_images(contents, folder.as_ref(), format).and_then(|()| edition.commit())
    }
}
