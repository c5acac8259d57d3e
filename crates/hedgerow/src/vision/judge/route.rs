//! What a route meets on its way. It may swerve within its corridor, so only what lies right across that counts.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::PI};

use super::{claim::FloorClaim, tone::Inkiness};
use crate::{
    base::error::Result,
    raster::{
        field::Field,
        subpixel::{Point, distance},
    },
};

/// How far a route may swerve, in corridors. That stays short of the next corridor.
const SWERVE: f64 = 0.45;
/// A stretch has so many points, a swerve apart, and begins halfway along the last.
const STRETCH: usize = 6;
/// The ends may hold a mark or a letter, so many corridors wide.
const AT_THE_ENDS: f64 = 1.0;
/// Walls in shadow or under glare keep at least this share of their usual contrast. Less is noise.
const DEEPEST_SHADOW: f64 = 0.17;

/// A few corridors' widths of a route.
pub(super) struct Stretch {
    /// Where it meets the most ink, in the picture's pixels, and how far that stands above the floor.
    pub place: Point,
    pub rise: f64,
    /// The strongest line that it has to cross, as a share of the walls nearby.
    pub crossing: f64,
    /// The tone of its floor, and how much the walls nearby stand out from that, as shares of the usual contrast.
    pub floor: f64,
    pub walls: f64,
}

/// The highest pixel on the way through `passable` that keeps lowest, between two sorted sets of pixels.
fn bottleneck(values: &Field<u8>, passable: &mut Field<bool>, from: &[usize], to: &[usize]) -> Option<usize> {
    let mut waiting: BinaryHeap<_> = from.iter().map(|&i| Reverse((values[i], i, i))).collect();
    // What is no higher than the way so far needs no sorting.
    let mut level_ground = Vec::new();
    while let Some((level, here, top)) = level_ground.pop().or_else(|| waiting.pop().map(|Reverse(next)| next)) {
        if to.binary_search(&here).is_ok() {
            return Some(top);
        }
        for next in values.beside(here).filter(|&next| std::mem::take(&mut passable[next])) {
            if values[next] > level {
                waiting.push(Reverse((values[next], next, next)));
            } else {
                level_ground.push((level, next, top));
            }
        }
    }
    None
}

/// A line may be off by a pixel, unless the next corridor is as near.
fn swerve(claim: &FloorClaim) -> f64 {
    (SWERVE * claim.corridor).max((claim.pitch() / 2.0 - 0.25).clamp(0.75, 1.5))
}

pub(super) fn stretches(claim: &FloorClaim, ink: &Inkiness, line: &[Point]) -> Result<Vec<Stretch>> {
    let (radius, field) = (swerve(claim), &ink.field);
    let (points, skipped) = (claim.paced(line, radius), (AT_THE_ENDS / SWERVE).ceil() as usize);
    let inner = points.get(skipped..points.len().saturating_sub(skipped)).unwrap_or(&[]);
    let (mut tube, mut stretches) = (field.map(|_, _| false)?, Vec::new());
    let disc = |point: Point, radius: f64| claim.disc(point, radius).filter_map(|pixel| field.number(pixel));
    for points in inner.windows(STRETCH + 1).step_by(STRETCH / 2) {
        let middle = points[STRETCH / 2];
        if claim.bridges.iter().any(|&bridge| points.iter().any(|&point| distance(bridge, point) < claim.pitch())) {
            continue;
        }
        // An old route may lie along this one, so the way may begin and end on either side of it.
        let [first, last] = [0, STRETCH].map(|i| disc(points[i], radius).collect::<Vec<_>>());
        let barest = |pixels: &[usize]| pixels.iter().copied().min_by_key(|&i| field[i]);
        let (Some(from), Some(to)) = (barest(&first), barest(&last)) else { continue };
        let mut fill = |is_in| points.iter().flat_map(|&point| disc(point, radius)).for_each(|i| tube[i] = is_in);
        fill(true);
        let (floor, top) = (field[from].max(field[to]), bottleneck(field, &mut tube, &first, &last).unwrap_or(from));
        points.iter().flat_map(|&point| disc(point, radius)).for_each(|i| tube[i] = false);

        let wall = disc(middle, claim.pitch()).map(|i| field[i]).max().unwrap_or(0);
        let above_floor = |value: u8| f64::from(value.saturating_sub(floor)) / ink.contrast;
        let (x, y) = field.pixel(top);
        stretches.push(Stretch {
            place: ((x as f64 + 0.5) * claim.step, (y as f64 + 0.5) * claim.step),
            rise: f64::from(field[top].saturating_sub(floor)),
            crossing: above_floor(field[top]) / above_floor(wall).clamp(DEEPEST_SHADOW, 1.0),
            floor: f64::from(field[from].min(field[to])) / ink.contrast,
            walls: above_floor(wall),
        });
    }
    Ok(stretches)
}

