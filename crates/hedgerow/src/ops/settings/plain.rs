//! The types of settings that need no file: numbers, texts, names and positions.

use std::{str::FromStr, time::Duration};

use super::{
    describe::Kind,
    parse::{FromValue, ValueSlot},
    value::{Matrix, Numbers, Value},
};
use crate::{
    base::{
        endless_pos::EndlessPos,
        error::{Error, Result},
        language::Language,
        memory,
        pos::{Pos, Size},
    },
    dataset::steps::Steps,
    draw::{
        color::Color,
        style::{Length, StyleKind, Theme},
    },
    format::{Format, context::Purpose},
    generate::{Algorithm, ends::Ends},
    grid::kinds::GridKind,
    model::{
        map::{Moves, Piece, Terrain, gaze::Facing},
        rule::PuzzleKind,
        side::Side,
    },
    puzzle::labels::Labels,
    solve::{Solver, gait::CornerCutting},
};

/// Reads a value from its text. The items of a list are first joined with `between`, if that is given.
pub(in crate::ops) fn parsed<T: FromStr<Err = Error>>(
    value: &Value,
    between: Option<&str>,
    slot: ValueSlot<'_>,
) -> Result<T> {
    text_of(value, between, slot)?.parse().map_err(|error| slot.blamed(error))
}

fn text_of(value: &Value, between: Option<&str>, slot: ValueSlot<'_>) -> Result<String> {
    let part = |item: &Value| if matches!(item, Value::Nothing) { Some(String::new()) } else { item.text() };
    let text = match value.items().zip(between) {
        Some((items, between)) => items.iter().map(part).collect::<Option<Vec<_>>>().map(|parts| parts.join(between)),
        None => value.text(),
    };
    text.ok_or_else(|| slot.wrong(value, if between.is_some() { "text, or a list of numbers" } else { "text" }))
}

/// Makes settings of types that parse from text. `joined by` lets a list stand for the parts of that text.
macro_rules! parsed_from_text {
    ($($type:ident: $kind:ident $(joined by $between:literal)?),+ $(,)?) => {$(
        impl $crate::ops::settings::parse::FromValue for $type {
            const KIND: $crate::ops::settings::describe::Kind = $crate::ops::settings::describe::Kind::$kind;

            fn from_value(
                value: $crate::ops::settings::value::Value,
                slot: $crate::ops::settings::parse::ValueSlot<'_>,
            ) -> $crate::base::error::Result<Self> {
                $crate::ops::settings::plain::parsed(&value, None$(.or(Some($between)))?, slot)
            }
        }
    )+};
}
pub(in crate::ops) use parsed_from_text;

/// Makes settings of named enums.
macro_rules! chosen_by_name {
    ($($type:ident),+ $(,)?) => {$(
        impl $crate::ops::settings::parse::FromValue for $type {
            const KIND: $crate::ops::settings::describe::Kind = $crate::ops::settings::describe::Kind::Text;

            fn choices() -> Option<(&'static str, Vec<&'static str>)> {
                Some((stringify!($type), Self::ALL.iter().map(|choice| choice.name()).collect()))
            }

            fn from_value(
                value: $crate::ops::settings::value::Value,
                slot: $crate::ops::settings::parse::ValueSlot<'_>,
            ) -> $crate::base::error::Result<Self> {
                $crate::ops::settings::plain::parsed(&value, None, slot)
            }
        }
    )+};
}
pub(in crate::ops) use chosen_by_name;

parsed_from_text!(Color: Text, Length: Length, Size: Size joined by "x", Steps: Range joined by "..");
parsed_from_text!(Side: Internal joined by ",", EndlessPos: Internal joined by ",");
chosen_by_name!(
    Algorithm, Ends, Format, GridKind, Language, Moves, Piece, Purpose, PuzzleKind, Solver, StyleKind, Terrain, Theme
);

/// A pair is a direction, as of a step.
impl FromValue for Facing {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let way = if let Some([x, y]) = value.items() { x.real().zip(y.real()) } else { None };
        match way.filter(|&way| way != (0.0, 0.0)) {
            Some((across, down)) => Ok(across.atan2(-down).to_degrees().into()),
            None if value.text().is_some() => parsed(&value, None, slot),
            None => Err(slot.wrong(&value, "a word such as 'north', an angle, or a direction such as (1, 0)")),
        }
    }
}

/// True and false stand for always and never.
impl FromValue for CornerCutting {
    const KIND: Kind = Kind::Text;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        Some(("CornerCutting", Self::ALL.iter().map(|choice| choice.name()).collect()))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match value {
            Value::Switch(is_on) => Ok(if is_on { Self::Always } else { Self::Never }),
            _ => parsed(&value, None, slot),
        }
    }
}

impl FromValue for Labels {
    const KIND: Kind = Kind::Labels;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match value.items().map(|items| items.iter().map(Value::text).collect::<Option<Vec<_>>>()) {
            Some(Some(texts)) => Self::new(texts).map_err(|error| slot.blamed(error)),
            _ => parsed(&value, None, slot),
        }
    }
}

