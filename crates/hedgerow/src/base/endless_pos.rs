//! A position in an endless maze.

use std::{fmt, str::FromStr};

use super::error::{Error, Result, quoted};

/// The column and the row of a cell of an [`Endless`](crate::recipe::endless::Endless) maze. It parses from `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EndlessPos {
    x: i64,
    y: i64,
}

impl EndlessPos {
    /// `x` grows to the east, and `y` to the south.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The column.
    pub const fn x(self) -> i64 {
        self.x
    }

    /// The row.
    pub const fn y(self) -> i64 {
        self.y
    }
}

impl fmt::Display for EndlessPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for EndlessPos {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().replace('_', "").parse().ok();
        let pair = text.trim_matches(['(', ')', '[', ']']).split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
        pair.map(|(x, y)| Self { x, y }).ok_or_else(|| {
            Error::usage(format!(
                "{} is no place; write X,Y in whole numbers from {} to {}",
                quoted(text),
                i64::MIN,
                i64::MAX
            ))
        })
    }
}
