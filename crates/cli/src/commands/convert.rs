//! `hedgerow convert`

use hedgerow::{
    Drawing, Result,
    ops::{Reading, Rendering, Settings},
};

use crate::{
    flags::file,
    invocation::{Answer, Invocation, Verb},
};

pub const CONVERT: Verb = Verb {
    name: "convert",
    about: "Redraw or rewrite a maze or a map in another format",
    examples: EXAMPLES,
    tables: || vec![Reading::table(), Rendering::table()],
    own: || vec![file()],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow convert scan.jpg -o clean.svg
  hedgerow convert contest.maz --format micromouse
  hedgerow convert level.tmx --wall-layer collision -o level.npy";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let rendering = call.settings::<Rendering>()?;
    rendering.check(&call.caller)?;
    call.draw(&rendering, Drawing::over(&call.read(rendering.purpose())?))?;
    Ok(Answer::Yes)
}
