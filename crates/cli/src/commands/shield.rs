//! `hedgerow shield`

use std::{path::PathBuf, time::Duration};

use hedgerow::{Costs, Drawing, Format, Map, Piece, Plan, Purpose, Reader, Result, Shield, SightLine, Status, Subject};
use serde::Serialize;

use super::Answer;
use crate::{
    args::{Input, Vision},
    output::{Output, print_json, print_line},
    terminal::{Terminal, counted},
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Exit 1 when more than K obstacles are needed, or with --costs a cost over K
    #[arg(long, value_name = "K")]
    budget: Option<u64>,

    /// Print only YES or NO: can exactly 3 obstacles hide every target? (Baekjoon 18428)
    #[arg(long, conflicts_with_all = ["budget", "json", "output", "format", "costs", "keep_open"])]
    judge: bool,

    /// Print a report, with the proof, in place of the drawing
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    vision: Vision,

    #[command(flatten)]
    building: Building,

    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Building")]
struct Building {
    /// A whole number for each tile. The aim is then the least total cost
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,

    /// Keep obstacles more than N tiles from every watcher and target
    #[arg(long, value_name = "N")]
    clearance: Option<u32>,

    /// Keep all floor that was connected connected
    #[arg(long)]
    keep_open: bool,

    /// Hide a whole walk too: the file's * tiles, or else one that is cheap to hide
    #[arg(long)]
    route: bool,

    /// First remove the cover of earlier plans
    #[arg(long)]
    replan: bool,

    /// Write the plan into a Tiled map as this tile, numbered as for --wall-tiles
    #[arg(long, value_name = "ID")]
    cover_tile: Option<u32>,

    /// How long to search for a better plan or a proof [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches('s').trim().parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("give a number of seconds, such as 30 or 0.5")
}

impl Building {
    fn add_to(&self, shield: Shield) -> Result<Shield> {
        let costs = self.costs.as_ref().map(Costs::open).transpose()?;
        Ok(shield
            .costs(costs)
            .clearance(self.clearance)
            .keep_open(self.keep_open)
            .route(self.route)
            .time_limit(self.time_limit))
    }
}

const EXAMPLES: &str = "\
A board has T watchers, or ^ > v < for those who face one way, S targets, X or . floor, # walls,
O obstacles, and ~ where nothing may be built.

Examples:
  printf 'T..S\\n....\\nS..T\\n' | hedgerow shield
  hedgerow shield room.txt -o plan.png
  hedgerow shield room.txt --budget 5 --json
  hedgerow shield level.tmx --sight shadowcast --clearance 1 --keep-open -o covered.tmx";

#[derive(Serialize)]
struct Report {
    status: &'static str,
    count: Option<u64>,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    obstacles: Vec<[u32; 2]>,
    proof: Vec<Pair>,
    exposed: Vec<Pair>,
    walk: Vec<[u32; 2]>,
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
        walk: plan.walk().iter().map(|&pos| pos.into()).collect(),
    }
}

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let format = self.output.check(self.json)?;
        let shield = self.building.add_to(self.vision.shield(terminal))?;
        let purpose = if self.building.route { Purpose::Unseen } else { Purpose::Shield };
        let document = self.input.read_with(Reader::new().purpose(purpose).replan(self.building.replan), terminal)?;
        let Subject::Map(map) = document.subject() else { unreachable!("what is read for shielding is a map") };
        shield.remarks(map).iter().for_each(|remark| terminal.remark(remark));
        if self.judge {
            if self.building.time_limit.is_some() {
                terminal.note("--time-limit has no effect with --judge, which always settles its question");
            }
            print_line(if shield.can_hide_with_exactly(map, 3)? { "YES" } else { "NO" }, terminal)?;
            return Ok(Answer::Yes);
        }
        if !self.building.route && !map.pieces().any(|(_, piece)| piece == Piece::Target) {
            terminal.note("the map has no target (S)");
        }

        let drawing = Drawing::over(&document).shield(&shield).cover_tile(self.building.cover_tile);
        self.output.check_drawing(&drawing, self.json, terminal)?;
        if format == Some(Format::Lp) && !self.json && self.budget.is_none() {
            self.output.write(drawing, false, terminal)?;
            return Ok(Answer::Yes);
        }
        let plan = shield.solve(map)?;
        self.output.write(drawing.plan(&plan), self.json, terminal)?;
        if self.json {
            print_json([report(&plan)], terminal)?;
        }
        match plan.status() {
            Status::Impossible => self.name_the_exposed(&plan, map, terminal),
            Status::Unknown if plan.lines().is_empty() => {
                terminal.say("No walk that can be hidden was found in time, though one may exist; raise --time-limit.");
            }
            Status::Unknown => terminal.say(
                "No plan that keeps the floor connected was found in time, though one may exist; raise --time-limit.",
            ),
            _ => return Ok(self.sum_up(&plan, terminal)),
        }
        Ok(Answer::No)
    }

    fn name_the_exposed(&self, plan: &Plan, map: &Map, terminal: &Terminal) {
        const MOST_LISTED: usize = 20;
        if plan.exposed().is_empty() {
            return terminal.say("It is impossible: every plan that hides the targets cuts off some floor.");
        }
        let rules = [(self.building.clearance.is_some(), "--clearance"), (self.building.keep_open, "--keep-open")];
        let rules: Vec<_> = rules.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
        let under = if rules.is_empty() { String::new() } else { format!("under {}, ", rules.join(" and ")) };
        terminal.say(format_args!("It is impossible: {under}nothing can be built between"));
        for line in plan.exposed().iter().take(MOST_LISTED) {
            if line.watcher() == line.target() {
                terminal.say(format_args!("  a watcher and the tile {}, which it walks over", line.target()));
                continue;
            }
            let what = if map.piece(line.target()) == Some(Piece::Target) { "target" } else { "route" };
            terminal.say(format_args!("  the watcher at {} and the {what} at {}", line.watcher(), line.target()));
        }
        if let more @ 1.. = plan.exposed().len().saturating_sub(MOST_LISTED) {
            terminal.say(format_args!("  and {more} more, which --json lists"));
        }
    }

    fn sum_up(&self, plan: &Plan, terminal: &Terminal) -> Answer {
        let [count, cost, bound] = [plan.count(), plan.cost(), plan.lower_bound()].map(Option::unwrap_or_default);
        let is_priced = self.building.costs.is_some();
        let amount =
            counted(count, "obstacle") + &if is_priced { format!(" at a cost of {cost}") } else { String::new() };
        let doubt = format!("time ran out with only {bound} proven to be needed (see --time-limit)");
        match self.budget {
            Some(budget) if cost > budget && cost == bound => {
                terminal.say(format_args!("It takes {amount}, which is over the budget of {budget}."));
            }
            Some(budget) if cost > budget => {
                terminal.say(format_args!("The best plan found takes {amount}, over the budget of {budget}; {doubt}."));
            }
            _ if self.json => {}
            _ if count == 0 => terminal.say("0 obstacles: no target is seen"),
            _ if cost > bound => terminal.say(format_args!("{amount}; {doubt}")),
            _ => terminal.say(format_args!("{amount}, and no {} will do", if is_priced { "less" } else { "fewer" })),
        }
        self.budget.is_none_or(|budget| cost <= budget).into()
    }
}
