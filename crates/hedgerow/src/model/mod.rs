//! Mazes, maps and routes, and the ways from a square maze to tiles and back.

pub(crate) mod contract;
pub(crate) mod costs;
pub(crate) mod draft;
mod edit;
pub(crate) mod ends;
pub(crate) mod expand;
pub(crate) mod lattice;
pub(crate) mod links;
pub(crate) mod map;
pub(crate) mod maze;
pub(crate) mod passages;
pub(crate) mod route;
pub(crate) mod rule;
pub(crate) mod side;
pub(crate) mod subject;
