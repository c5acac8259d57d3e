//! How long each tile is in sight, and of how many watchers.
//!
//! A tile's share is exact over the period of just those watchers who ever see it, so that a level whose rounds have nothing
//! in common can still be measured.

use super::timeline::{self, Timeline, Vigil};
use crate::{
    base::{
        error::Result,
        limits, memory,
        order::Order,
        pos::{Pos, Size},
    },
    graph::Places,
    grid::areas::areas,
    model::map::{Map, rules::Sight},
    sight::{Shield, check_people},
};

/// How exposed each tile of a map is.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    pub(crate) size: Size,
    /// Both row by row. A share is not a number where nobody can stand.
    pub(crate) shares: Vec<f64>,
    pub(crate) watchers: Vec<u32>,
    safe_spots: Vec<Vec<Pos>>,
    sight: Sight,
}

impl Exposure {
    fn index(&self, pos: Pos) -> Option<usize> {
        (pos.x < self.size.width && pos.y < self.size.height)
            .then(|| pos.y as usize * self.size.width as usize + pos.x as usize)
    }

    /// The share of the ticks, from 0 to 1, at which a player on `pos` would be caught. `None` where nobody can stand.
    pub fn share(&self, pos: Pos) -> Option<f64> {
        self.index(pos).map(|index| self.shares[index]).filter(|share| !share.is_nan())
    }

    /// How many watchers see `pos` at some tick.
    pub fn watchers(&self, pos: Pos) -> u32 {
        self.index(pos).map_or(0, |index| self.watchers[index])
    }

    /// The connected areas of floor that nobody ever sees, the largest first, each in reading order.
    pub fn safe_spots(&self) -> &[Vec<Pos>] {
        &self.safe_spots
    }

    /// The rule of sight under which it holds.
    pub fn sight(&self) -> Sight {
        self.sight
    }
}

impl Shield {
    /// How long each tile is in sight, as the watchers go their rounds.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Shield};
    ///
    /// let mut lane = Map::read("T....")?;
    /// lane.set_patrol(Pos::new(0, 0), &[Pos::new(2, 0)])?;
    /// let exposure = Shield::new().range(1.0).exposure(&lane)?;
    /// assert_eq!(exposure.share(Pos::new(3, 0)), Some(0.25));
    /// assert_eq!(exposure.safe_spots(), [[Pos::new(4, 0)]]);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn exposure(&self, map: &Map) -> Result<Exposure> {
        self.check(map).and_then(|()| check_people(map, false))?;
        let exposure = self.exposure_on(map)?;
        if map.from_file.disputed.is_none() {
            return Ok(exposure);
        }
        let other = self.exposure_on(&map.with_disputed_walls(&[])?).ok();
        let differs = |other: &Exposure, pos| {
            let [own, other] = [&exposure, other].map(|one| (one.share(pos), one.watchers(pos)));
            own != other && !map.is_disputed(pos)
        };
        self.control.check()?;
        let mut floor = map.floor.ones().map(|node| map.frame.pos(node));
        match other.is_none_or(|other| floor.any(|pos| differs(&other, pos))) {
            true => Err(map.dispute_at(map.first_disputed())),
            false => Ok(exposure),
        }
    }

    fn exposure_on(&self, map: &Map) -> Result<Exposure> {
        let (eyesight, size, mut safe) = (self.eyesight(map), map.size(), map.open_floor()?);
        let timeline = Timeline::new(map, eyesight, timeline::beats(map, eyesight, &self.control)?, &self.control)?;
        let area = size.area() as usize;
        let (mut shares, mut watchers) = (memory::filled(area, f64::NAN)?, memory::filled(area, 0)?);
        let index = |node: usize| {
            let pos = map.frame.pos(node);
            pos.y as usize * size.width as usize + pos.x as usize
        };
        safe.ones().for_each(|node| shares[index(node)] = if timeline.still.get(node) { 1.0 } else { 0.0 });
        // The tiles that only those who move can see, each with one of them.
        let mut passed = Vec::new();
        for (number, watch) in timeline.watches.iter().enumerate() {
            for node in watch.ever.nodes().filter(|&node| map.floor.get(node)) {
                watchers[index(node)] += 1;
                safe.clear(node);
                if !timeline.still.get(node) {
                    memory::push(&mut passed, (node as u32, number as u32))?;
                }
            }
        }
        passed.sort_unstable();
        let tiles = || passed.chunk_by(|a, b| a.0 == b.0);
        let watches = |tile: &[(u32, u32)]| Vec::from_iter(tile.iter().map(|own| &timeline.watches[own.1 as usize]));
        let period_of = |watches: &[&Vigil]| timeline::lcm(watches.iter().map(|watch| watch.beat.period()));
        let work = tiles().fold(0u64, |work, tile| work.saturating_add(period_of(&watches(tile))));
        if work > limits::TIMED_STATES {
            let worst = tiles().map(watches).max_by_key(|own| period_of(own)).unwrap_or_default();
            let limit = limits::TIMED_STATES / tiles().count() as u64;
            timeline::common_period(map, worst.iter().map(|watch| &watch.beat), limit)?;
        }
        let mut meter = self.control.meter("Measuring", work as usize);
        for tile in tiles() {
            let (node, watches) = (tile[0].0 as usize, watches(tile));
            let round =
                |watch: &&Vigil| Vec::from_iter((0..watch.beat.period()).map(|tick| watch.field(tick).has(node)));
            let mut is_seen = memory::filled(period_of(&watches) as usize, false)?;
            for round in watches.iter().map(round) {
                for ticks in is_seen.chunks_mut(round.len()) {
                    ticks.iter_mut().zip(&round).for_each(|(tick, &sees)| *tick |= sees);
                }
            }
            shares[index(node)] = is_seen.iter().filter(|&&is_seen| is_seen).count() as f64 / is_seen.len() as f64;
            meter.advance(is_seen.len())?;
        }
        let in_order = |mut nodes: Vec<u32>| {
            nodes.sort_unstable();
            nodes.into_iter().map(|node| map.frame.pos(node as usize)).collect()
        };
        let mut safe_spots: Vec<Vec<Pos>> = areas(&map.frame, &safe)?.into_iter().map(in_order).collect();
        safe_spots.order_by_key(|spot| (std::cmp::Reverse(spot.len()), spot[0]));
        Ok(Exposure { size, shares, watchers, safe_spots, sight: eyesight.sight })
    }
}
