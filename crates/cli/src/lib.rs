//! The `hedgerow` command. It converts arguments and prints; the library does the work.

mod args;
mod commands;
mod maze_flags;
mod out_of_memory;
mod output;
mod terminal;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};
use hedgerow::{ErrorKind, Result};

use crate::{
    commands::{Answer, analyze, book, convert, dataset, generate, shield, solve},
    terminal::Terminal,
};

/// Make, solve, measure and print mazes, and block sight lines with the fewest obstacles.
#[derive(Parser)]
#[command(name = "hedgerow", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Exit status: 0 done, 1 the answer is no, 2 bad input or usage.

Examples:
  hedgerow generate --solve
  hedgerow generate --grid circle --difficulty 5 -o maze.pdf
  hedgerow solve scan.jpg -o solved.png
  hedgerow shield room.txt";

#[derive(Subcommand)]
enum Command {
    /// Make a maze
    Generate(generate::Args),
    /// Find the way through a maze or a map
    Solve(solve::Args),
    /// Block every sight line with the fewest obstacles
    Shield(shield::Args),
    /// Check and measure a maze or a map
    Analyze(analyze::Args),
    /// Redraw or rewrite a maze or a map in another format
    Convert(convert::Args),
    /// Make a book of mazes as a PDF
    Book(book::Args),
    /// Make many solved mazes, as arrays or as lines of JSON
    Dataset(dataset::Args),
}

fn run(command: &Command, terminal: &Terminal) -> Result<Answer> {
    match command {
        Command::Generate(args) => args.run(terminal),
        Command::Solve(args) => args.run(terminal),
        Command::Shield(args) => args.run(terminal),
        Command::Analyze(args) => args.run(terminal),
        Command::Convert(args) => args.run(terminal),
        Command::Book(args) => args.run(terminal),
        Command::Dataset(args) => args.run(terminal),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let terminal = Terminal::new();
    let result = run(&cli.command, &terminal);
    terminal.clear_bar();
    ExitCode::from(match result {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Err(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe) => 0,
        Err(error) if error.kind() == ErrorKind::Cancelled => 130,
        Err(error) => {
            terminal.error(&error);
            2
        }
    })
}
