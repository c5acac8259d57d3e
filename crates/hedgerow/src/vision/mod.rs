//! Reading pictures. Readers propose, a separate judge decides, and two looks have to agree.

pub(crate) mod backdrop;
mod bilevel;
pub(crate) mod decode;
mod hearing;
pub(crate) mod inspection;
mod judge;
pub(crate) mod locate;
mod netpbm;
mod pixels;
mod proposal;
mod readers;
pub(crate) mod recheck;
mod refusal;
pub(crate) mod render;
mod signs;
pub(crate) mod stage;
pub(crate) mod standout;
mod tiff;
pub(crate) mod tracing;
mod trial;
pub(crate) mod warp;

use self::{
    backdrop::PictureKind,
    decode::Photo,
    inspection::{Inspection, PictureReading},
    readers::{matrix, view::PictureView},
};
use crate::{
    base::{error::Result, hint::Message},
    draw::color::Color,
};

pub(crate) fn read(mut inspection: Inspection<'_>) -> Result<PictureReading> {
    if inspection.file.kind == PictureKind::Raster
        && inspection.file.page == 1
        && inspection.wall.is_none()
        && let Some(map) = bilevel::read(&inspection.file.bytes, inspection.control)?
    {
        inspection.size = (map.width().into(), map.height().into());
        if let Some(reading) = matrix::of_bits(&inspection, map)? {
            return Ok(reading);
        }
    }
    let render::Rendered { image, zoom, pages, has_rule } = render::render(&inspection.file)?;
    if has_rule && !inspection.as_pixels {
        return Err(crate::base::error::Error::input(
            "this shows a maze with a rule, stairs or seams, which cannot be read from a picture",
        )
        .hint("recipe", "solve its JSON, or generate it again"));
    }
    let (Photo { pixels, is_light_on_clear }, page) = (Photo::of(image)?, inspection.file.page);
    (inspection.size, inspection.zoom) = ((pixels.width as f64, pixels.height as f64), zoom);
    let wall = inspection.wall.map(str::parse::<Color>).transpose()?.map(|color| color.0);
    let view = PictureView::first(&pixels, wall, is_light_on_clear);
    let reading = match inspection.as_pixels {
        true => matrix::of_picture(&inspection, &pixels, &view),
        false => trial::read(&inspection, &pixels, view),
    };
    if pages == 1 {
        return reading;
    }
    let mut reading = reading.map_err(|error| match error.after(format_args!("on page {page} of {pages}, ")) {
        error if inspection.has_given_ends() => error,
        error => error.hint("page", "choose another page"),
    })?;
    reading.notes.insert(0, Message::new(format!("page {page} of {pages} is meant")).see("page"));
    Ok(reading)
}
