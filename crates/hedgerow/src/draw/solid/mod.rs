//! A maze as a thing to make: the outlines of its walls to cut, or a solid to print.

pub(crate) mod cut;
pub(crate) mod plan;
pub(crate) mod stl;
mod sunk;
