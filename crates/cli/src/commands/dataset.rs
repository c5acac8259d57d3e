//! `hedgerow dataset`

use hedgerow::{
    Result,
    ops::{Collecting, Settings},
};

use crate::invocation::{Answer, Invocation, Verb};

pub const DATASET: Verb = Verb {
    name: "dataset",
    about: "Make many solved mazes, as arrays or as lines of text",
    examples: EXAMPLES,
    tables: || vec![Collecting::table()],
    own: Vec::new,
    run,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow dataset --count 1000000 --size 16x16 -a wilson --seed 7 -o train.npz
  hedgerow dataset --count 50000 --size 8 --ends random --unique --split 80,10,10 -o mazes.npz
  hedgerow dataset --count 300 --size 4,6,8 --ends random --prompts grid --unsolvable 10 -o bench.jsonl
  hedgerow dataset --size 30 --map scatter --density 38 --steps 110.. -o hard.csv
  hedgerow dataset --first 1000 --count 1000 --size 9 --grid hex --seed 7 -o shard-1.jsonl";

fn run(call: &Invocation<'_>) -> Result<Answer> {
    let collecting = call.settings::<Collecting>()?;
    call.terminal.cancel_on_interrupt();
    let report = collecting.run(&mut std::io::stdout().lock(), &call.caller)?;
    call.terminal.say(report.summary());
    Ok(Answer::Yes)
}
