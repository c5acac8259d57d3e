//! Connected runs of equal pixels.

use super::field::{Field, Pixel};
use crate::base::{error::Result, memory, union_find::DisjointSets};

/// Pixels of one value that connect by their sides.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    /// The number of its first pixel.
    pub first: usize,
    pub area: i64,
    sum: Pixel,
    /// The corners of its box.
    pub low: Pixel,
    pub high: Pixel,
}

impl Region {
    /// The mean of its pixels' middles, with `unit` to a pixel.
    pub fn centroid(&self, unit: i64) -> Pixel {
        (self.sum.0 * unit / self.area + unit / 2, self.sum.1 * unit / self.area + unit / 2)
    }
}

/// The regions in the order of their first pixels, and the place among them of each pixel's region.
pub(crate) fn regions<T: Copy + PartialEq>(field: &Field<T>) -> Result<(Vec<Region>, Field<u32>)> {
    // A run is a stretch of one value in one row. It is joined to those above it.
    let (width, mut runs, mut count) = (field.width, field.map(|_, _| 0u32)?, 0);
    for (values, runs) in field.values.chunks(width).zip(runs.values.chunks_mut(width)) {
        for (x, run) in runs.iter_mut().enumerate() {
            count += u32::from(x == 0 || values[x] != values[x - 1]);
            *run = count - 1;
        }
    }
    let (mut parts, mut last) = (DisjointSets::new(count as usize)?, (0, 0));
    for i in width..field.values.len() {
        if field[i] == field[i - width] && last != (runs[i], runs[i - width]) {
            last = (runs[i], runs[i - width]);
            parts.join(last.0 as usize, last.1 as usize);
        }
    }
    let (mut regions, mut places) = (Vec::new(), memory::filled(count as usize, 0u32)?);
    let mut first = 0;
    for pixels in runs.values.chunk_by_mut(|a, b| a == b) {
        let (run, (x, y), length) = (pixels[0] as usize, field.pixel(first), pixels.len() as i64);
        let root = parts.root(run);
        if root == run {
            places[run] = regions.len() as u32;
            memory::push(&mut regions, Region { first, area: 0, sum: (0, 0), low: (x, y), high: (x, y) })?;
        }
        let region = &mut regions[places[root] as usize];
        region.area += length;
        region.sum = (region.sum.0 + length * (2 * x + length - 1) / 2, region.sum.1 + length * y);
        (region.low.0, region.high) = (region.low.0.min(x), (region.high.0.max(x + length - 1), y));
        pixels.fill(places[root]);
        first += pixels.len();
    }
    Ok((regions, runs))
}
