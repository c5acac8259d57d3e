//! Dense storage of one or four bits for each cell, post or tile.

use std::ops::Range;

use crate::{error::Result, memory};

/// A set of the numbers below a fixed length. Bits past the length are always clear.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self { words: memory::filled(len.div_ceil(64), 0)?, len })
    }

    pub fn full(len: usize) -> Result<Self> {
        Ok(Self::new(len)?.inverted())
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut words = memory::reserved(self.words.len())?;
        words.extend_from_slice(&self.words);
        Ok(Self { words, len: self.len })
    }

    pub fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        if let (Some(last), tail @ 1..) = (self.words.last_mut(), self.len % 64) {
            *last &= (1 << tail) - 1;
        }
        self
    }

    #[inline]
    pub fn get(&self, i: usize) -> bool {
        self.words[i / 64] >> (i % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, i: usize) {
        self.words[i / 64] |= 1 << (i % 64);
    }

    #[inline]
    pub fn clear(&mut self, i: usize) {
        self.words[i / 64] &= !(1 << (i % 64));
    }

    #[inline]
    pub fn put(&mut self, i: usize, value: bool) {
        let word = &mut self.words[i / 64];
        *word = *word & !(1 << (i % 64)) | u64::from(value) << (i % 64);
    }

    /// Sets bit `i`, and tells whether it was clear.
    #[inline]
    pub fn insert(&mut self, i: usize) -> bool {
        let fresh = !self.get(i);
        self.set(i);
        fresh
    }

    /// Copies into `range` the bits that a repeating `pattern` has at the same places.
    pub fn fill(&mut self, range: Range<usize>, pattern: u64) {
        let mut i = range.start;
        while i < range.end {
            let count = (64 - i % 64).min(range.end - i);
            let mask = u64::MAX >> (64 - count) << (i % 64);
            let word = &mut self.words[i / 64];
            *word = *word & !mask | pattern & mask;
            i += count;
        }
    }

    #[cfg(feature = "book")]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first member at or after `from`.
    #[inline]
    pub fn next(&self, from: usize) -> Option<usize> {
        let mut at = from / 64;
        let mut word = self.words.get(at)? & u64::MAX << (from % 64);
        while word == 0 {
            at += 1;
            word = *self.words.get(at)?;
        }
        Some(at * 64 + word.trailing_zeros() as usize)
    }

    /// The members, in rising order.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next(0), |&i| self.next(i + 1))
    }
}

impl std::fmt::Debug for Bits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bits({} of {})", self.count(), self.len)
    }
}

/// A number below 16 for each index, 0 at first.
pub(crate) struct Nibbles(Vec<u8>);

impl Nibbles {
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self(memory::filled(len.div_ceil(2), 0)?))
    }

    #[inline]
    pub fn get(&self, i: usize) -> u8 {
        self.0[i / 2] >> (i % 2 * 4) & 15
    }

    #[inline]
    pub fn set(&mut self, i: usize, value: u8) {
        let shift = i % 2 * 4;
        let byte = &mut self.0[i / 2];
        *byte = *byte & !(15 << shift) | value << shift;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_cross_words() {
        for (start, end) in [(0, 0), (0, 64), (3, 9), (60, 70), (63, 193), (128, 200)] {
            let mut bits = Bits::new(200).unwrap();
            bits.fill(start..end, u64::MAX);
            assert!(bits.ones().eq(start..end));
            assert_eq!(bits.inverted().count(), 200 - (end - start));
        }
    }
}
