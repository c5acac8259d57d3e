//! Which part of a data set a maze belongs to.

use std::str::FromStr;

use crate::base::{
    error::{Error, Result, quoted},
    names::named_enum,
};

named_enum! {
    /// One of the parts of a split.
    pub enum SplitPart as "part of a split" {
        /// For learning.
        Train = "train",
        /// For choosing among models.
        Validation = "validation",
        /// Held out until the end.
        Test = "test",
    }
}

/// The shares of train, validation and test. It parses from `80,10,10`, or from `80,20` for train and test alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    train: u32,
    validation: Option<u32>,
}

impl Split {
    /// What the environments hold out.
    pub(crate) const USUAL: Self = Self { train: 80, validation: Some(10) };

    /// Shares in percent, which must add up to 100.
    pub fn new(train: u32, validation: u32, test: u32) -> Result<Self> {
        match [train, validation, test].map(u64::from).iter().sum::<u64>() {
            100 => Ok(Self { train, validation: Some(validation) }),
            sum => Err(Error::usage(format!("the shares add up to {sum}; make it 100, as in 80,10,10"))),
        }
    }

    /// The same with no part for validation.
    pub fn in_two(train: u32, test: u32) -> Result<Self> {
        Self::new(train, 0, test).map(|split| Self { validation: None, ..split })
    }

    #[cfg(feature = "dataset")]
    pub(super) fn parts(self) -> Vec<SplitPart> {
        SplitPart::ALL
            .iter()
            .copied()
            .filter(|&part| part != SplitPart::Validation || self.validation.is_some())
            .collect()
    }

    /// The part of the maze with this hash.
    pub(crate) fn part_of(self, fingerprint: u128) -> SplitPart {
        match (fingerprint % 100) as u32 {
            percent if percent < self.train => SplitPart::Train,
            percent if percent < self.train + self.validation.unwrap_or(0) => SplitPart::Validation,
            _ => SplitPart::Test,
        }
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').map(|share| share.trim().parse().ok()).collect::<Vec<_>>()[..] {
            [Some(train), Some(validation), Some(test)] => Self::new(train, validation, test),
            [Some(train), Some(test)] => Self::in_two(train, test),
            _ => Err(Error::usage(format!(
                "{} is no split; give train and test, as in 80,20, or validation too, as in 80,10,10",
                quoted(text)
            ))),
        }
    }
}
