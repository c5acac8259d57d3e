//! A route in time, or the proof that there is none.

use super::{
    beat::Beat,
    search::{self, Sneaked},
    slack,
    timeline::Timeline,
};
use crate::{
    base::{bits::Bits, error::Result, memory, pos::Pos},
    graph::{Graph, Places, Walk, breadth_first::breadth_first, each},
    model::{
        map::{Map, gaze::Gaze, rules::Sight},
        route::Route,
        subject::missing_end,
    },
    sight::{Shield, check_people, eyesight::Eyesight},
};

/// The quickest way past watchers who move, with its waits. Without [`ticks`](Self::ticks), it is proven that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedRoute {
    pub(crate) positions: Vec<Pos>,
    /// The same without the waits.
    pub(crate) route: Option<Route>,
    slack: Vec<Option<u64>>,
    period: u64,
    /// Of the watchers who walk or turn.
    pub(crate) beats: Vec<Beat>,
    pub(crate) eyesight: Eyesight,
    /// Why there is no route, as a sentence.
    pub(crate) hindrance: String,
}

impl TimedRoute {
    /// The ticks that it takes, or `None` when there is no route.
    pub fn ticks(&self) -> Option<u64> {
        (self.positions.len() as u64).checked_sub(1)
    }

    /// Where the player is at each tick, from the start at tick 0 to a goal. A position that comes again is a wait.
    pub fn positions(&self) -> &[Pos] {
        &self.positions
    }

    /// The tiles that it walks over, without the waits.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// For the move that leaves each position, by how many ticks it may be late, or `None` for any number. The player stays
    /// where it is meanwhile, and later waits take up the delay.
    pub fn slack(&self) -> &[Option<u64>] {
        &self.slack
    }

    /// The ticks after which all watchers are again as they began.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The rule of sight under which it holds.
    pub fn sight(&self) -> Sight {
        self.eyesight.sight
    }

    /// For each watcher who walks or turns, in the reading order of their own tiles, where it is at `tick` and how it looks.
    pub fn watchers_at(&self, tick: u64) -> Vec<(Pos, Gaze)> {
        self.beats.iter().map(|beat| beat.stance(tick)).map(|stance| (stance.at, stance.gaze)).collect()
    }
}

