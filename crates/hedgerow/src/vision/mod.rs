//! Reading pictures. The readings are tried from the most exact to the least, and each checks its own
//! result: a pixel a tile, larger tiles, and then walls as lines. What none of them accepts is no maze.

mod algebra;
pub(crate) mod backdrop;
mod bilevel;
mod blobs;
mod cells;
mod components;
pub(crate) mod decode;
mod find;
mod fit;
mod flatten;
mod follow;
mod hull;
mod ink;
pub(crate) mod inspection;
mod lines;
pub(crate) mod locate;
mod marks;
mod netpbm;
mod outline;
mod pen;
mod pixels;
mod rectify;
pub(crate) mod render;
mod ruling;
mod scene;
pub(crate) mod standout;
mod survey;
mod tiles;
mod tones;
mod traces;
pub(crate) mod verify;
pub(crate) mod warp;

use self::{
    backdrop::{Evidence, PictureKind},
    blobs::Blob,
    decode::Photo,
    flatten::Polarity,
    inspection::{Inspection, PictureReading},
    lines::{AttemptOutcome, LineReader, Scope},
    locate::Ground,
    pixels::{is_near, middle},
    tiles::TileGrid,
    tones::{CAMERA_PIXELS, Tones, TwoTones},
};
use crate::{
    base::{
        error::{Error, ErrorKind, Result},
        hint::Message,
        limits,
        pos::Pos,
    },
    draw::color::Color,
    model::draft::Found,
    raster::subpixel::Point,
};

/// A crisp picture with no longer side than this is a pixel a tile, unless a lattice is found in it.
const SMALL_SIDE: usize = 64;
/// The side, in pixels, from which a lattice of tiles does not fit by chance.
const TELLING_TILE: f64 = 8.0;
/// A colour this far from the floor's may be a mark.
const OFF_THE_FLOOR: u32 = 50;

fn no_maze() -> Error {
    Error::input("no maze can be made out in this picture")
        .advice("crop it to the maze")
        .hint("wall", "name the walls' colour")
        .hint("from=pixels", "take each pixel as a tile")
}

pub(crate) fn read(mut inspection: Inspection<'_>) -> Result<PictureReading> {
    if inspection.file.kind == PictureKind::Raster
        && inspection.wall.is_none()
        && let Some(map) = bilevel::read(&inspection.file.bytes, inspection.control)?
    {
        inspection.size = (map.width().into(), map.height().into());
        if inspection.as_pixels {
            return of_tiles(&inspection, TileGrid::of_pixels(map), &[]);
        } else if tiles::is_fine(&map) || map.size().area() > limits::PICTURE_PIXELS {
            return of_pixels(&inspection, TileGrid::of_pixels(map), &[], true)?.ok_or_else(no_maze);
        }
    }
    let rendered = render::render(&inspection.file)?;
    let (photo, pages) = (Photo::of(&rendered.image)?, rendered.pages);
    (inspection.size, inspection.zoom) = ((photo.pixels.width as f64, photo.pixels.height as f64), rendered.zoom);
    drop(rendered);
    match inspection.file.kind {
        PictureKind::Pdf { page } if pages > 1 => of_photo(&inspection, &photo)
            .map(|mut reading| {
                reading.notes.insert(0, Message::new(format!("page {page} of {pages} is meant")).see("page"));
                reading
            })
            .map_err(|error| error.after(format_args!("page {page} of {pages}")).hint("page", "choose another page")),
        _ => of_photo(&inspection, &photo),
    }
}

