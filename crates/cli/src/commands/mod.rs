//! A file for each command: the operations that it chains, and what it prints.

mod analyze;
#[cfg(feature = "book")]
mod book;
mod check;
mod convert;
#[cfg(feature = "dataset")]
mod dataset;
mod generate;
#[cfg(feature = "guards")]
mod guard;
mod manual;
mod shield;
mod solve;

use crate::invocation::Verb;

pub const ALL: &[Verb] = &[
    generate::GENERATE,
    solve::SOLVE,
    shield::SHIELD,
    #[cfg(feature = "guards")]
    guard::GUARD,
    check::CHECK,
    analyze::ANALYZE,
    convert::CONVERT,
    #[cfg(feature = "book")]
    book::BOOK,
    #[cfg(feature = "dataset")]
    dataset::DATASET,
    #[cfg(feature = "play")]
    crate::play::PLAY,
    manual::COMPLETIONS,
    manual::MAN,
];
