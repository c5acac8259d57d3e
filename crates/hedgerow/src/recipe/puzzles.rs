//! Making the puzzle of a recipe. A maze may not suit its rule, so others are tried, with seeds that follow from the first.

use super::{Recipe, options::Options};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        rng::{Rng, Stream, derived_seed},
    },
    generate::Algorithm,
    model::{map::Map, maze::Maze, rule::PuzzleKind},
    puzzle::{
        make::{self, PuzzleBrief, side_for},
        sums::MOST_ASKED,
    },
};

/// The tries for a kind on squares, each of which is a search, and for a dungeon.
const SEARCHES: u64 = 5;
const DUNGEONS: u64 = 8;
/// Another kind has tries of so many cells in all, within these bounds.
const CELLS_TRIED: u64 = 60_000;
const TRIES: (u64, u64) = (3, 80);
/// After so many tries, a route that is too short is made to wander as far as it can.
const USUAL_TRIES: u64 = 2;

/// The cells that a maze needs for each label, question and item, with their share of its wrong ways.
const CELLS_FOR_A_LABEL: u64 = 5;
const CELLS_FOR_A_QUESTION: u64 = 10;
const CELLS_FOR_AN_ITEM: u64 = 14;

impl Options {
    /// The cells in which the labels, the questions or the items that are asked for usually fit, if any are.
    pub(crate) fn cells_for_its_puzzle(&self) -> Option<u64> {
        let own_questions = self.sums.as_ref().and_then(|sums| sums.own_count()).filter(|&count| count <= MOST_ASKED);
        let (count, each) = match self.puzzle_kind()? {
            PuzzleKind::Sequence => (self.labels.as_ref()?.texts().len() as u64, CELLS_FOR_A_LABEL),
            PuzzleKind::Sums => {
                (self.items.map(u64::from).or(own_questions.map(|count| count as u64))?, CELLS_FOR_A_QUESTION)
            }
            _ => (self.items?.into(), CELLS_FOR_AN_ITEM),
        };
        Some((count + 1) * each)
    }
}

impl Recipe {
    fn seed_of_try(&self, number: u64) -> u64 {
        if number == 0 { self.seed } else { derived_seed(self.seed, number) }
    }

    pub(super) fn puzzle_maze(&self, kind: PuzzleKind, control: &Control) -> Result<Maze> {
        let (options, cells) = (&self.options, self.grid.cell_count());
        let tries = if kind.is_on_squares() { SEARCHES } else { (CELLS_TRIED / cells).clamp(TRIES.0, TRIES.1) };
        let of_its_size = (1..=10).rfind(|&level| u64::from(side_for(kind, level)).pow(2) <= cells).unwrap_or(1);
        let may_wind = options.method().algorithm == Algorithm::Designed && options.winding.is_none();
        let needs_length = matches!(kind, PuzzleKind::Sequence | PuzzleKind::Sums | PuzzleKind::Arrows);
        for number in 0..tries {
            let brief = PuzzleBrief {
                kind,
                labels: options.labels.as_ref(),
                sums: options.sums.as_ref(),
                count: options.items.map(|items| items as usize),
                level: options.level.map_or(of_its_size, |level| level.level()),
                is_level_fixed: options.level.is_some(),
                has_free_ends: options.start.is_none() && options.goal.is_none(),
                is_strict: number < tries / 2,
            };
            let winds = may_wind && needs_length && number >= USUAL_TRIES && number % 2 == 0;
            let plain = self.clone().seed(self.seed_of_try(number)).winding(options.winding.or(winds.then_some(100)));
            let rng = &mut Rng::new(plain.seed, Stream::Puzzle);
            if let Some(maze) = make::of_maze(plain.without_rule(control)?, &brief, rng, control)? {
                return Ok(maze);
            }
        }
        Err(self.out_of_reach(kind, of_its_size))
    }

    /// `dig` makes the dungeon of a seed.
    pub(super) fn locked_dungeon(&self, dig: impl Fn(u64) -> Result<Map>) -> Result<Map> {
        for seed in (0..DUNGEONS).map(|number| self.seed_of_try(number)) {
            let count = self.options.items.map(|items| items as usize);
            if let Some(map) = make::of_dungeon(&dig(seed)?, count, &mut Rng::new(seed, Stream::Puzzle))? {
                return Ok(map);
            }
        }
        Err(Error::usage("the dungeon has too few rooms for its locks")
            .hint("size", "make it larger")
            .hint("items", "ask for fewer keys"))
    }

    fn out_of_reach(&self, kind: PuzzleKind, level_of_its_size: u32) -> Error {
        let (options, cells) = (&self.options, self.grid.cell_count());
        let is_placed = options.start.is_some() || options.goal.is_some();
        let level = options.level.map_or(level_of_its_size, |level| level.level());
        let why = match (kind, options.cells_for_its_puzzle()) {
            (PuzzleKind::NoLeftTurn, _) if is_placed && level < make::FIRST_WITH_TRAPS => {
                return Error::usage(
                    "an easy puzzle with no left turns needs its own ends, or it would strand the solver",
                )
                .hint("start", "drop the ends")
                .hint("difficulty=5", "make it harder");
            }
            _ if kind.is_on_squares() => {
                let side = side_for(kind, level);
                format!(
                    "of level {level} could not be made in these {cells} cells; {side}x{side} with no outline will do"
                )
            }
            (_, Some(needed)) if needed > cells => {
                let side = (needed - 1).isqrt() + 1;
                format!(
                    "does not fit {cells} cells with all that is asked for; {needed} will do, such as {side}x{side}"
                )
            }
            _ if options.method().algorithm != Algorithm::Designed => {
                return Error::usage(format!(
                    "the routes of {} are too short for this {kind} puzzle",
                    options.method().algorithm
                ))
                .hint("algorithm", "drop the algorithm");
            }
            _ => format!("could not be made in these {cells} cells; a size that is left to be chosen will do"),
        };
        let error = Error::usage(format!("this {kind} puzzle {why}")).see("size");
        if options.items.is_some() { error.see("items") } else { error }
    }
}
