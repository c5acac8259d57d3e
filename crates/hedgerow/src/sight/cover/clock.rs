//! Sharing out a time limit.

use std::time::Duration;

use web_time::Instant;

use crate::base::{control::Control, error::Result};

/// The time that may be spent, with the control that shows it passing.
#[derive(Clone, Copy)]
pub(crate) struct Clock<'a> {
    pub control: &'a Control,
    began: Instant,
    whole: Duration,
    end: Duration,
}

impl<'a> Clock<'a> {
    pub fn start(limit: Duration, control: &'a Control) -> Self {
        let whole = limit.min(Duration::from_secs(u32::MAX.into()));
        Self { control, began: Instant::now(), whole, end: whole }
    }

    pub(crate) fn left(&self) -> Duration {
        self.end.saturating_sub(self.began.elapsed())
    }

    /// A clock for a share of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        Self { end: self.end - self.left().mul_f64(1.0 - share).min(self.end), ..*self }
    }

    pub fn is_up(&self) -> Result<bool> {
        let spent = self.began.elapsed();
        self.control.report("Searching", spent.as_millis() as u64, self.whole.as_millis() as u64)?;
        Ok(spent >= self.end)
    }
}
