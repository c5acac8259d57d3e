//! Effort: a model of how long a person takes, from the route's steps, its turns and its decoys.
//!
//! It depends on all the shortest routes alike, so mirroring or turning a maze, or swapping its
//! ends, does not change it.

use super::{branches, course::Course};
use crate::{
    base::{control::Control, error::Result},
    graph::Places,
    model::{
        map::Moves,
        subject::{Subject, on_walk},
    },
    puzzle::game::Game,
};

/// A branch no deeper than this many cells is seen through at a glance, and so is no choice.
const GLANCE: u64 = 2;
/// What a route can be worth with no choice on it, which is a small child's maze, and what each choice
/// adds to that, which is about three times the usual stretch between two. Beyond it only the square
/// root counts: following a corridor takes time, but is not hard.
const WORTH_ALONE: u64 = 45;
const WORTH_OF_A_CHOICE: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub turns: u64,
    /// The ways off the route that are not seen through at a glance.
    pub choices: u64,
    pub decoys: u64,
    pub effort: u64,
    steps: u64,
    /// For a puzzle, its shortest solutions, and the states from which there is none.
    pub solutions: Option<u64>,
    pub traps: Option<u64>,
}

/// The rating of the way from the start to the nearest goal, or `None` when there is no way.
pub(crate) fn rate(subject: Subject<'_>, control: &Control) -> Result<Option<Rating>> {
    let plain = without_rule(subject, control)?;
    let Some((game, plain)) = Game::of(subject)?.zip(plain) else { return Ok(plain) };
    let (proof, stride) = (game.prove(), stride_of(subject));
    let effort = game.effort(&proof, [plain.steps, plain.effort * stride]).map(|effort| effort / stride);
    Ok(effort.map(|effort| Rating {
        effort,
        solutions: Some(proof.shortest_solutions.into()),
        traps: Some(proof.traps),
        ..plain
    }))
}

/// A perfect maze that is expanded to tiles has two for each step and for each cell, and rates the same.
fn stride_of(subject: Subject<'_>) -> u64 {
    match subject {
        Subject::Maze(_) => 1,
        Subject::Map(_) => 2,
    }
}

fn without_rule(subject: Subject<'_>, control: &Control) -> Result<Option<Rating>> {
    let start = subject.start_node()?;
    let goals = subject.goals().iter().map(|&goal| subject.end_at("goal", goal)).collect::<Result<Vec<_>>>()?;
    let stride = stride_of(subject);
    on_walk!(subject, Moves::Four, |walk| {
        let Some(course) = Course::find(walk, start, &goals, control)? else { return Ok(None) };
        let cells = (walk.count() as u64).div_ceil(stride);
        let (mut choices, mut decoys, mut decoy_depth) = (0, 0, 0);
        branches::visit(walk, &course.nodes, control, |branch| {
            let depth = branch.depth / stride;
            if depth > GLANCE {
                choices += branch.forks;
            }
            if (3 * depth).pow(2) >= cells {
                decoys += 1;
                decoy_depth += depth;
            }
        })?;
        let route = course.steps / stride + 2 * course.turns;
        let counted = route.min(WORTH_ALONE + WORTH_OF_A_CHOICE * choices);
        let route = counted + (route - counted).isqrt();
        // However deep the decoys, a short and plain route is soon seen.
        let effort = route + decoy_depth.min(route) / 2;
        Ok(Some(Rating {
            turns: course.turns,
            choices,
            decoys,
            effort,
            steps: course.steps,
            solutions: None,
            traps: None,
        }))
    })
}
