//! Leaving a way from the start to a goal. It goes by straight steps, which can be taken wherever a diagonal one can.

use std::collections::HashSet;

use super::{board::Board, cover::problem::Cut};
use crate::{
    base::{bits::Bits, error::Result, memory},
    graph::{Graph, Places},
    model::map::{Map, Piece},
};

pub(crate) struct Way<'a> {
    map: &'a Map,
    /// The tiles that a route may cross, less those that are `built`.
    free: Bits,
    built: Vec<usize>,
    /// One way that is left.
    path: HashSet<usize>,
    /// The tiles that the last search reached, each with the place in this list of the one that it came from.
    reached: Vec<(u32, u32)>,
    is_reached: Bits,
}

impl<'a> Way<'a> {
    /// `None` if the rules ask for none, or the map has none.
    pub fn of(board: &Board<'a>) -> Result<Option<Self>> {
        let map = board.map;
        if !board.rules.given.keeps_way() || map.start.is_none() || map.goals.is_empty() {
            return Ok(None);
        }
        let mut free = board.walkable.try_clone()?;
        map.all(Piece::Watcher).for_each(|pos| free.clear(map.node(pos)));
        let (reached, is_reached) = (memory::reserved(free.count())?, Bits::new(map.frame.span())?);
        let mut way = Self { map, free, built: Vec::new(), path: HashSet::new(), reached, is_reached };
        Ok(way.find_path().then_some(way))
    }

    /// The free tiles that one step from `node` leads to.
    pub fn steps(&self, node: usize) -> impl Iterator<Item = (u8, usize)> {
        let can_enter =
            move |next: usize| self.free.get(next) && (self.map.water.get(node) || !self.map.water.get(next));
        (0..4).map(move |side| (side, self.map.frame.next(node, side))).filter(move |&(_, next)| can_enter(next))
    }

    fn is_goal(&self, node: usize) -> bool {
        self.map.goals.binary_search(&self.map.frame.pos(node)).is_ok()
    }

    /// A shortest way, from the start on.
    fn search(&mut self) -> Option<Vec<usize>> {
        self.reached.drain(..).for_each(|(node, _)| self.is_reached.clear(node as usize));
        let start = self.map.node(self.map.start?);
        self.is_reached.set(start);
        self.reached.push((start as u32, 0));
        for place in 0.. {
            let node = self.reached.get(place)?.0 as usize;
            if self.is_goal(node) {
                let places = std::iter::successors(Some(place), |&at| (at > 0).then(|| self.reached[at].1 as usize));
                let mut path: Vec<_> = places.map(|at| self.reached[at].0 as usize).collect();
                path.reverse();
                return Some(path);
            }
            let mut onward = [None; 4];
            self.steps(node).for_each(|(side, next)| onward[usize::from(side)] = Some(next));
            let new = onward.into_iter().flatten().filter(|&next| self.is_reached.insert(next));
            self.reached.extend(new.map(|next| (next as u32, place as u32)));
        }
        None
    }

    /// Keeps the old path if there is no new one.
    fn find_path(&mut self) -> bool {
        self.search().map(|path| self.path = path.into_iter().collect()).is_some()
    }

    /// Takes all new obstacles away.
    pub fn reset(&mut self) {
        self.built.drain(..).for_each(|node| self.free.set(node));
    }

    /// Builds on a tile, unless that would leave no way.
    pub fn try_to_build(&mut self, node: usize) -> bool {
        self.free.clear(node);
        let leaves_one = !self.path.contains(&node) || self.find_path();
        if leaves_one {
            self.built.push(node)
        } else {
            self.free.set(node)
        }
        leaves_one
    }

    /// Whether there is a way with just these obstacles.
    pub fn is_left_by(&mut self, built: impl IntoIterator<Item = usize>) -> bool {
        self.reset();
        self.built.extend(built);
        self.built.iter().for_each(|&node| self.free.clear(node));
        self.built.iter().all(|node| !self.path.contains(node)) || self.find_path()
    }

    /// Whether a tile is on the way that was last found.
    pub fn passes(&self, node: usize) -> bool {
        self.path.contains(&node)
    }

    /// If `built` leaves no way, those of its nodes that part the start from the goals. Not all of them may be built.
    pub(super) fn cut(&mut self, built: impl IntoIterator<Item = usize>) -> Result<Option<Cut>> {
        if self.is_left_by(built) {
            return Ok(None);
        }
        let (frame, built) = (&self.map.frame, self.built.clone());
        let around = |node: usize| (0..4).map(move |side| frame.next(node, side));
        self.reset();
        let rim: HashSet<_> =
            built.into_iter().filter(|&node| around(node).any(|at| self.is_reached.get(at))).collect();
        let (mut beyond, mut all_of) = (Bits::new(frame.span())?, Vec::new());
        let mut waiting: Vec<_> = self.map.goals.iter().map(|&goal| self.map.node(goal)).collect();
        while let Some(node) = waiting.pop() {
            for next in around(node).filter(|&next| self.free.get(next) && beyond.insert(next)) {
                if rim.contains(&next) { all_of.push(next as u32) } else { memory::push(&mut waiting, next)? }
            }
        }
        Ok(Some(Cut { all_of, one_of: Vec::new() }))
    }

    /// The tiles that every way crosses. Going along one way, a tile is such when nothing before it leads past it.
    pub fn bottlenecks(&mut self) -> Result<Vec<usize>> {
        self.reset();
        let (path, span) = (self.search().unwrap_or_default(), self.map.frame.span());
        let (mut places, mut done) = (memory::filled(span, 0u32)?, Bits::new(span)?);
        (1..).zip(&path).for_each(|(place, &node)| places[node] = place);
        let (mut farthest, mut bottlenecks) = (1, Vec::new());
        for (place, &on_path) in (1..).zip(&path) {
            bottlenecks.extend((farthest == place).then_some(on_path));
            let mut waiting = vec![on_path];
            while let Some(node) = waiting.pop() {
                for (_, next) in self.steps(node).filter(|&(_, next)| done.insert(next)) {
                    match places[next] {
                        0 if self.is_goal(next) => farthest = u32::MAX,
                        0 => memory::push(&mut waiting, next)?,
                        later => farthest = farthest.max(later),
                    }
                }
            }
        }
        Ok(bottlenecks)
    }
}
