//! The route of a walker: which search suits it, and what it takes when the goal is out of reach.

use super::{
    cheapest::{Estimate, Outset},
    footing::{self, TileFooting, Underfoot, WalkFooting},
    gait::Gait,
    jump::JumpPointSearch,
    scratch::{Searchers, with_searchers},
};
use crate::{
    base::{
        control::{Control, Meter},
        error::{Error, Result},
        pos::Pos,
    },
    graph::Places,
    grid::on_cells,
    model::{costs::Costs, map::Moves, maze::in_reading_order, subject::Subject},
};

/// Jump-point search first looks over the whole map for changes. So between ends this near, plain A* is tried for so many
/// tiles before it.
const NEAR: u32 = 24;
const TRIED_FIRST: usize = 400;

pub(super) struct Errand<'a> {
    pub subject: Subject<'a>,
    pub gait: &'a Gait,
    pub costs: Option<&'a Costs>,
    pub start: Pos,
    /// In reading order.
    pub goals: &'a [Pos],
    pub limit: Option<f64>,
    pub takes_nearest: bool,
}

/// The nodes that are blocked for a walker who stands on `own`, without those of its body and of its `goals`.
pub(super) fn blocked_nodes(subject: Subject<'_>, gait: &Gait, own: Option<Pos>, goals: &[Pos]) -> Result<Vec<usize>> {
    let is_under = |pos: Pos, own: Pos| pos.x.wrapping_sub(own.x) < gait.size && pos.y.wrapping_sub(own.y) < gait.size;
    let in_the_way = |&&pos: &&Pos| own.is_none_or(|own| !is_under(pos, own)) && goals.binary_search(&pos).is_err();
    let node = |&pos: &Pos| match subject {
        Subject::Maze(maze) => maze.grid.end_at("blocked cell", pos),
        Subject::Map(map) => map.tile("blocked tile", pos),
    };
    gait.blocked.iter().filter(in_the_way).map(node).collect()
}

/// The node of a place where a walker may stand, though a piece may stand there too.
pub(super) fn standing_at(subject: Subject<'_>, gait: &Gait, what: &str, pos: Pos) -> Result<usize> {
    match subject {
        Subject::Map(map) if gait.opens_doors && map.doors.get(map.tile(what, pos)?) => Ok(map.node(pos)),
        Subject::Map(map) => map.floor_tile(what, pos),
        Subject::Maze(maze) => maze.grid.end_at(what, pos),
    }
}

