//! What a recipe holds besides its grid and its seed, as the table lists it.

use std::ops::RangeInclusive;

use super::table::with_option_table;
use crate::{
    analyze::difficulty::Difficulty,
    base::{
        endless_pos::EndlessPos,
        error::{Error, Result},
        limits,
        pos::Pos,
    },
    generate::{Algorithm, Method, ends::Ends, maps::MapKind},
    grid::mask::Mask,
    model::rule::PuzzleKind,
    puzzle::{labels::Labels, questions::Sums},
};

macro_rules! declare_options {
    (
        request $request:tt
        recipe {
            $($(#[$doc:meta])* $name:ident: $type:ty {
                $(default: $default:expr,)? $(range: $range:expr,)? $(only_for: $owner:ident,)?
                $(key: $key:literal,)? $(choices: $choices:ty,)? $(short: $short:literal,)? value: $value:literal, help: $help:literal
            })+
        }
    ) => {
        /// `None` is the default, which the method of the same name fills in.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Options {
            $(pub $name: Option<$type>,)+
            /// The level that the search for a puzzle on squares aims at.
            pub level: Option<Difficulty>,
            /// Those that make chunks. They have no part in the maze.
            pub threads: Option<u32>,
        }

        impl Options {
            $($(
                pub fn $name(&self) -> $type {
                    self.$name.unwrap_or($default)
                }
            )?)+

            /// The algorithm that was chosen, outright or through a setting that only it has.
            pub fn chosen_algorithm(&self) -> Option<Algorithm> {
                self.algorithm $($(.or(self.$name.as_ref().map(|_| Algorithm::$owner)))?)+
            }

            pub fn check(&self) -> Result<()> {
                $(
                    $(check_owner(stringify!($name), self.$name.as_ref().map(|_| Algorithm::$owner), self.method().algorithm)?;)?
                    $(check_range(stringify!($name), self.$name, $range)?;)?
                )+
                if self.map.is_none() && self.density.is_some() {
                    return Err(Error::usage("density is a setting of scattered walls")
                        .hint("map=scatter", "make those")
                        .hint("density", "drop it"));
                }
                if self.map.is_none() && self.patrols() > 0 {
                    return Err(Error::usage("patrols need room to be passed").hint("map=dungeon", "make a map"));
                }
                self.check_floor_settings().and_then(|()| self.check_puzzle_settings())
            }
        }
    };
}
with_option_table!(declare_options);

/// Declares the setters that a recipe and a request share, for a type with a field `options`.
macro_rules! option_setters {
    (request $request:tt recipe { $($(#[$doc:meta])* $name:ident: $type:ty { $($columns:tt)* })+ }) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self, $name: impl Into<Option<$type>>) -> Self {
                self.options.$name = $name.into();
                self
            }
        )+
    };
}
pub(crate) use option_setters;

impl Options {
    pub fn method(&self) -> Method {
        let usual = if self.puzzle_kind().is_some() { Algorithm::Designed } else { self.algorithm() };
        Method { algorithm: self.chosen_algorithm().unwrap_or(usual), stroke: self.stroke(), newest: self.newest() }
    }

    /// The puzzle that was chosen, outright or through a setting that only it has.
    pub fn puzzle_kind(&self) -> Option<PuzzleKind> {
        let implied =
            self.labels.as_ref().map(|_| PuzzleKind::Sequence).or(self.sums.as_ref().map(|_| PuzzleKind::Sums));
        self.puzzle.or(implied)
    }

    /// The size of the chunks, if the maze is made in chunks.
    pub fn chunk_size(&self) -> Option<u32> {
        /// A window of 100x100 then needs about nine chunks.
        const OF_A_WINDOW: u32 = 64;
        self.chunk.or(self.window.map(|_| OF_A_WINDOW))
    }

    fn check_floor_settings(&self) -> Result<()> {
        match (self.floors(), self.floor) {
            (1, _) if self.stairs.is_some() => Err(Error::usage("stairs need floors to join")
                .hint("floors", "ask for two or more")
                .hint("stairs", "drop them")),
            (_, Some(_)) if self.map.is_none() => Err(Error::usage("only a dungeon has a map for each floor")
                .hint("floor", "drop the floor")
                .hint("floors", "stack a maze")),
            (floors, Some(floor)) if floor > floors => {
                Err(Error::usage(format!("there is no floor {floor} of {floors}"))
                    .hint("floors", "ask for more floors"))
            }
            _ => Ok(()),
        }
    }

    fn check_puzzle_settings(&self) -> Result<()> {
        use PuzzleKind::*;
        let owned: [(_, _, &[_], _); 4] = [
            ("labels", self.labels.is_some(), &[Sequence], "the puzzle sequence"),
            ("sums", self.sums.is_some(), &[Sums], "the puzzle sums"),
            ("items", self.items.is_some(), &[Collect, Keys, Sums], "the puzzles collect, keys and sums"),
            ("difficulty", self.level.is_some(), &[NoLeftTurn, Ice, Jump], "the recipes of no-left-turn, ice and jump"),
        ];
        for (name, is_set, kinds, owners) in owned {
            if is_set && self.puzzle_kind().is_none_or(|kind| !kinds.contains(&kind)) {
                return Err(Error::usage(format!("{name} is a setting of {owners}"))
                    .hint(name, "drop it")
                    .hint("puzzle", "choose such a puzzle"));
            }
        }
        if self.puzzle_kind() != Some(Sums) && self.items.is_some_and(|items| u64::from(items) > limits::ITEMS) {
            return Err(Error::limit(format!("a puzzle is limited to {} items or keys", limits::ITEMS))
                .hint("items", "ask for fewer"));
        }
        Ok(())
    }
}

/// `owner` is the algorithm that an option belongs to, if the option is set.
fn check_owner(name: &'static str, owner: Option<Algorithm>, algorithm: Algorithm) -> Result<()> {
    match owner {
        Some(owner) if owner != algorithm => {
            Err(Error::usage(format!("{name} is a setting of {owner}, not of {algorithm}"))
                .hint(name, "drop it")
                .hint("algorithm", "change the algorithm"))
        }
        _ => Ok(()),
    }
}

fn check_range(name: &'static str, value: Option<u32>, range: RangeInclusive<u32>) -> Result<()> {
    let Some(value) = value.filter(|value| !range.contains(value)) else { return Ok(()) };
    let allowed = match range.into_inner() {
        (least, u32::MAX) => format!("at least {least}"),
        (least, most) => format!("from {least} to {most}"),
    };
    Err(Error::usage(format!("{name} is {allowed}, not {value}")).hint(name, "change it"))
}
