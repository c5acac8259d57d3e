//! What `-h` shows: the flags that most people want, on one screen of 80x24. `--help` has them all.

use clap::{Arg, Command};

struct Brief {
    command: &'static str,
    /// The names of arguments, in the order in which they are shown, each with a help that fits its line.
    flags: &'static [(&'static str, &'static str)],
}

const FILE: (&str, &str) = ("file", "Text, a picture, PDF, JSON or Tiled [default: standard input]");
const START: (&str, &str) = ("start", "Where the route begins; X,Ypx in a picture");
const GOAL: (&str, &str) = ("goal", "Where the route ends");
const WALL: (&str, &str) = ("wall", "The symbols that are wall, or their colour");
const OUTPUT: (&str, &str) = ("output", "Write a .pdf, .svg, .png, .json or other file");
const JSON: (&str, &str) = ("json", "Print a report as JSON");
const GRID: (&str, &str) = ("grid", "square, hex, circle, contour, organic, ...");
const ALGORITHM: (&str, &str) = ("algorithm", "designed for puzzles; backtracker, wilson, ...");
const MAP: (&str, &str) = ("map", "A cave, a dungeon or a scatter, for games");
const SEED: (&str, &str) = ("seed", "The same seed gives the same result");

const BRIEFS: &[Brief] = &[
    Brief {
        command: "generate",
        flags: &[
            ("size", "WxH cells, or N for a square [default: fits the terminal]"),
            OUTPUT,
            ("difficulty", "From 1 to 10; chooses the size"),
            ("shape", "An outline: heart, elephant, rocket, an emoji, ..."),
            ("text", "Make the maze in the letters of a word"),
            ("topic", "Illustrate it: ocean, space, farm, ..."),
            ("puzzle", "A rule: sequence, sums, keys, arrows, ice, jump, ..."),
            GRID,
            ALGORITHM,
            ("paper", "Fill a sheet: a4, letter, ..."),
            ("solve", "Draw the route"),
            MAP,
            SEED,
        ],
    },
    Brief {
        command: "solve",
        flags: &[
            FILE,
            OUTPUT,
            START,
            GOAL,
            ("page", "The page of a PDF or a TIFF"),
            WALL,
            ("costs", "Find the cheapest route over this ground"),
            ("timed", "Sneak past patrols, with waits; -o FILE.gif plays it"),
            JSON,
        ],
    },
    Brief {
        command: "shield",
        flags: &[
            ("file", "A Tiled map, or text with T watchers, S targets and # walls"),
            OUTPUT,
            ("sight", "straight, diagonal, any, restrictive, shadowcast or precise"),
            ("range", "How many tiles far watchers see"),
            ("clearance", "Keep obstacles more than N tiles from people"),
            ("keep-open", "Keep all floor that was connected connected"),
            ("budget", "Exit 1 when more than K obstacles are needed"),
            ("best", "Hide the most targets with K obstacles"),
            ("partial", "Hide all that can be hidden, and list the rest"),
            JSON,
        ],
    },
    Brief {
        command: "guard",
        flags: &[
            ("file", "A Tiled or LDtk map, or text with # walls"),
            OUTPUT,
            ("watch", "floor or targets [default: any targets]"),
            ("sight", "straight, diagonal, any, restrictive, shadowcast or precise"),
            ("range", "How many tiles far watchers see"),
            ("cone", "How many degrees wide they see [default: all round]"),
            ("places", "anywhere, walls or corners"),
            ("twice", "Have each tile seen by two"),
            ("best", "See the most with K watchers"),
            JSON,
        ],
    },
    Brief {
        command: "check",
        flags: &[
            FILE,
            ("answer", "Moves such as RRDL, or positions"),
            ("answers", "A file with an answer on each line"),
            ("rows-first", "Positions are row,column and not x,y"),
            ("shortest", "Fail a route that is longer than it need be"),
            ("timed", "Judge moves and waits against patrols"),
            JSON,
        ],
    },
    Brief {
        command: "play",
        flags: &[
            ("maze", "WxH cells, or a file [default: fits the window]"),
            ("algorithm", "The algorithm to begin with"),
            ("puzzle", "sequence, sums, keys, arrows, ice, jump, ..."),
            ("recipe", "Play the maze of a printed recipe"),
            SEED,
        ],
    },
    Brief {
        command: "analyze",
        flags: &[
            FILE,
            START,
            GOAL,
            WALL,
            ("exposure", "How long each tile is in sight, and the safe spots"),
            ("output", "Write exposure as .png, .csv, .npy or into the map"),
            JSON,
        ],
    },
    Brief {
        command: "convert",
        flags: &[FILE, OUTPUT, ("format", "The format, where the extension does not tell"), WALL],
    },
    Brief {
        command: "book",
        flags: &[
            ("plan", "A TOML file that describes the book"),
            ("output", "The PDF to write"),
            ("ages", "3-5, 6-8, 9-12 or adult"),
            ("topic", "ocean, space, farm, dinosaurs, halloween, ..."),
            ("color", "Pages in colour, in place of line art"),
            ("puzzle", "sequence, sums, keys, ice, ..., or none"),
            ("count", "How many mazes [default: 20]"),
            ("difficulty", "From 1 to 10 [default: 2..7]"),
            ("title", "On the title page and the cover"),
            ("names", "A sheet for each child, with the name in the maze"),
            ("paper", "a4, letter, 6x9, 8.5x11, ... [default: a4]"),
            ("cover", "Also write the wrap-around cover"),
            ("kdp", "Follow Amazon KDP's rules"),
        ],
    },
    Brief {
        command: "dataset",
        flags: &[
            ("output", "The .npz, .jsonl, .csv or .tokens file to write"),
            ("count", "How many mazes [default: 1000]"),
            ("size", "WxH cells, or a list of sizes"),
            ("algorithm", "wilson, backtracker, ..., or a list"),
            MAP,
            ("ends", "corners, random, longest, ..."),
            ("steps", "Only routes of so many steps, such as 40..60"),
            ("unique", "Pass over mazes that have come up before"),
            ("split", "Train, validation and test, such as 80,10,10"),
            ("pictures", "Add RGB inputs and targets"),
            SEED,
        ],
    },
];

