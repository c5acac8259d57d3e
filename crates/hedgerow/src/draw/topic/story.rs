//! The pictures, the shape and the captions that go with a maze.

use crate::{
    art::emoji::{Emoji, is_emoji},
    base::{
        error::{Error, Result},
        language::Language,
    },
    draw::picture::Picture,
    grid::shape::Shape,
};

/// A picture for each end of a maze, a line to go over it, and perhaps a shape to draw it in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub(crate) pictures: [Picture; 2],
    pub(crate) shape: Option<&'static Emoji>,
    /// The user's own.
    pub(crate) caption: Option<String>,
    /// The built-in ones of each language.
    pub(super) wordings: Vec<Vec<String>>,
}

impl Story {
    /// A story with no caption.
    pub fn new(start: Picture, goal: Picture) -> Self {
        Self { pictures: [start, goal], shape: None, caption: None, wordings: Vec::new() }
    }

    /// Sets the caption. On a sheet for a child, `{name}` stands for the name.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }

    /// Sets the built-in shape or the emoji that its maze is drawn in, where that suits the level.
    pub fn shape(mut self, name: &str) -> Result<Self> {
        let symbol = if is_emoji(name) { Some(name) } else { name.parse::<Shape>()?.character() };
        let has_no_face =
            || Error::usage(format!("the shape {name} is no picture; give an emoji, or an animal or a thing"));
        self.shape = Some(Emoji::of(symbol.ok_or_else(has_no_face)?)?);
        Ok(self)
    }

    /// All its captions. The built-in ones need a language.
    #[cfg_attr(not(feature = "book"), expect(dead_code))]
    pub(crate) fn captions(&self, language: Option<Language>) -> &[String] {
        let built_in = language.and_then(|language| self.wordings.get(language as usize));
        built_in.map_or(self.caption.as_slice(), Vec::as_slice)
    }

    /// Whether `emoji` is its shape, or failing that its hero or its goal. Less is nearer.
    pub(crate) fn kinship(&self, emoji: &'static Emoji) -> Option<usize> {
        [self.shape, self.pictures[0].emoji(), self.pictures[1].emoji()].iter().position(|own| *own == Some(emoji))
    }
}
