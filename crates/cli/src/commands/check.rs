//! `hedgerow check`

use hedgerow::{
    Result,
    ops::{Checking, MarkedAnswers, Reading, Settings},
};

use crate::{
    flags::{file, json},
    invocation::{Answer, Invocation, Verb},
};

pub const CHECK: Verb = Verb {
    name: "check",
    about: "Judge a proposed route, a drawn one, or a file of replies",
    examples: EXAMPLES,
    tables: || vec![Checking::table(), Reading::table()],
    own: || vec![file(), json("Print a line of JSON for each answer")],
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow check maze.txt --answer RRDDLD
  hedgerow check maze.json --answer '(0,0) (0,1) (1,1)' --rows-first --json
  hedgerow check level.tmx --timed --answer 'R R wait D'
  hedgerow check bench.jsonl --answers replies.jsonl --shortest --summary
  hedgerow check maze.json --drawing photo.jpg";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let (terminal, checking) = (call.terminal, call.settings::<Checking>()?);
    checking.check()?;
    if !checking.has_many_answers() {
        let checked = checking.run(&call.read(checking.purpose())?, &call.caller)?;
        if call.wants_json() { terminal.print_json([&checked]) } else { terminal.print([checked.summary()]) }?;
        return Ok(checked.passes.into());
    }
    let mazes = call.file().ok_or_else(|| std::io::Error::other("the mazes have to be in a file too; name it"))?;
    let MarkedAnswers { scorecard, verdicts: all } = checking.run_all(&call.settings()?, mazes, &call.caller)?;
    match (call.wants_json(), checking.wants_only_summary()) {
        (true, true) => terminal.print_json([&scorecard])?,
        (true, false) => terminal.print_json(&all).map(|()| terminal.say(scorecard.conclusion()))?,
        (false, is_short) => {
            let failed = (1..).zip(&all).filter(|(_, checked)| !checked.passes && !is_short);
            let lines = failed.map(|(line, checked)| format!("line {line}: {}", checked.summary()));
            terminal.print(lines.chain([scorecard.to_string()]))?;
        }
    }
    Ok(all.iter().all(|checked| checked.passes).into())
}