/// The lines of a command's own examples that are kept.
const EXAMPLES: usize = 2;
const COLUMNS: usize = 80;

/// `cli` with only the briefs for its help.
pub fn of(cli: Command) -> Command {
    let cli = cli
        .about("Make, solve, measure and print mazes, and block sight lines")
        .help_template("{about}\n{usage-heading} {usage}\n\n{subcommands}{after-help}")
        .after_help("Examples:\n  hedgerow generate --solve\n  hedgerow book -o book.pdf\n\nThe flags of each: hedgerow COMMAND -h");
    cli.mut_subcommands(|command| match BRIEFS.iter().find(|brief| brief.command == command.get_name()) {
        Some(brief) => brief.shorten(command),
        None => command,
    })
}

impl Brief {
    fn shorten(&self, command: Command) -> Command {
        let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = after.lines().skip_while(|line| *line != "Examples:").filter(|line| line.len() <= COLUMNS);
        let examples = examples.take(1 + EXAMPLES).collect::<Vec<_>>().join("\n");
        let positionals = if command.get_positionals().next().is_some() { "{positionals}\n" } else { "" };
        command
            .help_template(["{about}\n{usage-heading} {usage}\n\n", positionals, "{options}{after-help}"].concat())
            .after_help(format!("{examples}\n\nEvery flag and choice: hedgerow {} --help", self.command))
            .mut_args(|flag| self.reworded(flag))
    }

    fn reworded(&self, flag: Arg) -> Arg {
        match self.flags.iter().position(|shown| flag.get_id() == shown.0) {
            Some(place) => {
                let has_values = flag.get_action().takes_values();
                flag.help(self.flags[place].1).display_order(place).hide_possible_values(has_values)
            }
            None => flag.hide(true),
        }
    }
}
