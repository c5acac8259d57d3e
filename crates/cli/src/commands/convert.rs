//! `hedgerow convert`

use hedgerow::{Drawing, Purpose, Result};

use super::Answer;
use crate::{args::Input, output::Output, terminal::Terminal};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

const EXAMPLES: &str = "\
Examples:
  hedgerow convert scan.jpg -o clean.svg
  hedgerow convert contest.maz --format micromouse
  hedgerow convert level.tmx --wall-layer collision -o level.npy";

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        self.output.check(false)?;
        // Heat is measured from the start, so a map without one needs it guessed.
        let document = self.input.read(if self.output.heat { Purpose::Solve } else { Purpose::Convert }, terminal)?;
        self.output.write(Drawing::of(&document), false, terminal)?;
        Ok(Answer::Yes)
    }
}
