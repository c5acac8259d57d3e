//! Finding a recipe for a maze of a given effort: make candidates, rate each, keep the best.
//!
//! Designed mazes come first, with the size tuned, or else the winding. Their efforts vary little, so a
//! level that lies far from what a size suggests is left to other algorithms, and lastly to other ends.
//! The search is bounded by work, never by time, so one seed always gives one answer.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{Recipe, options::Options, request::Request};
use crate::{
    analyze::{difficulty::Difficulty, effort},
    base::{
        control::Control,
        error::{Error, ErrorKind, Result, grouped},
        order::Order,
        pos::Size,
        rng::{Rng, Stream},
    },
    generate::{Algorithm, ends::Ends},
    grid::Grid,
};

/// The cells that may be made and rated in each stage of the search for one maze: about half a second's work.
const BUDGET: u64 = 4_000_000;
/// What a candidate costs besides its cells.
const OVERHEAD: u64 = 150;
/// Candidates between two changes of size or winding, and the rounds that designed mazes get.
const ROUND: usize = 6;
const DESIGNED_ROUNDS: usize = 12;
/// No level needs more cells than this, whatever the algorithm.
const MOST_CELLS: u64 = 1_000_000;
const MOST_SMOOTH_CELLS: u64 = 12_000;
/// The fewest cells in which a built-in shape can be recognised.
const LEAST_SHAPE_CELLS: u64 = 40;
/// On a smaller floor, stairs would be all that there is.
pub(crate) const LEAST_FLOOR_CELLS: u64 = 16;

/// A range from the hardest mazes of a size to the easiest.
pub(crate) const VARIED: &[Algorithm] = &[
    Algorithm::Backtracker,
    Algorithm::Prim,
    Algorithm::Wilson,
    Algorithm::WallGrowth,
    Algorithm::HuntAndKill,
    Algorithm::Sidewinder,
];

/// A designed maze takes about this many times as long as most.
const DESIGNED_SLOWNESS: u64 = 20;

impl Recipe {
    /// About how many times as long its maze takes as one of the quick algorithms'.
    pub(crate) fn slowness(&self) -> u64 {
        match self.options.method().algorithm {
            Algorithm::Designed => DESIGNED_SLOWNESS,
            Algorithm::AldousBroder => 6,
            Algorithm::Wilson => 2,
            _ => 1,
        }
    }
}

pub(crate) struct Candidate {
    pub recipe: Recipe,
    pub effort: u64,
    #[cfg(feature = "book")]
    pub fingerprint: u128,
    #[cfg(feature = "book")]
    pub wrong_turns: u64,
    /// The farthest that the outline lies beyond a door.
    #[cfg(feature = "book")]
    pub porch: f64,
}

impl Candidate {
    pub fn of(recipe: Recipe, control: &Control) -> Result<Self> {
        let maze = recipe.generate_unlabelled(control)?;
        let rating = effort::rate((&maze).into(), control)?.expect("a new maze is connected");
        Ok(Self {
            recipe,
            effort: rating.effort,
            #[cfg(feature = "book")]
            wrong_turns: rating.choices,
            #[cfg(feature = "book")]
            porch: maze.doors.iter().map(|door| maze.grid.edge_beyond(door.cell, door.side)).fold(0.0, f64::max),
            #[cfg(feature = "book")]
            fingerprint: maze.fingerprint(),
        })
    }
}

/// A source of rated candidates.
pub(crate) struct Candidates<'a> {
    options: &'a Options,
    /// For designed mazes and for the ends, unless the options say.
    pub winding: Option<u32>,
    pub ends: Option<Ends>,
    rng: Rng,
    control: Control,
    made: usize,
    pub spent: u64,
}

impl<'a> Candidates<'a> {
    pub fn new(options: &'a Options, seed: u64, control: &Control) -> Self {
        Self {
            options,
            winding: None,
            ends: None,
            rng: Rng::new(seed, Stream::Candidates),
            control: control.quiet(),
            made: 0,
            spent: 0,
        }
    }

