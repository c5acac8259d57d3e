//! Joining the strokes of walls that were drawn in a hurry, and stop short of each other.

use std::collections::{BTreeSet, VecDeque};

use super::{
    components::Components,
    find::ACROSS,
    tolerances::{OVER_A_CELL, SLIP},
};
use crate::{
    base::error::Result,
    raster::{
        field::Field,
        subpixel::{between, distance},
    },
    vision::pixels::{each_line, middle, pixel_at, quantile, runs, whole},
};

/// Draws a line across each break between two strokes. Either may have stopped short by a slip of the pen.
pub(super) fn mend(lines: &mut Field<bool>) -> Result<()> {
    let (mut gaps, mut strokes) = (Vec::new(), Vec::new());
    each_line(lines, whole(lines), 3, |line, _, _| {
        for (is_ink, _, length) in runs(line).filter(|&(_, at, length)| at > 0 && at + length < line.len() as i64) {
            if is_ink { &mut strokes } else { &mut gaps }.push(length as f64);
        }
    });
    let (Some(corridor), Some(stroke)) = (quantile(&mut gaps, ACROSS), quantile(&mut strokes, ACROSS)) else {
        return Ok(());
    };
    let pieces = Components::of(lines)?;
    let is_stroke = |i: usize| {
        let piece = pieces.all.get(pieces.labels[i] as usize);
        piece.is_some_and(|piece| 2.0 * piece.length() >= corridor && piece.thickness() <= OVER_A_CELL * stroke)
    };
    let gap = |from: usize, to: usize| distance(middle(pieces.labels.pixel(from)), middle(pieces.labels.pixel(to)));

    // All strokes grow outwards at once, and each pixel keeps the one that it was reached from.
    let mut origins = lines.map(|i, _| is_stroke(i).then_some(i as u32))?;
    let mut waiting: VecDeque<_> = (0..lines.values.len()).filter(|&i| origins[i].is_some()).collect();
    let mut joined = BTreeSet::new();
    while let Some(here) = waiting.pop_front() {
        let Some(from) = origins[here].map(|from| from as usize) else { continue };
        for next in pieces.labels.beside(here) {
            let Some(to) = origins[next].map(|to| to as usize) else {
                if gap(from, next) <= SLIP * corridor + 1.0 {
                    origins[next] = origins[here];
                    waiting.push_back(next);
                }
                continue;
            };
            let [own, other] = [from, to].map(|i| pieces.labels[i]);
            if own != other && joined.insert((own.min(other), own.max(other))) {
                let ([from, to], steps) = ([from, to].map(|i| middle(lines.pixel(i))), gap(from, to).ceil());
                for (x, y) in (0..=steps as u32).map(|step| pixel_at(between(from, to, f64::from(step) / steps))) {
                    lines.within((x, y), (x + 1, y + 1)).for_each(|pixel| lines[pixel] = true);
                }
            }
        }
    }
    Ok(())
}
