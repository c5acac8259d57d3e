//! A number for each cell or tile, for games: how far it is, and whether it is seen.

use super::{caller::Caller, edit::Gazing, settings::parse::settings};
use crate::{
    base::{
        error::{Error, Result},
        pos::Pos,
    },
    model::{
        costs::Costs,
        map::{Map, rules::Sight},
        subject::Subject,
    },
    solve::Search,
};

settings! {
    pub struct DistanceField {
        sources: Option<Vec<Pos>> {}
        costs: Option<Costs> {}
    }
}

impl DistanceField {
    /// The default source is the start.
    pub fn run(self, subject: Subject<'_>, caller: &Caller<'_>) -> Result<Vec<f64>> {
        let sources = self.sources.or_else(|| Some(vec![subject.start()?]));
        let sources = sources.ok_or_else(|| Error::usage("the map has no start; give the sources"))?;
        Search::new().costs(self.costs).distances_with(subject, &sources, caller.control)
    }
}

settings! {
    pub struct Viewpoint {
        pos: Option<Pos> {}
        sight: Option<Sight> {}
        gaze: Gazing {}
    }
}

impl Viewpoint {
    /// Puts a 1 in `seen`, which has a byte for each tile, for each that is seen.
    pub fn run(&self, map: &Map, seen: &mut [u8]) -> Result<()> {
        let (pos, width) = (self.pos.unwrap_or_default(), map.width() as usize);
        let mark = |pos: Pos| seen[pos.y as usize * width + pos.x as usize] = 1;
        map.seen_from(pos, self.sight, self.gaze.gaze(), mark)
    }
}
