//! `hedgerow analyze`

use hedgerow::{Analysis, Purpose, Result};

use super::Answer;
use crate::{args::Input, output::print_line, terminal::Terminal};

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

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let document = self.input.read(Purpose::Solve, terminal)?;
        let report = Analysis::of_with(&document, terminal.control())?.report(&document);
        print_line(if self.json { report.to_json() } else { report.to_string() }, terminal)?;
        Ok(Answer::Yes)
    }
}
