//! Finding a route. Each solver is written once, over maze passages and map tiles alike.

mod astar;
mod bfs;
mod buckets;
mod dead_end_fill;
mod dfs;
mod dijkstra;
pub(crate) mod jump;
mod ruled;
mod tour;
pub(crate) mod traversal;
pub(crate) mod walker;
mod wall_follower;

use std::sync::Arc;

use self::{dijkstra::StepCosts, traversal::Traversal};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        names::named_enum,
        pos::Pos,
    },
    graph::{DIAGONAL_COST, Places},
    model::{
        costs::Costs,
        map::{Map, Moves, floor::Floor},
        maze::Maze,
        route::Route,
        subject::{Subject, missing_end, on_walk},
    },
    puzzle::game::Game,
};

named_enum! {
    /// How a route is searched for.
    #[derive(Default)]
    pub enum Solver as "solver" {
        /// Searches outward in all directions. Finds a shortest route.
        #[default]
        Bfs = "bfs",
        /// Goes on, and backs up at a dead end. Finds some route.
        Dfs = "dfs",
        /// Searches first towards the goal. Finds a shortest route.
        Astar = "astar",
        /// Fills dead ends until only routes and loops are left. Finds a shortest route.
        DeadEndFill = "dead-end-fill",
        /// Keeps its right hand on the wall. Finds some route, or gives up where walls stand free.
        WallFollower = "wall-follower",
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A route to a goal.
    Found(Route),
    /// No route exists.
    NoRoute,
    /// The solver stopped without a route, though there may be one.
    GaveUp,
}

impl Outcome {
    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Found(route) => Some(route),
            _ => None,
        }
    }

    /// Takes the route, if one was found.
    pub fn into_route(self) -> Option<Route> {
        match self {
            Self::Found(route) => Some(route),
            _ => None,
        }
    }
}

/// A search with a chosen solver or other ends. [`Maze::solve`] and [`Map::solve`] are the short
/// way to a shortest route.
///
/// ```
/// use hedgerow::{Grid, Pos, Recipe, Search, Solver};
///
/// let maze = Recipe::new(Grid::square(9, 9)?).seed(1).generate()?;
/// let outcome = Search::new().solver(Solver::Dfs).goal(Pos::new(4, 4)).solve(&maze)?;
/// assert_eq!(outcome.route().unwrap().goal(), Pos::new(4, 4));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    solver: Solver,
    start: Option<Pos>,
    goal: Option<Pos>,
    costs: Option<Arc<Costs>>,
}

impl Search {
    /// A search for a shortest route between the subject's own ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the solver.
    #[must_use]
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Starts here, in place of the subject's start.
    #[must_use]
    pub fn start(mut self, start: impl Into<Option<Pos>>) -> Self {
        self.start = start.into();
        self
    }

