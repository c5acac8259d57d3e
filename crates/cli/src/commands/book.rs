//! `hedgerow book`

use std::io::{self, Write};

use hedgerow::{
    Result,
    ops::{Publishing, Settings},
};

use crate::{
    flags::json,
    invocation::{Answer, Invocation, Verb},
};

pub const BOOK: Verb = Verb {
    name: "book",
    about: "Make a book of mazes as a PDF",
    examples: EXAMPLES,
    tables: || vec![Publishing::table()],
    own: || vec![json("List each maze's page and recipe")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow book -o book.pdf
  hedgerow book --ages 3-5 --topic ocean --color -o ocean.pdf
  hedgerow book --count 12 -d 1..3 --per-page 4 --name-line --no-title-page -o sheets.pdf
  hedgerow book --ages 3-5 --pages 60 --paper 8.5x11 --kdp --cover cover.pdf -o interior.pdf
  hedgerow book --ages 6-8 --names Ada,Ben,Zoë --no-title-page -o class.pdf
  hedgerow book plan.toml";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (publishing, mut stdout) = (call.settings::<Publishing>()?, io::stdout().lock());
    call.terminal.cancel_on_interrupt();
    let published = publishing.run((!call.wants_json()).then_some(&mut stdout as &mut dyn Write), &call.caller)?;
    call.conclude(Answer::Yes, || &published.report, published.summary())
}
