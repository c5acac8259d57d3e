//! The shape of a floor. It is cut into slices by the distance from one of its points, each a corridor's width long.
//! The slices that touch make a graph, which has the floor's forks, dead ends and loops.

use std::collections::{HashSet, VecDeque};

use super::claim::FloorClaim;
use crate::{
    base::error::Result,
    raster::{distance::squared_distances, field::Field, regions::regions},
};

/// A slice with less than this share of a square of corridor is a sliver in a corner.
const SLIVER: f64 = 0.4;
/// Widths within this share of the usual one are about the same.
const ONE_WIDTH: f64 = 0.25;

const NO_FLOOR: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct FloorShape {
    /// The number of slices, which is about the corridors' length in their own width.
    pub length: f64,
    /// The share of them that are of about one width.
    pub evenness: f64,
    pub dead_ends: f64,
    pub loops: f64,
    /// The share of the floor in its two largest parts.
    pub in_two_parts: f64,
    /// The mean free width and the usual one, in pixels. Corners and dead ends make the mean less.
    pub width: f64,
    pub corridor: f64,
}

/// The width of a strip with the area and the edge of a set.
pub(super) fn mean_width(set: &Field<bool>) -> f64 {
    let changes = |gap: usize| set.values.iter().zip(set.values.iter().skip(gap)).filter(|(a, b)| a != b).count();
    2.0 * set.count() as f64 / (changes(1) + changes(set.width)).max(1) as f64
}

/// The number of each pixel's slice, counted from the first pixel of its part, and the area of each part.
fn sliced(floor: &Field<bool>, length: u32) -> Result<(Field<u32>, Vec<usize>)> {
    let (mut steps, mut parts, mut queue) = (floor.map(|_, _| NO_FLOOR)?, Vec::new(), VecDeque::new());
    for first in (0..floor.values.len()).filter(|&i| floor[i]) {
        if steps[first] != NO_FLOOR {
            continue;
        }
        let mut area = 0;
        steps[first] = 0;
        queue.push_back(first);
        while let Some(here) = queue.pop_front() {
            area += 1;
            for next in floor.beside(here) {
                if floor[next] && steps[next] == NO_FLOOR {
                    steps[next] = steps[here] + 1;
                    queue.push_back(next);
                }
            }
        }
        parts.push(area);
    }
    parts.sort_unstable();
    steps.values.iter_mut().filter(|steps| **steps != NO_FLOOR).for_each(|steps| *steps /= length);
    Ok((steps, parts))
}

impl FloorShape {
    pub fn of(claim: &FloorClaim) -> Result<Self> {
        let (floor, width) = (&claim.floor, mean_width(&claim.floor) + 2.0 * claim.inset);
        // A slice of one step would not hold together.
        let (slices, parts) = sliced(floor, (width.round() as u32).max(2))?;
        let ((all, labels), mut links) = (regions(&slices)?, HashSet::new());
        let is_at_a_cut = |i: usize| {
            let near = [i.wrapping_sub(1), i + 1, i.wrapping_sub(floor.width), i + floor.width];
            near.iter().any(|&near| slices.values.get(near) == Some(&(slices[i] + 1)))
        };
        for here in (0..floor.values.len()).filter(|&i| floor[i] && is_at_a_cut(i)) {
            let onward = floor.beside(here).filter(|&next| floor[next] && slices[next] > slices[here]);
            links.extend(onward.map(|next| (labels[here] as usize, labels[next] as usize)));
        }
        let count = all.iter().filter(|slice| floor[slice.first]).count();
        let least = SLIVER * (width - 2.0 * claim.inset) * width;
        let is_slice = |i: usize| floor[all[i].first] && all[i].area as f64 >= least;
        let mut degrees = vec![0; all.len()];
        for &(from, to) in links.iter().filter(|link| is_slice(link.1)) {
            degrees[from] += 1;
            degrees[to] += 1;
        }

        let (room, mut most_room) = (squared_distances(floor, |is_floor| !is_floor)?, vec![0; all.len()]);
        labels
            .values
            .iter()
            .zip(&room.values)
            .for_each(|(&i, &room)| most_room[i as usize] = room.max(most_room[i as usize]));
        let mut radii: Vec<_> =
            (0..all.len()).filter(|&i| is_slice(i)).map(|i| f64::from(most_room[i]).sqrt() + claim.inset).collect();
        radii.sort_by(f64::total_cmp);
        let usual = radii.get(radii.len() / 2).copied().unwrap_or(0.0);
        // Half a pixel is lost in rounding.
        let even = radii.iter().filter(|&radius| (radius - usual).abs() <= ONE_WIDTH * usual + 0.5).count();
        Ok(Self {
            length: radii.len() as f64,
            evenness: even as f64 / radii.len().max(1) as f64,
            dead_ends: degrees.iter().filter(|&&degree| degree == 1).count() as f64,
            loops: (links.len() + parts.len()).saturating_sub(count) as f64,
            in_two_parts: parts.iter().rev().take(2).sum::<usize>() as f64 / floor.count().max(1) as f64,
            width,
            corridor: (2.0 * usual - 1.0).max(1.0),
        })
    }
}
