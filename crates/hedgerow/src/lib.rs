//! Hedgerow makes, solves, measures and prints mazes, and places the fewest obstacles that block
//! every sight line on a map.
//!
//! ```
//! use hedgerow::{Algorithm, Drawing, Grid, Map, Recipe, Shield};
//!
//! let maze = Recipe::new(Grid::hex(40, 30)?).algorithm(Algorithm::Wilson).seed(42).generate()?;
//! let route = maze.solve()?; // None: there is no way through
//! let mut svg = Vec::new();
//! Drawing::of(&maze).route(route.as_ref()).write_svg(&mut svg)?;
//!
//! let room = Map::read("T..S\n....\nS..T")?;
//! assert_eq!(Shield::new().solve(&room)?.count(), Some(4));
//! # Ok::<(), hedgerow::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | make a maze | [`Recipe`], or [`Request`] to leave size, seed or algorithm open |
//! | make a puzzle | [`Request::puzzle`] |
//! | read a file | [`Reader`] |
//! | find a route | [`Maze::solve`], [`Map::solve`], [`Search`] |
//! | build, edit or walk in a game | [`Maze::from_walls`], [`Map::step`], [`Search::distances`], [`Map::seen_from`] |
//! | judge a proposed route | [`Check`] |
//! | measure | [`Analysis`] |
//! | block sight lines | [`Shield`] |
//! | sneak past patrols | [`Shield::timed_route`], [`Shield::exposure`] |
//! | place watchers | [`Guard`] |
//! | write any format | [`Drawing`] |
//! | print a book | `Book` |
//! | make mazes in bulk | [`Dataset`] |
//! | watch or stop long work | [`Control`] |
//!
//! A position is `x,y` from 0 at the top left.
//!
//! # Features
//!
//! All are on by default. With none, the library still does mazes, maps, cover, routes in time, text and SVG.
//!
//! | Feature | Adds | Needs |
//! |---|---|---|
//! | `png` | writing `png` and `pixels` | |
//! | `gif` | writing `gif` | `png` |
//! | `pdf` | writing `pdf` | |
//! | `solid` | writing `cut` and `stl` | |
//! | `pictures` | reading mazes, masks and drawn answers from pictures, and the maps of ROS; portraits | `png` |
//! | `pdf-pages` | reading the pages of a PDF | `pictures` |
//! | `svg` | reading SVG, and pictures of your own at the ends of a maze | `art`, `pdf`, `pictures` |
//! | `tiled` | the maps of Tiled and LDtk | `png` |
//! | `xlsx` | reading workbooks | |
//! | `encodings` | reading text that is not UTF-8 | |
//! | `art` | fonts and emoji: words, topics, pictures, most shapes, and drawings of floors and surfaces | `png` |
//! | `puzzles` | lessons, and mazes with rules | `art` |
//! | `book` | books, and sheets of paper | `art`, `pdf`, `puzzles` |
//! | `save` | replacing files whole or not at all | |
//! | `dataset` | data sets as files, and their prompts | `save` |
//! | `threads` | all cores for books, data sets and chunks | |
//! | `guards` | placing watchers, and plans that leave some targets in sight | |
//! | `milp` | proofs by integer programming, where the quick bounds leave a gap | |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analyze;
mod art;
mod base;
#[cfg(feature = "book")]
mod book;
mod check;
mod dataset;
mod draw;
mod env;
mod format;
mod generate;
mod graph;
mod grid;
mod model;
#[doc(hidden)]
pub mod ops;
mod puzzle;
mod raster;
mod recipe;
mod sight;
mod solve;
#[cfg(feature = "pictures")]
mod vision;

#[cfg(feature = "pictures")]
pub use vision::stage::PictureStage;

/// The Rust in the manual is run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Manual;

pub use analyze::{Analysis, difficulty::Difficulty, report::Report};
pub use base::{
    control::{Control, Progress},
    endless_pos::EndlessPos,
    error::{Error, ErrorKind, Result},
    hint::{Hint, Message},
    language::Language,
    limits,
    pos::{Pos, Size},
};
#[cfg(feature = "book")]
pub use book::{
    Answers, Book,
    ages::Ages,
    contents::{Contents, Puzzle},
    cover_layout::CoverLayout,
    kdp::Stock,
    paper::Paper,
    section::{Levels, Outline, Section},
    typeset::poster::Poster,
    words::Word,
};
pub use check::{
    Check,
    verdict::{Convention, DrawnLine, Fault, FaultKind, Verdict},
};
#[cfg(feature = "dataset")]
pub use dataset::files::DatasetFormat;
#[cfg(feature = "dataset")]
pub use dataset::prompts::Prompts;
pub use dataset::{Dataset, batch::Batch, labels::ExtraLabel, palette::Palette, split::Split, steps::Steps};
pub use draw::{
    color::Color,
    photograph::Photograph,
    picture::Picture,
    style::{Length, Style, StyleKind, Theme},
    topic::{Topic, story::Story},
};
pub use format::{
    Format,
    context::Purpose,
    dialects::movingai::{Scenario, ScenarioRow},
    document::Document,
    drawing::Drawing,
    reader::Reader,
};
pub use generate::{Algorithm, ends::Ends, maps::MapKind};
pub use grid::{Grid, kinds::GridKind, mask::Mask, shape::Shape};
pub use model::{
    costs::Costs,
    map::{
        Map, Moves, Piece, Terrain,
        gaze::{Facing, Gaze},
        rules::Sight,
        timing::Timing,
    },
    maze::Maze,
    route::{Route, Unit},
    rule::PuzzleKind,
    side::Side,
    subject::Subject,
};
pub use puzzle::{labels::Labels, questions::Sums};
pub use recipe::{
    Recipe,
    endless::Endless,
    growth::Growth,
    maze_option::{MazeOption, OptionKind},
    request::Request,
};
pub use sight::{
    Shield,
    eyesight::SightLine,
    guard::{
        plan::GuardPlan,
        rules::{Guard, GuardPlaces, Watch},
    },
    plan::{Plan, Status},
    timed::{exposure::Exposure, route::TimedRoute},
};
pub use solve::{Outcome, Search, Solver, gait::CornerCutting, walker::Walker};
