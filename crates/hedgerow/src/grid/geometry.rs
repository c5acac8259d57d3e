//! Where the cells of a grid lie in a drawing.

use super::{
    Grid, Layout, on_cells,
    plane::{Point, between, distance},
};
use crate::{base::pos::Pos, graph::Places};

/// The corners of a cell, clockwise.
pub(crate) fn corners(grid: &Grid, cell: usize) -> Vec<Point> {
    match &grid.layout {
        Layout::Square(square) => {
            let (x, y) = (f64::from(square.pos(cell).x), f64::from(square.pos(cell).y));
            vec![(x, y), (x + 1.0, y), (x + 1.0, y + 1.0), (x, y + 1.0)]
        }
        Layout::Mesh(mesh) => mesh.tiling.corners(cell).iter().map(|&post| mesh.tiling.point(post)).collect(),
    }
}

/// The middle of a circle grid.
pub(crate) fn hub(grid: &Grid) -> Option<Point> {
    let Layout::Mesh(mesh) = &grid.layout else { return None };
    mesh.tiling.rings().map(|rings| (rings as f64, rings as f64))
}

pub(crate) fn cell_at(grid: &Grid, pos: Pos) -> usize {
    on_cells!(grid, |cells| cells.node(pos)).expect("ends and checked routes lie on cells")
}

/// The middle of a cell, and how far that is from its nearest side.
pub(crate) fn middle(grid: &Grid, pos: Pos) -> (Point, f64) {
    let corners = corners(grid, cell_at(grid, pos));
    let count = corners.len() as f64;
    let mean = corners.iter().fold((0.0, 0.0), |sum, corner| (sum.0 + corner.0 / count, sum.1 + corner.1 / count));
    match hub(grid) {
        Some(hub) if pos.y == 0 => (hub, 0.9),
        Some(hub) => (between(hub, mean, (f64::from(pos.y) + 0.5) / distance(hub, mean)), 0.45),
        None => (mean, distance(mean, between(corners[0], corners[1], 0.5))),
    }
}

pub(crate) fn bounds(grid: &Grid) -> (Point, Point) {
    match (hub(grid), &grid.layout) {
        (Some(hub), _) => ((0.0, 0.0), (2.0 * hub.0, 2.0 * hub.1)),
        (None, Layout::Square(_)) => ((0.0, 0.0), (grid.width().into(), grid.height().into())),
        (None, Layout::Mesh(mesh)) => {
            let points = mesh.nodes().flat_map(|cell| corners(grid, cell));
            points.fold(((f64::MAX, f64::MAX), (0.0, 0.0)), |(low, high), (x, y)| {
                ((low.0.min(x), low.1.min(y)), (x.max(high.0), y.max(high.1)))
            })
        }
    }
}
