//! The model of sight: where a watcher looks, and which tiles a line crosses. All is in integers.

use std::cmp::Ordering;

use crate::{
    base::{bits::Bits, error::Result, names::named_enum, pos::Pos},
    graph::Spot,
    model::map::{Map, Piece, gaze::Gaze},
};

pub(super) const DEFAULT_CONE: u32 = 90;

named_enum! {
    /// The directions in which watchers see.
    #[derive(Default)]
    pub enum Sight as "sight" {
        /// Along rows and columns.
        #[default]
        Straight = "straight",
        /// Along rows, columns and diagonals.
        Diagonal = "diagonal",
        /// At any angle.
        Any = "any",
    }
}

impl Sight {
    /// The steps along which all sight runs, unless it is at any angle.
    pub(super) fn steps(self) -> Option<&'static [Spot]> {
        const STEPS: [Spot; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        match self {
            Self::Straight => Some(&STEPS[..4]),
            Self::Diagonal => Some(&STEPS),
            Self::Any => None,
        }
    }
}

/// How watchers see, but for what each has of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vision {
    pub sight: Sight,
    pub usual: Gaze,
}

/// One watcher.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub at: Pos,
    /// The square of its range.
    pub reach: u64,
    /// The directions of its cone's edges, clockwise, and whether that is a half turn or more.
    cone: Option<(Spot, Spot, bool)>,
}

impl Vision {
    pub(super) fn eye(self, map: &Map, at: Pos) -> Eye {
        let own = map.gazes.get(&at).copied().unwrap_or_default();
        // Only an edge at a multiple of 45 degrees can meet the centre of a tile, and the rounding
        // makes those exact.
        let direction = |degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            ((sin * 1e9).round() as i64, (-cos * 1e9).round() as i64)
        };
        let width = f64::from(own.cone.or(self.usual.cone).unwrap_or(DEFAULT_CONE));
        let edges = |facing: f64| (direction(facing - width / 2.0), direction(facing + width / 2.0), width >= 180.0);
        let reach = own.range.or(self.usual.range).map_or(u64::MAX, |range| (range * range + 1e-9) as u64);
        Eye { at, reach, cone: own.facing.map(f64::from).map(edges) }
    }

    pub(super) fn eyes(self, map: &Map) -> impl Iterator<Item = Eye> {
        map.all(Piece::Watcher).map(move |at| self.eye(map, at))
    }
}

impl Eye {
    pub fn offset(&self, pos: Pos) -> Spot {
        (i64::from(pos.x) - i64::from(self.at.x), i64::from(pos.y) - i64::from(self.at.y))
    }

    pub fn faces(&self, way: Spot) -> bool {
        let is_clockwise = |from: Spot, to: Spot| from.0 * to.1 >= from.1 * to.0;
        self.cone.is_none_or(|(left, right, is_wide)| match is_wide {
            true => is_clockwise(left, way) || is_clockwise(way, right),
            false => is_clockwise(left, way) && is_clockwise(way, right),
        })
    }

    /// Whether `pos` is within the range and the cone.
    pub fn covers(&self, pos: Pos) -> bool {
        let (dx, dy) = self.offset(pos);
        (dx * dx + dy * dy) as u64 <= self.reach && self.faces((dx, dy))
    }
}

/// The tiles whose interior the segment between two centres crosses, from the one after `from`
/// up to `to`.
pub(crate) fn crossed(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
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

/// A map as something to look across.
pub(super) struct View<'a> {
    pub map: &'a Map,
    /// The tiles that are neither wall nor obstacle.
    pub clear: Bits,
}

impl<'a> View<'a> {
    pub fn new(map: &'a Map, built: &[Pos]) -> Result<Self> {
        let mut clear = map.floor.try_clone()?;
        map.all(Piece::Obstacle).chain(built.iter().copied()).for_each(|pos| clear.clear(map.node(pos)));
        Ok(Self { map, clear })
    }

    /// Whether sight passes from a tile into the next, which may be across a corner.
    #[inline]
    fn passes(&self, from: Pos, to: Pos) -> bool {
        let is_floor = |x, y| self.map.floor.get(self.map.node(Pos::new(x, y)));
        self.clear.get(self.map.node(to)) && (is_floor(from.x, to.y) || is_floor(to.x, from.y))
    }

    pub fn is_open(&self, mut from: Pos, to: Pos) -> bool {
        crossed(from, to).all(|next| self.passes(std::mem::replace(&mut from, next), next))
    }

    /// The tiles that `eye` sees along `step`, nearest first.
    pub fn ray(&self, eye: Eye, step: Spot) -> impl Iterator<Item = Pos> {
        let onward = move |&from: &Pos| {
            let to = Pos::new(from.x.checked_add_signed(step.0 as i32)?, from.y.checked_add_signed(step.1 as i32)?);
            (self.map.frame.framed(to).is_some() && self.passes(from, to) && eye.covers(to)).then_some(to)
        };
        std::iter::successors(onward(&eye.at), onward)
    }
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

    /// Who looks.
    pub fn watcher(self) -> Pos {
        self.watcher
    }

    /// Who is seen.
    pub fn target(self) -> Pos {
        self.target
    }
}
