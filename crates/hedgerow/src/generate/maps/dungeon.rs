//! A dungeon, after Bob Nystrom's "Rooms and Mazes" (2014): rooms are placed, a maze fills the space between them,
//! doorways join everything, and the dead ends are filled again.
//!
//! Rooms and corridors lie on cells, which are the tiles at odd positions. Linear time.

use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
        rng::Rng,
        union_find::DisjointSets,
    },
    graph::{Graph, Places, each, sides_where},
    model::map::Map,
};

/// Unless their number is given there is a room for this many tiles, which leaves about half for the corridors.
const TILES_A_ROOM: u64 = 130;
/// A room is from 2 to this many cells wide and high, which is 11 tiles by 7.
const MOST_CELLS: [u32; 2] = [6, 4];
/// The random places that are tried for a room. The second half of them are for one of the least size.
const TRIES: u32 = 60;
/// How often in a hundred a corridor goes straight on. With less, corridors are too crooked to read.
const STRAIGHT_PERCENT: u32 = 70;
/// How many rooms in a hundred get a doorway more than they need, which makes a loop.
const SPARE_DOORWAY_PERCENT: u32 = 50;
/// No room or corridor has this tile.
const ROCK: u32 = u32::MAX;

struct DungeonBuilder<'a> {
    map: &'a mut Map,
    /// The room or the maze that each cell belongs to. Rooms come first, in their order.
    owners: Vec<u32>,
    rng: &'a mut Rng,
}

/// `rooms` is their number, or 0 for as many as suit. Any `stairs` get the first two. Returns a tile of the floor.
pub(super) fn dig(
    map: &mut Map,
    rooms: u32,
    has_loops: bool,
    stairs: Option<[Pos; 2]>,
    rng: &mut Rng,
    control: &Control,
) -> Result<usize> {
    let mut builder = DungeonBuilder { owners: memory::filled(map.frame.span(), ROCK)?, map, rng };
    builder.place_rooms(rooms, stairs, control)?;
    let parts = builder.grow_corridors(control)?;
    builder.open_doorways(parts, has_loops)?;
    fill_dead_ends(map, control)?;
    map.rooms.sort_unstable_by_key(|room| room.0);
    map.doorways.sort_unstable();
    Ok(map.node(map.rooms[0].0))
}

fn tiles_of((corner, size): (Pos, Size)) -> impl Iterator<Item = Pos> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Pos::new(corner.x + x, corner.y + y)))
}

