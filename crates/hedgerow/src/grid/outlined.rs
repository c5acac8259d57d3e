//! Giving a grid an outline, and choosing a size at which a smooth grid has room in it.

use std::sync::Arc;

use super::{
    Grid,
    kinds::GridKind,
    look::{GridLook, Motif},
    mask::Mask,
    shape::Shape,
    smooth::floor::filled,
    smooth::patchwork::Exit,
    too_thin,
    tracing::stencil::Stencil,
};
use crate::base::{
    error::{Error, Result},
    limits,
    pos::{Pos, Size},
};

/// A size is suggested at which this share of the outline is wide enough for a corridor.
const ROOMY: f64 = 0.85;
const GROWTH: f64 = 1.2;
/// At a size that is chosen for it, cells cover at least this percentage of an outline.
pub(crate) const WELL_COVERED: i64 = 80;
/// A bridge is sure to hold a chain of whole cells when it is this many times as wide as a smooth one.
const JAGGED_BRIDGE: f64 = 1.7;
/// Cells cover this percentage of a word, and come within this share of its height of both its ends.
const WORD_COVERED: i64 = 85;
const WORD_MARGIN: f64 = 0.2;

/// The search for a size cuts at most so many cells in vain, which takes about a second.
const MOST_WORK: u64 = 24_000;
/// So many pixels of an outline's edge take as long to trace as a cell takes to cut.
const EDGE_PIXELS_TO_A_CELL: u64 = 4;

pub(crate) enum Traced {
    Roomy(Grid),
    TooThin(Error),
}

fn always_too_thin() -> Error {
    Error::usage("the outline is too thin for a maze at any size; fill it in, or thicken its lines")
}

fn stencil(mask: &Mask) -> Result<Stencil> {
    Stencil::new(mask)?.ok_or_else(Mask::nothing_inside)
}

impl Mask {
    /// The outline of a grid, for making others like it: the silhouette of a smooth one, and otherwise its cells.
    #[doc(hidden)]
    pub fn of_grid(grid: &Grid) -> Result<Self> {
        let grid = grid.plan();
        match grid.patchwork() {
            Some(patchwork) => Ok(Self { is_drawing: true, ..Self::of_field(&filled(&patchwork.rim)?)? }),
            None if grid.kind.has_rings() => Self::outline_of(Shape::Disc),
            None => Self::from_fn(grid.frame(), |pos| grid.contains(pos)),
        }
    }
}

impl Grid {
    /// The largest `shape` that fits in this grid. Empty rows and columns are trimmed.
    pub fn with_shape(&self, shape: Shape) -> Result<Self> {
        match self.patchwork() {
            Some(patchwork) => Self::traced(self.kind, patchwork.size, &Mask::outline_of(shape)?),
            None if shape.is_geometric() => self.cut_to_figures(shape),
            None => self.with_mask(&Mask::try_from(shape)?),
        }
    }

    /// This grid cut to `mask`. A mask of the same size that is no picture gives one cell for
    /// each point. Any other is scaled to fit, keeping its proportions, and empty rows and columns
    /// are trimmed.
    ///
    /// Stray specks are left out and counted in [`dropped_cells`](Self::dropped_cells). Several large
    /// parts are bridged on a [smooth](GridKind::is_smooth) grid, and are an error on any other.
    pub fn with_mask(&self, mask: &Mask) -> Result<Self> {
        match self.patchwork() {
            Some(patchwork) => Self::traced(self.kind, patchwork.size, mask),
            None if mask.is_drawing => {
                let mut stencil = stencil(mask)?;
                stencil.bridge(JAGGED_BRIDGE * stencil.corridor(self.frame()))?;
                let joined = Mask { is_drawing: true, ..Mask::of_field(&stencil.inside)? };
                let grid = self.cut_to_mask(&joined)?;
                let look = GridLook { likeness: mask.likeness_in(grid.bounds()), ..GridLook::default() };
                Ok(Self { dropped: 0, look: Some(Arc::new(look)), ..grid })
            }
            None => self.cut_to_mask(mask),
        }
    }

