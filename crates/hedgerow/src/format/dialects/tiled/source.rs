//! The Tiled map that a map was read from, kept so that a plan can be written back into it.

use std::{ops::Range, path::PathBuf, sync::Arc};

use kurbo::Size;

use super::project::Classes;
use crate::format::input::Digest;

/// The text of a Tiled map, and where the tiles lie in it.
#[derive(Clone)]
pub(crate) struct TiledSource {
    /// Without the earlier cover, if that is to be planned afresh.
    pub text: Arc<str>,
    /// Of the text as it was read.
    pub digest: Digest,
    pub folder: Option<PathBuf>,
    /// Our tile 0,0 in Tiled's numbering.
    pub origin: (i64, i64),
    pub tile_size: Size,
    pub is_isometric: bool,
    pub is_infinite: bool,
    pub ids: TileIds,
    /// The tile that earlier cover was written as.
    pub cover_tile: Option<u32>,
    pub classes: Classes,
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
