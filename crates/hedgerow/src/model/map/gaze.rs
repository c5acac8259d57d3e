//! Which way and how far one watcher looks.

use crate::base::{
    error::{Error, Result},
    names,
    names::optional_setters,
};

/// The names of a facing, and the letter of a watcher who has it, for each quarter turn.
const FACINGS: [[&str; 3]; 4] =
    [["north", "up", "^"], ["east", "right", ">"], ["south", "down", "v"], ["west", "left", "<"]];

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

    optional_setters! {
        /// The middle of the cone, in degrees clockwise from the top of the map.
        facing: u32,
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
        Ok(Self { facing: self.facing.map(|facing| facing % 360), ..self })
    }

    /// This gaze with a setting as a file spells it. Other keys are passed over.
    pub(crate) fn with_setting(self, key: &str, value: &str) -> Result<Self> {
        let value = value.trim().to_lowercase();
        let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
        let needed = || number.ok_or_else(|| Error::input(format!("a watcher's {key} should be a number; correct it")));
        let quarter = FACINGS.iter().position(|names| names.contains(&&*value));
        match &*key.to_lowercase() {
            "facing" => match (quarter, number) {
                (Some(quarter), _) => self.facing(quarter as u32 * 90),
                (_, Some(degrees)) => self.facing(degrees.round().rem_euclid(360.0) as u32),
                _ => return Err(names::unknown("facing", &value, &["north", "east", "south", "west", "0 to 359"])),
            },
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
