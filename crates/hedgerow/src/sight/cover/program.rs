//! The integer program. This is the only file that knows microlp.

use std::time::Duration;

use microlp::{ComparisonOp, Error, OptimizationDirection, ResumeOptions, SolveOptions, SolveOutcome, Variable};

use super::{
    clock::Clock,
    problem::{IMPOSSIBLE, Incumbent, Problem},
    quota::model::{Quota, QuotaState},
    reduce,
    relax::rounded,
};
use crate::base::error::Result;

/// microlp searches on after its bound rounds up to the answer, so it is run in slices.
const SLICE_NODES: u64 = 64;
const SLICE_TIME: Duration = Duration::from_millis(100);

/// Looks for a plan that is cheaper than that of `answer`, or for the proof that there is none.
/// `problem` may lack the tiles that no cheaper plan has.
pub(super) fn improve(problem: Problem, answer: &mut Incumbent, clock: &Clock<'_>) -> Result<()> {
    let to_beat = answer.cost(&problem);
    let Some((forced, problem)) = reduce::reduced(problem, clock)? else {
        answer.bound = to_beat;
        return Ok(());
    };
    let spent = problem.cost(&forced);
    let (mut program, variables) = program(&problem);
    if variables.iter().all(Option::is_none) || spent >= to_beat {
        answer.bound = spent.min(to_beat);
        answer.offer(&problem, (spent < to_beat).then_some(forced));
        return Ok(());
    }
    if to_beat != IMPOSSIBLE {
        let total: Vec<_> =
            variables.iter().zip(&problem.costs).filter_map(|(&x, &cost)| Some((x?, cost as f64))).collect();
        program.add_constraint(total, ComparisonOp::Le, (to_beat - spent) as f64 - 0.9);
    }

    let is_infeasible = search(&program, clock, |found| {
        take(found, &problem, &forced, &variables, answer);
        answer.bound = answer.bound.min(answer.cost(&problem));
        answer.is_settled(&problem)
    })?;
    if is_infeasible {
        answer.bound = to_beat;
    }
    Ok(())
}

/// Runs `program` while there is time, and until `take` says that what it has is enough. Tells whether it has no solution.
fn search(program: &microlp::Problem, clock: &Clock<'_>, mut take: impl FnMut(&SolveOutcome) -> bool) -> Result<bool> {
    let (mut first, mut further) = (SolveOptions::default(), ResumeOptions::default());
    (first.node_limit, first.time_limit) = (Some(SLICE_NODES), Some(SLICE_TIME.min(clock.left())));
    let (mut began, mut longest) = (clock.spent(), Duration::ZERO);
    let mut outcome = program.solve_with(first);
    loop {
        let found = match outcome {
            Ok(found) => found,
            // A numerical failure leaves the answer as it is: true, but unproven.
            Err(error) => return Ok(matches!(error, Error::Infeasible)),
        };
        let is_enough = take(&found);
        (began, longest) = (clock.spent(), longest.max(clock.spent() - began));
        let would_overrun = longest > clock.left() + SLICE_TIME;
        if found.is_optimal() || is_enough || would_overrun || clock.is_up()? {
            return Ok(false);
        }
        (further.node_limit, further.time_limit) = (Some(SLICE_NODES), Some(SLICE_TIME.min(clock.left())));
        outcome = found.resume_with(further.clone());
    }
}

