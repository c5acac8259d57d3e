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
    Ends = 7,
    Weaving = 8,
    Scenery = 9,
    Puzzle = 10,
    Stairs = 11,
    Loops = 12,
    Borders = 13,
    Spawning = 14,
    Patrols = 15,
    #[cfg(feature = "dataset")]
    NearMiss = 16,
}

#[derive(Clone)]
pub(crate) struct Rng([u64; 4]);

#[inline]
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut z = *state;
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The seed of item `index` of a batch. Items of one batch never share a seed.
#[inline]
pub(crate) fn derived_seed(mut seed: u64, index: u64) -> u64 {
    split_mix(&mut split_mix(&mut seed).wrapping_add(index))
}

/// A hash of `words` that is the same on every platform. It is not made to withstand an adversary.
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

/// A multiple of every count of sides up to six, so that one roll of it picks evenly among any of them.
const FACES: usize = 60;

/// `PICKS[sides][roll]` is one of the `sides`.
static PICKS: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut i = 64;
    while i < 64 * 64 {
        let (mut sides, roll) = (i as u32 / 64, i as u32 % 64);
        let mut skip = roll % sides.count_ones();
        while skip > 0 {
            (sides, skip) = (sides & (sides - 1), skip - 1);
        }
        table[i / 64][i % 64] = sides.trailing_zeros() as u8;
        i += 1;
    }
    table
};

/// The same for the first four sides, two bits for each set of them. A row can be fetched before the sides are known.
static PICKS_OF_FOUR: [u32; 64] = {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 64 * 16 {
        table[i / 16] |= (PICKS[i % 16][i / 16] as u32) << (i % 16 * 2);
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

    /// One of the `sides`. Among the first six, the roll does not wait for them to be known, and is
    /// even to within one part in fifty million.
    #[inline]
    pub fn pick(&mut self, sides: u8) -> u8 {
        if sides >= 1 << 6 {
            return self.pick_among_eight(sides);
        }
        let roll = ((self.word() >> 32) * FACES as u64) >> 32;
        if sides < 16 {
            return (PICKS_OF_FOUR[roll as usize % 64] >> (2 * sides)) as u8 & 3;
        }
        PICKS[usize::from(sides)][roll as usize % 64]
    }

    fn pick_among_eight(&mut self, mut sides: u8) -> u8 {
        for _ in 0..self.below(sides.count_ones()) {
            sides &= sides - 1;
        }
        sides.trailing_zeros() as u8
    }

    /// One step of a Fisher-Yates shuffle: moves a random item of `items[i..]` to `i`.
    #[inline]
    pub fn draw<T: Copy>(&mut self, items: &mut [T], i: usize) -> T {
        items.swap(i, i + self.index(items.len() - i));
        items[i]
    }

    pub fn shuffle<T: Copy>(&mut self, items: &mut [T]) {
        (0..items.len()).for_each(|i| _ = self.draw(items, i));
    }

    /// True so many times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }
}

/// Hands out a few bits of each random word at a time.
#[derive(Default)]
pub(crate) struct RandomBits {
    bits: u64,
    left: u32,
}

impl RandomBits {
    #[inline]
    pub fn roll(&mut self, bits: u32, rng: &mut Rng) -> u8 {
        if self.left < bits {
            (self.bits, self.left) = (rng.word(), 64);
        }
        let roll = self.bits & ((1 << bits) - 1);
        (self.bits, self.left) = (self.bits >> bits, self.left - bits);
        roll as u8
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
        for bits in [[1, 2, 5], [0, 6, 7]] {
            let (sides, mut counts) = (bits.iter().map(|bit| 1 << bit).sum(), [0; 8]);
            for _ in 0..30_000 {
                counts[usize::from(rng.pick(sides))] += 1;
            }
            assert_eq!(bits.iter().map(|&bit| counts[bit]).sum::<u32>(), 30_000);
            assert!(bits.iter().all(|&bit| (9_700..10_300).contains(&counts[bit])));
        }
    }
}
