//! Maps of the Tiled editor. `tmx` and `tmj` parse the two file formats into one `Level`, `links` fills
//! in what it inherits, and `walls`, `sight` and `pieces` make a map of it, with each object where Tiled draws it.
//!
//! The `tiled` crate is not used: it hides the raw tile ids that users name, needs every
//! tileset to be present, and inflates layers without a bound.

mod amend;
pub(crate) mod cover;
mod data;
mod geometry;
pub(crate) mod level;
mod links;
mod meaning;
mod pieces;
mod rooms;
mod scan;
mod sight;
pub(crate) mod source;
pub(crate) mod tileset;
mod tmj;
mod tmx;
mod walls;
pub(crate) mod write;

use std::{io::Write, path::Path};

use kurbo::Rect;

use self::{
    cover::CoverLayer,
    geometry::Projection,
    level::{ID_BITS, Level},
    pieces::Things,
    source::TiledSource,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, quoted},
        hint::Message,
    },
    format::{context::Context, source::Source},
    grid::square::Square,
    model::{draft::Found, map::Map, subject::Subject},
    sight::plan::Plan,
};

/// The top left tile and the size. An infinite map is cut to what is painted, or if no tile is, to its objects.
fn bounds(level: &Level, projection: Projection, control: &Control) -> Result<((i64, i64), (u64, u64))> {
    if !level.infinite {
        return Ok(((0, 0), (level.width.into(), level.height.into())));
    }
    let (mut low, mut high, mut meter) = ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN), control.meter("Reading", 1));
    let mut include = |x: i64, y: i64| (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    let mut is_painted = false;
    for layer in &level.layers {
        let shift = projection.shift(layer);
        for chunk in &layer.chunks {
            chunk.each_tile(&layer.path(), |x, y, id| {
                if id & ID_BITS != 0 {
                    is_painted = true;
                    include(x + shift.0, y + shift.1);
                }
                meter.idle()
            })?;
        }
    }
    for layer in level.layers.iter().filter(|_| !is_painted) {
        for object in &layer.objects {
            let Rect { x0, y0, x1, y1 } = projection.footprint(object, layer)?.bounds();
            include(x0.floor() as i64, y0.floor() as i64);
            include((x1.ceil() - 1.0).max(x0.floor()) as i64, (y1.ceil() - 1.0).max(y0.floor()) as i64);
        }
    }
    if low > high {
        return Err(Error::input("nothing is painted on this infinite map; paint its floor and walls"));
    }
    Ok((low, (high.0.abs_diff(low.0) + 1, high.1.abs_diff(low.1) + 1)))
}

pub(crate) fn read(source: &str, context: &mut Context<'_>) -> Result<Found> {
    let mut level = if source.trim_start().starts_with('<') { tmx::level(source) } else { tmj::level(source) }?;
    if !matches!(level.orientation.as_str(), "orthogonal" | "isometric" | "") {
        let orientation = quoted(&level.orientation);
        return Err(Error::input(format!(
            "the tiles of a {orientation} map are not in rows and columns; use an orthogonal map"
        )));
    }
    links::follow(&mut level, context);
    for layer in &level.layers {
        layer.chunks.iter().try_for_each(|chunk| chunk.check_size(&layer.path()))?;
    }
    if context.options.replan {
        context.notes.push(cover::remove(&mut level)?);
    }
    let (mut projection, control) = (Projection::of(&level), &context.options.control);
    let (origin, (width, height)) = bounds(&level, projection, control)?;
    let size = Square::new(width, height, "tiles")?.size();
    projection.origin = origin;
    if origin != (0, 0) {
        context.notes.push(Message::new(format!("0,0 is the tile that Tiled calls {},{}", origin.0, origin.1)));
    }

    let mut map = Map::new(size.width, size.height)?;
    let found = walls::build(&level, projection, &mut map, context)?;
    let things = Things::of(&level, projection)?;
    let occupied = things.occupied(&map.frame);
    scan::block(&found.contours, &map.frame, &mut map.floor, |node| occupied.contains(&node), control)?;
    context.notes.extend(found.opacity.apply(&mut map, |node| occupied.contains(&node), control)?);
    things.place(&mut map, &found.cover, context)?;
    rooms::read(&level, projection, &mut map, &mut context.notes)?;

    context.source = Some(Source::Level(TiledSource {
        text: source.trim_start().into(),
        folder: context.options.folder.clone(),
        origin,
        tile_size: level.tile_size,
        is_isometric: level.orientation == "isometric",
        is_infinite: level.infinite,
        ids: cover::tile_ids(&level),
        is_replanned: context.options.replan,
    }));
    Ok(Found::Map(map))
}

/// Writes the user's own map with `plan` added: as objects, or as `cover_tile`. `path` is where the file goes.
pub(crate) fn write_back(
    source: &TiledSource,
    subject: Subject<'_>,
    plan: &Plan,
    cover_tile: Option<u32>,
    path: Option<&Path>,
    out: &mut dyn Write,
) -> Result<()> {
    let is_marked = matches!(subject, Subject::Map(map) if map.walk.0.is_some());
    let (size, obstacles) = (subject.size(), plan.obstacles());
    let tiles = cover_tile.map(|tile| CoverLayer { source, size, tile, obstacles });
    amend::write(source, [obstacles, if is_marked { &[] } else { plan.walk() }], tiles, path, out)
}
