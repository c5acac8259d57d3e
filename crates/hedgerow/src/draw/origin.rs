//! The file that a maze or a map was read from, kept so that an answer can be drawn on it.

use std::{fmt, path::PathBuf, sync::Arc};

use crate::grid::plane::Point;

#[derive(Clone)]
#[cfg_attr(not(all(feature = "pictures", feature = "tiled")), expect(dead_code))]
pub(crate) enum Origin {
    Picture(Backdrop),
    Level(TiledSource),
}

/// The text of a Tiled map, and where the tiles lie in it.
#[derive(Clone)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(crate) struct TiledSource {
    pub text: Arc<str>,
    pub folder: Option<PathBuf>,
    /// Our tile 0,0 in Tiled's numbering.
    pub origin: (i64, i64),
    pub tile_size: Point,
    pub is_isometric: bool,
}

impl TiledSource {
    pub fn is_json(&self) -> bool {
        !self.text.starts_with('<')
    }
}

/// A picture file, and where the cells or tiles lie in it.
#[derive(Clone)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code))]
pub(crate) struct Backdrop {
    pub file: Arc<[u8]>,
    /// The top left of cell or tile 0,0, and the way from there to the next across and down.
    pub corner: Point,
    pub across: Point,
    pub down: Point,
    /// The free width of a corridor, in pixels.
    pub corridor: f64,
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Origin(..)")
    }
}
