//! Who walks: the settings that routes, distances and single steps share.

use super::settings::{describe::PACKAGES, parse::settings};
use crate::{
    base::pos::Pos,
    model::{costs::Costs, map::Moves},
    solve::{Search, gait::CornerCutting},
};

settings! {
    #[derive(Default)]
    pub struct Stepping under "Walker" {
        /// What a step onto each tile or cell costs, for the cheapest route. # or infinity forbids it
        costs: Option<Costs> { value("FILE") }
        /// 4, or 8 with diagonal steps
        moves: Option<Moves> { default("those of the map"), only(PACKAGES) }
        /// Let a diagonal step pass one wall, or always
        cut_corners: Option<CornerCutting> { value("WHEN"), default(CornerCutting::default()) }
        /// Walk with a body of NxN tiles, whose position is its top left tile
        footprint: Option<u32> { value("N"), default(1) }
        /// Walk through shut doors
        opens_doors: bool {}
        /// Take these positions for walls, but for the walker's own and its goal
        blocked: Vec<Pos> { value("X,Y"), repeated() }
    }
}

impl Stepping {
    pub(super) fn search(&self) -> Search {
        Search::new()
            .costs(self.costs.clone())
            .moves(self.moves)
            .cut_corners(self.cut_corners.unwrap_or_default())
            .footprint(self.footprint.unwrap_or(1))
            .opens_doors(self.opens_doors)
            .blocked(self.blocked.iter().copied())
    }
}
