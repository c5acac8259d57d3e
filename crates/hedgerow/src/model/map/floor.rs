//! A map as something to walk over.
//!
//! Sides 0 to 3 are those of a square grid. With eight moves, side `4 + s` lies between side `s`
//! and the next one clockwise.

use std::borrow::Cow;

use super::{Map, Moves, clearance};
use crate::{
    base::{bits::Bits, error::Result, pos::Pos},
    graph::{DIAGONAL_COST, Graph, Places, STEP_COST, Sides, Spot, Walk, sides_where},
    grid::square::Square,
    model::route::Unit,
};

pub(crate) struct Floor<'a> {
    frame: &'a Square,
    walkable: Cow<'a, Bits>,
    water: Option<&'a Bits>,
    strides: [usize; 8],
    diagonal: bool,
    clearance: Option<Vec<u8>>,
    /// Tiles that cost more to step onto, and how much more.
    pub toll: Option<(&'a Bits, u64)>,
}

impl<'a> Floor<'a> {
    pub fn new(map: &'a Map, moves: Moves) -> Result<Self> {
        let mut walkable = Cow::Borrowed(&map.floor);
        if let Some(blockers) = &map.blockers.0 {
            let mut free = map.floor.try_clone()?;
            free.remove_all(blockers);
            walkable = Cow::Owned(free);
        }
        Self::of(map, moves, walkable)
    }

    /// The same rules of stepping, over other tiles.
    pub fn over(map: &'a Map, moves: Moves, walkable: Bits) -> Result<Self> {
        Self::of(map, moves, Cow::Owned(walkable))
    }

    fn of(map: &'a Map, moves: Moves, walkable: Cow<'a, Bits>) -> Result<Self> {
        let frame = &map.frame;
        let strides = std::array::from_fn(|side| beyond(frame, 0, side as u8));
        let diagonal = moves == Moves::Eight;
        let clearance = (diagonal && map.unit == Unit::Pixels).then(|| clearance::distances(map)).transpose()?;
        Ok(Self { frame, walkable, water: map.water.0.as_ref(), strides, diagonal, clearance, toll: None })
    }

    #[inline]
    fn steps_onto(&self, node: usize, passable: impl Fn(usize) -> bool) -> Sides {
        steps_where(self.diagonal, |side| passable(self.next(node, side)))
    }
}

/// The node across any of the eight sides.
fn beyond(frame: &Square, node: usize, side: u8) -> usize {
    if side < 4 { frame.next(node, side) } else { frame.next(frame.next(node, side), side + 1) }
}

/// The sides that lead to a free tile without cutting a corner.
#[inline]
fn steps_where(diagonal: bool, is_free: impl Fn(u8) -> bool) -> Sides {
    let straight = sides_where(4, &is_free);
    if !diagonal {
        return straight;
    }
    let flanked = straight & (straight >> 1 | straight << 3);
    straight | sides_where(4, |side| flanked >> side & 1 != 0 && is_free(side + 4)) << 4
}

/// The exits of one tile, for which a whole [`Floor`] would take too long to make.
pub(crate) fn exits_at(map: &Map, node: usize) -> Sides {
    steps_where(map.moves == Moves::Eight, |side| {
        let next = beyond(&map.frame, node, side);
        map.floor.get(next) && (map.water.get(node) || !map.water.get(next)) && !map.blockers.get(next)
    })
}

impl Graph for Floor<'_> {
    fn span(&self) -> usize {
        self.frame.span()
    }

    #[inline]
    fn degree(&self, _: usize) -> u8 {
        if self.diagonal { 8 } else { 4 }
    }

    #[inline]
    fn next(&self, node: usize, side: u8) -> usize {
        node.wrapping_add(self.strides[usize::from(side & 7)])
    }
}

impl Places for Floor<'_> {
    fn nodes(&self) -> impl Iterator<Item = usize> {
        self.walkable.ones()
    }

    fn count(&self) -> usize {
        self.walkable.count()
    }

    #[inline]
    fn back(&self, _: usize, side: u8) -> u8 {
        side ^ 2
    }

    fn pos(&self, node: usize) -> Pos {
        self.frame.pos(node)
    }

    fn node(&self, pos: Pos) -> Option<usize> {
        self.frame.node(pos).filter(|&node| self.walkable.get(node))
    }

    fn centre(&self, node: usize) -> Spot {
        self.frame.centre(node)
    }

    #[inline]
    fn least_cost(&self, from: usize, to: usize) -> u64 {
        let (a, b) = (self.pos(from), self.pos(to));
        let (across, down) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
        let diagonals = if self.diagonal { across.min(down) } else { 0 };
        (across + down - 2 * diagonals) * STEP_COST + diagonals * DIAGONAL_COST
    }
}

impl Walk for Floor<'_> {
    #[inline]
    fn exits(&self, node: usize) -> Sides {
        match self.water {
            Some(water) if !water.get(node) => {
                self.steps_onto(node, |next| self.walkable.get(next) && !water.get(next))
            }
            _ => self.links(node),
        }
    }

    #[inline]
    fn links(&self, node: usize) -> Sides {
        let walkable = &*self.walkable;
        self.steps_onto(node, |next| walkable.get(next))
    }

    #[inline]
    fn cost(&self, node: usize, side: u8) -> u64 {
        let cost = if side < 4 { STEP_COST } else { DIAGONAL_COST };
        let next = self.next(node, side);
        match (self.toll, &self.clearance) {
            (Some((tiles, toll)), _) => cost + toll * u64::from(tiles.get(next)),
            (None, Some(distance)) => clearance::weigh(cost, distance[next]),
            (None, None) => cost,
        }
    }
}
