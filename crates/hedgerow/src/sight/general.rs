//! Shielding as a least-cost hitting set, for all rules that the matching cannot handle.
//!
//! Three rules have too many constraints to list: keeping the floor open, leaving a way, and an engine's sight. The set
//! is solved without them, and again with a constraint against each way in which its answer broke them. Every
//! answer is a lower bound, and is also mended into a plan that keeps the rules. The work ends when the two meet.

use std::{collections::HashMap, time::Duration};

use super::{
    board::Board,
    cover::{
        CoverSolver,
        clock::Clock,
        greedy::Cover,
        problem::{IMPOSSIBLE, Incumbent},
        weighting::{Anywhere, Effort, improve},
    },
    eyesight::SightLine,
    hitting::HittingSet,
    open,
    open::WallComponents,
    plan::{Plan, Status},
    repair::{Connections, KeptOpen, Sparing, repaired},
    way::Way,
};
use crate::{
    base::{
        bits::Bits,
        error::Result,
        memory,
        rng::{Rng, Stream},
    },
    graph::{Graph, Places},
    model::map::rules::Sight,
};

/// The share of the time left that one round has.
const ROUND: f64 = 0.5;
/// Under an engine's rule the local search stops so many times to look with the real rule.
const LOOKS: u32 = 12;

pub(super) fn solve(board: &mut Board<'_>, mut way: Option<Way<'_>>, clock: &Clock<'_>) -> Result<Plan> {
    let (mut plan, rules) = (Plan::impossible(board, board.lines(clock.control)?), board.rules.given);
    let exposed = |board: &Board<'_>| {
        let view = board.built_up()?;
        memory::collect(plan.lines.iter().copied().filter(|&line| view.is_open(line)))
    };
    plan.exposed = exposed(board)?;
    if rules.keeps_open() && plan.exposed.is_empty() {
        open::spare_cut_vertices(board)?;
        plan.exposed = exposed(board)?;
    }
    let mut bottlenecks = Vec::new();
    if let Some(way) = way.as_mut().filter(|_| plan.exposed.is_empty()) {
        bottlenecks = way.bottlenecks()?;
        bottlenecks.retain(|&node| board.buildable.get(node));
        bottlenecks.iter().for_each(|&node| board.buildable.clear(node));
        (plan.exposed, plan.minds_the_way) = (exposed(board)?, true);
    }
    if !plan.exposed.is_empty() {
        return Ok(plan);
    }

    let mut set = HittingSet::new(board, &plan.lines, clock.control)?;
    let Incumbent { built, bound } = if rules.keeps_open() || way.is_some() || board.view.sight.is_of_an_engine() {
        Rounds::new(board, &mut set, way)?.solve(clock)?
    } else {
        CoverSolver::default().solve(std::mem::take(&mut set.problem), clock)?
    };
    let nodes = set.nodes;
    (plan.status, plan.bound) = (if bound == IMPOSSIBLE { Status::Impossible } else { Status::Unknown }, bound);
    if let Some(built) = built {
        let nodes = || built.iter().map(|&tile| nodes[tile as usize]);
        plan.cost = nodes().map(|node| board.cost(node)).sum();
        plan.status = if bound >= plan.cost { Status::Optimal } else { Status::Feasible };
        plan.bound = bound.min(plan.cost);
        plan.obstacles = nodes().map(|node| board.map.frame.pos(node)).collect();
        plan.obstacles.sort_unstable();
        let has_lines_to_show = !rules.keeps_open() && !rules.has_costs && board.view.sight != Sight::Restrictive;
        if plan.status == Status::Optimal && has_lines_to_show {
            // A proof holds whether or not a way is left.
            bottlenecks.into_iter().for_each(|node| board.buildable.set(node));
            plan.proof =
                Some(apart(board, &plan.lines)?).filter(|lines| lines.len() == built.len()).unwrap_or_default();
        }
    }
    Ok(plan)
}

/// Many lines of which no two share a tile, sorted.
fn apart(board: &Board<'_>, lines: &[SightLine]) -> Result<Vec<SightLine>> {
    let mut crossings = HashMap::<_, usize>::new();
    lines.iter().flat_map(|&line| board.spots(line)).for_each(|node| *crossings.entry(node).or_default() += 1);
    let (mut claimed, mut chosen) = (Bits::new(board.map.frame.span())?, lines.to_vec());
    chosen.sort_by_cached_key(|&line| board.spots(line).map(|node| crossings[&node] - 1).sum::<usize>());
    chosen.retain(|&line| {
        board.spots(line).all(|node| !claimed.get(node)) && board.spots(line).all(|node| claimed.insert(node))
    });
    chosen.sort_unstable();
    Ok(chosen)
}

struct Rounds<'a, 'b> {
    set: &'b mut HittingSet<'a>,
    links: Connections<'a>,
    has_engine: bool,
    best: Incumbent,
    rng: Rng,
}