    /// Another recipe on `grid`, by each of `algorithms` in turn unless one was chosen.
    pub fn next(&mut self, grid: &Grid, algorithms: &[Algorithm]) -> Result<Candidate> {
        self.control.check()?;
        let mut usable = algorithms.iter().copied().cycle().skip(self.made % algorithms.len()).take(algorithms.len());
        let own = usable.find(|algorithm| algorithm.supports(grid)).unwrap_or(algorithms[0]);
        let algorithm = self.options.chosen_algorithm().unwrap_or(own);
        let has_own_walls = self.options.puzzle_kind().is_some_and(|kind| kind.is_on_squares());
        let winds = algorithm == Algorithm::Designed && !has_own_walls && self.options.reveal.is_none();
        let winding = self.options.winding.or(self.winding.filter(|_| winds));
        let options = Options {
            algorithm: Some(algorithm),
            winding,
            ends: self.options.ends.or(self.ends),
            ..self.options.clone()
        };
        let recipe =
            Recipe { grid: grid.clone(), seed: self.rng.below(1_000_000_000).into(), options }.with_ends_of_its_look();
        self.made += 1;
        self.spent += grid.cell_count() * u64::from(self.options.floors()) * recipe.slowness() + OVERHEAD;
        Candidate::of(recipe, &self.control)
    }

    /// Changes the winding of designed mazes, to bring their effort from `usual` towards `aim`.
    pub fn steer(&mut self, usual: u64, aim: u64) {
        /// The change of winding that about doubles or halves the effort.
        const DOUBLING: u64 = 45;
        let (winding, change) =
            (self.winding.unwrap_or(self.options.winding()), DOUBLING * usual.abs_diff(aim) / usual.min(aim).max(1));
        let change = change.min(100) as u32;
        self.winding = Some(if aim > usual { (winding + change).min(100) } else { winding.saturating_sub(change) });
    }
}

pub(super) fn of_level(request: &Request, level: Difficulty, seed: u64, control: &Control) -> Result<Recipe> {
    let options = &request.options;
    let mut candidates = Candidates::new(options, seed, control);
    let mut reached = BTreeSet::new();
    let Range { start: least, end: most } = level.efforts();
    let aim = (least * most).isqrt();
    let fixed = request.fixed_size().map(|size| request.grid_of(size)).transpose()?;
    let (mut cells, mut grid) = (cells_for(aim).div_ceil(options.floors().into()), fixed.clone());
    let has_free_ends =
        options.ends.is_none() && options.start.is_none() && options.goal.is_none() && options.reveal.is_none();
    let is_hardest = level == Difficulty::of_effort(u64::MAX);
    let count = fixed.as_ref().map_or(0, Grid::cell_count) * u64::from(options.floors());
    let has_far_ends = options.ends != Some(Ends::Random) && options.start.is_none() && options.goal.is_none();
    if !is_hardest && count > MOST_CELLS && has_far_ends {
        return Err(Error::usage(format!(
            "difficulty {level} is out of reach with {} cells, which are far too many for it; change the size, or leave it to be chosen",
            grouped(count)
        )));
    }
    // A designed maze of so many cells is past every level but the last, and would take all the time.
    let rounds = if is_hardest || count * DESIGNED_SLOWNESS < BUDGET { DESIGNED_ROUNDS } else { 0 };
    let mut stages = vec![(&[Algorithm::Designed][..], rounds), (VARIED, usize::MAX)];
    if has_free_ends {
        stages.extend([(VARIED, usize::MAX); 2]);
    }
    let (mut usual, mut grids) = (aim, Grids::of(request));
    for (stage, (algorithms, rounds)) in stages.into_iter().enumerate() {
        let is_just_below = reached.first().is_some_and(|least: &Difficulty| least.level() == level.level() + 1);
        candidates.ends = match stage {
            0 | 1 => None,
            2 if usual > aim => Some(Ends::Sides),
            2 => Some(Ends::Longest),
            // Random ends could make any maze easy, but not in a way that anyone would want.
            _ if is_just_below => Some(Ends::Random),
            _ => break,
        };
        candidates.spent = 0;
        let mut meter = control.meter("Rating", BUDGET as usize);
        for _ in 0..rounds {
            let sized = fixed.clone().map_or_else(|| grids.near(cells), Ok)?;
            let before = candidates.spent;
            let mut round = Vec::new();
            while round.len() < ROUND && candidates.spent < BUDGET {
                round.push(candidates.next(&sized, algorithms)?);
            }
            meter.advance((candidates.spent - before) as usize)?;
            round.order_by_key(|made| made.effort);
            reached.extend(round.iter().map(|made| Difficulty::of_effort(made.effort)));
            let Some(middle) = round.get(round.len() / 2) else { break };
            usual = middle.effort.max(1);
            let matches = round.into_iter().filter(|made| Difficulty::of_effort(made.effort) == level);
            if let Some(best) = matches.min_by_key(|made| made.effort.abs_diff(aim)) {
                return Ok(best.recipe);
            }
            if grid.replace(sized.clone()) == Some(sized) {
                candidates.steer(usual, aim);
            }
            cells = (cells * aim / usual).clamp(cells / 4 + 1, 4 * cells).min(MOST_CELLS);
        }
    }
    let (what, way_out) = match fixed {
        Some(_) => (format!("{count} cells"), "change the size, or leave it to be chosen"),
        None => ("these options".into(), "change the outline or the options"),
    };
    let levels: Vec<_> = reached.iter().map(Difficulty::to_string).collect();
    let noun = if levels.len() == 1 { "level" } else { "levels" };
    Err(Error::usage(format!(
        "difficulty {level} is out of reach with {what}, which can give {noun} {}; choose from those, or {way_out}",
        levels.join(", ")
    ))
    .see("difficulty")
    .among(levels))
}

