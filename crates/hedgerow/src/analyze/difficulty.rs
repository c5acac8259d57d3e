//! The ten bands of effort.

use std::{fmt, ops::Range, str::FromStr};

use crate::base::error::{Error, Result, quoted};

/// The least effort of each level, each 1.5 to 2 times the last, and a nominal top for level 10.
const BANDS: [u64; 11] = [0, 35, 68, 125, 210, 335, 530, 840, 1350, 2150, 3000];

/// Below this a maze is hardly a puzzle, so none is made on request.
const LEAST_WORTHWHILE: u64 = 14;

/// A level from 1, a four-year-old's first maze, to 10, the hardest that fits an A4 page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(u8);

impl Difficulty {
    /// The difficulty of a level from 1 to 10.
    pub fn new(level: u32) -> Result<Self> {
        match level {
            1..=10 => Ok(Self(level as u8)),
            _ => Err(not_a_level(&level.to_string())),
        }
    }

    /// The level, from 1 to 10.
    pub fn level(self) -> u32 {
        self.0.into()
    }

    /// The band of an effort counted in cells.
    pub(crate) fn of_effort(effort: u64) -> Self {
        Self(BANDS[..10].partition_point(|&least| least <= effort) as u8)
    }

    /// The efforts to aim for when making a maze of this level.
    pub(crate) fn efforts(self) -> Range<u64> {
        BANDS[usize::from(self.0) - 1].max(LEAST_WORTHWHILE)..BANDS[usize::from(self.0)]
    }
}

fn not_a_level(text: &str) -> Error {
    Error::usage(format!("{} is not a difficulty; give a level from 1 to 10", quoted(text)))
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.trim().parse().map_err(|_| not_a_level(text))?)
    }
}
