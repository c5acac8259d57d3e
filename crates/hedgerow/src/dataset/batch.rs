//! Square mazes and their routes as flat arrays.

use super::{Dataset, Item};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    model::expand::{add_floor, square_of},
    solve::Search,
};

/// Each byte of floor bits as eight tiles.
static TILES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        table[i / 8][i % 8] = (!(i / 8) >> (i % 8) & 1) as u8;
        i += 1;
    }
    table
};

/// The arrays of a [`Dataset`], maze after maze and row after row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    size: Size,
    tiles: Vec<u8>,
    routes: Vec<u8>,
    start: Vec<Pos>,
    goal: Vec<Pos>,
    steps: Vec<u64>,
    index: Vec<u64>,
}

impl Batch {
    pub(super) fn with_room(size: Size, count: u64) -> Result<Self> {
        let tiles = usize::try_from(size.area().saturating_mul(count)).unwrap_or(usize::MAX);
        let (start, goal, steps, index) = Default::default();
        Ok(Self { size, tiles: memory::reserved(tiles)?, routes: memory::reserved(tiles)?, start, goal, steps, index })
    }

    pub(super) fn add(&mut self, Item { index, maze, .. }: &Item, control: &Control) -> Result<()> {
        let (grid, width, area) = (square_of(maze)?, self.size.width as usize, self.size.area() as usize);
        let route = Search::new().solve_with(maze, control)?.into_route().expect("a new maze is connected");
        let (mut floor, first) = (Bits::new(area)?, self.tiles.len());
        (0..self.size.height as usize).for_each(|y| add_floor(maze, grid, y, &mut floor, y * width));
        for tiles in [&mut self.tiles, &mut self.routes] {
            tiles.try_reserve(area).map_err(std::io::Error::from)?;
            tiles.resize(first + area, 0);
        }
        let mut bytes = floor.words().iter().flat_map(|word| word.to_le_bytes()).map(|byte| TILES[usize::from(byte)]);
        let (eights, rest) = self.tiles[first..].as_chunks_mut();
        eights.iter_mut().zip(&mut bytes).for_each(|(eight, tiles)| *eight = tiles);
        rest.iter_mut().zip(bytes.flatten()).for_each(|(tile, value)| *tile = value);

        let mut last = maze.start;
        for &pos in route.positions() {
            for from in [last, pos] {
                self.routes[first + (from.y + pos.y + 1) as usize * width + (from.x + pos.x + 1) as usize] = 1;
            }
            last = pos;
        }
        self.start.push(maze.start);
        self.goal.push(route.goal());
        self.steps.push(route.steps());
        self.index.push(*index);
        Ok(())
    }

    /// The tiles across and down each maze: (2w+1)×(2h+1).
    pub fn size(&self) -> Size {
        self.size
    }

    /// 1 for wall and 0 for floor. The outer wall is closed.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// 1 for each tile on a shortest route.
    pub fn routes(&self) -> &[u8] {
        &self.routes
    }

    /// Takes the [`tiles`](Self::tiles) and the [`routes`](Self::routes).
    pub fn into_tiles_and_routes(self) -> (Vec<u8>, Vec<u8>) {
        (self.tiles, self.routes)
    }

    /// The cell where each route begins.
    pub fn start(&self) -> &[Pos] {
        &self.start
    }

    /// The cell where each route ends.
    pub fn goal(&self) -> &[Pos] {
        &self.goal
    }

    /// The steps of each route, in cells.
    pub fn steps(&self) -> &[u64] {
        &self.steps
    }

    /// The number of each maze in the run.
    pub fn index(&self) -> &[u64] {
        &self.index
    }
}

impl Dataset {
    /// The size in tiles that all the mazes have, if arrays can hold them.
    pub(super) fn size_in_tiles(&self) -> Result<Size> {
        let recipe = self.recipe(0)?;
        let error = match recipe.grid().as_square() {
            None => Error::usage("arrays hold square mazes").hint("grid=square", "use a square grid"),
            Some(_) if recipe.has_pieces() => {
                Error::usage("arrays have no place for watchers or targets").advice("drop them")
            }
            Some(_) if self.request.difficulty.is_some() && self.request.fixed_size().is_none() => {
                Error::usage("arrays hold mazes of one size").hint("size", "give a size with the difficulty")
            }
            Some(grid) => return Ok(Size::new(2 * grid.width as u32 + 1, 2 * grid.height as u32 + 1)),
        };
        Err(error.advice("write .jsonl"))
    }

    /// All the mazes as arrays in memory. They must be square mazes of one size.
    pub fn batch(&self) -> Result<Batch> {
        let (size, quiet) = (self.size_in_tiles()?, self.control.quiet());
        let mut whole = Batch::with_room(size, self.len())?;
        let job = |items: &mut dyn Iterator<Item = Result<Item>>| {
            let mut part = Batch::with_room(size, items.size_hint().0 as u64)?;
            for item in items {
                part.add(&item?, &quiet)?;
            }
            Ok(part)
        };
        self.run(job, |part| {
            whole.tiles.extend(part.tiles);
            whole.routes.extend(part.routes);
            whole.start.extend(part.start);
            whole.goal.extend(part.goal);
            whole.steps.extend(part.steps);
            whole.index.extend(part.index);
            Ok(())
        })?;
        Ok(whole)
    }
}
