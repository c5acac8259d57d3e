//! Pictures, which `vision` reads.

use std::io::Write;

use crate::{
    base::error::Result,
    draw::{Drawing, backends::raster, origin::Origin, scene::Scene},
    format::context::{Context, Purpose},
    model::draft::Found,
    vision::Inspection,
};

/// Whatever maze or map the picture shows.
#[cfg(feature = "pictures")]
pub(crate) fn read(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, false, context)
}

/// A tile for each pixel.
#[cfg(feature = "pictures")]
pub(crate) fn read_pixels(bytes: &[u8], context: &mut Context<'_>) -> Result<Found> {
    inspect(bytes, true, context)
}

#[cfg(feature = "pictures")]
fn inspect(bytes: &[u8], as_pixels: bool, context: &mut Context<'_>) -> Result<Found> {
    let options = context.options;
    context.takes_wall = true;
    let mut inspection = Inspection {
        wall: options.wall.as_deref(),
        as_pixels,
        needs_ends: options.purpose == Purpose::Solve,
        control: &options.control,
        given: context.given,
        notes: Vec::new(),
        backdrop: None,
    };
    let found = crate::vision::read(bytes, &mut inspection)?;
    context.notes.append(&mut inspection.notes);
    context.given = inspection.given;
    context.origin = inspection.backdrop.map(Origin::Picture);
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
