//! Recursive division: a wall with one gap splits the space at a random place, and each half is
//! split in turn until it is one cell wide.
//!
//! The wall's direction is random, weighted by the sides, so that long spaces tend to be cut
//! across. Linear time; a stack of the spaces still to be split.

use crate::{
    base::{error::Result, memory},
    generate::carver::Carver,
    graph::Cells,
    grid::square::{EAST, SOUTH, Square},
};

pub(crate) fn divide(carver: &mut Carver<'_, Square>) -> Result<()> {
    let grid = carver.grid;
    carver.clear()?;
    // The top left cell of each space, and its width and height.
    let mut spaces = vec![(grid.at(0, 0), [grid.width, grid.height])];
    let strides = [1, grid.stride()];
    while let Some((corner, size)) = spaces.pop() {
        if size[0] < 2 || size[1] < 2 {
            continue;
        }
        let cut = usize::from(carver.rng.index(size[0] + size[1]) >= size[0]);
        let along = 1 - cut;
        let before = 1 + carver.rng.index(size[cut] - 1);
        let gap = carver.rng.index(size[along]);
        for i in (0..size[along]).filter(|&i| i != gap) {
            let cell = corner + (before - 1) * strides[cut] + i * strides[along];
            carver.build(grid.edge(cell, [EAST, SOUTH][cut]))?;
        }
        let (mut near, mut far) = (size, size);
        (near[cut], far[cut]) = (before, size[cut] - before);
        memory::push(&mut spaces, (corner + before * strides[cut], far))?;
        memory::push(&mut spaces, (corner, near))?;
    }
    Ok(())
}
