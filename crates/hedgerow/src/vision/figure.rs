//! Finding the maze in a picture, among captions, frames, arrows and dirt.

use std::cmp::Reverse;

use super::{
    marks::Blob,
    plane::{Area, Part, Plane},
};
use crate::base::error::Result;

/// The ink that belongs to the maze.
pub(super) struct MazeInk {
    pub ink: Plane<bool>,
    pub area: Area,
    /// The commonest width of a wall and of a corridor, in pixels.
    pub stroke: usize,
    pub corridor: usize,
    /// How many walls a straight line through the maze meets, on average.
    pub crossings: f64,
    /// The share of the picture's ink, frames aside, that belongs to the maze.
    pub share: f64,
    /// Dots, stars and arrows in the ink of the walls. They are not part of `ink`.
    pub blobs: Vec<Blob>,
}

/// The commonest lengths of the runs of ink and of paper that lie wholly in `area`, and the runs
/// of ink in a line.
fn measure(ink: &Plane<bool>, area: &Area) -> (usize, usize, f64) {
    let mut counts = [(); 2].map(|()| vec![0usize; area.longer_side() + 2]);
    for axis in 0..2 {
        ink.each_run(area, axis, |is_ink, run| {
            if is_ink || run.start > area.0[axis].start && run.end < area.0[axis].end {
                counts[usize::from(is_ink)][run.len()] += 1;
            }
        });
    }
    let commonest = |counts: &[usize]| {
        let smoothed =
            |&length: &usize| (2 * counts[length] + counts[length - 1] + counts[length + 1], Reverse(length));
        (1..counts.len() - 1).max_by_key(smoothed).unwrap_or(1)
    };
    let crossings = counts[1].iter().sum::<usize>() as f64 / (area.0[0].len() + area.0[1].len()) as f64;
    (commonest(&counts[1]), commonest(&counts[0]), crossings)
}

/// Whether the part `outer` only runs round a maze: what it holds is a large, busy system of
/// walls, which it nowhere reaches into.
fn is_frame(outer: usize, parts: &[Part], labels: &Plane<u32>, ink: &Plane<bool>) -> bool {
    let inside = || parts.iter().enumerate().filter(|&(i, part)| i != outer && parts[outer].area.holds(&part.area));
    let Some((_, largest)) = inside().max_by_key(|(_, part)| part.count) else { return false };
    largest.count * 5 >= inside().map(|(_, part)| part.count).sum()
        && largest.area.count() * 20 >= parts[outer].area.count()
        && !largest.area.pixels().any(|pixel| labels[pixel] as usize == outer + 1)
        && measure(ink, &largest.area).2 >= 3.0
}

impl MazeInk {
    /// `None` when there is no ink. With `lines`, the walls are thin, so solid shapes are marks.
    pub fn find(density: &Plane<u8>, threshold: u8, lines: bool) -> Result<Option<Self>> {
        let all = density.map(|ink| ink >= threshold)?;
        let (parts, labels) = all.parts(true)?;
        let mut order: Vec<_> = (0..parts.len()).collect();
        order.sort_by_key(|&i| Reverse(parts[i].area.0[0].len() + parts[i].area.0[1].len()));
        let frames: Vec<_> = order.iter().copied().take(4).filter(|&i| is_frame(i, &parts, &labels, &all)).collect();
        order.retain(|i| !frames.contains(i));
        // A rule or a title bar can be longer than the maze, and a logo heavier; neither is both.
        let weight = |&i: &usize| (parts[i].count as u64).isqrt() * parts[i].area.count() as u64;
        let Some(main) = order.iter().copied().max_by_key(weight) else { return Ok(None) };
        let (stroke, corridor, _) = measure(&all, &parts[main].area);

        let is_blob = |part: &Part| {
            lines
                && part.area.longer_side() < 2 * part.area.shorter_side()
                && part.area.longer_side() * 3 < parts[main].area.longer_side() * 2
                && part.count * 3 > part.area.count()
                && is_solid(part, stroke, &all)
        };
        let (mut kept, mut area) = (vec![false; parts.len() + 1], parts[main].area.clone());
        let (blobs, mut rest): (Vec<usize>, Vec<usize>) = order.iter().partition(|&&i| i != main && is_blob(&parts[i]));
        rest.retain(|&i| !lines || parts[i].area.longer_side() * 2 > corridor || i == main);
        // A maze with two doors is two systems of walls, and each loop adds another.
        for _ in 0..3 {
            for &i in &rest {
                let Part { area: own, count } = &parts[i];
                let is_a_half = count * 8 > parts[main].count && own.shorter_side() * 3 > area.shorter_side();
                let is_twin = *count * 2 > parts[main].count && own.longer_side() * 4 > area.longer_side() * 3;
                let reach = if is_twin { own.longer_side() } else { usize::from(is_a_half) * 2 * corridor };
                let is_joined = own.gap_to(&area) <= reach && own.longer_side() > corridor;
                if i == main || area.holds(own) || is_joined {
                    (kept[i + 1], area) = (true, area.joined(own));
                }
            }
        }

        let ink = labels.map(|label| kept[label as usize])?;
        let total = |only_kept: bool| {
            order.iter().filter(|&&i| kept[i + 1] || !only_kept).map(|&i| parts[i].count).sum::<usize>() as f64
        };
        let blob = |&i: &usize| Blob::new(&parts[i], None, |pixel| labels[pixel] as usize == i + 1);
        let (stroke, corridor, crossings) = measure(&ink, &area);
        let (share, blobs) = (total(true) / total(false), blobs.iter().take(64).map(blob).collect());
        Ok(Some(Self { ink, area, stroke, corridor, crossings, share, blobs }))
    }
}

/// Whether a part is filled in at its middle, more thickly than two walls that meet there would be.
fn is_solid(part: &Part, stroke: usize, ink: &Plane<bool>) -> bool {
    let ((x, y), reach) = (part.area.centre(), (part.area.shorter_side() as f64 * 0.14).max(stroke as f64 * 0.6 + 0.5));
    let middle = Area([ink.span(0, x - reach, x + reach), ink.span(1, y - reach, y + reach)]);
    part.area.shorter_side() > 2 * stroke
        && middle.pixels().filter(|&pixel| ink[pixel]).count() * 10 >= middle.count() * 9
}