impl DungeonBuilder<'_> {
    /// The columns and the rows of cells.
    fn lattice(&self) -> [u32; 2] {
        [(self.map.width() - 1) / 2, (self.map.height() - 1) / 2]
    }

    fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let [columns, rows] = self.lattice();
        tiles_of((Pos::new(0, 0), Size::new(columns, rows))).map(|cell| Pos::new(2 * cell.x + 1, 2 * cell.y + 1))
    }

    /// The cell two tiles from `node`, unless that would be on the border or beyond it.
    fn cell_beyond(&self, node: usize, side: u8) -> Option<usize> {
        let (frame, pos) = (&self.map.frame, self.map.frame.pos(node));
        let has_space = [pos.y > 1, pos.x + 3 < self.map.width(), pos.y + 3 < self.map.height(), pos.x > 1];
        has_space[usize::from(side)].then(|| frame.next(frame.next(node, side), side))
    }

    /// Whether a room lies inside the border, with space for a corridor between it and every other.
    fn fits(&self, (corner, size): (Pos, Size)) -> bool {
        let (from, map) = (Pos::new(corner.x.saturating_sub(2), corner.y.saturating_sub(2)), &*self.map);
        let with_margin = Size::new(corner.x + size.width + 2 - from.x, corner.y + size.height + 2 - from.y);
        let is_free = |pos| map.frame.node(pos).is_none_or(|node| self.owners[node] == ROCK);
        corner.x + size.width < map.width()
            && corner.y + size.height < map.height()
            && tiles_of((from, with_margin)).all(is_free)
    }

    fn random_room(&mut self, is_least: bool) -> (Pos, Size) {
        let (lattice, is_first) = (self.lattice(), self.map.rooms.is_empty());
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            // No room takes half the map, and the first keeps to the left half, so that a second has space.
            let half = (lattice[axis] - 1) / 2;
            let cells = 2 + self.rng.below(if is_least { 1 } else { MOST_CELLS[axis].min(half) - 1 });
            let space = if is_first && axis == 0 { half } else { lattice[axis] };
            (2 * self.rng.below(space - cells + 1) + 1, 2 * cells - 1)
        });
        (Pos::new(x, y), Size::new(width, height))
    }

    /// A room round a cell, within its half of the map.
    fn room_round(&mut self, tile: Pos) -> (Pos, Size) {
        let lattice = self.lattice();
        let [(x, width), (y, height)] = [(0, tile.x / 2), (1, tile.y / 2)].map(|(axis, at)| {
            let half = (lattice[axis] - 1) / 2;
            let cells = 2 + self.rng.below(MOST_CELLS[axis].min(half) - 1);
            let (low, high) = match axis {
                0 if at < half => (0, half),
                0 => (lattice[0] - half, lattice[0]),
                _ => (0, lattice[1]),
            };
            (2 * at.saturating_sub(cells / 2).clamp(low, high - cells) + 1, 2 * cells - 1)
        });
        (Pos::new(x, y), Size::new(width, height))
    }

    fn place_rooms(&mut self, asked: u32, stairs: Option<[Pos; 2]>, control: &Control) -> Result<()> {
        let wanted = if asked > 0 { asked } else { (self.map.size().area() / TILES_A_ROOM) as u32 }.max(2);
        let mut least_rooms = self.cells().map(|corner| (corner, Size::new(3, 3)));
        let mut meter = control.meter("Placing rooms", wanted as usize);
        for placed in 0..wanted {
            let random = match stairs.and_then(|stairs| stairs.get(placed as usize).copied()) {
                Some(tile) => Some(self.room_round(tile)),
                None => (0..TRIES).find_map(|i| Some(self.random_room(i >= TRIES / 2)).filter(|&room| self.fits(room))),
            };
            let Some(room) = random.or_else(|| least_rooms.find(|&room| self.fits(room))) else {
                if asked == 0 {
                    break;
                }
                return Err(Error::usage(format!("only {placed} of {asked} rooms fit"))
                    .hint("rooms", "ask for fewer")
                    .advice("choose a larger size"));
            };
            for node in tiles_of(room).map(|pos| self.map.frame.at(pos.x as usize, pos.y as usize)) {
                self.map.floor.set(node);
                self.owners[node] = placed;
            }
            memory::push(&mut self.map.rooms, room)?;
            meter.tick()?;
        }
        Ok(())
    }

    /// Fills each space between the rooms with a backtracker's maze, and returns the number of rooms and mazes.
    fn grow_corridors(&mut self, control: &Control) -> Result<u32> {
        let (mut count, mut trail) = (self.map.rooms.len() as u32, Vec::new());
        let mut meter = control.meter("Growing", self.map.frame.count() / 2);
        for first in self.cells() {
            let first = self.map.node(first);
            if self.owners[first] != ROCK {
                continue;
            }
            (self.owners[first], count) = (count, count + 1);
            self.map.floor.set(first);
            trail.push((first, 0));
            while let Some(&(cell, heading)) = trail.last() {
                meter.tick()?;
                let free =
                    sides_where(4, |side| self.cell_beyond(cell, side).is_some_and(|at| self.owners[at] == ROCK));
                if free == 0 {
                    trail.pop();
                    continue;
                }
                let goes_on = free >> heading & 1 != 0 && self.rng.chance(STRAIGHT_PERCENT);
                let side = if goes_on { heading } else { self.rng.pick(free) };
                let between = self.map.frame.next(cell, side);
                let next = self.map.frame.next(between, side);
                [between, next].into_iter().for_each(|node| self.map.floor.set(node));
                self.owners[next] = self.owners[cell];
                memory::push(&mut trail, (next, side))?;
            }
        }
        Ok(count)
    }

    /// Opens the walls of rooms in random order wherever that joins two parts, and then a few more.
    fn open_doorways(&mut self, count: u32, has_loops: bool) -> Result<()> {
        let (rooms, mut walls) = (self.map.rooms.len(), Vec::new());
        for cell in self.cells().map(|pos| self.map.node(pos)).filter(|&cell| self.owners[cell] < rooms as u32) {
            for (side, beyond) in (0..4).filter_map(|side| Some((side, self.cell_beyond(cell, side)?))) {
                if self.owners[beyond] != self.owners[cell] {
                    memory::push(&mut walls, (cell, side, self.owners[beyond]))?;
                }
            }
        }
        self.rng.shuffle(&mut walls);
        let (mut parts, mut opened_sides) = (DisjointSets::new(count as usize)?, memory::filled(rooms, 0u8)?);
        let mut has_spare = memory::collect((0..rooms).map(|_| self.rng.chance(SPARE_DOORWAY_PERCENT) && has_loops))?;
        for is_for_loops in [false, true] {
            for &(cell, side, beyond) in &walls {
                let room = self.owners[cell] as usize;
                let is_wanted = match is_for_loops {
                    false => parts.join(room, beyond as usize),
                    true => opened_sides[room] >> side & 1 == 0 && std::mem::take(&mut has_spare[room]),
                };
                if is_wanted {
                    let doorway = self.map.frame.next(cell, side);
                    opened_sides[room] |= 1 << side;
                    self.map.floor.set(doorway);
                    memory::push(&mut self.map.doorways, self.map.frame.pos(doorway))?;
                }
            }
        }
        Ok(())
    }
}

fn fill_dead_ends(map: &mut Map, control: &Control) -> Result<()> {
    let (frame, floor) = (&map.frame, &mut map.floor);
    let mut meter = control.meter("Filling", frame.count());
    for mut node in frame.nodes() {
        while floor.get(node) {
            let ways = sides_where(4, |side| floor.get(frame.next(node, side)));
            let (Some(only), 1) = (each(ways).next(), ways.count_ones()) else { break };
            floor.clear(node);
            node = frame.next(node, only);
        }
        meter.tick()?;
    }
    map.doorways.retain(|&pos| frame.node(pos).is_some_and(|node| floor.get(node)));
    Ok(())
}
