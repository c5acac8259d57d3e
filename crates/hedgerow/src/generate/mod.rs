//! Making the passages of a maze: one file for each algorithm, then rooms, loops and ends.
//!
//! The order of the random draws in these files is part of what a recipe promises.

pub(crate) mod algorithms;
pub(crate) mod braid;
pub(crate) mod ends;
pub(crate) mod rooms;

use self::algorithms::{
    aldous_broder, backtracker, binary_tree, division, eller, growing_tree, hunt_and_kill, kruskal, prim, sidewinder,
    wall_growth, wilson,
};
use crate::{
    base::{
        bits::{Bits, EVEN, lowest},
        control::{Control, Meter},
        error::{Error, Result},
        names::named_enum,
        rng::{Rng, Stream},
    },
    graph::Cells,
    grid::{
        Grid, GridKind, on_cells,
        square::{EAST, Square},
    },
};

named_enum! {
    /// How the passages are made. Each gives a perfect maze with a texture of its own.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// Walls grow inward from the boundary in short strokes. Easy, with a direct route.
        #[default]
        WallGrowth = "wall-growth",
        /// A walk that backs up at dead ends. Long winding corridors and few junctions.
        Backtracker = "backtracker",
        /// A walk that restarts beside the maze at dead ends. Like the backtracker, but more direct.
        HuntAndKill = "hunt-and-kill",
        /// Joins a random cell of the frontier. Very many short dead ends.
        Prim = "prim",
        /// Opens walls in random order wherever that makes no loop. An even texture.
        Kruskal = "kruskal",
        /// Loop-erased random walks. Every perfect maze is equally likely.
        Wilson = "wilson",
        /// One random walk. The same mazes as Wilson's, more slowly.
        AldousBroder = "aldous-broder",
        /// Grows from the newest cell or from a random one, in a chosen mix.
        GrowingTree = "growing-tree",
        /// Row by row, with an even texture. Plain square grids only.
        Eller = "eller",
        /// Runs along each row, each joined once to the row above. Plain square grids only.
        Sidewinder = "sidewinder",
        /// Each cell opens north or east. Plain square grids only.
        BinaryTree = "binary-tree",
        /// Splits the space again and again with long walls. Plain square grids only.
        Division = "division",
    }
}

impl Algorithm {
    /// Whether this algorithm can make a maze on `grid`.
    pub fn supports(self, grid: &Grid) -> bool {
        !self.needs_plain_square() || grid.kind() == GridKind::Square && grid.mask().is_none()
    }

    pub(crate) fn needs_plain_square(self) -> bool {
        matches!(self, Self::Eller | Self::Sidewinder | Self::BinaryTree | Self::Division)
    }

    pub(crate) fn adds_walls(self) -> bool {
        matches!(self, Self::WallGrowth | Self::Division)
    }

    pub(crate) fn unsupported(self) -> Error {
        let others: Vec<_> =
            Self::ALL.iter().filter(|other| !other.needs_plain_square()).map(|other| other.name()).collect();
        Error::usage(format!(
            "{self} needs a square grid with no shape or mask; these work here: {}",
            others.join(", ")
        ))
    }
}

/// An algorithm with its settings.
pub(crate) struct Method {
    pub algorithm: Algorithm,
    pub stroke: u32,
    pub newest: u32,
}

/// The edges to gather for [`Carver::flip`].
const BATCH: usize = 256;

/// A maze under construction.
struct Carver<'a, G> {
    grid: &'a G,
    open: Bits,
    seed: u64,
    rng: Rng,
    meter: Meter<'a>,
}

impl<'a, G: Cells> Carver<'a, G> {
    /// A start with every wall standing.
    fn new(grid: &'a G, seed: u64, control: &'a Control) -> Result<Self> {
        let meter = control.meter("Growing", grid.count()).tracing();
        Ok(Self { grid, open: Bits::new(grid.edge_span())?, seed, rng: Rng::new(seed, Stream::Carving), meter })
    }

    /// Takes down every inner wall, for the algorithms that add walls.
    fn clear(&mut self) -> Result<()> {
        self.open = Bits::new(0)?;
        self.open = self.grid.inner_edges()?;
        Ok(())
    }

    /// Opens a side of `cell`, and returns the cell beyond.
    #[inline]
    fn carve(&mut self, cell: usize, side: u8) -> Result<usize> {
        let edge = self.grid.edge(cell, side);
        self.open.set(edge);
        self.meter.record(edge);
        self.meter.tick()?;
        Ok(self.grid.next(cell, side))
    }

