//! The silhouette of a drawing: its body, less its darkest features, such as eyes and a nose.

use kurbo::{Affine, TranslateScale, Vec2};

use super::{clipart::Clipart, glyphs::painted};
use crate::{
    base::{error::Result, order::Order},
    raster::{distance::squared_distances, field::Field, regions::regions},
};

/// The longer side of the drawing, in pixels.
const SIDE: f64 = 600.0;
/// Gaps that are less than twice this wide are closed, since they would only make cracks.
const SEAM: u32 = 9;
/// A feature has room for a disc of this radius, and is as far from the edge.
const LEAST_FEATURE: u32 = 11;
/// Enough for two ears, two eyes, a nose and a mouth.
const MOST_FEATURES: usize = 6;
/// In percent of the body: the most that a feature has, the least that a gap right through it has, and the least that
/// a separate part has. A smaller one is an ornament, such as a whale's spout.
const LARGEST_FEATURE: i64 = 14;
const LEAST_GAP: i64 = 3;
const LEAST_PART: i64 = 20;

/// The silhouette, and where the drawing lies in its pixels.
pub(crate) fn silhouette(clipart: &Clipart) -> Result<(Field<bool>, TranslateScale)> {
    const BODY: u8 = 1;
    const DARK: u8 = 2;
    let margin = f64::from(SEAM) + 2.0;
    let placed = TranslateScale::new(Vec2::new(margin, margin), SIDE);
    let [width, height] =
        [clipart.size.width, clipart.size.height].map(|side| (side * SIDE + 2.0 * margin) as usize + 1);
    let paths = clipart
        .shapes
        .iter()
        .map(|shape| (if shape.is_dark() { DARK } else { BODY }, Affine::from(placed) * &shape.path));
    let tones = painted(paths, width, height)?;

    let closed = tones.map(|_, tone| tone > 0)?.dilated(SEAM)?.eroded(SEAM)?;
    let (parts, part_of) = regions(&closed)?;
    let largest = parts.iter().filter(|part| closed[part.first]).map(|part| part.area).max().unwrap_or(0);
    let body = closed.map(|i, is_set| {
        let percent = parts[part_of[i] as usize].area * 100 / largest.max(1);
        if is_set { percent >= LEAST_PART } else { part_of[i] > 0 && percent < LEAST_GAP }
    })?;

    let dark = tones.map(|_, tone| tone == DARK)?;
    let (marks, mark_of) = regions(&dark)?;
    let (depths, from_air) =
        (squared_distances(&dark, |is_dark| !is_dark)?, squared_distances(&body, |is_body| !is_body)?);
    let (mut is_wide, mut is_at_edge) = (vec![false; marks.len()], vec![false; marks.len()]);
    for (i, &mark) in mark_of.values.iter().enumerate() {
        is_wide[mark as usize] |= depths[i] >= LEAST_FEATURE.pow(2);
        is_at_edge[mark as usize] |= from_air[i] < LEAST_FEATURE.pow(2);
    }
    let is_feature =
        |&mark: &usize| is_wide[mark] && !is_at_edge[mark] && marks[mark].area * 100 <= largest * LARGEST_FEATURE;
    let mut features: Vec<_> = (0..marks.len()).filter(is_feature).collect();
    features.order_by_key(|&mark| -marks[mark].area);
    features.truncate(MOST_FEATURES);
    // What lies within a feature, as the light in an eye does, goes with it.
    let (_, places) = regions(&mark_of.map(|_, mark| features.contains(&(mark as usize)))?)?;
    Ok((body.map(|i, is_body| is_body && places[i] == 0)?, placed))
}
