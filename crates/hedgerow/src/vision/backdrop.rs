//! The picture that a maze or a map was read from, kept so that an answer can be checked against it and drawn on it.

use std::sync::Arc;

use super::warp::Warp;
use crate::{
    base::error::Result,
    draw::polyline::route_line,
    model::{route::Route, subject::Subject},
    raster::{field::Field, subpixel::Point},
};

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
pub(crate) struct PictureFile {
    pub bytes: Arc<[u8]>,
    pub kind: PictureKind,
}

/// A picture file, and where the cells or tiles lie in it. Lengths are in the pixels that it is rendered to.
#[derive(Clone)]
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

impl Backdrop {
    /// The line of a route, in the pixels of the rendered picture.
    pub fn line(&self, subject: Subject<'_>, route: &Route) -> Result<Vec<Point>> {
        Ok(route_line(subject, route, self.corridor)?.into_iter().map(|point| self.warp.at(point.into())).collect())
    }
}
