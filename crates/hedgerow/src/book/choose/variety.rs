//! One variety of maze, which is a grid with an outline, and the sizes at which it fits a box.

use std::sync::Arc;

use crate::{
    art::emoji::Emoji,
    base::{
        control::Control,
        error::{Error, ErrorKind, Result},
        pos::Size,
    },
    book::section::Outline,
    draw::style::StyleKind,
    generate::{Algorithm, ends::Ends},
    grid::{
        Grid,
        kinds::GridKind,
        mask::Mask,
        notched::Cutouts,
        outlined::WELL_COVERED,
        shape::Shape,
        smooth::{patchwork::Patchwork, vector::CORRIDOR},
    },
    recipe::{
        options::Options,
        rated::{Candidates, LEAST_FLOOR_CELLS, cells_for},
    },
};

/// No level needs more cells than this, whatever the algorithm.
const MOST_CELLS: f64 = 200_000.0;
const MOST_SMOOTH_CELLS: f64 = 12_000.0;

/// A shape is used where it has so many ways between a hundred cells. A perfect maze opens 99 of them.
const LEAST_WAYS: u64 = 133;
/// Cells cover this percentage of it. What is left is limbs with no maze in them.
const FULLY_COVERED: i64 = 86;
/// The weight of a variety that is used only where no other will do.
pub(super) const LAST_RESORT: u32 = 1;
/// The share of cells that get a crossing below each effort, in a book that was not asked for one. Each crossing adds
/// wrong turns, so a large maze has few.
const WEAVES: [(u64, u32); 4] = [(210, 40), (530, 24), (1350, 14), (u64::MAX, 9)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finish {
    /// As the book's style and options have it.
    Usual,
    Ribbon,
    Weave,
    /// Squares with two corners left for the hero and the goal.
    Trail,
    /// Squares within a smooth outline.
    Edged,
}

#[derive(Clone)]
pub(super) struct Variety {
    pub kind: GridKind,
    pub floors: u32,
    pub outline: Outline,
    /// The emoji of that outline, and the kind of figure that it is.
    pub emoji: Option<&'static Emoji>,
    pub figure: Option<usize>,
    /// The picture of that outline.
    pub mask: Option<Arc<Mask>>,
    /// Whether it is a shape that nobody asked for, so that another will do as well.
    pub is_optional: bool,
    pub finish: Finish,
    pub drawn: StyleKind,
    pub cutouts: Cutouts,
    pub ends: Ends,
    /// Those that were asked for. Without any, mazes are designed wherever that reaches their level.
    pub algorithms: Vec<Algorithm>,
    /// How often it should be seen, against others.
    pub weight: u32,
    /// An effort that a few in a hundred of the mazes of this variety attain within the box. It is not
    /// measured far past what the section needs.
    pub reach: u64,
    /// The box in cell sizes, at the least cell size.
    pub room: kurbo::Size,
    /// The cells that it holds then.
    pub capacity: u64,
}

/// Whether an error only says that a variety does not work at some size.
pub(super) fn is_misfit(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Usage | ErrorKind::Input)
}

impl Variety {
    /// What it shares with those that differ only in their shape.
    pub fn family(&self) -> (GridKind, bool, Finish) {
        (self.kind, self.mask.is_some(), self.finish)
    }

    /// Whether its outline is smooth, and so costs far more than a maze in it.
    pub fn is_smooth(&self) -> bool {
        self.kind.is_smooth() || self.finish == Finish::Edged
    }

    /// Whether a reader would take the two for the same shape.
    pub fn looks_like(&self, other: &Self) -> bool {
        let is_one_mask =
            self.mask.as_ref().zip(other.mask.as_ref()).is_some_and(|(own, other)| Arc::ptr_eq(own, other));
        is_one_mask || self.figure.is_some() && self.figure == other.figure
    }

    /// Those of a maze with about this effort.
    pub fn options(&self, section: &Options, effort: u64) -> Options {
        let weave = WEAVES.iter().find(|(below, _)| effort < *below).filter(|_| self.finish == Finish::Weave);
        Options { weave: section.weave.or(weave.map(|&(_, percent)| percent)), ..section.clone() }
    }

    /// The fewest cells in which the outline looks like itself.
    pub fn least_cells(&self) -> u64 {
        use Shape::*;
        let cells = match &self.outline {
            Outline::None if self.finish == Finish::Weave => return 80,
            Outline::None if !self.cutouts.name.is_empty() => return 32,
            Outline::None if self.finish == Finish::Trail => return 24,
            Outline::None => return self.kind.spec().least_cells,
            _ if self.figure.is_some() || self.finish == Finish::Edged => return 330,
            _ if self.kind.is_smooth() && self.is_optional => 125,
            _ if self.kind.is_smooth() => 100,
            Outline::Shape(Diamond | Cross | Hexagon) => 60,
            Outline::Shape(Heart | Disc | Ring | Moon) => 110,
            Outline::Shape(shape) if !shape.is_geometric() => 700,
            _ => 220,
        };
        cells * self.kind.spec().shape_cells / 100
    }

    /// The box, or as much of it as any level needs.
    pub fn within(kind: GridKind, room: kurbo::Size) -> kurbo::Size {
        let share = (if kind.is_smooth() { MOST_SMOOTH_CELLS } else { MOST_CELLS } / room.area()).sqrt().min(1.0);
        room * share
    }

