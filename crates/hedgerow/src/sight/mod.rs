//! Sight lines: placing the fewest obstacles so that no watcher sees a target.

pub(crate) mod board;
mod cover;
pub(crate) mod engines;
pub(crate) mod eyesight;
mod fov;
mod gaps;
mod general;
mod hitting;
mod matching;
pub(crate) mod open;
pub(crate) mod plan;
pub(crate) mod planning;
mod repair;
pub(crate) mod seen;
mod stands;
mod verify;
mod view;
mod walk;

use std::{sync::Arc, time::Duration};

use self::eyesight::{Eyesight, Sight};
use crate::{
    base::{control::Control, error::Result, hint::Message, memory, names::optional_setters, pos::Pos},
    graph::Places,
    model::{
        costs::Costs,
        map::{Map, Piece, gaze::Gaze},
        route::Route,
    },
    solve,
};

/// The rules of sight and building, and the solver for them.
///
/// A sight line is the segment between the centres of two tiles. A wall or an obstacle blocks it
/// when it crosses that tile's interior, and so do two walls that meet at a corner on it. People
/// block nothing. A game engine's rule of [`Sight`] takes the place of this one. An obstacle may go on any
/// plain floor that holds no piece and no end, and that no watcher walks over.
///
/// ```
/// use hedgerow::{Map, Pos, Shield, Sight, Status};
///
/// let room = Map::read("T.T\n...\nS.S")?;
/// let plan = Shield::new().sight(Sight::Any).solve(&room)?;
/// assert_eq!(plan.status(), Status::Optimal);
/// assert_eq!(plan.obstacles(), [Pos::new(0, 1), Pos::new(1, 1), Pos::new(2, 1)]);
///
/// let walkable = Shield::new().sight(Sight::Any).keep_open(true).solve(&room)?;
/// assert_eq!(walkable.status(), Status::Impossible);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shield {
    sight: Option<Sight>,
    range: Option<f64>,
    cone: Option<u32>,
    roam: Option<u32>,
    clearance: Option<u32>,
    time_limit: Option<Duration>,
    costs: Option<Arc<Costs>>,
    pub(crate) keep_open: bool,
    route: bool,
    control: Control,
}

impl Shield {
    /// Sight along rows and columns, at any distance.
    pub fn new() -> Self {
        Self::default()
    }

    optional_setters! {
        /// The rule by which watchers see.
        sight: Sight,
        /// The greatest distance that is seen, in tiles, by watchers with no [`Gaze`] that says.
        range: f64,
        /// The degrees seen by watchers who face one way or patrol, and have no cone of their own. The
        /// default is 90 for the first, and all round for a patrol.
        cone: u32,
        /// Lets each watcher stand anywhere within this many steps of its tile or its patrol.
        roam: u32,
        /// Keeps obstacles more than this many king's moves from every target, and wherever a watcher may be.
        clearance: u32,
        /// How long to search for a better plan, or for the proof. The default is 10 seconds.
        time_limit: Duration,
    }

    /// Aims for the least total cost, not the fewest obstacles.
    #[must_use]
    pub fn costs(mut self, costs: impl Into<Option<Costs>>) -> Self {
        self.costs = costs.into().map(Arc::new);
        self
    }

    /// Keeps all floor that was connected in four directions connected. The tiles on which people
    /// stand are floor too.
    #[must_use]
    pub fn keep_open(mut self, keep_open: bool) -> Self {
        self.keep_open = keep_open;
        self
    }

    /// Counts the tiles of a whole route as targets: the one drawn in the map's file, or else one from
    /// the start to a goal that can be hidden cheaply. The plan's status is then that of the route chosen, and
    /// is impossible only when no route can be hidden.
    #[must_use]
    pub fn route(mut self, route: bool) -> Self {
        self.route = route;
        self
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// The tiles that some watcher sees, in reading order.
    pub fn seen(&self, map: &Map) -> Result<Vec<Pos>> {
        self.check(map)?;
        memory::collect(seen::seen(map, self.eyesight(), &[], &self.control)?.ones().map(|node| map.frame.pos(node)))
    }

    /// The route with the fewest seen tiles, and the shortest of those, with the number that are
    /// seen. `None` when there is no way through.
    pub fn unseen_route(&self, map: &Map) -> Result<Option<(Route, u64)>> {
        self.check(map)?;
        let seen = seen::seen(map, self.eyesight(), &[], &self.control)?;
        Ok(solve::avoiding(map, &seen, &self.control)?.map(|route| {
            let count = route.positions.iter().filter(|&&pos| seen.get(map.node(pos))).count();
            (route, count as u64)
        }))
    }

    pub(super) fn costs_on(&self, map: &Map) -> Option<&Costs> {
        self.costs.as_deref()?.fitting(map.into()).ok()
    }

    /// What the user should be told about these rules on `map`: that somebody is missing, or that a
    /// rule has no effect. The wording may change.
    pub fn remarks(&self, map: &Map) -> Vec<Message> {
        let mut remarks = Vec::new();
        let gazes: Vec<_> = map.all(Piece::Watcher).filter_map(|pos| map.gaze(pos)).collect();
        if gazes.is_empty() {
            return vec![Message::new("the map has no watcher (T)")];
        }
        let is_facing =
            |&pos: &Pos| map.gaze(pos).is_some_and(|gaze| gaze.facing.is_some()) || !map.patrol(pos).is_empty();
        let facing: Vec<_> = map.all(Piece::Watcher).filter(is_facing).filter_map(|pos| map.gaze(pos)).collect();
        if self.cone.is_some() && facing.iter().all(|gaze| gaze.cone.is_some()) {
            let why =
                if !facing.is_empty() { "each watcher who faces one way has one" } else { "no watcher faces one way" };
            remarks.push(Message::new(format!("the cone has no effect, since {why}")).see("cone"));
        }
        if self.range.is_some() && gazes.iter().all(|gaze| gaze.range.is_some()) {
            remarks.push(Message::new("the range has no effect, since each watcher has one").see("range"));
        }
        if self.sight.is_some_and(Sight::is_tcod) && gazes.iter().any(|gaze| gaze.range.or(self.range) == Some(0.0)) {
            remarks.push(Message::new("a range of 0 sees nothing; for tcod's radius of 0, give no range").see("range"));
        }
        remarks
    }

    pub(crate) fn eyesight(&self) -> Eyesight {
        let usual = Gaze::new().cone(self.cone).range(self.range);
        Eyesight { sight: self.sight.unwrap_or_default(), usual, roam: self.roam.unwrap_or(0) }
    }

    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        self.eyesight().usual.checked()?;
        self.costs.iter().try_for_each(|costs| costs.fitting(map.into()).map(drop))
    }
}
