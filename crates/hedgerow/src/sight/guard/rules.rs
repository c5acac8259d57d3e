//! What the watchers who are placed have to see, and where they may stand.

use std::time::Duration;

use crate::{
    base::{
        control::Control,
        error::Result,
        memory,
        names::{named_enum, optional_setters},
        pos::Pos,
    },
    graph::Places,
    model::{
        costs::Costs,
        map::{Map, Piece, Terrain, gaze::Gaze, rules::Sight},
    },
    sight::{Shield, eyesight::Eyesight, stands::stands},
};

/// A watcher with a cone faces one of the eight points of the compass.
const FACINGS: u32 = 8;

named_enum! {
    /// What has to be seen.
    pub enum Watch as "thing to watch" {
        /// Every tile that can be stood on.
        Floor = "floor",
        /// The targets.
        Targets = "targets",
    }
}

named_enum! {
    /// Where a watcher may be placed.
    #[derive(Default)]
    pub enum GuardPlaces as "place" {
        /// On any plain floor.
        #[default]
        Anywhere = "anywhere",
        /// Beside a wall.
        Walls = "walls",
        /// Where two walls meet.
        Corners = "corners",
    }
}

/// The rules for placing watchers, and the solver for them.
///
/// A watcher may go on any plain floor that holds no piece and no end, and that no patrol walks over. It sees its own tile.
/// The map's own watchers count too, unless they walk or turn.
///
/// ```
/// use hedgerow::{Guard, Map, Sight, Status};
///
/// let rooms = Map::read("...#...\n...#...")?;
/// let plan = Guard::new().sight(Sight::Any).solve(&rooms)?;
/// assert_eq!((plan.status(), plan.count()), (Status::Optimal, Some(2)));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// Its rules of sight, costs, time and partial plans are used.
    pub(crate) shield: Shield,
    watch: Option<Watch>,
    places: Option<GuardPlaces>,
    twice: bool,
}

/// Setters that are those of a [`Shield`].
macro_rules! shared_setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $name: $type) -> Self {
            Self { shield: self.shield.$name($name), ..self }
        }
    )+};
}

impl Guard {
    /// The map's [own rule of sight](Map::sight), all round and at any distance.
    pub fn new() -> Self {
        Self::default()
    }

    shared_setters! {
        /// The rule by which watchers see.
        sight: impl Into<Option<Sight>>,
        /// The greatest distance that is seen, in tiles.
        range: impl Into<Option<f64>>,
        /// The degrees that each watcher sees. It then faces one of the eight points of the compass.
        cone: impl Into<Option<u32>>,
        /// Aims for the least total cost, not the fewest watchers. A tile whose cost is infinite gets none.
        costs: impl Into<Option<Costs>>,
        /// Sees all that can be seen, and lists the rest.
        partial: bool,
        /// Sees the most with so many watchers, or with costs for so much.
        best: impl Into<Option<u32>>,
        /// How long to search for a better plan, or for the proof. The default is 10 seconds.
        time_limit: impl Into<Option<Duration>>,
        /// Reports progress to `control`, which can also stop the work.
        control: &Control,
    }

    optional_setters! {
        /// What has to be seen. The default is the targets, or the floor of a map that has none.
        watch: Watch,
        /// Where watchers may be placed.
        places: GuardPlaces,
    }

    /// Has each tile seen by two watchers.
    #[must_use]
    pub fn twice(mut self, twice: bool) -> Self {
        self.twice = twice;
        self
    }

    /// These rules, and where they are open those of `map`. A watcher who may stray cannot be relied on, so none roams.
    pub(super) fn on(&self, map: &Map) -> Self {
        let has_targets = map.all(Piece::Target).next().is_some();
        let watch = self.watch.or(Some(if has_targets { Watch::Targets } else { Watch::Floor }));
        Self { shield: self.shield.on(map).roam(0), watch, ..self.clone() }
    }

    pub(super) fn watched(&self) -> Watch {
        self.watch.unwrap_or(Watch::Floor)
    }

    /// The watchers who have to see each tile.
    pub(super) fn need(&self) -> u32 {
        1 + u32::from(self.twice)
    }

    pub(super) fn eyesight(&self, map: &Map) -> Eyesight {
        self.shield.eyesight(map)
    }

    /// The tiles that are to be seen, in reading order.
    pub(super) fn wanted(&self, map: &Map) -> Result<Vec<Pos>> {
        match self.watched() {
            Watch::Targets => memory::collect(map.all(Piece::Target)),
            Watch::Floor => memory::collect(map.open_floor()?.ones().map(|node| map.frame.pos(node))),
        }
    }

    /// The tiles on which a watcher may be placed, in reading order.
    pub(super) fn posts(&self, map: &Map) -> Result<Vec<Pos>> {
        let mut free = map.open_floor()?;
        let walked = stands(map, self.eyesight(map), &self.shield.control)?.into_iter().map(|stand| stand.at);
        walked.for_each(|pos| free.clear(map.node(pos)));
        let is_allowed = |&pos: &Pos| {
            let is_wall = |way| map.terrain(pos.moved(way)) == Terrain::Wall;
            let [across, down] = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]].map(|ways| ways.into_iter().any(is_wall));
            (map.terrain(pos) == Terrain::Floor && map.piece(pos).is_none() && !map.is_end(pos))
                && self.shield.costs_on(map).is_none_or(|costs| !costs.forbids(pos))
                && match self.places.unwrap_or_default() {
                    GuardPlaces::Anywhere => true,
                    GuardPlaces::Walls => across || down,
                    GuardPlaces::Corners => across && down,
                }
        };
        memory::collect(free.ones().map(|node| map.frame.pos(node)).filter(is_allowed))
    }

    /// The ways in which a watcher may look from its post.
    pub(super) fn gazes(&self) -> Vec<Gaze> {
        let usual = self.shield.given.usual;
        match usual.cone.filter(|&cone| cone < 360) {
            Some(_) => (0..FACINGS).map(|point| usual.facing(point * 360 / FACINGS)).collect(),
            None => vec![usual.cone(None)],
        }
    }

    pub(super) fn cost(&self, map: &Map, pos: Pos) -> u64 {
        self.shield.costs_on(map).map_or(1, |costs| costs.at(pos) as u64)
    }
}
