//! Scattering watchers and targets over a map, or a square maze that has been expanded to one.
//!
//! Pieces keep three tiles from one another and from the ends, and in a maze they stand on cells.
//! Two in three go in rooms if they can, where there is something to see. A route cannot cross a watcher, so watchers
//! go where they part no floor.

use super::Recipe;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        pos::Pos,
        rng::{Rng, Stream},
    },
    graph::Graph,
    model::map::{Map, Piece, Terrain},
    sight::open::WallComponents,
};

/// The places are gone through once for each of these.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    InRooms,
    Anywhere,
    /// In a maze watchers may now part the floor, and on a map of a kind pieces may stand closer.
    Crowded,
}

const PASSES: [Pass; 3] = [Pass::InRooms, Pass::Anywhere, Pass::Crowded];

impl Recipe {
    /// Whether the recipe has watchers or targets, which only
    /// [`generate_map`](Self::generate_map) places.
    pub fn has_pieces(&self) -> bool {
        self.options.watchers() > 0 || self.options.targets() > 0 || self.options.patrols() > 0
    }

    /// `places` are the tiles on which they may stand.
    pub(super) fn scatter(&self, map: &mut Map, mut places: Vec<Pos>, control: &Control) -> Result<()> {
        let (frame, mut rng) = (map.frame.clone(), Rng::new(self.seed, Stream::Pieces));
        rng.shuffle(&mut places);
        // The tiles within two of a piece or an end; and the ends with the tiles next to a piece.
        let mut taken = [Bits::new(frame.span())?, Bits::new(frame.span())?];
        let take = |taken: &mut [Bits; 2], pos: Pos, closest: u32| {
            for (tiles, reach) in taken.iter_mut().zip([2, closest]) {
                frame.rows_round(pos, reach).for_each(|row| tiles.fill(row, u64::MAX));
            }
        };
        map.start.iter().chain(&map.goals).for_each(|&end| take(&mut taken, end, 0));

        let (mut masses, mut meter) =
            (WallComponents::new(&frame, &map.floor)?, control.meter("Scattering", places.len()));
        let wanted = [self.options.watchers(), self.options.targets()];
        let mut left = wanted;
        let is_maze = self.options.map.is_none();
        for (kind, pass) in [0, 1].into_iter().flat_map(|kind| PASSES.map(|pass| (kind, pass))) {
            let (in_room, is_last) = (pass == Pass::InRooms, pass == Pass::Crowded);
            let (enough, may_part) = (if in_room { wanted[kind] / 3 } else { 0 }, kind == 1 || is_last && is_maze);
            for &pos in &places {
                if left[kind] <= enough {
                    break;
                }
                meter.tick()?;
                let node = map.node(pos);
                let is_open = |way| map.terrain(pos.moved(way)) == Terrain::Floor;
                if !taken[usize::from(is_last && !is_maze)].get(node)
                    && (!in_room || [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().any(is_open))
                    && (may_part || !masses.would_part(node))
                {
                    map.set_piece(pos, Some([Piece::Watcher, Piece::Target][kind]))?;
                    masses.build(node);
                    take(&mut taken, pos, 1);
                    left[kind] -= 1;
                }
            }
        }
        if left != [0, 0] {
            let placed = u64::from(wanted[0] - left[0]) + u64::from(wanted[1] - left[1]);
            return Err(Error::usage(format!(
                "only {placed} watchers and targets fit; ask for fewer, or a larger size"
            )));
        }
        Ok(())
    }
}
