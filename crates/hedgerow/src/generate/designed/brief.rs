//! What is asked of a designed maze.

/// The band along the edge, in percent of the width or height.
pub(super) const EDGE_BAND: i64 = 15;

pub(crate) struct Brief {
    pub ends: [usize; 2],
    /// From 0 for a short route to 100 for a long one.
    pub winding: u32,
    /// The percentage of crossings, on a square grid.
    pub weave: u32,
    pub is_rectangle: bool,
    pub floors: u32,
}

/// The least depth of a decoy: a third of the root of the cells.
pub(super) fn decoy_depth(cells: usize) -> u32 {
    ((cells - 1).isqrt() as u32 + 1).div_ceil(3)
}
