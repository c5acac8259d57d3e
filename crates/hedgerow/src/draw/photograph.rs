//! A photograph for a portrait.

use std::fmt;

/// The picture that a portrait shows: a pet, a face or a logo. Cloning is cheap.
///
/// ```
/// use hedgerow::{Drawing, Format, Grid, Photograph, Recipe, Style};
///
/// let left_half_dark = Photograph::read("P2 2 1 255 0 255")?;
/// let maze = Recipe::new(Grid::square(40, 20)?).generate()?;
/// Drawing::of(&maze).style(Style::new().shade(left_half_dark)).write(Format::Svg, Vec::new())?;
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Photograph {
    #[cfg(feature = "pictures")]
    pub(crate) pixels: std::sync::Arc<image::RgbImage>,
    /// Its width for each thousand of its height.
    pub(crate) per_mille: u64,
}

impl fmt::Debug for Photograph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Photograph")
    }
}

impl Photograph {
    pub(crate) fn proportions(&self) -> f64 {
        self.per_mille as f64 / 1000.0
    }
}
