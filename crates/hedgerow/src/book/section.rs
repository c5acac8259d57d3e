//! What the mazes of one part of a book are to be like.

use std::{fmt, str::FromStr};

use crate::{
    analyze::difficulty::Difficulty,
    base::{
        error::{Error, Result, quoted},
        names,
        names::optional_setters,
    },
    generate::{Algorithm, ends::Ends},
    grid::{kinds::GridKind, mask::Mask, shape::Shape},
};

const DEFAULT_COUNT: u32 = 20;

/// A range of difficulty, with both ends included. It parses from `2..8`, or `5` for one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Levels {
    pub(super) first: Difficulty,
    pub(super) last: Difficulty,
}

impl Levels {
    /// The levels from `first` to `last`.
    pub fn new(first: u32, last: u32) -> Result<Self> {
        let levels = Self { first: Difficulty::new(first)?, last: Difficulty::new(last)? };
        if first > last {
            return Err(Error::usage(format!("the levels of a section rise; write {last}..{first}")));
        }
        Ok(levels)
    }

    pub(super) fn each(self) -> impl Iterator<Item = Difficulty> {
        (self.first.level()..=self.last.level()).flat_map(Difficulty::new)
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

impl FromStr for Levels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots)).unwrap_or((text, text));
        let levels = first.trim().parse().ok().zip(last.trim().parse().ok());
        let malformed = || Error::usage(format!("{} is no range of levels; write it like 2..8, or 5", quoted(text)));
        levels.ok_or_else(malformed).and_then(|(first, last)| Self::new(first, last))
    }
}

/// The outline of a maze in a book. It parses from the name of a [`Shape`], or `none`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// The whole grid: a rectangle, or a circle.
    None,
    /// A built-in outline.
    Shape(Shape),
    /// An outline of the user's own, scaled to suit the level.
    Mask(Mask),
}

impl FromStr for Outline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        let known: Vec<_> = Shape::ALL.iter().map(|shape| shape.name()).chain(["none"]).collect();
        text.parse().map(Self::Shape).map_err(|_| names::unknown("shape", text, &known))
    }
}

/// A run of mazes that get harder. Grids, outlines and algorithms vary, unless they are narrowed.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub(super) title: Option<String>,
    count: Option<u32>,
    pub(super) difficulty: Option<Levels>,
    per_page: Option<u32>,
    pub(super) braid: Option<u32>,
    pub(super) weave: Option<u32>,
    pub(super) winding: Option<u32>,
    pub(super) ends: Option<Ends>,
    pub(super) reveals: Vec<Mask>,
    pub(super) grids: Vec<GridKind>,
    pub(super) outlines: Vec<Outline>,
    pub(super) algorithms: Vec<Algorithm>,
}

impl Section {
    /// Twenty mazes, one to a page, from level 2 to level 7 or the highest below it that fits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the section, on a page of its own and at the foot of its pages.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    optional_setters! {
        /// The number of mazes.
        count: u32,
        /// The levels, over which the mazes are spread evenly.
        difficulty: Levels,
        /// Mazes on a page: 1, 2, 4 or 6.
        per_page: u32,
        /// Opens this many dead ends in a hundred into loops.
        braid: u32,
        /// Tries a crossing in this many of a hundred cells that could take one. The grids are then square.
        weave: u32,
        /// How much designed routes wander, from 0 to 100. By default it suits the level and the paper.
        winding: u32,
        /// Where the mazes start and end. By default that varies.
        ends: Ends,
    }

    /// Adds pictures to hide. The last mazes of the section are one for each, whose route
    /// draws the picture.
    #[must_use]
    pub fn reveal(mut self, pictures: impl IntoIterator<Item = Mask>) -> Self {
        self.reveals.extend(pictures);
        self
    }

    /// Adds to the grids that may be used.
    #[must_use]
    pub fn grids(mut self, grids: impl IntoIterator<Item = GridKind>) -> Self {
        self.grids.extend(grids);
        self
    }

    /// Adds to the outlines that may be used.
    #[must_use]
    pub fn outlines(mut self, outlines: impl IntoIterator<Item = Outline>) -> Self {
        self.outlines.extend(outlines);
        self
    }

    /// Adds to the algorithms that may be used.
    #[must_use]
    pub fn algorithms(mut self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        self.algorithms.extend(algorithms);
        self
    }

    /// This section, with what it leaves open taken from `other`.
    pub(super) fn or(&self, other: &Self) -> Self {
        fn either<T: Clone>(own: &[T], other: &[T]) -> Vec<T> {
            if own.is_empty() { other } else { own }.to_vec()
        }
        Self {
            title: self.title.clone().or_else(|| other.title.clone()),
            count: self.count.or(other.count),
            difficulty: self.difficulty.or(other.difficulty),
            per_page: self.per_page.or(other.per_page),
            braid: self.braid.or(other.braid),
            weave: self.weave.or(other.weave),
            winding: self.winding.or(other.winding),
            ends: self.ends.or(other.ends),
            reveals: either(&self.reveals, &other.reveals),
            grids: either(&self.grids, &other.grids),
            outlines: either(&self.outlines, &other.outlines),
            algorithms: either(&self.algorithms, &other.algorithms),
        }
    }

    pub(super) fn mazes(&self) -> usize {
        self.count.unwrap_or(DEFAULT_COUNT) as usize
    }

    pub(super) fn on_a_page(&self) -> usize {
        self.per_page.unwrap_or(1) as usize
    }

    pub(super) fn check(&self) -> Result<()> {
        for (name, percent) in [("braid", self.braid), ("weave", self.weave), ("winding", self.winding)] {
            if let Some(percent @ 101..) = percent {
                return Err(
                    Error::usage(format!("{name} is a percentage, which {percent} is not")).hint(name, "give 0 to 100")
                );
            }
        }
        match (self.mazes(), self.on_a_page()) {
            (0, _) => Err(Error::usage("a count of 0 leaves nothing to print; give 1 or more")),
            (count, _) if count < self.reveals.len() => {
                Err(Error::usage("there are more pictures to hide than mazes").hint("count", "raise the count"))
            }
            (_, 1 | 2 | 4 | 6) => Ok(()),
            (_, other) => Err(Error::usage(format!("a page holds 1, 2, 4 or 6 mazes, not {other}; choose one"))),
        }
    }
}
