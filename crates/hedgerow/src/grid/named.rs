//! The masks of built-in shapes, emoji and words.

use std::sync::Arc;

#[cfg(feature = "art")]
use super::look::{Likeness, Motif};
use super::{mask::Mask, shape::Shape};
#[cfg(feature = "art")]
use crate::art::{
    shaping::{Faces, is_right_to_left},
    solid, word,
};
use crate::{
    art::emoji::{Emoji, is_emoji},
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
};

impl Mask {
    /// The silhouette of a built-in [`Shape`], by its name, or of an emoji.
    pub fn named(name: &str) -> Result<Self> {
        if is_emoji(name) { Self::of_emoji(Emoji::of(name)?) } else { name.parse::<Shape>()?.try_into() }
    }

    /// Whether a text stands for a built-in outline, and so for no file.
    #[doc(hidden)]
    pub fn is_name(text: &str) -> bool {
        is_emoji(text) || Shape::ALL.iter().any(|shape| shape.name() == text)
    }

    /// A shape as a smooth grid has it: finer, with the tips that its box would cut off.
    pub(crate) fn outline_of(shape: Shape) -> Result<Self> {
        /// The points of a shape's own lattice that go to one of the picture, and the points round its box.
        const STEP: i64 = 160;
        const MARGIN: i64 = 24;
        match shape.character().filter(|_| cfg!(feature = "art") || !shape.is_geometric()) {
            Some(symbol) => Self::of_emoji(Emoji::of(symbol)?),
            None => Self::of_figures(shape, STEP, MARGIN),
        }
    }

    fn of_figures(shape: Shape, step: i64, margin: i64) -> Result<Self> {
        let (width, height) = shape.extent();
        let size = Size::new((width / step + 2 * margin) as u32, (height / step + 2 * margin) as u32);
        let place = |at: u32| (i64::from(at) - margin) * step + step / 2;
        Ok(Self { is_picture: true, ..Self::from_fn(size, |pos: Pos| shape.covers((place(pos.x), place(pos.y))))? })
    }

    #[cfg(feature = "art")]
    pub(crate) fn of_emoji(emoji: &'static Emoji) -> Result<Self> {
        let (inside, placed) = solid::silhouette(emoji.clipart())?;
        let likeness = Likeness { motif: Motif::Character(emoji), picture: emoji.clipart().clone(), placed };
        Ok(Self { is_drawing: true, likeness: Some(likeness), ..Self::of_field(&inside)? })
    }

    /// A word in bold letters, from the first of `fonts` that has each.
    #[cfg(feature = "art")]
    pub(crate) fn of_word(text: &str, fonts: &[Arc<Vec<u8>>], is_joined: bool) -> Result<Self> {
        let word::WordSilhouette { inside, letters, placed } =
            word::silhouette(text, &Faces::new(fonts, text)?, is_joined)?;
        let motif = Motif::Word { is_right_to_left: is_right_to_left(text) };
        Ok(Self {
            suited_cells: Some((inside.count() as i64 / word::CELL.pow(2)) as u32),
            likeness: Some(Likeness { motif, picture: Arc::new(letters), placed }),
            ..Self::of_field(&inside)?
        })
    }

    /// Words to hide, on as many lines as bring them nearest to a square.
    pub(crate) fn of_hidden_words(text: &str, fonts: &[Arc<Vec<u8>>]) -> Result<Self> {
        /// A letter is about this many times as wide as a line is high.
        const LETTER: f64 = 0.8;
        /// The space between two lines, as a share of their height.
        const LEADING: f64 = 0.3;
        let (whole, words) = (Self::of_word(text, fonts, false)?, text.split_whitespace().collect::<Vec<_>>());
        let count = (text.chars().count() as f64 * LETTER).sqrt() as usize;
        if count.min(words.len()) < 2 {
            return Ok(whole);
        }
        let mut lines = Vec::new();
        for words in words.chunks(words.len().div_ceil(count)) {
            let mask = Self::of_word(&words.join(" "), fonts, false)?;
            lines.extend(mask.extent().map(|(corner, size)| (mask, corner, size)));
        }
        let width = lines.iter().map(|line| line.2.width).max().unwrap_or(1);
        let pitch = (f64::from(lines.iter().map(|line| line.2.height).max().unwrap_or(1)) * (1.0 + LEADING)) as u32;
        let stacked = Self::from_fn(Size::new(width, pitch * lines.len() as u32), |pos| {
            let (mask, corner, size) = &lines[(pos.y / pitch) as usize];
            let x = pos.x.checked_sub((width - size.width) / 2);
            x.is_some_and(|x| mask.covers(Pos::new(corner.x + x, corner.y + pos.y % pitch)))
        })?;
        Ok(Self { is_picture: true, suited_cells: whole.suited_cells, ..stacked })
    }

    /// The same picture turned to the left, so that a word reads upwards.
    #[cfg(feature = "book")]
    pub(crate) fn turned(&self) -> Result<Self> {
        let Size { width, height } = self.size();
        let Self { frame, inside, .. } =
            Self::from_fn(Size::new(height, width), |pos| self.covers(Pos::new(width - 1 - pos.y, pos.x)))?;
        Ok(Self { frame, inside, likeness: None, ..self.clone() })
    }

    #[cfg(not(feature = "art"))]
    pub(crate) fn of_emoji(_: &'static Emoji) -> Result<Self> {
        Err(Error::left_out("art"))
    }

    #[cfg(not(feature = "art"))]
    pub(crate) fn of_word(_: &str, _: &[Arc<Vec<u8>>], _: bool) -> Result<Self> {
        Err(Error::left_out("art"))
    }
}

impl TryFrom<Shape> for Mask {
    type Error = Error;

    /// A picture of the shape.
    fn try_from(shape: Shape) -> Result<Self> {
        /// This gives about 400 points a side. Recipes that hide a geometric shape depend on it.
        const STEP: i64 = 256;
        match shape.drawing() {
            Some(symbol) => Self::of_emoji(Emoji::of(symbol)?),
            None => Self::of_figures(shape, STEP, 0),
        }
    }
}