/// The same for a problem with quotas. Under a budget, each item has a variable that is 1 if it is lost.
pub(super) fn improve_quota(quota: &Quota, best: &mut QuotaState, clock: &Clock<'_>) -> Result<()> {
    let (Problem { costs, lines, cuts }, to_beat) = (&quota.problem, best.value);
    let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
    let (mut tiles, mut lost) = (vec![None; costs.len()], vec![None; quota.worths.len()]);
    let of_cuts = cuts.iter().flat_map(|cut| cut.all_of.iter().chain(&cut.one_of));
    for tile in lines.iter().flatten().chain(of_cuts).map(|&tile| tile as usize) {
        let price = if quota.budget.is_some() { 0.0 } else { costs[tile] as f64 };
        tiles[tile].get_or_insert_with(|| program.add_binary_var(price));
    }
    let terms =
        |list: &[u32], sign: f64| Vec::from_iter(list.iter().filter_map(|&tile| Some((tiles[tile as usize]?, sign))));
    for ((line, &need), item) in lines.iter().zip(&quota.needs).zip(quota.owners.iter().map(|&item| item as usize)) {
        let mut row = terms(line, 1.0);
        if quota.budget.is_some() {
            let variable = lost[item].get_or_insert_with(|| program.add_binary_var(quota.worths[item] as f64));
            row.push((*variable, need.into()));
        }
        program.add_constraint(row, ComparisonOp::Ge, need.into());
    }
    for cut in cuts {
        let row = [terms(&cut.one_of, 1.0), terms(&cut.all_of, -1.0)].concat();
        program.add_constraint(row, ComparisonOp::Ge, 1.0 - cut.all_of.len() as f64);
    }
    for group in tiles.chunks(quota.group).filter(|group| group.iter().flatten().count() > 1) {
        program.add_constraint(group.iter().flatten().map(|&x| (x, 1.0)), ComparisonOp::Le, 1.0);
    }
    let total = |variables: &[Option<Variable>], prices: &[u64]| {
        Vec::from_iter(variables.iter().zip(prices).filter_map(|(&x, &price)| Some((x?, price as f64))))
    };
    if let Some(budget) = quota.budget.filter(|&budget| budget < costs.iter().sum()) {
        program.add_constraint(total(&tiles, costs), ComparisonOp::Le, budget as f64);
    }
    if to_beat != IMPOSSIBLE {
        let aim = if quota.budget.is_some() { total(&lost, &quota.worths) } else { total(&tiles, costs) };
        program.add_constraint(aim, ComparisonOp::Le, to_beat as f64 - 0.9);
    }
    let is_infeasible = search(&program, clock, |found| {
        if let Some(built) = chosen(found, &tiles) {
            best.offer(&built, quota.value(&built));
        }
        let bound = if found.is_optimal() { best.value } else { found.stats().best_bound.map_or(0, rounded) };
        best.bound = best.bound.max(bound.min(best.value));
        best.is_settled()
    })?;
    if is_infeasible {
        best.bound = to_beat;
    }
    Ok(())
}

/// The tiles of the best solution so far.
fn chosen(found: &SolveOutcome, variables: &[Option<Variable>]) -> Option<Vec<u32>> {
    let solution = found.solution()?;
    let chosen = (0..).zip(variables).filter(|(_, x)| x.is_some_and(|x| solution.var_value(x) > 0.5));
    Some(chosen.map(|(tile, _)| tile).collect())
}

/// The program, and the variable of each tile that is in it.
fn program(problem: &Problem) -> (microlp::Problem, Vec<Option<Variable>>) {
    let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
    let mut variables = vec![None; problem.costs.len()];
    let lines = problem.lines.iter().map(|line| (line, &[][..]));
    for (one_of, all_of) in lines.chain(problem.cuts.iter().map(|cut| (&cut.one_of, &cut.all_of[..]))) {
        let signed = one_of.iter().map(|&tile| (tile, 1.0)).chain(all_of.iter().map(|&tile| (tile, -1.0)));
        let term = |(tile, sign): (u32, f64)| {
            let new = || program.add_binary_var(problem.costs[tile as usize] as f64);
            (*variables[tile as usize].get_or_insert_with(new), sign)
        };
        let terms: Vec<_> = signed.map(term).collect();
        program.add_constraint(terms, ComparisonOp::Ge, 1.0 - all_of.len() as f64);
    }
    (program, variables)
}

/// Takes the plan and the bound that the search has so far.
fn take(
    found: &SolveOutcome,
    problem: &Problem,
    forced: &[u32],
    variables: &[Option<Variable>],
    answer: &mut Incumbent,
) {
    let built = chosen(found, variables).map(|built| [&built, forced].concat());
    answer.offer(problem, built);
    let bound = match found.is_optimal() {
        true => answer.cost(problem),
        false => problem.cost(forced) + found.stats().best_bound.map_or(0, rounded),
    };
    answer.bound = answer.bound.max(bound);
}
