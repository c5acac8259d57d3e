//! The Tiled map that a map was read from, kept so that a plan can be written back into it.

use std::{ops::Range, path::PathBuf, sync::Arc};

use kurbo::Size;

/// The text of a Tiled map, and where the tiles lie in it.
#[derive(Clone)]
pub(crate) struct TiledSource {
    pub text: Arc<str>,
    pub folder: Option<PathBuf>,
    /// Our tile 0,0 in Tiled's numbering.
    pub origin: (i64, i64),
    pub tile_size: Size,
    pub is_isometric: bool,
    pub is_infinite: bool,
    pub ids: TileIds,
    /// Whether the cover of earlier plans was left out in reading, and so has to go from the text.
    pub is_replanned: bool,
}

/// The tiles of a map's tilesets, numbered as in its layer data.
#[derive(Clone, Default)]
pub(crate) struct TileIds {
    pub known: Vec<Range<u32>>,
    pub see_through: Vec<u32>,
}

impl TiledSource {
    pub fn is_json(&self) -> bool {
        !self.text.starts_with('<')
    }
}
