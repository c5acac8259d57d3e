//! The grids that are not square, a file for each.

pub(crate) mod circle;
pub(crate) mod cube;
pub(crate) mod hex;
pub(crate) mod octagon;
pub(crate) mod triangle;
pub(crate) mod wrapped;
