//! A maze or a map as one walker finds it. It is read as it stands, so making one takes no time, however large that is.

use std::f64::consts::SQRT_2;

use super::gait::{CornerCutting, Gait};
use crate::{
    base::{
        bits::{Bits, lowest},
        error::Result,
        memory,
        pos::Pos,
    },
    graph::{Graph, Places, Sides, Spot, Walk, each},
    grid::on_cells,
    model::{
        costs::Costs,
        map::{Map, Moves},
        maze::Maze,
        subject::Subject,
    },
};

/// The sides of a tile, as a map numbers them.
const WAYS: [Spot; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const LENGTHS: [f64; 8] = [1.0, 1.0, 1.0, 1.0, SQRT_2, SQRT_2, SQRT_2, SQRT_2];
const AROUND: usize = 1 << 9;

/// The exits of a tile by which of the 3x3 round it are free, in reading order. There is a table for each count of tiles
/// beside a diagonal step that have to be free, and with 3 there are no such steps.
static EXITS: [[Sides; AROUND]; 4] = {
    const fn is_free(around: usize, (x, y): Spot) -> bool {
        around >> (4 + x + 3 * y) & 1 != 0
    }
    let mut tables = [[0; AROUND]; 4];
    let mut i = 0;
    while i < 4 * AROUND * 8 {
        let (needed, around, side) = (i / 8 / AROUND, i / 8 % AROUND, i % 8);
        let beside = is_free(around, (WAYS[side].0, 0)) as usize + is_free(around, (0, WAYS[side].1)) as usize;
        if is_free(around, WAYS[side]) && (side < 4 || beside >= needed) {
            tables[needed][around] |= 1 << side;
        }
        i += 1;
    }
    tables
};

pub(super) struct TileFooting<'a> {
    pub map: &'a Map,
    exits: &'static [Sides; AROUND],
    /// What to add to a node for each side.
    pub strides: [usize; 8],
    /// The same for the index of a cost.
    cost_strides: [usize; 8],
    /// Whether only the walls matter.
    is_bare: bool,
    size: usize,
    opens_doors: bool,
    blocked: Option<&'a Bits>,
    /// The tiles on which a piece is not in the way: those of the walker and of its goal.
    spared: [Option<usize>; 2],
}

pub(super) enum Underfoot<'a> {
    Tiles(TileFooting<'a>),
    Cells { maze: &'a Maze, blocked: Option<&'a Bits> },
}

pub(super) struct WalkFooting<'a> {
    pub under: Underfoot<'a>,
    pub costs: Option<&'a Costs>,
    /// Those of the costs, or none.
    values: &'a [f64],
}

