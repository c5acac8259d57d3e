//! Drawings that come from fonts and emoji, and their silhouettes.

pub(crate) mod clipart;
pub(crate) mod emoji;
#[cfg(feature = "art")]
pub(crate) mod glyphs;
#[cfg(feature = "book")]
pub(crate) mod lettering;
#[cfg(feature = "art")]
pub(crate) mod shaping;
#[cfg(feature = "art")]
pub(crate) mod solid;
#[cfg(feature = "svg")]
pub(crate) mod svg;
#[cfg(feature = "art")]
mod twemoji;
#[cfg(feature = "art")]
pub(crate) mod word;
