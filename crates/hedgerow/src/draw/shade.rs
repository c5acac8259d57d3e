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
        let vision = drawing.plan.map(|plan| plan.vision).or(drawing.shield.map(|shield| shield.vision()));
        let (Subject::Map(map), Some(vision)) = (drawing.subject, vision) else { return Ok(None) };
        let before = seen(map, vision, &[], &drawing.control)?;
        let after = match drawing.plan {
            Some(plan) => seen(map, vision, plan.obstacles(), &drawing.control)?,
            None => before.try_clone()?,
        };
        Ok(Some(Self([before, after])))
    }
}
