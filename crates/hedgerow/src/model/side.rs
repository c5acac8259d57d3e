//! The sides of a cell or a tile as users name them, and the step across one.

use std::{fmt, str::FromStr};

use super::{
    map::{Map, floor, gaze::Facing},
    maze::Maze,
    subject::Subject,
};
use crate::{
    base::{
        error::{Error, Result},
        names,
        pos::Pos,
    },
    graph::{Cells, Graph, Link, Places, Spot, Walk},
    grid::on_cells,
};

/// A side answers to a point of the compass that is under 45° off. This is the cosine of 44°.
const LEAST_COSINE: f64 = 0.72;
/// Two sides whose cosines differ by less than this face a point of the compass equally.
const TIE: f64 = 1e-6;

/// A side of a cell or a tile. North is the top of the drawing.
///
/// A point of the compass is the one side that faces most nearly that way, so a hexagon has no north and a
/// square no north-east. It parses from `north`, `up`, `N` or `U`, from `north-east` and the like, from `stairs`, `upstairs` and `downstairs`, from a
/// number, and from `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
    /// Up and to the right.
    NorthEast,
    /// Down and to the right.
    SouthEast,
    /// Down and to the left.
    SouthWest,
    /// Up and to the left.
    NorthWest,
    /// Counted clockwise, as the bits of [`Maze::walls`] are. On a square, 0 is north.
    Number(u8),
    /// The side that has this cell or tile beyond it.
    Towards(Pos),
    /// The stairs of a cell, whichever way they go.
    Stairs,
    /// Its stairs, if they go up.
    Upstairs,
    /// Its stairs, if they go down.
    Downstairs,
}

const STAIRS: [(Side, &str); 3] =
    [(Side::Stairs, "stairs"), (Side::Upstairs, "upstairs"), (Side::Downstairs, "downstairs")];

/// In the order of the sides of a tile, each with its direction and its names.
const COMPASS: [(Side, Spot, [&str; 4]); 8] = [
    (Side::North, (0, -1), ["north", "up", "n", "u"]),
    (Side::East, (1, 0), ["east", "right", "e", "r"]),
    (Side::South, (0, 1), ["south", "down", "s", "d"]),
    (Side::West, (-1, 0), ["west", "left", "w", "l"]),
    (Side::NorthEast, (1, -1), ["north-east", "up-right", "ne", "ur"]),
    (Side::SouthEast, (1, 1), ["south-east", "down-right", "se", "dr"]),
    (Side::SouthWest, (-1, 1), ["south-west", "down-left", "sw", "dl"]),
    (Side::NorthWest, (-1, -1), ["north-west", "up-left", "nw", "ul"]),
];

impl Side {
    fn point(self) -> Option<usize> {
        COMPASS.iter().position(|point| point.0 == self)
    }

    /// The point of the compass that one step in x and y makes.
    pub(crate) fn of_offset(offset: Spot) -> Option<Self> {
        COMPASS.iter().find(|point| point.1 == offset).map(|point| point.0)
    }

    /// The point of the compass or the stairs with this name, whatever its case and whatever joins its two words.
    pub(crate) fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let is_it = |known: &&str| letters(known).eq(letters(name));
        let point = COMPASS.iter().find(|point| point.2.iter().any(is_it)).map(|point| point.0);
        point.or_else(|| STAIRS.iter().find(|(_, known)| is_it(known)).map(|&(side, _)| side))
    }

    /// Its number on `cell`, if that has such a side. `graph` tells what lies beyond each.
    pub(crate) fn of_cell(self, cells: &impl Cells, graph: &impl Graph, cell: usize) -> Option<u8> {
        let mut sides = 0..cells.degree(cell);
        let way = match self {
            Self::Number(side) => return sides.contains(&side).then_some(side),
            Self::Towards(pos) => return sides.find(|&side| Some(graph.next(cell, side)) == cells.node(pos)),
            Self::Stairs => return cells.stairs(cell),
            Self::Upstairs => return sides.find(|&side| cells.link(cell, side) == Some(Link::Upstairs)),
            Self::Downstairs => return sides.find(|&side| cells.link(cell, side) == Some(Link::Downstairs)),
            _ => COMPASS[self.point()?].1,
        };
        let length = |(x, y): Spot| (x as f64).hypot(y as f64);
        let cosine = |side: u8| {
            let facing = cells.facing(cell, side);
            (facing.0 * way.0 + facing.1 * way.1) as f64 / length(facing) / length(way)
        };
        let best = sides.clone().map(cosine).fold(LEAST_COSINE, f64::max);
        let mut nearest = sides.filter(|&side| cosine(side) > best - TIE);
        nearest.next().filter(|_| nearest.next().is_none())
    }

    /// Its number on a square, and the step across it, unless it needs a position.
    pub(crate) fn of_square(self) -> Option<(u8, Spot)> {
        let number = if let Self::Number(number) = self { Some(number.into()) } else { self.point() };
        number.filter(|&number| number < 4).map(|number| (number as u8, COMPASS[number].1))
    }

    /// The tile beyond it, from the one at `pos`. It may be off the map.
    pub(crate) fn beyond_tile(self, pos: Pos) -> Option<Pos> {
        self.of_tile(pos).map(|side| pos.moved(COMPASS[usize::from(side)].1))
    }

    /// Its number on the tile at `pos`, with the diagonals from 4 on.
    fn of_tile(self, pos: Pos) -> Option<u8> {
        match self {
            Self::Number(side) => (usize::from(side) < COMPASS.len()).then_some(side),
            Self::Towards(to) => COMPASS.iter().position(|point| point.1 == pos.offset_to(to)).map(|side| side as u8),
            _ => self.point().map(|side| side as u8),
        }
    }
}

