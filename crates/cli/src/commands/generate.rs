//! `hedgerow generate`

use std::path::PathBuf;

use hedgerow::{
    Algorithm, Difficulty, Drawing, Ends, GridKind, Mask, Pos, Recipe, Request, Result, Search, Shape, Size, Subject,
};

use super::Answer;
use crate::{
    args::choice,
    output::Output,
    terminal::{Terminal, counted},
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    maze: MazeFlags,

    /// Make the maze of a printed recipe again
    #[arg(long, value_name = "TEXT", conflicts_with = "MazeFlags", help_heading = "Maze")]
    recipe: Option<String>,

    /// Draw the route, and tell its steps
    #[arg(long, help_heading = "Writing")]
    solve: bool,

    #[command(flatten)]
    output: Output,
}

const EXAMPLES: &str = "\
Examples:
  hedgerow generate --solve
  hedgerow generate 40x30 --grid hex -a backtracker -o maze.svg
  hedgerow generate --shape heart --difficulty 5 -o heart.pdf
  hedgerow generate 24x16 --rooms 6 --braid 50 -o level.tmx
  hedgerow generate --recipe square:30x20:wilson:seed=7";

#[derive(clap::Args)]
#[command(next_help_heading = "Maze")]
struct MazeFlags {
    /// WxH cells, or N for a square or for N rings [default: fits an 80x24 terminal]
    #[arg(allow_negative_numbers = true, help_heading = None)]
    size: Option<Size>,

    /// The shape of the cells
    #[arg(short, long, value_parser = choice!(GridKind), default_value_t)]
    grid: GridKind,

    /// A built-in outline
    #[arg(long, value_name = "NAME", value_parser = choice!(Shape))]
    shape: Option<Shape>,

    /// An outline from a picture (dark or opaque is inside) or from text (# is inside)
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    mask: Option<PathBuf>,

    /// From 1 to 10. Chooses the size and the algorithm, unless they are given
    #[arg(short, long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,

    /// [default: wall-growth]
    #[arg(short, long, value_name = "NAME", value_parser = choice!(Algorithm))]
    algorithm: Option<Algorithm>,

    /// For wall-growth: the most walls in one stroke [default: 5]
    #[arg(long, value_name = "N")]
    stroke: Option<u32>,

    /// For growing-tree: how often it grows from its newest cell [default: 50]
    #[arg(long, value_name = "PERCENT")]
    newest: Option<u32>,

    /// Open this share of the dead ends into loops
    #[arg(long, value_name = "PERCENT")]
    braid: Option<u32>,

    /// Clear this many rooms in a square maze
    #[arg(long, value_name = "N")]
    rooms: Option<u32>,

    /// Where the start and the goal go [default: corners]
    #[arg(long, value_name = "WHERE", value_parser = choice!(Ends))]
    ends: Option<Ends>,

    /// The start's cell, from 0,0 at the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Pos>,

    /// The goal's cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    goal: Option<Pos>,

    /// Scatter this many watchers, and so make a map for shield
    #[arg(long, value_name = "N")]
    watchers: Option<u32>,

    /// Scatter this many targets
    #[arg(long, value_name = "N")]
    targets: Option<u32>,

    /// The same seed gives the same maze [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl MazeFlags {
    fn request(&self) -> Result<Request> {
        Ok(Request::new()
            .grid(self.grid)
            .size(self.size)
            .shape(self.shape)
            .mask(self.mask.as_ref().map(Mask::open).transpose()?)
            .difficulty(self.difficulty)
            .algorithm(self.algorithm)
            .stroke(self.stroke)
            .newest(self.newest)
            .braid(self.braid)
            .rooms(self.rooms)
            .ends(self.ends)
            .start(self.start)
            .goal(self.goal)
            .watchers(self.watchers)
            .targets(self.targets)
            .seed(self.seed))
    }
}

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let control = terminal.control();
        self.output.chosen_format(false)?;
        let recipe: Recipe = match &self.recipe {
            Some(text) => text.parse()?,
            None => self.maze.request()?.resolve_with(control)?,
        };
        if let dropped @ 1.. = recipe.grid().dropped_cells() {
            terminal.note(format_args!("dropped {} of stray specks from the mask", counted(dropped, "cell")));
        }
        let subject = match recipe.has_pieces() {
            true => Subject::Map(&recipe.generate_map_with(control)?),
            false => Subject::Maze(&recipe.generate_with(control)?),
        };
        let route = if self.solve { Search::new().solve_with(subject, control)?.into_route() } else { None };
        if self.solve && route.is_none() {
            terminal.note("watchers block every route; add --braid or --rooms, or ask for fewer");
        }
        self.output.write(Drawing::of(subject).route(route.as_ref()), subject, false, terminal)?;
        terminal.say(format_args!("recipe: {recipe}"));
        route.inspect(|route| terminal.say(super::solve::summary(route)));
        Ok(Answer::Yes)
    }
}
