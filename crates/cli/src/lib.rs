//! The `hedgerow` command. It converts arguments and prints; the library does the work.
//!
//! This is a library only so that the Python package can install the same command.

mod brief;
mod commands;
mod flags;
mod invocation;
#[cfg(feature = "play")]
mod play;
mod terminal;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

use clap::{Arg, ArgMatches, Command};
use hedgerow::{
    ErrorKind, Result,
    ops::{Caller, Front},
};

use crate::{
    invocation::{Answer, Invocation, Verb},
    terminal::Terminal,
};

const EXAMPLES: &str = "\
Exit status: 0 done, 1 the answer is no, 2 bad input or usage.

Examples:
  hedgerow generate --solve
  hedgerow generate --grid circle --difficulty 5 -o maze.pdf
  hedgerow solve scan.jpg -o solved.png
  hedgerow shield room.txt
  hedgerow book -o book.pdf";

fn definition() -> Command {
    Command::new("hedgerow")
        .bin_name("hedgerow")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Make, solve, measure and print mazes, and block sight lines with the fewest obstacles")
        .after_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands::ALL.iter().map(Verb::definition))
}

fn run(verb: &Verb, matches: &ArgMatches, terminal: &Terminal) -> Result<Answer> {
    let caller = Caller {
        front: Front::Command,
        control: terminal.control(),
        folder: Some(Path::new("")),
        sink: Terminal::sink(),
        fresh_seed: None,
        has_fuller_build: false,
        spell: flags::spelt,
        tell: &|note| terminal.note(terminal.worded(&note)),
    };
    let answer = Invocation { verb, matches, terminal, caller, definition }.run()?;
    io::stdout().flush()?;
    Ok(answer)
}

/// Runs the command line `arguments`, of which the first is the name, and returns the exit status.
#[doc(hidden)]
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let wants_brief = arguments.iter().any(|argument| argument == "-h");
    let mut cli = if wants_brief { brief::of(definition()) } else { definition() };
    let matches = match cli.try_get_matches_from_mut(arguments) {
        Ok(matches) => matches,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let (name, matches) = matches.subcommand().expect("a command is required");
    let verb = commands::ALL.iter().find(|verb| verb.name == name).expect("each command has its verb");
    let flags = cli.find_subcommand(name).into_iter().flat_map(Command::get_arguments).filter_map(Arg::get_long);
    let terminal = Terminal::new(flags.map(Into::into).collect());
    let result = run(verb, matches, &terminal);
    terminal.clear_bar();
    match result {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Err(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe) => 0,
        Err(error) if error.kind() == ErrorKind::Cancelled => 130,
        Err(error) => {
            terminal.error(&error);
            2
        }
    }
}
