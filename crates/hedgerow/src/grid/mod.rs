//! Layouts of cells. [`Grid`] is concrete outside; inside it is arithmetic for squares and a
//! table for the rest, and [`on_cells`] runs generic code on whichever it holds.

pub(crate) mod areas;
#[cfg(feature = "book")]
mod edged;
mod figures;
pub(crate) mod floors;
pub(crate) mod geometry;
pub(crate) mod kinds;
pub(crate) mod look;
pub(crate) mod mask;
pub(crate) mod mesh;
pub(crate) mod named;
pub(crate) mod notched;
pub(crate) mod outlined;
pub(crate) mod plane;
pub(crate) mod shape;
pub(crate) mod smooth;
pub(crate) mod spec;
pub(crate) mod square;
mod stack;
mod strips;
pub(crate) mod tiling;
pub(crate) mod tilings;
mod tracing;

use std::{fmt, sync::Arc};

use self::{
    kinds::GridKind,
    look::{Banner, GridLook, Likeness, SmoothEdge},
    mesh::{Mesh, MeshSource},
    shape::Shape,
    smooth::{build::build, patchwork::Patchwork, silhouette::Silhouette},
    spec::Surface,
    square::Square,
};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        pos::{Pos, Size},
    },
    graph::{Cells, Graph, Places},
};

/// An outline in which cells cover less than this percentage is all limbs.
const LEAST_COVERED: i64 = 60;

/// A layout of cells, perhaps cut to a [`Shape`] or a [`Mask`](mask::Mask). Cloning is cheap.
///
/// Two grids are equal when they have the same cells.
#[derive(Clone)]
pub struct Grid {
    kind: GridKind,
    pub(crate) layout: Layout,
    /// The built-in shape that gave the mask, and the size that it was fitted to.
    pub(crate) shape: Option<(Shape, Size)>,
    dropped: u64,
    pub(crate) look: Option<Arc<GridLook>>,
    storeys: Option<Arc<Storeys>>,
}

/// What a grid of several floors is made of.
#[derive(Clone)]
struct Storeys {
    /// The grid of each floor.
    plan: Grid,
    /// The cells from which stairs go up, in reading order.
    stairs: Vec<Pos>,
    /// For a drawing: the floors in a row, and the box round the plan.
    columns: u32,
    plan_bounds: kurbo::Rect,
}

#[derive(Clone)]
pub(crate) enum Layout {
    Square(Square),
    Mesh(Mesh),
}

/// Evaluates `$body` with `$cells` bound to the grid's [`Cells`].
macro_rules! on_cells {
    ($grid:expr, |$cells:ident| $body:expr) => {
        match &$grid.layout {
            $crate::grid::Layout::Square($cells) => $body,
            $crate::grid::Layout::Mesh($cells) => $body,
        }
    };
}
pub(crate) use on_cells;

impl Grid {
    /// A grid of any kind. A circle takes its number of rings as both width and height, and a cube the cells along an edge. A
    /// [smooth](GridKind::is_smooth) grid fills a rounded rectangle of so many corridor widths.
    pub fn new(kind: GridKind, size: Size) -> Result<Self> {
        if kind.is_smooth() {
            return Self::outlined(kind, size, None);
        }
        let layout = match kind.spec().tiling {
            None => Layout::Square(Square::new(size.width.into(), size.height.into(), "cells")?),
            Some(tiling) => {
                kind.check_mesh_size(size)?;
                Layout::Mesh(Mesh::new(tiling(size), kind.spec().most_sides, kind.is_surface())?)
            }
        };
        Ok(Self { kind, layout, shape: None, dropped: 0, look: None, storeys: None })
    }

    /// The grid of an outline as a recipe or a file carries it. With none it is a rounded rectangle.
    pub(crate) fn outlined(kind: GridKind, size: Size, silhouette: Option<Silhouette>) -> Result<Self> {
        Self::outlined_if_roomy(kind, size, silhouette)?
            .ok_or_else(|| Error::usage(too_thin(size)).advice("choose a larger size"))
    }

    fn outlined_if_roomy(kind: GridKind, size: Size, silhouette: Option<Silhouette>) -> Result<Option<Self>> {
        let patchwork = build(kind.cut_within(size)?, size, silhouette)?.filter(|made| made.covered >= LEAST_COVERED);
        let mesh = patchwork.map(Mesh::of_patchwork).transpose()?;
        Ok(mesh.map(|mesh| Self {
            kind,
            layout: Layout::Mesh(mesh),
            shape: None,
            dropped: 0,
            look: None,
            storeys: None,
        }))
    }

