//! The file that a document was read from, where an answer can go back into that file.

use std::{fmt, sync::Arc};

#[cfg(feature = "tiled")]
use super::dialects::tiled::source::{LdtkSource, TiledSource};
use super::{Format, dialects::json::own_keys::OwnKeys};
#[cfg(feature = "pictures")]
use crate::vision::backdrop::Backdrop;

#[derive(Clone)]
pub(crate) enum Source {
    #[cfg(feature = "pictures")]
    Picture(Backdrop),
    #[cfg(feature = "tiled")]
    Level(Arc<TiledSource>),
    #[cfg(feature = "tiled")]
    Project(Arc<LdtkSource>),
    Native(Arc<OwnKeys>),
}

impl Source {
    /// The format in which the file is written with an answer added.
    pub fn format(&self) -> Format {
        match *self {
            Self::Native(_) => Format::Json,
            #[cfg(feature = "tiled")]
            Self::Project(_) => Format::Ldtk,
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
        matches!(self.format(), Format::Tmx | Format::Tmj | Format::Ldtk)
    }

    pub fn has_pages(&self) -> bool {
        match *self {
            #[cfg(feature = "pictures")]
            Self::Picture(ref backdrop) => backdrop.file.has_pages(),
            _ => false,
        }
    }

    /// Whether it is an editor's map that was read from just this text.
    #[cfg(feature = "save")]
    #[cfg_attr(not(feature = "tiled"), expect(unused_variables))]
    pub fn is_all_of(&self, text: &str) -> bool {
        match self {
            #[cfg(feature = "tiled")]
            Self::Level(level) => level.digest == super::input::Digest::of(text.trim().as_bytes()),
            #[cfg(feature = "tiled")]
            Self::Project(project) => project.digest == super::input::Digest::of(text.trim().as_bytes()),
            _ => false,
        }
    }

    #[cfg(feature = "pictures")]
    pub fn backdrop(&self) -> Option<&Backdrop> {
        match self {
            Self::Picture(backdrop) => Some(backdrop),
            _ => None,
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Source(..)")
    }
}