impl<'a, 'b> Rounds<'a, 'b> {
    fn new(board: &'a Board<'_>, set: &'b mut HittingSet<'a>, way: Option<Way<'a>>) -> Result<Self> {
        let walls = board.rules.given.keeps_open().then(|| WallComponents::new(&board.map.frame, &board.walkable));
        let (best, has_engine) = (Incumbent { built: None, bound: 0 }, board.view.sight.is_of_an_engine());
        let links = Connections { walls: walls.transpose()?, way };
        Ok(Self { set, links, has_engine, best, rng: Rng::new(0, Stream::Shield) })
    }

    fn is_settled(&self) -> bool {
        self.best.is_settled(&self.set.problem)
    }

    fn solve(mut self, clock: &Clock<'_>) -> Result<Incumbent> {
        // A round that is given no time makes a first plan, and shows what the least round takes.
        let (mut solver, began) = (CoverSolver::default(), clock.spent());
        self.round(&mut solver, &clock.share(0.0), &clock.share(0.0))?;
        let least = clock.spent() - began;
        let is_done = |rounds: &Self| rounds.is_settled() || clock.wants_any_plan && rounds.best.built.is_some();
        while !is_done(&self) && clock.left() > least && !clock.is_up()? {
            let was_exact = self.round(&mut solver, &clock.share(ROUND), clock)?;
            // What half of the time did not settle, a quarter will not.
            if !was_exact && self.best.built.is_some() || cfg!(not(feature = "milp")) {
                break;
            }
        }
        let (slice, effort) = (clock.left() / if self.has_engine { LOOKS } else { 1 }, Effort::last());
        while !is_done(&self) && self.best.built.is_some() && clock.left() > Duration::ZERO {
            let began = clock.spent();
            self.polish(&clock.at_most(slice), effort)?;
            if effort == Effort::WhileItHelps || clock.left() < (clock.spent() - began).saturating_sub(slice) {
                break;
            }
        }
        Ok(self.best)
    }

    /// Solves the hitting set as it stands by the time of `solving`, and mends the answer by that of `mending`.
    /// Tells whether it was solved exactly.
    fn round(&mut self, solver: &mut CoverSolver, solving: &Clock<'_>, mending: &Clock<'_>) -> Result<bool> {
        let relaxed = solver.solve(self.set.problem.clone(), solving)?;
        let (is_exact, before) = (relaxed.is_settled(&self.set.problem), self.best.cost(&self.set.problem));
        self.best.bound = self.best.bound.max(relaxed.bound);
        if let Some(built) = &relaxed.built
            && !self.set.add_broken(built, self.links.way.as_mut())?
        {
            self.best.offer(&self.set.problem, relaxed.built);
        } else if !self.is_settled() {
            let mended = self.mended(relaxed.built.or(self.best.built.clone()).unwrap_or_default(), mending)?;
            self.best.offer(&self.set.problem, mended);
            if is_exact && self.best.cost(&self.set.problem) < before && !self.is_settled() && !mending.is_up()? {
                self.polish(&mending.share(ROUND), Effort::WhileItHelps)?;
            }
        }
        Ok(is_exact)
    }

    /// A plan that keeps all the rules, with much of `built` in it.
    fn mended(&mut self, mut built: Vec<u32>, clock: &Clock<'_>) -> Result<Option<Vec<u32>>> {
        self.set.forget_guesses();
        loop {
            let problem = self.set.with_guesses();
            let mut cover = Cover::new(&problem);
            built = if self.links.is_any() {
                let Some(built) = repaired(cover, &self.set.nodes, &mut self.links, built, clock)? else {
                    return Ok(None);
                };
                built
            } else {
                built.iter().for_each(|&tile| cover.build(tile));
                cover.complete(&mut self.rng, |_| true);
                if !cover.uncut().is_empty() {
                    return Ok(None);
                }
                cover.needed()
            };
            if !self.set.add_missed(&built)? {
                return Ok(Some(built));
            }
        }
    }

    /// Searches from the best plan for a cheaper one.
    fn polish(&mut self, clock: &Clock<'_>, effort: Effort) -> Result<()> {
        let (mut found, problem, rng) = (self.best.clone(), &self.set.problem, &mut self.rng);
        if self.links.is_any() {
            let (nodes, built) = (&self.set.nodes, found.built.iter().flatten());
            let way = self
                .links
                .way
                .as_mut()
                .and_then(|way| way.is_left_by(built.map(|&tile| nodes[tile as usize])).then_some(&*way));
            let is_spared = nodes.iter().map(|&node| way.is_some_and(|way| way.passes(node))).collect();
            let kept_open = self.links.walls.as_ref().map(|walls| KeptOpen::new(walls, nodes));
            improve(problem, &mut found, Sparing { kept_open, is_spared }, effort, rng, clock)?;
        } else {
            improve(problem, &mut found, Anywhere, effort, rng, clock)?;
        }
        if let Some(built) = found.built.filter(|built| Some(built) != self.best.built.as_ref()) {
            let is_broken = self.set.add_broken(&built, self.links.way.as_mut())?;
            let built = if is_broken { self.mended(built, clock)? } else { Some(built) };
            self.best.offer(&self.set.problem, built);
        }
        Ok(())
    }
}
