//! Kruskal's algorithm: each wall, in random order, is opened if its cells are not yet connected.
//!
//! That gives the minimum spanning tree for the order, and so does Borůvka's method, which is what
//! runs here: in each round, every part opens the first in order of the walls round it. It sweeps
//! memory from end to end where Kruskal's leaps about, and is several times faster on a large maze.
//!
//! The walls between parts shrink by a share each round, so the time is nearly linear; sixteen bytes a cell
//! and four an edge.

use crate::{
    base::{error::Result, memory, rng::derived_seed, union_find::root},
    generate::carver::{BATCH, Carver},
    graph::Cells,
};

const NONE: u64 = u64::MAX;

/// The place of an edge in the order. Its lower half is the edge itself, so no two are alike.
#[inline]
pub(crate) fn rank(seed: u64, edge: u32) -> u64 {
    derived_seed(seed, edge.into()) << 32 | u64::from(edge)
}

pub(crate) fn carve(carver: &mut Carver<'_, impl Cells>) -> Result<()> {
    let (grid, seed) = (carver.grid, carver.seed);
    let inner = grid.inner_edges()?;
    let mut edges = memory::reserved(inner.count())?;
    edges.extend((0..grid.edge_span()).filter(|&edge| inner.get(edge)).map(|edge| edge as u32));
    // Each cell points to an earlier one of its part, and the first to itself.
    let (mut parents, mut firsts) = (memory::reserved(grid.span())?, memory::filled(grid.span(), NONE)?);
    parents.extend(0..grid.span() as u32);
    let mut roots = memory::reserved(grid.count())?;
    grid.nodes().for_each(|cell| roots.push(cell as u32));
    let beside = |edge: u32| {
        let (cell, side) = grid.owner(edge as usize);
        [cell, grid.next(cell, side)]
    };
    while roots.len() > 1 {
        let mut kept = 0;
        for first in (0..edges.len()).step_by(BATCH) {
            let was_kept = kept;
            for i in first..edges.len().min(first + BATCH) {
                let [a, b] = beside(edges[i]).map(|cell| parents[cell]);
                (edges[kept], kept) = (edges[i], kept + usize::from(a != b));
            }
            for &edge in &edges[was_kept..kept] {
                let (rank, parts) = (rank(seed, edge), beside(edge).map(|cell| parents[cell] as usize));
                parts.into_iter().for_each(|part| firsts[part] = firsts[part].min(rank));
            }
            carver.meter.idle()?;
        }
        edges.truncate(kept);
        for &part in &roots {
            let (cell, side) = grid.owner(std::mem::replace(&mut firsts[part as usize], NONE) as u32 as usize);
            let [a, b] = [cell, grid.next(cell, side)].map(|cell| root(&mut parents, cell));
            if a != b {
                parents[a.max(b)] = a.min(b) as u32;
                carver.carve(cell, side)?;
            }
        }
        (0..parents.len()).for_each(|cell| parents[cell] = parents[parents[cell] as usize]);
        let mut kept = 0;
        for i in 0..roots.len() {
            (roots[kept], kept) = (roots[i], kept + usize::from(parents[roots[i] as usize] == roots[i]));
        }
        roots.truncate(kept);
    }
    Ok(())
}
