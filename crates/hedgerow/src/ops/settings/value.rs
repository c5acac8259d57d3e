//! What a user gave, in a form that every front can make: from flags, Python, JSON or TOML.

use std::path::PathBuf;

use crate::base::{
    error::{Place, quoted},
    pos::{Pos, Size},
};

#[derive(Clone, Debug)]
pub enum Value {
    /// Leaves the default.
    Nothing,
    Switch(bool),
    Whole(i128),
    Real(f64),
    Text(String),
    Path(PathBuf),
    /// The contents of a file.
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Matrix(Matrix),
    Record(Vec<Argument>),
    /// A value with its place in a plan.
    At(Box<Located>),
}

#[derive(Clone, Debug)]
pub struct Located {
    pub(in crate::ops) place: Place,
    pub(in crate::ops) value: Value,
}

/// A value under the key that its front has for it.
#[derive(Clone, Debug)]
pub struct Argument {
    pub(in crate::ops) key: String,
    pub(in crate::ops) value: Value,
    /// That of the key, in a plan.
    pub(in crate::ops) place: Option<Place>,
}

impl Argument {
    pub fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, place: None }
    }
}

impl Value {
    /// The value without its place.
    pub(in crate::ops) fn bare(&self) -> &Self {
        if let Self::At(located) = self { &located.value } else { self }
    }

    /// Text as it is, or a number as a user would write it.
    pub(in crate::ops) fn text(&self) -> Option<String> {
        match self.bare() {
            Self::Text(text) => Some(text.clone()),
            Self::Whole(number) => Some(number.to_string()),
            Self::Real(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub(in crate::ops) fn real(&self) -> Option<f64> {
        match self.bare() {
            Self::Whole(number) => Some(*number as f64),
            Self::Real(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub(in crate::ops) fn whole<T: TryFrom<i128>>(&self) -> Option<T> {
        /// Past this a float no longer holds every whole number.
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let number = match self.bare() {
            Self::Whole(number) => *number,
            Self::Real(number) if number.fract() == 0.0 && number.abs() <= EXACT => *number as i128,
            Self::Text(text) => text.trim().parse().ok()?,
            _ => return None,
        };
        number.try_into().ok()
    }

    pub(in crate::ops) fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self.bare() { Some(items) } else { None }
    }

    /// The first item, if this is a list.
    pub(in crate::ops) fn first(&self) -> Option<&Self> {
        self.items()?.first().map(Self::bare)
    }

    /// How a message shows it, if it is short.
    pub(in crate::ops) fn shown(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(quoted(text)) } else { self.text() }
    }
}

/// A 2-D array, row by row.
#[derive(Clone, Debug)]
pub struct Matrix {
    size: Size,
    numbers: Numbers,
}

#[derive(Clone, Debug)]
pub enum Numbers {
    /// True as 1 and false as 0.
    Switches(Vec<u8>),
    Bytes(Vec<u8>),
    Reals(Vec<f64>),
}

impl Matrix {
    /// `numbers` has one for each position of `size`.
    pub fn new(size: Size, numbers: Numbers) -> Self {
        Self { size, numbers }
    }

    pub(in crate::ops) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(in crate::ops) fn at(&self, pos: Pos) -> f64 {
        let index = pos.y as usize * self.size.width as usize + pos.x as usize;
        match &self.numbers {
            Numbers::Bytes(numbers) | Numbers::Switches(numbers) => numbers[index].into(),
            Numbers::Reals(numbers) => numbers[index],
        }
    }

    pub(in crate::ops) fn into_reals(self) -> Vec<f64> {
        match self.numbers {
            Numbers::Bytes(numbers) | Numbers::Switches(numbers) => numbers.into_iter().map(f64::from).collect(),
            Numbers::Reals(numbers) => numbers,
        }
    }

    /// Infinity counts as whole.
    pub(in crate::ops) fn is_whole_from_zero(&self) -> bool {
        match &self.numbers {
            Numbers::Bytes(_) | Numbers::Switches(_) => true,
            Numbers::Reals(numbers) => numbers.iter().all(|&number| number >= 0.0 && number == number.trunc()),
        }
    }

    pub(in crate::ops) fn is_of_switches(&self) -> bool {
        matches!(self.numbers, Numbers::Switches(_))
    }

    /// For an array that stands for a list of positions: each row as a list, or each position that is true.
    pub(in crate::ops) fn rows(&self) -> Vec<Value> {
        if let Numbers::Switches(switches) = &self.numbers {
            let width = i128::from(self.size.width);
            let pair = |index: i128| Value::List(vec![Value::Whole(index % width), Value::Whole(index / width)]);
            return (0..).zip(switches).filter(|(_, is_on)| **is_on != 0).map(|(index, _)| pair(index)).collect();
        }
        let row = |y| Value::List((0..self.size.width).map(|x| Value::Real(self.at(Pos::new(x, y)))).collect());
        (0..self.size.height).map(row).collect()
    }
}