    /// Ends here, in place of the subject's goals.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Pos>>) -> Self {
        self.goal = goal.into();
        self
    }

    /// Finds the cheapest route, not the shortest. A step costs what the tile or the cell that it goes onto does,
    /// and a diagonal one √2 times that. [`Costs::of_route`] adds them up.
    #[must_use]
    pub fn costs(mut self, costs: impl Into<Option<Costs>>) -> Self {
        self.costs = costs.into().map(Arc::new);
        self
    }

    /// Searches. It is an error when an end is missing, off the grid or inside a wall.
    pub fn solve<'a>(&self, subject: impl Into<Subject<'a>>) -> Result<Outcome> {
        self.solve_with(subject, &Control::new())
    }

    /// Like [`solve`](Self::solve), with progress and cancellation.
    pub fn solve_with<'a>(&self, subject: impl Into<Subject<'a>>, control: &Control) -> Result<Outcome> {
        let subject = subject.into();
        let outcome = self.outcome_on(subject, control)?;
        let (Subject::Map(map), Some(route)) = (subject, outcome.route()) else { return Ok(outcome) };
        let Some(pos) = map.disputed_along(&route.positions) else { return Ok(outcome) };
        let measure =
            |route: &Route| self.costs.as_ref().map_or(Ok(route.length()), |costs| costs.of_route(map, route));
        let other =
            self.outcome_on(Subject::Map(&map.with_disputed_walls(&[route.start(), route.goal()])?), control)?;
        let is_as_good = other.route().map(measure).transpose()? == Some(measure(route)?);
        if is_as_good { Ok(other) } else { Err(map.dispute_at(pos)) }
    }

    fn outcome_on(&self, subject: Subject<'_>, control: &Control) -> Result<Outcome> {
        if let Some(game) = self.game(subject)? {
            return Ok(ruled::route(&game, subject).0.map_or(Outcome::NoRoute, Outcome::Found));
        }
        let (start, goals) = self.ends(subject)?;
        if let (Subject::Map(map), Solver::Bfs | Solver::Astar, &[goal]) = (subject, self.solver, &goals[..])
            && self.costs.is_none()
            && let Some(mut jumper) = jump::JumpPointSearch::of(map)?
        {
            let mut meter = control.meter("Solving", map.size().area() as usize / 4);
            let route = jumper.route(map.frame.pos(start), map.frame.pos(goal), &mut meter)?;
            return Ok(route.map_or(Outcome::NoRoute, Outcome::Found));
        }
        if let (Subject::Maze(maze), Solver::Bfs, None, &[goal]) = (subject, self.solver, &self.costs, &goals[..])
            && let Some(route) = tour::only_route(maze, [start, goal], false, control)?
        {
            return Ok(Outcome::Found(route));
        }
        self.step_by_step(subject, (start, goals), control)
    }

    /// Searches, and lists the cells or tiles in the order in which they were reached, for
    /// animation. The list is cut short after a few million.
    pub fn explore<'a>(&self, subject: impl Into<Subject<'a>>) -> Result<(Outcome, Vec<Pos>)> {
        let subject = subject.into();
        if let Some(game) = self.game(subject)? {
            let (route, graph) = ruled::route(&game, subject);
            let reached = graph.places().map(|place| game.field.positions[place]);
            return Ok((route.map_or(Outcome::NoRoute, Outcome::Found), reached.collect()));
        }
        let (outcome, nodes) =
            Control::new().traced(|control| self.step_by_step(subject, self.ends(subject)?, control))?;
        Ok((
            outcome,
            on_walk!(subject, Moves::Four, |walk| nodes.iter().map(|&node| walk.pos(node as usize)).collect()),
        ))
    }

    /// How far each cell or tile is from the nearest of the `sources`: `x,y` is at `y * width + x`. That is the
    /// length of a shortest route, or with [`costs`](Self::costs) the cost of the cheapest. It is infinite where no
    /// route leads. The rule of a puzzle plays no part.
    ///
    /// ```
    /// use hedgerow::{Map, Pos, Search};
    ///
    /// let map = Map::read("..#\n...")?;
    /// assert_eq!(Search::new().distances(&map, &[Pos::new(0, 0)])?, [0.0, 1.0, f64::INFINITY, 1.0, 2.0, 3.0]);
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn distances<'a>(&self, subject: impl Into<Subject<'a>>, sources: &[Pos]) -> Result<Vec<f64>> {
        self.distances_with(subject, sources, &Control::new())
    }

    /// Like [`distances`](Self::distances), with progress and cancellation.
    pub fn distances_with<'a>(
        &self,
        subject: impl Into<Subject<'a>>,
        sources: &[Pos],
        control: &Control,
    ) -> Result<Vec<f64>> {
        self.distance_field(subject.into(), sources, control)
    }

    fn distance_field(&self, subject: Subject<'_>, sources: &[Pos], control: &Control) -> Result<Vec<f64>> {
        let sources = sources.iter().map(|&source| subject.end_at("source", source)).collect::<Result<Vec<_>>>()?;
        let (step_costs, width) = (self.step_costs(subject)?, subject.size().width as usize);
        let mut distances = memory::filled(subject.size().area() as usize, f64::INFINITY)?;
        let Some(&first) = sources.first() else { return Ok(distances) };
        on_walk!(subject, subject.moves(), |walk| {
            dijkstra::search(
                &mut Traversal::new(walk, first, &[], true, control)?,
                &sources,
                step_costs,
                &mut |node, far| {
                    let pos = walk.pos(node);
                    distances[pos.y as usize * width + pos.x as usize] = far;
                    false
                },
            )?
        });
        Ok(distances)
    }

    fn step_costs(&self, subject: Subject<'_>) -> Result<StepCosts<'_>> {
        let costs = self.costs.as_deref().map(|costs| costs.fitting(subject)).transpose()?;
        if costs.is_some() && !matches!(self.solver, Solver::Bfs | Solver::Astar) {
            return Err(Error::usage(format!("{} takes no account of costs", self.solver))
                .hint("solver", "drop the solver")
                .hint("costs", "drop the costs"));
        }
        Ok(StepCosts { costs, has_diagonals: subject.moves() == Moves::Eight })
    }

    fn step_by_step(
        &self,
        subject: Subject<'_>,
        (start, goals): (usize, Vec<usize>),
        control: &Control,
    ) -> Result<Outcome> {
        // A hand on the wall cannot go diagonally, and no corner is ever cut, so it loses nothing.
        let moves = if self.solver == Solver::WallFollower { Moves::Four } else { subject.moves() };
        let step_costs = self.step_costs(subject)?;
        on_walk!(subject, moves, |walk| {
            let mut traversal = Traversal::new(walk, start, &goals, moves == Moves::Eight, control)?;
            let mut gave_up = false;
            let reached = match self.solver {
                _ if step_costs.costs.is_some() => {
                    dijkstra::search(&mut traversal, &[start], step_costs, &mut |node, _| {
                        goals.binary_search(&node).is_ok()
                    })?
                }
                Solver::Bfs => bfs::shortest(&mut traversal)?,
                Solver::Dfs => dfs::search(&mut traversal)?,
                Solver::Astar => astar::search(&mut traversal)?,
                Solver::DeadEndFill => dead_end_fill::search(&mut traversal)?,
                Solver::WallFollower => wall_follower::search(&mut traversal, &mut gave_up)?,
            };
            Ok(match reached {
                Some(goal) => Outcome::Found(Route { positions: traversal.positions_to(goal)?, unit: subject.unit() }),
                None if gave_up => Outcome::GaveUp,
                None => Outcome::NoRoute,
            })
        })
    }

    /// The puzzle between these ends, if the subject is one.
    fn game(&self, subject: Subject<'_>) -> Result<Option<Game>> {
        let Some(kind) = subject.puzzle() else { return Ok(None) };
        if self.costs.is_some() {
            return Err(
                Error::usage(format!("{kind} puzzles count moves, and take no costs")).hint("costs", "drop them")
            );
        } else if !matches!(self.solver, Solver::Bfs | Solver::Astar) {
            return Err(Error::usage(format!("{} does not know the rule of this {kind} puzzle", self.solver))
                .hint("solver", "drop the solver"));
        }
        self.ends(subject).and_then(|_| Game::between(subject, self.start, self.goal))
    }

    fn ends(&self, subject: Subject<'_>) -> Result<(usize, Vec<usize>)> {
        let start = self.start.map_or_else(|| subject.start_node(), |start| subject.end_at("start", start))?;
        let goals = if self.goal.is_some() { self.goal.as_slice() } else { subject.goals() };
        if goals.is_empty() {
            return Err(missing_end("goal"));
        }
        Ok((start, goals.iter().map(|&goal| subject.end_at("goal", goal)).collect::<Result<_>>()?))
    }
}

