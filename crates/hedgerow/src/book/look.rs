//! The looks that a section's mazes can have, each a grid with an outline, and the sizes at which
//! they fit a box on the page.

use super::{
    figure::Figure,
    section::{Outline, Section},
};
use crate::{
    base::{
        control::Control,
        error::{Error, ErrorKind, Result},
        pos::Size,
    },
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind, mask::Mask, plane::Point, shape::Shape},
    recipe::{
        Recipe,
        options::Options,
        rated::{Candidates, cells_for},
        request::Request,
    },
};

/// No level needs more cells than this, whatever the algorithm.
const MOST_CELLS: u64 = 200_000;

pub(super) struct Look {
    pub kind: GridKind,
    pub outline: Outline,
    pub ends: Ends,
    /// Those that were asked for. Without any, mazes are designed wherever that reaches their level.
    pub algorithms: Vec<Algorithm>,
    /// An effort that a few in a hundred of the mazes of this look attain within the box. It is not
    /// measured far past what the section needs.
    pub reach: u64,
    /// The box in cell sizes, at the least cell size.
    room: Point,
    /// The cells that it holds then.
    capacity: u64,
}

/// Every pair of a grid and an outline that the section allows, with the algorithms for it.
pub(super) fn allowed(section: &Section, figure: &Figure<'_>, size: Point) -> Result<Vec<Look>> {
    let every: Vec<_> = [Outline::None]
        .into_iter()
        .chain(Shape::ALL.iter().copied().filter(|shape| shape.is_geometric()).map(Outline::Shape))
        .collect();
    let has_bridges = section.weave.is_some_and(|percent| percent > 0);
    let kinds = match &section.grids[..] {
        [] if has_bridges => &[GridKind::Square],
        [] => &GridKind::ALL[..5],
        grids => grids,
    };
    if has_bridges && kinds != [GridKind::Square] {
        return Err(Error::usage("bridges need a square grid")
            .hint("weave", "drop them")
            .hint("grid=square", "use one"));
    }
    let mut looks = Vec::new();
    for outline in if section.outlines.is_empty() { &every } else { &section.outlines } {
        let is_plain = *outline == Outline::None;
        for &kind in kinds.iter().filter(|&&kind| is_plain || !kind.has_rings()) {
            let works = |algorithm: &Algorithm| !algorithm.needs_plain_square() || is_plain && kind == GridKind::Square;
            // Doors in the corners leave the most room, so they stay for the mazes that need it.
            let mut usual = vec![Ends::Far];
            usual.extend(is_plain.then_some(Ends::Corners));
            // Most algorithms give short routes, and reach the highest levels only between the ends of the longest.
            usual.extend((!section.algorithms.is_empty()).then_some(Ends::Longest));
            for &ends in if section.ends.is_some() { section.ends.as_slice() } else { &usual } {
                let algorithms = section.algorithms.iter().copied().filter(works).collect();
                let cell = figure.least_cell(kind, has_bridges);
                let room = figure.room(kind, is_plain && ends == Ends::Corners, cell, size);
                let room = (room.0.max(0.0) / cell, room.1.max(0.0) / cell);
                looks.push(Look { kind, outline: outline.clone(), ends, algorithms, reach: 0, room, capacity: 0 });
            }
        }
    }
    if looks.is_empty() {
        return Err(Error::usage("a grid of rings takes no shape or mask; add another grid, or the shape 'none'"));
    }
    looks.retain(|look| look.algorithms.is_empty() == section.algorithms.is_empty());
    if looks.is_empty() { Err(section.algorithms[0].unsupported()) } else { Ok(looks) }
}

