//! The silhouette of a drawing: its body filled in, with an eye or a window left as a hole.

use tiny_skia::{Path, Transform};

use super::glyphs::filled;
use crate::{
    base::error::Result,
    raster::{distance::squared_distances, field::Field, regions::regions},
};

/// The longer side of the drawing, in pixels.
const SIDE: f32 = 700.0;
/// The radius of an eye that is added.
const EYE: f32 = 21.0;
/// A hole has room for a disc of this radius, and at most this percentage of the body.
const LEAST_HOLE: u32 = 7;
const LARGEST_HOLE: i64 = 25;
/// A drawing whose ink is less than this percentage of its body is in lines, and its details are ink.
const LINE_ART: usize = 55;
/// A part with less than this percentage of the largest is an ornament.
const ORNAMENT: i64 = 6;

/// White lines less than twice `seam` wide are closed, and the largest `holes` are kept. `eyes` are in hundredths
/// of the longer side.
pub(crate) fn silhouette(path: &Path, seam: u32, holes: usize, eyes: &[(u8, u8)]) -> Result<Field<bool>> {
    let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
    let (scale, margin) = (SIDE / bounds.width().max(bounds.height()), seam as f32 + 2.0);
    let placed =
        Transform::from_translate(-bounds.x(), -bounds.y()).post_scale(scale, scale).post_translate(margin, margin);
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * scale + 2.0 * margin).ceil() as usize);
    let ink = filled(path, placed, width, height)?;

    let (_, air) = regions(&ink.dilated(seam)?.eroded(seam)?)?;
    let body = air.map(|i, place| place > 0 || ink[i])?;
    let (parts, part_of) = regions(&body)?;
    let largest = parts.iter().skip(1).map(|part| part.area).max().unwrap_or(0);
    let body = body.map(|i, is_body| is_body && parts[part_of[i] as usize].area * 100 >= largest * ORNAMENT)?;

    let is_line_art = ink.count() * 100 < body.count() * LINE_ART;
    let (marks, mark_of) = regions(&ink)?;
    let (depths, from_air) =
        (squared_distances(&ink, |is_ink| is_ink != is_line_art)?, squared_distances(&body, |is_body| !is_body)?);
    let (mut is_wide, mut is_at_edge) = (vec![false; marks.len()], vec![false; marks.len()]);
    for (i, &mark) in mark_of.values.iter().enumerate() {
        is_wide[mark as usize] |= depths[i] >= LEAST_HOLE * LEAST_HOLE;
        is_at_edge[mark as usize] |= from_air[i] < LEAST_HOLE * LEAST_HOLE;
    }
    let is_hole =
        |&mark: &usize| is_wide[mark] && !is_at_edge[mark] && marks[mark].area * 100 <= largest * LARGEST_HOLE;
    let mut kept: Vec<_> = (0..marks.len()).filter(is_hole).collect();
    kept.sort_by_key(|&mark| -marks[mark].area);
    kept.truncate(holes);
    // What lies within a hole, as a pupil does, goes with it.
    let is_eye = |(x, y): (i64, i64)| {
        let off = |at: i64, hundredths: u8| at as f32 - margin - f32::from(hundredths) * SIDE / 100.0;
        eyes.iter().any(|eye| off(x, eye.0).hypot(off(y, eye.1)) < EYE)
    };
    let holed = body.map(|i, _| kept.contains(&(mark_of[i] as usize)) || is_eye(body.pixel(i)))?;
    let (_, places) = regions(&holed)?;
    body.map(|i, is_body| is_body && places[i] == 0)
}