/// Whether the line that a stretch crosses goes straight on through walls and corridors, as the rules of paper do.
pub(super) fn is_ruled(claim: &FloorClaim, ink: &Inkiness, stretch: &Stretch) -> bool {
    /// It is followed for so many pitches each way, at so many places, in so many directions.
    const REACH: f64 = 5.0;
    const PLACES: i32 = 20;
    const DIRECTIONS: u32 = 360;
    /// It has to show at this share of the places, with a third of its strength.
    const MOSTLY: f64 = 0.85;
    let (x, y) = (stretch.place.0 / claim.step, stretch.place.1 / claim.step);
    (0..DIRECTIONS).map(|i| (PI * f64::from(i) / f64::from(DIRECTIONS)).sin_cos()).any(|(sin, cos)| {
        let (mut shown, mut faint, mut all) = (0.0, 0.0, 0.0);
        for along in (-PLACES..=PLACES).map(|i| REACH * claim.pitch() * f64::from(i) / f64::from(PLACES)) {
            let at = |aside: f64| {
                ink.field.get(((x + along * cos - aside * sin) as i64, (y + along * sin + aside * cos) as i64))
            };
            let beside = claim.stroke + 3.0;
            let (Some(own), Some(floor)) =
                ([-1.5, -0.5, 0.5, 1.5].map(at).into_iter().max().flatten(), at(beside).min(at(-beside)))
            else {
                continue;
            };
            let rise = f64::from(own.saturating_sub(floor));
            // Where it crosses a wall, the wall is beside it too.
            let is_in_a_wall = at(0.0).is_some_and(|own| f64::from(own) > (stretch.floor + 0.5) * ink.contrast);
            shown += f64::from(rise >= stretch.rise / 3.0 || is_in_a_wall);
            faint += f64::from(rise >= stretch.rise / 3.0 && !is_in_a_wall);
            all += 1.0;
        }
        shown >= MOSTLY * all && faint >= all / 2.0 && all > f64::from(PLACES)
    })
}

/// Where a route goes through a gap that is too narrow for a passage, in the picture's pixels.
pub(super) fn squeeze(claim: &FloorClaim, line: &[Point]) -> Option<Point> {
    /// The floor is measured across each point in so many directions.
    const DIRECTIONS: u32 = 8;
    /// A gap of less than this share of a corridor is a break in a wall. Passages that are drawn by hand come near it.
    const BREAK: f64 = 0.25;
    let least = BREAK * claim.corridor - 2.0 * claim.inset;
    let is_floor = |(x, y): Point| claim.floor.get((x.floor() as i64, y.floor() as i64)) == Some(true);
    let is_narrow = |&&(x, y): &&Point| {
        (0..DIRECTIONS).map(|i| (PI * f64::from(i) / f64::from(DIRECTIONS)).sin_cos()).any(|(sin, cos)| {
            let free = |way: f64| {
                let steps = (1..=least as u32).map(|step| way * f64::from(step));
                steps.take_while(|step| is_floor((x + step * cos, y + step * sin))).count()
            };
            ((1 + free(1.0) + free(-1.0)) as f64) < least
        })
    };
    let (points, skipped) = (claim.paced(line, 1.0), (AT_THE_ENDS * claim.corridor) as usize);
    let inner = points.get(skipped..points.len().saturating_sub(skipped))?;
    inner.iter().filter(|&&point| is_floor(point)).find(is_narrow).map(|&(x, y)| (x * claim.step, y * claim.step))
}

/// Whether a line of the picture can be followed on the claim's floor.
pub(crate) fn can_follow(claim: &FloorClaim, line: &[Point]) -> Result<bool> {
    let (radius, floor) = (swerve(claim) + claim.inset, &claim.floor);
    let points = claim.paced(line, radius / 2.0);
    let disc = |point: Point, radius: f64| claim.disc(point, radius).filter_map(|pixel| floor.number(pixel));
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return Ok(false) };
    let mut left = floor.map(|_, _| false)?;
    points.iter().flat_map(|&point| disc(point, radius)).for_each(|i| left[i] = floor[i]);
    // A line may begin and end before a door.
    let at_end = |point: Point| disc(point, AT_THE_ENDS * claim.pitch() + radius);
    let goal: Vec<_> = at_end(last).filter(|&i| left[i]).collect();
    let mut reached: Vec<_> = at_end(first).filter(|&i| std::mem::take(&mut left[i])).collect();
    while let Some(here) = reached.pop() {
        reached.extend(floor.beside(here).filter(|&next| std::mem::take(&mut left[next])));
    }
    Ok(goal.iter().any(|&i| !left[i]))
}
