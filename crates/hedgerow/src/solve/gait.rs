//! How a walker gets about, where that is not as the map says.

use crate::{
    base::{
        error::{Error, Result},
        limits,
        names::named_enum,
        pos::Pos,
    },
    model::{map::Moves, subject::Subject},
};

named_enum! {
    /// When a diagonal step may pass a tile that is not free.
    #[derive(Default)]
    pub enum CornerCutting as "way of cutting corners" {
        /// Both tiles beside the step have to be free.
        #[default]
        Never = "never",
        /// One of them is enough.
        One = "one",
        /// It may even squeeze between two walls, as in tcod.
        Always = "always",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Gait {
    pub moves: Option<Moves>,
    pub corners: CornerCutting,
    pub size: u32,
    pub opens_doors: bool,
    pub blocked: Vec<Pos>,
}

impl Default for Gait {
    fn default() -> Self {
        Self { moves: None, corners: CornerCutting::Never, size: 1, opens_doors: false, blocked: Vec::new() }
    }
}

impl Gait {
    pub fn moves_on(&self, subject: Subject<'_>) -> Moves {
        self.moves.unwrap_or(subject.moves())
    }

    /// The setting of its first part that is not the default, but for the moves.
    pub fn first_setting(&self) -> Option<&'static str> {
        let parts = [
            (self.corners != CornerCutting::Never, "cut-corners"),
            (self.size != 1, "footprint"),
            (self.opens_doors, "opens-doors"),
            (!self.blocked.is_empty(), "blocked"),
        ];
        parts.into_iter().find_map(|(is_set, setting)| is_set.then_some(setting))
    }

    pub fn check(&self, subject: Subject<'_>) -> Result<()> {
        if !(1..=limits::WALKER).contains(&self.size) {
            return Err(Error::limit(format!("a walker is 1 to {} tiles wide, not {}", limits::WALKER, self.size))
                .see("footprint"));
        }
        let of_tiles = self.first_setting().filter(|&setting| setting != "blocked");
        match (subject, of_tiles.or((self.moves == Some(Moves::Eight)).then_some("moves"))) {
            (Subject::Maze(_), Some(setting)) => Err(Error::usage("this is a maze of cells, not a map")
                .advice("convert it to tiles")
                .hint(setting, "drop that")),
            _ if self.corners != CornerCutting::Never && self.moves_on(subject) == Moves::Four => {
                Err(Error::usage("only a diagonal step can cut a corner").hint("moves=8", "allow those"))
            }
            _ => Ok(()),
        }
    }
}
