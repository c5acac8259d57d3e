//! What the mazes of one part of a book are to be like.

use std::{fmt, str::FromStr};

use super::ages::Ages;
use crate::{
    analyze::difficulty::Difficulty,
    art::emoji::{Emoji, is_emoji},
    base::{
        error::{Error, Result, quoted},
        limits, names,
        names::optional_setters,
    },
    draw::{
        picture::Picture,
        style::{Length, Style},
        topic::{Topic, story::Story},
    },
    generate::{Algorithm, ends::Ends},
    grid::{kinds::GridKind, look::Likeness, mask::Mask, shape::Shape},
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

pub(crate) const DEFAULT_COUNT: u32 = 20;
const DEFAULT_LEVELS: (u32, u32) = (2, 7);
/// A book for an age has a puzzle for so many mazes, unless it says otherwise.
const PUZZLE_EVERY: usize = 4;
/// From age 9 it also has floors and a cube for so many, from these turns on. A cube has few cells, so it comes early.
const FLOORS_EVERY: usize = 8;
const FIRST_FLOORS: usize = 5;
const CUBE_EVERY: usize = 40;
const FIRST_CUBE: usize = 1;
/// The grids and the floors of those, in turn.
const STACKS: [(GridKind, u32); 4] =
    [(GridKind::Square, 2), (GridKind::Square, 4), (GridKind::Hex, 2), (GridKind::Square, 3)];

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

/// The outline of a maze in a book. It parses from the name of a [`Shape`], an emoji, or `none`.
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
        if is_emoji(text) {
            let symbol = Emoji::of(text)?.symbol;
            let own = Shape::ALL.iter().find(|shape| shape.drawing() == Some(symbol));
            return own.map_or_else(|| Mask::named(text).map(Self::Mask), |&shape| Ok(Self::Shape(shape)));
        }
        let known: Vec<_> = Shape::ALL.iter().map(|shape| shape.name()).chain(["none"]).collect();
        text.parse().map(Self::Shape).map_err(|_| names::unknown("shape", text, &known))
    }
}

impl Outline {
    /// The emoji that it is the outline of.
    pub(super) fn emoji(&self) -> Option<&'static Emoji> {
        match self {
            Self::None => None,
            Self::Shape(shape) => Emoji::of(shape.character()?).ok(),
            Self::Mask(mask) => mask.likeness.as_ref().and_then(Likeness::emoji),
        }
    }
}