    /// The grid of a mask's outline, unless that is too thin at this size.
    pub(crate) fn traced_if_roomy(kind: GridKind, size: Size, mask: &Mask) -> Result<Option<Self>> {
        kind.cut_within(size)?;
        let mut stencil = stencil(mask)?;
        let corridor = stencil.corridor(size);
        let dropped = (stencil.dropped as f64 / (corridor * corridor)).ceil() as u64;
        stencil.bridge(corridor)?;
        let grid = Self::outlined_if_roomy(kind, size, Some(stencil.trace()?))?;
        Ok(grid.filter(|grid| mask.suited_cells.is_none() || grid.fills_its_word()).map(|grid| Self {
            dropped,
            look: grid.look_of(mask).map(Arc::new),
            ..grid
        }))
    }

    fn look_of(&self, mask: &Mask) -> Option<GridLook> {
        let likeness = mask.likeness_in(self.bounds())?;
        let is_right_to_left = likeness.motif == Motif::Word { is_right_to_left: true };
        let ends = self.outermost_door((1, 0)).zip(self.outermost_door((-1, 0))).filter(|_| is_right_to_left);
        Some(GridLook { likeness: Some(likeness), ends: ends.map(Into::into), ..GridLook::default() })
    }

    /// The cell of a smooth grid whose door lies and faces farthest one `way`.
    pub(crate) fn outermost_door(&self, way: (i64, i64)) -> Option<Pos> {
        let patchwork = self.patchwork()?;
        let reach = |pos: Pos| {
            patchwork.patch(self.cell_at(pos)).openings.iter().find_map(|opening| match opening {
                Exit::Door(door) => {
                    Some(way.0 * (door.gate + door.outward).0 + way.1 * (door.gate + door.outward * 3).1)
                }
                Exit::Passage { .. } => None,
            })
        };
        self.cells().filter(|&pos| reach(pos).is_some()).max_by_key(|&pos| reach(pos))
    }

    /// Whether no letter is left out, as one at either end could be.
    fn fills_its_word(&self) -> bool {
        let (bounds, middles) = (self.bounds(), || self.cells().map(|pos| self.middle(pos).0.x));
        let reaches = |edge: f64| middles().any(|x| (x - edge).abs() < WORD_MARGIN * bounds.height().max(8.0));
        reaches(bounds.x0) && reaches(bounds.x1) && self.patchwork().is_some_and(|made| made.covered >= WORD_COVERED)
    }

    /// The same, with an error that names a size which will do.
    pub(crate) fn traced(kind: GridKind, size: Size, mask: &Mask) -> Result<Self> {
        if let Some(grid) = Self::traced_if_roomy(kind, size, mask)? {
            return Ok(grid);
        }
        let stencil = stencil(mask)?;
        let cells = stencil.inside.count() as f64 / stencil.corridor(size).powi(2);
        Err(match Self::traced_from(kind, cells * GROWTH, mask)? {
            Traced::Roomy(grid) => {
                let larger = grid.patchwork().map_or(size, |made| made.size);
                Error::usage(format!("{}; {larger} will do", too_thin(size)))
            }
            Traced::TooThin(error) => error,
        })
    }

    /// The first grid that is roomy, from about `cells` up.
    pub(crate) fn traced_from(kind: GridKind, cells: f64, mask: &Mask) -> Result<Traced> {
        let stencil = stencil(mask)?;
        let mut corridor = (stencil.inside.count() as f64 / cells.max(1.0)).sqrt();
        let (mut work, of_its_edge) = (0, stencil.edge_length() / EDGE_PIXELS_TO_A_CELL);
        loop {
            let [width, height] = stencil.extent().map(|side| (side / corridor).ceil() as u32);
            let size = Size::new(width, height);
            if size.area() > limits::SMOOTH_FRAME {
                return Ok(Traced::TooThin(always_too_thin()));
            }
            if stencil.roomy_share(corridor)? >= ROOMY {
                if work > 0 && work + size.area() + of_its_edge > MOST_WORK {
                    let why = format!("the outline is too thin for a maze smaller than {size}");
                    let error = Error::usage(why).advice("thicken its lines").hint("size", "give a larger size");
                    return Ok(Traced::TooThin(error));
                }
                let grid = Self::traced_if_roomy(kind, size, mask)?;
                if let Some(grid) =
                    grid.filter(|grid| grid.patchwork().is_some_and(|made| made.covered >= WELL_COVERED))
                {
                    return Ok(Traced::Roomy(grid));
                }
                work += size.area() + of_its_edge;
            }
            corridor /= GROWTH;
        }
    }
}
