//! `hedgerow generate`

use hedgerow::{Document, Drawing, Recipe, Result, Search, Size};

use super::Answer;
use crate::{
    maze_flags::{MAZE_FLAGS, MazeFlags},
    output::Output,
    terminal::Terminal,
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// WxH cells, or N for a square or for N rings [default: fits an 80x24 terminal]
    #[arg(allow_negative_numbers = true)]
    size: Option<Size>,

    #[command(flatten)]
    maze: MazeFlags,

    /// Make the maze of a printed recipe again. @FILE takes it from a file
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["size", MAZE_FLAGS], help_heading = "Maze")]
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
    hedgerow generate --text Ada --start-picture mouse --goal-picture cheese -o ada.pdf
hedgerow generate 24x16 --rooms 6 --braid 50 -o level.tmx
  hedgerow generate --recipe square:30x20:wilson:seed=7";

impl Args {
    pub fn run(&self, terminal: &Terminal) -> Result<Answer> {
        let control = terminal.control();
        let format = self.output.check(false)?;
        let recipe: Recipe = match &self.recipe {
            Some(text) => crate::args::recipe(text)?,
            None => self.maze.request(self.size)?.resolve_with(control)?,
        };
        if let Some(format) = format {
            format.check_recipe(&recipe, &self.output.style()?)?;
        }
        let document = Document::generate(&recipe, control)?;
        terminal.tell_notes(&document);
        let subject = document.subject();
        let route = if self.solve { Search::new().solve_with(subject, control)?.into_route() } else { None };
        if self.solve && route.is_none() {
            terminal.note("watchers block every route; add --braid or --rooms, or ask for fewer");
        }
        self.output.write(Drawing::of(subject).route(route.as_ref()), false, terminal)?;
        terminal.say(format_args!("recipe: {recipe}"));
        if let Some(route) = &route {
            terminal.say(super::solve::summary(route));
        }
        Ok(Answer::Yes)
    }
}