/// The number of cells in which a designed maze usually has some effort.
pub(crate) fn cells_for(effort: u64) -> u64 {
    (effort + effort * effort.isqrt() / 140).max(1)
}

/// The grids of a request. A smooth one costs far more than a maze on it, so they come in steps and are kept.
pub(super) struct Grids<'a> {
    request: &'a Request,
    smooth: BTreeMap<u64, Grid>,
}

impl<'a> Grids<'a> {
    pub fn of(request: &'a Request) -> Self {
        Self { request, smooth: BTreeMap::new() }
    }

    pub fn near(&mut self, cells: u64) -> Result<Grid> {
        if !self.request.kind().is_smooth() {
            return grid_near(self.request, cells);
        }
        let least = match self.request.mask {
            Some(_) => LEAST_SHAPE_CELLS,
            None if self.request.options.floors() > 1 => LEAST_FLOOR_CELLS,
            None => 4,
        };
        let mut steps = std::iter::successors(Some(least), |step| Some(step + step / 6 + 1));
        let cells = steps.find(|step| step + step / 12 >= cells.min(MOST_SMOOTH_CELLS)).unwrap_or(cells);
        if !self.smooth.contains_key(&cells) {
            self.smooth.insert(cells, self.request.smooth_grid_near(cells)?);
        }
        Ok(self.smooth[&cells].clone())
    }
}

/// The smallest roughly square grid for the request that has at least about `cells` cells, and on
/// which its outline, ends and rooms fit.
fn grid_near(request: &Request, cells: u64) -> Result<Grid> {
    let cells = if request.shape.is_some() { cells.max(LEAST_SHAPE_CELLS) } else { cells };
    let cells = if request.options.floors() > 1 { cells.max(LEAST_FLOOR_CELLS) } else { cells };
    let mut side = (cells.isqrt() as u32 / if request.kind().is_cube() { 3 } else { 2 }).max(1);
    let give_up = 8 * side + 200;
    loop {
        let (spec, rows) = (request.kind().spec(), f64::from(side));
        let stretched = request
            .proportions
            .map(|ratio| (spec.size_within)(kurbo::Size::new(rows * ratio.sqrt() + 2.0, rows / ratio.sqrt() + 2.0)));
        let size = stretched.map_or((spec.even_size)(side), |(across, down)| Size::new(across as u32, down as u32));
        let grid = request.grid_of(size).and_then(|grid| {
            if grid.cell_count() * 10 < cells * 9 {
                return Ok(None);
            }
            let recipe = Recipe { grid, seed: 0, options: request.options.clone() };
            recipe.generate_unlabelled(&Control::new()).map(|_| Some(recipe.grid))
        });
        match grid {
            Ok(Some(grid)) => return Ok(grid),
            Ok(None) if side > give_up => return Err(Error::usage("the outline is too thin for a maze; thicken it")),
            Err(error) if side > give_up || !matches!(error.kind(), ErrorKind::Usage | ErrorKind::Input) => {
                return Err(error);
            }
            _ => side += 1 + side / 32,
        }
    }
}
