//! `hedgerow shield`

use hedgerow::{
    Drawing, Result, Subject,
    ops::{Judging, Reading, Rendering, Settings, Shielding},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const SHIELD: Verb = Verb {
    name: "shield",
    about: "Block every sight line with the fewest obstacles",
    examples: EXAMPLES,
    tables: || vec![Judging::table(), Reading::table(), Shielding::table(), Rendering::table()],
    own: || vec![file(), json("Print a report, with the proof, in place of the drawing").conflicts_with("judge")],
    run,
};

const EXAMPLES: &str = "\
A board has T watchers, or ^ > v < for those who face one way, S targets, X or . floor, # walls,
O obstacles, and ~ where nothing may be built.

Examples:
  printf 'T..S\\n....\\nS..T\\n' | hedgerow shield
  hedgerow shield room.txt -o plan.png
  hedgerow shield room.txt --budget 5 --json
  hedgerow shield level.ldtk --best 3 -o covered.ldtk
  hedgerow shield level.tmx --sight shadowcast --clearance 1 --keep-open -o covered.tmx";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (caller, shielding, rendering) = (&call.caller, call.settings::<Shielding>()?, call.rendering()?);
    let (document, shield) = (call.read(shielding.purpose())?, shielding.rules().shield(caller));
    let Subject::Map(map) = document.subject() else { unreachable!("what is read for shielding is a map") };
    if call.settings::<Judging>()?.is_asked_for() {
        call.terminal.print([if shielding.rules().judge(map, caller)? { "YES" } else { "NO" }])?;
        return Ok(Answer::Yes);
    }
    let drawing = Drawing::over(&document).shield(&shield);
    if let Some(rendering) = &rendering {
        let format = rendering.check_drawing(drawing.clone(), caller)?;
        if shielding.is_answered_by(format) && !call.wants_json() {
            return call.draw(rendering, drawing).map(|()| Answer::Yes);
        }
    }
    let plan = shielding.run(map, caller)?;
    let (drawing, is_met) = (drawing.plan(&plan), shielding.is_met_by(&plan));
    if let Some(rendering) = &rendering
        && (is_met || rendering.suits_a_failure(&drawing, caller)?)
    {
        call.draw(rendering, drawing)?;
    }
    call.conclude(is_met.into(), || shielding.report(&plan), shielding.summary(&plan, map, caller)?)
}
