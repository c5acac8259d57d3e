//! A player in a maze or on a drawing of it, for a front that can pass only plain values.

use super::{
    look::Look,
    settings::{
        describe::Kind,
        parse::{FromValue, ValueSlot, settings},
        value::Value,
    },
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    draw::style::Style,
    model::{side::Side, subject::Subject},
    solve::walker::Walker,
};

/// An x and a y in a drawing, or a position that may be off the grid.
#[derive(Clone, Copy, Default)]
pub struct Coordinates(f64, f64);

impl FromValue for Coordinates {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let pair = if let Some([x, y]) = value.items() { x.real().zip(y.real()) } else { None };
        pair.map(|(x, y)| Self(x, y)).ok_or_else(|| slot.wrong(&value, "an x and a y"))
    }
}

/// A side, or the position beyond it, which may be off the grid.
#[derive(Clone, Copy)]
pub enum Heading {
    Side(Side),
    Towards([i64; 2]),
}

impl Heading {
    /// The side that has `to` beyond it.
    pub(super) fn beyond(to: [i64; 2]) -> Side {
        Side::Towards(to.map(|number| u32::try_from(number).unwrap_or(u32::MAX)).into())
    }
}

impl FromValue for Heading {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let pair = if let Some([x, y]) = value.items() { x.whole().zip(y.whole()) } else { None };
        pair.map_or_else(|| slot.read(value).map(Self::Side), |(x, y)| Ok(Self::Towards([x, y])))
    }
}

/// The step from `pos` to the position `to`. A pair such as (1, 0) that is no neighbour was meant as a direction, and
/// is refused, since it would pass for a wall. Near 0,0 it could be either, so it is never taken as one.
pub fn step_towards(subject: Subject<'_>, pos: Pos, to: [i64; 2]) -> Result<Option<Pos>> {
    let beyond = Pos::from(to.map(|number| u32::try_from(number).unwrap_or(u32::MAX)));
    let apart = to[0].abs_diff(pos.x.into()).max(to[1].abs_diff(pos.y.into()));
    let step = subject.step(pos, Side::Towards(beyond));
    match Side::of_offset((to[0], to[1])) {
        Some(side) if step.is_none() && apart != 1 && !subject.adjoins(pos, beyond) => Err(Error::usage(format!(
            "a pair is the position beyond a side, and {},{} is not beside {pos}; for that direction write '{side}'",
            to[0], to[1]
        ))),
        _ => Ok(step),
    }
}

settings! {
    /// A question about one place, or one moment of a maze's growth.
    pub struct Probe {
        pos: Option<Coordinates> {}
        side: Option<Heading> {}
        share: Option<f64> {}
    }
}

impl Probe {
    /// What is no position lies off the grid.
    pub fn pos(&self) -> Pos {
        let Coordinates(x, y) = self.pos.unwrap_or_default();
        [x, y].map(|at| Value::Real(at).whole().unwrap_or(u32::MAX)).into()
    }

    pub fn share(&self) -> f64 {
        self.share.unwrap_or(1.0)
    }
}

settings! {
    /// A question about where things lie in a drawing.
    pub struct Locating {
        positions: Vec<Pos> {}
        point: Option<Coordinates> {}
        look: Look {}
    }
}

impl Locating {
    pub fn style(&self) -> Style {
        self.look.style()
    }

    pub fn positions(self) -> Vec<Pos> {
        self.positions
    }

    pub fn point(&self) -> (f64, f64) {
        self.point.map_or((0.0, 0.0), |Coordinates(x, y)| (x, y))
    }
}

settings! {
    /// One move from the end of a trail: a step in a direction of the drawing, by the stairs, or along the corridor to a position.
    pub struct Walking {
        trail: Vec<Pos> {}
        to: Option<Pos> {}
        direction: Option<Coordinates> {}
        stairs: bool {}
    }
}

impl Walking {
    /// The walker after the move, and the steps that it took.
    pub fn run(self, subject: Subject<'_>) -> Result<(Walker, usize)> {
        let mut walker = Walker::new(subject, self.trail)?;
        let steps = match (self.to, self.direction) {
            (Some(to), _) if subject.route_through(vec![to]).is_ok() => walker.go_to(subject, to)?,
            (None, Some(Coordinates(x, y))) => walker.step(subject, (x, y))?.into(),
            _ => (self.stairs && walker.take_stairs(subject)).into(),
        };
        Ok((walker, steps))
    }
}
