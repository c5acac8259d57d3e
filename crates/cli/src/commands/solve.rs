//! `hedgerow solve`

use hedgerow::{
    Drawing, Purpose, Result, Unit,
    ops::{Reading, Rendering, Replaying, Settings, Solving},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const SOLVE: Verb = Verb {
    name: "solve",
    about: "Find the way through a maze or a map",
    examples: EXAMPLES,
    tables: || vec![Replaying::table(), Reading::table(), Solving::table(), Rendering::table()],
    own: || vec![file(), json("Print a report in place of the drawing")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate | hedgerow solve
  hedgerow solve scan.jpg -o solved.png
  hedgerow solve book.pdf --page 7 --start 90,140px --goal 505,700px -o solved.png
  hedgerow solve level.txt --start 1,1 --goal 30,12 --json
  hedgerow solve level.tmx --unseen --sight any --range 8 -o sneak.png
  hedgerow solve level.tmx --timed -o sneak.gif
  hedgerow solve arena.map --scenario arena.map.scen";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (caller, replaying) = (&call.caller, call.settings::<Replaying>()?);
    if replaying.is_asked_for() {
        return replay(&replaying, call);
    }
    let (solving, rendering) = (call.settings::<Solving>()?, call.rendering()?);
    let (document, shield) = (call.read(solving.purpose())?, solving.shield(caller));
    let drawing = Drawing::over(&document).shield(shield.as_ref());
    rendering.iter().try_for_each(|rendering| rendering.check_drawing(drawing.clone(), caller).map(drop))?;
    let solved = solving.run(&document, caller)?;
    if let Some(rendering) = &rendering {
        if document.subject().unit() == Unit::Pixels && !rendering.is_asked_for() {
            call.terminal.note("add -o solved.png to see the route over the picture");
        } else if let Some(timed) = solved.timed() {
            let drawing = drawing.timed(timed);
            if timed.ticks().is_some() || rendering.is_asked_for() && rendering.suits_a_failure(&drawing, caller)? {
                call.draw(rendering, drawing)?;
            }
        } else if solved.route().is_some()
            || rendering.shows_more_than_the_maze() && rendering.suits_a_failure(&drawing, caller)?
        {
            call.draw(rendering, drawing.route(solved.route()))?;
        }
    }
    let answer = solved.route().is_some().into();
    call.conclude(answer, || solved.report(document.subject()), call.terminal.worded(&solved.summary()))
}

fn replay(replaying: &Replaying, call: &Invocation<'_>) -> Result<Answer> {
    let replayed = replaying.run(&call.read(Purpose::Convert)?.into_map()?, &call.caller)?;
    if call.wants_json() {
        call.terminal.print_json(&replayed.rows)?;
        call.terminal.say(replayed.summary());
    } else {
        call.terminal.print(replayed.misses().chain([replayed.summary()]))?;
    }
    Ok(replayed.all_match().into())
}
