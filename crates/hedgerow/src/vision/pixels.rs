//! Colours, and the filters that the stages share.

use std::borrow::Cow;

use crate::{
    base::{error::Result, memory, pos::Pos},
    raster::{
        field::{Field, Pixel},
        subpixel::Point,
    },
};

pub(crate) type Rgb = [u8; 3];

/// The four pixels beside one, then the four at its corners.
pub(super) const AROUND: [Pixel; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)];

pub(super) fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

pub(super) fn strongest([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue)
}

/// Whether two colours are within `reach` of each other.
pub(super) fn is_near(a: Rgb, b: Rgb, reach: u32) -> bool {
    (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum::<u32>() <= reach * reach
}

pub(super) fn middle((x, y): Pixel) -> Point {
    (x as f64 + 0.5, y as f64 + 0.5)
}

/// The middle of a pixel that a viewer counts, where the rendered picture has `zoom` pixels to each of those.
pub(super) fn rendered_point(pixel: Pos, zoom: f64) -> Point {
    ((f64::from(pixel.x) + 0.5) * zoom, (f64::from(pixel.y) + 0.5) * zoom)
}

pub(super) fn pixel_at((x, y): Point) -> Pixel {
    (x.floor() as i64, y.floor() as i64)
}

/// The value below which `share` of the values lie.
pub(super) fn quantile<T: Copy + PartialOrd>(values: &mut [T], share: f64) -> Option<T> {
    let rank = ((values.len() as f64 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).1)
}

/// An even spread of at most a few hundred thousand values.
pub(super) fn sample<T: Copy>(field: &Field<T>) -> impl Iterator<Item = T> {
    // A stride that shares no factor with common pitches keeps clear of their pattern.
    let stride = [1, 7, 31, 211].into_iter().find(|stride| field.values.len() / stride <= 1 << 18).unwrap_or(997);
    field.values.iter().copied().step_by(stride)
}

/// The pixels along the four edges.
pub(super) fn border<T: Copy>(field: &Field<T>) -> impl Iterator<Item = T> {
    let (right, bottom) = (field.width as i64 - 1, field.height as i64 - 1);
    let rows = (0..=right).flat_map(move |x| [(x, 0), (x, bottom)]);
    rows.chain((0..=bottom).flat_map(move |y| [(0, y), (right, y)])).map(|pixel| field[pixel])
}

/// The picture with `step` of its pixels to each new one, which is their mean. Then each part is raised to `gamma`.
pub(super) fn resampled(photo: &Field<Rgb>, step: f64, gamma: f64) -> Result<Cow<'_, Field<Rgb>>> {
    if (step, gamma) == (1.0, 1.0) {
        return Ok(Cow::Borrowed(photo));
    }
    // The old pixels under a new one, each with its share. No new one is smaller than an old one.
    let shares = |at: usize, end: usize| {
        let (middle, half) = (((at as f64 + 0.5) * step).min(end as f64), step.max(1.0) / 2.0);
        let (low, high) = ((middle - half).max(0.0), (middle + half).min(end as f64));
        let share = move |old: usize| (old, ((high.min(old as f64 + 1.0) - low.max(old as f64)) / (high - low)) as f32);
        (low as usize..high.ceil() as usize).map(share)
    };
    let [width, height] = [photo.width, photo.height].map(|side| (side as f64 / step).ceil() as usize);
    let columns: Vec<Vec<_>> = (0..width).map(|x| shares(x, photo.width).collect()).collect();
    let curve: [u8; 256] = std::array::from_fn(|part| (255.0 * (part as f64 / 255.0).powf(gamma)).round() as u8);
    let (mut values, mut sums) = (memory::reserved(width * height)?, vec![[0.0f32; 3]; photo.width]);
    for y in 0..height {
        sums.fill([0.0; 3]);
        for (old, share) in shares(y, photo.height) {
            let row = photo.values[old * photo.width..][..photo.width].as_flattened();
            sums.as_flattened_mut().iter_mut().zip(row).for_each(|(sum, &part)| *sum += share * f32::from(part));
        }
        values.extend(columns.iter().map(|shares| {
            let mut mean = [0.5; 3];
            shares.iter().for_each(|&(old, share)| (0..3).for_each(|i| mean[i] += share * sums[old][i]));
            mean.map(|part| curve[usize::from(part as u8)])
        }));
    }
    Ok(Cow::Owned(Field { width, height, values }))
}

