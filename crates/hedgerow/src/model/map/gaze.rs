//! Which way and how far one watcher looks.

use std::str::FromStr;

use crate::base::{
    error::{Error, Result},
    names,
    names::optional_setters,
};

/// The names of a facing for each eighth of a turn. Those of a quarter turn end in the letter of a watcher who has it.
const FACINGS: [&[&str]; 8] = [
    &["north", "up", "n", "^"],
    &["northeast", "upright", "ne"],
    &["east", "right", "e", ">"],
    &["southeast", "downright", "se"],
    &["south", "down", "s", "v"],
    &["southwest", "downleft", "sw"],
    &["west", "left", "w", "<"],
    &["northwest", "upleft", "nw"],
];
/// Stands for what is no angle, until the gaze is checked.
const NO_ANGLE: u32 = u32::MAX;

/// Which way a watcher looks. It comes from a [`Side`](crate::Side) of the compass, or from any angle in degrees clockwise
/// from the top of the map, which counts to the nearest degree. It parses from such an angle, or a word such as `north`,
/// `up` or `south-west`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facing(Option<u32>);

impl From<f64> for Facing {
    fn from(degrees: f64) -> Self {
        Self(Some(if degrees.is_finite() { degrees.round().rem_euclid(360.0) as u32 } else { NO_ANGLE }))
    }
}

impl From<i32> for Facing {
    fn from(degrees: i32) -> Self {
        f64::from(degrees).into()
    }
}

impl From<u32> for Facing {
    fn from(degrees: u32) -> Self {
        f64::from(degrees).into()
    }
}

/// `None` is all round.
impl From<Option<u32>> for Facing {
    fn from(degrees: Option<u32>) -> Self {
        degrees.map(Into::into).unwrap_or_default()
    }
}

impl FromStr for Facing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = text.to_lowercase().replace(['-', '_', ' '], "");
        let named = FACINGS.iter().position(|names| names.contains(&&*word)).map(|eighths| eighths as f64 * 45.0);
        let degrees = named.or_else(|| text.trim().parse().ok().filter(|degrees: &f64| degrees.is_finite()));
        let known =
            ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west", "an angle"];
        degrees.map(Into::into).ok_or_else(|| names::unknown("facing", text.trim(), &known))
    }
}

/// Which way and how far a watcher looks. What is not set comes from the [`Shield`](crate::sight::Shield).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gaze {
    pub(crate) facing: Option<u32>,
    pub(crate) cone: Option<u32>,
    pub(crate) range: Option<f64>,
}

// A map takes no gaze whose range is not a number.
impl Eq for Gaze {}

impl Gaze {
    /// A gaze in all directions.
    pub fn new() -> Self {
        Self::default()
    }

    /// The middle of the cone.
    #[must_use]
    pub fn facing(self, facing: impl Into<Facing>) -> Self {
        Self { facing: facing.into().0, ..self }
    }

    optional_setters! {
        /// The whole width of the cone in degrees, its edges included. It needs a facing.
        cone: u32,
        /// The greatest distance that is seen, in tiles from centre to centre.
        range: f64,
    }

    /// The facing, the cone and the range, where they are set.
    pub fn settings(self) -> (Option<u32>, Option<u32>, Option<f64>) {
        (self.facing, self.cone, self.range)
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if let Some(cone) = self.cone.filter(|cone| !(1..=360).contains(cone)) {
            return Err(Error::usage(format!("a cone of {cone} degrees is no cone; give 1 to 360")));
        }
        if let Some(range) = self.range.filter(|range| !(range.is_finite() && *range >= 0.0)) {
            return Err(Error::usage(format!("a range of {range} is no distance; give a number of tiles from 0")));
        }
        if self.facing == Some(NO_ANGLE) {
            return Err(Error::usage("this is no facing; give an angle, or a point of the compass"));
        }
        Ok(self)
    }

    /// This gaze with a setting as a file spells it. Other keys are passed over.
    pub(crate) fn with_setting(self, key: &str, value: &str) -> Result<Self> {
        let value = value.trim().to_lowercase();
        let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
        let needed = || number.ok_or_else(|| Error::input(format!("a watcher's {key} should be a number; correct it")));
        match &*key.to_lowercase() {
            "facing" => self.facing(value.parse::<Facing>()?),
            "cone" => self.cone(needed()?.round() as u32),
            "range" => self.range(needed()?),
            _ => self,
        }
        .checked()
    }

    /// The settings that are set, with their keys in files.
    pub(crate) fn named(self) -> Vec<(&'static str, f64)> {
        let all = [("facing", self.facing.map(f64::from)), ("cone", self.cone.map(f64::from)), ("range", self.range)];
        all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// The quarter turns of the facing, if it is a whole number of them.
    pub(crate) fn quarter(self) -> Option<usize> {
        self.facing.filter(|facing| facing % 90 == 0).map(|facing| facing as usize / 90)
    }
}