impl Shield {
    /// The quickest route from the start to a goal on which the player is never caught. At each tick the player steps or
    /// waits, and each watcher moves on as its [`Timing`](crate::Timing) says. The player is caught on a tile that is seen at
    /// that tick, and on meeting or passing a watcher.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Shield, Sight};
    ///
    /// let mut lane = Map::read("##T##\nA...B\n##.##")?;
    /// lane.set_patrol(Pos::new(2, 0), &[Pos::new(2, 2)])?;
    /// let rules = Shield::new().sight(Sight::Straight).range(0.0);
    /// assert_eq!(rules.timed_route(&lane)?.ticks(), Some(4));
    /// assert_eq!(rules.range(1.0).timed_route(&lane)?.ticks(), None);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn timed_route(&self, map: &Map) -> Result<TimedRoute> {
        let (found, timeline) = self.timed_route_on(map)?;
        if map.from_file.disputed.is_none() {
            return Ok(found);
        }
        let walled = map.with_disputed_walls(&[])?;
        let holds = |other: &TimedRoute| {
            let mut steps = (1..).zip(other.positions.windows(2));
            other.ticks() == found.ticks()
                && steps.all(|(tick, step)| timeline.catcher([step[0], step[1]], tick).is_none())
        };
        match self.timed_route_on(&walled) {
            Ok((other, _)) if holds(&other) => Ok(other),
            _ => {
                self.control.check()?;
                Err(map.dispute_at(map.disputed_along(&found.positions).unwrap_or_else(|| map.first_disputed())))
            }
        }
    }

    /// The watchers of a map that can be played in time, with their common period.
    pub(crate) fn timeline<'a>(&self, map: &'a Map) -> Result<(Timeline<'a>, u64)> {
        self.check(map).and_then(|()| check_people(map, false))?;
        map.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("a timed route")))?;
        Timeline::periodic(map, self.eyesight(map), &self.control)
    }

    fn timed_route_on<'a>(&self, map: &'a Map) -> Result<(TimedRoute, Timeline<'a>)> {
        let start = map.start.ok_or_else(|| missing_end("start"))?;
        map.goals.first().ok_or_else(|| missing_end("goal"))?;
        let (timeline, period) = self.timeline(map)?;
        let Sneaked { positions, reached } = search::quickest(&timeline, period, start, &self.control)?;
        let mut tiles = positions.clone();
        tiles.dedup();
        let found = TimedRoute {
            route: (!tiles.is_empty()).then_some(Route { positions: tiles, unit: map.unit }),
            slack: slack::of(&timeline, &positions, &self.control)?,
            period,
            beats: timeline.moving().iter().map(|watch| watch.beat.clone()).collect(),
            eyesight: self.eyesight(map),
            hindrance: if positions.is_empty() {
                self.hindrance(&timeline, start, period, &reached)?
            } else {
                String::new()
            },
            positions,
        };
        Ok((found, timeline))
    }

    /// Names each watcher without whom there would be a route, unless that takes too long to find out.
    fn deciding(&self, timeline: &Timeline<'_>, start: Pos, period: u64) -> Result<Vec<String>> {
        /// Tiles times ticks times watchers: some hundredths of a second.
        const MOST_WORK: u64 = 5_000_000;
        let (map, count, mut names) = (timeline.map, timeline.watches.len() as u64, Vec::new());
        let is_quick = (map.size().area() * period.max(count)).saturating_mul(count) <= MOST_WORK;
        for home in timeline.watches.iter().map(|watch| watch.beat.home).filter(|_| is_quick) {
            let mut fewer = map.clone();
            fewer.set_piece(home, None)?;
            let (timeline, period) = Timeline::periodic(&fewer, self.eyesight(map), &self.control)?;
            if !search::quickest(&timeline, period, start, &self.control)?.positions.is_empty() {
                names.push(map.called(home));
            }
        }
        Ok(names)
    }

    /// Names the watchers who decide it, or else those at the place where the player gets nearest to a goal.
    fn hindrance(&self, timeline: &Timeline<'_>, start: Pos, period: u64, reached: &Bits) -> Result<String> {
        /// More names than this tell nothing more.
        const MOST_NAMED: usize = 3;
        let (map, floor) = (timeline.map, timeline.floor()?);
        if let Some(capture) = timeline.capture([start; 2], 0) {
            return Ok(format!("The start is no place to hide: {capture}."));
        }
        let mut goal = None;
        breadth_first(&floor, map.node(start), "Searching", &self.control, |node, _| {
            goal = goal.or(map.goals.binary_search(&floor.pos(node)).ok().map(|_| node));
        })?;
        let Some(goal) = goal else { return Ok("No way leads there, even if nobody looks.".into()) };
        let (mut far, mut nearest) = (memory::filled(floor.span(), u32::MAX)?, None);
        breadth_first(&floor, goal, "Searching", &self.control, |node, steps| {
            far[node] = steps;
            nearest = nearest.or(reached.get(node).then_some(node));
        })?;
        let nearest = nearest.unwrap_or(map.node(start));
        let beyond = each(floor.links(nearest)).map(|side| floor.next(nearest, side)).min_by_key(|&node| far[node]);
        let watches = timeline.watches.iter().filter(|watch| beyond.is_some_and(|node| watch.ever.has(node)));
        let names: Vec<_> = watches.take(MOST_NAMED).map(|watch| map.called(watch.beat.home)).collect();
        let deciding = self.deciding(timeline, start, period)?;
        if !deciding.is_empty() {
            let (nearest, names) = (floor.pos(nearest), deciding.join(", or "));
            return Ok(format!("The player gets no nearer than {nearest}. A route opens without {names}."));
        }
        let cause = if names.is_empty() { String::new() } else { format!(", for {}", names.join(" and ")) };
        Ok(format!("The player gets no nearer than {}{cause}.", floor.pos(nearest)))
    }
}