    /// `width` by `height` squares.
    pub fn square(width: u32, height: u32) -> Result<Self> {
        Self::new(GridKind::Square, Size::new(width, height))
    }

    /// `height` rows of `width` hexagons.
    pub fn hex(width: u32, height: u32) -> Result<Self> {
        Self::new(GridKind::Hex, Size::new(width, height))
    }

    /// `height` rows of `width` triangles.
    pub fn triangle(width: u32, height: u32) -> Result<Self> {
        Self::new(GridKind::Triangle, Size::new(width, height))
    }

    /// Rings of cells, of which the centre cell is the first.
    pub fn circle(rings: u32) -> Result<Self> {
        Self::new(GridKind::Circle, Size::new(rings, rings))
    }

    /// The shape of the cells.
    pub fn kind(&self) -> GridKind {
        self.kind
    }

    /// The number of columns, or of cells in a circle's outer ring.
    pub fn width(&self) -> u32 {
        self.frame().width
    }

    /// The number of rows or rings, of all its floors together.
    pub fn height(&self) -> u32 {
        self.frame().height
    }

    /// The number of floors. Each has an equal share of the rows, and the lowest has the first.
    pub fn floors(&self) -> u32 {
        self.height() / self.plan().height()
    }

    /// The grid of one floor.
    pub(crate) fn plan(&self) -> &Self {
        self.storeys.as_ref().map_or(self, |storeys| &storeys.plan)
    }

    /// The cells from which stairs go up, in reading order.
    pub(crate) fn stairs(&self) -> &[Pos] {
        self.storeys.as_ref().map_or(&[], |storeys| &storeys.stairs)
    }

    /// Whether some steps join cells that are apart on the page, by stairs or across a seam.
    pub(crate) fn has_links(&self) -> bool {
        on_cells!(self, |cells| cells.has_links())
    }

    /// The number of cells.
    pub fn cell_count(&self) -> u64 {
        on_cells!(self, |cells| cells.count() as u64)
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + '_ {
        let cells: Box<dyn Iterator<Item = Pos>> =
            on_cells!(self, |cells| Box::new(cells.nodes().map(|cell| cells.pos(cell))));
        cells
    }

    /// Whether there is a cell at `pos`.
    pub fn contains(&self, pos: Pos) -> bool {
        on_cells!(self, |cells| cells.node(pos).is_some())
    }

    /// How many cells of its mask were left out as stray specks.
    pub fn dropped_cells(&self) -> u64 {
        self.dropped
    }

    pub(crate) fn frame(&self) -> Size {
        match &self.layout {
            Layout::Square(square) => square.size(),
            Layout::Mesh(mesh) => mesh.frame(),
        }
    }

    pub(crate) fn patchwork(&self) -> Option<&Patchwork> {
        match &self.layout {
            Layout::Mesh(Mesh { source: MeshSource::Patchwork(patchwork), .. }) => Some(patchwork),
            _ => None,
        }
    }

    pub(crate) fn likeness(&self) -> Option<&Likeness> {
        self.plan().look.as_ref()?.likeness.as_ref()
    }

    pub(crate) fn banner(&self) -> Option<&Banner> {
        self.look.as_ref()?.banner.as_ref()
    }

    pub(crate) fn smooth_edge(&self) -> Option<&SmoothEdge> {
        self.look.as_ref()?.edge.as_ref()
    }

    pub(crate) fn mask(&self) -> Option<&Bits> {
        on_cells!(self, |cells| cells.mask())
    }

    /// The same frame with just the cells in `mask`, which need not be connected.
    pub(crate) fn masked(&self, mask: Bits) -> Self {
        let whole = !self.kind.has_rings() && mask.count() as u64 == self.frame().area();
        let mask = (!whole).then(|| Arc::new(mask));
        let layout = match self.layout.clone() {
            Layout::Square(mut square) => {
                square.mask = mask;
                Layout::Square(square)
            }
            Layout::Mesh(mut mesh) => {
                mesh.mask = mask;
                Layout::Mesh(mesh)
            }
        };
        Self { kind: self.kind, layout, shape: None, dropped: 0, look: None, storeys: None }
    }

    /// Whether every row has all its cells.
    pub(crate) fn is_rectangle(&self) -> bool {
        self.mask().is_none() && !self.kind.has_rings() && !self.has_links()
    }

