//! The cells of the contour and organic grids: each pixel goes to the nearest seed in its band, and
//! Lloyd's relaxation spreads the seeds evenly. The organic grid has one band.

use super::{
    floor::Footing,
    vector::{CORRIDOR, PIXEL, Vector, hundredths},
};
use crate::{
    base::{error::Result, rng::derived_seed},
    raster::{distance::squared_distances, field::Field},
};

pub(super) const NO_BAND: u16 = u16::MAX;
const ROUNDS: usize = 8;
/// A pixel that is farther than this from every seed of its band goes to none.
const REACH: i64 = hundredths(125);
/// The innermost band should have about this radius, and one with less than the least is left to the next.
const CORE: i64 = hundredths(62);
const LEAST_CORE: i64 = hundredths(38);

/// How far each pixel of floor lies from its edge.
pub(super) fn depths(ground: &Field<Footing>) -> Result<Field<u32>> {
    let squared = squared_distances(ground, |ground| ground != Footing::Floor)?;
    squared.map(|_, squared| ((i64::from(squared) * PIXEL * PIXEL).isqrt() - PIXEL / 2).max(0) as u32)
}

/// The band of each pixel, from 0 at the outline, and the width of a band.
pub(super) fn bands(depths: &Field<u32>) -> Result<(Field<u16>, i64)> {
    let deepest = i64::from(depths.values.iter().copied().max().unwrap_or(0));
    let count = ((deepest - CORE + CORRIDOR / 2) / CORRIDOR).max(1);
    let width = ((deepest - CORE) / count).clamp(hundredths(90), hundredths(115));
    // A pixel keeps its band only near one that lies well within that band. Odd and even are tested apart.
    let near_core = |parity: i64| {
        let is_core = |depth: u32| (i64::from(depth) - LEAST_CORE).div_euclid(width) & 1 == parity;
        squared_distances(depths, is_core)?.map(|_, squared| i64::from(squared) <= (LEAST_CORE / PIXEL + 2).pow(2))
    };
    let near_core = [near_core(0)?, near_core(1)?];
    let bands = depths.map(|i, depth| match i64::from(depth) / width {
        _ if depth == 0 => NO_BAND,
        0 => 0,
        band => band as u16 - u16::from(!near_core[band as usize % 2][i]),
    })?;
    Ok((bands, width))
}

/// A number for each pixel's cell. Seeds start at least `spacing` apart, first where `is_favoured`.
pub(super) fn cells(bands: &Field<u16>, spacing: i64, is_favoured: impl Fn(usize) -> bool) -> Result<Field<u32>> {
    // The seeds settle on a raster of half the resolution, which is a quarter of the work.
    let coarse = Field::from_fn(bands.width / 2, bands.height / 2, |(x, y)| bands[(2 * x, 2 * y)])?;
    let middle = |(x, y)| Vector::middle_of((2 * x, 2 * y));
    let mut darts: Vec<_> = (0..coarse.values.len()).filter(|&i| coarse[i] != NO_BAND).map(|i| i as u32).collect();
    darts.sort_by_cached_key(|&i| {
        let (x, y) = coarse.pixel(i as usize);
        (!is_favoured(2 * y as usize * bands.width + 2 * x as usize), derived_seed(0, i.into()) as u32)
    });
    let (mut seeds, mut is_near) = (Vec::new(), coarse.map(|_, _| false)?);
    for dart in darts.into_iter().map(|i| i as usize) {
        if !is_near[dart] {
            let (seed, band) = (middle(coarse.pixel(dart)), coarse[dart]);
            seeds.push((seed, band));
            let (low, high) = window(seed, spacing, 2);
            for pixel in coarse.within(low, high) {
                is_near[pixel] |= coarse[pixel] == band && (middle(pixel) - seed).squared() < spacing * spacing;
            }
        }
    }
    for _ in 0..ROUNDS {
        let (owners, mut sums) = (nearest(&coarse, &seeds, 2)?, vec![(Vector(0, 0), 0); seeds.len()]);
        for pixel in coarse.within((0, 0), (coarse.width as i64, coarse.height as i64)) {
            if let Some((sum, count)) = sums.get_mut(owners[pixel] as usize) {
                (*sum, *count) = (*sum + middle(pixel), *count + 1);
            }
        }
        seeds.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 0).for_each(|(seed, (sum, count))| seed.0 = sum / count);
    }
    nearest(bands, &seeds, 1)
}

/// The corners of the box within `reach` of a seed, on a raster of every `step`th pixel.
fn window(seed: Vector, reach: i64, step: i64) -> ((i64, i64), (i64, i64)) {
    (((seed - Vector(reach, reach)) / step).pixel(), ((seed + Vector(reach, reach)) / step).pixel())
}

/// The number of the nearest seed in each pixel's band, or the greatest number for none.
fn nearest(bands: &Field<u16>, seeds: &[(Vector, u16)], step: i64) -> Result<Field<u32>> {
    let (mut owners, mut least) = (bands.map(|_, _| u32::MAX)?, bands.map(|_, _| (REACH * REACH) as u32)?);
    for (number, &(seed, band)) in (0..).zip(seeds) {
        let (low, high) = window(seed, REACH, step);
        bands.within(low, high).for_each(|(x, y)| {
            let squared = (Vector::middle_of((step * x, step * y)) - seed).squared() as u32;
            if bands[(x, y)] == band && squared < least[(x, y)] {
                (owners[(x, y)], least[(x, y)]) = (number, squared);
            }
        });
    }
    Ok(owners)
}
