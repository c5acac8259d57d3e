//! Checking and measuring a maze or a map.

use std::fmt;

use serde::Serialize;

use super::{caller::Caller, draw::Rendering, figure::map_of, settings::parse::settings, shield::Vision};
use crate::sight::names;
use crate::{
    analyze::{
        Analysis,
        report::{Measures, Report},
    },
    base::{
        error::{Error, Result, counted},
        pos::Pos,
    },
    format::{context::Purpose, document::Document},
    model::subject::Subject,
    sight::timed::exposure::Exposure,
    solve::Search,
};

/// The table lists so many safe spots.
const MOST_LISTED: usize = 10;

settings! {
    pub struct Measuring {
        /// Measure each tile's share of the time in sight and its watchers, and list the safe spots
        exposure: bool {}
        vision: Vision { needs("exposure") }
    }
}

pub struct Measured {
    report: Report,
    /// With the line that names its rule of sight.
    exposure: Option<(Exposure, String)>,
}

#[derive(Serialize)]
pub struct MeasuresReport {
    #[serde(flatten)]
    measures: Measures,
    #[serde(flatten)]
    exposure: Option<ExposureReport>,
}

#[derive(Serialize)]
struct ExposureReport {
    sight: &'static str,
    /// Rows. A share is null where nobody can stand.
    exposure: Vec<Vec<Option<f64>>>,
    watchers: Vec<Vec<u32>>,
    safe_spots: Vec<Vec<[u32; 2]>>,
}

impl Measuring {
    /// What a file has to be read for.
    pub fn purpose(&self) -> Purpose {
        if self.exposure { Purpose::Shield } else { Purpose::Solve }
    }

    /// Refuses a drawing of measures that have none, or one that cannot be written.
    pub fn check_drawing(&self, rendering: &Rendering, caller: &Caller<'_>) -> Result<()> {
        if rendering.is_asked_for() && !self.exposure {
            return Err(
                Error::misuse("of the measures, only exposure is drawn or written").hint("exposure", "measure that")
            );
        }
        rendering.check(caller).map(drop)
    }

    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Measured> {
        if let Subject::Map(map) = document.subject()
            && map.from_file.disputed.is_some()
            && map.start.is_some()
            && !map.goals.is_empty()
        {
            // This refuses a route that only one reading of the file has.
            Search::shortest().solve_with(map, caller.control)?;
        }
        let mut exposure = None;
        if self.exposure {
            let (shield, map) = (self.vision.shield(caller), map_of(document)?);
            let measured = shield.exposure(map)?;
            caller.tell_all(shield.remarks(map));
            self.vision.tell_taken(map, caller);
            let line = Vision::named(measured.sight(), caller);
            exposure = Some((measured, line));
        }
        Ok(Measured { report: Analysis::of_with(document, caller.control)?.report(document), exposure })
    }
}

impl Measured {
    pub fn exposure(&self) -> Option<&Exposure> {
        self.exposure.as_ref().map(|(exposure, _)| exposure)
    }

    pub fn report(&self) -> MeasuresReport {
        let of_exposure = |exposure: &Exposure| {
            let width = exposure.size.width as usize;
            let shares = |row: &[f64]| row.iter().map(|&share| (!share.is_nan()).then_some(share)).collect();
            let pairs = |spot: &Vec<Pos>| spot.iter().map(|&pos| pos.into()).collect();
            ExposureReport {
                sight: exposure.sight().name(),
                exposure: exposure.shares.chunks(width).map(shares).collect(),
                watchers: exposure.watchers.chunks(width).map(Vec::from).collect(),
                safe_spots: exposure.safe_spots().iter().map(pairs).collect(),
            }
        };
        MeasuresReport { measures: self.report.0.clone(), exposure: self.exposure().map(of_exposure) }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((exposure, sight)) = &self.exposure else { return self.report.fmt(f) };
        let shares = || exposure.shares.iter().copied().filter(|share| !share.is_nan());
        let floor = shares().count().max(1) as f64;
        let tiles = |is_in: fn(f64) -> bool| {
            let count = shares().filter(|&share| is_in(share)).count();
            format!("{} ({:.0}%)", counted(count as u64, "tile"), 100.0 * count as f64 / floor)
        };
        let rows = [
            ("never seen", tiles(|share| share == 0.0)),
            ("at times", tiles(|share| 0.0 < share && share < 1.0)),
            ("always", tiles(|share| share == 1.0)),
            ("exposure", format!("{:.0}% of the time, on average", 100.0 * shares().sum::<f64>().abs() / floor)),
            ("watchers", format!("up to {} on a tile", exposure.watchers.iter().max().unwrap_or(&0))),
            ("safe spots", exposure.safe_spots().len().to_string()),
        ];
        rows.iter().try_for_each(|(name, value)| writeln!(f, "{name:12}{value}"))?;
        for spot in exposure.safe_spots().iter().take(MOST_LISTED) {
            match spot[..] {
                [_, _, ..] => writeln!(f, "  {}, {}", counted(spot.len() as u64, "tile"), names::extent(spot)),
                _ => writeln!(f, "  1 tile, at {}", spot[0]),
            }?;
        }
        if let more @ 1.. = exposure.safe_spots().len().saturating_sub(MOST_LISTED) {
            writeln!(f, "  and {more} more, which the JSON report lists")?;
        }
        f.write_str(sight)
    }
}
