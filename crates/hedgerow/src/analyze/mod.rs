//! Checking and measuring a maze or a map.

mod branches;
mod course;
pub(crate) mod difficulty;
pub(crate) mod effort;
pub(crate) mod report;

use self::difficulty::Difficulty;
use crate::{
    base::{bits::Bits, control::Control, error::Result, memory},
    graph::{Places, Walk, each, zones::Zones},
    model::{
        map::Moves,
        route::Unit,
        subject::{Subject, on_walk},
    },
    solve::Search,
};

/// The measurements of a maze or a map. On a map, each tile that a route may cross counts as a
/// cell, joined to its neighbours in four directions.
///
/// ```
/// use hedgerow::{Analysis, Grid, Recipe};
///
/// let maze = Recipe::new(Grid::hex(12, 12)?).seed(3).generate()?;
/// let analysis = Analysis::of(&maze)?;
/// assert!(analysis.is_perfect());
/// assert_eq!(analysis.cells(), 144);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    cells: u64,
    regions: u64,
    loops: u64,
    dead_ends: u64,
    junctions: u64,
    steps: Option<u64>,
    spread: Option<u64>,
    rating: Option<effort::Rating>,
}

impl Analysis {
    /// Measures `subject`. A map without a start and a goal has none of the measures of a route.
    pub fn of<'a>(subject: impl Into<Subject<'a>>) -> Result<Self> {
        Self::of_with(subject, &Control::new())
    }

    /// Like [`of`](Self::of), with progress and cancellation.
    pub fn of_with<'a>(subject: impl Into<Subject<'a>>, control: &Control) -> Result<Self> {
        let subject = subject.into();
        let mut analysis = on_walk!(subject, Moves::Four, |walk| Self::count(walk, control))?;
        if subject.start().is_none() || subject.goals().is_empty() {
            return Ok(analysis);
        }
        let Some(route) = Search::shortest().solve_with(subject, control)?.into_route() else { return Ok(analysis) };
        analysis.steps = Some(route.steps());
        if subject.unit() != Unit::Pixels {
            analysis.rating = effort::rate(subject, control)?;
            analysis.spread = Some(on_walk!(subject, Moves::Four, |walk| {
                let nodes = route.positions().iter().filter_map(|&pos| walk.node(pos));
                if let Some(rating) = analysis.rating.as_mut().filter(|_| subject.puzzle().is_some()) {
                    rating.turns = course::turns_along(walk, nodes.clone());
                }
                Zones::new(walk).spread(nodes.map(|node| walk.centre(node)))
            }));
        }
        Ok(analysis)
    }

    fn count(walk: &impl Walk, control: &Control) -> Result<Self> {
        let mut meter = control.meter("Measuring", walk.count());
        let mut seen = Bits::new(walk.span())?;
        let (mut counts, mut ends_of_passages) = (Self::default(), 0);
        let mut stack = Vec::new();
        for first in walk.nodes() {
            if seen.insert(first) {
                counts.regions += 1;
                stack.push(first as u32);
            }
            while let Some(node) = stack.pop() {
                let links = walk.links(node as usize);
                counts.cells += 1;
                counts.dead_ends += u64::from(links.count_ones() == 1);
                counts.junctions += u64::from(links.count_ones() > 2);
                ends_of_passages += u64::from(links.count_ones());
                for next in each(links).map(|side| walk.next(node as usize, side)) {
                    if seen.insert(next) {
                        memory::push(&mut stack, next as u32)?;
                    }
                }
                meter.tick()?;
            }
        }
        counts.loops = ends_of_passages / 2 + counts.regions - counts.cells;
        Ok(counts)
    }

    /// The number of cells.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The number of areas that are sealed off from one another.
    pub fn regions(&self) -> u64 {
        self.regions
    }

    /// How many passages could be closed without sealing anything off.
    pub fn loops(&self) -> u64 {
        self.loops
    }

    /// Whether every cell is reachable by exactly one route.
    pub fn is_perfect(&self) -> bool {
        self.regions == 1 && self.loops == 0
    }

    /// Cells with one passage. Doors do not count as passages.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// Cells with three passages or more.
    pub fn junctions(&self) -> u64 {
        self.junctions
    }

    /// The steps of a shortest route, if there is one.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// The changes of direction along a shortest route. A zigzag that looks straight, as between
    /// hexagons, is one.
    pub fn turns(&self) -> Option<u64> {
        self.rating.map(|rating| rating.turns)
    }

    /// The percentage of the cells that lie in a zone which the route enters, of 4x4 zones.
    pub fn spread(&self) -> Option<u64> {
        self.spread
    }

    /// The branches off the route that are at least √cells / 3 steps deep.
    pub fn decoys(&self) -> Option<u64> {
        self.rating.map(|rating| rating.decoys)
    }

    /// How long a person takes, from steps, turns and decoys. This is a model, which later releases
    /// may refine.
    pub fn effort(&self) -> Option<u64> {
        self.rating.map(|rating| rating.effort)
    }

    /// For a puzzle that can be solved, how many shortest solutions it has.
    pub fn solutions(&self) -> Option<u64> {
        self.rating?.solutions
    }

    /// For such a puzzle, the states that can be reached and from which the goal cannot.
    pub fn traps(&self) -> Option<u64> {
        self.rating?.traps
    }

    /// The band in which the effort lies.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.effort().map(Difficulty::of_effort)
    }
}
