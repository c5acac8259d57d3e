//! Running the chosen algorithm on a grid.

use super::{
    Algorithm, Method,
    algorithms::{
        aldous_broder, backtracker, binary_tree, division, eller, growing_tree, hunt_and_kill, kruskal, prim,
        sidewinder, wall_growth, wilson,
    },
    carver::Carver,
};
use crate::{
    base::{bits::Bits, control::Control, error::Result},
    graph::Cells,
    grid::{Grid, on_cells, square::Square},
};

/// The open edges of a perfect maze on a connected grid.
pub(crate) fn carve(grid: &Grid, method: &Method, seed: u64, control: &Control) -> Result<Bits> {
    if !method.algorithm.supports(grid) {
        return Err(method.algorithm.unsupported());
    }
    // A single row or column has just one maze, which a random walk takes quadratic time to find.
    if grid.is_one_corridor() || grid.cell_count() == 1 {
        return on_cells!(grid, |cells| cells.inner_edges());
    }
    match grid.as_square() {
        Some(square) if method.algorithm.needs_plain_square() => {
            carve_rows(Carver::new(square, seed, control)?, method)
        }
        _ => on_cells!(grid, |cells| carve_any(Carver::new(cells, seed, control)?, method)),
    }
}

pub(crate) fn carve_any(mut carver: Carver<'_, impl Cells>, method: &Method) -> Result<Bits> {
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

pub(crate) fn carve_rows(mut carver: Carver<'_, Square>, method: &Method) -> Result<Bits> {
    match method.algorithm {
        Algorithm::Eller => eller::carve(&mut carver),
        Algorithm::Sidewinder => sidewinder::carve(&mut carver),
        Algorithm::BinaryTree => binary_tree::carve(&mut carver),
        Algorithm::Division => division::divide(&mut carver),
        _ => return carve_any(carver, method),
    }?;
    Ok(carver.open)
}
