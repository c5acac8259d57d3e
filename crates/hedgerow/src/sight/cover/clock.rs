//! Sharing out a time limit.

use std::time::Duration;

use web_time::Instant;

use super::problem::Problem;
use crate::base::{control::Control, error::Result};

/// The most of the time left that goes to shrinking, to the bound, and to the search before the integer program.
pub(super) const REDUCING: f64 = 0.3;
pub(super) const RELAXING: f64 = 0.3;
pub(super) const SEARCHING: f64 = 0.4;

/// The time that may be spent, with the control that shows it passing.
#[derive(Clone, Copy)]
pub(crate) struct Clock<'a> {
    pub control: &'a Control,
    /// Whether the first plan will do, so that the time is only for finding one.
    pub wants_any_plan: bool,
    began: Instant,
    whole: Duration,
    end: Duration,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Duration, control: &'a Control) -> Self {
        let whole = limit.min(Duration::from_secs(u32::MAX.into()));
        Self { control, wants_any_plan: false, began: Instant::now(), whole, end: whole }
    }

    pub fn spent(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.end.saturating_sub(self.began.elapsed())
    }

    /// A clock for a share of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        self.at_most(self.left().mul_f64(share))
    }

    pub fn at_most(&self, time: Duration) -> Self {
        Self { end: self.end.min(self.spent() + time), ..*self }
    }

    pub fn for_any_plan(&self) -> Self {
        Self { wants_any_plan: true, ..*self }
    }

    pub fn is_up(&self) -> Result<bool> {
        let spent = self.began.elapsed();
        self.control.report("Searching", spent.as_millis() as u64, self.whole.as_millis() as u64)?;
        Ok(spent >= self.end)
    }
}

/// Whether the integer program can be tried on `problem` and stopped in time.
pub(super) fn can_finish(problem: &Problem, clock: &Clock<'_>) -> bool {
    /// microlp reads its clock once in 1,000 pivots, and a pivot goes over the problem. This is twice the most
    /// that such a step has been seen to take for each tile on a line, in seconds.
    const STEP: f64 = 30e-6;
    cfg!(feature = "milp") && problem.size() as f64 * STEP < clock.left().as_secs_f64()
}