    #[inline]
    fn build(&mut self, edge: usize) -> Result<()> {
        self.open.clear(edge);
        self.meter.record(edge);
        self.meter.tick()
    }

    /// Builds or opens each of `edges`, and empties the list. Changes that lie far apart are made in
    /// batches, so that the processor waits for their memory all at once.
    fn flip(&mut self, edges: &mut Vec<usize>) -> Result<()> {
        edges.iter().for_each(|&edge| self.open.flip(edge));
        edges.iter().for_each(|&edge| self.meter.record(edge));
        self.meter.advance(edges.drain(..).len())
    }

    fn random_cell(&mut self) -> usize {
        loop {
            let node = self.rng.index(self.grid.span());
            if self.grid.contains(node) {
                return node;
            }
        }
    }

    /// One of the sides of `cell` whose neighbour is not in `taken`.
    #[inline]
    fn random_side(&mut self, cell: usize, taken: &Bits) -> Option<u8> {
        let free = self.grid.free(cell, taken);
        (free != 0).then(|| self.rng.pick(free))
    }
}

/// A row in words of 32 cells: the first cell of each, and an even bit for each cell that it has.
fn words(grid: &Square, y: usize) -> impl Iterator<Item = (usize, u64)> {
    let row = grid.row(y);
    row.clone().step_by(32).map(move |cell| (cell, EVEN & lowest(2 * (row.end - cell))))
}

impl Carver<'_, Square> {
    /// Opens one side of some of the [`words`]' cells.
    #[inline]
    fn carve_word(&mut self, first: usize, side: u8, cells: u64) {
        self.open.set_word_at(self.grid.edge(first, side), cells);
    }

    /// Opens east on the toss of a coin, always in the top row and never in the last column, and
    /// tells where it did.
    #[inline]
    fn toss_east(&mut self, first: usize, y: usize, all: u64) -> Result<u64> {
        let inner = all & lowest(2 * (self.grid.row(y).end - 1 - first));
        let east = if y == 0 { inner } else { inner & self.rng.word() };
        self.carve_word(first, EAST, east);
        self.meter.advance(32).map(|()| east)
    }
}

/// The open edges of a perfect maze on a connected grid.
pub(crate) fn carve(grid: &Grid, method: &Method, seed: u64, control: &Control) -> Result<Bits> {
    if !method.algorithm.supports(grid) {
        return Err(method.algorithm.unsupported());
    }
    // A single row or column has just one maze, which a random walk takes quadratic time to find.
    if grid.kind() != GridKind::Circle && (grid.width() == 1 || grid.height() == 1) {
        return on_cells!(grid, |cells| cells.inner_edges());
    }
    match grid.as_square() {
        Some(square) if method.algorithm.needs_plain_square() => {
            carve_rows(Carver::new(square, seed, control)?, method)
        }
        _ => on_cells!(grid, |cells| carve_any(Carver::new(cells, seed, control)?, method)),
    }
}

fn carve_any(mut carver: Carver<'_, impl Cells>, method: &Method) -> Result<Bits> {
    match method.algorithm {
        Algorithm::WallGrowth => wall_growth::grow(&mut carver, method.stroke),
        Algorithm::Backtracker => backtracker::carve(&mut carver),
        Algorithm::HuntAndKill => hunt_and_kill::carve(&mut carver),
        Algorithm::Prim => prim::carve(&mut carver),
        Algorithm::Kruskal => kruskal::carve(&mut carver),
        Algorithm::Wilson => wilson::carve(&mut carver),
        Algorithm::AldousBroder => aldous_broder::carve(&mut carver),
        Algorithm::GrowingTree => growing_tree::carve(&mut carver, method.newest),
        other => Err(other.unsupported()),
    }?;
    Ok(carver.open)
}

fn carve_rows(mut carver: Carver<'_, Square>, method: &Method) -> Result<Bits> {
    match method.algorithm {
        Algorithm::Eller => eller::carve(&mut carver),
        Algorithm::Sidewinder => sidewinder::carve(&mut carver),
        Algorithm::BinaryTree => binary_tree::carve(&mut carver),
        Algorithm::Division => division::divide(&mut carver),
        _ => return carve_any(carver, method),
    }?;
    Ok(carver.open)
}
