//! The answer to a shielding problem, with its witness.

use crate::{
    error::Result,
    map::{Map, Piece},
    names::named_enum,
    pos::Pos,
};

named_enum! {
    /// What is known about a plan.
    pub enum Status as "status" {
        /// The plan hides every target, and it is proven that none is cheaper.
        Optimal = "optimal",
        /// It is proven that no plan hides every target.
        Impossible = "impossible",
    }
}

/// The line from a watcher to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SightLine {
    pub(crate) watcher: Pos,
    pub(crate) target: Pos,
}

impl SightLine {
    /// The line between two tiles.
    pub fn new(watcher: Pos, target: Pos) -> Self {
        Self { watcher, target }
    }

    /// Who looks.
    pub fn watcher(self) -> Pos {
        self.watcher
    }

    /// Who is seen.
    pub fn target(self) -> Pos {
        self.target
    }
}

/// Where to put obstacles, and why no fewer will do; or why there is no way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(crate) status: Status,
    pub(crate) obstacles: Vec<Pos>,
    pub(crate) lines: Vec<SightLine>,
    pub(crate) proof: Vec<SightLine>,
    pub(crate) exposed: Vec<SightLine>,
}

impl Plan {
    /// What is known about the plan.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The tiles to build on, in reading order. Obstacles that stood already are not among them.
    pub fn obstacles(&self) -> &[Pos] {
        &self.obstacles
    }

    /// The number of obstacles, or `None` when there is no plan.
    pub fn count(&self) -> Option<u64> {
        (self.status == Status::Optimal).then_some(self.obstacles.len() as u64)
    }

    /// The total cost of the obstacles, at 1 each.
    pub fn cost(&self) -> Option<u64> {
        self.count()
    }

    /// A cost that no plan can beat, or `None` when no plan is possible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.count()
    }

    /// The sight lines that are open before anything is built. A line that holds a shorter one,
    /// by passing through a person, is left out: it is cut whenever the shorter one is.
    pub fn lines(&self) -> &[SightLine] {
        &self.lines
    }

    /// As many open sight lines as there are obstacles, of which no two share a tile that can be
    /// built on. Each needs an obstacle of its own, so no fewer will do.
    pub fn proof(&self) -> &[SightLine] {
        &self.proof
    }

    /// Those of the [`lines`](Self::lines) on which nothing can be built.
    pub fn exposed(&self) -> &[SightLine] {
        &self.exposed
    }

    /// Places the obstacles on `map`.
    pub fn apply(&self, map: &mut Map) -> Result<()> {
        self.obstacles.iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle)))
    }
}
