//! The table of the kinds of grid.

use super::{
    smooth::patchwork::Cutting,
    spec,
    spec::{GridSpec, Surface},
    tilings,
};
use crate::base::{
    error::{Error, Result, grouped},
    limits,
    names::named_enum,
    pos::Size,
};

macro_rules! grid_kinds {
    ($($(#[$meta:meta])* $kind:ident = $name:literal => $spec:expr,)+) => {
        named_enum! {
            /// The shape of a grid's cells.
            #[derive(Default)]
            pub enum GridKind as "grid" {
                $($(#[$meta])* $kind = $name,)+
            }
        }

        impl GridKind {
            pub(crate) fn spec(self) -> &'static GridSpec {
                match self {
                    $(Self::$kind => &$spec,)+
                }
            }
        }
    };
}

// New rows go at the end: the share of a split that a maze goes to depends on the place of its kind.
grid_kinds! {
    /// Squares in rows and columns.
    #[default]
    Square = "square" => spec::SQUARE,
    /// Hexagons with pointed tops, odd rows shifted right.
    Hex = "hex" => tilings::hex::SPEC,
    /// Triangles in rows, with 0,0 pointing up.
    Triangle = "triangle" => tilings::triangle::SPEC,
    /// Rings round a centre cell.
    Circle = "circle" => tilings::circle::SPEC,
    /// Octagons and small squares, like the two colours of a chessboard, with an octagon at 0,0.
    Octagon = "octagon" => tilings::octagon::SPEC,
    /// Squares within a smooth outline, onto which the posts near it are moved.
    Fitted = "fitted" => spec::FITTED,
    /// Bands that follow a smooth outline.
    Contour = "contour" => spec::CONTOUR,
    /// Irregular cells with curved walls, within a smooth outline.
    Organic = "organic" => spec::ORGANIC,
    /// Squares whose left edge joins the right.
    Cylinder = "cylinder" => tilings::wrapped::CYLINDER,
    /// Squares whose left edge joins the right, and whose top joins the bottom.
    Torus = "torus" => tilings::wrapped::TORUS,
    /// Squares on the six faces of a cube, unfolded into a cross. Its size is the cells along an edge.
    Cube = "cube" => tilings::cube::SPEC,
}

impl GridKind {
    /// Whether its cells lie in rings. Its size is then their number, and it takes no shape or mask.
    pub fn has_rings(self) -> bool {
        self.spec().ring_length.is_some()
    }

    /// Whether its outer wall is the true outline of its shape. Its size is then a frame in corridor widths,
    /// and a cell's position is about where it lies in that.
    pub fn is_smooth(self) -> bool {
        self.spec().cut.is_some()
    }

    /// Whether it is drawn unfolded, so that some passages lead across seams. It then takes no shape or mask.
    pub fn is_surface(self) -> bool {
        self.spec().surface.is_some()
    }

    pub(crate) fn takes_outline(self) -> bool {
        !self.has_rings() && !self.is_surface()
    }

    pub(crate) fn is_cube(self) -> bool {
        self.spec().surface == Some(Surface::Cube)
    }

    /// What its size counts, if that is one number.
    pub(crate) fn sized_by(self) -> Option<&'static str> {
        self.has_rings().then_some("its number of rings").or(self.is_cube().then_some("the cells along an edge"))
    }

    /// The number of positions in row `y` of a grid that is `width` wide.
    pub(crate) fn row_length(self, width: u32, y: u32) -> u64 {
        self.spec().ring_length.map_or(width.into(), |length| length(y))
    }

    /// The size to ask for to get a grid with these columns and rows.
    pub(crate) fn size_for(self, frame: Size) -> Size {
        match self.sized_by() {
            Some(_) if self.is_cube() => Size::new(frame.height / 4, frame.height / 4),
            Some(_) => Size::new(frame.height, frame.height),
            None => frame,
        }
    }

    /// Refuses a size that a mesh of this kind cannot have.
    pub(super) fn check_mesh_size(self, size: Size) -> Result<()> {
        size.check_has_cells()?;
        if let Some(what) = self.sized_by().filter(|_| size.width != size.height) {
            return Err(Error::usage(format!("a {self}'s size is {what}; write {}, not {size}", size.height)));
        }
        (self.spec().check)(size)?;
        let mut cells = 0;
        for y in 0..size.height {
            cells += self.row_length(size.width, y) * if self.is_cube() { 6 } else { 1 };
            if cells > limits::MESH_CELLS {
                let limit = grouped(limits::MESH_CELLS);
                let message =
                    format!("that size is past the limit of {limit} cells on the {self} grid; choose a smaller one");
                return Err(Error::limit(message));
            }
        }
        Ok(())
    }
}

impl Size {
    pub(super) fn check_has_cells(self) -> Result<()> {
        if self.area() == 0 { Err(Error::usage(format!("{self} has no cells; the least size is 1x1"))) } else { Ok(()) }
    }
}

impl GridKind {
    /// How a smooth grid is cut, if it can have this size.
    pub(super) fn cut_within(self, size: Size) -> Result<Cutting> {
        size.check_has_cells()?;
        if size.area() > limits::SMOOTH_FRAME {
            let limit = grouped(limits::SMOOTH_FRAME);
            return Err(Error::limit(format!(
                "{size} is past the limit of {limit} for width times height on the {self} grid; choose a smaller size"
            )));
        }
        let has_cells =
            || Error::usage(format!("a {self} grid takes no outline")).hint("grid=fitted", "use one that does");
        self.spec().cut.ok_or_else(has_cells)
    }
}
