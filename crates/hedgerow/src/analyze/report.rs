//! An analysis for people and for programs.

use std::fmt;

use serde::Serialize;

use super::{Analysis, difficulty::Difficulty};
use crate::model::{rule::PuzzleKind, subject::Subject};

/// The size and the measures of a maze or a map. It prints as a table.
///
/// ```
/// use hedgerow::{Analysis, Map};
///
/// let map = Map::read("A.#\n#.B")?;
/// let report = Analysis::of(&map)?.report(&map);
/// assert!(report.to_string().contains("steps       3") && report.to_json().contains(r#""steps":3"#));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report(pub(crate) Measures);

/// The keys of its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Measures {
    unit: &'static str,
    width: u32,
    height: u32,
    /// They share the rows.
    #[serde(skip)]
    floors: u32,
    cells: u64,
    regions: u64,
    loops: u64,
    perfect: bool,
    dead_ends: u64,
    junctions: u64,
    steps: Option<u64>,
    turns: Option<u64>,
    spread: Option<u64>,
    decoys: Option<u64>,
    effort: Option<u64>,
    difficulty: Option<u32>,
    puzzle: Option<&'static str>,
    solutions: Option<u64>,
    traps: Option<u64>,
}

impl Analysis {
    /// These measures with the size of the `subject` that they were taken from.
    pub fn report<'a>(&self, subject: impl Into<Subject<'a>>) -> Report {
        let subject = subject.into();
        Report(Measures {
            unit: subject.unit().name(),
            width: subject.size().width,
            height: subject.size().height,
            floors: if let Subject::Maze(maze) = subject { maze.grid().floors() } else { 1 },
            cells: self.cells,
            regions: self.regions,
            loops: self.loops,
            perfect: self.is_perfect(),
            dead_ends: self.dead_ends,
            junctions: self.junctions,
            steps: self.steps,
            turns: self.turns(),
            spread: self.spread,
            decoys: self.decoys(),
            effort: self.effort(),
            difficulty: self.difficulty().map(Difficulty::level),
            puzzle: subject.puzzle().map(PuzzleKind::name),
            solutions: self.solutions(),
            traps: self.traps(),
        })
    }
}

impl Report {
    /// One JSON object on one line. Later releases may add keys.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("numbers and names are valid JSON")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measures = &self.0;
        let with_share =
            |count: u64| format!("{count} ({:.1}% of cells)", 100.0 * count as f64 / measures.cells.max(1) as f64);
        let or_dash = |number: Option<u64>| number.map_or("-".into(), |number| number.to_string());
        let floors =
            if measures.floors > 1 { format!(" on each of {} floors", measures.floors) } else { String::new() };
        let rows = [
            ("size", format!("{}x{} {}{floors}", measures.width, measures.height / measures.floors, measures.unit)),
            ("cells", measures.cells.to_string()),
            ("regions", measures.regions.to_string()),
            ("loops", measures.loops.to_string()),
            ("perfect", if measures.perfect { "yes" } else { "no" }.into()),
            ("dead ends", with_share(measures.dead_ends)),
            ("junctions", with_share(measures.junctions)),
            ("steps", measures.steps.map_or("no route".into(), |steps| steps.to_string())),
            ("turns", or_dash(measures.turns)),
            ("spread", measures.spread.map_or("-".into(), |percent| format!("{percent}%"))),
            ("decoys", or_dash(measures.decoys)),
            ("effort", or_dash(measures.effort)),
            ("difficulty", measures.difficulty.map_or("-".into(), |level| format!("{level} of 10"))),
        ];
        let of_puzzle = measures.puzzle.map(|kind| {
            [("puzzle", kind.into()), ("solutions", or_dash(measures.solutions)), ("traps", or_dash(measures.traps))]
        });
        let lines =
            rows.into_iter().chain(of_puzzle.into_iter().flatten()).map(|(name, value)| format!("{name:12}{value}"));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
