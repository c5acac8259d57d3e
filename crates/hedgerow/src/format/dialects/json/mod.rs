//! The JSON formats.

pub(crate) mod foreign;
pub(crate) mod graph;
pub(crate) mod native;
pub(crate) mod stream;
pub(crate) mod syntax;
