//! What an operation knows of the front that runs it.

use std::path::Path;

use super::settings::describe::{Front, Setting};
use crate::base::{
    control::Control,
    error::{Error, Result},
    hint::Message,
    rng,
};

/// Where a file goes when it is given no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Pipe,
    Terminal {
        has_color: bool,
    },
    /// Back to a program.
    Memory,
}

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub front: Front,
    pub control: &'a Control,
    /// Where relative paths begin. `None` where there are no files.
    pub folder: Option<&'a Path>,
    pub sink: Sink,
    /// The seed for work that is given none, where the library cannot draw one.
    pub fresh_seed: Option<u64>,
    /// The front can run the work again in a build with more features.
    pub has_fuller_build: bool,
    /// A setting as the user writes it, perhaps with the value that it was given.
    pub spell: fn(&Setting, Option<&str>) -> String,
    /// Takes each note as soon as it is known.
    pub tell: &'a dyn Fn(Message),
}

impl Caller<'_> {
    pub(super) fn tell_all(&self, notes: impl IntoIterator<Item = Message>) {
        notes.into_iter().for_each(self.tell);
    }

    pub(super) fn seed(&self, given: Option<u64>) -> u64 {
        given.or(self.fresh_seed).unwrap_or_else(rng::fresh_seed)
    }

    pub(super) fn is_at_a_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal { .. })
    }

    /// Refuses to send `what`, which is binary, to a terminal.
    pub(super) fn check_takes_binary(&self, what: impl std::fmt::Display) -> Result<()> {
        if self.is_at_a_terminal() {
            return Err(Error::usage(format!("{what} is binary, so it is not sent to a terminal"))
                .hint("output", "write a file")
                .advice("use a pipe"));
        }
        Ok(())
    }
}
