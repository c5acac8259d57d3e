//! One level with an agent in it.
//!
//! It is kept as the bytes of an observation, inside a margin of wall that is wide enough for a window. So a step is one
//! look-up, and an observation a copy of rows.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        error::Result,
        limits, memory,
        pos::{Pos, Size},
    },
    graph::Places,
    model::{
        map::{Map, Piece, Terrain},
        rule::{Rule, keys_of},
    },
    sight::timed::timeline::Timeline,
};

/// The actions that are steps. Where watchers move, the next one is to wait.
pub(super) const SIDES: usize = 4;

/// What a tile of an observation is. `hedgerow.gym.Tile` names the same numbers.
const FLOOR: u8 = 0;
const WALL: u8 = 1;
const GOAL: u8 = 2;
pub(super) const AGENT: u8 = 3;
const WATCHER: u8 = 4;
pub(super) const SEEN: u8 = 5;
pub(super) const HIDDEN: u8 = 6;
/// Each key is followed by its gate, and that by the next key.
const FIRST_KEY: u8 = 7;
pub(super) const LAST_GATE: u8 = FIRST_KEY + 2 * limits::ITEMS as u8 - 1;

fn is_key(tile: u8) -> bool {
    tile >= FIRST_KEY && (tile - FIRST_KEY).is_multiple_of(2)
}

pub(super) fn is_opaque(tile: u8) -> bool {
    matches!(tile, WALL | HIDDEN) || tile >= FIRST_KEY && !is_key(tile)
}

/// What a level is laid out on.
#[derive(Clone, Copy)]
pub(super) struct WorldLayout {
    /// A smaller level is padded with wall to this size.
    pub frame: Size,
    /// How far from the agent an observation goes.
    pub reach: usize,
    pub steps: u64,
}

/// How a step ends an episode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Ending {
    None,
    Arrived,
    Seen,
    OutOfTime,
}

impl Ending {
    pub const ALL: [Self; 4] = [Self::None, Self::Arrived, Self::Seen, Self::OutOfTime];

    pub fn reward(self) -> f64 {
        match self {
            Self::Arrived => 1.0,
            Self::Seen => -1.0,
            Self::None | Self::OutOfTime => 0.0,
        }
    }

    pub fn terminates(self) -> bool {
        matches!(self, Self::Arrived | Self::Seen)
    }

