//! The editor's file that a map was read from, kept so that a plan can be written back into it.

use std::{collections::BTreeMap, ops::Range, path::PathBuf, sync::Arc};

use kurbo::Size;

use super::{choices::Choices, project::Classes};
use crate::{format::input::Digest, model::map::Map};

/// The text of a Tiled map, and where the tiles lie in it.
#[derive(Clone)]
pub(crate) struct TiledSource {
    /// Without the objects of earlier cover, if that is to be planned afresh.
    pub text: Arc<str>,
    /// Of the text as it was read.
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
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
    /// Each tile layer that is marked as cover, in order.
    pub cover_layers: Vec<CoverLayer>,
    pub choices: Choices,
    pub classes: Classes,
    /// Once it has been edited: the map as it was read, and as it is now.
    pub edited: Option<[Arc<Map>; 2]>,
}

#[derive(Clone)]
pub(crate) struct CoverLayer {
    /// The tiles that stay on it, by row and column in Tiled's numbering. `None` if it is left as it is.
    pub kept: Option<BTreeMap<(i64, i64), u32>>,
    /// Whether its earlier cover is removed.
    pub is_cleared: bool,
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

/// The text of an LDtk project that holds its levels itself.
pub(crate) struct LdtkSource {
    pub text: Arc<str>,
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "nothing is saved"))]
    pub digest: Digest,
    /// The place among all levels of the one that was read, and the side of its tiles in pixels.
    pub level: usize,
    pub side: f64,
    /// The classes of our earlier entities that were passed over, to be planned afresh.
    pub replanned: &'static [&'static str],
    pub choices: Choices,
}
