//! Shielding as a least-cost hitting set, for all rules that the matching cannot handle.
//!
//! Two rules have too many constraints to list: keeping the floor open, and an engine's sight. The hitting set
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
    repair::{KeptOpen, repaired},
};
use crate::{
    base::{
        bits::Bits,
        error::Result,
        memory,
        rng::{Rng, Stream},
    },
    graph::{Graph, Places},
};

/// The share of the time left that one round has.
const ROUND: f64 = 0.5;
/// Under an engine's rule the local search stops so many times to look with the real rule.
const LOOKS: u32 = 12;

pub(super) fn solve(board: &mut Board<'_>, clock: &Clock<'_>) -> Result<Plan> {
    let mut plan = Plan::impossible(board, board.lines(clock.control)?);
    let exposed = |board: &Board<'_>| {
        let view = board.built_up()?;
        memory::collect(plan.lines.iter().copied().filter(|&line| view.is_open(line)))
    };
    if board.rules.keep_open && exposed(board)?.is_empty() {
        open::spare_cut_vertices(board)?;
    }
    plan.exposed = exposed(board)?;
    if !plan.exposed.is_empty() {
        return Ok(plan);
    }

    let mut set = HittingSet::new(board, &plan.lines, clock.control)?;
    let Incumbent { built, bound } = if board.rules.keep_open || board.view.sight.engine().is_some() {
        Rounds::new(board, &mut set)?.solve(clock)?
    } else {
        CoverSolver::default().solve(std::mem::take(&mut set.problem), clock)?
    };
    (plan.status, plan.bound) = (if bound == IMPOSSIBLE { Status::Impossible } else { Status::Unknown }, bound);
    if let Some(built) = built {
        let nodes = || built.iter().map(|&tile| set.nodes[tile as usize]);
        plan.cost = nodes().map(|node| board.cost(node)).sum();
        plan.status = if bound >= plan.cost { Status::Optimal } else { Status::Feasible };
        plan.bound = bound.min(plan.cost);
        plan.obstacles = nodes().map(|node| board.map.frame.pos(node)).collect();
        plan.obstacles.sort_unstable();
        if plan.status == Status::Optimal && !board.rules.keep_open && board.rules.costs.is_none() {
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
    /// When the floor is to be kept open.
    walls: Option<WallComponents<'a>>,
    has_engine: bool,
    best: Incumbent,
    rng: Rng,
}

impl<'a, 'b> Rounds<'a, 'b> {
    fn new(board: &'a Board<'_>, set: &'b mut HittingSet<'a>) -> Result<Self> {
        let walls =
            board.rules.keep_open.then(|| WallComponents::new(&board.map.frame, &board.walkable)).transpose()?;
        let (best, has_engine) = (Incumbent { built: None, bound: 0 }, board.view.sight.engine().is_some());
        Ok(Self { set, walls, has_engine, best, rng: Rng::new(0, Stream::Shield) })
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
            && !self.set.add_broken(built)?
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
        loop {
            let mut cover = Cover::new(&self.set.problem);
            built = match &mut self.walls {
                Some(walls) => match repaired(cover, &self.set.nodes, walls, built, clock)? {
                    Some(built) => built,
                    None => return Ok(None),
                },
                None => {
                    built.iter().for_each(|&tile| cover.build(tile));
                    cover.complete(&mut self.rng, |_| true);
                    cover.needed()
                }
            };
            if !self.set.add_missed(&built)? {
                return Ok(Some(built));
            }
        }
    }

    /// Searches from the best plan for a cheaper one.
    fn polish(&mut self, clock: &Clock<'_>, effort: Effort) -> Result<()> {
        let (mut found, problem, rng) = (self.best.clone(), &self.set.problem, &mut self.rng);
        match &self.walls {
            Some(walls) => improve(problem, &mut found, KeptOpen::new(walls, &self.set.nodes), effort, rng, clock),
            None => improve(problem, &mut found, Anywhere, effort, rng, clock),
        }?;
        if let Some(built) = found.built.filter(|built| Some(built) != self.best.built.as_ref()) {
            let built = if self.set.add_broken(&built)? { self.mended(built, clock)? } else { Some(built) };
            self.best.offer(&self.set.problem, built);
        }
        Ok(())
    }
}
