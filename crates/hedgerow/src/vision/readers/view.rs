//! How the readers are to look at a picture.

use super::tones::Tones;
use crate::{raster::field::Field, vision::pixels::Rgb};

/// Later looks keep this much farther off the ink, so that a gap in a wall which the first slipped through is shut.
const MORE_CAUTION: f64 = 1.15;

/// How a maze was found before.
#[derive(Clone, Copy)]
pub(in crate::vision) struct EarlierLook {
    /// The picture's pixels to one of those that were read, and the width of a corridor in those.
    pub step: f64,
    pub corridor: f64,
    pub had_tiles: bool,
}

#[derive(Clone, Copy)]
pub(in crate::vision) struct PictureView {
    /// The colour that the user named for the walls.
    pub(super) wall: Option<Rgb>,
    /// Whether the picture was light lines on a clear ground.
    pub(super) is_light_on_clear: bool,
    /// Whether it is a clean drawing, and no photograph or scan.
    pub is_drawing: bool,
    pub(super) earlier: Option<EarlierLook>,
    /// How much larger than then it is to be read, and with what gamma.
    pub(super) size: f64,
    pub(super) gamma: f64,
    pub(super) caution: f64,
}

impl PictureView {
    pub fn first(picture: &Field<Rgb>, wall: Option<Rgb>, is_light_on_clear: bool) -> Self {
        let is_drawing = Tones::of(picture).is_flat(picture);
        Self { wall, is_light_on_clear, is_drawing, earlier: None, size: 1.0, gamma: 1.0, caution: 1.0 }
    }

    /// The walls' colour, as far as it is known.
    pub(super) fn known_wall(&self) -> Option<Rgb> {
        self.wall.or(self.is_light_on_clear.then_some([255; 3]))
    }

    pub fn again(self, earlier: Option<EarlierLook>, size: f64, gamma: f64) -> Self {
        Self { earlier, size, gamma, caution: MORE_CAUTION, ..self }
    }
}
