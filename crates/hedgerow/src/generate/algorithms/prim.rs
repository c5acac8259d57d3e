//! Prim's algorithm on frontier cells: a random cell beside the maze joins a random neighbour in it.
//!
//! Linear time; two bits a cell, plus the frontier.

use crate::{
    base::{bits::Bits, error::Result, memory::Stack},
    generate::carver::{BATCH, Carver},
    graph::Cells,
};

pub(crate) fn carve(carver: &mut Carver<'_, impl Cells>) -> Result<()> {
    let grid = carver.grid;
    let mut listed = grid.absent()?;
    let mut not_in_maze = Bits::full(grid.span())?;
    let (mut frontier, mut passages, first) = (Stack::new(), Vec::new(), carver.random_cell());
    frontier.push_if(listed.insert(first), first)?;
    while frontier.len() > 0 {
        let index = carver.rng.index(frontier.len());
        let cell = frontier.get(index);
        frontier.remove(index);
        passages.extend(carver.random_side(cell, &not_in_maze).map(|side| grid.edge(cell, side)));
        not_in_maze.clear(cell);
        for next in (0..grid.degree(cell)).map(|side| grid.next(cell, side)) {
            frontier.push_if(listed.insert(next), next)?;
        }
        if passages.len() >= BATCH {
            carver.flip(&mut passages)?;
        }
    }
    carver.flip(&mut passages)
}