impl Errand<'_> {
    pub fn route(&self, control: &Control) -> Result<Option<Vec<Pos>>> {
        let (subject, span) = (self.subject, footing::span(self.subject));
        let start = standing_at(subject, self.gait, "start", self.start)?;
        let goal = |&pos: &Pos| match subject {
            Subject::Map(map) if self.takes_nearest => map.tile("goal", pos),
            _ => standing_at(subject, self.gait, "goal", pos),
        };
        let goals = self.goals.iter().map(goal).collect::<Result<Vec<_>>>()?;
        let blocked = blocked_nodes(subject, self.gait, Some(self.start), self.goals)?;
        let mut meter = control.meter("Solving", span).tracing();
        with_searchers(span, &blocked, |searchers, blocked| {
            let footing =
                WalkFooting::new(subject, self.gait, self.costs, blocked, [Some(start), goals.first().copied()]);
            if let Underfoot::Tiles(tiles) = &footing.under {
                if !tiles.has_room(start) {
                    let (size, start) = (self.gait.size, self.start);
                    return Err(Error::usage(format!(
                        "a walker of {size}x{size} tiles has no room with its top left tile on {start}"
                    ))
                    .hint("start", "move it"));
                }
                if !goals.iter().all(|&goal| tiles.has_room(goal)) {
                    return self.onto_cramped_goals((&footing, tiles), searchers, &mut meter);
                }
                let is_even = self.costs.is_none() && self.limit.is_none() && !meter.is_tracing();
                if is_even
                    && goals.len() == 1
                    && let Some(found) = self.evenly((&footing, tiles), searchers, &mut meter)?
                    && (found.is_some() || !self.takes_nearest)
                {
                    return Ok(found);
                }
            }
            let (end, _) = self.cheapest(&footing, searchers, usize::MAX, &mut meter)?;
            end.map(|end| searchers.cheapest.positions_to(&footing, end)).transpose()
        })
    }

    /// Where a wide walker has no room with its corner on a goal, it is enough to cover that.
    fn onto_cramped_goals(
        &self,
        (footing, tiles): (&WalkFooting<'_>, &TileFooting<'_>),
        searchers: &mut Searchers,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Pos>>> {
        let cramped = self.goals.iter().filter(|&&goal| !tiles.has_room(tiles.map.node(goal))).map(|&goal| (goal, 0.0));
        let covering =
            tiles.covering(&Vec::from_iter(cramped), self.gait.size)?.into_iter().map(|(node, _)| footing.pos(node));
        let goals = &in_reading_order(&Vec::from_iter(covering.chain(self.goals.iter().copied())));
        let (end, _) = Errand { goals, ..*self }.cheapest(footing, searchers, usize::MAX, meter)?;
        end.map(|end| searchers.cheapest.positions_to(footing, end)).transpose()
    }

    /// The answer of a search that needs all tiles to cost the same, if one suits.
    fn evenly(
        &self,
        (footing, tiles): (&WalkFooting<'_>, &TileFooting<'_>),
        searchers: &mut Searchers,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Option<Vec<Pos>>>> {
        let (map, start, goal) = (tiles.map, self.start, self.goals[0]);
        if self.gait.moves_on(self.subject) == Moves::Four {
            return searchers.two_stacks.route(tiles, [start, goal], meter).map(Some);
        }
        let is_free = |pos: Pos| tiles.free_from(map.node(pos)) & 1 != 0;
        if !tiles.suits_jumps() || !JumpPointSearch::fits(map) || !is_free(goal) {
            return Ok(None);
        }
        if start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) <= NEAR
            && let (end, true) = self.cheapest(footing, searchers, TRIED_FIRST, meter)?
        {
            return end.map(|end| searchers.cheapest.positions_to(footing, end)).transpose().map(Some);
        }
        let jumps = match searchers.jumps.take().filter(|jumps| jumps.size() == map.size()) {
            Some(jumps) => searchers.jumps.insert(jumps),
            None => searchers.jumps.insert(JumpPointSearch::walled(map)?),
        };
        jumps.update(&map.frame, |first| tiles.free_from(first));
        Ok(Some(jumps.route(start, goal, meter)?.map(|route| route.positions)))
    }

    /// The node at which the route ends, and whether the search came to its own end within a `budget` of nodes.
    fn cheapest(
        &self,
        footing: &WalkFooting<'_>,
        searchers: &mut Searchers,
        mut budget: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(Option<usize>, bool)> {
        let estimate = match self.subject {
            Subject::Maze(_) => Estimate::default(),
            Subject::Map(map) => {
                let is_own = |costs: &Costs| map.costs().is_some_and(|own| std::ptr::eq(own, costs));
                let least =
                    |costs: &Costs| if costs.least > 0.0 || is_own(costs) { costs.least } else { map.least_of(costs) };
                Estimate::new(
                    self.goals,
                    self.costs.map_or(1.0, least),
                    self.gait.moves_on(self.subject) == Moves::Eight,
                )
            }
        };
        let sources = &[(footing::node_at(self.subject, self.start).expect("it was checked"), 0.0)];
        let outset = Outset { sources, estimate, limit: self.limit.unwrap_or(f64::INFINITY), is_for_a_route: true };
        let mut nearest = None::<((i64, f64), usize)>;
        let mut settle = |node: usize, pos: Pos, cost: f64| {
            if self.takes_nearest {
                let rank = (self.goals.iter().map(|&goal| self.square_between(pos, goal)).min().unwrap_or(0), cost);
                nearest = nearest.filter(|(best, _)| *best <= rank).or(Some((rank, node)));
            }
            budget = budget.saturating_sub(1);
            budget == 0 || if let [goal] = self.goals { *goal == pos } else { self.goals.binary_search(&pos).is_ok() }
        };
        let end = searchers.cheapest.run((footing, footing::span(self.subject)), &outset, meter, &mut settle)?;
        Ok((end.or(nearest.map(|(_, node)| node)), budget > 0))
    }

    /// The square of the distance between two positions as the crow flies.
    fn square_between(&self, from: Pos, to: Pos) -> i64 {
        let (across, down) = match self.subject {
            Subject::Map(_) => from.offset_to(to),
            Subject::Maze(maze) => on_cells!(maze.grid, |cells| {
                let [from, to] = [from, to].map(|pos| cells.node(pos).map_or((0, 0), |cell| cells.centre(cell)));
                (to.0 - from.0, to.1 - from.1)
            }),
        };
        across.saturating_mul(across).saturating_add(down.saturating_mul(down))
    }
}
