//! The options of a maze.

use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    generate::{Algorithm, Method, ends::Ends},
};

pub(crate) const DEFAULT_STROKE: u32 = 5;
pub(crate) const DEFAULT_NEWEST: u32 = 50;

/// All that a recipe holds besides its grid and its seed. `None` is the default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub algorithm: Option<Algorithm>,
    pub stroke: Option<u32>,
    pub newest: Option<u32>,
    pub braid: Option<u32>,
    pub rooms: Option<u32>,
    pub ends: Option<Ends>,
    pub start: Option<Pos>,
    pub goal: Option<Pos>,
    pub watchers: Option<u32>,
    pub targets: Option<u32>,
}

impl Options {
    /// The algorithm that was chosen, outright or through a setting that only it has.
    pub(crate) fn chosen_algorithm(&self) -> Option<Algorithm> {
        self.algorithm.or(self.stroke.map(|_| Algorithm::WallGrowth)).or(self.newest.map(|_| Algorithm::GrowingTree))
    }

    pub(crate) fn method(&self) -> Method {
        Method {
            algorithm: self.chosen_algorithm().unwrap_or_default(),
            stroke: self.stroke.unwrap_or(DEFAULT_STROKE),
            newest: self.newest.unwrap_or(DEFAULT_NEWEST),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Method { algorithm, stroke, newest } = self.method();
        let settings =
            [("stroke", self.stroke, Algorithm::WallGrowth), ("newest", self.newest, Algorithm::GrowingTree)];
        for (name, value, owner) in settings {
            if value.is_some() && algorithm != owner {
                return Err(Error::usage(format!("{name} is a setting of {owner}, not of {algorithm}"))
                    .hint(name, "drop it")
                    .hint("algorithm", "change the algorithm"));
            }
        }
        for (name, percent) in [("newest", newest), ("braid", self.braid.unwrap_or(0))] {
            if percent > 100 {
                return Err(
                    Error::usage(format!("{name} is a percentage, which {percent} is not")).hint(name, "give 0 to 100")
                );
            }
        }
        if stroke == 0 {
            return Err(Error::usage("a stroke of 0 walls grows nothing").hint("stroke", "give 1 or more"));
        }
        Ok(())
    }
}