/// Makes each byte the extreme, by `pick`, of those up to `reach` steps from it. The stretch that a byte
/// stands for doubles in each round, so the cost grows with the logarithm of the reach.
fn spread_along(line: &mut [u8], before: &mut [u8], step: usize, reach: usize, pick: impl Fn(u8, u8) -> u8) {
    let mut covered = 0;
    while covered < reach && (covered + 1) * step < line.len() {
        let jump = (covered + 1).min(reach - covered);
        before.copy_from_slice(line);
        line.iter_mut().zip(&before[jump * step..]).for_each(|(own, &ahead)| *own = pick(*own, ahead));
        line[jump * step..].iter_mut().zip(&*before).for_each(|(own, &behind)| *own = pick(*own, behind));
        covered += jump;
    }
}

/// Makes each channel of each pixel the extreme of the square that lies within `reach` of it: a
/// dilation with `u8::max`, and an erosion with `u8::min`.
pub(super) fn spread<const N: usize>(
    field: &mut Field<[u8; N]>,
    reach: usize,
    pick: impl Fn(u8, u8) -> u8 + Copy,
) -> Result<()> {
    let (row, bytes) = (field.width * N, field.values.as_flattened_mut());
    let mut before = memory::filled(bytes.len(), 0)?;
    bytes.chunks_mut(row).for_each(|line| spread_along(line, &mut before[..row], N, reach, pick));
    spread_along(bytes, &mut before, row, reach, pick);
    Ok(())
}

/// The set, with the square within `reach` of each of its pixels.
pub(super) fn widened(set: &Field<bool>, reach: usize) -> Result<Field<bool>> {
    let mut bytes = set.map(|_, is_in| [u8::from(is_in)])?;
    spread(&mut bytes, reach, u8::max)?;
    bytes.map(|_, [byte]| byte != 0)
}

/// Offers `take` the pixel `from`, and then the first `sides` of those [`AROUND`] each pixel that it takes.
/// Returns those taken, the nearest first.
pub(super) fn flood<T: Copy>(
    field: &mut Field<T>,
    from: Pixel,
    sides: usize,
    mut take: impl FnMut(Pixel, &mut T) -> bool,
) -> Result<Vec<Pixel>> {
    let (mut taken, mut done) = (Vec::new(), 0);
    if take(from, &mut field[from]) {
        taken.push(from);
    }
    while let Some(&(x, y)) = taken.get(done) {
        done += 1;
        for next in AROUND[..sides].iter().map(|step| (x + step.0, y + step.1)) {
            if field.number(next).is_some_and(|number| take(next, &mut field[number])) {
                memory::push(&mut taken, next)?;
            }
        }
    }
    Ok(taken)
}

/// Calls `visit` with the values of every `stride`th row and column within a box, its first pixel, and the
/// step from one to the next.
pub(super) fn each_line<T: Copy>(
    field: &Field<T>,
    (low, high): (Pixel, Pixel),
    stride: usize,
    mut visit: impl FnMut(&[T], Pixel, Pixel),
) {
    let (low, high) =
        ((low.0.max(0), low.1.max(0)), (high.0.min(field.width as i64 - 1), high.1.min(field.height as i64 - 1)));
    for y in (low.1..=high.1).step_by(stride) {
        let row = &field.values[y as usize * field.width..];
        visit(&row[low.0 as usize..=high.0 as usize], (low.0, y), (1, 0));
    }
    let mut column = Vec::new();
    for x in (low.0..=high.0).step_by(stride) {
        column.clear();
        column.extend((low.1..=high.1).map(|y| field[(x, y)]));
        visit(&column, (x, low.1), (0, 1));
    }
}

/// The first and the last pixel.
pub(super) fn whole<T>(field: &Field<T>) -> (Pixel, Pixel) {
    ((0, 0), (field.width as i64 - 1, field.height as i64 - 1))
}

/// The value, the place and the length of each run of equal values.
pub(super) fn runs<T: Copy + PartialEq>(line: &[T]) -> impl Iterator<Item = (T, i64, i64)> {
    line.chunk_by(|a, b| a == b).scan(0, |at, run| {
        *at += run.len() as i64;
        Some((run[0], *at - run.len() as i64, run.len() as i64))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Stream};

    #[test]
    fn spreading_matches_brute_force() {
        let mut rng = Rng::new(1, Stream::Carving);
        for reach in 0..14 {
            let field = Field::from_fn(11, 6, |_| [rng.below(256) as u8, rng.below(256) as u8]).unwrap();
            let mut dilated = field.clone();
            spread(&mut dilated, reach as usize, u8::max).unwrap();
            for (x, y) in field.within((0, 0), (99, 99)) {
                let near = field.within((x - reach, y - reach), (x + reach, y + reach));
                assert_eq!(Some(dilated[(x, y)][1]), near.map(|pixel| field[pixel][1]).max());
            }
        }
    }
}
