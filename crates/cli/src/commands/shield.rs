//! `hedgerow shield`

use hedgerow::{Drawing, Piece, Plan, Purpose, Result, Shield, SightLine};
use serde::Serialize;

use super::Answer;
use crate::{
    args::Input,
    output::{Output, print_json, print_line},
    terminal::{Terminal, counted},
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Exit 1 when more than K obstacles are needed
    #[arg(long, value_name = "K")]
    budget: Option<u64>,

    /// Print only YES or NO: can exactly 3 obstacles hide every target? (Baekjoon 18428)
    #[arg(long, conflicts_with_all = ["budget", "json", "output", "format"])]
    judge: bool,

    /// Print a report, with the proof, in place of the drawing
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

const EXAMPLES: &str = "\
A board has T watchers, S targets, X or . floor, # walls, O obstacles, and ~ where nothing may be built.

Examples:
  printf 'T..S\\n....\\nS..T\\n' | hedgerow shield
  hedgerow shield room.txt -o plan.png
  hedgerow shield room.txt --budget 5 --json";

#[derive(Serialize)]
struct Report {
    status: &'static str,
    count: Option<u64>,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    obstacles: Vec<[u32; 2]>,
    proof: Vec<Pair>,
    exposed: Vec<Pair>,
}

#[derive(Serialize)]
struct Pair {
    watcher: [u32; 2],
    target: [u32; 2],
}

fn report(plan: &Plan) -> Report {
    let pairs = |lines: &[SightLine]| {
        lines.iter().map(|line| Pair { watcher: line.watcher().into(), target: line.target().into() }).collect()
    };
    Report {
        status: plan.status().name(),
        count: plan.count(),
        cost: plan.cost(),
        lower_bound: plan.lower_bound(),
        obstacles: plan.obstacles().iter().map(|&pos| pos.into()).collect(),
        proof: pairs(plan.proof()),
        exposed: pairs(plan.exposed()),
    }
}

fn name_the_exposed(plan: &Plan, terminal: &Terminal) {
    const MOST_LISTED: usize = 20;
    terminal.say("It is impossible: nothing can be built between");
    for line in plan.exposed().iter().take(MOST_LISTED) {
        terminal.say(format_args!("  the watcher at {} and the target at {}", line.watcher(), line.target()));
    }
    if let more @ 1.. = plan.exposed().len().saturating_sub(MOST_LISTED) {
        terminal.say(format_args!("  and {more} more, which --json lists"));
    }
}

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        self.output.chosen_format(self.json)?;
        let map = self.input.read(Purpose::Shield, terminal)?.into_map()?;
        let shield = Shield::new();
        if self.judge {
            print_line(if shield.can_hide_with_exactly(&map, 3)? { "YES" } else { "NO" }, terminal)?;
            return Ok(Answer::Yes);
        }
        for (kind, name) in [(Piece::Watcher, "watcher (T)"), (Piece::Target, "target (S)")] {
            if !map.pieces().any(|(_, piece)| piece == kind) {
                terminal.note(format_args!("the map has no {name}"));
            }
        }

        let plan = shield.solve_with(&map, terminal.control())?;
        self.output.write(Drawing::of(&map).plan(&plan), (&map).into(), self.json, terminal)?;
        if self.json {
            print_json([report(&plan)], terminal)?;
        }
        let Some(count) = plan.count() else {
            name_the_exposed(&plan, terminal);
            return Ok(Answer::No);
        };
        if let Some(budget) = self.budget.filter(|&budget| count > budget) {
            terminal
                .say(format_args!("It takes {}, which is over the budget of {budget}.", counted(count, "obstacle")));
            return Ok(Answer::No);
        }
        match count {
            _ if self.json => {}
            0 => terminal.say("0 obstacles: no target is seen"),
            _ => terminal.say(format_args!("{}, and no fewer will do", counted(count, "obstacle"))),
        }
        Ok(Answer::Yes)
    }
}
