//! The rule that makes a maze or a dungeon a puzzle, as data. The folder `puzzle` gives it its meaning.

use crate::base::{
    error::{Error, Result},
    names::named_enum,
    pos::Pos,
};

named_enum! {
    /// What a puzzle asks of its solver, besides finding the way.
    pub enum PuzzleKind as "kind of puzzle" {
        /// Follow labels in order.
        Sequence = "sequence",
        /// At each fork take the way with the right answer.
        Sums = "sums",
        /// Gather every item on the way to the goal.
        Collect = "collect",
        /// Fetch each key before its gate.
        Keys = "keys",
        /// Obey one-way passages.
        Arrows = "arrows",
        /// Never turn left or back.
        NoLeftTurn = "no-left-turn",
        /// Slide until a wall is in the way.
        Ice = "ice",
        /// Jump as far as the cell's number says.
        Jump = "jump",
    }
}

/// Refuses puzzles in a build without them. Behind this check, the linker leaves them out.
#[inline]
pub(crate) fn check_built_in() -> Result<()> {
    if cfg!(feature = "puzzles") { Ok(()) } else { Err(Error::left_out("puzzles")) }
}

impl PuzzleKind {
    /// The error for something that would lose the rule.
    pub(crate) fn lost_in(self, what: &str) -> Error {
        Error::usage(format!("{what} has no place for the rule of this {self} puzzle"))
    }

    /// Whether it needs squares, and has walls of its own in place of those of an algorithm.
    pub(crate) fn is_on_squares(self) -> bool {
        matches!(self, Self::NoLeftTurn | Self::Ice | Self::Jump)
    }

    /// Whether it is a plain maze with something to learn on the way.
    pub(crate) fn is_a_lesson(self) -> bool {
        matches!(self, Self::Sequence | Self::Sums)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub at: Pos,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub at: Pos,
    pub text: String,
    pub answer: String,
}

/// Locks whose keys lie in one place have one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub key: Pos,
    pub gate: Pos,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// With no order, the labels only show.
    Sequence {
        labels: Vec<Label>,
        order: Vec<String>,
    },
    /// Each label is an answer to a question in the next cell.
    Sums {
        questions: Vec<Question>,
        labels: Vec<Label>,
    },
    Collect {
        items: Vec<Pos>,
    },
    Keys {
        locks: Vec<Lock>,
    },
    /// From the first cell of each to the second.
    Arrows {
        one_way: Vec<[Pos; 2]>,
    },
    NoLeftTurn,
    Ice,
    /// Row by row.
    Jump {
        numbers: Vec<Vec<u32>>,
    },
}

impl Rule {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Sequence { .. } => PuzzleKind::Sequence,
            Self::Sums { .. } => PuzzleKind::Sums,
            Self::Collect { .. } => PuzzleKind::Collect,
            Self::Keys { .. } => PuzzleKind::Keys,
            Self::Arrows { .. } => PuzzleKind::Arrows,
            Self::NoLeftTurn => PuzzleKind::NoLeftTurn,
            Self::Ice => PuzzleKind::Ice,
            Self::Jump { .. } => PuzzleKind::Jump,
        }
    }

    /// Every place that it names.
    pub fn places(&self) -> Vec<Pos> {
        let of = |labels: &[Label]| labels.iter().map(|label| label.at).collect::<Vec<_>>();
        match self {
            Self::Sequence { labels, .. } => of(labels),
            Self::Sums { questions, labels } => {
                questions.iter().map(|question| question.at).chain(of(labels)).collect()
            }
            Self::Collect { items } => items.clone(),
            Self::Keys { locks } => locks.iter().flat_map(|lock| [lock.key, lock.gate]).collect(),
            Self::Arrows { one_way } => one_way.concat(),
            Self::NoLeftTurn | Self::Ice | Self::Jump { .. } => Vec::new(),
        }
    }
}

/// The places of the keys, each once, in the order of their letters.
pub(crate) fn keys_of(locks: &[Lock]) -> Vec<Pos> {
    let mut keys = Vec::new();
    for lock in locks {
        if !keys.contains(&lock.key) {
            keys.push(lock.key);
        }
    }
    keys
}
