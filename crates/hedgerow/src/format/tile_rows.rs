//! A drawing as rows of tiles, one row at a time, for every format that is laid out that way.
//! A square maze of w×h cells gives (2w+1)×(2h+1) tiles, and is never expanded whole.

use crate::{
    base::{control::Meter, error::Result, memory, pos::Pos},
    draw::{Diagram, painters::walls::door_edges},
    graph::{Cells, Graph},
    grid::square::{NORTH, Square, WEST},
    model::{
        expand::{square_of, tile_of},
        map::{Map, Piece, Terrain, gaze::Gaze},
        maze::Maze,
        subject::Subject,
    },
};

/// Of two marks on one tile, the later in this list shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tile {
    Floor,
    Wall,
    /// Beyond the outline of a shaped maze.
    Outside,
    Door,
    Reserved,
    Water,
    Route,
    Target,
    Goal,
    Start,
    StartAndGoal,
    Watcher,
    /// A watcher who faces this many quarter turns from the top.
    Facing(Quarter),
    Obstacle,
}

/// Quarter turns clockwise from the top. It is an enum so that a tile stays one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quarter {
    North,
    East,
    South,
    West,
}

impl Tile {
    /// Whether a format of nothing but wall and floor has wall here, with its outer wall closed.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Outside | Self::Door | Self::Obstacle)
    }
}

pub(crate) struct Tiles<'a> {
    source: TileSource<'a>,
    pub width: usize,
    pub height: usize,
    /// Sorted, with one for a tile at most.
    marks: Vec<(Pos, Tile)>,
    meter: Meter<'a>,
}

enum TileSource<'a> {
    Maze { maze: &'a Maze, grid: &'a Square, doors: Vec<usize> },
    Map(&'a Map),
}

impl<'a> Tiles<'a> {
    pub fn of(diagram: &'a Diagram<'a>) -> Result<Self> {
        let subject = diagram.subject;
        let route = diagram.route.map_or(&[][..], |route| route.positions());
        let start = subject
            .start()
            .map(|pos| (pos, if subject.goals().contains(&pos) { Tile::StartAndGoal } else { Tile::Start }));
        let own = subject
            .goals()
            .iter()
            .map(|&pos| (pos, Tile::Goal))
            .chain(start)
            .chain(route.iter().map(|&pos| (pos, Tile::Route)));
        let (source, width, height, mut marks) = match subject {
            Subject::Maze(maze) => {
                let grid = square_of(maze)?;
                let passages = route
                    .windows(2)
                    .map(|pair| (Pos::new(pair[0].x + pair[1].x + 1, pair[0].y + pair[1].y + 1), Tile::Route));
                let marks = memory::collect(own.map(|(pos, tile)| (tile_of(pos), tile)).chain(passages))?;
                (
                    TileSource::Maze { maze, grid, doors: door_edges(maze, grid) },
                    2 * grid.width + 1,
                    2 * grid.height + 1,
                    marks,
                )
            }
            Subject::Map(map) => {
                let pieces = map.pieces().map(|(pos, piece)| match piece {
                    Piece::Watcher => {
                        let quarters = [Quarter::North, Quarter::East, Quarter::South, Quarter::West];
                        (
                            pos,
                            map.gaze(pos).and_then(Gaze::quarter).map_or(Tile::Watcher, |i| Tile::Facing(quarters[i])),
                        )
                    }
                    Piece::Target => (pos, Tile::Target),
                    Piece::Obstacle => (pos, Tile::Obstacle),
                });
                let walk = diagram.walk().map(|pos| (pos, Tile::Route));
                let built = diagram.plan.iter().flat_map(|plan| plan.obstacles()).map(|&pos| (pos, Tile::Obstacle));
                (
                    TileSource::Map(map),
                    map.frame.width,
                    map.frame.height,
                    memory::collect(own.chain(walk).chain(pieces).chain(built))?,
                )
            }
        };
        marks.sort_unstable_by_key(|&(pos, tile)| (pos, std::cmp::Reverse(tile)));
        marks.dedup_by_key(|(pos, _)| *pos);
        Ok(Self { source, width, height, marks, meter: diagram.control.meter("Writing", width.saturating_mul(height)) })
    }

