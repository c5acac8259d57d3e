//! How a floor lies in the line work of the picture: how much of it borders on the floor, and what is beyond the doors.

use super::{claim::FloorClaim, shape::mean_width, tone::Inkiness};
use crate::{
    base::error::Result,
    raster::{field::Field, regions::regions},
};

/// Pixels are pooled until a corridor is about so many wide, which is all that these measures need.
const POOLED_CORRIDOR: f64 = 8.0;
/// Line work is where the tone changes by this share of the walls' contrast. Grain and graph paper do less.
pub(super) const EDGE: f64 = 0.4;
/// A free disc of this radius, in corridors, is in the open: no crossing of corridors has room for it.
pub(super) const OPEN: f64 = 0.9;
/// A frame, or the edge of a card, makes a corridor of its own up to this far from the floor, in pitches.
pub(super) const MOAT: f64 = 1.3;

#[derive(Debug)]
pub(super) struct Extent {
    /// The line work that borders on the floor, as a share of all within its outline, and of all in the picture.
    pub of_own: f64,
    pub of_picture: f64,
    /// The area of the corridors that go on beyond its doors, as a share of its own.
    pub beyond: f64,
    /// The share of its outline that the floor and its walls fill.
    pub fill: f64,
    /// Of what lies between its corridors, the share in the largest piece, and the mean width in pixels.
    pub largest_wall: f64,
    pub wall_width: f64,
}

/// Whether any pixel `is_in` each square of `side`.
fn pooled(claim: &FloorClaim, side: usize, is_in: impl Fn(usize) -> bool) -> Result<Field<bool>> {
    let (width, height) = (claim.floor.width, claim.floor.height);
    let mut pool = Field::filled(width.div_ceil(side), height.div_ceil(side), false)?;
    for y in 0..height {
        let row = &mut pool.values[y / side * pool.width..][..pool.width];
        for (own, x) in row.iter_mut().zip((0..width).step_by(side)) {
            *own = *own || (x..width.min(x + side)).any(|x| is_in(y * width + x));
        }
    }
    Ok(pool)
}

/// The pixels that have some of a set on each of their four sides.
fn outline_of(set: &Field<bool>) -> Result<Field<bool>> {
    let (mut rows, mut columns) = (vec![(i64::MAX, 0); set.height], vec![(i64::MAX, 0); set.width]);
    for (x, y) in set.within((0, 0), (set.width as i64, set.height as i64)).filter(|&pixel| set[pixel]) {
        let (row, column) = (&mut rows[y as usize], &mut columns[x as usize]);
        (*row, *column) = ((row.0.min(x), x), (column.0.min(y), y));
    }
    let is_between = |(low, high): (i64, i64), at: i64| (low..=high).contains(&at);
    Field::from_fn(set.width, set.height, |(x, y)| {
        is_between(rows[y as usize], x) && is_between(columns[x as usize], y)
    })
}

/// The area of the corridors that join the floor and lead away from it.
fn corridors_beyond(floor: &Field<bool>, lines: &Field<bool>, corridor: f64, moat: f64) -> Result<usize> {
    let bare = lines.map(|_, is_line| !is_line)?;
    // One pixel more makes up for rounding.
    let open = bare.eroded((OPEN * corridor) as u32)?.dilated((OPEN * corridor) as u32 + 1)?;
    let roomy = bare.eroded((corridor / 5.0) as u32)?;
    let ways = floor.map(|i, is_floor| is_floor || roomy[i] && !open[i])?;
    let ((all, labels), moat) = (regions(&ways)?, floor.dilated(moat as u32)?);
    let mut is_joined = vec![false; all.len()];
    (0..floor.values.len()).filter(|&i| floor[i]).for_each(|i| is_joined[labels[i] as usize] = true);
    Ok((0..floor.values.len()).filter(|&i| !moat[i] && is_joined[labels[i] as usize]).count())
}

impl Extent {
    pub fn of(claim: &FloorClaim, ink: &Inkiness) -> Result<Self> {
        let (side, width) = (((claim.corridor / POOLED_CORRIDOR) as usize).max(1), claim.floor.width);
        // An edge is blurred over about half a wall, and is marked on its inky side.
        let (gap, least) = (((claim.stroke / 2.0) as usize).clamp(1, 3), (EDGE * ink.contrast) as u8);
        let is_edge = |i: usize| {
            let near = [i.wrapping_sub(gap), i + gap, i.wrapping_sub(gap * width), i + gap * width];
            let barest = near.map(|near| ink.field.values.get(near).copied().unwrap_or(u8::MAX)).into_iter().min();
            barest.is_some_and(|barest| ink.field[i].saturating_sub(barest) > least)
        };
        let (lines, floor) = (pooled(claim, side, is_edge)?, pooled(claim, side, |i| claim.floor[i])?);
        let (corridor, pitch) = (claim.corridor / side as f64, claim.pitch() / side as f64);
        let reach = (claim.inset + claim.stroke.min(claim.corridor)) / side as f64 + corridor / 4.0;
        let (near, outline) = (floor.dilated(reach as u32 + 1)?, outline_of(&floor)?);
        let count =
            |is_in: &dyn Fn(usize) -> bool| (0..lines.values.len()).filter(|&i| lines[i] && is_in(i)).count() as f64;
        let bordering = count(&|i| near[i]);

        let between = outline_of(&claim.floor)?.map(|i, is_inside| is_inside && !claim.floor[i])?;
        let largest = regions(&between)?.0.iter().filter(|piece| between[piece.first]).map(|piece| piece.area).max();
        Ok(Self {
            of_own: bordering / count(&|i| near[i] || outline[i]).max(1.0),
            of_picture: bordering / count(&|_| true).max(1.0),
            beyond: corridors_beyond(&floor, &lines, corridor, if claim.may_be_framed() { MOAT * pitch } else { 0.0 })?
                as f64
                / floor.count().max(1) as f64,
            fill: (0..near.values.len()).filter(|&i| near[i] && outline[i]).count() as f64
                / outline.count().max(1) as f64,
            largest_wall: largest.unwrap_or(0) as f64 / between.count().max(1) as f64,
            wall_width: mean_width(&between) - 2.0 * claim.inset,
        })
    }
}
