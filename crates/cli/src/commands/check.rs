//! `hedgerow check`

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use hedgerow::{Check, Purpose, Result, Verdict};

use super::Answer;
use crate::{
    args::Input,
    output::print_line,
    terminal::{Terminal, counted},
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Moves (UDLR, NESW or words), positions from the start on, or "none" for no route
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, required_unless_present = "answers")]
    answer: Option<String>,

    /// A file with an answer on each line: one for each maze of a .jsonl or .tokens file, or all for one maze
    #[arg(long, value_name = "FILE", conflicts_with = "answer", requires = "file")]
    answers: Option<PathBuf>,

    /// Positions in answers are row,column and not x,y
    #[arg(long)]
    rows_first: bool,

    /// Fail a route that is longer than it need be
    #[arg(long)]
    shortest: bool,

    /// Print a line of JSON for each answer
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

const EXAMPLES: &str = "\
Examples:
  hedgerow check maze.txt --answer RRDDLD
  hedgerow check maze.json --answer '(0,0) (0,1) (1,1)' --rows-first --json
  hedgerow check test.jsonl --answers replies.txt --shortest";

fn summary(verdict: &Verdict) -> String {
    let steps = counted(verdict.steps(), "step");
    match (verdict.first_fault(), verdict.fewest_steps()) {
        (Some(fault), _) => format!("wrong: {}", fault.message()),
        (None, None) => "correct: there is no route".into(),
        (None, Some(_)) if verdict.shortest() => format!("correct: {steps}, and no route is shorter"),
        (None, Some(fewest)) => format!("reaches the goal in {steps}, and a shortest route has {fewest}"),
    }
}

impl Args {
    fn passes(&self, verdict: &Verdict) -> bool {
        verdict.correct() && !(self.shortest && verdict.reached() && !verdict.shortest())
    }

    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let check = Check::new().rows_first(self.rows_first).control(terminal.control());
        if let Some(path) = &self.answers {
            return self.run_all(&check, path, terminal);
        }
        let document = self.input.read(Purpose::Solve, terminal)?;
        let verdict = check.answer(&document, self.answer.as_deref().unwrap_or_default())?;
        print_line(if self.json { verdict.to_json() } else { summary(&verdict) }, terminal)?;
        Ok(self.passes(&verdict).into())
    }

    fn run_all(&self, check: &Check, path: &Path, terminal: &Terminal) -> Result<Answer> {
        let (mut answers, mazes) = (Check::open_answers(path)?, self.input.read_each(terminal)?);
        let count = mazes.len();
        while answers.len() > count && answers.pop_if(|last| last.trim().is_empty()).is_some() {}
        if answers.len() != count && (count > 1 || answers.is_empty()) {
            let (lines, mazes) = (counted(answers.len() as u64, "line"), counted(count as u64, "maze"));
            let message =
                format!("{} has {lines} for {mazes}; give a line for each, even if it is empty", path.display());
            return Err(io::Error::other(message).into());
        }

        let (mut verdicts, mut has_told) = (Vec::new(), false);
        for (document, own) in mazes.zip(answers.chunks(answers.len() / count)) {
            let document = document?;
            if !has_told && !document.assumptions().is_empty() {
                terminal.tell_notes(&document);
                has_told = true;
            }
            for answer in own {
                verdicts.push(check.answer(&document, answer)?);
            }
        }
        terminal.clear_bar();
        let mut out = BufWriter::new(io::stdout().lock());
        for (line, verdict) in (1..).zip(&verdicts) {
            if self.json {
                writeln!(out, "{}", verdict.to_json())?;
            } else if !self.passes(verdict) {
                writeln!(out, "line {line}: {}", summary(verdict))?;
            }
        }
        out.flush()?;
        let passed = verdicts.iter().filter(|verdict| self.passes(verdict)).count();
        let shortest = verdicts.iter().filter(|verdict| verdict.shortest()).count();
        let sum =
            format!("{passed} of {} pass, {shortest} by a shortest route", counted(verdicts.len() as u64, "answer"));
        if self.json {
            terminal.say(sum)
        } else {
            print_line(sum, terminal)?
        }
        Ok((passed == verdicts.len()).into())
    }
}
