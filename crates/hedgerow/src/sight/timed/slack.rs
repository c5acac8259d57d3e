//! How late each step of a timed route may be.
//!
//! A player who is late stays where it is until then. Each later step comes as soon as it can, and no sooner than was planned,
//! so later waits take up the delay.

use super::timeline::{Timeline, Vigil, lcm};
use crate::base::{control::Control, error::Result, pos::Pos};

/// The first tick from `first` on at which a step or a wait that ends then is caught, up to `last`.
fn first_caught(timeline: &Timeline<'_>, step: [Pos; 2], first: u64, last: Option<u64>) -> Option<u64> {
    let (map, [from, to]) = (timeline.map, step);
    let near = [from, to, Pos::new(from.x, to.y)].map(|pos| map.node(pos));
    let suspects: Vec<&Vigil> =
        timeline.moving().iter().filter(|watch| near.iter().any(|&node| watch.ever.has(node))).collect();
    let end = first + lcm(suspects.iter().map(|watch| watch.beat.period()));
    (first..last.map_or(end, |last| end.min(last + 1)))
        .find(|&tick| suspects.iter().any(|watch| watch.catches(map, step, tick)))
}

/// For the move that leaves each of the `positions` but the last, the ticks by which it may be late, or `None` for any. A
/// wait has those of the step that follows it.
pub(super) fn of(timeline: &Timeline<'_>, positions: &[Pos], control: &Control) -> Result<Vec<Option<u64>>> {
    let mut slack = vec![None; positions.len().saturating_sub(1)];
    // The first tick at which the step after this one may not end.
    let mut too_late: Option<u64> = None;
    for (i, pair) in positions.windows(2).enumerate().rev() {
        let (step, planned) = ([pair[0], pair[1]], i as u64 + 1);
        if step[0] == step[1] {
            slack[i] = slack[i + 1];
            continue;
        }
        let by_the_next = too_late.map(|tick| tick - 1);
        too_late = first_caught(timeline, step, planned + 1, by_the_next).or(by_the_next);
        let must_leave = first_caught(timeline, [step[0]; 2], planned, too_late);
        slack[i] = too_late.map(|tick| tick - 1).into_iter().chain(must_leave).min().map(|latest| latest - planned);
        control.check()?;
    }
    Ok(slack)
}