fn of_photo(inspection: &Inspection<'_>, Photo { pixels: photo, is_light_on_clear }: &Photo) -> Result<PictureReading> {
    let (tones, wall) = (Tones::of(photo), inspection.wall.map(str::parse::<Color>).transpose()?.map(|color| color.0));
    let is_drawing = tones.is_flat(photo);
    let lines = |scope| LineReader { inspection, wall, is_drawing, scope }.read(photo);
    if is_drawing
        && wall.is_none()
        && !inspection.as_pixels
        && let Some(tones) = Tones::coloured_in(photo)
        && let AttemptOutcome::Read(reading) = (LineReader { inspection, wall, is_drawing, scope: Scope::UprightCells })
            .read_as(photo, &[Polarity::Exactly(tones)])?
    {
        return Ok(*reading);
    }
    let themed = tones.themed().filter(|_| wall.is_none() && !inspection.as_pixels);
    let two_tones = match wall.or(is_light_on_clear.then_some([255; 3])) {
        Some(wall) => tones.with_wall(wall),
        None => themed.or_else(|| tones.dark_on_light()),
    };
    let two_tones = two_tones.or(inspection.as_pixels.then_some(TwoTones::BLACK_ON_WHITE));

    let (mut last_resort, is_small) = (None, photo.width.max(photo.height) <= SMALL_SIDE);
    let may_be_tiles = || (is_drawing || photo.values.len() <= CAMERA_PIXELS) && tones.is_plain(photo);
    if let Some(two_tones) = two_tones.filter(|_| inspection.as_pixels || may_be_tiles()) {
        let (ink, is_crisp) = (photo.map(|_, color| two_tones.is_wall(color))?, tones.is_crisp(photo));
        let marks = |pitch: f64| {
            let is_colored = |color| !is_near(color, two_tones.floor, OFF_THE_FLOOR) && two_tones.mix(color).is_none();
            blobs::colored(photo, photo.map(|_, color| is_colored(color))?, pitch)
        };
        if inspection.as_pixels {
            return of_tiles(inspection, TileGrid::of_ink(&ink)?, &marks(1.0)?);
        }
        if is_crisp {
            let tiled = TileGrid::of_ink(&ink)?;
            if tiles::is_fine(&tiled.map) {
                return of_pixels(inspection, tiled, &marks(1.0)?, true)?.ok_or_else(no_maze);
            }
            last_resort = of_pixels(inspection, tiled, &marks(1.0)?, false).ok().flatten();
        }
        // Tiles of a few pixels fit anything, unless they show a maze's detail.
        let is_telling =
            |tiled: &TileGrid| is_crisp || tiles::is_fine(&tiled.map) || tiled.rulings[0].pitch() >= TELLING_TILE;
        if let Some((tiled, inked)) = tiles::read(photo, &ink)?.filter(|found| is_telling(&found.0)) {
            // Thin walls on a lattice of whole pixels can be read as tiles too.
            let is_plainly_tiles = (tiles::is_fine(&tiled.map) || themed.is_some()) && tiled.is_filled(&ink);
            if !is_plainly_tiles
                && let AttemptOutcome::Read(reading) = lines(Scope::UprightCells)?
                && (last_resort.is_none() || !is_small || is_exact(&reading))
            {
                return Ok(*reading);
            }
            let mut blobs = marks(tiled.rulings[0].pitch())?;
            blobs.extend(inked);
            match of_tiles(inspection, tiled, &blobs).and_then(|reading| inspection.checked(reading)) {
                Err(error) if error.kind() == ErrorKind::Input => {}
                other => return other,
            }
        }
    }
    let is_small = is_small && last_resort.is_some();
    match lines(if is_small { Scope::UprightCells } else { Scope::All })? {
        AttemptOutcome::Read(reading) if !is_small || is_exact(&reading) => Ok(*reading),
        AttemptOutcome::Leaky(error) | AttemptOutcome::Blocked(error) if !is_small => Err(error),
        _ => last_resort.ok_or_else(no_maze),
    }
}

/// Whether the cells of a reading are whole squares of pixels with no ink in them. In a few pixels a looser
/// lattice fits any map.
fn is_exact(PictureReading { backdrop, .. }: &PictureReading) -> bool {
    /// In no more pixels a side than this, even an exact lattice may fit by chance.
    const TINY_SIDE: usize = 14;
    let Some(Evidence { walls, .. }) = backdrop.evidence.as_deref() else { return false };
    let (corner, next) = (backdrop.warp.at((0.0, 0.0)), backdrop.warp.at((1.0, 1.0)));
    let pitch = (next.0 - corner.0).round();
    let is_in_a_cell =
        |(x, y): Point| [x, y].iter().all(|at| (at - at.round()).abs() * pitch > (pitch - backdrop.corridor) / 2.0);
    let mut inked =
        (0..walls.values.len()).filter(|&i| walls[i]).filter_map(|i| backdrop.warp.undo(middle(walls.pixel(i))));
    walls.width.max(walls.height) > TINY_SIDE && pitch == (next.1 - corner.1).round() && !inked.any(is_in_a_cell)
}

/// One pixel a tile. Unless walls and corridors are that `fine`, only an outer wall or a small
/// size tells a map from a drawing of something else.
fn of_pixels(
    inspection: &Inspection<'_>,
    tiled: TileGrid,
    blobs: &[Blob],
    fine: bool,
) -> Result<Option<PictureReading>> {
    let tiled = tiled.trimmed()?;
    let is_small = tiled.map.frame.width.max(tiled.map.frame.height) <= SMALL_SIDE;
    if !(fine || is_small || tiled.is_walled()) || !tiles::is_credible(&tiled.map)? {
        return Ok(None);
    }
    let corner = Pos::new(tiled.rulings[0].first as u32, tiled.rulings[1].first as u32);
    let mut reading = of_tiles(inspection, tiled, blobs)?;
    if corner != Pos::default() {
        reading
            .notes
            .insert(0, Message::new(format!("tile 0,0 is pixel {corner}, inside a margin")).see("from=pixels"));
    }
    Ok(Some(reading))
}

fn of_tiles(inspection: &Inspection<'_>, tiled: TileGrid, blobs: &[Blob]) -> Result<PictureReading> {
    let (backdrop, mut notes) = (inspection.backdrop(tiled.warp(), tiled.rulings[0].pitch(), None), Vec::new());
    let TileGrid { mut map, rulings: [across, down], .. } = tiled;
    let locate =
        |(x, y): Point| Some(Pos::at(across.space(x)?, down.space(y)?)).filter(|&pos| map.end_at("end", pos).is_ok());
    let ends = marks::choose(blobs, &[], across.pitch(), locate, &mut notes);
    (map.start, map.goals) = (ends.start, ends.goals);
    let given = inspection.ends_on(&backdrop, Ground::Tiles(&map), &mut notes)?;
    Ok(PictureReading { found: Found::Map(map), backdrop, given, notes })
}
