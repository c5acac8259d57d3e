//! Prim's algorithm on frontier cells: a random cell beside the maze joins a random neighbour in it.
//!
//! Linear time; two bits a cell, plus the frontier.

use super::Site;
use crate::{
    bits::Bits,
    error::Result,
    graph::{Cells, each},
    memory,
};

pub(super) fn carve(site: &mut Site<'_, impl Cells>) -> Result<()> {
    let grid = site.grid;
    let mut listed = grid.absent()?;
    let mut not_in_maze = Bits::full(grid.span())?;
    let mut frontier = vec![site.random_cell() as u32];
    listed.set(frontier[0] as usize);
    while !frontier.is_empty() {
        let cell = frontier.swap_remove(site.rng.index(frontier.len())) as usize;
        if let Some(side) = site.random_side(cell, &not_in_maze) {
            site.carve(cell, side)?;
        }
        not_in_maze.clear(cell);
        for side in each(grid.free(cell, &listed)) {
            let next = grid.next(cell, side);
            listed.set(next);
            memory::push(&mut frontier, next as u32)?;
        }
    }
    Ok(())
}