/// A side that is no point of the compass gives a facing that every gaze refuses.
impl From<Side> for Facing {
    fn from(side: Side) -> Self {
        side.point().map_or(f64::NAN, |point| (point % 4 * 90 + point / 4 * 45) as f64).into()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(side) => side.fmt(f),
            Self::Towards(pos) => pos.fmt(f),
            _ => {
                let stairs = || STAIRS.iter().find(|(side, _)| side == self).map_or("", |(_, name)| name);
                f.pad(self.point().map_or_else(stairs, |point| COMPASS[point].2[0]))
            }
        }
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = || text.trim().parse().ok().map(Self::Number);
        let side = Self::named(text).or_else(number).or_else(|| text.parse().ok().map(Self::Towards));
        side.ok_or_else(|| names::unknown("side", text, &COMPASS.map(|point| point.2[0])))
    }
}

impl Maze {
    /// The cell at `pos`, and its side that has the one at `next` beyond it.
    pub(crate) fn side_towards(&self, pos: Pos, next: Pos) -> Option<(usize, u8)> {
        on_cells!(self.grid, |cells| {
            let cell = cells.node(pos)?;
            Some((cell, Side::Towards(next).of_cell(cells, &self.walk(cells), cell)?))
        })
    }

    /// The cell that a step from `pos` across `side` leads to. `None` at a wall or a door, and where there is no
    /// such cell or side. A step under a bridge goes to the cell beyond.
    pub fn step(&self, pos: Pos, side: Side) -> Option<Pos> {
        on_cells!(self.grid, |cells| {
            let (walk, cell) = (self.walk(cells), cells.node(pos)?);
            let side = side.of_cell(cells, &walk, cell)?;
            (walk.exits(cell) >> side & 1 != 0).then(|| cells.pos(walk.next(cell, side)))
        })
    }
}

impl Map {
    /// The tile that a step from `pos` across `side` leads to, if a route may take that step. It may begin on a
    /// watcher's tile, so that a game can move its guards by the same rule.
    pub fn step(&self, pos: Pos, side: Side) -> Option<Pos> {
        let side = side.of_tile(pos)?;
        let exits = floor::exits_at(self, self.frame.node(pos).filter(|&node| self.floor.get(node))?);
        let beyond = (exits >> side & 1 != 0).then(|| pos.moved(COMPASS[usize::from(side)].1));
        beyond.filter(|&pos| self.costs.as_ref().is_none_or(|costs| !costs.forbids(pos)))
    }
}

impl Subject<'_> {
    /// Whether two cells of a maze share a side, open or not.
    pub(crate) fn adjoins(self, pos: Pos, other: Pos) -> bool {
        let Self::Maze(maze) = self else { return false };
        on_cells!(maze.grid, |cells| {
            let side = |cell| Side::Towards(other).of_cell(cells, cells, cell);
            cells.node(other).and(cells.node(pos)).and_then(side).is_some()
        })
    }

    /// [`Maze::step`] or [`Map::step`].
    pub fn step(self, pos: Pos, side: Side) -> Option<Pos> {
        match self {
            Self::Maze(maze) => maze.step(pos, side),
            Self::Map(map) => map.step(pos, side),
        }
    }
}
