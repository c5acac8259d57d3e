//! The JSON formats.

pub(crate) mod cells;
pub(crate) mod foreign;
pub(crate) mod graph;
pub(crate) mod graph_out;
pub(crate) mod native;
pub(crate) mod native_out;
mod outline;
pub(crate) mod own_keys;
pub(crate) mod puzzle_keys;
pub(crate) mod stream;
pub(crate) mod syntax;
