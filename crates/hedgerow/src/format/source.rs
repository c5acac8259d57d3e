//! The file that a document was read from, where an answer can go back into that file.

use std::fmt;

use super::Format;
#[cfg(feature = "tiled")]
use super::dialects::tiled::source::TiledSource;
#[cfg(feature = "pictures")]
use crate::vision::backdrop::{Backdrop, PictureKind};

#[derive(Clone)]
pub(crate) enum Source {
    #[cfg(feature = "pictures")]
    Picture(Backdrop),
    #[cfg(feature = "tiled")]
    Level(TiledSource),
}

impl Source {
    /// The format in which the file is written with an answer added.
    pub fn format(&self) -> Format {
        match *self {
            #[cfg(feature = "pictures")]
            Self::Picture(_) => Format::Png,
            #[cfg(feature = "tiled")]
            Self::Level(ref level) => {
                if level.is_json() {
                    Format::Tmj
                } else {
                    Format::Tmx
                }
            }
        }
    }

    pub fn is_picture(&self) -> bool {
        self.format() == Format::Png
    }

    pub fn is_level(&self) -> bool {
        matches!(self.format(), Format::Tmx | Format::Tmj)
    }

    pub fn is_pdf(&self) -> bool {
        match *self {
            #[cfg(feature = "pictures")]
            Self::Picture(ref backdrop) => matches!(backdrop.file.kind, PictureKind::Pdf { .. }),
            #[cfg(feature = "tiled")]
            Self::Level(_) => false,
        }
    }

    #[cfg(feature = "pictures")]
    pub fn backdrop(&self) -> Option<&Backdrop> {
        match self {
            Self::Picture(backdrop) => Some(backdrop),
            #[cfg(feature = "tiled")]
            Self::Level(_) => None,
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Source(..)")
    }
}
