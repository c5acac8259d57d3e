//! The random numbers behind every maze: xoshiro256++ (Blackman and Vigna), seeded through
//! SplitMix64, with Lemire's bounded draw.
//!
//! These are written out here because a recipe must give the same maze for ever, which no
//! general crate promises. Nothing draws a `usize`, so 32-bit platforms agree too.

use std::hash::{BuildHasher, RandomState};

/// Each stage of a recipe draws from its own stream, so an option of one leaves the rest alone.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Carving = 0,
    Rooms = 1,
    Braiding = 2,
    Candidates = 3,
    #[cfg(feature = "book")]
    Book = 4,
    Shield = 5,
    Pieces = 6,
}

#[derive(Clone)]
pub(crate) struct Rng([u64; 4]);

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut z = *state;
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The seed of item `index` of a batch. Items of one batch never share a seed.
#[cfg(feature = "book")]
pub(crate) fn derived_seed(mut seed: u64, index: u64) -> u64 {
    split_mix(&mut split_mix(&mut seed).wrapping_add(index))
}

/// A hash of `words` that is the same on every platform. It is not made to withstand an adversary.
#[cfg(feature = "book")]
pub(crate) fn fingerprint(words: impl IntoIterator<Item = u64>) -> u128 {
    let (low, high) = words.into_iter().fold((1, 2), |(low, high): (u64, u64), word| {
        let mixed = split_mix(&mut (low ^ word));
        (high ^ split_mix(&mut mixed.rotate_left(32)), mixed.wrapping_add(split_mix(&mut { high })))
    });
    u128::from(high) << 64 | u128::from(low)
}

/// A seed that differs from run to run, and is short enough to read aloud.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000_000
}

/// `NTH_BIT[mask][n]` is the place of the mask's `n`th set bit; the last entry counts them.
static NTH_BIT: [[u8; 9]; 256] = {
    let mut table = [[0; 9]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (mask, bit) = (i / 8, i % 8);
        if mask >> bit & 1 != 0 {
            table[mask][table[mask][8] as usize] = bit as u8;
            table[mask][8] += 1;
        }
        i += 1;
    }
    table
};

impl Rng {
    pub fn new(mut seed: u64, stream: Stream) -> Self {
        let mut state = split_mix(&mut seed) ^ stream as u64;
        Self(std::array::from_fn(|_| split_mix(&mut state)))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, e) = (c ^ a, d ^ b);
        self.0 = [a ^ e, b ^ c, c ^ b << 17, e.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number in `0..bound`, each equally likely.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = (self.word() >> 32) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// An index below `len`, which the limits keep within 32 bits.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    #[inline]
    pub fn coin(&mut self) -> bool {
        self.word() >> 63 != 0
    }

    /// The place of one of the set bits of `mask`, which must have some.
    #[inline]
    pub fn pick(&mut self, mask: u8) -> u8 {
        let places = &NTH_BIT[usize::from(mask)];
        places[self.below(places[8].into()) as usize % 8]
    }

    /// One step of a Fisher-Yates shuffle: moves a random item of `items[i..]` to `i`.
    #[inline]
    pub fn draw<T: Copy>(&mut self, items: &mut [T], i: usize) -> T {
        items.swap(i, i + self.index(items.len() - i));
        items[i]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_reference_vectors() {
        let mut rng = Rng([1, 2, 3, 4]);
        let words = [41943041, 58720359, 3588806011781223, 3591011842654386, 9228616714210784205];
        assert_eq!(words.map(|_| rng.word()), words);

        let mut state = 1234567;
        let words = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!(words.map(|_| split_mix(&mut state)), words);
    }

    #[test]
    fn picks_set_bits_evenly() {
        let mut rng = Rng::new(1, Stream::Carving);
        let mut counts = [0; 8];
        for _ in 0..30_000 {
            counts[usize::from(rng.pick(0b1010_0100))] += 1;
        }
        assert_eq!(counts[2] + counts[5] + counts[7], 30_000);
        assert!([2, 5, 7].iter().all(|&bit| (9_700..10_300).contains(&counts[bit])));
    }
}
