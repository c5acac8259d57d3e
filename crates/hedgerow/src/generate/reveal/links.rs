//! Joining the parts of a picture by the shortest links, each a pixel wide.

use crate::{
    base::{bits::Bits, error::Result, memory, union_find::DisjointSets},
    graph::{Cells, Graph, each},
    grid::square::{EAST, SOUTH, Square},
};

/// All parts spread outward at once. Where two meet is a possible link, and the shortest are taken
/// for as long as they join parts that are apart.
pub(super) fn joined(frame: &Square, mut picture: Bits) -> Result<Bits> {
    let (mut reached, mut parts) = (frame.absent()?, DisjointSets::new(frame.span())?);
    // For each pixel, the nearest one of the picture, how far that is, and the side that leads to it.
    let mut nearest = memory::filled(frame.span(), (0u32, 0u32, 0u8))?;
    let (mut queue, mut done) = (memory::collect(picture.ones().map(|pixel| pixel as u32))?, 0);
    for &pixel in &queue {
        reached.set(pixel as usize);
        nearest[pixel as usize].0 = pixel;
    }
    while let Some(pixel) = queue.get(done).map(|&pixel| pixel as usize) {
        done += 1;
        for side in each(frame.free(pixel, &reached)) {
            let next = frame.next(pixel, side);
            reached.set(next);
            nearest[next] = (nearest[pixel].0, nearest[pixel].1 + 1, side ^ 2);
            memory::push(&mut queue, next as u32)?;
        }
    }
    let mut links = Vec::new();
    for pixel in queue.into_iter().map(|pixel| pixel as usize) {
        for next in each(frame.inner(pixel) & (1 << EAST | 1 << SOUTH)).map(|side| frame.next(pixel, side)) {
            if nearest[pixel].0 != nearest[next].0 {
                memory::push(&mut links, (nearest[pixel].1 + nearest[next].1, pixel as u32, next as u32))?;
            }
        }
    }
    links.sort_unstable();
    for (_, one, other) in links {
        if parts.join(nearest[one as usize].0 as usize, nearest[other as usize].0 as usize) {
            for mut pixel in [one as usize, other as usize] {
                while picture.insert(pixel) {
                    pixel = frame.next(pixel, nearest[pixel].2);
                }
            }
        }
    }
    Ok(picture)
}
