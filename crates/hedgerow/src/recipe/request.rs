//! A request: whatever the user cares to say about a maze, with defaults for the rest.

use std::sync::Arc;

use super::{
    options::{Options, option_setters},
    table::with_option_table,
};
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        endless_pos::EndlessPos,
        pos::{Pos, Size},
    },
    generate::{Algorithm, ends::Ends, maps::MapKind},
    grid::{kinds::GridKind, mask::Mask, shape::Shape},
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

pub(crate) type FontFile = Arc<Vec<u8>>;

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
    /// The width over the height of a grid whose size is left to be chosen. The default is 1.
    pub(crate) proportions: Option<f64>,
    pub(crate) emoji: Option<String>,
    /// Whether a plain rectangle leaves two corners free for pictures.
    pub(crate) has_corners_cut: bool,
    pub(crate) text: Option<String>,
    pub(crate) reveal_text: Option<String>,
    pub(crate) font: Option<FontFile>,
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

    /// Cuts the maze to a built-in outline. A drawn one, such as an animal, is on the
    /// [`Fitted`](GridKind::Fitted) grid unless another is chosen or needed.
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

    /// Makes the maze in the letters of a word, with a route through all of them. The grid is then
    /// [`Fitted`](GridKind::Fitted) unless another is chosen.
    #[must_use]
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    /// Hides a word, as [`reveal`](Self::reveal) hides a picture.
    #[must_use]
    pub fn reveal_text(mut self, text: impl Into<String>) -> Self {
        self.reveal_text = Some(text.into());
        self
    }

    /// Sets the font of a word, from the contents of a TrueType or OpenType file. The default is DejaVu Sans Bold.
    #[must_use]
    pub fn font(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.font = Some(Arc::new(bytes.into()));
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
}
