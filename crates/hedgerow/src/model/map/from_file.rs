//! What a map's file says beside its tiles and pieces: the rules of its cover, and what its reader was not sure of.

use std::{collections::BTreeMap, sync::Arc};

use super::rules::CoverRules;
use crate::base::{bits::Bits, hint::Message, pos::Pos};

/// It has no part in whether two maps are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct FromFile {
    pub rules: CoverRules,
    pub disputed: Option<Disputed>,
    /// The objects that were taken for nothing, by their kinds. That is empty for those with no name.
    pub passed_over: Vec<String>,
    /// Why some watchers or targets may be missing or wrong, if there is a reason.
    pub lost_people: Option<Message>,
    /// What is wrong with each timing that could not be read.
    pub mistimed: BTreeMap<Pos, Message>,
    /// What the designer calls the watcher or the target on each tile, ready for a message.
    pub names: BTreeMap<Pos, Arc<str>>,
}

impl PartialEq for FromFile {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Floor that is wall in another plausible reading of the file. An answer has to hold in both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Disputed {
    pub tiles: Bits,
    /// What would make them wall, and how to settle that.
    pub question: Message,
}
