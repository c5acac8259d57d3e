//! Pictures that are a matrix of tiles, one to a pixel, and so need no judging: the user says so, or the file has one
//! bit a pixel and shows a maze's finest detail within an outer wall.

use super::{
    blocks::{Blocks, marks_on},
    tiles::{self, TileGrid},
    tones::{Tones, TwoTones},
    view::PictureView,
};
use crate::{
    base::{error::Result, limits},
    model::map::Map,
    raster::field::Field,
    vision::{
        inspection::{Inspection, PictureReading},
        pixels::Rgb,
        proposal::WallShade,
        refusal,
    },
};

fn reading(inspection: &Inspection<'_>, blocks: Blocks) -> Result<PictureReading> {
    let proposal = blocks.proposal(inspection)?;
    let ends = proposal.ends(inspection)?;
    Ok(proposal.into_reading(ends, inspection))
}

/// `map` has a picture of one bit a pixel, with dark as wall. `None` if it may be a drawing.
pub(in crate::vision) fn of_bits(inspection: &Inspection<'_>, map: Map) -> Result<Option<PictureReading>> {
    let is_too_large = map.size().area() > limits::PICTURE_PIXELS;
    let mut tiled = TileGrid::of_pixels(map);
    if !inspection.as_pixels {
        // Walls that are light leave the dark margin as an outer wall, and so a margin needs the judge.
        if is_too_large {
            tiled = tiled.trimmed()?;
        } else if !tiles::is_fine(&tiled.map) || !tiled.is_walled() || tiled.map.size().area() < LARGE {
            return Ok(None);
        }
        if !tiles::is_credible(&tiled.map)? {
            return Err(refusal::no_maze());
        }
    }
    reading(inspection, Blocks::exact(tiled, Vec::new(), WallShade::Dark)).map(Some)
}

/// Under so many pixels, judging costs little.
const LARGE: u64 = 1 << 20;

pub(in crate::vision) fn of_picture(
    inspection: &Inspection<'_>,
    picture: &Field<Rgb>,
    view: &PictureView,
) -> Result<PictureReading> {
    let tones = Tones::of(picture).likeliest(view.known_wall()).unwrap_or(TwoTones::BLACK_ON_WHITE);
    let tiled = TileGrid::of_ink(&picture.map(|_, color| tones.is_wall(color))?)?;
    reading(inspection, Blocks::exact(tiled, marks_on(picture, tones, 1.0)?, tones.shade()))
}