/// The largest maze in a box whose route is `picture`, up to the size that suits the picture.
pub(super) fn hiding(picture: &Mask, figure: &Figure<'_>, size: Point) -> Result<Recipe> {
    let request = Request::new().reveal(picture.clone());
    let cell = figure.least_cell(GridKind::Square, false);
    let (room, suited) = (figure.room(GridKind::Square, false, cell, size), request.resolve()?.grid().frame());
    let share = (room.0 / cell / f64::from(suited.width)).min(room.1 / cell / f64::from(suited.height)).min(1.0);
    let [width, height] = [suited.width, suited.height].map(|side| ((f64::from(side) * share) as u32 / 2).max(1) * 2);
    request.size(Size::new(width, height)).resolve()
}

impl Look {
    /// The fewest cells in which the outline looks like itself.
    pub fn least_cells(&self) -> u64 {
        use Shape::*;
        let cells = match &self.outline {
            Outline::None => return self.kind.spec().least_cells,
            Outline::Shape(Diamond | Cross | Hexagon) => 60,
            Outline::Shape(Heart | Disc | Ring | Moon) => 110,
            _ => 220,
        };
        cells * self.kind.spec().shape_cells / 100
    }

    /// The grid that fills `share` of the box each way at the least cell size.
    fn grid_at(&self, share: f64) -> Result<Grid> {
        let (across, down) = (self.kind.spec().size_within)((self.room.0 * share, self.room.1 * share));
        if across.min(down) < 2.0 {
            return Err(Error::usage("there is no room for a maze; use larger paper, or fewer mazes on a page"));
        }
        let whole = Grid::new(self.kind, Size::new(across as u32, down as u32))?;
        match &self.outline {
            Outline::None => Ok(whole),
            Outline::Shape(shape) => whole.with_shape(*shape),
            Outline::Mask(mask) => whole.with_mask(mask),
        }
    }

    /// The smallest grid of nearly `cells` cells or more, or else the largest that fits.
    pub fn grid_near(&self, cells: u64) -> Result<Grid> {
        let mut share = (cells as f64 / self.capacity as f64).sqrt();
        loop {
            match self.grid_at(share.min(1.0)) {
                Ok(grid) if grid.cell_count() * 10 >= cells * 9 => return Ok(grid),
                Err(error) if !matches!(error.kind(), ErrorKind::Usage | ErrorKind::Input) => return Err(error),
                last if share >= 1.0 => return last,
                _ => share *= 1.03,
            }
        }
    }

    /// This look with its capacity and its reach, up to about `wanted`. The book's seed plays no
    /// part, so a level either fits a paper or does not.
    pub fn measured(&self, options: &Options, wanted: u64, control: &Control) -> Result<Self> {
        let share = (MOST_CELLS as f64 / (self.room.0 * self.room.1)).sqrt().min(1.0);
        let room = (self.room.0 * share, self.room.1 * share);
        let mut look = Self { outline: self.outline.clone(), algorithms: self.algorithms.clone(), room, ..*self };
        look.capacity = match look.grid_at(1.0) {
            Ok(grid) => grid.cell_count(),
            Err(error) if error.kind() == ErrorKind::Usage => return Ok(look),
            Err(error) => return Err(error),
        };
        let (mut candidates, mut cells) = (Candidates::new(options, 0, control), cells_for(wanted));
        (candidates.winding, candidates.ends) = (Some(100), Some(self.ends));
        loop {
            let grid = look.grid_near(cells)?;
            // The full box decides which levels are refused, so it gets a closer look, and designed mazes vary little.
            let (samples, algorithms) = match &self.algorithms[..] {
                [] => (6, &[Algorithm::Designed][..]),
                own => (if cells >= look.capacity { 96 } else { 16 }, own),
            };
            let efforts = (0..samples).map(|_| Ok(candidates.next(&grid, algorithms)?.effort));
            let mut efforts = efforts.collect::<Result<Vec<_>>>()?;
            efforts.sort_unstable();
            look.reach = efforts[samples - 3];
            if look.reach >= wanted || cells >= look.capacity {
                return Ok(look);
            }
            cells *= 2;
        }
    }
}
