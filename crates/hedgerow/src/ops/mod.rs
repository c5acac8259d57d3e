//! The operations that every front offers. Each is a struct of described settings, one `run` and one report.
//!
//! A front turns what its user gave into [`Argument`]s, and shows the report and the notes. It knows no setting by
//! name. The command chains the structs, and the packages go through `call`.
//!
//! This module serves Hedgerow's own fronts, and may change in any release.
#![allow(missing_docs)]

mod analyze;
#[cfg(feature = "book")]
mod book;
mod call;
mod caller;
mod check;
#[cfg(feature = "dataset")]
mod collect;
mod dataset;
#[cfg(feature = "book")]
mod design;
mod draw;
mod edit;
mod environment;
mod figure;
mod gait;
mod generate;
mod guard;
mod look;
mod matching;
mod maze;
mod names;
#[cfg(feature = "book")]
mod plan;
mod playing;
mod read;
mod scenario;
mod settings;
mod shield;
mod solve;
mod timed;
mod topic;
mod turn;
mod views;

#[cfg(feature = "dataset")]
pub use self::collect::Collecting;
pub use self::{
    analyze::Measuring,
    call::{Findings, Reply, call, reports_throughout},
    caller::{Caller, Sink},
    check::{Checked, Checking, MarkedAnswers},
    dataset::Batching,
    draw::Rendering,
    environment::{Environment, environments},
    figure::{Facts, Figure},
    gait::Stepping,
    generate::Generating,
    guard::Guarding,
    look::{Colors, Look, Sheet},
    names::{choices, key_for_hint, operations},
    playing::{Locating, Probe, Walking, step_towards},
    read::Reading,
    scenario::Replaying,
    settings::{
        apart::check_apart,
        describe::{Front, Kind, Setting},
        files::recipe,
        parse::{Settings, check_together},
        value::{Argument, Matrix, Numbers, Value},
    },
    shield::{Judging, Rules, Shielding, Vision, rules_of},
    solve::Solving,
    views::{DistanceField, Viewpoint},
};
#[cfg(feature = "book")]
pub use self::{
    book::Publishing,
    design::{BookDesign, SectionDesign},
};
pub use crate::{
    base::error::counted,
    dataset::arrays::NamedArray,
    env::{Ending, Worlds},
    model::links::LinkSign,
    puzzle::notation::{Notation, PuzzleToken, TokenKind},
};
