//! Pictures, which `vision` reads.

use std::io::Write;

#[cfg(feature = "pictures")]
use crate::{
    base::error::ErrorKind,
    draw::origin::{PictureFile, PictureKind},
    format::context::{Context, Purpose},
    model::draft::Found,
    vision::inspection::{Inspection, PictureReading},
};
use crate::{
    base::error::Result,
    draw::{Drawing, backends::raster, origin::Origin, scene::Scene},
};

/// Whatever maze or map the picture shows.
#[cfg(feature = "pictures")]
pub(crate) fn read(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, PictureKind::Raster, false, context)
}

/// A tile for each pixel.
#[cfg(feature = "pictures")]
pub(crate) fn read_pixels(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, PictureKind::Raster, true, context)
}

#[cfg(feature = "svg")]
pub(crate) fn read_svg(text: &str, context: &mut Context<'_>) -> Result<Found> {
    inspect(text.as_bytes(), PictureKind::Svg, false, context)
}

#[cfg(feature = "pdf-pages")]
pub(crate) fn read_pdf(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, PictureKind::Pdf { page: context.options.page.unwrap_or(1) }, false, context)
}

#[cfg(feature = "pictures")]
fn inspect(bytes: &[u8], kind: PictureKind, as_pixels: bool, context: &mut Context<'_>) -> Result<Found> {
    let options = context.options;
    context.takes_wall = true;
    let file = PictureFile { bytes: bytes.into(), kind };
    let read = |needs_ends| {
        crate::vision::read(Inspection {
            file: file.clone(),
            wall: options.wall.as_deref(),
            as_pixels,
            needs_ends,
            control: &options.control,
            given: context.given,
            given_pixels: options.pixel_ends,
            size: (0.0, 0.0),
            zoom: 1.0,
        })
    };
    let PictureReading { found, backdrop, given, mut notes } = match options.purpose {
        Purpose::Solve => read(true)?,
        // It may yet be solved, so a reading whose route holds is the better one.
        Purpose::Any => match read(true) {
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage) => read(false)?,
            reading => reading?,
        },
        _ => read(false)?,
    };
    // A page that the user chose is no assumption.
    notes.retain(|note| options.page.is_none() || note.hints().iter().all(|hint| hint.setting() != Some("page")));
    context.notes.append(&mut notes);
    (context.given, context.origin) = (given, Some(Origin::Picture(backdrop)));
    Ok(found)
}

/// The drawing, or its route over the picture that it was read from.
pub(crate) fn write(drawing: &Drawing<'_>, out: &mut dyn Write) -> Result<()> {
    match drawing.backdrop() {
        #[cfg(feature = "pictures")]
        Some(backdrop) => crate::format::dialects::overlay::write(drawing, backdrop, out),
        _ => raster::write(drawing, out),
    }
}

pub(crate) fn check(drawing: &Drawing<'_>) -> Result<()> {
    if !matches!(drawing.origin, Some(Origin::Picture(_))) {
        raster::cell_pixels(&Scene::unheated(drawing))?;
    }
    Ok(())
}
