//! Which tiles the watchers see, for shading them.

use super::{Diagram, overlay::Overlay};
use crate::{
    base::{bits::Bits, error::Result},
    model::subject::Subject,
    sight::{
        seen::seen,
        timed::timeline::{self, Timeline},
    },
};

/// The tiles that are seen before the plan is built, and after. In time, those that are ever seen, and always.
pub(crate) struct Shade(pub [Bits; 2]);

impl Shade {
    pub fn of(diagram: &Diagram<'_>) -> Result<Option<Self>> {
        let Subject::Map(map) = diagram.subject else { return Ok(None) };
        let eyesight = match diagram.overlay {
            Some(Overlay::Timed(route)) => Some(route.eyesight),
            Some(Overlay::Guards(plan)) => Some(plan.eyesight),
            Some(Overlay::Exposure { .. }) => None,
            None => diagram.plan.map(|plan| plan.eyesight).or(diagram.shield.map(|shield| shield.eyesight(map))),
        };
        let Some(eyesight) = eyesight else { return Ok(None) };
        let mut before = seen(map, eyesight, &[], &diagram.control)?;
        let after = match (diagram.plan, diagram.overlay) {
            (Some(plan), _) => seen(map, eyesight, plan.obstacles(), &diagram.control)?,
            (_, Some(Overlay::Timed(_))) => {
                let beats = timeline::beats(map, eyesight, &diagram.control)?;
                Timeline::new(
                    map,
                    eyesight,
                    beats.into_iter().filter(|beat| beat.period() == 1).collect(),
                    &diagram.control,
                )?
                .still
            }
            (_, Some(Overlay::Guards(plan))) => {
                plan.unseen().iter().for_each(|&pos| before.clear(map.node(pos)));
                plan.watchers().iter().for_each(|&(pos, _)| before.set(map.node(pos)));
                before.try_clone()?
            }
            _ => before.try_clone()?,
        };
        Ok(Some(Self([before, after])))
    }
}
