//! The integer program. This is the only file that knows microlp.

use std::time::Duration;

use microlp::{ComparisonOp, Error, OptimizationDirection, ResumeOptions, SolveOptions, SolveOutcome, Variable};

use super::{
    clock::Clock,
    problem::{IMPOSSIBLE, Incumbent, Problem},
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

    let (mut first, mut further) = (SolveOptions::default(), ResumeOptions::default());
    (first.node_limit, first.time_limit) = (Some(SLICE_NODES), Some(SLICE_TIME.min(clock.left())));
    let (mut began, mut longest) = (clock.spent(), Duration::ZERO);
    let mut outcome = program.solve_with(first);
    loop {
        let found = match outcome {
            Ok(found) => found,
            Err(Error::Infeasible) => {
                answer.bound = to_beat;
                return Ok(());
            }
            // A numerical failure leaves the answer as it is: true, but unproven.
            Err(_) => return Ok(()),
        };
        take(&found, &problem, &forced, &variables, answer);
        answer.bound = answer.bound.min(answer.cost(&problem));
        (began, longest) = (clock.spent(), longest.max(clock.spent() - began));
        let would_overrun = longest > clock.left() + SLICE_TIME;
        if found.is_optimal() || answer.is_settled(&problem) || would_overrun || clock.is_up()? {
            return Ok(());
        }
        (further.node_limit, further.time_limit) = (Some(SLICE_NODES), Some(SLICE_TIME.min(clock.left())));
        outcome = found.resume_with(further.clone());
    }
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
    let built = found.solution().map(|solution| {
        let chosen = (0..).zip(variables).filter(|(_, x)| x.is_some_and(|x| solution.var_value(x) > 0.5));
        chosen.map(|(tile, _)| tile).chain(forced.iter().copied()).collect()
    });
    answer.offer(problem, built);
    let bound = match found.is_optimal() {
        true => answer.cost(problem),
        false => problem.cost(forced) + found.stats().best_bound.map_or(0, rounded),
    };
    answer.bound = answer.bound.max(bound);
}
