//! One picture being read: what the user has said of it, and what a reading of it has to pass.

use std::sync::Arc;

use super::{
    backdrop::{Backdrop, Evidence, PictureFile},
    locate::{Ground, locate},
    verify,
    warp::Warp,
};
use crate::{
    base::{control::Control, error::Result, hint::Message, pos::Pos},
    model::{draft::Found, ends},
    raster::subpixel::Point,
};

pub(super) const ENDS: [&str; 2] = ["start", "goal"];

pub(crate) struct Inspection<'a> {
    pub file: PictureFile,
    /// The colour of the walls.
    pub wall: Option<&'a str>,
    /// Whether each pixel is a tile, whatever the picture shows.
    pub as_pixels: bool,
    /// Whether it is read to be solved, and so needs ends and a route that holds.
    pub needs_ends: bool,
    pub control: &'a Control,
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
            size: self.size,
            zoom: self.zoom,
            warp,
            corridor,
            evidence: evidence.map(Arc::new),
        }
    }

    /// The ends that the user gave, as places on `ground`.
    pub(super) fn ends_on(
        &self,
        backdrop: &Backdrop,
        ground: Ground<'_>,
        notes: &mut Vec<Message>,
    ) -> Result<[Option<Pos>; 2]> {
        let mut given = self.given;
        for (i, pixel) in self.given_pixels.into_iter().enumerate() {
            if let Some(pixel) = pixel {
                given[i] = Some(locate(backdrop, ground, ENDS[i], pixel, notes)?);
            }
        }
        Ok(given)
    }

    /// Refuses a reading whose answer the picture does not bear out.
    pub(super) fn checked(&self, reading: PictureReading) -> Result<PictureReading> {
        match &reading.found {
            _ if !self.needs_ends => {}
            Found::Maze(draft) => {
                let maze = ends::settle_maze(draft.clone(), reading.given, false, &mut Vec::new())?;
                verify::check(&reading.backdrop, (&maze).into(), self.control)?;
            }
            Found::Map(map) => {
                let mut map = map.clone();
                ends::settle_map(&mut map, reading.given, true, &mut Vec::new())?;
                verify::check(&reading.backdrop, (&map).into(), self.control)?;
            }
        }
        Ok(reading)
    }
}
