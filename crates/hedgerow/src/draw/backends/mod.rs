//! The canvases that a drawing is painted on, a file for each kind of output.

pub(crate) mod braille;
#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
#[cfg(feature = "png")]
pub(crate) mod raster;
pub(crate) mod svg;
