//! `hedgerow analyze`

use hedgerow::{Analysis, Purpose, Result, Subject};
use serde::Serialize;

use super::Answer;
use crate::{
    args::Input,
    output::{print_json, print_line},
    terminal::Terminal,
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a report in place of the table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

const EXAMPLES: &str = "\
Examples:
  hedgerow generate 30x30 -a backtracker | hedgerow analyze
  hedgerow analyze scan.png --json";

#[derive(Serialize)]
struct Report {
    unit: &'static str,
    width: u32,
    height: u32,
    cells: u64,
    regions: u64,
    loops: u64,
    perfect: bool,
    dead_ends: u64,
    junctions: u64,
    steps: Option<u64>,
    effort: Option<u64>,
    difficulty: Option<u32>,
}

impl Report {
    fn new(subject: Subject<'_>, analysis: &Analysis) -> Self {
        Self {
            unit: subject.unit().name(),
            width: subject.size().width(),
            height: subject.size().height(),
            cells: analysis.cells(),
            regions: analysis.regions(),
            loops: analysis.loops(),
            perfect: analysis.is_perfect(),
            dead_ends: analysis.dead_ends(),
            junctions: analysis.junctions(),
            steps: analysis.steps(),
            effort: analysis.effort(),
            difficulty: analysis.difficulty().map(|difficulty| difficulty.level()),
        }
    }

    fn table(&self) -> String {
        let with_share =
            |count: u64| format!("{count} ({:.1}% of cells)", 100.0 * count as f64 / self.cells.max(1) as f64);
        let rows = [
            ("size", format!("{}x{} {}", self.width, self.height, self.unit)),
            ("cells", self.cells.to_string()),
            ("regions", self.regions.to_string()),
            ("loops", self.loops.to_string()),
            ("perfect", if self.perfect { "yes" } else { "no" }.into()),
            ("dead ends", with_share(self.dead_ends)),
            ("junctions", with_share(self.junctions)),
            ("steps", self.steps.map_or("no route".into(), |steps| steps.to_string())),
            ("effort", self.effort.map_or("-".into(), |effort| effort.to_string())),
            ("difficulty", self.difficulty.map_or("-".into(), |level| format!("{level} of 10"))),
        ];
        rows.map(|(name, value)| format!("{name:12}{value}")).join("\n")
    }
}

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let document = self.input.read(Purpose::Solve, terminal)?;
        let report = Report::new(document.subject(), &Analysis::of_with(&document, terminal.control())?);
        if self.json { print_json([report], terminal) } else { print_line(report.table(), terminal) }?;
        Ok(Answer::Yes)
    }
}
