//! The grid of a request: its outline, and its size where that is left open.

use super::request::Request;
use crate::{
    base::{
        error::{Error, Result},
        pos::Size,
    },
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind, mask::Mask, notched::Cutouts, outlined::Traced, spec::GridSpec},
};

/// The cells of a smooth grid with an outline, unless a size is given.
const SMOOTH_CELLS: u32 = 260;
/// A trail has few cells, so that the pictures on it are large.
const TRAIL_SIZE: Size = Size::new(12, 9);
/// Two floors of so many rows fit side by side in a terminal.
const FLOOR_ROWS: u32 = 8;
/// A hidden picture has as many pixels as a square of this side, and a margin.
const HIDDEN_SIDE: f64 = 21.0;
/// A word needs this many times its cells without its true outline, and this many in pixels when it is hidden.
const JAGGED_WORD: f64 = 1.3;
const HIDDEN_WORD: f64 = 0.8;
/// The share of those sides below which letters run together, an animal loses its limbs, and a heart its shape.
const LEAST_OF_HIDDEN_WORD: f64 = 0.6;
const LEAST_OF_HIDDEN_DRAWING: f64 = 0.7;
const LEAST_OF_HIDDEN_FIGURE: f64 = 0.38;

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
        let (mut drawn, fonts) = (self.clone(), self.font.as_slice());
        let is_drawing =
            self.text.is_some() || self.emoji.is_some() || self.shape.is_some_and(|shape| !shape.is_geometric());
        if is_drawing && !self.needs_squares() {
            drawn.grid.get_or_insert(GridKind::Fitted);
        }
        if let Some(text) = drawn.text.take() {
            drawn.mask = Some(Mask::of_word(&text, fonts, true)?);
            drawn.options.ends.get_or_insert(Ends::Sides);
        }
        if let Some(text) = drawn.reveal_text.take() {
            drawn.options.reveal = Some(Mask::of_hidden_words(&text, fonts)?);
        }
        if let Some(emoji) = drawn.emoji.take() {
            drawn.mask = Some(Mask::named(&emoji)?);
        }
        if let Some(shape) = drawn.shape.take_if(|_| drawn.grid.is_some_and(GridKind::is_smooth)) {
            drawn.mask = Some(Mask::outline_of(shape)?);
        }
        drawn.check_hidden_size()?;
        Ok(Self { font: None, ..drawn })
    }

    fn needs_squares(&self) -> bool {
        let options = &self.options;
        options.puzzle_kind().is_some_and(|kind| kind.is_on_squares())
            || options.weave() + options.rooms().min(1) + options.watchers().min(1) + options.targets().min(1) > 0
    }

    /// The same with a picture or a geometric shape on a smooth grid, unless a grid is chosen or needed.
    pub(crate) fn smoothed(mut self) -> Self {
        let has_outline = self.shape.is_some() || self.mask.as_ref().is_some_and(|mask| mask.is_picture);
        let is_placed = self.options.start.is_some() || self.options.goal.is_some() || self.options.reveal.is_some();
        let is_for_squares =
            self.options.map.is_some() || self.options.chosen_algorithm().is_some_and(|own| own.needs_plain_square());
        if has_outline && !is_placed && !is_for_squares && !self.needs_squares() && self.reveal_text.is_none() {
            self.grid.get_or_insert(GridKind::Fitted);
        }
        self
    }

    /// The same for a trail if it `is_trail`, where all is left open: a designed maze with two corners for the pictures.
    pub(crate) fn for_style(mut self, is_trail: bool) -> Self {
        let is_trail = is_trail && self.options.floors() == 1 && self.options.chunk_size().is_none();
        if is_trail && self.kind().has_rings() && self.options.goal.is_none() {
            // The centre has no room for a picture.
            self.options.ends.get_or_insert(Ends::Vertical);
        } else if is_trail && self.is_open_rectangle() {
            self.has_corners_cut = true;
            if self.difficulty.is_none() {
                self.options.algorithm = self.options.chosen_algorithm().or(Some(Algorithm::Designed));
            }
        }
        self
    }

    /// The same with enough cells for a likeness, in the proportions of a photograph, unless its size is settled otherwise.
    pub(crate) fn for_portrait(self, proportions: f64) -> Self {
        /// In square corridor widths. A face can be recognised from about half of this on.
        const AREA: f64 = 10_000.0;
        /// A panorama is cropped to this.
        const WIDEST: f64 = 4.0;
        if self.fixed_size().is_some() || self.difficulty.is_some() || self.text.is_some() {
            return self;
        }
        let height = (AREA / proportions.clamp(1.0 / WIDEST, WIDEST)).sqrt();
        let (across, down) = (self.kind().spec().size_within)(kurbo::Size::new(AREA / height, height));
        self.size(Size::new(across as u32, down as u32))
    }

    fn is_open_rectangle(&self) -> bool {
        let options = &self.options;
        let has_outline = self.shape.is_some() || self.emoji.is_some() || self.mask.is_some() || self.text.is_some();
        let is_placed = options.start.is_some() || options.goal.is_some() || options.ends.is_some();
        let is_special = options.map.is_some() || options.reveal.is_some() || self.reveal_text.is_some();
        let needs_rectangle = options.chosen_algorithm().is_some_and(|own| own.needs_plain_square());
        self.kind() == GridKind::Square
            && self.size.is_none()
            && !has_outline
            && !is_placed
            && !is_special
            && !needs_rectangle
            && !self.needs_squares()
    }

    /// Refuses a size at which a hidden picture or word could not be recognised.
    fn check_hidden_size(&self) -> Result<()> {
        let Some((size, picture)) = self.size.zip(self.options.reveal.as_ref()) else { return Ok(()) };
        let least = match picture.suited_cells {
            Some(_) => LEAST_OF_HIDDEN_WORD,
            None if picture.is_drawing => LEAST_OF_HIDDEN_DRAWING,
            None if picture.is_picture => LEAST_OF_HIDDEN_FIGURE,
            None => return Ok(()),
        };
        let suited = self.default_size();
        let [width, height] =
            [suited.width, suited.height].map(|side| (f64::from(side) * least / 2.0).ceil() as u32 * 2);
        if size.width >= width && size.height >= height {
            return Ok(());
        }
        let why =
            format!("at {size} what is hidden could not be recognised, and it needs {}", Size::new(width, height));
        Err(Error::usage(why).hint("size", "give that size or more"))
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
        let GridSpec { plain_size, shaped_size, even_size, size_within, narrowest, .. } = *self.kind().spec();
        if let Some(room) = self.mask.as_ref().and_then(|mask| of_word(mask, JAGGED_WORD / narrowest)) {
            let (width, height) = size_within(room.into());
            return Size::new(width as u32 + 1, height as u32 + 1);
        }
        match (self.shape, &self.mask) {
            (Some(shape), _) if shape.is_geometric() => shaped_size,
            (None, None) if self.has_corners_cut => TRAIL_SIZE,
            (None, None) if self.options.floors() > 1 && self.kind().sized_by().is_none() => even_size(FLOOR_ROWS),
            (None, None) => plain_size,
            _ => Size::new(2 * shaped_size.width, 2 * shaped_size.height),
        }
    }

    pub(crate) fn grid_of(&self, size: Size) -> Result<Grid> {
        match (self.shape, &self.mask) {
            (_, Some(mask)) if self.kind().is_smooth() => Grid::traced(self.kind(), size, mask),
            (_, Some(mask)) => Grid::new(self.kind(), size)?.with_mask(mask),
            (Some(shape), None) => Grid::new(self.kind(), size)?.with_shape(shape),
            (None, None) if self.has_corners_cut => {
                Grid::with_cutouts(size, &Cutouts { has_corners: true, ..Cutouts::default() })
            }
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
