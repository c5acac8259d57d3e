//! Pictures, which `vision` reads.

use crate::{
    base::error::Result,
    format::{
        context::{Context, Purpose},
        source::Source,
    },
    model::draft::Found,
    vision::{
        backdrop::{PictureFile, PictureKind},
        inspection::{Inspection, PictureReading},
    },
};

/// Whatever maze or map the picture shows.
pub(crate) fn read(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    match super::ros::read_picture(bytes, context)? {
        Some(map) => Ok(map),
        None => inspect(bytes, PictureKind::Raster, false, context),
    }
}

/// A tile for each pixel.
pub(crate) fn read_pixels(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, PictureKind::Raster, true, context)
}

#[cfg(feature = "svg")]
pub(crate) fn read_svg(text: &str, context: &mut Context<'_>) -> Result<Found> {
    inspect(text.as_bytes(), PictureKind::Svg, false, context)
}

#[cfg(feature = "pdf-pages")]
pub(crate) fn read_pdf(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, PictureKind::Pdf, false, context)
}

fn inspect(bytes: &[u8], kind: PictureKind, as_pixels: bool, context: &mut Context<'_>) -> Result<Found> {
    let options = context.options;
    context.takes_wall = true;
    let PictureReading { found, backdrop, given, mut notes } = crate::vision::read(Inspection {
        file: PictureFile { bytes: bytes.into(), kind, page: options.page.unwrap_or(1) },
        wall: options.wall.as_deref(),
        as_pixels,
        needs_ends: options.purpose == Purpose::Solve,
        control: &options.control,
        onlooker: &options.onlooker,
        given: context.given,
        given_pixels: options.pixel_ends,
        size: (0.0, 0.0),
        zoom: 1.0,
    })?;
    // A page that the user chose is no assumption.
    notes.retain(|note| options.page.is_none() || note.hints().iter().all(|hint| hint.setting() != Some("page")));
    context.notes.append(&mut notes);
    (context.given, context.source) = (given, Some(Source::Picture(backdrop)));
    Ok(found)
}
