//! Sharing out a time limit.

use std::time::Duration;

use web_time::Instant;

use crate::base::{control::Control, error::Result};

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