    /// Where a maze on the whole grid starts and ends. A masked grid has no such places.
    pub(crate) fn default_ends(&self) -> Option<[Pos; 2]> {
        let (first, Size { width, height }) = (Pos::new(0, 0), self.frame());
        // On a surface the ends lie opposite one another.
        let [near, far] = [width / 4, width / 4 + width / 2];
        match (self.mask(), self.kind.spec().surface) {
            (Some(_), _) => None,
            (None, Some(Surface::Cylinder)) => Some([Pos::new(near, 0), Pos::new(far, height - 1)]),
            (None, Some(Surface::Torus)) => Some([Pos::new(near, height / 4), Pos::new(far, height / 4 + height / 2)]),
            (None, Some(Surface::Cube)) => Some([0, height / 2].map(|top| Pos::new(width / 2, top + height / 8))),
            (None, None) if self.kind.has_rings() => Some([Pos::new(0, height - 1), first]),
            (None, None) => Some([first, Pos::new(width - 1, height - 1)]),
        }
    }

    /// Whether the cells form one line, so that there is only one maze.
    pub(crate) fn is_one_corridor(&self) -> bool {
        self.kind.takes_outline() && !self.kind.is_smooth() && (self.width() == 1 || self.height() == 1)
    }

    /// Whether `to` lies across a side of the cell at `from`. Among squares it need not be a cell itself.
    pub(crate) fn are_neighbours(&self, from: Pos, to: Pos) -> bool {
        match &self.layout {
            Layout::Square(_) => matches!((from.x.abs_diff(to.x), from.y.abs_diff(to.y)), (0, 1) | (1, 0)),
            Layout::Mesh(mesh) => {
                let leads_there =
                    |cell| (0..mesh.degree(cell)).any(|side| Some(mesh.next(cell, side)) == mesh.node(to));
                mesh.node(from).is_some_and(leads_there)
            }
        }
    }

    pub(crate) fn as_square(&self) -> Option<&Square> {
        match &self.layout {
            Layout::Square(square) => Some(square),
            Layout::Mesh(_) => None,
        }
    }

    /// The cell at `pos`, or an error that says why the `end` cannot be there.
    pub(crate) fn end_at(&self, end: &str, pos: Pos) -> Result<usize> {
        on_cells!(self, |cells| cells.node(pos)).ok_or_else(|| {
            let Size { width, height } = self.frame();
            Error::usage(if self.floors() > 1 {
                let (rows, last) = (self.plan().height(), height - 1);
                format!("there is no cell for the {end} at {pos}; Y counts the rows of all floors from 0 to {last}, {rows} on each")
            } else if self.kind.has_rings() {
                let ring = pos.y.min(height - 1);
                let length = self.kind.row_length(width, ring);
                format!(
                    "the {end} {pos} is off the grid; give the place in the ring, then the ring: \
                     rings go from 0 to {}, and places in ring {ring} from 0 to {}",
                    height - 1,
                    length - 1
                )
            } else if let Some(near) = self
                .cells()
                .filter(|_| self.kind.is_smooth())
                .min_by_key(|near| u64::from(near.x.abs_diff(pos.x)) + u64::from(near.y.abs_diff(pos.y)))
            {
                format!("there is no cell for the {end} at {pos}; the nearest is {near}")
            } else if pos.x < width && pos.y < height {
                format!("the {end} {pos} is outside the maze's shape; choose a cell inside it")
            } else {
                off_the_grid(end, pos, self.frame())
            })
        })
    }
}

fn too_thin(size: Size) -> String {
    format!("at {size} the outline is too thin for a maze")
}

pub(crate) fn off_the_grid(end: &str, pos: Pos, size: Size) -> String {
    let last = Pos::new(size.width - 1, size.height - 1);
    format!("the {end} {pos} is off the grid; positions are X,Y and go from 0,0 to {last}")
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let (plan, others) = (self.plan(), other.plan());
        let outlines = [plan, others].map(|grid| grid.patchwork().map(|made| (made.size, &made.silhouette)));
        (self.kind, self.frame(), self.stairs()) == (other.kind, other.frame(), other.stairs())
            && (plan.frame(), plan.mask(), outlines[0]) == (others.frame(), others.mask(), outlines[1])
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} {}, {} cells)", self.kind, self.frame(), self.cell_count())
    }
}
