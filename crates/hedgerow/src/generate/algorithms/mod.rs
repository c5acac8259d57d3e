//! The algorithms, a file for each.

pub(crate) mod aldous_broder;
pub(crate) mod backtracker;
pub(crate) mod binary_tree;
pub(crate) mod division;
pub(crate) mod eller;
pub(crate) mod growing_tree;
pub(crate) mod hunt_and_kill;
pub(crate) mod kruskal;
pub(crate) mod prim;
pub(crate) mod sidewinder;
pub(crate) mod wall_growth;
pub(crate) mod wilson;
