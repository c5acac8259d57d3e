//! Covering with more rules than a hitting set has: a line may need two tiles, tiles may exclude each other, and a budget may
//! allow only some of the work to be done.
//!
//! The stages are those of the hitting set. `shrink` drops what is dominated, `swaps` finds plans, `prices` a bound, and the
//! integer program closes what is left if that is small.

pub(crate) mod model;
mod prices;
mod shrink;
mod swaps;

use self::{
    model::{Quota, QuotaState},
    swaps::Swaps,
};
use super::{
    clock::{Clock, REDUCING, RELAXING, SEARCHING, can_finish},
    problem::IMPOSSIBLE,
    weighting::Effort,
};
use crate::base::error::Result;

/// `known` is a bound that was found in another way.
pub(in crate::sight) fn solve(mut quota: Quota, known: u64, clock: &Clock<'_>) -> Result<QuotaState> {
    shrink::shrink(&mut quota, &clock.share(REDUCING))?;
    let mut best = QuotaState { built: None, value: IMPOSSIBLE, bound: known };
    let mut swaps = Swaps::new(&quota);
    swaps.begin(&mut best);
    swaps.improve(&mut best, Effort::WhileItHelps, &clock.share(SEARCHING))?;
    let useful = prices::relax(&quota, &mut best, &clock.share(RELAXING))?;
    if !best.is_settled() && !clock.is_up()? {
        let core = Quota { problem: quota.problem.restricted(|tile| useful[tile as usize]), ..quota.clone() };
        if can_finish(&core.problem, clock) {
            // The integer program seldom finds a better plan, so the search has another turn first.
            swaps.improve(&mut best, Effort::WhileItHelps, &clock.share(SEARCHING))?;
            #[cfg(feature = "milp")]
            super::program::improve_quota(&core, &mut best, &clock.share(1.0 - SEARCHING))?;
        }
        swaps.improve(&mut best, Effort::last(), clock)?;
    }
    best.bound = best.bound.min(best.value);
    best.built = best.built.map(|built| swaps.trimmed(&built));
    Ok(best)
}
