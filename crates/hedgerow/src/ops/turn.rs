//! The questions of a game's turn, which are answered in an instant.

use serde::Serialize;

use super::{
    caller::Caller,
    figure::Figure,
    gait::Stepping,
    playing::{Heading, Probe, step_towards},
    settings::{
        describe::Kind,
        parse::{FromValue, Settings, ValueSlot, settings},
        value::{Argument, Value},
    },
    views::Viewpoint,
};
use crate::{
    base::{
        endless_pos::EndlessPos,
        error::{Error, Result},
        pos::Pos,
    },
    model::side::Side,
};

#[derive(Serialize)]
#[serde(untagged)]
pub enum TurnReport {
    Answer(bool),
    Number(u8),
    Position(Option<[u32; 2]>),
    Positions(Vec<[u32; 2]>),
    /// As text, since JavaScript's numbers do not hold them.
    Places(Vec<[String; 2]>),
}

impl From<Option<Pos>> for TurnReport {
    fn from(pos: Option<Pos>) -> Self {
        Self::Position(pos.map(Into::into))
    }
}

impl From<Vec<Pos>> for TurnReport {
    fn from(positions: Vec<Pos>) -> Self {
        Self::Positions(positions.into_iter().map(Into::into).collect())
    }
}

type Question = fn(&Figure, Vec<Argument>, &Caller<'_>) -> Result<TurnReport>;

pub(super) fn named(name: &str) -> Option<Question> {
    Some(match name {
        "neighbors" => |figure, given, caller| {
            let PlacedWalker { pos, stepping, .. } = PlacedWalker::parse(given, caller)?;
            Ok(stepping.search().neighbors(figure.subject(), pos.unwrap_or_default())?.into())
        },
        "step" => |figure, given, caller| Footstep::parse(given, caller)?.step(figure),
        "downhill" => |figure, given, caller| PlacedWalker::parse(given, caller)?.on_slope(figure, true),
        "uphill" => |figure, given, caller| PlacedWalker::parse(given, caller)?.on_slope(figure, false),
        "can_see" => {
            |figure, given, caller| Viewpoint::parse(given, caller)?.can_see(figure.map()?).map(TurnReport::Answer)
        }
        "line_between" => |figure, given, caller| Ok(Viewpoint::parse(given, caller)?.line(figure.map()?)?.into()),
        "door_tiles" => |figure, _, _| Ok(figure.map()?.doors().into()),
        "random_floor" => |figure, given, caller| {
            let Spawning { seed, stepping } = Spawning::parse(given, caller)?;
            Ok(stepping.search().random_floor(figure.map()?, caller.seed(seed))?.into())
        },
        "endless_walls" => |figure, given, caller| {
            figure.endless()?.walls(EndlessProbe::parse(given, caller)?.pos.unwrap_or_default()).map(TurnReport::Number)
        },
        "endless_steps" => |figure, given, caller| {
            let (EndlessProbe { pos, side }, maze) = (EndlessProbe::parse(given, caller)?, figure.endless()?);
            let pos = pos.unwrap_or_default();
            let places =
                side.map_or_else(|| maze.neighbors(pos), |side| Ok(Vec::from_iter(maze.step(pos, side.of(pos)?)?)))?;
            Ok(TurnReport::Places(places.into_iter().map(|pos| [pos.x(), pos.y()].map(|at| at.to_string())).collect()))
        },
        _ => return None,
    })
}

settings! {
    pub struct Footstep {
        probe: Probe {}
        stepping: Stepping {}
    }
}

impl Footstep {
    fn step(&self, figure: &Figure) -> Result<TurnReport> {
        let (subject, pos) = (figure.subject(), self.probe.pos());
        let side = match self.probe.side {
            Some(Heading::Side(side)) => side,
            Some(Heading::Towards(to)) => step_towards(subject, pos, to).map(|_| Heading::beyond(to))?,
            None => return Ok(TurnReport::Position(None)),
        };
        Ok(self.stepping.search().step(subject, pos, side)?.into())
    }
}

settings! {
    /// A walker in its place. A front takes the `heights` of that and of its neighbours from a field.
    pub struct PlacedWalker {
        pos: Option<Pos> {}
        heights: Vec<(Pos, f64)> {}
        stepping: Stepping {}
    }
}

impl PlacedWalker {
    fn on_slope(&self, figure: &Figure, is_down: bool) -> Result<TurnReport> {
        let height = |pos: Pos| self.heights.iter().find(|known| known.0 == pos).map_or(f64::INFINITY, |known| known.1);
        Ok(self
            .stepping
            .search()
            .step_on_slope(figure.subject(), self.pos.unwrap_or_default(), is_down, &height)?
            .into())
    }
}

settings! {
    pub struct Spawning {
        seed: Option<u64> {}
        stepping: Stepping {}
    }
}

/// A side, or the cell beyond it.
pub enum EndlessSide {
    Named(Side),
    Towards(EndlessPos),
}

impl FromValue for EndlessSide {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        if value.items().is_some() { slot.read(value).map(Self::Towards) } else { slot.read(value).map(Self::Named) }
    }
}

impl EndlessSide {
    fn of(self, pos: EndlessPos) -> Result<Side> {
        match self {
            Self::Named(side) => Ok(side),
            Self::Towards(to) => Side::of_offset((to.x().saturating_sub(pos.x()), to.y().saturating_sub(pos.y())))
                .ok_or_else(|| {
                    Error::usage(format!(
                        "a pair is the cell beyond a side, and {to} is not beside {pos}; name the side"
                    ))
                }),
        }
    }
}

settings! {
    pub struct EndlessProbe {
        pos: Option<EndlessPos> {}
        side: Option<EndlessSide> {}
    }
}
