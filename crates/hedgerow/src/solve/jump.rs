//! Jump-point search (Harabor and Grastien): A* over a map with eight moves, which queues only the
//! tiles where a shortest route may have to turn.
//!
//! A straight jump scans 63 tiles at a time. The map is kept in four rotations so that every scan
//! runs forwards. Sixteen bytes a tile, which many searches of one map can share.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    bits::Bits,
    control::Meter,
    error::Result,
    graph::{DIAGONAL_COST, Graph, Places, STEP_COST},
    map::{Map, Moves, floor::Floor},
    memory,
    pos::Pos,
    route::{Route, Unit},
};

/// On a larger map plain A* is used, for the sake of memory.
const MOST_TILES: usize = 20_000_000;

type Xy = (i32, i32);
const STEPS: [Xy; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The free tiles, turned so that one direction leads to the next bit.
struct Turned {
    free: Bits,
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
        let mut at = first;
        loop {
            let [left, right] = [at - self.beside, at + self.beside].map(|row| self.free.word_at(row));
            let walls = !self.free.word_at(at) & !1;
            let stops = walls | (left & !left << 1 | right & !right << 1);
            if stops != 0 {
                let stop = at + stops.trailing_zeros() as usize;
                let is_corner = walls >> stops.trailing_zeros() & 1 == 0;
                return if first < goal && goal <= stop { Some(goal) } else { is_corner.then_some(stop) }
                    .map(|end| (end - first) as i32);
            }
            at += 63;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u64,
    parent: u32,
    /// The number of the search that wrote this.
    search: u32,
}

pub(crate) struct Jumper {
    turned: Vec<Turned>,
    visits: Vec<Visit>,
    /// The estimated total, then the tile's bit and the side by which it was reached.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    searches: u32,
    goal: Xy,
    goal_bits: [usize; 4],
}

/// The rotation that numbers the tiles.
const UPRIGHT: usize = 1;
const NO_SIDE: u32 = 4;

fn cost_between(a: Xy, b: Xy) -> u64 {
    let (across, down) = (u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
    across.abs_diff(down) * STEP_COST + across.min(down) * DIAGONAL_COST
}

fn plus(a: Xy, b: Xy) -> Xy {
    (a.0 + b.0, a.1 + b.1)
}

impl Jumper {
    /// `None` unless the map has eight moves at their plain costs.
    pub fn of(map: &Map) -> Result<Option<Self>> {
        if map.moves != Moves::Eight
            || map.unit == Unit::Pixels
            || map.water.0.is_some()
            || map.frame.span() > MOST_TILES
        {
            return Ok(None);
        }
        let (width, height) = (map.width() as i32 + 2, map.height() as i32 + 2);
        let (floor, area) = (Floor::new(map, Moves::Four)?, width * height);
        let turn = |(across, down, beside): (i32, i32, i32)| {
            let origin = if across < 0 { area - 1 } else { 0 } + across + down;
            Ok(Turned { free: Bits::new(area as usize)?, origin, across, down, beside: beside as usize })
        };
        let turns = [(-height, -1, height), (1, width, width), (height, 1, height), (-1, -width, width)];
        let mut turned = turns.into_iter().map(turn).collect::<Result<Vec<_>>>()?;
        for pos in floor.nodes().map(|node| floor.pos(node)) {
            turned.iter_mut().for_each(|turned| turned.free.set(turned.bit((pos.x as i32, pos.y as i32))));
        }
        let visits = memory::filled(area as usize, Visit::default())?;
        Ok(Some(Self { turned, visits, queue: BinaryHeap::new(), searches: 0, goal: (0, 0), goal_bits: [0; 4] }))
    }

    #[inline]
    fn is_free(&self, at: Xy) -> bool {
        self.turned[UPRIGHT].free.get(self.turned[UPRIGHT].bit(at))
    }

    fn tile(&self, bit: u32) -> Xy {
        let width = self.turned[UPRIGHT].beside as u32;
        ((bit % width) as i32 - 1, (bit / width) as i32 - 1)
    }

    #[inline]
    fn offer(&mut self, at: Xy, side: u32, parent: u32, cost: u64) {
        let bit = self.turned[UPRIGHT].bit(at);
        let visit = &mut self.visits[bit];
        if visit.search != self.searches || cost < visit.cost {
            *visit = Visit { cost, parent, search: self.searches };
            self.queue.push(Reverse((cost + cost_between(at, self.goal), (bit as u32) << 3 | side)));
        }
    }

    #[inline]
    fn go_straight(&mut self, from: Xy, side: usize, parent: u32, cost: u64) {
        if let Some(steps) = self.turned[side].jump(from, self.goal_bits[side]) {
            let to = (from.0 + steps * STEPS[side].0, from.1 + steps * STEPS[side].1);
            self.offer(to, side as u32, parent, cost + steps as u64 * STEP_COST);
        }
    }

    /// Goes along the diagonal between two sides, and straight on from each tile of it.
    fn go_aslant(&mut self, mut at: Xy, sides: [usize; 2], parent: u32, mut cost: u64) {
        let [a, b] = sides.map(|side| STEPS[side]);
        while self.is_free(plus(at, a)) && self.is_free(plus(at, b)) && self.is_free(plus(plus(at, a), b)) {
            (at, cost) = (plus(plus(at, a), b), cost + DIAGONAL_COST);
            if at == self.goal {
                return self.offer(at, NO_SIDE, parent, cost);
            }
            sides.into_iter().for_each(|side| self.go_straight(at, side, parent, cost));
        }
    }

    /// A shortest route between two free tiles.
    pub fn route(&mut self, start: Pos, goal: Pos, meter: &mut Meter<'_>) -> Result<Option<Route>> {
        let [start, goal] = [start, goal].map(|pos| (pos.x as i32, pos.y as i32));
        (self.searches, self.goal) = (self.searches + 1, goal);
        self.goal_bits = std::array::from_fn(|side| self.turned[side].bit(goal));
        self.queue.clear();
        self.offer(start, NO_SIDE, self.turned[UPRIGHT].bit(start) as u32, 0);
        while let Some(Reverse((total, entry))) = self.queue.pop() {
            let (bit, side) = (entry >> 3, entry as usize & 7);
            let (at, cost) = (self.tile(bit), self.visits[bit as usize].cost);
            if at == goal {
                return self.route_to(bit).map(Some);
            } else if total > cost + cost_between(at, goal) {
                continue;
            }
            meter.tick()?;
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
                    self.go_aslant(at, [side, turn], bit, cost);
                }
            }
        }
        Ok(None)
    }

    /// From its parent to a tile, the diagonal steps come first.
    fn route_to(&self, mut bit: u32) -> Result<Route> {
        let mut at = self.tile(bit);
        let mut positions = vec![Pos::new(at.0 as u32, at.1 as u32)];
        while self.visits[bit as usize].parent != bit {
            bit = self.visits[bit as usize].parent;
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
