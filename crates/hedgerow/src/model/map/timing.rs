//! When a watcher is where on its patrol, and how a standing one turns.

use crate::base::{
    error::{Error, Result, quoted},
    names::optional_setters,
};

/// The keys of a timing in files.
const TIMING_KEYS: [&str; 4] = ["speed", "phase", "pause", "sweep"];
/// A speed is a fraction whose denominator is no greater, which keeps rounds short.
const FINEST: u64 = 20;
/// So that 0.33 is a third.
const NEAR_A_THIRD: f64 = 0.005;

/// The pace of a watcher who [patrols](crate::Map::set_patrol), or who stands and sweeps. Time is counted in ticks, in each of
/// which a player takes one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    pub(crate) speed: Option<f64>,
    pub(crate) phase: Option<i32>,
    pub(crate) pause: Option<u32>,
    pub(crate) sweep: Option<u32>,
}

// A map takes no timing whose speed is not a number.
impl Eq for Timing {}

impl Timing {
    /// A tile in each tick, with no pause and no sweep.
    pub fn new() -> Self {
        Self::default()
    }

    optional_setters! {
        /// The tiles that a patrol walks in a tick, such as 2 or 0.5. For a sweep it counts degrees, and the default is 15.
        speed: f64,
        /// The ticks of its round that have passed at tick 0.
        phase: i32,
        /// The ticks that it waits at each corner, or at each end of its sweep.
        pause: u32,
        /// The degrees through which a standing watcher turns to and fro, with its facing in the middle. With 360 it turns
        /// round and round, clockwise.
        sweep: u32,
    }

    /// The speed, the phase, the pause and the sweep, where they are set.
    pub fn settings(self) -> (Option<f64>, Option<i32>, Option<u32>, Option<u32>) {
        (self.speed, self.phase, self.pause, self.sweep)
    }

    /// The speed as a numerator and a denominator, unless it is none that can be kept to.
    pub(crate) fn fraction_of(speed: f64) -> Option<(u64, u64)> {
        let within = |denominator: u64, tolerance: f64| {
            let numerator = (speed * denominator as f64).round();
            let is_near = (numerator / denominator as f64 - speed).abs() <= tolerance;
            (is_near && (1.0..=f64::from(u32::MAX)).contains(&numerator)).then_some((numerator as u64, denominator))
        };
        (1..=FINEST).find_map(|denominator| within(denominator, 1e-9)).or_else(|| within(3, NEAR_A_THIRD))
    }

    pub(super) fn checked(self) -> Result<Self> {
        if let Some(speed) = self.speed.filter(|&speed| Self::fraction_of(speed).is_none()) {
            return Err(Error::usage(format!(
                "a speed of {speed} cannot be kept to; give a whole number from 1, or a plain fraction such as 0.5 or 1.5"
            )));
        }
        if let Some(sweep) = self.sweep.filter(|&sweep| sweep > 360) {
            return Err(Error::usage(format!("a sweep of {sweep} degrees is more than a turn; give up to 360")));
        }
        Ok(Self { sweep: self.sweep.filter(|&sweep| sweep > 0), ..self })
    }

    /// This timing with a setting as a file spells it. Other keys, and empty values, are passed over.
    pub(super) fn with_setting(self, key: &str, value: &str) -> Result<Self> {
        let (key, value) = (key.to_lowercase(), value.trim());
        let number = || value.parse::<f64>().ok().filter(|number| number.is_finite());
        let whole = |least: f64| number().filter(|&own| own.fract() == 0.0 && (least..=i32::MAX.into()).contains(&own));
        let wrong = |wanted| Error::input(format!("its {key} is {}; give {wanted}", quoted(value)));
        let ticks = || wrong("a whole number of ticks");
        match &*key {
            _ if matches!(value, "" | "null") => self,
            "speed" => self.speed(number().ok_or_else(|| wrong("a number"))?),
            "phase" => self.phase(whole(i32::MIN.into()).ok_or_else(ticks)? as i32),
            "pause" => self.pause(whole(0.0).ok_or_else(ticks)? as u32),
            "sweep" if value == "false" => self,
            "sweep" => {
                let degrees = number().filter(|&degrees| degrees >= 0.0);
                self.sweep(degrees.ok_or_else(|| wrong("the degrees that it turns through, such as 90"))?.round() as u32)
            }
            _ => self,
        }
        .checked()
    }

    /// The settings that are set, with their keys in files.
    pub(crate) fn named(self) -> Vec<(&'static str, f64)> {
        let all = [self.speed, self.phase.map(f64::from), self.pause.map(f64::from), self.sweep.map(f64::from)];
        TIMING_KEYS.into_iter().zip(all).filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
