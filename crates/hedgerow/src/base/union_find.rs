//! Disjoint sets kept as a table of parents, in which a root is its own parent.

use super::{error::Result, memory};

/// The root of the set that holds `item`. The way there is halved for the next call.
#[inline]
pub(crate) fn root(parents: &mut [u32], mut item: usize) -> usize {
    while parents[item] as usize != item {
        parents[item] = parents[parents[item] as usize];
        item = parents[item] as usize;
    }
    item
}

/// Sets of the numbers below a length, each alone at first.
pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub fn new(len: usize) -> Result<Self> {
        let mut parents = memory::reserved(len)?;
        parents.extend(0..len as u32);
        Ok(Self(parents))
    }

    pub fn root(&mut self, item: usize) -> usize {
        root(&mut self.0, item)
    }

    /// Joins two sets, and tells whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
