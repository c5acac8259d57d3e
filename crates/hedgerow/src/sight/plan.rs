//! The answer to a shielding problem, with its witness.

use super::{
    board::Board,
    eyesight::{Eyesight, SightLine},
};
use crate::{
    base::{error::Result, names::named_enum, pos::Pos},
    model::map::{
        Map, Piece,
        rules::{CoverRules, Sight},
    },
};

named_enum! {
    /// What is known about a plan.
    pub enum Status as "status" {
        /// The plan does what was asked, and it is proven that none is better.
        Optimal = "optimal",
        /// The plan does what was asked, but time ran out before it was proven the best.
        Feasible = "feasible",
        /// It is proven that no plan does what was asked.
        Impossible = "impossible",
        /// Time ran out before any plan was found that keeps all the rules.
        Unknown = "unknown",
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
    pub(crate) walk: Vec<Pos>,
    pub(crate) eyesight: Eyesight,
    pub(crate) rules: CoverRules,
    /// Whether the need to leave a way had a part in the search.
    pub(crate) minds_the_way: bool,
    pub(crate) still_seen: Vec<Pos>,
    /// For a partial plan, the targets that it hides, and the most that any can.
    pub(super) hidden: Option<(u64, u64)>,
    /// Whether its status speaks of those, and not of its cost.
    pub(crate) aims_at_most: bool,
    pub(super) cost: u64,
    pub(super) bound: u64,
}

impl Plan {
    /// The plan from which the solvers start.
    pub(super) fn impossible(board: &Board<'_>, lines: Vec<SightLine>) -> Self {
        let (obstacles, proof, exposed, cost, bound) = Default::default();
        let (walk, eyesight, rules) = (board.walk.clone(), board.rules.eyesight(board.map), board.rules.given);
        let (status, minds_the_way) = (Status::Impossible, false);
        let (still_seen, hidden, aims_at_most) = Default::default();
        Self {
            status,
            obstacles,
            lines,
            proof,
            exposed,
            walk,
            eyesight,
            rules,
            minds_the_way,
            still_seen,
            hidden,
            aims_at_most,
            cost,
            bound,
        }
    }

    /// The rule of sight under which it holds.
    pub fn sight(&self) -> Sight {
        self.eyesight.sight
    }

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
        matches!(self.status, Status::Optimal | Status::Feasible).then_some(self.obstacles.len() as u64)
    }

    /// The total cost of the obstacles, which is their number unless costs were given.
    pub fn cost(&self) -> Option<u64> {
        self.count().map(|_| self.cost)
    }

    /// A cost that no plan can beat. It is `None` when no plan is possible, and when the aim was to hide the most.
    pub fn lower_bound(&self) -> Option<u64> {
        (self.status != Status::Impossible && !self.aims_at_most).then_some(self.bound)
    }

    /// For a [partial](super::Shield::partial) plan, how many targets are out of sight.
    pub fn hidden(&self) -> Option<u64> {
        self.hidden.map(|(hidden, _)| hidden)
    }

    /// For a partial plan, a number of hidden targets that no plan can beat.
    pub fn upper_bound(&self) -> Option<u64> {
        self.hidden.map(|(_, most)| most)
    }

    /// The targets that a partial plan leaves in sight, in reading order.
    pub fn still_seen(&self) -> &[Pos] {
        &self.still_seen
    }

    /// The sight lines that are open before anything is built. A line that holds a shorter one,
    /// by passing through a person, may be left out: it is cut whenever the shorter one is.
    pub fn lines(&self) -> &[SightLine] {
        &self.lines
    }

    /// As many open sight lines as there are obstacles, of which no two share a tile that can be
    /// built on. Each needs an obstacle of its own, so no fewer will do.
    ///
    /// It is always there for straight sight from like watchers, without costs or the need to keep
    /// the floor open or a way, if they stand still. Elsewhere no such lines may exist, and then it is empty.
    pub fn proof(&self) -> &[SightLine] {
        &self.proof
    }

    /// Those of the [`lines`](Self::lines) on which nothing can be built. In a partial plan, all that stay open.
    pub fn exposed(&self) -> &[SightLine] {
        &self.exposed
    }

    /// The tiles of the route that the plan hides, in reading order.
    pub fn walk(&self) -> &[Pos] {
        &self.walk
    }

    /// Places the obstacles on `map`, which then remembers the rules.
    pub fn apply(&self, map: &mut Map) -> Result<()> {
        map.from_file.rules = self.rules;
        self.obstacles.iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle)))
    }
}
