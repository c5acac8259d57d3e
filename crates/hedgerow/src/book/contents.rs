//! What went into a book.

use crate::{analyze::difficulty::Difficulty, recipe::Recipe};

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

    /// Its level.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of_effort(self.effort)
    }
}
