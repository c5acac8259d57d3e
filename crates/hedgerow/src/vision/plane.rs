//! A value for each pixel of a picture, and the few operations that the readers share.

use std::ops::{Index, IndexMut, Range};

use crate::{
    base::{error::Result, memory},
    grid::plane::Point,
};

pub(super) type Rgb = [u8; 3];
/// A column and a row.
pub(super) type Pixel = (usize, usize);

pub(super) fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// Whether two colours are within `reach` of each other.
pub(super) fn is_near(a: Rgb, b: Rgb, reach: u32) -> bool {
    (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum::<u32>() <= reach * reach
}

#[derive(Clone)]
pub(crate) struct Plane<T> {
    pub width: usize,
    pub height: usize,
    pub data: Vec<T>,
}

/// A rectangle of pixels: its columns, then its rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Area(pub [Range<usize>; 2]);

impl Area {
    pub fn at((x, y): Pixel) -> Self {
        Self([x..x + 1, y..y + 1])
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> + use<> {
        let [columns, rows] = self.0.clone();
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    pub fn count(&self) -> usize {
        self.0[0].len() * self.0[1].len()
    }

    pub fn longer_side(&self) -> usize {
        self.0[0].len().max(self.0[1].len())
    }

    pub fn shorter_side(&self) -> usize {
        self.0[0].len().min(self.0[1].len())
    }

    pub fn centre(&self) -> Point {
        let [x, y] = self.0.clone().map(|range| (range.start + range.end) as f64 / 2.0);
        (x, y)
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self([0, 1].map(|i| self.0[i].start.min(other.0[i].start)..self.0[i].end.max(other.0[i].end)))
    }

    /// The pixels between this and `other`: 0 when they touch or overlap.
    pub fn gap_to(&self, other: &Self) -> usize {
        let gap = |i: usize| self.0[i].start.max(other.0[i].start).saturating_sub(self.0[i].end.min(other.0[i].end));
        gap(0).max(gap(1))
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.joined(other) == *self
    }
}

/// The pixel that is `along` on an axis, where 0 is across, and `across` on the other.
pub(super) fn on_axis(axis: usize, along: usize, across: usize) -> Pixel {
    if axis == 0 { (along, across) } else { (across, along) }
}

impl<T: Copy> Plane<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Result<Self> {
        Ok(Self { width, height, data: memory::filled(width * height, value)? })
    }

    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Pixel) -> T) -> Result<Self> {
        let mut data = memory::reserved(width * height)?;
        data.extend(Area([0..width, 0..height]).pixels().map(value));
        Ok(Self { width, height, data })
    }

    pub fn map<U>(&self, value: impl FnMut(T) -> U) -> Result<Plane<U>> {
        let mut data = memory::reserved(self.data.len())?;
        data.extend(self.data.iter().copied().map(value));
        Ok(Plane { width: self.width, height: self.height, data })
    }

    pub fn area(&self) -> Area {
        Area([0..self.width, 0..self.height])
    }

    /// The value at a pixel, which may be out of range or wrapped below zero.
    pub fn get(&self, (x, y): Pixel) -> Option<T> {
        (x < self.width && y < self.height).then(|| self[(x, y)])
    }

    /// The pixels whose middles lie from `low` to `high` on an axis, and at least one.
    pub fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let length = [self.width, self.height][axis];
        let range = ((low - 0.5).ceil() as usize).min(length)..(((high - 0.5).floor() + 1.0) as usize).min(length);
        let middle = (((low + high) / 2.0) as usize).min(length - 1);
        if range.is_empty() { middle..middle + 1 } else { range }
    }

    /// An even spread of at most about a million values.
    pub fn sample(&self) -> impl Iterator<Item = T> {
        // A stride that shares no factor with common pitches keeps clear of their pattern.
        let stride = [1, 7, 31, 211].into_iter().find(|stride| self.data.len() / stride <= 1 << 20).unwrap_or(997);
        self.data.iter().copied().step_by(stride)
    }

    /// Offers `take` the pixel `from`, and then each neighbour of every pixel that it takes.
    /// Returns the box round those taken, and their number.
    pub fn flood(
        &mut self,
        from: Pixel,
        diagonal: bool,
        mut take: impl FnMut(Pixel, &mut T) -> bool,
    ) -> Result<(Area, usize)> {
        let (mut area, mut count, mut stack) = (Area::at(from), 0, Vec::new());
        if take(from, &mut self[from]) {
            stack.push((from.0 as u32, from.1 as u32));
        }
        while let Some(pixel) = stack.pop().map(|(x, y)| (x as usize, y as usize)) {
            (area, count) = (area.joined(&Area::at(pixel)), count + 1);
            for next in neighbours(pixel).into_iter().take(if diagonal { 8 } else { 4 }) {
                if next.0 < self.width && next.1 < self.height && take(next, &mut self[next]) {
                    memory::push(&mut stack, (next.0 as u32, next.1 as u32))?;
                }
            }
        }
        Ok((area, count))
    }
}