/// Of the shortest routes in four moves, the one that takes the lowest-numbered side wherever they part. Data sets
/// promise this choice, which comes from trying the sides in order, breadth first. In a maze that `is_perfect` there
/// is no choice.
pub(crate) fn first_shortest(subject: Subject<'_>, is_perfect: bool, control: &Control) -> Result<Option<Route>> {
    let search = Search::new();
    if let Some(game) = search.game(subject)? {
        return Ok(ruled::route(&game, subject).0);
    }
    let (start, goals) = search.ends(subject)?;
    if let (Subject::Maze(maze), true, &[goal]) = (subject, is_perfect, &goals[..])
        && let Some(route) = tour::only_route(maze, [start, goal], true, control)?
    {
        return Ok(Some(route));
    }
    Ok(search.step_by_step(subject, (start, goals), control)?.into_route())
}

/// The route over the fewest of the `shunned` tiles, and the shortest of those.
pub(crate) fn avoiding(map: &Map, shunned: &Bits, control: &Control) -> Result<Option<Route>> {
    map.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("the search for an unseen route")))?;
    let (start, goals) = Search::new().ends(map.into())?;
    let mut floor = Floor::new(map, map.moves)?;
    // One shunned tile outweighs the longest route.
    let toll = floor.count() as u64 * DIAGONAL_COST;
    if toll.checked_mul(shunned.count() as u64 + 3).is_none() {
        return Err(Error::limit("too many tiles are seen to weigh them all")
            .hint("range", "shorten the range")
            .advice("crop the map"));
    }
    floor.toll = Some((shunned, toll));
    let mut traversal = Traversal::new(&floor, start, &goals, true, control)?;
    bfs::shortest(&mut traversal)?
        .map(|goal| Ok(Route { positions: traversal.positions_to(goal)?, unit: map.unit }))
        .transpose()
}

impl Maze {
    /// A shortest route from the start to the nearest goal, or `None` when there is no way through.
    pub fn solve(&self) -> Result<Option<Route>> {
        Ok(Search::new().solve(self)?.into_route())
    }
}

impl Map {
    /// A shortest route from the start to the nearest goal, or `None` when there is no way
    /// through. It is an error when the map has no start or no goal.
    pub fn solve(&self) -> Result<Option<Route>> {
        Ok(Search::new().solve(self)?.into_route())
    }
}
