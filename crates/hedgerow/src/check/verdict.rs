//! What is found of a proposed route.

use serde_json::json;

use crate::base::{names::named_enum, pos::Pos};

named_enum! {
    /// Why an answer fails.
    pub enum FaultKind as "kind of fault" {
        /// The text is neither moves nor positions.
        Unreadable = "unreadable",
        /// The first position is not the start.
        WrongStart = "wrong-start",
        /// A step meets a wall or a piece, or leaves the grid.
        Blocked = "blocked",
        /// A position is not next to the one before it.
        Jump = "jump",
        /// Every step can be taken, but the last does not end on a goal.
        Unfinished = "unfinished",
        /// The answer is that there is no route, and there is one.
        Solvable = "solvable",
        /// No wall is in the way of a step, but the rule of the puzzle forbids it.
        Rule = "rule",
        /// In time, a watcher sees the player, or is met or passed.
        Caught = "caught",
    }
}

/// The first thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) kind: FaultKind,
    pub(super) step: u64,
    pub(super) at: Pos,
    pub(super) message: String,
}

impl Fault {
    /// What sort of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The step that cannot be taken, from 1. It is the last if the walk is unfinished, and 0 before any step.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Where the walk has got to.
    pub fn at(&self) -> Pos {
        self.at
    }

    /// The same in words. The wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// What a [`Check`](super::Check) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) reached: bool,
    pub(super) shortest: bool,
    pub(super) steps: u64,
    pub(super) fewest_steps: Option<u64>,
    pub(super) first_fault: Option<Fault>,
}

impl Verdict {
    /// Whether the answer passes: it has [`reached`](Self::reached) a goal, or says rightly that there is no route.
    pub fn correct(&self) -> bool {
        self.first_fault.is_none()
    }

    /// Whether the answer can be read, begins at the start, and takes only steps that can be taken.
    pub fn valid(&self) -> bool {
        self.first_fault.as_ref().is_none_or(|fault| fault.kind == FaultKind::Unfinished)
    }

    /// Whether it is valid and ends on a goal. It may go back on itself.
    pub fn reached(&self) -> bool {
        self.reached
    }

    /// Whether it has reached a goal, and no route is shorter.
    pub fn shortest(&self) -> bool {
        self.shortest
    }

    /// The steps in the answer, with those after a fault.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps of a shortest route, if there is a route.
    pub fn fewest_steps(&self) -> Option<u64> {
        self.fewest_steps
    }

    /// Why the answer fails, if it does.
    pub fn first_fault(&self) -> Option<&Fault> {
        self.first_fault.as_ref()
    }

    /// One line of JSON, with a key for each method of this and of the fault.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    pub(crate) fn to_value(&self) -> serde_json::Value {
        let fault = self.first_fault().map(|Fault { kind, step, at, message }| {
            json!({"kind": kind.name(), "step": step, "at": [at.x, at.y], "message": message})
        });
        json!({
            "correct": self.correct(), "valid": self.valid(), "reached": self.reached, "shortest": self.shortest,
            "steps": self.steps, "fewest_steps": self.fewest_steps, "first_fault": fault,
        })
    }
}
