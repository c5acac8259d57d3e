//! From a mask to the outline of a smooth grid. A recipe carries the result, so this may use floats, and
//! may change.

pub(crate) mod bridges;
mod contours;
mod fit;
pub(crate) mod stencil;
