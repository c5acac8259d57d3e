//! Sight lines: placing the fewest obstacles so that no watcher sees a target.

mod gaps;
mod matching;
mod plan;
mod verify;

pub use plan::{Plan, SightLine, Status};

use crate::{
    control::Control,
    error::Result,
    graph::Places,
    map::{Map, Terrain},
    pos::Pos,
};

/// The rules of sight and building, and the solver for them.
///
/// A watcher sees any distance along its row and its column, through people, up to a wall or an
/// obstacle. An obstacle may go on any floor that holds no piece and no end.
///
/// ```
/// use hedgerow::{Map, Pos, Shield, Status};
///
/// let room = Map::read(".T.\nT.S\n.S.")?;
/// let plan = Shield::new().solve(&room)?;
/// assert_eq!(plan.status(), Status::Optimal);
/// assert_eq!(plan.obstacles(), [Pos::new(1, 1)]);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shield {}

impl Shield {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fewest obstacles that hide every target, with a proof; or the pairs that nothing can part.
    pub fn solve(&self, map: &Map) -> Result<Plan> {
        self.solve_with(map, &Control::new())
    }

    /// Like [`solve`](Self::solve), with progress and cancellation.
    pub fn solve_with(&self, map: &Map, control: &Control) -> Result<Plan> {
        gaps::solve(map, control)
    }

    /// Whether exactly `count` obstacles can be placed so that no target is seen. With 3, this is
    /// the question of Baekjoon problem 18428.
    pub fn can_hide_with_exactly(&self, map: &Map, count: u64) -> Result<bool> {
        let plan = self.solve(map)?;
        let spaces = map.floor.ones().filter(|&node| is_buildable(map, map.frame.pos(node)));
        Ok(plan.count().is_some_and(|fewest| fewest <= count) && spaces.count() as u64 >= count)
    }
}

fn is_buildable(map: &Map, pos: Pos) -> bool {
    map.terrain(pos) == Terrain::Floor && map.piece(pos).is_none() && !map.is_end(pos)
}
