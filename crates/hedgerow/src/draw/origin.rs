//! The file that a maze or a map was read from, kept so that an answer can be drawn on it.

use std::{fmt, ops::Range, path::PathBuf, sync::Arc};

use super::warp::Warp;
use crate::{grid::plane::Point, raster::field::Field};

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
    pub is_infinite: bool,
    pub ids: TileIds,
    /// Whether the cover of earlier plans was left out in reading, and so has to go from the text.
    pub is_replanned: bool,
}

/// The tiles of a map's tilesets, numbered as in its layer data.
#[derive(Clone, Default)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(crate) struct TileIds {
    pub known: Vec<Range<u32>>,
    pub see_through: Vec<u32>,
}

impl TiledSource {
    pub fn is_json(&self) -> bool {
        !self.text.starts_with('<')
    }
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(all(feature = "svg", feature = "pdf-pages")), expect(dead_code))]
pub(crate) enum PictureKind {
    Raster,
    /// Its bytes are UTF-8.
    Svg,
    /// Pages count from 1.
    Pdf {
        page: u32,
    },
}

#[derive(Clone)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code))]
pub(crate) struct PictureFile {
    pub bytes: Arc<[u8]>,
    pub kind: PictureKind,
}

/// A picture file, and where the cells or tiles lie in it. Lengths are in the pixels that it is rendered to.
#[derive(Clone)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code))]
pub(crate) struct Backdrop {
    pub file: PictureFile,
    pub size: Point,
    /// The pixels to one that a viewer counts, which differ for an SVG or a PDF.
    pub zoom: f64,
    pub warp: Warp,
    /// The free width of a corridor.
    pub corridor: f64,
    /// A picture of tiles needs none.
    pub evidence: Option<Arc<Evidence>>,
}

/// The ink of a picture, for placing ends and checking routes. It is shrunk by `factor`.
#[cfg_attr(not(feature = "pictures"), expect(dead_code))]
pub(crate) struct Evidence {
    pub factor: usize,
    /// The maze's own walls, and all that stands in the way.
    pub walls: Field<bool>,
    pub blocked: Field<bool>,
    /// The middles of the edges that are partly drawn.
    pub unclear: Vec<Point>,
    /// Whether the picture is a clean drawing, and no photograph or scan.
    pub is_drawing: bool,
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Origin(..)")
    }
}
