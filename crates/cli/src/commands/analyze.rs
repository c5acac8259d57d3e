//! `hedgerow analyze`

use hedgerow::{
    Drawing, Result,
    ops::{Measuring, Reading, Rendering, Settings},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const ANALYZE: Verb = Verb {
    name: "analyze",
    about: "Check and measure a maze or a map",
    examples: EXAMPLES,
    tables: || vec![Measuring::table(), Reading::table(), Rendering::table()],
    own: || vec![file(), json("Print a report in place of the table")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate 30x30 -a backtracker | hedgerow analyze
  hedgerow analyze scan.png --json
  hedgerow analyze level.tmx --exposure -o heat.png";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (measuring, rendering) = (call.settings::<Measuring>()?, call.settings::<Rendering>()?);
    measuring.check_drawing(&rendering, &call.caller)?;
    let document = call.read(measuring.purpose())?;
    let measured = measuring.run(&document, &call.caller)?;
    if let Some(exposure) = measured.exposure().filter(|_| rendering.is_asked_for()) {
        call.draw(&rendering, rendering.with_exposure(Drawing::over(&document), exposure))?;
    }
    match rendering.is_asked_for() && rendering.path().is_none() {
        true => call.terminal.say(measured),
        false if call.wants_json() => call.terminal.print_json([measured.report()])?,
        false => call.terminal.print([measured.to_string()])?,
    }
    Ok(Answer::Yes)
}
