//! Drawings that come from fonts and icons: letters, emoji, and their silhouettes.

pub(crate) mod glyphs;
pub(crate) mod shaping;
pub(crate) mod solid;
#[cfg(feature = "svg")]
pub(crate) mod svg;
pub(crate) mod word;
