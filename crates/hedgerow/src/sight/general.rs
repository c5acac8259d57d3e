//! Shielding as a least-cost hitting set, for all rules that the matching cannot handle.
//!
//! To keep the floor open, the hitting set is solved without that rule, and again with cuts against
//! each way in which its answer broke it. Every answer is a lower bound, and is also mended into a
//! plan that keeps the rule. The work ends when the two meet.

use std::collections::HashMap;

use super::{
    board::Board,
    cover::{
        CoverSolver,
        clock::Clock,
        greedy::Cover,
        problem::{Cut, IMPOSSIBLE, Incumbent, Problem},
    },
    open,
    open::WallComponents,
    plan::{Plan, Status},
    vision::SightLine,
};
use crate::{
    base::{
        error::Result,
        memory,
        rng::{Rng, Stream},
    },
    graph::Places,
};

/// A hitting set whose tiles are numbered as they are met.
#[derive(Default)]
struct Model {
    problem: Problem,
    nodes: Vec<usize>,
    numbers: HashMap<usize, u32>,
}

impl Model {
    /// The numbers of some nodes, sorted.
    fn number(&mut self, board: &Board<'_>, nodes: impl Iterator<Item = usize>) -> Vec<u32> {
        let number = |node| {
            *self.numbers.entry(node).or_insert_with(|| {
                self.nodes.push(node);
                self.problem.costs.push(board.cost(node));
                self.nodes.len() as u32 - 1
            })
        };
        let mut tiles: Vec<_> = nodes.map(number).collect();
        tiles.sort_unstable();
        tiles
    }

    fn cuts(&mut self, board: &Board<'_>, built: &[u32]) -> Result<Vec<Cut>> {
        let cuts = open::cuts(board, built.iter().map(|&tile| self.nodes[tile as usize]))?;
        let mut numbered = |nodes: Vec<u32>| self.number(board, nodes.into_iter().map(|node| node as usize));
        Ok(cuts.into_iter().map(|cut| Cut { all_of: numbered(cut.all_of), one_of: numbered(cut.one_of) }).collect())
    }
}

pub(super) fn solve(board: &mut Board<'_>, clock: &Clock<'_>) -> Result<Plan> {
    let mut plan = Plan::impossible(board, board.lines(clock.control)?);
    let exposed = |board: &Board<'_>| {
        memory::collect(plan.lines.iter().copied().filter(|&line| board.spots(line).next().is_none()))
    };
    if board.rules.keep_open && exposed(board)?.is_empty() {
        open::spare_the_links(board)?;
    }
    plan.exposed = exposed(board)?;
    if !plan.exposed.is_empty() {
        return Ok(plan);
    }

    let mut model = Model::default();
    for &line in &plan.lines {
        let tiles = model.number(board, board.spots(line));
        model.problem.lines.push(tiles);
        clock.control.check()?;
    }
    let Incumbent { built, bound } = match board.rules.keep_open {
        true => keeping_open(board, &mut model, clock)?,
        false => CoverSolver::default().solve(&model.problem, clock)?,
    };
    (plan.status, plan.bound) = (if bound == IMPOSSIBLE { Status::Impossible } else { Status::Unknown }, bound);
    if let Some(built) = built {
        plan.cost = model.problem.cost(&built);
        plan.status = if bound >= plan.cost { Status::Optimal } else { Status::Feasible };
        plan.bound = bound.min(plan.cost);
        plan.obstacles = built.iter().map(|&tile| board.map.frame.pos(model.nodes[tile as usize])).collect();
        plan.obstacles.sort_unstable();
        if !board.rules.keep_open && board.rules.costs.is_none() {
            plan.proof =
                Some(apart(&model.problem, &plan.lines)).filter(|lines| lines.len() == built.len()).unwrap_or_default();
        }
    }
    Ok(plan)
}

/// Many lines of which no two share a tile, sorted.
fn apart(problem: &Problem, lines: &[SightLine]) -> Vec<SightLine> {
    let crossings = problem.crossings();
    let mut order: Vec<_> = problem.lines.iter().zip(lines).collect();
    order.sort_by_cached_key(|(tiles, _)| tiles.iter().map(|&tile| crossings[tile as usize].len() - 1).sum::<usize>());
    let (mut claimed, mut chosen) = (vec![false; problem.costs.len()], Vec::new());
    for (tiles, &line) in order {
        if tiles.iter().all(|&tile| !claimed[tile as usize]) {
            tiles.iter().for_each(|&tile| claimed[tile as usize] = true);
            chosen.push(line);
        }
    }
    chosen.sort_unstable();
    chosen
}

