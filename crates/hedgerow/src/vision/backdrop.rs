//! The picture that a maze or a map was read from, kept so that an answer can be checked against it and drawn on it.

use std::sync::Arc;

use super::{
    judge::{Judge, claim::FloorClaim},
    warp::Warp,
};
use crate::{
    base::error::Result,
    draw::polyline::route_line,
    model::{route::Route, subject::Subject},
    raster::{
        field::Field,
        subpixel::{Point, distance},
    },
};

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "pdf-pages"), allow(dead_code, reason = "only that feature makes a `Pdf`"))]
pub(crate) enum PictureKind {
    Raster,
    /// Its bytes are UTF-8.
    Svg,
    Pdf,
}

#[derive(Clone)]
pub(crate) struct PictureFile {
    pub bytes: Arc<[u8]>,
    pub kind: PictureKind,
    /// Of a PDF or a TIFF, from 1.
    pub page: u32,
}

impl PictureFile {
    pub fn has_pages(&self) -> bool {
        self.kind == PictureKind::Pdf || super::tiff::is_tiff(&self.bytes)
    }
}

/// A picture file, and where the cells or tiles lie in it. Lengths are in the pixels that it is rendered to.
#[derive(Clone)]
pub(crate) struct Backdrop {
    pub file: PictureFile,
    /// The colour that the user named for the walls.
    pub wall: Option<Arc<str>>,
    pub size: Point,
    /// The pixels to one that a viewer counts, which differ for an SVG or a PDF.
    pub zoom: f64,
    pub warp: Warp,
    /// The free width of a corridor.
    pub corridor: f64,
    /// Whether the start and the goal show or were given.
    pub has_ends: [bool; 2],
    /// A picture of tiles needs none.
    pub evidence: Option<Arc<Evidence>>,
    /// A picture that is taken as a matrix has none.
    pub verdict: Option<Arc<PictureVerdict>>,
}

/// The walls of a maze, for placing its ends, with `step` of the picture's pixels to each of theirs.
pub(crate) struct Evidence {
    pub step: f64,
    pub walls: Field<bool>,
    /// What each pixel is, if the maze has no lattice to tell.
    pub zones: Option<Field<Zone>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Zone {
    Outside,
    Inside,
    /// A wall, or the margin that closes the gaps in it.
    Shut,
}

/// What a reading was accepted on, and any other route through it is held against.
pub(crate) struct PictureVerdict {
    pub judge: Judge,
    /// The reading of another look.
    pub second: Option<FloorClaim>,
    /// Whether it is so plain that the lack of a route is to be believed.
    pub may_lack_a_route: bool,
}

impl Backdrop {
    /// The line of a route, in the pixels of the rendered picture.
    pub fn line(&self, subject: Subject<'_>, route: &Route) -> Result<Vec<Point>> {
        let tile = distance(self.warp.at((0.0, 0.0)), self.warp.at((1.0, 0.0)));
        Ok(route_line(subject, route, self.corridor / tile)?
            .into_iter()
            .map(|point| self.warp.at(point.into()))
            .collect())
    }
}