/// A run of mazes that get harder. Grids, outlines and algorithms vary, unless they are narrowed.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub(super) title: Option<String>,
    pub(super) count: Option<u32>,
    pub(super) ages: Option<Ages>,
    pub(super) corridor: Option<Length>,
    pub(super) names: Vec<String>,
    pub(super) texts: Vec<String>,
    pub(super) hidden_texts: Vec<String>,
    pub(super) stories: Vec<Story>,
    pub(super) topic: Option<Topic>,
    pub(super) own_pages: Vec<Picture>,
    /// Whether its mazes stand in scenes. The book settles that.
    pub(super) is_illustrated: bool,
    pub(super) difficulty: Option<Levels>,
    per_page: Option<u32>,
    pub(super) braid: Option<u32>,
    pub(super) weave: Option<u32>,
    pub(super) floors: Option<u32>,
    pub(super) winding: Option<u32>,
    pub(super) ends: Option<Ends>,
    pub(super) reveals: Vec<Mask>,
    pub(super) grids: Vec<GridKind>,
    pub(super) outlines: Vec<Outline>,
    pub(super) algorithms: Vec<Algorithm>,
    /// `None` is a plain maze.
    pub(super) puzzles: Vec<Option<PuzzleKind>>,
    pub(super) labels: Vec<Labels>,
    pub(super) sums: Vec<Sums>,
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
        /// Whom the mazes are for. What is set here besides wins over what that sets.
        ages: Ages,
        /// What all its pages are about. Without one, each illustrated page has its own.
        topic: Topic,
        /// The least clear width of a corridor. The default is 3 mm, or what suits the ages.
        corridor: Length,
        /// Mazes on a page: 1, 2, 4 or 6.
        per_page: u32,
        /// Opens this many dead ends in a hundred into loops.
        braid: u32,
        /// Tries a crossing in this many of a hundred cells that could take one. The grids are then square.
        weave: u32,
        /// Stacks each graded maze on this many floors. The grids are then square, unless others are chosen.
        floors: u32,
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

    /// Adds a sheet for each child: a maze round the name in large letters. They come first, and
    /// are all of a section that has no count.
    #[must_use]
    pub fn names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.names.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds words that are each made into a maze, at the start of the section.
    #[must_use]
    pub fn texts(mut self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.texts.extend(texts.into_iter().map(Into::into));
        self
    }

    /// Adds words to hide, as [`reveal`](Self::reveal) adds pictures.
    #[must_use]
    pub fn reveal_texts(mut self, reveal_texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.hidden_texts.extend(reveal_texts.into_iter().map(Into::into));
        self
    }

    /// Adds stories, which the mazes take in turn. Without any, they have those of their topics.
    #[must_use]
    pub fn stories(mut self, stories: impl IntoIterator<Item = Story>) -> Self {
        self.stories.extend(stories);
        self
    }

    /// Adds pages of the user's own before its puzzles.
    #[must_use]
    pub fn own_pages(mut self, own_pages: impl IntoIterator<Item = Picture>) -> Self {
        self.own_pages.extend(own_pages);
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

    /// Adds kinds of puzzle, which the mazes take in turn. `None` is a plain maze. Without any, a section for an age mixes
    /// in those that suit it.
    #[must_use]
    pub fn puzzles(mut self, puzzles: impl IntoIterator<Item = impl Into<Option<PuzzleKind>>>) -> Self {
        self.puzzles.extend(puzzles.into_iter().map(Into::into));
        self
    }

    /// Adds labels, which its sequences take in turn.
    #[must_use]
    pub fn labels(mut self, labels: impl IntoIterator<Item = Labels>) -> Self {
        self.labels.extend(labels);
        self
    }

    /// Adds kinds of sums, which its lessons take in turn.
    #[must_use]
    pub fn sums(mut self, sums: impl IntoIterator<Item = Sums>) -> Self {
        self.sums.extend(sums);
        self
    }

    /// The kinds that were asked for, outright or through their labels or sums.
    pub(super) fn asked_puzzles(&self) -> Vec<Option<PuzzleKind>> {
        let implied = [(&self.labels.len(), PuzzleKind::Sequence), (&self.sums.len(), PuzzleKind::Sums)];
        let implied = implied.into_iter().filter(|(count, _)| **count > 0).map(|(_, kind)| Some(kind));
        if self.puzzles.is_empty() { implied.collect() } else { self.puzzles.clone() }
    }

    /// The kind of the graded maze whose `turn` it is.
    pub(super) fn puzzle_at(&self, turn: usize) -> Option<PuzzleKind> {
        let asked = self.asked_puzzles();
        if !asked.is_empty() {
            return asked[turn % asked.len()];
        }
        let suited =
            self.ages.filter(|_| self.takes_any_maze() && (turn + 1).is_multiple_of(PUZZLE_EVERY))?.suited().puzzles;
        Some(suited[turn / PUZZLE_EVERY % suited.len()])
    }

    /// The grid and the floors of the graded maze whose `turn` it is, if that is to leave the flat page.
    pub(super) fn links_at(&self, turn: usize) -> Option<(GridKind, u32)> {
        self.ages.filter(|ages| {
            !ages.is_young() && self.takes_any_maze() && self.asked_puzzles().is_empty() && self.floors.is_none()
        })?;
        let floors = STACKS[turn / FLOORS_EVERY % STACKS.len()];
        (turn % CUBE_EVERY == FIRST_CUBE)
            .then_some((GridKind::Cube, 1))
            .or((turn % FLOORS_EVERY == FIRST_FLOORS).then_some(floors))
    }

    pub(super) fn has_floors(&self) -> bool {
        self.floors.is_some_and(|floors| floors > 1)
    }

    /// Whether it leaves the kind of its mazes open, and gives each a page.
    fn takes_any_maze(&self) -> bool {
        self.grids.is_empty()
            && self.outlines.is_empty()
            && self.algorithms.is_empty()
            && (self.braid, self.weave, self.winding, self.ends) == (None, None, None, None)
            && !self.has_floors()
            && self.on_a_page() == 1
    }

    /// This section, with what it leaves open taken from `other`.
    pub(super) fn or(&self, other: &Self) -> Self {
        fn either<T: Clone>(own: &[T], other: &[T]) -> Vec<T> {
            if own.is_empty() { other } else { own }.to_vec()
        }
        Self {
            title: self.title.clone().or_else(|| other.title.clone()),
            count: self.count.or(other.count),
            ages: self.ages.or(other.ages),
            corridor: self.corridor.or(other.corridor),
            names: either(&self.names, &other.names),
            texts: either(&self.texts, &other.texts),
            hidden_texts: either(&self.hidden_texts, &other.hidden_texts),
            stories: either(&self.stories, &other.stories),
            topic: self.topic.clone().or_else(|| other.topic.clone()),
            own_pages: either(&self.own_pages, &other.own_pages),
            is_illustrated: false,
            difficulty: self.difficulty.or(other.difficulty),
            per_page: self.per_page.or(other.per_page),
            braid: self.braid.or(other.braid),
            weave: self.weave.or(other.weave),
            floors: self.floors.or(other.floors),
            winding: self.winding.or(other.winding),
            ends: self.ends.or(other.ends),
            reveals: either(&self.reveals, &other.reveals),
            grids: either(&self.grids, &other.grids),
            outlines: either(&self.outlines, &other.outlines),
            algorithms: either(&self.algorithms, &other.algorithms),
            puzzles: either(&self.puzzles, &other.puzzles),
            labels: either(&self.labels, &other.labels),
            sums: either(&self.sums, &other.sums),
        }
    }

    /// Those that the user wrote.
    pub(super) fn captions(&self) -> impl Iterator<Item = &String> {
        let stories = self.stories.iter().chain(self.topic.iter().flat_map(|topic| topic.stories.iter()));
        stories.flat_map(|story| &story.caption)
    }

    pub(super) fn mazes(&self) -> usize {
        let usual = if self.names.is_empty() { DEFAULT_COUNT } else { 0 };
        self.count.map_or(self.special_count().max(usual as usize), |count| count as usize)
    }

    /// The mazes that are words or hide something.
    pub(super) fn special_count(&self) -> usize {
        self.names.len() + self.texts.len() + self.reveals.len() + self.hidden_texts.len()
    }

    pub(super) fn levels(&self) -> Result<Levels> {
        let (first, last) = self.ages.map_or(DEFAULT_LEVELS, |ages| ages.suited().levels);
        self.difficulty.map_or_else(|| Levels::new(first, last), Ok)
    }

    /// The same in a book of this style. With no ages it is illustrated unless it asks for mazes that would not suit that.
    pub(super) fn settled(mut self, style: &Style) -> Self {
        self.topic = self.topic.or_else(|| style.topic.clone());
        let is_left_open = self.grids.is_empty()
            && self.algorithms.is_empty()
            && self.outlines.iter().all(|outline| outline.emoji().is_some())
            && (self.weave, self.ends, style.kind) == (None, None, None);
        let suits_children =
            self.ages.map_or(is_left_open && self.on_a_page() <= 2 && !self.is_grown_up(), Ages::is_child);
        self.is_illustrated =
            suits_children || self.topic.is_some() || !self.stories.is_empty() || style.is_illustrated();
        self
    }

    /// Whether it is for adults, or goes past the levels of any child.
    pub(super) fn is_grown_up(&self) -> bool {
        let is_hard = self.levels().is_ok_and(|levels| levels.last.level() > Ages::Junior.suited().levels.1);
        self.ages.map_or(is_hard, |ages| !ages.is_child())
    }

    /// Whether its pages are all picture, with no heading.
    pub(super) fn is_all_picture(&self) -> bool {
        self.ages.is_some_and(Ages::is_young) && self.on_a_page() == 1
    }

    pub(super) fn on_a_page(&self) -> usize {
        self.per_page.unwrap_or(1) as usize
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (name, percent) in [("braid", self.braid), ("weave", self.weave), ("winding", self.winding)] {
            if let Some(percent @ 101..) = percent {
                return Err(
                    Error::usage(format!("{name} is a percentage, which {percent} is not")).hint(name, "give 0 to 100")
                );
            }
        }
        if self.corridor.is_some_and(|length| !length.physical || !(1.0..=100.0).contains(&length.amount)) {
            return Err(Error::usage("a corridor is from 1 to 100 mm wide").hint("corridor", "write it like 8mm"));
        }
        if let Some(name) =
            [("braid", self.braid), ("weave", self.weave)].into_iter().find(|own| own.1 > Some(0)).map(|own| own.0)
            && self.asked_puzzles().iter().any(Option::is_some)
        {
            return Err(Error::usage("a puzzle has no loops or bridges but its own").hint(name, "drop that"));
        }
        if self.floors.is_some_and(|floors| !(1..=limits::FLOORS).contains(&floors)) {
            return Err(Error::usage(format!("a maze has from 1 to {} floors", limits::FLOORS)).see("floors"));
        } else if self.has_floors() && (self.weave > Some(0) || self.asked_puzzles().iter().any(Option::is_some)) {
            return Err(Error::usage("a maze with floors has no bridges and no rule").hint("floors", "drop the floors"));
        }
        match (self.mazes(), self.on_a_page()) {
            (0, _) => Err(Error::usage("a count of 0 leaves nothing to print").hint("count", "give 1 or more")),
            (count, _) if count < self.special_count() => {
                Err(Error::usage("there are more names, words and hidden pictures than mazes")
                    .hint("count", "raise the count"))
            }
            (_, 1 | 2 | 4 | 6) => Ok(()),
            (_, other) => {
                Err(Error::usage(format!("a page holds 1, 2, 4 or 6 mazes, not {other}"))
                    .hint("per-page", "choose one"))
            }
        }
    }
}
