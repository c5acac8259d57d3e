//! The grid of a request: its outline, and its size where that is left open.

use super::request::Request;
use crate::{
    base::{
        error::{Error, Result},
        pos::Size,
    },
    generate::ends::Ends,
    grid::{Grid, kinds::GridKind, mask::Mask, outlined::Traced, spec::GridSpec},
};

/// The cells of a smooth grid with an outline, unless a size is given.
const SMOOTH_CELLS: u32 = 260;
/// A hidden picture has as many pixels as a square of this side, and a margin.
const HIDDEN_SIDE: f64 = 21.0;
/// A word needs this many times its cells without its true outline, and this many in pixels when it is hidden.
const JAGGED_WORD: f64 = 1.3;
const HIDDEN_WORD: f64 = 0.8;

/// The columns and rows in which `mask` covers `cells` squares.
fn frame_for(mask: &Mask, cells: f64) -> Option<(f64, f64)> {
    let ((_, size), scale) = (mask.extent()?, (cells / mask.inside.count() as f64).sqrt());
    Some((f64::from(size.width) * scale, f64::from(size.height) * scale))
}

impl Request {
    pub(crate) fn kind(&self) -> GridKind {
        self.grid.unwrap_or_default()
    }

    /// The same request with its words and emoji drawn as masks, and the grid that they imply.
    pub(crate) fn drawn(&self) -> Result<Self> {
        let outlines = [
            ("shape", self.shape.is_some() || self.emoji.is_some()),
            ("mask", self.mask.is_some()),
            ("text", self.text.is_some()),
        ];
        if let [(one, _), (other, _), ..] = outlines.into_iter().filter(|outline| outline.1).collect::<Vec<_>>()[..] {
            return Err(Error::usage("a maze has one outline").hint(one, "drop one").hint(other, "drop the other"));
        }
        if self.reveal_text.is_some() && self.options.reveal.is_some() {
            return Err(Error::usage("a maze hides one thing")
                .hint("reveal", "drop the picture")
                .hint("reveal-text", "drop the word"));
        }
        if self.font.is_some() && self.text.is_none() && self.reveal_text.is_none() {
            return Err(Error::usage("the font has no word to set")
                .hint("text", "give one")
                .hint("font", "drop the font"));
        }
        let (mut drawn, fonts, options) = (self.clone(), self.font.as_slice(), &self.options);
        let is_drawing =
            self.text.is_some() || self.emoji.is_some() || self.shape.is_some_and(|shape| !shape.is_geometric());
        if is_drawing
            && options.weave() + options.rooms().min(1) + options.watchers().min(1) + options.targets().min(1) == 0
        {
            drawn.grid.get_or_insert(GridKind::Fitted);
        }
        if let Some(text) = drawn.text.take() {
            drawn.mask = Some(Mask::of_word(&text, fonts, true)?);
            drawn.options.ends.get_or_insert(Ends::Sides);
        }
        if let Some(text) = drawn.reveal_text.take() {
            drawn.options.reveal = Some(Mask::of_word(&text, fonts, false)?);
        }
        if let Some(emoji) = drawn.emoji.take() {
            drawn.mask = Some(Mask::named(&emoji.to_string())?);
        }
        if let Some(shape) = drawn.shape.take_if(|_| drawn.grid.is_some_and(GridKind::is_smooth)) {
            drawn.mask = Some(Mask::outline_of(shape)?);
        }
        Ok(Self { font: None, ..drawn })
    }

    /// The size that was set, outright or by a mask with a point for each cell or pixel.
    pub(crate) fn fixed_size(&self) -> Option<Size> {
        let points = |mask: &Option<Mask>| mask.as_ref().filter(|mask| !mask.is_picture).map(Mask::size);
        let hiding = points(&self.options.reveal).map(|size| Size::new(2 * size.width, 2 * size.height));
        self.size.or(points(&self.mask)).or(hiding)
    }

    /// Whether the size is chosen anew for each seed.
    #[cfg(feature = "dataset")]
    pub(crate) fn has_open_size(&self) -> bool {
        self.difficulty.is_some() && self.fixed_size().is_none()
    }

    /// The grid of the size that was set, or else of one that suits.
    pub(crate) fn own_grid(&self) -> Result<Grid> {
        match (self.fixed_size(), &self.mask) {
            (None, Some(mask)) if self.kind().is_smooth() => {
                self.smooth_grid_near(mask.suited_cells.unwrap_or(SMOOTH_CELLS).into())
            }
            (size, _) => self.grid_of(size.unwrap_or_else(|| self.default_size())),
        }
    }

    /// A plain maze fits 80x24. A shape needs more rows, and a picture more of both.
    fn default_size(&self) -> Size {
        let of_word = |mask: &Mask, more: f64| frame_for(mask, f64::from(mask.suited_cells?) * more);
        if let Some((picture, (_, size))) =
            self.options.reveal.as_ref().and_then(|picture| Some((picture, picture.extent()?)))
        {
            let scale = HIDDEN_SIDE / (size.area() as f64).sqrt();
            let (width, height) = of_word(picture, HIDDEN_WORD)
                .unwrap_or((f64::from(size.width) * scale, f64::from(size.height) * scale));
            return Size::new(2 * (width.ceil() as u32 + 2), 2 * (height.ceil() as u32 + 2));
        }
        let GridSpec { plain_size, shaped_size, size_within, narrowest, .. } = *self.kind().spec();
        if let Some(room) = self.mask.as_ref().and_then(|mask| of_word(mask, JAGGED_WORD / narrowest)) {
            let (width, height) = size_within(room.into());
            return Size::new(width as u32 + 1, height as u32 + 1);
        }
        match (self.shape, &self.mask) {
            (Some(shape), _) if shape.is_geometric() => shaped_size,
            (None, None) => plain_size,
            _ => Size::new(2 * shaped_size.width, 2 * shaped_size.height),
        }
    }

    pub(crate) fn grid_of(&self, size: Size) -> Result<Grid> {
        match (self.shape, &self.mask) {
            (_, Some(mask)) if self.kind().is_smooth() => Grid::traced(self.kind(), size, mask),
            (_, Some(mask)) => Grid::new(self.kind(), size)?.with_mask(mask),
            (Some(shape), None) => Grid::new(self.kind(), size)?.with_shape(shape),
            (None, None) => Grid::new(self.kind(), size),
        }
    }

    /// A smooth grid of about `cells`, or more if its outline needs them.
    pub(crate) fn smooth_grid_near(&self, cells: u64) -> Result<Grid> {
        let area = cells as f64 * self.kind().spec().cell_area;
        match &self.mask {
            Some(mask) => match Grid::traced_from(self.kind(), area, mask)? {
                Traced::Roomy(grid) => Ok(grid),
                Traced::TooThin(error) => Err(error),
            },
            None => {
                let height = (area / self.proportions.unwrap_or(1.0)).sqrt().round().max(2.0);
                Grid::new(self.kind(), Size::new((area / height).round().max(2.0) as u32, height as u32))
            }
        }
    }
}
