//! A mask at the resolution at which it is traced.

use super::{contours::contours, fit::fit};
use crate::{
    base::{
        error::Result,
        pos::{Pos, Size},
    },
    grid::{
        mask::{Mask, least_kept},
        smooth::silhouette::Silhouette,
    },
    raster::{field::Field, regions::regions},
};

/// The side of a square with as many pixels. An error of one is then too small to see on a page.
const SIDE: f64 = 640.0;
const LONGEST_SIDE: f64 = 8_000.0;
/// A picture within this factor of that size is taken as it is.
const NEAR_ENOUGH: f64 = 1.5;
/// How far a curve may stray, in pixels. It is raised for a coarse picture, and for one with many knots.
const TOLERANCE: f64 = 1.2;
const KNOTS_IN_A_SQUARE: f64 = 100.0;
const COARSENINGS: usize = 2;
/// A hole with less than this share of the largest part is a flaw.
const FLAW: f64 = 0.0003;
const PADDING: i64 = 2;

pub(crate) struct Stencil {
    pub inside: Field<bool>,
    tolerance: f64,
    /// The pixels of the specks that were left out.
    pub dropped: i64,
}

impl Stencil {
    /// `None` when the mask has nothing inside.
    pub fn new(mask: &Mask) -> Result<Option<Self>> {
        let Some((low, size)) = mask.extent() else { return Ok(None) };
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        let scale = match (SIDE / (width * height).sqrt()).min(LONGEST_SIDE / width.max(height)) {
            scale if (1.0 / NEAR_ENOUGH..NEAR_ENOUGH).contains(&scale) => 1.0,
            scale if scale > 1.0 => scale.round(),
            scale => scale,
        };
        let samples = if scale < 1.0 { 3 } else { 1 };
        let covers = |(x, y): (i64, i64), sample: i64| {
            let place = |at: i64, sample: i64| ((at - PADDING) as f64 + (sample as f64 + 0.5) / samples as f64) / scale;
            let (x, y) = (place(x, sample % samples), place(y, sample / samples));
            x >= 0.0 && y >= 0.0 && mask.covers(Pos::new(low.x + x as u32, low.y + y as u32))
        };
        let [columns, rows] = [width, height].map(|side| (side * scale).ceil() as usize + 2 * PADDING as usize);
        let is_inside =
            |pixel| 2 * (0..samples * samples).filter(|&i| covers(pixel, i)).count() as i64 > samples * samples;
        let mut stencil = Self { inside: Field::from_fn(columns, rows, is_inside)?, tolerance: TOLERANCE, dropped: 0 };
        if mask.is_picture && scale > 1.0 {
            stencil.inside = blurred(&stencil.inside, scale as i64)?;
            stencil.tolerance = TOLERANCE.max(0.55 * scale);
        }
        stencil.clean()?;
        Ok((stencil.inside.count() > 0).then_some(stencil))
    }

    fn clean(&mut self) -> Result<()> {
        let (regions, places) = regions(&self.inside)?;
        let parts = || regions.iter().filter(|region| self.inside[region.first]).map(|region| region.area);
        let largest = parts().max().unwrap_or(0) as f64;
        let least = least_kept(parts().map(|area| area as f64));
        self.dropped = parts().filter(|&area| (area as f64) < least).sum();
        self.inside = self.inside.map(|i, is_inside| {
            let area = regions[places[i] as usize].area as f64;
            if is_inside { area >= least } else { places[i] > 0 && area < FLAW * largest }
        })?;
        Ok(())
    }

    /// The width and the height, without the padding.
    pub fn extent(&self) -> [f64; 2] {
        [self.inside.width, self.inside.height].map(|side| (side as i64 - 2 * PADDING) as f64)
    }

    /// The pairs of neighbouring pixels of which just one is inside.
    pub fn edge_length(&self) -> u64 {
        let pixels = self.inside.within((1, 1), (self.inside.width as i64 - 1, self.inside.height as i64 - 1));
        let differs = |a, b| u64::from(self.inside[a] != self.inside[b]);
        pixels.map(|(x, y)| differs((x, y), (x - 1, y)) + differs((x, y), (x, y - 1))).sum()
    }

    /// The pixels across a corridor when it fills a frame.
    pub fn corridor(&self, frame: Size) -> f64 {
        let [width, height] = self.extent();
        (width / f64::from(frame.width)).max(height / f64::from(frame.height))
    }

    pub fn trace(mut self) -> Result<Silhouette> {
        self.clean()?;
        let ([width, height], contours) = (self.extent(), contours(&self.inside)?);
        let most_knots = KNOTS_IN_A_SQUARE * (width / height).max(height / width);
        let mut loops: Vec<Vec<_>> = Vec::new();
        for _ in 0..=COARSENINGS {
            loops = contours.iter().map(|contour| fit(contour, self.tolerance)).collect();
            if loops.iter().map(Vec::len).sum::<usize>() as f64 <= most_knots {
                break;
            }
            self.tolerance *= 1.4;
        }
        Silhouette(loops).within_limit()
    }
}

/// What most of the box within `reach` of each pixel is. It takes the steps out of an enlarged picture.
fn blurred(inside: &Field<bool>, reach: i64) -> Result<Field<bool>> {
    let mut sums = inside.map(|_, is_inside| i64::from(is_inside))?;
    let (right, bottom) = (inside.width as i64 - 1, inside.height as i64 - 1);
    let sum = |sums: &Field<i64>, x: i64, y: i64| sums.get((x.min(right), y.min(bottom))).unwrap_or(0);
    for (x, y) in inside.within((0, 0), (right, bottom)) {
        sums[(x, y)] += sum(&sums, x - 1, y) + sum(&sums, x, y - 1) - sum(&sums, x - 1, y - 1);
    }
    Field::from_fn(inside.width, inside.height, |(x, y)| {
        let (left, top, far, low) = (x - reach - 1, y - reach - 1, x + reach, y + reach);
        let count = sum(&sums, far, low) - sum(&sums, left, low) - sum(&sums, far, top) + sum(&sums, left, top);
        2 * count > (2 * reach + 1).pow(2)
    })
}
