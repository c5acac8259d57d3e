//! Jump-point search (Harabor and Grastien): A* over a map with eight moves, which queues only the
//! tiles where a shortest route may have to turn.
//!
//! A straight jump scans 64 tiles at a time. The map is kept in four rotations so that every scan
//! runs forwards. Nine bytes a tile, which many searches of one map can share.

use crate::{
    base::{
        bits::Bits,
        control::Meter,
        error::Result,
        memory,
        pos::{Pos, Size},
    },
    graph::Places,
    grid::square::Square,
    model::{
        map::{Map, Moves},
        route::{Route, Unit},
    },
    solve::buckets::BucketQueue,
};

/// On a larger map plain A* is used, for the sake of memory.
const MOST_TILES: usize = 20_000_000;
const TILE_BITS: u32 = 25;
/// These give √2 to eight digits, and leave room for a tile's number beside any cost.
const STEP_COST: u64 = 13_860;
const DIAGONAL_COST: u64 = 19_601;
/// About a seventh of a step. Two ways to a tile seldom differ by less, so a tile is seldom taken twice.
const BUCKET_WIDTH: u64 = 2048;

type Xy = (i32, i32);
const STEPS: [Xy; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The free tiles, turned so that one direction leads to the next bit.
struct Turned {
    free: Bits,
    /// The walls, and the tiles just past a corner.
    stops: Bits,
    /// Tile `x,y` is bit `origin + x * across + y * down`, and its neighbours in the rows beside
    /// are `beside` away.
    origin: i32,
    across: i32,
    down: i32,
    beside: usize,
}

impl Turned {
    #[inline]
    fn bit(&self, (x, y): Xy) -> usize {
        (self.origin + x * self.across + y * self.down) as usize
    }

    /// The steps to the goal or to the first tile past a corner, unless a wall comes before.
    #[inline]
    fn jump(&self, from: Xy, goal: usize) -> Option<i32> {
        let first = self.bit(from);
        let stop = self.stops.next(first + 1)?;
        if first < goal && goal <= stop { Some(goal) } else { self.free.get(stop).then_some(stop) }
            .map(|end| (end - first) as i32)
    }

    fn mark_stops(&mut self, area: usize) {
        self.stops.fill(0..area, u64::MAX);
        for at in (self.beside + 1..area - self.beside).step_by(64) {
            let is_past_corner = |row: usize| self.free.word_at(row) & !self.free.word_at(row - 1);
            let stops = !self.free.word_at(at) | is_past_corner(at - self.beside) | is_past_corner(at + self.beside);
            self.stops.fill(at..area.min(at + 64), stops.rotate_left(at as u32 % 64));
        }
    }
}

pub(crate) struct JumpPointSearch {
    turned: [Turned; 4],
    size: Size,
    /// The free tiles as the map has them, to tell which have changed.
    known: Vec<u64>,
    /// For each tile, the least cost so far, and below it the bit of the tile that it came from.
    visits: Vec<u64>,
    visited: Vec<u32>,
    /// By its estimated total, a tile's bit and below that the side by which it was reached.
    queue: BucketQueue<BUCKET_WIDTH>,
    /// The entries that the latest tile gave.
    fresh: Vec<(u64, u32)>,
    in_corridor: bool,
    goal: Xy,
    goal_bits: [usize; 4],
}

/// The rotation that numbers the tiles.
const UPRIGHT: usize = 1;
const NO_SIDE: u32 = 4;
const SIDE_BITS: u32 = 3;

fn cost_between(a: Xy, b: Xy) -> u64 {
    let (across, down) = (u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
    across.abs_diff(down) * STEP_COST + across.min(down) * DIAGONAL_COST
}

fn plus(a: Xy, b: Xy) -> Xy {
    (a.0 + b.0, a.1 + b.1)
}

impl JumpPointSearch {
    /// `None` unless the map has eight moves at their plain costs.
    pub fn of(map: &Map) -> Result<Option<Self>> {
        if map.moves != Moves::Eight || map.unit == Unit::Pixels || map.water.0.is_some() || !Self::fits(map) {
            return Ok(None);
        }
        let mut search = Self::walled(map)?;
        search.update(&map.frame, |first| map.floor.word_at(first) & !map.blockers.word_at(first));
        Ok(Some(search))
    }

    pub fn fits(map: &Map) -> bool {
        (map.frame.width + 2).saturating_mul(map.frame.height + 2) <= MOST_TILES
    }

    /// One for a map of that size on which no tile is free.
    pub fn walled(map: &Map) -> Result<Self> {
        let (width, height) = (map.width() as i32 + 2, map.height() as i32 + 2);
        let area = width * height;
        let turn = |(across, down, beside): (i32, i32, i32)| {
            let origin = if across < 0 { area - 1 } else { 0 } + across + down;
            Ok(Turned {
                free: Bits::new(area as usize)?,
                stops: Bits::new(area as usize)?,
                origin,
                across,
                down,
                beside: beside as usize,
            })
        };
        let turns = [(-height, -1, height), (1, width, width), (height, 1, height), (-1, -width, width)];
        let [north, east, south, west]: [Result<_>; 4] = turns.map(turn);
        let visits = memory::filled(area as usize, u64::MAX)?;
        Ok(Self {
            turned: [north?, east?, south?, west?],
            size: map.size(),
            known: memory::filled(map.floor.words().len(), 0)?,
            visits,
            queue: BucketQueue::new(),
            fresh: Vec::new(),
            in_corridor: false,
            visited: Vec::new(),
            goal: (0, 0),
            goal_bits: [0; 4],
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Takes in the tiles that have changed. `free_from` tells of the 64 from a node of `frame` on.
    pub fn update(&mut self, frame: &Square, free_from: impl Fn(usize) -> u64) {
        let mut has_changed = false;
        for (first, known) in (0..).step_by(64).zip(&mut self.known) {
            let mut changed = std::mem::replace(known, free_from(first)) ^ *known;
            has_changed |= changed != 0;
            while changed != 0 {
                let pos = frame.pos(first + changed.trailing_zeros() as usize);
                self.turned.iter_mut().for_each(|turned| turned.free.flip(turned.bit((pos.x as i32, pos.y as i32))));
                changed &= changed - 1;
            }
        }
        self.turned.iter_mut().filter(|_| has_changed).for_each(|turned| turned.mark_stops(self.visits.len()));
    }

    /// The number of a tile, which is its bit in the upright rotation.
    #[inline]
    fn bit(&self, (x, y): Xy) -> usize {
        (x + 1 + (y + 1) * self.turned[UPRIGHT].down) as usize
    }

    #[inline]
    fn is_free(&self, at: Xy) -> bool {
        self.turned[UPRIGHT].free.get(self.bit(at))
    }

    fn tile(&self, bit: u32) -> Xy {
        let width = self.turned[UPRIGHT].beside as u32;
        ((bit % width) as i32 - 1, (bit / width) as i32 - 1)
    }

    #[inline]
    fn offer(&mut self, at: Xy, side: u32, parent: u32, cost: u64) {
        let bit = self.bit(at);
        let visit = &mut self.visits[bit];
        if cost < *visit >> TILE_BITS {
            *visit = cost << TILE_BITS | u64::from(parent);
            self.visited.push(bit as u32);
            self.fresh.push((cost + cost_between(at, self.goal), (bit as u32) << SIDE_BITS | side));
        }
    }

    #[inline(always)]
    fn go_straight(&mut self, from: Xy, side: usize, parent: u32, cost: u64) {
        if let Some(steps) = self.turned[side].jump(from, self.goal_bits[side]) {
            let to = (from.0 + steps * STEPS[side].0, from.1 + steps * STEPS[side].1);
            self.offer(to, side as u32, parent, cost + steps as u64 * STEP_COST);
        }
    }

    /// Whether a diagonal should go on from a tile, which it should not if a cheaper way there is known. The cost
    /// is noted as one more than it is, so that it stops dearer ways and not those that tie with it.
    #[inline]
    fn pass_over(&mut self, at: Xy, parent: u32, cost: u64) -> bool {
        let bit = self.bit(at);
        let known = self.visits[bit] >> TILE_BITS;
        if cost + 1 < known {
            self.visits[bit] = (cost + 1) << TILE_BITS | u64::from(parent);
            self.visited.push(bit as u32);
        }
        cost <= known
    }

    /// Goes along the diagonal between two sides, and straight on from each tile of it.
    fn go_aslant(&mut self, mut at: Xy, sides: [usize; 2], parent: u32, mut cost: u64) {
        let [a, b] = sides.map(|side| STEPS[side]);
        while self.is_free(plus(at, a)) & self.is_free(plus(at, b)) & self.is_free(plus(plus(at, a), b)) {
            (at, cost) = (plus(plus(at, a), b), cost + DIAGONAL_COST);
            if at == self.goal {
                return self.offer(at, NO_SIDE, parent, cost);
            } else if !self.pass_over(at, parent, cost) {
                return;
            }
            self.go_straight(at, sides[0], parent, cost);
            self.go_straight(at, sides[1], parent, cost);
        }
    }

    /// A corridor, where one tile leads to just one more, is followed without the queue. That is
    /// safe, since a tile is taken again whenever a cheaper way to it turns up.
    #[inline]
    fn next_entry(&mut self) -> Option<(u64, u32)> {
        if self.in_corridor && self.fresh.len() == 1 {
            return self.fresh.pop();
        }
        self.fresh.drain(..).for_each(|(total, entry)| self.queue.push(total, entry));
        self.queue.pop_below(self.cost_to_goal())
    }

    /// The least so far.
    #[inline]
    fn cost_to_goal(&self) -> u64 {
        self.visits[self.goal_bits[UPRIGHT]] >> TILE_BITS
    }

    /// A shortest route between two free tiles.
    pub fn route(&mut self, start: Pos, goal: Pos, meter: &mut Meter<'_>) -> Result<Option<Route>> {
        let [start, goal] = [start, goal].map(|pos| (pos.x as i32, pos.y as i32));
        self.goal = goal;
        self.visited.drain(..).for_each(|bit| self.visits[bit as usize] = u64::MAX);
        self.goal_bits = std::array::from_fn(|side| self.turned[side].bit(goal));
        self.queue.clear();
        self.fresh.clear();
        self.offer(start, NO_SIDE, self.bit(start) as u32, 0);
        while let Some((total, entry)) = self.next_entry() {
            let (bit, side) = (entry >> SIDE_BITS, entry as usize % (1 << SIDE_BITS));
            let (at, cost) = (self.tile(bit), self.visits[bit as usize] >> TILE_BITS);
            if total >= self.cost_to_goal() || total > cost + cost_between(at, goal) {
                continue;
            }
            meter.tick()?;
            self.in_corridor = side != NO_SIDE as usize;
            if side == NO_SIDE as usize {
                for side in 0..4 {
                    self.go_straight(at, side, bit, cost);
                    self.go_aslant(at, [side, (side + 1) % 4], bit, cost);
                }
                continue;
            }
            self.go_straight(at, side, bit, cost);
            for turn in [(side + 1) % 4, (side + 3) % 4] {
                let beside = plus(at, STEPS[turn]);
                if self.is_free(beside) && !self.is_free(plus(beside, STEPS[side ^ 2])) {
                    self.go_straight(at, turn, bit, cost);
                    self.in_corridor &= !self.is_free(plus(beside, STEPS[side]));
                    self.go_aslant(at, [side, turn], bit, cost);
                }
            }
        }
        let goal = self.goal_bits[UPRIGHT];
        (self.visits[goal] != u64::MAX).then(|| self.route_to(goal as u32)).transpose()
    }

    /// From its parent to a tile, the diagonal steps come first.
    fn route_to(&self, mut bit: u32) -> Result<Route> {
        let mut at = self.tile(bit);
        let mut positions = vec![Pos::new(at.0 as u32, at.1 as u32)];
        let parent = |bit: u32| self.visits[bit as usize] as u32 % (1 << TILE_BITS);
        while parent(bit) != bit {
            bit = parent(bit);
            let to = self.tile(bit);
            while at != to {
                let (dx, dy) = (to.0 - at.0, to.1 - at.1);
                at = plus(
                    at,
                    (dx.signum() * i32::from(dx.abs() >= dy.abs()), dy.signum() * i32::from(dy.abs() >= dx.abs())),
                );
                memory::push(&mut positions, Pos::new(at.0 as u32, at.1 as u32))?;
            }
        }
        positions.reverse();
        Ok(Route { positions, unit: Unit::Tiles })
    }
}
