//! Maps of the Tiled editor. `tmx` and `tmj` parse the two file formats into one [`Level`], and
//! this file decides which of its tiles are wall.
//!
//! The `tiled` crate is not used: it hides the raw tile ids that users name, needs every
//! tileset to be present, and inflates layers without a bound.

pub(crate) mod amend;
mod data;
pub(crate) mod level;
mod links;
mod tmj;
mod tmx;
pub(crate) mod write;

use std::io::Write;

use crate::{
    base::{
        error::{Error, Result, quoted},
        hint::Message,
    },
    draw::{
        Drawing,
        origin::{Origin, TiledSource},
    },
    format::context::{Context, Destination},
    model::{draft::Found, map::Map, subject::Subject},
};

pub(crate) fn read(source: &str, context: &mut Context<'_>) -> Result<Found> {
    let mut level = if source.trim_start().starts_with('<') { tmx::level(source) } else { tmj::level(source) }?;
    if !matches!(level.orientation.as_str(), "orthogonal" | "isometric" | "") {
        return Err(Error::input(format!(
            "the tiles of a {} map are not in rows and columns; use an orthogonal map",
            quoted(&level.orientation)
        )));
    }
    links::follow(&mut level, context);
    let (origin, (width, height)) = level.bounds();
    crate::grid::square::Square::new(width, height, "tiles")?;
    level
        .layers
        .iter()
        .try_for_each(|layer| layer.chunks.iter().try_for_each(|chunk| chunk.check_size(&layer.path)))?;
    let walls = level.choose_walls(context)?;
    let mut map = Map::new(width as u32, height as u32)?;
    if origin != (0, 0) {
        context.notes.push(Message::new(format!("0,0 is the tile that Tiled calls {},{}", origin.0, origin.1)));
    }
    level.build_walls(&walls, &mut map, origin, context)?;
    level.place_objects(&mut map, origin, context)?;
    let tile =
        (if level.orientation == "isometric" { level.tile_size.1 } else { level.tile_size.0 }, level.tile_size.1);
    let (corner, folder) = ((origin.0 as f64 * tile.0, origin.1 as f64 * tile.1), context.options.folder.clone());
    context.origin = Some(Origin::Level(TiledSource { text: source.trim_start().into(), folder, corner, tile }));
    Ok(Found::Map(map))
}

/// The user's own map with the plan added, if that is what the drawing is; or else a new map.
pub(crate) fn write(
    drawing: &Drawing<'_>,
    as_json: bool,
    destination: &Destination<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    match drawing.planned_level().filter(|(source, _)| source.is_json() == as_json) {
        Some((source, plan)) => {
            let is_marked = matches!(drawing.subject, Subject::Map(map) if map.walk.0.is_some());
            amend::write(source, plan.obstacles(), if is_marked { &[] } else { plan.walk() }, destination.path, out)
        }
        None => write::write(drawing, as_json, destination.tileset, out),
    }
}
