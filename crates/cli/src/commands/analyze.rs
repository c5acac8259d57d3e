//! `hedgerow analyze`

use hedgerow::{
    Purpose, Result,
    ops::{Measuring, Reading, Settings},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const ANALYZE: Verb = Verb {
    name: "analyze",
    about: "Check and measure a maze or a map",
    examples: EXAMPLES,
    tables: || vec![Measuring::table(), Reading::table()],
    own: || vec![file(), json("Print a report in place of the table")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate 30x30 -a backtracker | hedgerow analyze
  hedgerow analyze scan.png --json";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let report = call.settings::<Measuring>()?.run(&call.read(Purpose::Solve)?, &call.caller)?;
    call.terminal.print([if call.wants_json() { report.to_json() } else { report.to_string() }])?;
    Ok(Answer::Yes)
}
