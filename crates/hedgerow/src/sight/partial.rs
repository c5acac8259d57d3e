//! Plans that leave some targets in sight: all that can be hidden, or the most within a budget.
//!
//! The targets that nothing can hide are set aside first, and the usual solvers try the rest. If that plan is too dear, or
//! there is none, each target becomes an item of a quota problem. That is solved again with what its answer left open or cut
//! off, as in `general`.

use std::collections::BTreeSet;

use super::{
    board::Board,
    cover::{
        clock::Clock,
        quota::{self, model::Quota},
    },
    eyesight::SightLine,
    hitting::HittingSet,
    plan::{Plan, Status},
    way::Way,
};
use crate::{
    base::{error::Result, pos::Pos},
    graph::Places,
};

/// Under a budget, the share of the time for a plan that hides all.
const FOR_ALL: f64 = 0.3;
/// The share of the time left that one round has, where its answer may break a rule.
const ROUND: f64 = 0.25;

/// The targets of some lines, in reading order.
pub(super) fn targets_of(lines: &[SightLine]) -> Vec<Pos> {
    lines.iter().map(|line| line.target).collect::<BTreeSet<_>>().into_iter().collect()
}

/// `hide_all` is the solver for a board on which all targets are to be hidden.
pub(super) fn solve(
    board: &mut Board<'_>,
    clock: &Clock<'_>,
    hide_all: impl Fn(&mut Board<'_>, &Clock<'_>) -> Result<Plan>,
) -> Result<Plan> {
    let (budget, all) = (board.rules.best.map(u64::from), board.targets.clone());
    board.lists_all_lines = true;
    let (mut exposed, view) = (board.lines(clock.control)?, board.built_up()?);
    exposed.retain(|&line| view.is_open(line));
    board.lists_all_lines = false;
    let first = if budget.is_some() { clock.share(FOR_ALL) } else { *clock };
    let mut plan = loop {
        let lost = targets_of(&exposed);
        board.targets.retain(|target| lost.binary_search(target).is_err());
        // More turn out to be lost where tiles have to stay free for the floor or the way.
        let plan = hide_all(board, &first)?;
        if plan.exposed.is_empty() {
            break plan;
        }
        exposed = plan.exposed;
    };
    board.lists_all_lines = true;
    let mut most = board.targets.len() as u64;
    let hides_the_rest = plan.cost().is_some_and(|cost| budget.is_none_or(|budget| cost <= budget));
    if !hides_the_rest {
        let (nodes, least_lost) = most_hidden(board, budget.unwrap_or(u64::MAX), clock)?;
        plan = Plan { minds_the_way: plan.minds_the_way, ..Plan::impossible(board, Vec::new()) };
        plan.cost = nodes.iter().map(|&node| board.cost(node)).sum();
        plan.obstacles = nodes.into_iter().map(|node| board.map.frame.pos(node)).collect();
        plan.obstacles.sort_unstable();
        most -= least_lost;
    }
    board.targets = all;
    let view = board.view.with(plan.obstacles.iter().map(|&pos| board.map.node(pos)))?;
    (plan.lines, plan.exposed) = (board.lines(clock.control)?, board.lines_in(&view, clock.control)?);
    plan.still_seen = targets_of(&plan.exposed);
    let hidden = (board.targets.len() - plan.still_seen.len()) as u64;
    plan.hidden = Some((hidden, most.max(hidden)));
    plan.aims_at_most = budget.is_some() || !hides_the_rest;
    if plan.aims_at_most {
        (plan.status, plan.proof) = (if hidden >= most { Status::Optimal } else { Status::Feasible }, Vec::new());
    }
    Ok(plan)
}

/// The nodes of the plan that hides the most within `budget`, and a number of targets that every such plan leaves in sight.
fn most_hidden(board: &Board<'_>, budget: u64, clock: &Clock<'_>) -> Result<(Vec<usize>, u64)> {
    let (lines, mut way) = (board.lines(clock.control)?, Way::of(board)?);
    let mut set = HittingSet::new(board, &lines, clock.control)?;
    let item = |target: &Pos| board.targets.binary_search(target).expect("a line ends at a target") as u32;
    let (mut best, mut least_lost, mut bound) = (Vec::new(), targets_of(&lines).len() as u64, 0);
    // Once a line has been guessed, the problem is no longer a relaxation.
    let mut has_guessed = false;
    // Rounds are given no time until one keeps the rules, since each of them finds only a few more.
    let mut is_hasty = true;
    loop {
        let quota = Quota {
            problem: set.problem.clone(),
            needs: vec![1; set.targets.len()],
            owners: set.targets.iter().map(item).collect(),
            worths: vec![1; board.targets.len()],
            group: 1,
            budget: Some(budget),
        };
        let may_break = board.view.sight.is_of_an_engine() || way.is_some() || board.rules.given.keeps_open();
        let time = if is_hasty {
            0.0
        } else if may_break {
            ROUND
        } else {
            1.0
        };
        let answer = quota::solve(quota.clone(), if has_guessed { 0 } else { bound }, &clock.share(time))?;
        bound = if has_guessed { bound } else { answer.bound };
        let mut built = answer.built.unwrap_or_default();
        let (is_won, cuts) = (quota.won_by(&built), set.problem.cuts.len());
        while set.add_parted(&built, way.as_mut())? {
            let culprits = &set.problem.cuts[set.problem.cuts.len() - 1].all_of;
            built.remove(built.iter().rposition(|tile| culprits.contains(tile)).unwrap_or(0));
        }
        let nodes: Vec<_> = built.iter().map(|&tile| set.nodes[tile as usize]).collect();
        let view = board.view.with(nodes.iter().copied())?;
        let mut open = board.lines_in(&view, clock.control)?;
        let lost = targets_of(&open).len() as u64;
        if lost < least_lost {
            (best, least_lost) = (nodes, lost);
        }
        open.retain(|line| is_won[item(&line.target) as usize] && board.view.sight.is_of_an_engine());
        for line in set.add_strands(&open, &view)? {
            let guess = set.guess(line, &view);
            set.problem.lines.push(guess);
            set.targets.push(line.target);
            has_guessed = true;
        }
        let kept_the_rules = open.is_empty() && set.problem.cuts.len() == cuts;
        let is_final =
            kept_the_rules && !is_hasty && (!may_break || answer.bound >= answer.value || !cfg!(feature = "milp"));
        if least_lost <= bound || is_final || clock.is_up()? {
            return Ok((best, bound.min(least_lost)));
        }
        is_hasty = !kept_the_rules && is_hasty;
    }
}
