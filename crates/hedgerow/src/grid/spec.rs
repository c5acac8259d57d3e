//! What a kind of grid says about itself before any is built: how to build one, the sizes that suit
//! it, and how wide its corridors are.

use std::sync::Arc;

use super::{smooth::patchwork::Cutting, tiling::Tiling};
use crate::base::{
    error::Result,
    pos::{Pos, Size},
};

type BuildTiling = fn(Size) -> Arc<dyn Tiling>;

/// The room beside a seam for its labels, in corridor widths.
pub(crate) const SEAM_ROOM: f64 = 1.1;

/// What a sheet of squares is folded into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Cylinder,
    Torus,
    Cube,
}

/// Another kind starts from [`SQUARE`], and sets what differs.
#[cfg_attr(not(feature = "book"), expect(dead_code))]
pub(crate) struct GridSpec {
    /// The polygons of a grid of a size that has been checked. Squares need none.
    pub tiling: Option<BuildTiling>,
    /// For a grid with a smooth outline, how that is cut into cells.
    pub cut: Option<Cutting>,
    pub surface: Option<Surface>,
    /// The most sides that a cell has, which is at most 8.
    pub most_sides: u8,
    /// Whether a step can go north-east and the like, so that `NE` in an answer is one move and not two.
    pub has_diagonals: bool,
    /// Refuses a size whose cells would not connect.
    pub check: fn(Size) -> Result<()>,
    /// For a grid of rings, the cells in a ring. Its size is its number of rings, and it takes no mask.
    pub ring_length: Option<fn(u32) -> u64>,
    /// The nearest position up and to the left from which the pattern of cells repeats, and the
    /// fewest columns. A frame is trimmed no further. Recipes with a shape depend on both.
    pub repeats_from: fn(Pos) -> Pos,
    pub least_width: u32,
    /// The size that fits an 80x24 terminal, and one in which a built-in shape can be recognised.
    pub plain_size: Size,
    pub shaped_size: Size,
    /// A size that looks square, with about so many rows.
    pub even_size: fn(u32) -> Size,
    /// The columns and rows that fit a box, which is measured in cell sizes.
    pub size_within: fn(kurbo::Size) -> (f64, f64),
    /// The area of a cell of a smooth grid, in square corridor widths.
    pub cell_area: f64,
    /// The narrowest place of a corridor, in cell sizes.
    pub narrowest: f64,
    /// The width that a route is drawn for, in cell sizes.
    pub route_room: f64,
    /// The width of a ribbon with its outline, in cell sizes.
    pub ribbon: f64,
    /// The dots of braille to a cell size.
    pub dots: f64,
    /// The fewest cells in which a plain grid looks like a maze.
    pub least_cells: u64,
    /// The cells that a shape needs to look like itself, for each hundred that it needs of squares.
    pub shape_cells: u64,
}

pub(crate) const SQUARE: GridSpec = GridSpec {
    tiling: None,
    cut: None,
    surface: None,
    most_sides: 4,
    has_diagonals: false,
    check: |_| Ok(()),
    ring_length: None,
    repeats_from: |pos| pos,
    least_width: 1,
    plain_size: Size::new(19, 10),
    shaped_size: Size::new(19, 19),
    even_size: |rows| Size::new(rows, rows),
    size_within: |room| room.into(),
    cell_area: 1.0,
    narrowest: 1.0,
    route_room: 1.0,
    ribbon: 0.68,
    dots: 8.0,
    least_cells: 1,
    shape_cells: 100,
};

pub(crate) const FITTED: GridSpec = GridSpec {
    cut: Some(Cutting::Squares),
    most_sides: 8,
    has_diagonals: true,
    plain_size: Size::new(18, 10),
    narrowest: 0.655,
    route_room: 0.85,
    ribbon: 0.54,
    least_cells: 12,
    shape_cells: 45,
    ..SQUARE
};

pub(crate) const CONTOUR: GridSpec = GridSpec {
    cut: Some(Cutting::Bands),
    cell_area: 1.3,
    narrowest: 0.555,
    least_cells: 60,
    shape_cells: 70,
    ..FITTED
};

pub(crate) const ORGANIC: GridSpec = GridSpec {
    cut: Some(Cutting::Blobs),
    cell_area: 1.2,
    narrowest: 0.555,
    least_cells: 30,
    shape_cells: 55,
    ..FITTED
};

/// [`GridSpec::repeats_from`] for cells that alternate like the squares of a chessboard.
pub(crate) fn same_colour_as_origin(pos: Pos) -> Pos {
    match ((pos.x + pos.y) % 2, pos.x) {
        (0, _) => pos,
        (_, 0) => Pos::new(0, pos.y - 1),
        _ => Pos::new(pos.x - 1, pos.y),
    }
}
