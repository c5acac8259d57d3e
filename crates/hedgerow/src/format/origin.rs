//! The file that a document was read from, so that saving can tell when it would write over it.

use std::path::PathBuf;

use super::{Format, context::ReadOptions, input::Digest};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
pub(crate) struct Origin {
    pub identity: Identity,
    /// How it was read.
    pub from: Option<Format>,
    pub options: ReadOptions,
    /// The other files that it names.
    pub named: Vec<String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
pub(crate) enum Identity {
    Path(PathBuf),
    /// What came through a pipe, or from a program, is known by its contents.
    Contents(Digest),
}

#[cfg(feature = "save")]
impl Origin {
    pub fn names(&self, path: &std::path::Path) -> bool {
        let shelf = self.options.shelf();
        path.is_file()
            && self
                .named
                .iter()
                .filter_map(|name| shelf.path_of(name))
                .any(|own| super::replace::is_one_file(&own, path))
    }

    pub fn is(&self, path: &std::path::Path) -> bool {
        match &self.identity {
            Identity::Path(own) => super::replace::is_one_file(own, path),
            Identity::Contents(digest) => {
                let is_as_long = path.metadata().is_ok_and(|file| file.is_file() && file.len() == digest.length);
                is_as_long && super::input::load(path).is_ok_and(|bytes| Digest::of(&bytes) == *digest)
            }
        }
    }
}
