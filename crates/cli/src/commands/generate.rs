//! `hedgerow generate`

use std::io::{self, Write};

use hedgerow::{
    Drawing, Recipe, Result,
    ops::{Generating, Rendering, Settings, Solving},
};

use crate::{
    flags::switch,
    invocation::{Answer, Invocation, Verb},
};

pub const GENERATE: Verb = Verb {
    name: "generate",
    about: "Make a maze",
    examples: EXAMPLES,
    tables: || vec![Generating::table(), Rendering::table()],
    own: || vec![switch("solve", "Draw the route, and tell its steps")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow generate --solve
  hedgerow generate --shape elephant --difficulty 5 -o elephant.pdf
  hedgerow generate 40x30 --grid hex -a backtracker -o maze.svg
  hedgerow generate --text Ada --start-picture mouse --goal-picture cheese -o ada.pdf
  hedgerow generate --sums \"x 7\" --topic farm --paper a4 -o sevens.pdf
  hedgerow generate --floors 3 --paper a4 -o tower.pdf
  hedgerow generate 2000x2000 --chunk 128 -o large.pbm
  hedgerow generate 61x41 --map dungeon -o level.tmx
  hedgerow generate --recipe square:30x20:wilson:seed=7";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (caller, rendering) = (&call.caller, call.settings::<Rendering>()?);
    let format = rendering.check(caller)?;
    let recipe = call.settings::<Generating>()?.recipe(&rendering.style(), format, caller)?;
    if let Some(format) = rendering.streamed_format(&recipe, format).filter(|_| !call.matches.get_flag("solve")) {
        call.prepare_to_write(&rendering);
        rendering.stream(&recipe, format, &mut io::stdout().lock(), caller)?;
        call.terminal.say(format_args!("recipe: {recipe}"));
        return Ok(Answer::Yes);
    }
    rendering.check_recipe(&recipe, format)?;
    let floors = recipe.each_floor();
    if floors.len() == 1 {
        return make(&recipe, &rendering, call).map(|()| Answer::Yes);
    }
    rendering.check_takes_several(format)?;
    for (floor, recipe) in (1..).zip(&floors) {
        let rendering = call.settings::<Rendering>()?.for_floor(floor);
        make(recipe, &rendering, call)?;
        match rendering.path() {
            Some(path) => call.terminal.say(format_args!("floor {floor} is in {}", path.display())),
            None if floor < floors.len() => writeln!(io::stdout())?,
            None => {}
        }
    }
    Ok(Answer::Yes)
}

fn make(recipe: &Recipe, rendering: &Rendering, call: &Invocation<'_>) -> Result<()> {
    let (document, caller) = (Generating::run(recipe, &call.caller)?, &call.caller);
    let solved = call.matches.get_flag("solve").then(|| Solving::default().run(&document, caller)).transpose()?;
    call.draw(rendering, Drawing::of(&document).route(solved.as_ref().and_then(|solved| solved.route())))?;
    call.terminal.say(format_args!("recipe: {recipe}"));
    match solved {
        Some(solved) if solved.route().is_some() => call.terminal.say(solved.summary()),
        Some(_) => call.terminal.note("watchers block every route; add --braid or --rooms, or ask for fewer"),
        None => {}
    }
    Ok(())
}
