//! Solving every row of a Moving AI scenario, and comparing with its published lengths.

use serde::Serialize;

use super::{
    caller::Caller,
    settings::{files::InputFile, parse::settings},
};
use crate::{
    base::{
        error::{Error, Result, counted},
        pos::Pos,
    },
    format::dialects::movingai::Scenario,
    model::map::Map,
};

/// The rows that do not match are listed up to this many, which fit a screen.
const MOST_LISTED: usize = 10;

settings! {
    pub struct Replaying {
        /// Solve every row of a Moving AI .scen file, and compare with its lengths
        scenario: Option<InputFile> {
            value("FILE"), excludes(&["solver", "unseen", "costs", "start", "goal", "output", "format", "heat"])
        }
    }
}

#[derive(Serialize)]
pub struct RowReport {
    start: [u32; 2],
    goal: [u32; 2],
    length: Option<f64>,
    expected: f64,
    matches: bool,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Replayed {
    pub rows: Vec<RowReport>,
}

impl Replaying {
    pub fn is_asked_for(&self) -> bool {
        self.scenario.is_some()
    }

    pub fn run(&self, map: &Map, caller: &Caller<'_>) -> Result<Replayed> {
        let file = self.scenario.as_ref().ok_or_else(|| Error::misuse("no scenario is given"))?;
        let scenario = file.read(|bytes| Scenario::read(bytes))?;
        let lengths = scenario.solve_with(map, caller.control).map_err(|error| file.blamed(error))?;
        let rows = scenario.rows().iter().zip(lengths).map(|(row, length)| RowReport {
            start: row.start().into(),
            goal: row.goal().into(),
            length,
            expected: row.expected(),
            matches: row.matches(length),
        });
        Ok(Replayed { rows: rows.collect() })
    }
}

impl Replayed {
    pub fn all_match(&self) -> bool {
        self.rows.iter().all(|row| row.matches)
    }

    /// A line for each of the first rows that do not match.
    pub fn misses(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter(|row| !row.matches).take(MOST_LISTED).map(|row| {
            let found = row.length.map_or("no route".into(), |length| format!("{length:.2}"));
            format!("{} to {}: {found}, published {}", Pos::from(row.start), Pos::from(row.goal), row.expected)
        })
    }

    pub fn summary(&self) -> String {
        let matching = self.rows.iter().filter(|row| row.matches).count();
        format!("{matching} of {} match the published length", counted(self.rows.len() as u64, "row"))
    }
}
