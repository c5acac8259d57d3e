//! A rectangle with a value for each pixel.

use std::ops::{Index, IndexMut};

use crate::base::{error::Result, memory};

/// A pixel by its column and row.
pub(crate) type Pixel = (i64, i64);

/// A pixel is numbered in reading order, and can be indexed by its number or by its place.
#[derive(Clone)]
pub(crate) struct Field<T> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Result<Self> {
        Ok(Self { width, height, values: memory::filled(width * height, value)? })
    }

    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(Pixel) -> T) -> Result<Self> {
        let mut values = memory::reserved(width * height)?;
        (0..height as i64).for_each(|y| values.extend((0..width as i64).map(|x| value((x, y)))));
        Ok(Self { width, height, values })
    }

    /// A field of the same size, from the number and the value of each pixel.
    pub fn map<U>(&self, mut value: impl FnMut(usize, T) -> U) -> Result<Field<U>> {
        let mut values = memory::reserved(self.values.len())?;
        values.extend(self.values.iter().enumerate().map(|(i, &old)| value(i, old)));
        Ok(Field { width: self.width, height: self.height, values })
    }

    pub fn number(&self, (x, y): Pixel) -> Option<usize> {
        let is_within = (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y);
        is_within.then(|| y as usize * self.width + x as usize)
    }

    pub fn get(&self, pixel: Pixel) -> Option<T> {
        self.number(pixel).map(|i| self.values[i])
    }

    pub fn pixel(&self, number: usize) -> Pixel {
        ((number % self.width) as i64, (number / self.width) as i64)
    }

    /// The up to four pixels that share a side with one.
    pub fn beside(&self, number: usize) -> impl Iterator<Item = usize> + use<T> {
        let (width, x) = (self.width, number % self.width);
        let sides = [
            (number >= width).then(|| number - width),
            (x + 1 < width).then_some(number + 1),
            (number + width < self.values.len()).then_some(number + width),
            (x > 0).then(|| number - 1),
        ];
        sides.into_iter().flatten()
    }

    /// The pixels of the box between two corners, as far as the field reaches.
    pub fn within(&self, low: Pixel, high: Pixel) -> impl Iterator<Item = Pixel> + use<T> {
        let columns = low.0.max(0)..(high.0 + 1).min(self.width as i64);
        (low.1.max(0)..(high.1 + 1).min(self.height as i64)).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

impl Field<bool> {
    pub fn count(&self) -> usize {
        self.values.iter().filter(|&&is_set| is_set).count()
    }
}

impl<T> Index<usize> for Field<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: usize) -> &T {
        &self.values[number]
    }
}

impl<T> IndexMut<usize> for Field<T> {
    #[inline]
    fn index_mut(&mut self, number: usize) -> &mut T {
        &mut self.values[number]
    }
}

impl<T> Index<Pixel> for Field<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): Pixel) -> &T {
        &self.values[y as usize * self.width + x as usize]
    }
}

impl<T> IndexMut<Pixel> for Field<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): Pixel) -> &mut T {
        &mut self.values[y as usize * self.width + x as usize]
    }
}