    pub fn truncates(self) -> bool {
        self == Self::OutOfTime
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct World {
    width: u32,
    height: u32,
    margin: usize,
    pub tiles: Vec<u8>,
    pub agent: usize,
    /// The side that a view looks to.
    #[serde(default)]
    pub facing: u8,
    steps_left: u64,
    pub ending: Ending,
    /// One for each tick of the period, from that which is shown. There are none where nobody moves.
    #[serde(default)]
    moments: VecDeque<Moment>,
}

/// What the watchers who move change at one tick.
#[derive(Clone, Deserialize, Serialize)]
struct Moment {
    /// Tiles, each with what it is changed to. While the moment is shown, that is what it was before.
    changes: Vec<(usize, u8)>,
    /// Those that they have stepped from and to.
    steps: Vec<[usize; 2]>,
}

impl World {
    pub fn new(map: &Map, seen: &[Pos], WorldLayout { frame, reach, steps }: WorldLayout) -> Result<Self> {
        let (width, height) = (map.width().max(frame.width) as usize, map.height().max(frame.height) as usize);
        let margin = reach + 1;
        let at = |pos: Pos| (pos.y as usize + margin) * (width + 2 * margin) + pos.x as usize + margin;
        let mut tiles = memory::filled((width + 2 * margin) * (height + 2 * margin), WALL)?;
        for y in 0..map.height() {
            for (x, tile) in (0..).zip(&mut tiles[at(Pos::new(0, y))..][..map.width() as usize]) {
                *tile = if map.terrain(Pos::new(x, y)) == Terrain::Wall { WALL } else { FLOOR };
            }
        }
        seen.iter().for_each(|&pos| tiles[at(pos)] = SEEN);
        map.all(Piece::Watcher).for_each(|pos| tiles[at(pos)] = WATCHER);
        for goal in map.goals().iter().map(|&goal| at(goal)) {
            tiles[goal] = if tiles[goal] == SEEN { SEEN } else { GOAL };
        }
        if let Some(Rule::Keys { locks }) = map.rule.as_deref() {
            for (tile, key) in (FIRST_KEY..).step_by(2).zip(keys_of(locks)) {
                let gates = locks.iter().filter(|lock| lock.key == key).map(|lock| (lock.gate, tile + 1));
                gates.chain([(key, tile)]).for_each(|(pos, tile)| tiles[at(pos)] = tile);
            }
        }
        let agent = at(map.start().unwrap_or_default());
        Ok(Self {
            width: width as u32,
            height: height as u32,
            margin,
            tiles,
            agent,
            facing: 1,
            steps_left: steps,
            ending: Ending::None,
            moments: VecDeque::new(),
        })
    }

    /// A world whose watchers go their rounds, which all repeat after `period`.
    pub fn timed(timeline: &Timeline<'_>, period: u64, ground: WorldLayout) -> Result<Self> {
        let (map, mut still) = (timeline.map, timeline.map.clone());
        timeline.moving().iter().try_for_each(|watch| still.set_piece(watch.beat.home, None))?;
        let seen = memory::collect(timeline.still.ones().map(|node| map.frame.pos(node)))?;
        let mut world = Self::new(&still, &seen, ground)?;
        let (margin, stride) = (world.margin, world.stride());
        let at = |pos: Pos| (pos.y as usize + margin) * stride + pos.x as usize + margin;
        for tick in 0..period {
            let stances = || timeline.moving().iter().map(|watch| (&watch.beat, watch.beat.stance(tick)));
            let seen = timeline
                .moving()
                .iter()
                .flat_map(|watch| watch.field(tick).nodes())
                .map(|node| at(map.frame.pos(node)));
            let seen = seen.filter(|&tile| world.tiles[tile] != WATCHER).map(|tile| (tile, SEEN));
            let changes = memory::collect(seen.chain(stances().map(|(_, stance)| (at(stance.at), WATCHER))))?;
            let steps = stances().flat_map(|(beat, stance)| beat.steps_to(stance)).map(|step| step.map(at)).collect();
            world.moments.push_back(Moment { changes, steps });
        }
        world.moments[0].changes.iter_mut().for_each(|(tile, kind)| std::mem::swap(&mut world.tiles[*tile], kind));
        Ok(world)
    }

    pub fn stride(&self) -> usize {
        self.width as usize + 2 * self.margin
    }

    /// By the actions that lead to them.
    fn neighbours(&self, tile: usize) -> [usize; SIDES] {
        [tile - self.stride(), tile + 1, tile + self.stride(), tile - 1]
    }

    /// Whether floor that nobody sees leads from the agent to a goal.
    pub fn can_be_won(&self) -> bool {
        let (mut tiles, mut waiting) = (self.tiles.clone(), vec![self.agent]);
        while let Some(tile) = waiting.pop() {
            match std::mem::replace(&mut tiles[tile], WALL) {
                GOAL => return true,
                FLOOR | FIRST_KEY.. => waiting.extend(self.neighbours(tile)),
                _ => {}
            }
        }
        false
    }

    pub fn step(&mut self, action: u8) {
        let from = self.agent;
        let swap = |tiles: &mut [u8], (tile, kind): &mut (usize, u8)| std::mem::swap(&mut tiles[*tile], kind);
        if let Some(mut past) = self.moments.pop_front() {
            past.changes.iter_mut().rev().for_each(|change| swap(&mut self.tiles, change));
            self.moments.push_back(past);
        }
        let to = self.neighbours(from).get(usize::from(action)).copied();
        self.agent = to.filter(|&to| self.tiles[to] != WATCHER && !is_opaque(self.tiles[to])).unwrap_or(from);
        // A key opens its gates at once, so an observation needs no inventory.
        if let key @ FIRST_KEY.. = self.tiles[self.agent] {
            self.tiles.iter_mut().filter(|tile| [key, key + 1].contains(tile)).for_each(|tile| *tile = FLOOR);
        }
        let has_passed = self.moments.front_mut().is_some_and(|now| {
            now.changes.iter_mut().for_each(|change| swap(&mut self.tiles, change));
            now.steps.contains(&[self.agent, from])
        });
        self.steps_left = self.steps_left.saturating_sub(1);
        self.ending = match self.tiles[self.agent] {
            _ if has_passed => Ending::Seen,
            GOAL => Ending::Arrived,
            SEEN | WATCHER => Ending::Seen,
            _ if self.steps_left == 0 => Ending::OutOfTime,
            _ => Ending::None,
        };
    }

    /// The size of what [`show`](Self::show) writes.
    pub fn size_of(&self, window: Option<usize>) -> Size {
        window.map_or(Size::new(self.width, self.height), |side| Size::new(side as u32, side as u32))
    }

    /// Writes the whole level, or a window round the agent.
    pub fn show(&self, window: Option<usize>, out: &mut [u8]) {
        let (stride, width) = (self.stride(), self.size_of(window).width as usize);
        let corner = window.map_or(self.margin * (stride + 1), |side| self.agent - side / 2 * (stride + 1));
        for (row, tiles) in out.chunks_exact_mut(width).zip(self.tiles[corner..].chunks(stride)) {
            row.copy_from_slice(&tiles[..width]);
        }
        out[(self.agent - corner) / stride * width + (self.agent - corner) % stride] = AGENT;
    }
}
