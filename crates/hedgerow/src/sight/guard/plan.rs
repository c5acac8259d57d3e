//! Where to put watchers.

use super::rules::Watch;
use crate::{
    base::pos::Pos,
    model::map::{Map, gaze::Gaze, rules::Sight},
    sight::{eyesight::Eyesight, plan::Status},
};

/// Where to put watchers, and why no fewer will do; or why there is no way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuardPlan {
    pub(super) status: Status,
    pub(super) watchers: Vec<(Pos, Gaze)>,
    pub(super) cost: u64,
    /// Of the cost, unless the aim was to see the most.
    pub(super) lower_bound: Option<u64>,
    pub(super) upper_bound: Option<u64>,
    pub(crate) watched: Watch,
    pub(crate) wanted: u64,
    pub(super) unseen: Vec<Pos>,
    pub(crate) eyesight: Eyesight,
    pub(super) map: Map,
}

impl GuardPlan {
    /// What is known about the plan.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The rule of sight under which it holds.
    pub fn sight(&self) -> Sight {
        self.eyesight.sight
    }

    /// The watchers to place, in reading order. Those that stood already are not among them.
    pub fn watchers(&self) -> &[(Pos, Gaze)] {
        &self.watchers
    }

    /// Their number, or `None` when there is no plan.
    pub fn count(&self) -> Option<u64> {
        matches!(self.status, Status::Optimal | Status::Feasible).then_some(self.watchers.len() as u64)
    }

    /// Their total cost, which is their number unless costs were given.
    pub fn cost(&self) -> Option<u64> {
        self.count().map(|_| self.cost)
    }

    /// A cost that no plan can beat. It is `None` when no plan is possible, and when the aim was to see the most.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// How many of the tiles that were to be seen are, or `None` when there is no plan.
    pub fn seen(&self) -> Option<u64> {
        self.count().map(|_| self.wanted - self.unseen.len() as u64)
    }

    /// For a partial plan, a number of seen tiles that no plan can beat.
    pub fn upper_bound(&self) -> Option<u64> {
        self.upper_bound
    }

    /// The tiles that too few watchers see, in reading order. Without a plan, those that no watchers could see.
    pub fn unseen(&self) -> &[Pos] {
        &self.unseen
    }

    /// The map with the watchers on it, which remembers the rule of sight.
    pub fn map(&self) -> &Map {
        &self.map
    }
}
