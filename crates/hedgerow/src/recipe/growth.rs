//! A maze with the order in which it was made, for animation.

use super::Recipe;
use crate::{
    base::{bits::Bits, control::Control, error::Result, memory},
    generate::{Algorithm, algorithms::kruskal},
    graph::{Cells, Graph, breadth_first::breadth_first, each},
    grid::on_cells,
    model::maze::Maze,
};

/// A maze that can be shown at any moment of its making.
///
/// ```
/// use hedgerow::{Grid, Recipe};
///
/// let growth = Recipe::new(Grid::square(9, 9)?).grow()?;
/// assert_ne!(&growth.at(0.5)?, growth.maze());
/// assert_eq!(&growth.at(1.0)?, growth.maze());
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Growth {
    maze: Maze,
    /// The edges that were built, or else opened, in order.
    edges: Vec<u32>,
    adds_walls: bool,
}

impl Recipe {
    /// Makes the maze, and remembers how.
    pub fn grow(&self) -> Result<Growth> {
        let (maze, mut edges) = Control::new().traced(|control| self.generate_with(control))?;
        let algorithm = self.options.method().algorithm;
        if algorithm == Algorithm::Kruskal {
            edges.sort_by_cached_key(|&edge| kruskal::rank(self.seed, edge));
        }
        let is_in_true_order = algorithm != Algorithm::Designed && maze.grid.floors() == 1 && self.chunked().is_none();
        if !is_in_true_order {
            // That would begin with the answer, or is not that of the maze as a whole.
            edges = on_cells!(maze.grid, |cells| from_the_start(&maze, cells))?;
        }
        let adds_walls = algorithm.adds_walls() && is_in_true_order;
        if !adds_walls {
            // Rooms, loops and what was opened a word at a time follow in reading order.
            let mut rest = maze.open.try_clone()?;
            edges.iter().for_each(|&edge| rest.clear(edge as usize));
            rest.ones().try_for_each(|edge| memory::push(&mut edges, edge as u32))?;
        }
        Ok(Growth { maze, edges, adds_walls })
    }
}

/// The passages, the nearest to the start first.
fn from_the_start(maze: &Maze, cells: &impl Cells) -> Result<Vec<u32>> {
    let (mut edges, mut unlisted) = (memory::reserved(maze.open.count())?, maze.open.try_clone()?);
    breadth_first(&maze.walk(cells), maze.grid.cell_at(maze.start), "Growing", &Control::new(), |cell, _| {
        for edge in each(cells.passages(cell, &unlisted)).map(|side| cells.edge(cell, side)) {
            unlisted.clear(edge);
            edges.push(edge as u32);
        }
    })?;
    Ok(edges)
}

impl Growth {
    /// The finished maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The maze when a `share` of the work, from 0 to 1, was done.
    pub fn at(&self, share: f64) -> Result<Maze> {
        let mut maze = self.maze.clone();
        for &edge in self.edges.iter().skip((share * self.edges.len() as f64) as usize) {
            maze.open.put(edge as usize, self.adds_walls);
            maze.mark_edited();
        }
        if let (Some(square), Some(crossings)) = (self.maze.grid.as_square(), &self.maze.crossings) {
            let mut built = Bits::new(square.span())?;
            for cell in crossings.ones() {
                built.put(cell, square.passages(cell, &maze.open) == square.passages(cell, &self.maze.open));
            }
            maze.crossings = Some(built);
        }
        Ok(maze)
    }
}