fn keeping_open(board: &Board<'_>, model: &mut Model, clock: &Clock<'_>) -> Result<Incumbent> {
    let (plain, nodes) = (model.problem.clone(), model.nodes.clone());
    let masses = WallComponents::new(&board.map.frame, board.clear())?;
    let mut repairer = Repairer { cover: Cover::new(&plain), nodes: &nodes, masses, rng: Rng::new(0, Stream::Shield) };
    let (mut solver, mut best) = (CoverSolver::default(), Incumbent { built: None, bound: 0 });
    loop {
        let relaxed = solver.solve(&model.problem, &clock.share(0.5))?;
        best.bound = best.bound.max(relaxed.bound);
        let cuts = relaxed.built.as_ref().map(|built| model.cuts(board, built)).transpose()?;
        let is_open = cuts.as_ref().is_some_and(Vec::is_empty);
        model.problem.cuts.extend(cuts.into_iter().flatten());
        if is_open {
            best.offer(&model.problem, relaxed.built.clone());
        }
        let from = relaxed.built.as_ref().or(best.built.as_ref()).map_or(&[][..], |built| built);
        if !best.is_settled(&model.problem) {
            let mended = repairer.mend(from, best.bound, clock)?;
            best.offer(&model.problem, mended);
        }
        // Without the integer program, the cuts bring nothing more.
        if best.is_settled(&model.problem) || clock.is_up()? || cfg!(not(feature = "milp")) {
            return Ok(best);
        }
    }
}

/// Turns a set of tiles into a plan that keeps the floor connected, by building one at a time.
struct Repairer<'a> {
    cover: Cover<'a>,
    nodes: &'a [usize],
    masses: WallComponents<'a>,
    rng: Rng,
}

impl Repairer<'_> {
    /// Builds what it can of `kept`, after tiles for the `urgent` lines, and then whatever else is
    /// needed. Returns the lines for which no tile is left.
    fn rebuild(&mut self, urgent: &[u32], kept: &[u32]) -> Vec<u32> {
        let Self { cover, nodes, masses, rng } = self;
        cover.clear();
        masses.reset();
        let mut try_to_build = |tile: u32| {
            let is_safe = !masses.would_part(nodes[tile as usize]);
            is_safe.then(|| masses.build(nodes[tile as usize])).is_some()
        };
        urgent.iter().for_each(|&line| cover.cut(line, rng, &mut try_to_build));
        for &tile in kept.iter().filter(|&&tile| (tile as usize) < nodes.len()) {
            if cover.is_useful(tile) && try_to_build(tile) {
                cover.build(tile);
            }
        }
        cover.complete(rng, &mut try_to_build);
        cover.uncut().to_vec()
    }

    /// Tears down a few obstacles and builds again, for as long as that now and then helps.
    fn mend(&mut self, from: &[u32], bound: u64, clock: &Clock<'_>) -> Result<Option<Vec<u32>>> {
        let (mut current, mut urgent) = (from.to_vec(), Vec::new());
        let (mut least, mut patience) = ((usize::MAX, u64::MAX), 1);
        for round in 0.. {
            if round >= patience || least <= (0, bound) || round > 20 && clock.is_up()? {
                break;
            }
            let mut kept = current.clone();
            (0..kept.len()).for_each(|i| _ = self.rng.draw(&mut kept, i));
            kept.truncate(kept.len().saturating_sub(self.rng.index(4).min(round)));
            let stuck = self.rebuild(&urgent, &kept);
            // What was built early may not be needed now, and the rest may be in any order.
            let needed = self.cover.needed();
            let stuck = if stuck.is_empty() { self.rebuild(&[], &needed) } else { stuck };
            let score = (stuck.len(), self.cover.cost());
            if score <= least {
                patience = if score < least { round + 30 + 3 * current.len() } else { patience };
                (least, current) = (score, self.cover.built().to_vec());
            }
            urgent = stuck;
        }
        Ok((least.0 == 0).then_some(current))
    }
}
