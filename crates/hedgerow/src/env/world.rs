//! One level with an agent in it.
//!
//! It is kept as the bytes of an observation, inside a margin of wall that is wide enough for a window. So a step is one
//! look-up, and an observation a copy of rows.

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    model::map::{Map, Piece, Terrain},
};

pub(super) const ACTIONS: usize = 4;

/// What a tile of an observation is. `hedgerow.gym.Tile` names the same numbers.
const FLOOR: u8 = 0;
const WALL: u8 = 1;
const GOAL: u8 = 2;
const AGENT: u8 = 3;
const WATCHER: u8 = 4;
const SEEN: u8 = 5;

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
    tiles: Vec<u8>,
    agent: usize,
    steps_left: u64,
    pub ending: Ending,
}

impl World {
    pub fn new(map: &Map, seen: &[Pos], window: Option<usize>, steps: u64) -> Result<Self> {
        let (width, height) = (map.width() as usize, map.height() as usize);
        let margin = window.map_or(0, |side| side / 2) + 1;
        let at = |pos: Pos| (pos.y as usize + margin) * (width + 2 * margin) + pos.x as usize + margin;
        let mut tiles = memory::filled((width + 2 * margin) * (height + 2 * margin), WALL)?;
        for y in 0..map.height() {
            for (x, tile) in (0..).zip(&mut tiles[at(Pos::new(0, y))..][..width]) {
                *tile = if map.terrain(Pos::new(x, y)) == Terrain::Wall { WALL } else { FLOOR };
            }
        }
        seen.iter().for_each(|&pos| tiles[at(pos)] = SEEN);
        map.all(Piece::Watcher).for_each(|pos| tiles[at(pos)] = WATCHER);
        for goal in map.goals().iter().map(|&goal| at(goal)) {
            tiles[goal] = if tiles[goal] == SEEN { SEEN } else { GOAL };
        }
        let agent = at(map.start().unwrap_or_default());
        Ok(Self {
            width: map.width(),
            height: map.height(),
            margin,
            tiles,
            agent,
            steps_left: steps,
            ending: Ending::None,
        })
    }

    fn stride(&self) -> usize {
        self.width as usize + 2 * self.margin
    }

    /// By the actions that lead to them.
    fn neighbours(&self, tile: usize) -> [usize; ACTIONS] {
        [tile - self.stride(), tile + 1, tile + self.stride(), tile - 1]
    }

    /// Whether floor that nobody sees leads from the agent to a goal.
    pub fn can_be_won(&self) -> bool {
        let (mut tiles, mut waiting) = (self.tiles.clone(), vec![self.agent]);
        while let Some(tile) = waiting.pop() {
            match std::mem::replace(&mut tiles[tile], WALL) {
                GOAL => return true,
                FLOOR => waiting.extend(self.neighbours(tile)),
                _ => {}
            }
        }
        false
    }

    pub fn step(&mut self, action: u8) {
        let to = self.neighbours(self.agent)[usize::from(action)];
        if !matches!(self.tiles[to], WALL | WATCHER) {
            self.agent = to;
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        self.ending = match self.tiles[self.agent] {
            GOAL => Ending::Arrived,
            SEEN => Ending::Seen,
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
