//! Finding a route. Each solver is written once, over maze passages and map tiles alike.

mod astar;
mod bfs;
mod buckets;
mod cheapest;
mod dead_end_fill;
mod dfs;
mod fields;
mod footing;
mod frontier;
pub(crate) mod gait;
pub(crate) mod jump;
mod routing;
mod ruled;
mod scratch;
mod tour;
pub(crate) mod traversal;
mod two_stacks;
pub(crate) mod walker;
mod wall_follower;

use self::{
    gait::{CornerCutting, Gait},
    routing::Errand,
    traversal::Traversal,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        names::named_enum,
        pos::Pos,
    },
    graph::{DIAGONAL_COST, Places},
    model::{
        costs::Costs,
        map::{Map, Moves, floor::Floor},
        maze::Maze,
        route::{Route, Unit},
        subject::{Subject, missing_end, on_walk},
    },
    puzzle::game::Game,
};

named_enum! {
    /// How a route is searched for.
    #[derive(Default)]
    pub enum Solver as "solver" {
        /// Takes the quickest search that finds a shortest route.
        #[default]
        Auto = "auto",
        /// Searches outward in all directions. Finds a shortest route.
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

impl Solver {
    /// Whether it may hand over to any other search for a shortest route.
    fn is_shortest(self) -> bool {
        matches!(self, Self::Auto | Self::Bfs | Self::Astar)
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
    costs: Option<Costs>,
    /// Whether the costs of a map play no part.
    counts_steps: bool,
    gait: Gait,
    limit: Option<f64>,
    takes_nearest: bool,
}

impl Search {
    /// A search for a shortest route between the subject's own ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// One for the fewest steps, whatever a map's costs. Its choice among equal routes does not depend on tuning.
    pub(crate) fn shortest() -> Self {
        Self { solver: Solver::Bfs, counts_steps: true, ..Self::default() }
    }

    /// Chooses the solver.
    #[must_use]
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Starts here, in place of the subject's start. A piece may stand there.
    #[must_use]
    pub fn start(mut self, start: impl Into<Option<Pos>>) -> Self {
        self.start = start.into();
        self
    }

    /// Ends here, in place of the subject's goals. A piece may stand there, or it may be [blocked](Self::blocked).
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Pos>>) -> Self {
        self.goal = goal.into();
        self
    }

    /// Finds the cheapest route, not the shortest. A step costs what the tile or the cell that it goes onto does,
    /// and a diagonal one √2 times that. They take the place of the [map's own](Map::set_costs).
    #[must_use]
    pub fn costs(mut self, costs: impl Into<Option<Costs>>) -> Self {
        self.costs = costs.into();
        self
    }

    /// Takes these moves, in place of the map's.
    #[must_use]
    pub fn moves(mut self, moves: impl Into<Option<Moves>>) -> Self {
        self.gait.moves = moves.into();
        self
    }

    /// Lets diagonal steps pass tiles that are not free.
    #[must_use]
    pub fn cut_corners(mut self, corners: CornerCutting) -> Self {
        self.gait.corners = corners;
        self
    }

    /// Walks with a body of so many tiles each way, whose position is its top left tile. A step costs the most that a tile
    /// under it does.
    #[must_use]
    pub fn footprint(mut self, tiles: u32) -> Self {
        self.gait.size = tiles;
        self
    }

    /// Walks through shut doors.
    #[must_use]
    pub fn opens_doors(mut self, opens_doors: bool) -> Self {
        self.gait.opens_doors = opens_doors;
        self
    }

    /// Takes these cells or tiles for walls, but for those of the walker itself and of its goal.
    #[must_use]
    pub fn blocked(mut self, blocked: impl IntoIterator<Item = Pos>) -> Self {
        self.gait.blocked = blocked.into_iter().collect();
        self
    }

    /// Goes no farther than this length or cost.
    #[must_use]
    pub fn limit(mut self, limit: impl Into<Option<f64>>) -> Self {
        self.limit = limit.into();
        self
    }

    /// Where no goal can be reached, ends on the position that is nearest to one as the crow flies. A goal may then lie
    /// in a wall.
    #[must_use]
    pub fn nearest(mut self, takes_nearest: bool) -> Self {
        self.takes_nearest = takes_nearest;
        self
    }

    /// What `route` costs this search, or `None` if neither it nor the map has costs.
    pub fn cost_of<'a>(&self, subject: impl Into<Subject<'a>>, route: &Route) -> Result<Option<f64>> {
        let costs = self.checked_costs(subject.into())?;
        Ok(costs.map(|costs| route.cost(|pos| footing::cost_onto(costs, pos, self.gait.size))))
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
        let measure = |route: &Route| self.cost_of(map, route).map(|cost| cost.unwrap_or(route.length()));
        let other =
            self.outcome_on(Subject::Map(&map.with_disputed_walls(&[route.start(), route.goal()])?), control)?;
        let is_as_good = other.route().map(measure).transpose()? == Some(measure(route)?);
        if is_as_good { Ok(other) } else { Err(map.dispute_at(pos)) }
    }

    fn outcome_on(&self, subject: Subject<'_>, control: &Control) -> Result<Outcome> {
        if let Some(game) = self.game(subject)? {
            return Ok(ruled::route(&game, subject).0.map_or(Outcome::NoRoute, Outcome::Found));
        }
        let is_quick = matches!(subject, Subject::Map(map)
            if self.solver == Solver::Auto && map.unit != Unit::Pixels && map.floor.len() <= scratch::LARGEST_KEPT);
        if is_quick || self.is_more_than_plain(subject)? {
            return self.errand(subject, control);
        }
        let (start, goals) = self.ends(subject)?;
        if let (Subject::Map(map), true, &[goal]) = (subject, self.solver.is_shortest(), &goals[..])
            && let Some(mut jumper) = jump::JumpPointSearch::of(map)?
        {
            let mut meter = control.meter("Solving", map.size().area() as usize / 4);
            let route = jumper.route(map.frame.pos(start), map.frame.pos(goal), &mut meter)?;
            return Ok(route.map_or(Outcome::NoRoute, Outcome::Found));
        }
        if let (Subject::Maze(maze), Solver::Auto | Solver::Bfs, &[goal]) = (subject, self.solver, &goals[..])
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
        let (outcome, nodes) = Control::new().traced(|control| match self.is_more_than_plain(subject)? {
            true => self.errand(subject, control),
            false => self.step_by_step(subject, self.ends(subject)?, control),
        })?;
        Ok((
            outcome,
            on_walk!(subject, Moves::Four, |walk| nodes.iter().map(|&node| walk.pos(node as usize)).collect()),
        ))
    }

    /// The costs that count on `subject`, once the settings are known to suit it.
    fn checked_costs<'a>(&'a self, subject: Subject<'a>) -> Result<Option<&'a Costs>> {
        self.gait.check(subject)?;
        if self.limit.is_some_and(f64::is_nan) {
            return Err(Error::usage("the limit is no number").see("limit"));
        }
        let costs = match (&self.costs, subject) {
            (Some(costs), _) => Some(costs.fitting(subject)?),
            (None, Subject::Map(map)) if !self.counts_steps => map.costs(),
            _ => None,
        };
        let setting = costs.map(|_| "costs").or(self.first_setting(subject));
        match setting.filter(|_| !self.solver.is_shortest()) {
            Some(setting) => {
                Err(Error::usage(format!("{} takes no account of {}", self.solver, setting.replace('-', " ")))
                    .hint("solver", "drop the solver")
                    .hint(setting, "drop that"))
            }
            None => Ok(costs),
        }
    }

    /// The first of its settings, but for costs, that the solvers of mazes do not know.
    fn first_setting(&self, subject: Subject<'_>) -> Option<&'static str> {
        let others = [
            (self.gait.moves_on(subject) != subject.moves(), "moves"),
            (self.limit.is_some(), "limit"),
            (self.takes_nearest, "nearest"),
        ];
        self.gait.first_setting().or(others.into_iter().find_map(|(is_set, setting)| is_set.then_some(setting)))
    }

    fn is_more_than_plain(&self, subject: Subject<'_>) -> Result<bool> {
        let is_occupied = |&pos: &Pos| matches!(subject, Subject::Map(map) if map.frame.node(pos).is_some_and(|node| map.blockers.get(node)));
        Ok(self.checked_costs(subject)?.is_some()
            || self.first_setting(subject).is_some()
            || self.solver.is_shortest() && self.start.iter().chain(&self.goal).any(is_occupied))
    }

    fn errand(&self, subject: Subject<'_>, control: &Control) -> Result<Outcome> {
        let errand = Errand {
            subject,
            gait: &self.gait,
            costs: self.checked_costs(subject)?,
            start: self.start.or(subject.start()).ok_or_else(|| missing_end("start"))?,
            goals: self.goals(subject)?,
            limit: self.limit,
            takes_nearest: self.takes_nearest,
        };
        let route = |positions| Outcome::Found(Route { positions, unit: subject.unit() });
        Ok(errand.route(control)?.map_or(Outcome::NoRoute, route))
    }

    fn step_by_step(
        &self,
        subject: Subject<'_>,
        (start, goals): (usize, Vec<usize>),
        control: &Control,
    ) -> Result<Outcome> {
        // A hand on the wall cannot go diagonally, and no corner is ever cut, so it loses nothing.
        let moves = if self.solver == Solver::WallFollower { Moves::Four } else { subject.moves() };
        on_walk!(subject, moves, |walk| {
            let mut traversal = Traversal::new(walk, start, &goals, moves == Moves::Eight, control)?;
            let mut gave_up = false;
            let reached = match self.solver {
                Solver::Auto | Solver::Bfs => bfs::shortest(&mut traversal)?,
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
        } else if let Some(setting) = self.first_setting(subject) {
            return Err(Error::usage(format!("a {kind} puzzle is walked by its own rule")).hint(setting, "drop that"));
        } else if !self.solver.is_shortest() {
            return Err(Error::usage(format!("{} does not know the rule of this {kind} puzzle", self.solver))
                .hint("solver", "drop the solver"));
        }
        self.ends(subject).and_then(|_| Game::between(subject, self.start, self.goal))
    }

    fn ends(&self, subject: Subject<'_>) -> Result<(usize, Vec<usize>)> {
        let start = self.start.map_or_else(|| subject.start_node(), |start| subject.end_at("start", start))?;
        Ok((start, self.goals(subject)?.iter().map(|&goal| subject.end_at("goal", goal)).collect::<Result<_>>()?))
    }

    fn goals<'a>(&'a self, subject: Subject<'a>) -> Result<&'a [Pos]> {
        let goals = if self.goal.is_some() { self.goal.as_slice() } else { subject.goals() };
        if goals.is_empty() { Err(missing_end("goal")) } else { Ok(goals) }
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
    /// A shortest route from the start to the nearest goal, or with costs the cheapest, or `None` when there is no way
    /// through. It is an error when the map has no start or no goal.
    pub fn solve(&self) -> Result<Option<Route>> {
        Ok(Search::new().solve(self)?.into_route())
    }
}
