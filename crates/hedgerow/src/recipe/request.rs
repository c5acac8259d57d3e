//! A request: whatever the user cares to say about a maze, with defaults for the rest.

use super::{
    options::{Options, option_setters},
    table::with_option_table,
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind, mask::Mask, shape::Shape, spec::GridSpec},
};

/// A maze as a user asks for it, with any part left open. It resolves to a
/// [`Recipe`](super::Recipe), and only that is promised to give the same maze in later releases.
///
/// ```
/// use hedgerow::{Analysis, Difficulty, GridKind, Request};
///
/// let level = Difficulty::new(4)?;
/// let recipe = Request::new().grid(GridKind::Circle).difficulty(level).resolve()?;
/// assert_eq!(Analysis::of(&recipe.generate()?)?.difficulty(), Some(level));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) grid: Option<GridKind>,
    pub(crate) size: Option<Size>,
    pub(crate) shape: Option<Shape>,
    pub(crate) mask: Option<Mask>,
    pub(crate) seed: Option<u64>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) options: Options,
}

impl Request {
    /// A square maze that fits an 80x24 terminal, and differs each time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the shape of the cells.
    #[must_use]
    pub fn grid(mut self, kind: GridKind) -> Self {
        self.grid = Some(kind);
        self
    }

    /// Sets the size. A shape or a scaled mask is fitted inside it.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.size = size.into();
        self
    }

    /// Cuts the maze to a built-in outline.
    #[must_use]
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Self {
        self.shape = shape.into();
        self
    }

    /// Cuts the maze to an outline of the user's own.
    #[must_use]
    pub fn mask(mut self, mask: impl Into<Option<Mask>>) -> Self {
        self.mask = mask.into();
        self
    }

    /// Sets the seed. Without one, each resolution differs.
    #[must_use]
    pub fn seed(mut self, seed: impl Into<Option<u64>>) -> Self {
        self.seed = seed.into();
        self
    }

    /// Asks for a maze of this level. Size and algorithm are chosen to suit, unless they are set.
    #[must_use]
    pub fn difficulty(mut self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        self.difficulty = difficulty.into();
        self
    }

    with_option_table!(option_setters);

    pub(crate) fn kind(&self) -> GridKind {
        self.grid.unwrap_or_default()
    }

    /// The size that was set, outright or by a mask with a point for each cell or pixel.
    pub(crate) fn fixed_size(&self) -> Option<Size> {
        let points = |mask: &Option<Mask>| mask.as_ref().filter(|mask| !mask.is_picture).map(Mask::size);
        let hiding = points(&self.options.reveal).map(|size| Size::new(2 * size.width, 2 * size.height));
        self.size.or(points(&self.mask)).or(hiding)
    }

    /// A plain maze fits 80x24. A shape needs more rows, and a picture more of both.
    pub(crate) fn default_size(&self) -> Size {
        if let Some((_, size)) = self.options.reveal.as_ref().and_then(Mask::extent) {
            // As many pixels in all as a square of this side has, and a margin.
            const PIXELS: f64 = 21.0;
            let scale = PIXELS / (size.area() as f64).sqrt();
            let [width, height] =
                [size.width, size.height].map(|side| 2 * ((f64::from(side) * scale).ceil() as u32 + 2));
            return Size::new(width, height);
        }
        let GridSpec { plain_size, shaped_size, .. } = *self.kind().spec();
        match (self.shape, &self.mask) {
            (_, Some(_)) => Size::new(2 * shaped_size.width, 2 * shaped_size.height),
            (Some(_), None) => shaped_size,
            (None, None) => plain_size,
        }
    }

    pub(crate) fn grid_of(&self, size: Size) -> Result<Grid> {
        let whole = Grid::new(self.kind(), size)?;
        match (self.shape, &self.mask) {
            (Some(_), Some(_)) => Err(Error::usage("a maze has one outline")
                .hint("shape", "drop the shape")
                .hint("mask", "drop the mask")),
            (Some(shape), None) => whole.with_shape(shape),
            (None, Some(mask)) => whole.with_mask(mask),
            (None, None) => Ok(whole),
        }
    }
}
