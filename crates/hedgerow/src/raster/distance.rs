//! Exact Euclidean distances, by the method of Meijster, Roerdink and Hesselink (2000), and the
//! morphology that follows from them. Linear time.

use super::field::Field;
use crate::base::error::Result;

/// Distances are exact up to this many pixels, so that their squares fit 32 bits.
const FARTHEST: u32 = 60_000;

/// The squared distance from each pixel to the nearest whose value is a source.
pub(crate) fn squared_distances<T: Copy>(field: &Field<T>, is_source: impl Fn(T) -> bool) -> Result<Field<u32>> {
    let width = field.width;
    let mut distances = field.map(|_, value| if is_source(value) { 0 } else { FARTHEST })?;
    let values = &mut distances.values;
    (width..values.len()).for_each(|i| values[i] = values[i].min(values[i - width] + 1));
    (width..values.len()).rev().for_each(|i| values[i - width] = values[i - width].min(values[i] + 1));

    // The lower envelope of a parabola for each column: its column, its height, and where it takes over.
    let mut envelope: Vec<(i64, i64, i64)> = Vec::new();
    for row in values.chunks_mut(width) {
        envelope.clear();
        for (x, &upright) in (0i64..).zip(row.iter()) {
            let height = i64::from(upright).pow(2);
            let mut from = 0;
            while let Some(&(last, last_height, last_from)) = envelope.last() {
                if (last_from - last).pow(2) + last_height <= (last_from - x).pow(2) + height {
                    from = 1 + (x * x - last * last + height - last_height) / (2 * (x - last));
                    break;
                }
                envelope.pop();
            }
            if from < width as i64 {
                envelope.push((x, height, from));
            }
        }
        let mut end = width;
        for &(column, height, from) in envelope.iter().rev() {
            for (x, value) in (from..).zip(&mut row[from as usize..end]) {
                *value = ((x - column).pow(2) + height) as u32;
            }
            end = from as usize;
        }
    }
    Ok(distances)
}

impl Field<bool> {
    /// The set, with all that lies within `radius` of it.
    pub fn dilated(&self, radius: u32) -> Result<Self> {
        squared_distances(self, |is_set| is_set)?.map(|_, squared| squared <= radius * radius)
    }

    /// The centres of the discs of `radius` that fit in the set.
    pub fn eroded(&self, radius: u32) -> Result<Self> {
        squared_distances(self, |is_set| !is_set)?.map(|_, squared| squared > radius * radius)
    }

    /// All that those discs cover.
    pub fn opened(&self, radius: u32) -> Result<Self> {
        self.eroded(radius)?.dilated(radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Stream};

    #[test]
    fn distances_match_brute_force() {
        let mut rng = Rng::new(1, Stream::Carving);
        for side in 1..24 {
            let field = Field::from_fn(side, 25 - side, |pixel| pixel == (0, 1) || rng.chance(4)).unwrap();
            let distances = squared_distances(&field, |is_set| is_set).unwrap();
            let pixels = || field.within((0, 0), (99, 99));
            for (x, y) in pixels() {
                let sources = pixels().filter(|&source| field[source]);
                let least = sources.map(|source| (source.0 - x).pow(2) + (source.1 - y).pow(2)).min();
                assert_eq!(least, Some(distances[(x, y)].into()));
            }
        }
    }
}
