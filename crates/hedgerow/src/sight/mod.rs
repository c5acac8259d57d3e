//! Sight lines: the fewest obstacles that hide every target, the fewest watchers who see all, and routes in time.

pub(crate) mod board;
mod cover;
pub(crate) mod engines;
pub(crate) mod eyesight;
mod fov;
mod gaps;
mod general;
pub(crate) mod guard;
mod hitting;
mod matching;
pub(crate) mod names;
pub(crate) mod open;
mod partial;
pub(crate) mod plan;
pub(crate) mod planning;
mod repair;
mod restrictive;
pub(crate) mod seen;
mod stands;
pub(crate) mod timed;
mod verify;
mod view;
mod walk;
pub(crate) mod way;

use std::{sync::Arc, time::Duration};

use self::eyesight::Eyesight;
use crate::{
    base::{
        control::Control,
        error::{Error, Result, counted, quoted},
        hint::Message,
        memory,
        names::optional_setters,
        pos::Pos,
    },
    graph::Places,
    model::{
        costs::Costs,
        map::{
            Map, Piece,
            rules::{CoverRules, Sight},
        },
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
/// A rule that is not set here is the one that the map's cover was planned under, if it has any.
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
    pub(crate) given: CoverRules,
    /// Whether the rules that a map remembers are passed over, all but that of sight.
    pub(crate) forgets: bool,
    pub(crate) partial: bool,
    pub(crate) best: Option<u32>,
    time_limit: Option<Duration>,
    costs: Option<Arc<Costs>>,
    control: Control,
}

/// Setters for those of the rules that a map can remember.
macro_rules! rule_setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty => $($field:ident).+,)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: impl Into<Option<$type>>) -> Self {
            self.given.$($field).+ = $name.into();
            self
        }
    )+};
}

impl Shield {
    /// The map's [own rule of sight](Map::sight), at any distance.
    pub fn new() -> Self {
        Self::default()
    }

    rule_setters! {
        /// The rule by which watchers see.
        sight: Sight => sight,
        /// The greatest distance that is seen, in tiles, by watchers with no [`Gaze`](crate::Gaze) that says.
        range: f64 => usual.range,
        /// The degrees seen by watchers who face one way or patrol, and have no cone of their own. The
        /// default is 90 for the first, and all round for a patrol.
        cone: u32 => usual.cone,
        /// Lets each watcher stand anywhere within this many steps of its tile or its patrol.
        roam: u32 => roam,
        /// Keeps obstacles more than this many king's moves from every target, and wherever a watcher may be.
        clearance: u32 => clearance,
        /// Keeps all floor that was connected in four directions connected. The tiles on which people
        /// stand are floor too.
        keep_open: bool => keep_open,
        /// Whether a map that has a way from its start to a goal has to keep one. By default it does.
        keep_way: bool => keep_way,
        /// Counts the tiles of a whole route as targets: the one drawn in the map's file, or else one from
        /// the start to a goal that can be hidden cheaply. The plan's status is then that of the route chosen, and
        /// is impossible only when no route can be hidden.
        route: bool => route,
    }

    optional_setters! {
        /// How long to search for a better plan, or for the proof. The default is 10 seconds.
        time_limit: Duration,
        /// Makes a [partial](Self::partial) plan that hides the most targets with so many obstacles, or with costs for so much.
        best: u32,
    }

    /// Hides all the targets that can be hidden, with the fewest obstacles, and lists the rest as
    /// [still seen](crate::Plan::still_seen). Where hiding some rules out hiding others, it hides the most.
    #[must_use]
    pub fn partial(mut self, partial: bool) -> Self {
        self.partial = partial;
        self
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.partial || self.best.is_some()
    }

    /// Aims for the least total cost, not the fewest obstacles.
    #[must_use]
    pub fn costs(mut self, costs: impl Into<Option<Costs>>) -> Self {
        self.costs = costs.into().map(Arc::new);
        self
    }