/// The four pixels beside one, then the four at its corners. They may be wrapped below zero.
pub(super) fn neighbours((x, y): Pixel) -> [Pixel; 8] {
    let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
    [(x, up), (x + 1, y), (x, y + 1), (left, y), (left, up), (x + 1, up), (x + 1, y + 1), (left, y + 1)]
}

/// A connected set of pixels.
#[derive(Clone)]
pub(crate) struct Part {
    pub area: Area,
    pub count: usize,
}

impl Plane<bool> {
    /// The connected parts of the set, and for each pixel one more than the index of its part.
    pub fn parts(&self, diagonal: bool) -> Result<(Vec<Part>, Plane<u32>)> {
        let (mut parts, mut labels) = (Vec::new(), Plane::filled(self.width, self.height, 0)?);
        for first in self.area().pixels() {
            if self[first] && labels[first] == 0 {
                let label = parts.len() as u32 + 1;
                let (area, count) = labels.flood(first, diagonal, |pixel, own| {
                    let is_new = *own == 0 && self[pixel];
                    *own = if is_new { label } else { *own };
                    is_new
                })?;
                memory::push(&mut parts, Part { area, count })?;
            }
        }
        Ok((parts, labels))
    }

    /// Calls `visit` with the value and the extent of each run along an axis within `area`.
    pub fn each_run(&self, area: &Area, axis: usize, mut visit: impl FnMut(bool, Range<usize>)) {
        let along = &area.0[axis];
        for across in area.0[1 - axis].clone() {
            let mut began = along.start;
            for at in along.start + 1..=along.end {
                let value = self[on_axis(axis, began, across)];
                if at == along.end || self[on_axis(axis, at, across)] != value {
                    visit(value, began..at);
                    began = at;
                }
            }
        }
    }

    /// Each pixel's distance from the set, in fifths of a pixel, by a 5-7 chamfer.
    pub fn distances(&self) -> Result<Plane<u16>> {
        let mut plane = self.map(|is_in| if is_in { 0 } else { u16::MAX })?;
        let mut relax = |pixel: Pixel, sides: [usize; 4]| {
            let through = |side: usize| plane.get(neighbours(pixel)[side])?.checked_add(if side < 4 { 5 } else { 7 });
            plane[pixel] = sides.into_iter().filter_map(through).fold(plane[pixel], u16::min);
        };
        self.area().pixels().for_each(|pixel| relax(pixel, [0, 3, 4, 5]));
        for y in (0..self.height).rev() {
            (0..self.width).rev().for_each(|x| relax((x, y), [1, 2, 6, 7]));
        }
        Ok(plane)
    }
}

impl<T> Index<Pixel> for Plane<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): Pixel) -> &T {
        &self.data[y * self.width + x]
    }
}

impl<T> IndexMut<Pixel> for Plane<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): Pixel) -> &mut T {
        &mut self.data[y * self.width + x]
    }
}
