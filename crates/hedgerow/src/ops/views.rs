//! A number for each cell or tile, for games: how far it is, and whether it is seen.

use super::{
    caller::Caller,
    edit::Gazing,
    gait::Stepping,
    settings::{
        describe::Kind,
        parse::{FromValue, ValueSlot, settings},
        plain::any_matrix,
        value::{Matrix, Value},
    },
};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{
        map::{Map, rules::Sight},
        subject::Subject,
    },
};

/// What sources begin at.
pub enum SourceValues {
    OfSources(Vec<f64>),
    OfAll(Matrix),
}

impl FromValue for SourceValues {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        if matches!(&value, Value::Matrix(matrix) if matrix.is_of_switches()) {
            return Err(slot.wrong(&value, "numbers; an array of true and false can be the sources"));
        }
        let has_rows = matches!(value, Value::Matrix(_)) || value.first().is_some_and(|row| row.real().is_none());
        if has_rows { any_matrix(value, slot).map(Self::OfAll) } else { slot.read(value).map(Self::OfSources) }
    }
}

settings! {
    pub struct DistanceField {
        sources: Option<Vec<Pos>> {}
        values: Option<SourceValues> {}
        limit: Option<f64> {}
        stepping: Stepping {}
    }
}

impl DistanceField {
    /// The default source is the start.
    pub fn run(self, subject: Subject<'_>, caller: &Caller<'_>) -> Result<Vec<f64>> {
        let search = self.stepping.search().limit(self.limit);
        let sources = match (self.sources, self.values) {
            (None, Some(SourceValues::OfAll(all))) if all.size() == subject.size() => {
                search.sources_in(subject, &all.into_reals())?
            }
            (Some(sources), Some(SourceValues::OfSources(values))) if sources.len() == values.len() => {
                sources.into_iter().zip(values).collect()
            }
            (_, Some(_)) => {
                let size = subject.size();
                return Err(Error::usage(format!(
                    "the values do not fit; give one for each source, or no sources and rows of {size}"
                )));
            }
            (sources, None) => {
                let sources = sources.or_else(|| Some(vec![subject.start()?]));
                let sources = sources.ok_or_else(|| Error::usage("the map has no start; give the sources"))?;
                sources.into_iter().map(|pos| (pos, 0.0)).collect()
            }
        };
        search.field(subject, &sources, caller.control)
    }
}

settings! {
    pub struct Viewpoint {
        pos: Option<Pos> {}
        to: Option<Pos> {}
        sight: Option<Sight> {}
        gaze: Gazing {}
    }
}

impl Viewpoint {
    /// Puts a 1 in `seen`, which has a byte for each tile, for each that is seen.
    pub fn run(&self, map: &Map, seen: &mut [u8]) -> Result<()> {
        map.mark_seen_from(self.pos.unwrap_or_default(), self.sight, self.gaze.gaze(), seen)
    }

    pub(super) fn can_see(&self, map: &Map) -> Result<bool> {
        map.can_see(self.pos.unwrap_or_default(), self.to.unwrap_or_default(), self.sight, self.gaze.gaze())
    }

    pub(super) fn line(&self, map: &Map) -> Result<Vec<Pos>> {
        map.line_between(self.pos.unwrap_or_default(), self.to.unwrap_or_default())
    }
}
