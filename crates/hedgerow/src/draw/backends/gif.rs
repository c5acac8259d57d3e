//! The GIF back end. A timed route is an animation, each frame of which holds only what has changed. All else is one frame.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::raster::{self, Raster, skia_color};
use crate::{
    base::{
        error::{Error, Result, grouped},
        memory,
    },
    draw::{
        Diagram,
        canvas::Pen,
        overlay::{FilmPart, TICK_HUNDREDTHS},
        painters::{stealth, tiles::centre},
        profile::Profile,
        scene::Scene,
    },
    graph::Places,
};

/// Without a cell size, an animation is kept within so many pixels if its tiles then have a few each.
const COMFORTABLE_PIXELS: f64 = 700_000.0;
const LEAST_CELL: f64 = 4.0;
/// A frame is kept whole, four times over.
const MOST_PIXELS: u64 = 16_000_000;
const MOST_PIXELS_IN_ALL: u64 = 4_000_000_000;
/// From 1 to 30, for a frame with more than 256 colours. Flat colours need no slower choice.
const QUANTISING_SPEED: i32 = 10;

fn cell_pixels(profile: &Profile<'_>) -> Result<f64> {
    let (mut cell, extent) = (raster::cell_pixels(profile)?.0, profile.extent());
    if profile.style.cell_size.is_none() {
        cell = cell.min((COMFORTABLE_PIXELS / extent.area()).sqrt().floor().max(LEAST_CELL));
    }
    let size = (extent * cell).ceil();
    if size.area() > MOST_PIXELS as f64 || size.max_side() > (u16::MAX / 2).into() {
        return Err(Error::limit(format!(
            "a GIF of {}x{} pixels is past the limit of {}",
            size.width,
            size.height,
            grouped(MOST_PIXELS)
        ))
        .hint("cell-size", "make the cells smaller")
        .hint("format=png", "write a PNG"));
    }
    Ok(cell)
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    cell_pixels(profile).map(drop)
}

/// The box round the pixels of `now` that are not as `before`, with the others in it clear.
fn changes(before: &[u8], now: &[u8], width: usize) -> Frame<'static> {
    let rows = || {
        before
            .chunks(4 * width)
            .zip(now.chunks(4 * width))
            .map(|(old, new)| (old.as_chunks::<4>().0, new.as_chunks::<4>().0))
    };
    let (mut left, mut top, mut right, mut bottom) = (width - 1, usize::MAX, 0, 0);
    for (y, (old, new)) in rows().enumerate().filter(|(_, (old, new))| old != new) {
        let differs = |&x: &usize| old[x] != new[x];
        (left, right) = ((0..left).find(differs).unwrap_or(left), (right..width).rfind(differs).unwrap_or(right));
        (top, bottom) = (top.min(y), y);
    }
    let (left, top) = (left.min(right), top.min(bottom));
    let inside =
        || rows().take(bottom + 1).skip(top).flat_map(|(old, new)| old[left..=right].iter().zip(&new[left..=right]));
    // Colours are chosen for the changed pixels alone, which are few, laid out in rows with enough clear ones after them to
    // have a colour of their own.
    let mut changed: Vec<u8> = inside().filter(|(old, new)| old != new).flat_map(|(_, new)| *new).collect();
    let (count, height) = (changed.len() / 4, changed.len() / (4 * width) * 9 / 8 + 2);
    changed.resize(4 * width * height, 0);
    let colours = Frame::from_rgba_speed(width as u16, height as u16, &mut changed, QUANTISING_SPEED);
    let (mut indices, clear) = (colours.buffer.iter().copied(), colours.transparent.unwrap_or_default());
    let buffer: Vec<_> =
        inside().map(|(old, new)| if old == new { clear } else { indices.next().unwrap_or(clear) }).collect();
    let [left, top, width, height] = [left, top, right + 1 - left, bottom + 1 - top].map(|pixels| pixels as u16);
    let transparent = colours.transparent.filter(|_| count < buffer.len());
    Frame { left, top, width, height, buffer: buffer.into(), transparent, dispose: DisposalMethod::Keep, ..colours }
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let failed = |error| match error {
        EncodingError::Io(error) => Error::from(error),
        other => Error::limit(format!("the picture cannot be written as GIF: {other}")),
    };
    let mut scene = Scene::animated(diagram)?;
    let ([width, height], transform) = raster::fitted(&mut scene, cell_pixels(&Profile::of(diagram))?)?;
    let frames = scene.film.as_ref().map_or(1, |film| film.frames);
    if frames * (width * height) as u64 > MOST_PIXELS_IN_ALL {
        return Err(Error::limit(format!(
            "{frames} frames of {width}x{height} pixels are past the limit of {} in all",
            grouped(MOST_PIXELS_IN_ALL)
        ))
        .hint("cell-size", "make the cells smaller"));
    }
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let blank = || Ok::<_, Error>(Raster::new(memory::filled(width * height * 4, 0)?, width, height));
    let mut plate = |is_lit| {
        let mut canvas = blank()?;
        scene.film.iter_mut().for_each(|film| film.shown = FilmPart::Plate { is_lit });
        canvas.pixmap.fill(skia_color(scene.palette.ground));
        scene.paint(&mut canvas, transform).map(|()| canvas.pixmap)
    };
    let (dark, mut before) = (plate(false)?, blank()?);
    let lit = if frames > 1 { plate(true)? } else { dark.clone() };
    let mut canvas = blank()?;
    for frame in 0..frames {
        diagram.control.report("Drawing", frame, frames)?;
        canvas.pixmap.data_mut().copy_from_slice(dark.data());
        let mut delay = 0;
        if let Some(film) = &scene.film {
            let (map, side) = (film.timeline.map, transform.scale as usize);
            for node in film.timeline.moving().iter().flat_map(|watch| watch.field(frame).nodes()) {
                let corner = transform * (centre(map.frame.pos(node)) - (0.5, 0.5));
                for first in (0..side).map(|row| 4 * ((corner.y as usize + row) * width + corner.x as usize)) {
                    canvas.pixmap.data_mut()[first..][..4 * side].copy_from_slice(&lit.data()[first..][..4 * side]);
                }
            }
            let mut pen = Pen { canvas: &mut canvas, transform, meter: diagram.control.meter("Drawing", 1) };
            stealth::paint_actors(&scene, film.route, frame, &mut pen)?;
            delay = (film.stay(frame).count() as u64 * TICK_HUNDREDTHS) as u16;
        }
        encoder
            .write_frame(&Frame { delay, ..changes(before.pixmap.data(), canvas.pixmap.data(), width) })
            .map_err(failed)?;
        std::mem::swap(&mut before, &mut canvas);
    }
    encoder.into_inner().map(drop).map_err(failed)
}
