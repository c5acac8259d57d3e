//! Whether a point that the user gave for an end belongs to the floor that was read.

use super::{
    claim::FloorClaim,
    extent::{EDGE, MOAT, OPEN},
    tone::Inkiness,
};
use crate::{
    base::error::Result,
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        subpixel::Point,
    },
};

/// Half the width of the narrowest passage, in corridors. What is narrower is a break in a wall.
const PASSABLE: f64 = 0.2;

/// Whether the point is in a corridor of the picture that does not lead to the floor at once. A reading that has left
/// out that corridor would move the end through a break in a wall, or along the way that it has missed. A point in the
/// open, or on a letter or a picture, is in no corridor.
pub(super) fn is_in_another_corridor(claim: &FloorClaim, ink: &Inkiness, (x, y): Point) -> Result<bool> {
    let (x, y, reach) = ((x / claim.step) as i64, (y / claim.step) as i64, (MOAT * claim.pitch()).ceil() as i64);
    if claim.floor.get((x, y)) != Some(false) {
        return Ok(false);
    }
    // Room is measured in a window that is twice as wide as the search.
    let (side, point) = (4 * reach as usize + 1, (2 * reach, 2 * reach));
    let whole = |(u, v): Pixel| (x + u - point.0, y + v - point.1);
    let tones = Field::from_fn(side, side, |pixel| ink.field.get(whole(pixel)))?;
    let around = |reach: i64| tones.within((point.0 - reach, point.1 - reach), (point.0 + reach, point.1 + reach));
    let squared_gap = |(u, v): Pixel| ((u - point.0).pow(2) + (v - point.1).pow(2)) as f64;
    let bare = around(reach / 2).filter_map(|pixel| tones[pixel]).min().unwrap_or(0);
    let is_line = tones.map(|_, tone| f64::from(tone.unwrap_or(0).saturating_sub(bare)) > EDGE * ink.contrast)?;
    let room = &squared_distances(&is_line, |is_line| is_line)?;
    let has_room = |pixel: Pixel, radius: f64| f64::from(room[pixel]) >= (radius * claim.corridor).powi(2);
    // The middles of the free discs of a radius that hold the point.
    let discs = |radius: f64| {
        around(reach).filter(move |&pixel| has_room(pixel, radius) && squared_gap(pixel) < f64::from(room[pixel]))
    };
    if discs(OPEN).next().is_some() {
        return Ok(false);
    }

    let mut waiting: Vec<_> = discs(2.0 * PASSABLE).filter_map(|pixel| room.number(pixel)).collect();
    let is_in_a_corridor = !waiting.is_empty();
    let reach = if claim.may_be_framed() { reach } else { 0 };
    let mut is_left =
        room.map(|i, _| has_room(room.pixel(i), PASSABLE) && squared_gap(room.pixel(i)) <= reach.pow(2) as f64)?;
    while let Some(here) = waiting.pop() {
        if claim.floor.get(whole(room.pixel(here))) == Some(true) {
            return Ok(false);
        }
        waiting.extend(room.beside(here).filter(|&next| std::mem::take(&mut is_left[next])));
    }
    Ok(is_in_a_corridor)
}
