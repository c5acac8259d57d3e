//! What went into a book.

use crate::{
    analyze::difficulty::Difficulty,
    draw::{
        style::StyleKind,
        topic::{Topic, story::Story},
    },
    grid::look::Likeness,
    model::rule::PuzzleKind,
    recipe::Recipe,
};

/// What an illustrated page shows and says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Telling {
    pub topic: Topic,
    pub story: Story,
    pub caption: Option<String>,
}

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
    pub(super) wrong_turns: u64,
    /// Unless the book's style says.
    pub(super) kind: StyleKind,
    pub(super) hides_a_picture: bool,
    /// The child whose sheet it is.
    pub(super) name: Option<String>,
    pub(super) telling: Option<Telling>,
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
        self.telling.as_ref()?.caption.as_deref()
    }

    /// The topic of its page, if that is illustrated.
    pub fn topic(&self) -> Option<&Topic> {
        Some(&self.telling.as_ref()?.topic)
    }

    /// The kind of its rule, if it has one.
    pub fn puzzle(&self) -> Option<PuzzleKind> {
        self.recipe.puzzle_kind()
    }

    /// The ways off its route that are more than two cells deep.
    pub fn wrong_turns(&self) -> u64 {
        self.wrong_turns
    }

    /// Whether it has the shape of an emoji.
    pub(super) fn is_a_character(&self) -> bool {
        self.recipe.grid().likeness().and_then(Likeness::emoji).is_some()
    }

    /// Its level.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of_effort(self.effort)
    }
}
