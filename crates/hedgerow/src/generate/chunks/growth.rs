//! Wall growth within one chunk. The walls grow by the rule of [`wall_growth`](crate::generate::algorithms::wall_growth),
//! but the random numbers are drawn in an order that needs no branch, and a chunk's posts fit the nearest cache as bytes.

use std::hint::select_unpredictable;

use crate::{
    base::{bits::Bits, error::Result, memory, rng::Rng},
    graph::{Cells, Graph},
    grid::square::Square,
};

/// A post that no wall touches has a bit for each side from which it can be reached.
const UNTOUCHED: u8 = 0b1111;
/// In place of a side, for a post from which no wall can grow.
const STUCK: usize = 4;
/// A multiple of every count of sides, so that one roll picks evenly among any of them.
const FACES: u64 = 12;

/// `PICKS[roll][sides]` is one of the `sides`.
static PICKS: [[u8; 16]; 16] = {
    let mut table = [[STUCK as u8; 16]; 16];
    let mut i = 0;
    while i < 16 * 16 {
        let (roll, mut sides) = (i as u32 / 16, i as u32 % 16);
        if sides != 0 {
            let mut skip = roll % sides.count_ones();
            while skip > 0 {
                (sides, skip) = (sides & (sides - 1), skip - 1);
            }
            table[i / 16][i % 16] = sides.trailing_zeros() as u8;
        }
        i += 1;
    }
    table
};

/// The passages of a perfect maze on `cells`, which have one `rim` of posts and no holes. A post has the number of the
/// cell to its south-east.
pub(super) fn grow(grid: &Square, cells: &Bits, rim: Vec<u32>, stroke: u32, mut rng: Rng) -> Result<Bits> {
    let (stride, mut open) = (grid.stride(), grid.inner_edges()?);
    let (mut posts, mut inner_posts) = (memory::filled(grid.span() + 64, 0u8)?, 0);
    for first in (stride + 1..grid.span()).step_by(64) {
        let inner =
            [0, 1, stride, stride + 1].into_iter().fold(u64::MAX, |all, back| all & cells.word_at(first - back));
        inner_posts += inner.count_ones() as usize;
        for (eight, bits) in posts[first..first + 64].as_chunks_mut().0.iter_mut().zip(inner.to_le_bytes()) {
            *eight = (spread(bits) * u64::from(UNTOUCHED)).to_le_bytes();
        }
    }
    let (mut len, mut list) = (rim.len(), rim);
    memory::lengthen(&mut list, len + inner_posts + 1, 0)?;
    let steps = [stride.wrapping_neg(), 1, stride, usize::MAX, 0, 0, 0, 0];
    // What to add to twice a post to get the wall that leaves it by each side. A post that is stuck builds none.
    let walls =
        [(2 * stride + 2).wrapping_neg(), 1usize.wrapping_sub(2 * stride), usize::MAX - 1, usize::MAX - 2 * stride];
    let free_sides = |posts: &[u8], post: usize| {
        let near = &posts[post - stride..=post + stride];
        usize::from(near[0] & 1 | near[stride + 1] & 2 | near[2 * stride] & 4 | near[stride - 1] & 8)
    };
    let (mut tip, mut tip_sides, mut left) = (0, 0, 0u32);
    while inner_posts > 0 {
        let (word, goes_on) = (rng.word(), (left > 0) & (tip_sides != 0));
        let index = (((word >> 32) * len as u64) >> 32) as usize;
        let picked = list[index] as usize;
        let picked_sides = free_sides(&posts, picked);
        // A post that this stroke uses up would only be picked again to be dropped.
        let is_spent = !goes_on & (picked_sides & picked_sides.wrapping_sub(1) == 0);
        list[index] = select_unpredictable(is_spent, list[len - 1], picked as u32);
        len -= usize::from(is_spent);
        let (post, sides) = select_unpredictable(goes_on, (tip, tip_sides), (picked, picked_sides));
        left = select_unpredictable(goes_on, left, stroke) - 1;

        let side = usize::from(PICKS[((u64::from(word as u32) * FACES) >> 32) as usize % 16][sides % 16]);
        open.clear(select_unpredictable(side == STUCK, 0, (2 * post).wrapping_add(walls[side % 4])));
        inner_posts -= usize::from(side != STUCK);
        tip = post.wrapping_add(steps[side % 8]);
        tip_sides = free_sides(&posts, tip);
        posts[tip] = 0;
        list[len] = tip as u32;
        len += usize::from(tip_sides != 0);
    }
    Ok(open)
}

/// A byte of 1 or 0 for each bit.
fn spread(bits: u8) -> u64 {
    const LOWEST: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * LOWEST) & 0x8040_2010_0804_0201) + 0x7f * LOWEST) >> 7 & LOWEST
}
