//! The columns of the table of formats.

use std::{borrow::Cow, io::Write};

use super::{Format, context::Context, dialects::json::syntax::JsonText, text::Line};
use crate::{
    base::error::Result,
    draw::{Diagram, profile::Profile},
    model::{draft::Found, maze::Maze},
};

pub(crate) struct Row {
    /// The format that the row reads and writes. What is only recognised has none.
    pub format: Option<Format>,
    /// The other names under which it is tried. One with no row of its own is written by the first
    /// row that lists it.
    pub also: &'static [Format],
    pub extension: Option<&'static str>,
    pub reading: ReadFrom,
    /// Whether it is passed over when the user has chosen wall symbols, which says that the text is tiles.
    pub has_own_walls: bool,
    pub writing: Writing,
    /// Refuses what the format cannot hold for reasons of its own, without doing the work.
    pub check: fn(&Profile<'_>) -> Result<()>,
    pub is_binary: bool,
    pub holds: Holds,
}

impl Row {
    /// What a row has unless it says otherwise.
    pub const BLANK: Self = Self {
        format: None,
        also: &[],
        extension: None,
        reading: ReadFrom::None,
        has_own_walls: false,
        writing: Writing::None,
        check: |_| Ok(()),
        is_binary: false,
        holds: Holds::WALLS_ONLY,
    };

    pub fn answers_to(&self, name: Format) -> bool {
        self.format == Some(name) || self.also.contains(&name)
    }
}

type Read<T> = fn(&T, &mut Context<'_>) -> Result<Found>;

/// The form in which a dialect takes a file, with how it recognises one and how it reads one. A file
/// is brought into each form in turn, and only when no row of the forms before has taken it.
pub(crate) enum ReadFrom {
    None,
    Bytes(fn(&[u8]) -> bool, Read<[u8]>),
    /// Maze art in an encoding that only art is still found in. It goes on as [`Lines`](Self::Lines).
    #[cfg_attr(not(feature = "encodings"), expect(dead_code))]
    Encoded(fn(&[u8]) -> bool, fn(&[u8]) -> Cow<'_, str>),
    /// A workbook, whose sheet goes on as the text of a table.
    Workbook(fn(&[u8]) -> bool, fn(&[u8], &mut Context<'_>) -> Result<String>),
    /// The text, untouched.
    Markup(fn(&str) -> bool, Read<str>),
    Json(fn(&JsonText<'_>) -> bool, fn(&JsonText<'_>, &mut Context<'_>) -> Result<Found>),
    /// The text made plain, as lines.
    Lines(fn(&[Line<'_>]) -> bool, fn(&[Line<'_>], &mut Context<'_>) -> Result<Found>),
    /// The text made plain, whole.
    Plain(fn(&str) -> bool, Read<str>),
    /// The lines without titles, comments and legends.
    Art(fn(&[Line<'_>]) -> bool, fn(Vec<Line<'_>>, &mut Context<'_>) -> Result<Found>),
}

pub(crate) enum Writing {
    None,
    Any(fn(&Diagram<'_>, &mut dyn Write) -> Result<()>),
    /// Takes a maze. A map is first turned into the maze that it is the expansion of.
    Cells(fn(&Diagram<'_>, &Maze, &mut dyn Write) -> Result<()>),
    /// Links to the picture of a tileset, and takes the name of that file.
    Linked(fn(&Diagram<'_>, &str, &mut dyn Write) -> Result<()>),
}

/// A set of the things that a format can hold or show besides the walls of a square maze.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Holds(u32);

impl Holds {
    pub const WALLS_ONLY: Self = Self(0);
    pub const ANY_GRID: Self = Self(1);
    pub const ROUTE: Self = Self(1 << 1);
    /// Watchers, targets and obstacles.
    pub const PIECES: Self = Self(1 << 2);
    /// Cones, ranges, and facings that are no quarter turn.
    pub const GAZES: Self = Self(1 << 3);
    /// The colours of a terminal, and with them heat.
    pub const ANSI: Self = Self(1 << 4);
    /// Heat, themes, colours and sizes.
    pub const LOOK: Self = Self(1 << 5);
    /// The start and one goal.
    pub const ENDS: Self = Self(1 << 6);
    pub const GOALS: Self = Self(1 << 7);
    /// An end on the tile of another, or of a target.
    pub const SHARED_TILES: Self = Self(1 << 8);
    pub const DOORS: Self = Self(1 << 9);
    pub const RESERVED: Self = Self(1 << 10);
    pub const WATER: Self = Self(1 << 11);
    /// What a map that is read from it has. With both, the format says which.
    pub const FOUR_MOVES: Self = Self(1 << 12);
    pub const EIGHT_MOVES: Self = Self(1 << 13);
    /// The outer edge of a shaped maze, and the holes in it.
    pub const OUTLINE: Self = Self(1 << 14);
    pub const HOLES: Self = Self(1 << 15);
    /// Rows and columns of nothing but floor at the edge of a map.
    pub const FRAME: Self = Self(1 << 16);
    /// A map's only target, which a letter cannot tell from a start.
    pub const LONE_TARGET: Self = Self(1 << 17);
    /// The cell size and the wall width, and the heights of a solid.
    pub const SIZES: Self = Self(1 << 18);
    pub const HEIGHTS: Self = Self(1 << 19);
    pub const PATROLS: Self = Self(1 << 20);
    /// Tiles that stop steps but not sight, and the reverse.
    pub const OPACITY: Self = Self(1 << 21);
    /// The rooms and doorways of a dungeon.
    pub const ROOMS: Self = Self(1 << 22);
    /// The rule of a maze, and the locks of a dungeon.
    pub const PUZZLE: Self = Self(1 << 23);
    pub const LOCKS: Self = Self(1 << 24);
    /// The doors of a map, and the costs of its steps.
    pub const DOOR_TILES: Self = Self(1 << 25);
    pub const STEP_COSTS: Self = Self(1 << 26);
    /// All that there is to a maze or a map.
    pub const EVERYTHING: Self = Self(!(Self::ANSI.0 | Self::LOOK.0 | Self::SIZES.0 | Self::HEIGHTS.0));
    /// What art of lines or blocks has of a maze, and letters of a map.
    pub const ART: Self = Self::all(&[Self::ROUTE, Self::ANSI, Self::ENDS, Self::GOALS, Self::FOUR_MOVES]);

    pub const fn all(things: &[Self]) -> Self {
        match things {
            [] => Self::WALLS_ONLY,
            [first, rest @ ..] => Self(first.0 | Self::all(rest).0),
        }
    }

    pub fn has(self, thing: Self) -> bool {
        self.0 & thing.0 == thing.0
    }
}