    /// The area that its outline covers in the box, in square cell sizes.
    pub fn area(&self) -> f64 {
        let Some((mask, (_, size))) = self.mask.as_ref().and_then(|mask| Some((mask, mask.extent()?))) else {
            return self.room.area();
        };
        mask.inside.count() as f64
            * (self.room.width / f64::from(size.width)).min(self.room.height / f64::from(size.height)).powi(2)
    }

    /// The grid that fills `share` of the box each way at the least cell size.
    fn grid_at(&self, share: f64) -> Result<Grid> {
        let no_room = || Error::usage("there is no room for a maze; use larger paper, or fewer mazes on a page");
        let (across, down) = (self.kind.spec().size_within)(self.room * share);
        if across.min(down) < if self.floors > 1 { LEAST_FLOOR_CELLS.isqrt() as f64 } else { 2.0 } {
            return Err(no_room());
        }
        let size = Size::new(across as u32, down as u32);
        let grid = match (&self.outline, &self.mask) {
            (_, Some(mask)) if self.kind.is_smooth() => {
                Grid::traced_if_roomy(self.kind, size, mask)?.ok_or_else(no_room)?
            }
            (_, Some(mask)) if self.finish == Finish::Edged => Grid::edged(size, mask)?,
            (_, None) if self.cutouts.has_corners || !self.cutouts.name.is_empty() => {
                Grid::with_cutouts(size, &self.cutouts)?
            }
            (Outline::Shape(shape), _) if shape.is_geometric() => Grid::new(self.kind, size)?.with_shape(*shape)?,
            (_, Some(mask)) => Grid::new(self.kind, size)?.with_mask(mask)?,
            (_, None) => Grid::new(self.kind, size)?,
        };
        // A smooth grid may have one way that is narrower than usual, which does only if its cells are larger.
        let is_pinched = |narrowest: i64| (narrowest as f64) < self.kind.spec().narrowest * CORRIDOR as f64 * share;
        // A thin shape with few cells is one corridor, and no puzzle. The user's own outline is taken as it is.
        let is_corridor = |made: &Patchwork| {
            let ways = made.seams.iter().filter(|seam| seam.half.is_some()).count() as u64;
            self.is_optional && (ways * 100 < grid.cell_count() * LEAST_WAYS || made.covered < FULLY_COVERED)
        };
        if grid.patchwork().is_some_and(|made| is_pinched(made.narrowest) || is_corridor(made)) {
            Err(no_room())
        } else {
            Ok(grid)
        }
    }

    /// The smallest grid of nearly `cells` cells or more, or else the largest that fits.
    pub fn grid_near(&self, cells: u64) -> Result<Grid> {
        // A smooth grid takes long to make, and its first size is about right.
        let (tenths, growth) = if self.is_smooth() { (7, 1.12) } else { (9, 1.03) };
        let mut share = (cells as f64 / self.capacity.max(1) as f64).sqrt();
        let is_good = |grid: &Grid| {
            grid.cell_count() * 10 >= cells * tenths && grid.patchwork().is_none_or(|made| made.covered >= WELL_COVERED)
        };
        loop {
            match self.grid_at(share.min(1.0)) {
                Ok(grid) if is_good(&grid) => return Ok(grid),
                Err(error) if !is_misfit(&error) => return Err(error),
                Err(_) if share >= 1.0 && self.kind.is_smooth() => {
                    return self.grid_at(0.94).or_else(|_| self.grid_at(0.88));
                }
                last if share >= 1.0 => return last,
                _ => share *= growth,
            }
        }
    }

    /// This variety with its capacity.
    pub fn sized(&self) -> Result<Self> {
        let capacity = match self.kind.is_smooth() {
            true => (self.area() / self.kind.spec().cell_area) as u64,
            false => self.grid_at(1.0)?.cell_count(),
        };
        Ok(Self { capacity, ..self.clone() })
    }

    /// This variety with its capacity and its reach, up to about `wanted`, and the effort that a cell gave. The
    /// book's seed plays no part, so a level either fits a paper or does not.
    pub fn measured(&self, options: &Options, wanted: u64, control: &Control) -> Result<(Self, f64)> {
        let (mut variety, options) = (Self { reach: 0, ..self.sized()? }, self.options(options, wanted));
        let (mut candidates, mut cells) =
            (Candidates::new(&options, 0, control), cells_for(wanted).div_ceil(self.floors.into()));
        (candidates.winding, candidates.ends) = (Some(100), Some(self.ends));
        loop {
            let grid = variety.grid_near(cells)?;
            // The full box decides which levels are refused, so it gets a closer look, and designed mazes vary little.
            let (samples, algorithms) = match &self.algorithms[..] {
                [] => (6, &[Algorithm::Designed][..]),
                own => (if cells >= variety.capacity { 96 } else { 16 }, own),
            };
            let efforts = (0..samples).map(|_| Ok(candidates.next(&grid, algorithms)?.effort));
            let mut efforts = efforts.collect::<Result<Vec<_>>>()?;
            efforts.sort_unstable();
            variety.reach = efforts[samples - 3];
            if variety.reach >= wanted || cells >= variety.capacity {
                return Ok((variety, efforts[samples - 3] as f64 / grid.cell_count() as f64));
            }
            cells *= 2;
        }
    }
}
