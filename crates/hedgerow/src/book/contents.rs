//! What went into a book.

use super::story::Story;
use crate::{analyze::difficulty::Difficulty, grid::shape::Shape, recipe::Recipe};

/// The pages and mazes of a book that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    pub(super) pages: u32,
    pub(super) seed: u64,
    pub(super) mazes: Vec<Puzzle>,
    pub(super) notes: Vec<String>,
}

impl Contents {
    /// The number of pages in the file.
    pub fn pages(&self) -> u32 {
        self.pages
    }

    /// The seed with which this release makes the same book again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The mazes, in the order of their numbers.
    pub fn mazes(&self) -> &[Puzzle] {
        &self.mazes
    }

    /// What the user should be told. The wording may change.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// One maze of a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) page: u32,
    pub(super) recipe: Recipe,
    pub(super) effort: u64,
    pub(super) section: usize,
    pub(super) shape: Option<Shape>,
    pub(super) is_ribbon: bool,
    pub(super) hides_a_picture: bool,
    /// The child whose sheet it is.
    pub(super) name: Option<String>,
    pub(super) story: Option<Story>,
}

impl Puzzle {
    /// The page of the whole book that it is on, from 1.
    pub fn page(&self) -> u32 {
        self.page
    }

    /// The recipe that makes it alone.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Its [effort](crate::analyze::Analysis::effort).
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The caption of its story.
    pub fn caption(&self) -> Option<&str> {
        self.story.as_ref()?.caption.as_deref()
    }

    /// Its level.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of_effort(self.effort)
    }
}
