//! Which tiles the watchers see, for shading them.

use super::Drawing;
use crate::{
    base::{bits::Bits, error::Result},
    model::subject::Subject,
    sight::seen::seen,
};

/// The tiles that are seen before the plan is built, and after.
pub(crate) struct Shade(pub [Bits; 2]);

impl Shade {
    pub fn of(drawing: &Drawing<'_>) -> Result<Option<Self>> {
        let eyesight = drawing.plan.map(|plan| plan.eyesight).or(drawing.shield.map(|shield| shield.eyesight()));
        let (Subject::Map(map), Some(eyesight)) = (drawing.subject, eyesight) else { return Ok(None) };
        let before = seen(map, eyesight, &[], &drawing.control)?;
        let after = match drawing.plan {
            Some(plan) => seen(map, eyesight, plan.obstacles(), &drawing.control)?,
            None => before.try_clone()?,
        };
        Ok(Some(Self([before, after])))
    }
}
