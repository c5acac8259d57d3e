//! The other files that a file names: tilesets, templates, levels and pictures.

#![cfg_attr(not(any(feature = "pictures", feature = "tiled")), allow(dead_code, reason = "no reader names a file"))]

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

/// Where the files that one file names are found.
#[derive(Clone, Copy)]
pub(crate) struct Shelf<'a> {
    pub folder: Option<&'a Path>,
    /// Those that the caller handed over, by their names without folders.
    pub given: &'a BTreeMap<String, Arc<[u8]>>,
}

impl Shelf<'_> {
    /// Where Tiled would look, unless there is nothing there; then where the system would.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder?.join(name);
        Some(Some(as_spelt(&path)).filter(|spelt| spelt.is_file()).unwrap_or(path))
    }

    pub fn load(&self, name: &str) -> Option<Arc<[u8]>> {
        let on_disk = || super::input::load(&self.path_of(name).filter(|path| path.is_file())?).ok();
        self.given.get(file_name(name)).cloned().or_else(|| Some(on_disk()?.into()))
    }
}

/// A path without its folders, whichever system wrote it.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The absolute path, in which `..` undoes the name before it, even that of a link to a folder. So Tiled resolves it.
pub(crate) fn as_spelt(path: &Path) -> PathBuf {
    let here = Path::new(".").join(path);
    let mut spelt = PathBuf::new();
    for part in std::path::absolute(&here).unwrap_or(here).components() {
        match part {
            Component::ParentDir => drop(spelt.pop()),
            _ => spelt.push(part),
        }
    }
    spelt
}
