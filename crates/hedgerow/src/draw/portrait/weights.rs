//! The width and the colour of each short piece of wall in a portrait.

use image::{ImageBuffer, Luma, imageops};
use kurbo::{Line, ParamCurve, Point, Rect};

use super::{gap, tones};
use crate::{
    draw::{color::Color, photograph::Photograph, style::Style},
    grid::kinds::GridKind,
};

/// The tones are sampled so many times along a cell, and walls are cut as finely.
pub(crate) const SAMPLES: f64 = 3.0;
/// The width of a wall where the photograph is white, as a share of the narrowest place of a corridor.
const THINNEST: f64 = 0.07;
/// Where walls happen to crowd they are made thinner, by at most this factor, and wider where they are few. Crowding
/// is measured over so many samples.
const MOST_EVENING: f32 = 1.3;
const CROWDING_RADIUS: f32 = 2.5;
/// A colour that is this faint is drawn nearly black, since its hue is mostly noise.
const FAINT: f32 = 0.08;
/// No wall is lighter, so that it shows on the paper.
const LIGHTEST_INK: f32 = 0.62;
/// So many widths and shades of each part of a colour are used, so that many pieces share a path.
const WIDTHS: f64 = 24.0;
const SHADES: f32 = 9.0;

/// Pieces of wall that are painted alike.
pub(crate) struct Hatch {
    pub color: Color,
    pub width: f64,
    pub pieces: Vec<Line>,
}

/// The ink, and how much of it, that gives `color` with white paper between.
fn separated(color: [f32; 3]) -> (Color, f32) {
    let amount = 1.0 - color.into_iter().fold(1.0, f32::min);
    let ink = color.map(|part| 1.0 - (1.0 - part + FAINT) / (amount + FAINT));
    let dimming = (LIGHTEST_INK / tones::luma(ink)).min(1.0);
    (Color(ink.map(|part| ((part * dimming * SHADES).round() * 255.0 / SHADES) as u8)), amount)
}

/// Sorts the `pieces` of the walls within `bounds` by their look, the thinnest first.
pub(crate) fn weigh(
    pieces: &[Line],
    bounds: Rect,
    kind: GridKind,
    photograph: &Photograph,
    style: &Style,
) -> Vec<Hatch> {
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * SAMPLES).ceil() as u32 + 1);
    let sample = |piece: &Line| {
        let Point { x, y } = ((piece.eval(0.5) - bounds.origin()) * SAMPLES).to_point().round();
        ((x as u32).min(width - 1), (y as u32).min(height - 1))
    };
    let (tones, mut crowding) =
        (tones::of(&photograph.pixels, width, height), ImageBuffer::<Luma<f32>, _>::new(width, height));
    pieces.iter().for_each(|piece| crowding[sample(piece)][0] += piece.length() as f32);
    let crowding = imageops::blur(&crowding, CROWDING_RADIUS);
    let usual = pieces.iter().map(|piece| f64::from(crowding[sample(piece)][0])).sum::<f64>() / pieces.len() as f64;

    let (palette, narrowest) = (style.palette(), kind.spec().narrowest);
    let has_own_colors =
        style.is_in_color() && palette.wall == Style::new().palette().wall && palette.ground.is_light();
    let (thinnest, widest) = (THINNEST * narrowest, narrowest - gap(kind));
    let look = |piece: &Line| {
        let tone = tones[sample(piece)].0;
        let (color, amount) = match palette.wall.lightness() < palette.ground.lightness() {
            true if has_own_colors => separated(tone),
            true => (palette.wall, 1.0 - tones::luma(tone)),
            false => (palette.wall, tones::luma(tone)),
        };
        let evening = (usual as f32 / crowding[sample(piece)][0]).clamp(1.0 / MOST_EVENING, MOST_EVENING);
        ((f64::from((amount * evening).min(1.0)) * WIDTHS).round() as u8, color.0)
    };
    let mut looks: Vec<_> = pieces.iter().map(|piece| (look(piece), *piece)).collect();
    looks.sort_by_key(|&(look, _)| look);
    let hatch = |alike: &[((u8, [u8; 3]), Line)]| Hatch {
        color: Color(alike[0].0.1),
        width: thinnest + (widest - thinnest) * f64::from(alike[0].0.0) / WIDTHS,
        pieces: alike.iter().map(|&(_, piece)| piece).collect(),
    };
    looks.chunk_by(|one, other| one.0 == other.0).map(hatch).collect()
}
