//! The flags that say what maze to make.

use std::path::PathBuf;

use hedgerow::{Algorithm, Difficulty, Ends, GridKind, Mask, Pos, Request, Result, Shape, Size};

use crate::args::choice;

#[derive(clap::Args)]
#[command(next_help_heading = "Maze")]
pub struct MazeFlags {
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

    /// How the passages are made [default: wall-growth]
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
    pub fn request(&self, size: Option<Size>) -> Result<Request> {
        Ok(Request::new()
            .grid(self.grid)
            .size(size)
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
