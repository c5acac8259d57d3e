//! Disjoint sets kept as a table of parents, in which a root is its own parent.

/// The root of the set that holds `item`. The way there is halved for the next call.
#[inline]
pub(crate) fn root(parents: &mut [u32], mut item: usize) -> usize {
    while parents[item] as usize != item {
        parents[item] = parents[parents[item] as usize];
        item = parents[item] as usize;
    }
    item
}
