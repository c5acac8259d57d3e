//! Closing passages at random until no loop is left, and nothing is sealed off that was not before.

use crate::{
    base::{bits::Bits, error::Result, memory, rng::Rng, union_find::DisjointSets},
    graph::Cells,
};

/// The edges to close, of those that are `open`. Those in `kept` are taken in order, and stay unless they make a loop
/// among themselves.
pub(super) fn spare_edges(cells: &impl Cells, open: &Bits, kept: &[usize], rng: &mut Rng) -> Result<Vec<usize>> {
    let (mut others, mut parts, mut spare) = (open.try_clone()?, DisjointSets::new(cells.span())?, Vec::new());
    let first = memory::collect(kept.iter().copied().filter(|&edge| {
        let is_new = others.get(edge);
        others.clear(edge);
        is_new
    }))?;
    let mut others = memory::collect(others.ones())?;
    rng.shuffle(&mut others);
    for edge in first.into_iter().chain(others) {
        let (cell, side) = cells.owner(edge);
        if !parts.join(cell, cells.next(cell, side)) {
            memory::push(&mut spare, edge)?;
        }
    }
    Ok(spare)
}
