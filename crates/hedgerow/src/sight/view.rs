//! A map as something to look across, with all who look.

use std::{borrow::Borrow, rc::Rc};

use super::{
    eyesight::{Eye, Eyesight, SightLine, crossed},
    restrictive,
    stands::stands,
};
use crate::{
    base::{
        bits::Bits,
        control::{Control, Meter},
        error::Result,
        memory,
        order::Order,
        pos::Pos,
    },
    graph::Spot,
    model::map::{Map, Piece, rules::Sight},
};

/// The tiles that sight passes through.
pub(super) trait Clear {
    fn has(&self, node: usize) -> bool;

    /// The 64 nodes from this one on.
    fn word_at(&self, node: usize) -> u64;

    /// How many it has in a row from `first` on, each `step` past the last, up to `most`, which is at least 1.
    #[inline(always)]
    fn run_length(&self, first: usize, step: isize, most: usize) -> usize {
        let has = |i: usize| self.has(first.wrapping_add_signed(i as isize * step));
        if most <= 3 && has(0) & has(most / 2) & has(most - 1) {
            return most;
        }
        let mut length = 0;
        while length < most && step.abs() == 1 {
            let ones = match (step, first.checked_sub(length + 63)) {
                (1, _) => self.word_at(first + length).trailing_ones(),
                (_, Some(lowest)) => self.word_at(lowest).leading_ones(),
                (_, None) => break,
            };
            length += ones as usize;
            if ones < 64 {
                return length.min(most);
            }
        }
        (length..most).find(|&i| !has(i)).unwrap_or(most)
    }
}

impl<B: Borrow<Bits>> Clear for B {
    #[inline]
    fn has(&self, node: usize) -> bool {
        self.borrow().get(node)
    }

    #[inline]
    fn word_at(&self, node: usize) -> u64 {
        self.borrow().word_at(node)
    }
}

pub(super) struct View<'a, C = Bits> {
    pub map: &'a Map,
    pub sight: Sight,
    /// In reading order.
    pub eyes: Rc<[Eye]>,
    /// The tiles that watchers walk over, sorted.
    pub visited: Rc<[Pos]>,
    pub clear: C,
    /// Whether the opaque tiles that sight reaches count as seen.
    pub shows_walls: bool,
}

impl<'a> View<'a> {
    /// The map with nobody who looks.
    pub fn bare(map: &'a Map, sight: Sight) -> Result<Self> {
        let mut clear = map.floor.try_clone()?;
        map.fences.ones().for_each(|node| clear.set(node));
        map.grass.ones().chain(map.all(Piece::Obstacle).map(|pos| map.node(pos))).for_each(|node| clear.clear(node));
        Ok(Self { map, sight, eyes: Rc::new([]), visited: Rc::new([]), clear, shows_walls: false })
    }

    pub fn new(map: &'a Map, eyesight: Eyesight, control: &Control) -> Result<Self> {
        let (bare, stands) = (Self::bare(map, eyesight.sight)?, stands(map, eyesight, control)?);
        let eyes =
            memory::collect(stands.iter().map(|stand| eyesight.eye(stand.at, stand.gaze, bare.is_clear(stand.at))))?;
        let mut visited = memory::collect(stands.iter().filter(|stand| stand.is_visited).map(|stand| stand.at))?;
        visited.dedup();
        Ok(Self { eyes: eyes.into(), visited: visited.into(), ..bare })
    }

    /// The same with obstacles on some nodes.
    pub fn with(&self, built: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut clear = self.clear.try_clone()?;
        built.into_iter().for_each(|node| clear.clear(node));
        Ok(Self { eyes: Rc::clone(&self.eyes), visited: Rc::clone(&self.visited), clear, ..*self })
    }
}

impl<C: Clear> View<'_, C> {
    #[inline]
    pub fn is_clear(&self, pos: Pos) -> bool {
        self.map.frame.framed(pos).is_some_and(|node| self.clear.has(node))
    }

    /// Whether a tile counts as seen when sight reaches it. Grass does, though it hides what is behind.
    #[inline]
    pub fn shows(&self, pos: Pos) -> bool {
        let is_bare_grass = |node| self.map.grass.get(node) && self.map.piece(pos) != Some(Piece::Obstacle);
        self.map.frame.framed(pos).is_some_and(|node| self.shows_walls || self.clear.has(node) || is_bare_grass(node))
    }

    /// Whether a step between two tiles goes through a corner where opaque terrain meets.
    #[inline]
    fn is_pinched(&self, from: Pos, to: Pos) -> bool {
        let is_opaque = |x, y| self.map.is_opaque(self.map.node(Pos::new(x, y)));
        from.x != to.x && from.y != to.y && is_opaque(from.x, to.y) && is_opaque(to.x, from.y)
    }

    /// Whether nothing is in the way, whatever the range and the cone.
    pub fn is_open(&self, SightLine { watcher, target }: SightLine) -> bool {
        if let Some(engine) = self.sight.engine() {
            return watcher == target || engine.sees(watcher, target, |pos| self.is_clear(pos));
        }
        if self.sight == Sight::Restrictive {
            return watcher == target
                || restrictive::sees((watcher, target), self.map.size(), |pos| self.is_clear(pos));
        }
        let mut from = watcher;
        crossed(watcher, target).all(|next| {
            !self.is_pinched(std::mem::replace(&mut from, next), next)
                && (self.clear.has(self.map.node(next)) || next == target)
        })
    }

    /// Calls `visit` once with each tile that is seen along `step`, and the nearest eye that sees it. It tells
    /// whether those behind are to look on. No tile is passed twice, however many look along it.
    pub fn look_along(
        &self,
        step: Spot,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(&Eye, Pos) -> Result<bool>,
    ) -> Result<()> {
        let mut waiting = memory::collect(self.eyes.iter().filter(|eye| eye.faces(step)))?;
        waiting.order_by_key(|eye| {
            let (x, y) = (i64::from(eye.at.x), i64::from(eye.at.y));
            (x * step.1 - y * step.0, x * step.0 + y * step.1)
        });
        let (mut waiting, mut looking) = (waiting.into_iter().peekable(), Vec::new());
        while let Some(first) = waiting.next() {
            let mut from = first.at;
            looking.push(first);
            while !looking.is_empty() {
                looking.extend(std::iter::from_fn(|| waiting.next_if(|eye| eye.at == from)));
                let to = from.moved(step);
                if !self.shows(to) || self.is_pinched(from, to) {
                    looking.clear();
                }
                while looking.pop_if(|eye| !eye.covers(to)).is_some() {}
                if let Some(nearest) = looking.last()
                    && !(visit(nearest, to)? && self.is_clear(to))
                {
                    looking.clear();
                }
                from = to;
                meter.idle()?;
            }
        }
        Ok(())
    }
}
