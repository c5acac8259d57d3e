//! Which tiles the watchers see, for shading them.

use super::Diagram;
use crate::{
    base::{bits::Bits, error::Result},
    model::subject::Subject,
    sight::seen::seen,
};

/// The tiles that are seen before the plan is built, and after.
pub(crate) struct Shade(pub [Bits; 2]);

impl Shade {
    pub fn of(diagram: &Diagram<'_>) -> Result<Option<Self>> {
        let Subject::Map(map) = diagram.subject else { return Ok(None) };
        let eyesight = diagram.plan.map(|plan| plan.eyesight).or(diagram.shield.map(|shield| shield.eyesight(map)));
        let Some(eyesight) = eyesight else { return Ok(None) };
        let before = seen(map, eyesight, &[], &diagram.control)?;
        let after = match diagram.plan {
            Some(plan) => seen(map, eyesight, plan.obstacles(), &diagram.control)?,
            None => before.try_clone()?,
        };
        Ok(Some(Self([before, after])))
    }
}