    pub fn new_row(&self) -> Result<Vec<Tile>> {
        memory::filled(self.width, Tile::Outside)
    }

    /// The route, ends and pieces, in reading order.
    #[cfg(feature = "tiled")]
    pub fn marks(&self) -> &[(Pos, Tile)] {
        &self.marks
    }

    /// Calls `visit` with each row in turn, and its number.
    pub fn each_row(&mut self, mut visit: impl FnMut(&[Tile], usize) -> Result<()>) -> Result<()> {
        let mut row = self.new_row()?;
        (0..self.height).try_for_each(|y| {
            self.fill(y, &mut row)?;
            visit(&row, y)
        })
    }

    pub fn fill(&mut self, y: usize, row: &mut [Tile]) -> Result<()> {
        match &self.source {
            TileSource::Maze { maze, grid, doors } => fill_from_maze(maze, grid, doors, y, row),
            TileSource::Map(map) => row.iter_mut().zip(map.frame.row(y)).for_each(|(tile, node)| {
                *tile = match map.terrain_at(node) {
                    Terrain::Floor | Terrain::Grass => Tile::Floor,
                    Terrain::Wall | Terrain::Fence | Terrain::Door => Tile::Wall,
                    Terrain::Reserved | Terrain::OpenDoor => Tile::Reserved,
                    Terrain::Water => Tile::Water,
                };
            }),
        }
        let first = self.marks.partition_point(|(pos, _)| (pos.y as usize) < y);
        for &(pos, tile) in self.marks[first..].iter().take_while(|(pos, _)| pos.y as usize == y) {
            row[pos.x as usize] = tile;
        }
        self.meter.advance(self.width)
    }
}

/// A post is wall unless it stands free, as it does in the middle of a room.
fn fill_from_maze(maze: &Maze, grid: &Square, doors: &[usize], tile_y: usize, row: &mut [Tile]) {
    let y = tile_y / 2;
    let wall_unless = |open: bool| if open { Tile::Floor } else { Tile::Wall };
    let is_open = |cell, side| maze.open.get(grid.edge(cell, side));
    let edge = |x: usize, y: usize, side: u8| {
        let beyond = if side == NORTH { grid.has(x, y.wrapping_sub(1)) } else { grid.has(x.wrapping_sub(1), y) };
        match (grid.has(x, y), beyond) {
            (false, false) => Tile::Outside,
            (true, true) => wall_unless(is_open(grid.at(x, y), side)),
            _ if doors.binary_search(&grid.edge(grid.at(x, y), side)).is_ok() => Tile::Door,
            _ => Tile::Wall,
        }
    };
    let is_inner_row = grid.mask.is_none() && 0 < tile_y && y < grid.height;
    for (x, pair) in row.chunks_mut(2).enumerate() {
        let cell = grid.at(x, y);
        let tiles = match (is_inner_row && 0 < x && x < grid.width, tile_y % 2 == 1) {
            (true, true) => [wall_unless(is_open(cell, WEST)), Tile::Floor],
            (true, false) => {
                let stands_free = is_open(cell, NORTH)
                    & is_open(cell, WEST)
                    & is_open(cell - 1, NORTH)
                    & is_open(grid.next(cell, NORTH), WEST);
                [wall_unless(stands_free), wall_unless(is_open(cell, NORTH))]
            }
            (false, true) => [edge(x, y, WEST), if grid.has(x, y) { Tile::Floor } else { Tile::Outside }],
            (false, false) => {
                let arms = [
                    edge(x, y, NORTH),
                    edge(x, y, WEST),
                    edge(x.wrapping_sub(1), y, NORTH),
                    edge(x, y.wrapping_sub(1), WEST),
                ];
                let is_bare = matches!(arms[0], Tile::Floor | Tile::Outside) && arms.iter().all(|&arm| arm == arms[0]);
                [if is_bare { arms[0] } else { Tile::Wall }, arms[0]]
            }
        };
        pair[0] = tiles[0];
        if let Some(second) = pair.get_mut(1) {
            *second = tiles[1];
        }
    }
}
