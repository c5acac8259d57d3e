//! The rules of sight: where a watcher looks, and which tiles a line crosses. All is in integers.

use std::cmp::Ordering;

use super::engines::Engine;
use crate::{
    base::pos::Pos,
    graph::Spot,
    model::map::{gaze::Gaze, rules::Sight},
};

pub(crate) const DEFAULT_CONE: u32 = 90;

impl Sight {
    /// The steps along which all sight runs, unless it is at any angle.
    pub(super) fn steps(self) -> Option<&'static [Spot]> {
        const STEPS: [Spot; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        match self {
            Self::Straight => Some(&STEPS[..4]),
            Self::Diagonal => Some(&STEPS),
            Self::Any | Self::Restrictive | Self::Shadowcast | Self::Precise | Self::OldShadowcast => None,
        }
    }

    /// What watchers see, as a result says it.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Straight => "along rows and columns",
            Self::Diagonal => "in eight directions",
            Self::Any => "at any angle",
            Self::Restrictive => "as in tcod's FOV_RESTRICTIVE",
            Self::Shadowcast => "as in tcod's FOV_SYMMETRIC_SHADOWCAST",
            Self::Precise => "as in rot.js's PreciseShadowcasting",
            Self::OldShadowcast => "as in FOV_SYMMETRIC_SHADOWCAST before libtcod 2.3",
        }
    }

    /// Whether a range is tcod's `radius`.
    pub(super) fn is_tcod(self) -> bool {
        matches!(self, Self::Restrictive | Self::Shadowcast | Self::OldShadowcast)
    }

    /// Whether it is a game engine's, under which one line may need many obstacles.
    pub(crate) fn is_of_an_engine(self) -> bool {
        self.engine().is_some() || self == Self::Restrictive
    }

    /// The engine, if it is one that follows beams.
    pub(super) fn engine(self) -> Option<Engine> {
        match self {
            Self::Shadowcast => Some(Engine::Tcod),
            Self::Precise => Some(Engine::Rot),
            Self::OldShadowcast => Some(Engine::OldTcod),
            Self::Straight | Self::Diagonal | Self::Any | Self::Restrictive => None,
        }
    }

    /// The tiles on which an obstacle may have a part in cutting `line`. `is_opaque` tells of its target's tile.
    /// Under [`Restrictive`](Self::Restrictive) they are only the likeliest.
    pub(crate) fn in_the_way(self, line: SightLine, is_opaque: bool) -> Vec<Pos> {
        match self.engine() {
            None if self == Self::Restrictive => Engine::Rot.in_the_way(line.watcher, line.target, is_opaque),
            Some(engine) => engine.in_the_way(line.watcher, line.target, is_opaque),
            None => crossed(line.watcher, line.target).filter(|&pos| pos != line.target).collect(),
        }
    }
}

/// How watchers see and move, but for what each has of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Eyesight {
    pub sight: Sight,
    pub usual: Gaze,
    pub roam: u32,
}

/// A watcher on one tile, looking one way.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub at: Pos,
    /// The greatest square of a distance that is seen.
    pub reach: u64,
    counts_kings_moves: bool,
    /// The directions of its cone's edges, clockwise, and whether that is a half turn or more.
    cone: Option<(Spot, Spot, bool)>,
}

impl Eyesight {
    /// `own` is what the watcher has of its own, and `is_clear` tells of the tile that it stands on.
    pub(super) fn eye(self, at: Pos, own: Gaze, is_clear: bool) -> Eye {
        // Only an edge at a multiple of 45 degrees can meet the centre of a tile, and the rounding
        // makes those exact.
        let direction = |degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            ((sin * 1e9).round() as i64, (-cos * 1e9).round() as i64)
        };
        let width = f64::from(own.cone.or(self.usual.cone).unwrap_or(DEFAULT_CONE));
        let edges = |facing: f64| (direction(facing - width / 2.0), direction(facing + width / 2.0), width >= 180.0);
        let counts_kings_moves = matches!(self.sight, Sight::Precise | Sight::Restrictive);
        let nudge = if self.sight.is_tcod() && !counts_kings_moves { -1e-6 } else { 1e-9 };
        let reach = own.range.or(self.usual.range).map_or(u64::MAX, |range| (range * range + nudge) as u64);
        // rot.js shows nothing from an opaque tile.
        let reach = if self.sight == Sight::Precise && !is_clear { 0 } else { reach };
        Eye { at, reach, counts_kings_moves, cone: own.facing.map(f64::from).map(edges) }
    }
}

impl Eye {
    #[inline]
    pub fn faces(&self, way: Spot) -> bool {
        let is_clockwise = |from: Spot, to: Spot| from.0 * to.1 >= from.1 * to.0;
        self.cone.is_none_or(|(left, right, is_wide)| match is_wide {
            true => is_clockwise(left, way) || is_clockwise(way, right),
            false => is_clockwise(left, way) && is_clockwise(way, right),
        })
    }

    #[inline]
    pub fn covers_all(&self) -> bool {
        self.reach == u64::MAX && self.cone.is_none()
    }

    /// Whether `pos` is within the range and the cone.
    #[inline]
    pub fn covers(&self, pos: Pos) -> bool {
        if self.covers_all() {
            return true;
        }
        let (dx, dy) = self.at.offset_to(pos);
        let square = if self.counts_kings_moves { (dx * dx).max(dy * dy) } else { dx * dx + dy * dy };
        square as u64 <= self.reach && self.faces((dx, dy))
    }
}

/// The tiles whose interior the segment between two centres crosses, from the one after `from`
/// up to `to`.
pub(super) fn crossed(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
    let signs = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    // How much later the segment leaves the tile's column than its row.
    let (mut pos, mut lag) = (from, down - across);
    std::iter::from_fn(move || {
        if pos == to {
            return None;
        }
        let first = lag.cmp(&0);
        if first != Ordering::Greater {
            (pos.x, lag) = (pos.x.wrapping_add_signed(signs.0), lag + 2 * down);
        }
        if first != Ordering::Less {
            (pos.y, lag) = (pos.y.wrapping_add_signed(signs.1), lag - 2 * across);
        }
        Some(pos)
    })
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

    /// The straight steps from one end to the other, which is the most tiles that it crosses.
    pub(super) fn length(self) -> u64 {
        u64::from(self.watcher.x.abs_diff(self.target.x)) + u64::from(self.watcher.y.abs_diff(self.target.y))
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
