//! Tables of pixels, and exact integer operations on them. Smooth grids are built on these, so their
//! results never change.

pub(crate) mod distance;
pub(crate) mod field;
pub(crate) mod regions;
pub(crate) mod subpixel;