impl TileFooting<'_> {
    /// Which of the 64 tiles from `first` on are free.
    #[inline]
    pub fn free_from(&self, first: usize) -> u64 {
        let map = self.map;
        let spared = self.spared.iter().flatten().map(|node| node.wrapping_sub(first)).filter(|&bit| bit < 64);
        let pieces = spared.fold(map.blockers.word_at(first), |pieces, bit| pieces & !(1 << bit));
        let doors = if self.opens_doors { map.doors.word_at(first) } else { 0 };
        (map.floor.word_at(first) | doors) & !pieces & !self.blocked.map_or(0, |blocked| blocked.word_at(first))
    }

    /// The first node of each row of the walker's body, when it stands on `node`.
    fn rows_from(&self, node: usize) -> impl Iterator<Item = usize> {
        (node..).step_by(self.map.frame.stride()).take(self.size)
    }

    /// On which of the tiles from `first` on the walker has room. That is right for as many as a word has beside its body.
    fn room_from(&self, first: usize, may_wade: bool) -> u64 {
        let free = |row: usize| self.free_from(row) & if may_wade { u64::MAX } else { !self.map.water.word_at(row) };
        let columns = self.rows_from(first).fold(u64::MAX, |all, row| all & free(row));
        (1..self.size).fold(columns, |all, shift| all & columns >> shift)
    }

    pub fn has_room(&self, node: usize) -> bool {
        self.size == 1 || self.room_from(node, true) & 1 != 0
    }

    /// Each place in which a walker of `size` has room and covers one of the `sources`, with the value of that.
    pub fn covering(&self, sources: &[(Pos, f64)], size: u32) -> Result<Vec<(usize, f64)>> {
        let places = |&(pos, value): &(Pos, f64)| {
            let back = move |i: u32| Some(Pos::new(pos.x.checked_sub(i % size)?, pos.y.checked_sub(i / size)?));
            (0..size * size).filter_map(back).map(move |corner| (self.map.node(corner), value))
        };
        memory::collect(sources.iter().flat_map(places).filter(|&(node, _)| self.has_room(node)))
    }

    #[inline]
    fn around(&self, node: usize, row: impl Fn(usize) -> u64) -> usize {
        let stride = self.map.frame.stride();
        let above = node.checked_sub(stride + 1).map_or(0, &row);
        (above & 7 | (row(node - 1) & 7) << 3 | (row(node + stride - 1) & 7) << 6) as usize
    }

    #[inline(always)]
    pub fn exits(&self, node: usize) -> Sides {
        self.exits
            [if self.is_bare { self.around(node, |first| self.map.floor.word_at(first)) } else { self.crowded(node) }]
    }

    fn crowded(&self, node: usize) -> usize {
        let water = &self.map.water;
        if self.size == 1 && water.0.is_none() {
            return self.around(node, |first| self.free_from(first));
        }
        let is_wet = self.rows_from(node).any(|row| water.word_at(row) & lowest(self.size) != 0);
        self.around(node, |first| self.room_from(first, is_wet))
    }

    /// Whether jump-point search can take its place.
    pub fn suits_jumps(&self) -> bool {
        std::ptr::eq(self.exits, &EXITS[2]) && self.size == 1 && self.map.water.0.is_none()
    }
}

/// The cost of a step onto `pos`: the highest under a walker of `size`.
#[inline(always)]
pub(super) fn cost_onto(costs: &Costs, pos: Pos, size: u32) -> f64 {
    if size == 1 { costs.at(pos) } else { highest_cost(costs, pos, size) }
}

fn highest_cost(costs: &Costs, corner: Pos, size: u32) -> f64 {
    (0..size * size).map(|i| costs.at(Pos::new(corner.x + i % size, corner.y + i / size))).fold(0.0, f64::max)
}

impl<'a> WalkFooting<'a> {
    pub fn new(
        subject: Subject<'a>,
        gait: &Gait,
        costs: Option<&'a Costs>,
        blocked: Option<&'a Bits>,
        spared: [Option<usize>; 2],
    ) -> Self {
        let values = costs.map_or(&[][..], |costs| &costs.values);
        let map = match subject {
            Subject::Maze(maze) => return Self { under: Underfoot::Cells { maze, blocked }, costs, values },
            Subject::Map(map) => map,
        };
        let needed = match (gait.moves_on(subject), gait.corners) {
            (Moves::Four, _) => 3,
            (_, CornerCutting::Never) => 2,
            (_, CornerCutting::One) => 1,
            (_, CornerCutting::Always) => 0,
        };
        let (size, opens_doors) = (gait.size as usize, gait.opens_doors);
        let is_bare =
            map.blockers.0.is_none() && map.water.0.is_none() && blocked.is_none() && size == 1 && !opens_doors;
        let [strides, cost_strides] =
            [map.frame.stride(), map.frame.width].map(|row| WAYS.map(|(x, y)| (x + y * row as i64) as usize));
        let tiles = TileFooting {
            map,
            exits: &EXITS[needed],
            strides,
            cost_strides,
            is_bare,
            size,
            opens_doors,
            blocked,
            spared,
        };
        Self { under: Underfoot::Tiles(tiles), costs, values }
    }

