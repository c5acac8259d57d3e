//! A priority queue for A* with real costs, where no total is less than the last one taken and most are little more.
//!
//! Totals wait in a ring of narrow buckets, and all of a bucket comes out at once. That order is seldom wrong, and when it is,
//! the search takes a node again. A bucket that keeps growing is sorted and comes out one by one, which bounds that work. Of
//! equal totals the latest then comes first, which is the one nearest to the goal.

use std::{cmp::Reverse, collections::BinaryHeap};

/// One for each bit of a word, which says which hold anything.
const BUCKETS: u64 = u64::BITS as u64;
/// The buckets to a typical step. The ring then reaches 16 such steps ahead.
const IN_A_STEP: f64 = 4.0;
/// Totals that differ only in so many last bits of 52 are equal sums, rounded differently.
const NOISE_BITS: u32 = 12;
/// From here on floats are whole, so adding it rounds a number faster than a cast does.
const WHOLE: f64 = (1u64 << 52) as f64;
/// A bucket is sorted once it has given twice what it began with, and so many more.
const GRACE: usize = 16;

/// The rounded bits of a total, which sort as it does, and what waits.
pub(super) type Waiting = (u64, [u32; 2]);

pub(super) struct Frontier {
    /// The buckets after the current one.
    ring: [Vec<Waiting>; BUCKETS as usize],
    filled: u64,
    /// The number of the current bucket, and what is left of it.
    bucket: u64,
    current: Vec<Waiting>,
    /// How many more that gives before it is sorted. At 0 it is, with the least last.
    until_sorted: usize,
    /// What came too early for the ring, or too late for the sorting.
    others: BinaryHeap<Reverse<Waiting>>,
    buckets_in_a_unit: f64,
}

impl Default for Frontier {
    fn default() -> Self {
        let (filled, bucket, current, until_sorted, others, buckets_in_a_unit) = Default::default();
        Self {
            ring: [const { Vec::new() }; BUCKETS as usize],
            filled,
            bucket,
            current,
            until_sorted,
            others,
            buckets_in_a_unit,
        }
    }
}

impl Frontier {
    /// Empties it, for a search whose steps cost about `typical`.
    pub fn reset(&mut self, typical: f64) {
        while self.filled != 0 {
            self.ring[self.filled.trailing_zeros() as usize].clear();
            self.filled &= self.filled - 1;
        }
        self.current.clear();
        self.others.clear();
        (self.bucket, self.until_sorted, self.buckets_in_a_unit) = (WHOLE.to_bits(), GRACE, IN_A_STEP / typical);
    }

    #[inline]
    fn bucket_of(&self, key: u64) -> u64 {
        (f64::from_bits(key) * self.buckets_in_a_unit + WHOLE).to_bits()
    }

    /// The bucket and the entry for an `item`, whose `total` is not negative.
    #[inline(always)]
    pub fn placed(&self, total: f64, item: [u32; 2]) -> (u64, Waiting) {
        let key = (total.to_bits() + (1 << (NOISE_BITS - 1))) >> NOISE_BITS << NOISE_BITS;
        (self.bucket_of(key), (key, item))
    }

    #[inline(always)]
    pub fn push(&mut self, (bucket, (key, item)): (u64, Waiting)) {
        if bucket.wrapping_sub(self.bucket + 1) < BUCKETS - 1 {
            self.ring[(bucket % BUCKETS) as usize].push((key, item));
            self.filled |= 1 << (bucket % BUCKETS);
        } else if bucket <= self.bucket
            && (!self.is_in_order() || self.current.last().is_none_or(|least| key <= least.0))
        {
            self.current.push((key, item));
        } else {
            self.others.push(Reverse((key, item)));
        }
    }

    /// Whether what came out last had the least total of all.
    #[inline]
    pub fn is_in_order(&self) -> bool {
        self.until_sorted == 0
    }

    /// Takes back a `batch`, and makes the rest of the current bucket come out in order.
    pub fn put_in_order(&mut self, batch: &[Waiting]) {
        self.current.extend(batch);
        self.sort();
    }

    fn sort(&mut self) {
        self.current.sort_by_key(|&(key, _)| Reverse(key));
        self.until_sorted = 0;
    }

    /// Replaces `batch` with what comes next. It is empty only if nothing waits.
    pub fn take(&mut self, batch: &mut Vec<Waiting>) {
        batch.clear();
        let first_other = |own: &Self| own.others.peek().map(|Reverse((key, _))| *key);
        let is_due = |own: &Self| first_other(own).is_some_and(|key| own.bucket_of(key) <= own.bucket);
        if self.current.is_empty() && !is_due(self) {
            let ahead = self.filled.rotate_right((self.bucket % BUCKETS) as u32).trailing_zeros();
            let in_ring = (self.filled != 0).then_some(self.bucket + u64::from(ahead));
            let Some(next) = in_ring.into_iter().chain(first_other(self).map(|key| self.bucket_of(key))).min() else {
                return;
            };
            self.bucket = next;
            if in_ring == Some(self.bucket) {
                std::mem::swap(&mut self.current, &mut self.ring[(self.bucket % BUCKETS) as usize]);
                self.filled &= !(1 << (self.bucket % BUCKETS));
            }
            while is_due(self) {
                self.current.extend(self.others.pop().map(|Reverse(waiting)| waiting));
            }
            self.until_sorted = 2 * self.current.len() + GRACE;
        }
        if self.until_sorted > self.current.len() {
            self.until_sorted -= self.current.len();
            return std::mem::swap(batch, &mut self.current);
        } else if !self.is_in_order() {
            self.sort();
        }
        batch.extend(match first_other(self).filter(|&key| self.current.last().is_none_or(|least| key < least.0)) {
            Some(_) => self.others.pop().map(|Reverse(waiting)| waiting),
            None => self.current.pop(),
        });
    }
}
