//! Making the passages of a maze: one file for each algorithm, then bridges, rooms, loops and ends.
//!
//! The order of the random draws in these files is part of what a recipe promises.

pub(crate) mod algorithms;
pub(crate) mod braid;
pub(crate) mod carve;
pub(crate) mod carver;
pub(crate) mod chunks;
pub(crate) mod designed;
pub(crate) mod ends;
pub(crate) mod floors;
mod loops;
pub(crate) mod maps;
pub(crate) mod reveal;
pub(crate) mod rooms;
pub(crate) mod weave;

use crate::{
    base::{error::Error, names::named_enum},
    grid::{Grid, kinds::GridKind},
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
        /// Lays a route that wanders all over the maze, and then grows decoys from all along it.
        Designed = "designed",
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
        Error::usage(format!("{self} needs a square grid with no outline; these work here: {}", others.join(", ")))
    }
}

/// An algorithm with its settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    pub algorithm: Algorithm,
    pub stroke: u32,
    pub newest: u32,
}
