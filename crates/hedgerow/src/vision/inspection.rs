//! One picture being read: what the user has said of it, and what comes of it.

use std::sync::Arc;

use super::{
    backdrop::{Backdrop, Evidence, PictureFile},
    pixels::rendered_point,
    stage::Onlooker,
    warp::Warp,
};
use crate::{
    base::{control::Control, hint::Message, pos::Pos},
    model::draft::Found,
    raster::subpixel::Point,
};

pub(crate) struct Inspection<'a> {
    pub file: PictureFile,
    /// The colour of the walls.
    pub wall: Option<&'a str>,
    /// Whether each pixel is a tile, whatever the picture shows.
    pub as_pixels: bool,
    /// Whether it is read to be solved, and so needs ends and a route that holds.
    pub needs_ends: bool,
    pub control: &'a Control,
    pub onlooker: &'a Onlooker,
    /// The start and the goal that the user chose, in the unit of the answer and in the picture's pixels.
    pub given: [Option<Pos>; 2],
    pub given_pixels: [Option<Pos>; 2],
    /// The size of the rendered picture, and its pixels to one of the file's.
    pub size: Point,
    pub zoom: f64,
}

/// What a picture was found to show.
pub(crate) struct PictureReading {
    pub found: Found,
    pub backdrop: Backdrop,
    /// The user's ends, as places of what was found.
    pub given: [Option<Pos>; 2],
    pub notes: Vec<Message>,
}

impl Inspection<'_> {
    pub(super) fn backdrop(&self, warp: Warp, corridor: f64, evidence: Option<Evidence>) -> Backdrop {
        Backdrop {
            file: self.file.clone(),
            wall: self.wall.map(Arc::from),
            size: self.size,
            zoom: self.zoom,
            warp,
            corridor,
            evidence: evidence.map(Arc::new),
            has_ends: [true; 2],
            verdict: None,
        }
    }

    /// The ends that were given in pixels, as points of the rendered picture.
    pub(super) fn given_points(&self) -> [Option<Point>; 2] {
        self.given_pixels.map(|pixel| Some(rendered_point(pixel?, self.zoom)))
    }

    pub(super) fn has_given_ends(&self) -> bool {
        [self.given, self.given_pixels] != [[None; 2]; 2]
    }
}
