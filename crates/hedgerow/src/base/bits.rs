//! Dense storage of one or four bits for each cell, post or tile.

use std::ops::Range;

use super::{error::Result, memory};

/// Every other bit of a word, from the lowest.
pub(crate) const EVEN: u64 = 0x5555_5555_5555_5555;

/// A word with its `count` lowest bits set, or all if there are not so many.
#[inline]
pub(crate) fn lowest(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The lower half of `word`, with each bit moved to twice its place.
#[inline]
pub(crate) fn interleave_zeros(word: u64) -> u64 {
    let steps = [
        (16, 0xffff_0000_ffff),
        (8, 0x00ff_00ff_00ff_00ff),
        (4, 0x0f0f_0f0f_0f0f_0f0f),
        (2, 0x3333_3333_3333_3333),
        (1, EVEN),
    ];
    steps.into_iter().fold(word & 0xffff_ffff, |word, (shift, keep)| (word | word << shift) & keep)
}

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

    /// The numbers that have an odd count of members up to them. The count of all has to be even.
    pub fn running_parity(mut self) -> Self {
        let mut before = 0u64;
        for word in &mut self.words {
            *word = [1, 2, 4, 8, 16, 32].into_iter().fold(*word, |word, shift| word ^ word << shift) ^ before;
            before = (*word >> 63).wrapping_neg();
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
    pub fn flip(&mut self, i: usize) {
        self.words[i / 64] ^= 1 << (i % 64);
    }

    pub fn flip_all(&mut self, members: &[usize]) {
        let words = self.words.as_mut_slice();
        members.iter().for_each(|i| words[i / 64] ^= 1 << (i % 64));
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

    /// Takes out the members of a set of the same length.
    pub fn remove_all(&mut self, others: &Self) {
        self.words.iter_mut().zip(&others.words).for_each(|(own, other)| *own &= !other);
    }

    /// Keeps the members that `keep` is true of, in rising order.
    #[inline]
    pub fn try_retain(&mut self, mut keep: impl FnMut(usize) -> Result<bool>) -> Result<()> {
        for (at, word) in self.words.iter_mut().enumerate() {
            let (mut left, mut kept) = (*word, 0);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                kept |= u64::from(keep(at * 64 + bit)?) << bit;
                left &= left - 1;
            }
            *word = kept;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The 64 bits from `i` on.
    #[inline]
    pub fn word_at(&self, i: usize) -> u64 {
        let word = |at: usize| u128::from(self.words.get(at).copied().unwrap_or(0));
        ((word(i / 64 + 1) << 64 | word(i / 64)) >> (i % 64)) as u64
    }

    /// Sets those of the 64 bits from `i` on that `word` has.
    #[inline]
    pub fn set_word_at(&mut self, i: usize, word: u64) {
        let both = u128::from(word) << (i % 64);
        self.words[i / 64] |= both as u64;
        if let Some(next) = self.words.get_mut(i / 64 + 1) {
            *next |= (both >> 64) as u64;
        }
    }

    /// Clears those of the 64 bits from `i` on that `word` has.
    #[inline]
    pub fn clear_word_at(&mut self, i: usize, word: u64) {
        let both = u128::from(word) << (i % 64);
        self.words[i / 64] &= !both as u64;
        if let Some(next) = self.words.get_mut(i / 64 + 1) {
            *next &= !(both >> 64) as u64;
        }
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

    /// The member that has `rank` others before it.
    pub fn member(&self, mut rank: usize) -> Option<usize> {
        let mut word = 0;
        while let Some(left) = rank.checked_sub(self.words.get(word)?.count_ones() as usize) {
            (word, rank) = (word + 1, left);
        }
        std::iter::successors(self.next(word * 64), |&i| self.next(i + 1)).nth(rank)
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
        Ok(Self(memory::zeroed(len.div_ceil(2), 0)?))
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
