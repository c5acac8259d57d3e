//! Laying one of the library's grids over the walls of a picture.

pub(super) mod rings;
pub(super) mod slanted;
pub(super) mod straight;

use crate::{grid::Grid, vision::warp::Warp};

/// A grid that is large enough for the maze, and where it lies. Which of its cells the maze has is still open.
pub(super) struct Fit {
    pub grid: Grid,
    pub warp: Warp,
    /// The width of a wall, in pixels.
    pub stroke: f64,
}
