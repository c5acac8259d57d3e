//! `hedgerow guard`

use hedgerow::{
    Drawing, Purpose, Result, Subject,
    ops::{Guarding, Reading, Rendering, Settings},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const GUARD: Verb = Verb {
    name: "guard",
    about: "Place the fewest watchers who see all",
    examples: EXAMPLES,
    tables: || vec![Guarding::table(), Reading::table(), Rendering::table()],
    own: || vec![file(), json("Print a report in place of the drawing")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate --map cave | hedgerow guard --sight any
  hedgerow guard level.tmx --range 8 --cone 90 --places walls -o cameras.tmx
  hedgerow guard museum.txt --sight any --twice -o plan.png
  hedgerow guard level.tmx --watch floor --best 4 --json";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (caller, guarding, rendering) = (&call.caller, call.settings::<Guarding>()?, call.rendering()?);
    let document = call.read(Purpose::Guard)?;
    let Subject::Map(map) = document.subject() else { unreachable!("what is read for guarding is a map") };
    rendering.iter().try_for_each(|rendering| rendering.check_drawing(Drawing::over(&document), caller).map(drop))?;
    let plan = guarding.run(map, caller)?;
    let (drawing, is_met) = (Drawing::over(&document).guards(&plan), plan.count().is_some());
    if let Some(rendering) = &rendering
        && (is_met || rendering.suits_a_failure(&drawing, caller)?)
    {
        call.draw(rendering, drawing)?;
    }
    call.conclude(is_met.into(), || guarding.report(&plan), guarding.summary(&plan, caller)?)
}
