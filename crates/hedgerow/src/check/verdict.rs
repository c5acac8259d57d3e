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
        /// A grid or a mask joins the ends, and has other marks too.
        Stray = "stray",
        /// In a drawing, a wall of the maze is gone, or one has been added.
        Altered = "altered",
    }
}

named_enum! {
    /// Another way to read an answer than the one that was asked for.
    pub enum Convention as "convention" {
        /// Positions are row and column.
        RowsFirst = "rows-first",
        /// Positions are x and y.
        XFirst = "x-first",
        /// It counts the tiles of a maze, of which a step has two.
        Tiles = "tiles",
        /// It counts the cells of the maze that a map shows.
        Cells = "cells",
        /// Positions count from 1.
        FromOne = "from-1",
    }
}

impl Convention {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::RowsFirst => "with rows first",
            Self::XFirst => "as x,y",
            Self::Tiles => "in tiles, of which each step from cell to cell has two",
            Self::Cells => "in cells, each of which is two tiles on",
            Self::FromOne => "if positions counted from 1",
        }
    }
}

/// What is found of a line that was drawn on a picture of a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawnLine {
    pub(crate) joins_ends: bool,
    pub(crate) crossing: Option<Pos>,
    pub(crate) altered: Vec<Pos>,
}

impl DrawnLine {
    /// Whether it leads from the start to a goal, even through walls.
    pub fn joins_ends(&self) -> bool {
        self.joins_ends
    }

    /// The pixel of the picture at which it first crosses a wall.
    pub fn crossing(&self) -> Option<Pos> {
        self.crossing
    }

    /// The pixel at the middle of each wall that is gone, or has been added.
    pub fn altered(&self) -> &[Pos] {
        &self.altered
    }
}

/// The first thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) step: u64,
    pub(crate) at: Pos,
    pub(crate) message: String,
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
    pub(crate) reached: bool,
    pub(crate) shortest: bool,
    pub(crate) steps: u64,
    pub(crate) fewest_steps: Option<u64>,
    pub(crate) first_fault: Option<Fault>,
    pub(crate) would_pass: Option<Convention>,
    pub(crate) drawing: Option<DrawnLine>,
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

    /// How a failed answer would have to be read to pass. That does not make it pass.
    pub fn would_pass(&self) -> Option<Convention> {
        self.would_pass
    }

    /// What else is known of an answer that was [drawn](super::Check::drawing).
    pub fn drawing(&self) -> Option<&DrawnLine> {
        self.drawing.as_ref()
    }

    /// One line of JSON, with a key for each method of this and of the fault.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    pub(crate) fn to_value(&self) -> serde_json::Value {
        let fault = self.first_fault().map(|Fault { kind, step, at, message }| {
            json!({"kind": kind.name(), "step": step, "at": [at.x, at.y], "message": message})
        });
        let pixel = |pos: &Pos| [pos.x, pos.y];
        let drawing = self.drawing().map(|DrawnLine { joins_ends, crossing, altered }| {
            json!({"joins_ends": joins_ends, "crossing": crossing.as_ref().map(pixel), "altered": Vec::from_iter(altered.iter().map(pixel))})
        });
        json!({
            "would_pass": self.would_pass.map(Convention::name), "drawing": drawing,
            "correct": self.correct(), "valid": self.valid(), "reached": self.reached, "shortest": self.shortest,
            "steps": self.steps, "fewest_steps": self.fewest_steps, "first_fault": fault,
        })
    }
}
