//! Kruskal's algorithm: each wall, in random order, is opened if its cells are not yet connected.
//!
//! Near-linear time by union-find; four bytes a cell and four an edge.

use super::Site;
use crate::{error::Result, graph::Cells, memory};

pub(super) fn carve(site: &mut Site<'_, impl Cells>) -> Result<()> {
    let grid = site.grid;
    let inner = grid.inner_edges()?;
    let mut edges = memory::reserved(inner.count())?;
    edges.extend(inner.ones().map(|edge| edge as u32));
    drop(inner);
    // Shuffling first, not while joining, lets the processor overlap the cache misses of each.
    for i in 0..edges.len() {
        site.rng.draw(&mut edges, i);
        site.meter.idle()?;
    }

    let mut parts = Parts(memory::filled(grid.span(), -1)?);
    for edge in edges {
        let (cell, side) = grid.owner(edge as usize);
        if parts.join(cell, grid.next(cell, side)) {
            site.carve(cell, side)?;
        } else {
            site.meter.idle()?;
        }
    }
    Ok(())
}

/// Each cell's parent, or for a root the negated size of its part.
struct Parts(Vec<i32>);

impl Parts {
    fn root(&mut self, mut cell: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.0[cell]) {
            let Ok(grandparent) = usize::try_from(self.0[parent]) else { return parent };
            self.0[cell] = grandparent as i32;
            cell = grandparent;
        }
        cell
    }

    /// Merges two parts, and tells whether they were apart.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (large, small) = if self.0[a] <= self.0[b] { (a, b) } else { (b, a) };
            self.0[large] += self.0[small];
            self.0[small] = large as i32;
        }
        a != b
    }
}