impl FromValue for bool {
    const KIND: Kind = Kind::Switch;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match value {
            Value::Switch(is_on) => Ok(is_on),
            Value::Whole(number @ 0..=1) => Ok(number == 1),
            _ => Err(slot.wrong(&value, "true or false")),
        }
    }
}

fn whole<T: TryFrom<i128>>(value: &Value, most: u64, slot: ValueSlot<'_>) -> Result<T> {
    value.whole().ok_or_else(|| match value.real() {
        Some(number) if number >= most as f64 => slot.wrong(value, &format!("a whole number up to {most}")),
        _ => slot.wrong(value, "a whole number from 0"),
    })
}

impl FromValue for u32 {
    const KIND: Kind = Kind::Whole;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        whole(&value, Self::MAX.into(), slot)
    }
}

impl FromValue for u64 {
    const KIND: Kind = Kind::Large;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        whole(&value, Self::MAX, slot)
    }
}

impl FromValue for f64 {
    const KIND: Kind = Kind::Real;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        value.real().ok_or_else(|| slot.wrong(&value, "a number"))
    }
}

impl FromValue for Duration {
    const KIND: Kind = Kind::Real;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        /// Infinity comes to this many seconds, which a clock can still add.
        const FOREVER: f64 = 1e15;
        let seconds = value.real().or_else(|| value.text()?.strip_suffix('s')?.trim().parse().ok());
        seconds
            .filter(|&seconds| seconds >= 0.0)
            .map(|seconds| Self::from_secs_f64(seconds.min(FOREVER)))
            .ok_or_else(|| slot.wrong(&value, "a number of seconds from 0, such as 30 or 0.5"))
    }
}

impl FromValue for String {
    const KIND: Kind = Kind::Text;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        text_of(&value, None, slot)
    }
}

impl FromValue for Pos {
    const KIND: Kind = Kind::Position;

    fn is_one(value: &Value) -> bool {
        matches!(value.first(), Some(Value::Whole(_) | Value::Real(_)))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let pair = match value.items() {
            Some([x, y]) => x.whole().zip(y.whole()),
            _ if matches!(value, Value::Text(_)) => return parsed(&value, None, slot),
            _ => None,
        };
        pair.map(|(x, y)| Self::new(x, y)).ok_or_else(|| slot.wrong(&value, "an x and a y, in whole numbers from 0"))
    }
}

/// A position and what goes there.
impl<T: FromValue> FromValue for (Pos, T) {
    const KIND: Kind = Kind::Internal;

    fn is_one(value: &Value) -> bool {
        value.first().is_some_and(Pos::is_one)
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        match value.items() {
            Some([pos, item]) => Ok((slot.read(pos.clone())?, slot.read(item.clone())?)),
            _ => Err(slot.wrong(&value, "a list of pairs, each of a position and a value")),
        }
    }
}

/// An item of a list that may be missing.
impl<T: FromValue> FromValue for Option<T> {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        (!matches!(value, Value::Nothing)).then(|| slot.read(value)).transpose()
    }
}

/// An array, or lists of rows, of whole numbers from 0.
impl FromValue for Matrix {
    const KIND: Kind = Kind::Internal;

    fn is_one(value: &Value) -> bool {
        matches!(value, Value::Matrix(_))
            || matches!(value.first().and_then(Value::first), Some(Value::Whole(_) | Value::Real(_) | Value::Switch(_)))
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let matrix = any_matrix(value, slot)?;
        if matrix.is_whole_from_zero() {
            Ok(matrix)
        } else {
            Err(slot.wrong(&Value::Nothing, "all whole numbers from 0"))
        }
    }
}

/// An array, or lists of rows, of any numbers.
pub(in crate::ops) fn any_matrix(value: Value, slot: ValueSlot<'_>) -> Result<Matrix> {
    let wrong = |wanted| slot.wrong(&Value::Nothing, wanted);
    Ok(match value {
        Value::Matrix(matrix) => matrix,
        value => {
            let spelt_out = |row: &Value| match row {
                Value::Bytes(row) => Value::List(row.iter().map(|&number| Value::Whole(number.into())).collect()),
                row => row.clone(),
            };
            let value = match value.items().filter(|rows| rows.iter().any(|row| matches!(row, Value::Bytes(_)))) {
                Some(rows) => Value::List(rows.iter().map(spelt_out).collect()),
                None => value,
            };
            let rows = value.items().and_then(|rows| rows.iter().map(Value::items).collect::<Option<Vec<_>>>());
            let rows = rows.ok_or_else(|| wrong("rows of numbers, or a 2-D array"))?;
            let width = rows.first().map_or(0, |row| row.len());
            if rows.iter().any(|row| row.len() != width) {
                return Err(wrong("rows that are all of one length"));
            }
            let number = |item: &Value| match item {
                &Value::Switch(is_on) => u8::from(is_on).into(),
                other => other.real().unwrap_or(f64::NAN),
            };
            let numbers = memory::collect(rows.iter().copied().flatten().map(number))?;
            Matrix::new(Size::new(width as u32, rows.len() as u32), Numbers::Reals(numbers))
        }
    })
}