    /// Reports progress to `control`, which can also stop the work.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    pub(crate) fn remembered_by(&self, map: &Map) -> CoverRules {
        if self.forgets { CoverRules::default() } else { map.from_file.rules }
    }

    /// These rules, and where they are open those of `map`.
    pub(crate) fn on(&self, map: &Map) -> Self {
        let rules = self.given.or(self.remembered_by(map));
        let given = CoverRules { sight: rules.sight.or(Some(map.sight())), has_costs: self.costs.is_some(), ..rules };
        Self { given, ..self.clone() }
    }

    /// The tiles that some watcher sees, in reading order.
    pub fn seen(&self, map: &Map) -> Result<Vec<Pos>> {
        self.check(map)?;
        memory::collect(seen::seen(map, self.eyesight(map), &[], &self.control)?.ones().map(|node| map.frame.pos(node)))
    }

    /// The route with the fewest seen tiles, and the shortest of those, with the number that are
    /// seen. `None` when there is no way through.
    pub fn unseen_route(&self, map: &Map) -> Result<Option<(Route, u64)>> {
        self.check(map).and_then(|()| check_people(map, false))?;
        let found = self.least_seen_route(map)?;
        let Some((route, seen)) = found.as_ref().filter(|_| map.from_file.disputed.is_some()) else { return Ok(found) };
        let other = self.least_seen_route(&map.with_disputed_walls(&[])?)?;
        match other {
            Some(other) if (other.0.steps(), other.1) == (route.steps(), *seen) && self.shows(map, &other)? => {
                Ok(Some(other))
            }
            _ => Err(map.dispute_at(map.disputed_along(&route.positions).unwrap_or_else(|| map.first_disputed()))),
        }
    }

    /// Whether just so many tiles of a route are seen.
    fn shows(&self, map: &Map, (route, count): &(Route, u64)) -> Result<bool> {
        let seen = seen::seen(map, self.eyesight(map), &[], &self.control)?;
        Ok(route.positions.iter().filter(|&&pos| seen.get(map.node(pos))).count() as u64 == *count)
    }

    fn least_seen_route(&self, map: &Map) -> Result<Option<(Route, u64)>> {
        let seen = seen::seen(map, self.eyesight(map), &[], &self.control)?;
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
        remarks.extend(remark_on_others(map));
        if let Some((&pos, fault)) = map.from_file.mistimed.first_key_value() {
            remarks.push(fault.clone().after(format_args!("the timing of {} is left out: ", map.called(pos))));
        }
        let is_facing =
            |&pos: &Pos| map.gaze(pos).is_some_and(|gaze| gaze.facing.is_some()) || !map.patrol(pos).is_empty();
        let facing: Vec<_> = map.all(Piece::Watcher).filter(is_facing).filter_map(|pos| map.gaze(pos)).collect();
        if self.given.usual.cone.is_some() && facing.iter().all(|gaze| gaze.cone.is_some()) {
            let why =
                if !facing.is_empty() { "each watcher who faces one way has one" } else { "no watcher faces one way" };
            remarks.push(Message::new(format!("the cone has no effect, since {why}")).see("cone"));
        }
        if self.given.usual.range.is_some() && gazes.iter().all(|gaze| gaze.range.is_some()) {
            remarks.push(Message::new("the range has no effect, since each watcher has one").see("range"));
        }
        remarks
    }

    pub(crate) fn eyesight(&self, map: &Map) -> Eyesight {
        let rules = self.given.or(self.remembered_by(map));
        Eyesight {
            sight: rules.sight.unwrap_or_else(|| map.sight()),
            usual: rules.usual,
            roam: rules.roam.unwrap_or(0),
        }
    }

    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        let Eyesight { sight, usual, .. } = self.eyesight(map);
        usual.checked()?;
        let mut ranges = map.gazes.values().map(|gaze| gaze.range).chain([usual.range]);
        ranges.try_for_each(|range| check_range(sight, range))?;
        self.costs.iter().try_for_each(|costs| costs.fitting(map.into())?.check_whole())
    }
}

/// Names the objects of an editor's map that were taken for nothing.
pub(crate) fn remark_on_others(map: &Map) -> Option<Message> {
    map.from_file.passed_over.first()?;
    let [watchers, targets] =
        [Piece::Watcher, Piece::Target].map(|piece| counted(map.all(piece).count() as u64, piece.name()));
    let (others, choices) = passed_over(map);
    let remark = Message::new(format!("the map has {watchers} and {targets}, and these objects are neither: {others}"));
    Some(remark.see("watcher-kinds").among(choices.clone()).see("target-kinds").among(choices))
}

/// Guards and partial plans are left out of the first download of the page.
fn check_has_guards() -> Result<()> {
    if cfg!(feature = "guards") { Ok(()) } else { Err(Error::left_out("guards")) }
}

fn check_range(sight: Sight, range: Option<f64>) -> Result<()> {
    if sight.is_tcod() && range == Some(0.0) {
        return Err(Error::usage("a range of 0 sees nothing here, and any distance in tcod")
            .hint("range", "give none, to see any distance"));
    }
    Ok(())
}

/// The kinds of object that were taken for nothing: in words, and those that can be chosen.
fn passed_over(map: &Map) -> (String, Vec<String>) {
    let kinds = &map.from_file.passed_over;
    let words: Vec<_> =
        kinds.iter().map(|kind| if kind.is_empty() { "those with no name".into() } else { quoted(kind) }).collect();
    (words.join(", "), kinds.iter().filter(|kind| !kind.is_empty()).cloned().collect())
}

/// Refuses a map whose watchers, or if it `needs_targets` whose targets, may not have been recognised.
fn check_people(map: &Map, needs_targets: bool) -> Result<()> {
    if let Some(reason) = &map.from_file.lost_people {
        return Err(Error::asking(reason.clone()));
    }
    let wanted = [Piece::Watcher, Piece::Target];
    let missing = wanted[..1 + usize::from(needs_targets)].iter().find(|&&piece| map.all(piece).next().is_none());
    match missing.filter(|_| !map.from_file.passed_over.is_empty()) {
        Some(&piece) => {
            let (kinds, choices) = passed_over(map);
            let error = Error::input(format!("no object is a {piece}, and these are of no known kind: {kinds}"));
            Err(match piece {
                Piece::Watcher => error.hint("watcher-kinds", "list those that watch"),
                _ => error.hint("target-kinds", "list those that are to be hidden"),
            }
            .among(choices)
            .advice("give them that class"))
        }
        None => Ok(()),
    }
}