    #[inline(always)]
    pub fn pos(&self, node: usize) -> Pos {
        match &self.under {
            Underfoot::Tiles(tiles) => tiles.map.frame.pos(node),
            Underfoot::Cells { maze, .. } => pos_of_cell(maze, node),
        }
    }

    pub fn has_four_sides(&self) -> bool {
        matches!(&self.under, Underfoot::Tiles(tiles) if std::ptr::eq(tiles.exits, &EXITS[3]))
    }

    /// The exits of `node`, which is at `pos`, for which `holds` is true of the node beyond and the cost of the step there. That
    /// may also be asked about other nodes, or about numbers that are none. No exit has a number from `SIDES` on.
    #[inline(always)]
    pub fn sides_where<const SIDES: usize>(&self, node: usize, pos: Pos, holds: impl Fn(usize, f64) -> bool) -> Sides {
        let tiles = match &self.under {
            Underfoot::Tiles(tiles) if tiles.size == 1 => tiles,
            _ => return self.rare_sides_where(node, pos, &holds),
        };
        let (values, index) = (self.values, pos.y as usize * tiles.map.frame.width + pos.x as usize);
        let of_side = |side: usize| {
            let onto = values.get(index.wrapping_add(tiles.cost_strides[side])).map_or(1.0, |&cost| cost);
            Sides::from(holds(node.wrapping_add(tiles.strides[side]), onto * LENGTHS[side])) << side
        };
        let slanted = if SIDES > 4 { of_side(4) | of_side(5) | of_side(6) | of_side(7) } else { 0 };
        (of_side(0) | of_side(1) | of_side(2) | of_side(3) | slanted) & tiles.exits(node)
    }

    /// The same in a maze, or for a wide walker.
    fn rare_sides_where(&self, node: usize, pos: Pos, holds: &dyn Fn(usize, f64) -> bool) -> Sides {
        let (exits, blocked) = match &self.under {
            Underfoot::Tiles(tiles) => (tiles.exits(node), None),
            Underfoot::Cells { maze, blocked } => {
                (on_cells!(maze.grid, |cells| maze.walk(cells).exits(node)), *blocked)
            }
        };
        let is_kept = |&side: &u8| {
            let (next, _, cost) = self.step(node, pos, side);
            blocked.is_none_or(|blocked| !blocked.get(next)) && holds(next, cost)
        };
        each(exits).filter(is_kept).fold(0, |sides, side| sides | 1 << side)
    }

    /// The node and the position beyond an exit, and the cost of the step there.
    #[inline(always)]
    pub fn step(&self, node: usize, pos: Pos, side: u8) -> (usize, Pos, f64) {
        let (next, to, size, length) = match &self.under {
            Underfoot::Tiles(tiles) => {
                let side = usize::from(side & 7);
                (node.wrapping_add(tiles.strides[side]), pos.moved(WAYS[side]), tiles.size as u32, LENGTHS[side])
            }
            Underfoot::Cells { maze, .. } => {
                let next = cell_beyond(maze, node, side);
                (next, self.pos(next), 1, 1.0)
            }
        };
        (next, to, self.costs.map_or(1.0, |costs| cost_onto(costs, to, size)) * length)
    }
}

fn pos_of_cell(maze: &Maze, cell: usize) -> Pos {
    on_cells!(maze.grid, |cells| cells.pos(cell))
}

fn cell_beyond(maze: &Maze, cell: usize, side: u8) -> usize {
    on_cells!(maze.grid, |cells| maze.walk(cells).next(cell, side))
}

/// One more than the highest node of `subject`.
pub(super) fn span(subject: Subject<'_>) -> usize {
    match subject {
        Subject::Maze(maze) => on_cells!(maze.grid, |cells| cells.span()),
        Subject::Map(map) => map.frame.span(),
    }
}

/// The node of a cell, or of any tile.
pub(super) fn node_at(subject: Subject<'_>, pos: Pos) -> Option<usize> {
    match subject {
        Subject::Maze(maze) => on_cells!(maze.grid, |cells| cells.node(pos)),
        Subject::Map(map) => map.frame.node(pos),
    }
}
