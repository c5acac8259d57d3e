//! Where the chunks of one level lie. Their corners are those of a lattice, each moved by a hash, and each border is a
//! loop-erased random walk from one corner to the next.
//!
//! A walk keeps within a wedge of 90° from each of its corners, and within half a chunk of its line of the lattice. So
//! two borders meet only at a corner. Every figure here decides what maze a recipe gives.

use std::ops::Range;

use crate::base::{
    error::Result,
    memory,
    rng::{Rng, Stream, derived_seed},
};

/// The column and the row of a chunk, or of the corner at its top left.
pub(super) type ChunkIndex = [i64; 2];
/// A post, counted from where a corner would be if it were not moved.
pub(super) type Offset = [i32; 2];

/// One step in so many heads for the far corner, which keeps a walk short.
const DRIFT_EVERY: u64 = 8;
/// The random bits that a step takes.
const STEP_BITS: u32 = 5;
/// Along a border and across it, and then back.
const STEPS: [Offset; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The cells along one axis, and the chunks that they are shared among.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChunkAxis {
    /// `None` is endless.
    pub length: Option<u32>,
    pub chunk: u32,
}

impl ChunkAxis {
    pub fn count(self) -> Option<u32> {
        self.length.map(|length| ((length + self.chunk / 2) / self.chunk).max(1))
    }

    /// So many cells make so many chunks.
    fn ratio(self) -> (i128, i128) {
        self.length.zip(self.count()).map_or((self.chunk.into(), 1), |(cells, chunks)| (cells.into(), chunks.into()))
    }

    /// Where a line of the lattice lies.
    pub fn line(self, index: i64) -> i128 {
        let (cells, chunks) = self.ratio();
        i128::from(index) * cells / chunks
    }

    /// The least distance between two lines.
    pub fn spacing(self) -> i32 {
        self.line(1) as i32
    }

    pub fn is_outer(self, index: i64) -> bool {
        self.count().is_some_and(|count| index == 0 || index == i64::from(count))
    }

    /// The chunks that may have one of these cells, or a gap beside one.
    pub fn chunks_near(self, cells: Range<i128>) -> Range<i64> {
        let ((length, count), reach) = (self.ratio(), i128::from(self.spacing() / 2 + 1));
        let [first, last] = [cells.start - reach, cells.end + reach].map(|at| (at * count).div_euclid(length) as i64);
        self.count().map_or(first..last + 1, |count| first.max(0)..(last + 1).min(count.into()))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ChunkLattice {
    pub axes: [ChunkAxis; 2],
    pub seed: u64,
}

/// What a hash of a place is for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Corner,
    Border(usize),
    Gap(usize),
    Filling,
}

impl ChunkLattice {
    pub fn hash(&self, [column, row]: ChunkIndex, purpose: Use) -> u64 {
        let purpose = match purpose {
            Use::Corner => 0,
            Use::Border(axis) => 1 + axis,
            Use::Gap(axis) => 3 + axis,
            Use::Filling => 5,
        };
        [column as u64, row as u64, purpose as u64].into_iter().fold(self.seed, derived_seed)
    }

    /// How far a corner is moved: by under a quarter of a chunk, and never off the outer wall.
    fn shift(&self, corner: ChunkIndex) -> Offset {
        let most = (self.axes[0].spacing().min(self.axes[1].spacing()) / 4 - 1).max(0);
        let hash = self.hash(corner, Use::Corner);
        [0, 1].map(|axis| {
            let random = ((hash >> (32 * axis)) as u32 % (2 * most + 1) as u32) as i32 - most;
            if self.axes[axis].is_outer(corner[axis]) { 0 } else { random }
        })
    }

    /// The posts of the border from a corner to the next one along `axis`.
    pub fn border(&self, corner: ChunkIndex, axis: usize) -> Result<Vec<Offset>> {
        let (mut far_corner, along, across) = (corner, self.axes[axis], self.axes[1 - axis]);
        far_corner[axis] += 1;
        let turned = |[x, y]: Offset| if axis == 0 { [x, y] } else { [y, x] };
        let (from, mut to) = (turned(self.shift(corner)), turned(self.shift(far_corner)));
        to[0] += (along.line(far_corner[axis]) - along.line(corner[axis])) as i32;
        if across.is_outer(corner[1 - axis]) || to[0] - from[0] < 2 {
            return memory::collect((from[0]..=to[0]).map(|at| turned([at, from[1]])));
        }
        let rng = Rng::new(self.hash(corner, Use::Border(axis)), Stream::Borders);
        let mut posts = erased_walk(from, to, across.spacing() / 2, rng)?;
        posts.iter_mut().for_each(|post| *post = turned(*post));
        Ok(posts)
    }
}

/// The walk between two corners, which lie along the first axis. It stays under `reach` from that axis.
fn erased_walk(from: Offset, to: Offset, reach: i32, mut rng: Rng) -> Result<Vec<Offset>> {
    let (first, last) = ([from[0] + 1, from[1]], [to[0] - 1, to[1]]);
    let is_allowed = |[along, across]: Offset| {
        ((across - from[1]).abs() < along - from[0]) & ((across - to[1]).abs() < to[0] - along) & (across.abs() < reach)
    };
    // Loops erase themselves when each post keeps only the last step that left it.
    let number = |[along, across]: Offset| (along - from[0]) as usize * 2 * reach as usize + (across + reach) as usize;
    let (mut exits, mut here) = (memory::filled(number(to), 0u8)?, first);
    while here != last {
        let mut bits = rng.word();
        for _ in 0..u64::BITS / STEP_BITS {
            let (ahead, aside) = (last[0] - here[0], last[1] - here[1]);
            let drift = if aside.abs() < ahead { 0 } else { (2 - aside.signum()) as u64 };
            let step = if (bits >> 2).is_multiple_of(DRIFT_EVERY) { drift } else { bits % 4 } as usize % 4;
            let next = [here[0] + STEPS[step][0], here[1] + STEPS[step][1]];
            exits[number(here)] = step as u8;
            here = std::hint::select_unpredictable(is_allowed(next) & (here != last), next, here);
            bits >>= STEP_BITS;
        }
    }
    let onward = |&post: &Offset| {
        let step = STEPS[usize::from(exits[number(post)])];
        (post != last).then(|| [post[0] + step[0], post[1] + step[1]])
    };
    memory::collect([from].into_iter().chain(std::iter::successors(Some(first), onward)).chain([to]))
}
