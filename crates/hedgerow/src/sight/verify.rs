//! Checking a plan and its proof by plain looking. Nothing here is shared with the solvers but
//! the map, so that a fault in them cannot hide itself.

use std::collections::BTreeSet;

use super::{Shield, SightLine, is_buildable};
use crate::{
    error::{Error, Result},
    map::{Map, Piece, Terrain},
    pos::Pos,
};

impl Shield {
    /// Checks that `obstacles` may all be built, and that with them no target is seen. The error
    /// names the first fault.
    pub fn verify_plan(&self, map: &Map, obstacles: &[Pos]) -> Result<()> {
        let mut built = BTreeSet::new();
        if let Some(pos) = obstacles.iter().find(|&&pos| !is_buildable(map, pos) || !built.insert(pos)) {
            return Err(Error::input(format!("no obstacle can be built at {pos}")));
        }
        for (watcher, _) in map.pieces().filter(|&(_, piece)| piece == Piece::Watcher) {
            for direction in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                // What lies beyond another watcher is that one's to see.
                let mut seen = ray(map, watcher, direction).take_while(|pos| !built.contains(pos));
                if let Some(target) =
                    seen.find(|&pos| map.piece(pos).is_some()).filter(|&pos| map.piece(pos) == Some(Piece::Target))
                {
                    return Err(Error::input(format!("the watcher at {watcher} sees the target at {target}")));
                }
            }
        }
        Ok(())
    }

    /// Checks that each line of `proof` is open on `map`, and that no two share a tile that can
    /// be built on. Every plan then needs at least as many obstacles as the proof has lines.
    pub fn verify_proof(&self, map: &Map, proof: &[SightLine]) -> Result<()> {
        let mut claimed = BTreeSet::new();
        for &SightLine { watcher, target } in proof {
            let direction = (target.x.cmp(&watcher.x) as i32, target.y.cmp(&watcher.y) as i32);
            let is_pair = map.piece(watcher) == Some(Piece::Watcher) && map.piece(target) == Some(Piece::Target);
            if !is_pair || direction.0 * direction.1 != 0 || !ray(map, watcher, direction).any(|pos| pos == target) {
                return Err(Error::input(format!("no watcher at {watcher} sees a target at {target}")));
            }
            let between = ray(map, watcher, direction).take_while(|&pos| pos != target);
            if let Some(pos) = between.filter(|&pos| is_buildable(map, pos)).find(|&pos| !claimed.insert(pos)) {
                return Err(Error::input(format!("one obstacle at {pos} would cut two lines of the proof")));
            }
        }
        Ok(())
    }
}

/// The tiles that can be seen from `from` in one direction.
fn ray(map: &Map, from: Pos, (dx, dy): (i32, i32)) -> impl Iterator<Item = Pos> {
    let onward = move |pos: &Pos| Some(Pos::new(pos.x.checked_add_signed(dx)?, pos.y.checked_add_signed(dy)?));
    std::iter::successors(onward(&from), onward)
        .take_while(|&pos| map.terrain(pos) != Terrain::Wall && map.piece(pos) != Some(Piece::Obstacle))
}
