//! The readers and writers of single formats. None knows of the table, or of the reader that picks it.

pub(crate) mod art;
pub(crate) mod hex;
pub(crate) mod json;
pub(crate) mod lp;
pub(crate) mod micromouse;
pub(crate) mod movingai;
pub(crate) mod npy;
#[cfg(feature = "pictures")]
pub(crate) mod overlay;
#[cfg(feature = "pictures")]
pub(crate) mod picture;
pub(crate) mod pixels;
pub(crate) mod point_maze;
pub(crate) mod pyamaze;
pub(crate) mod reasoning_gym;
#[cfg(feature = "pictures")]
pub(crate) mod ros;
pub(crate) mod signatures;
pub(crate) mod sketch;
pub(crate) mod symbols;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
pub(crate) mod tokens;
pub(crate) mod underscore;
#[cfg(feature = "xlsx")]
pub(crate) mod workbook;
