//! Scattering watchers and targets over a square maze that has been expanded to tiles.
//!
//! Pieces stand on cells, with a free cell between any two and round the ends. Two in three go in
//! rooms if they can, where there is something to see. A route cannot cross a watcher, so watchers
//! go where they part no floor for as long as there are such cells.

use super::Recipe;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        pos::Pos,
        rng::{Rng, Stream},
    },
    graph::{Graph, Places},
    model::{
        map::{Map, Piece},
        maze::Maze,
    },
    sight::open::WallComponents,
};

impl Recipe {
    /// Whether the recipe has watchers or targets, which only
    /// [`generate_map`](Self::generate_map) places.
    pub fn has_pieces(&self) -> bool {
        self.options.watchers() > 0 || self.options.targets() > 0
    }

    pub(crate) fn scatter(&self, map: &mut Map, control: &Control) -> Result<()> {
        let (frame, mut rng) = (map.frame.clone(), Rng::new(self.seed, Stream::Pieces));
        let mut cells = memory::collect(self.grid.cells().map(|cell| Pos::new(2 * cell.x + 1, 2 * cell.y + 1)))?;
        (0..cells.len()).for_each(|i| _ = rng.draw(&mut cells, i));
        let mut taken = Bits::new(frame.span())?;
        let take = |taken: &mut Bits, pos: Pos| {
            let around = |at: u32| [at.wrapping_sub(2), at, at + 2];
            let tiles = around(pos.y).into_iter().flat_map(|y| around(pos.x).map(|x| Pos::new(x, y)));
            tiles.filter_map(|pos| frame.node(pos)).for_each(|node| taken.set(node));
        };
        map.start.iter().chain(&map.goals).for_each(|&end| take(&mut taken, end));

        let (mut masses, mut meter) =
            (WallComponents::new(&frame, &map.floor)?, control.meter("Scattering", cells.len()));
        let wanted = [self.options.watchers(), self.options.targets()];
        let mut left = wanted;
        // The kind of piece, whether it must stand in a room, and whether it may part the floor.
        for (kind, in_room, may_part) in
            [(0, true, false), (0, false, false), (0, false, true), (1, true, true), (1, false, true)]
        {
            for &pos in &cells {
                meter.tick()?;
                let node = map.node(pos);
                let posts = [node - frame.stride(), node + frame.stride()].map(|beside| [beside - 1, beside + 1]);
                let suits = !in_room
                    || left[kind] > wanted[kind] / 3 && posts.as_flattened().iter().any(|&post| map.floor.get(post));
                if left[kind] > 0 && suits && !taken.get(node) && (may_part || !masses.would_part(node)) {
                    map.set_piece(pos, Some([Piece::Watcher, Piece::Target][kind]))?;
                    masses.build(node);
                    take(&mut taken, pos);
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

impl Recipe {
    /// Makes the maze, expands it [to tiles](Maze::to_map), and scatters the watchers and targets.
    pub fn generate_map(&self) -> Result<Map> {
        self.generate_map_with(&Control::new())
    }

    /// Like [`generate_map`](Self::generate_map), with progress and cancellation.
    pub fn generate_map_with(&self, control: &Control) -> Result<Map> {
        self.map_of(&self.generate_unlabelled(control)?, control)
    }

    /// The map of this recipe's own maze.
    pub(crate) fn map_of(&self, maze: &Maze, control: &Control) -> Result<Map> {
        let mut map = maze.to_map()?;
        if self.has_pieces() {
            self.scatter(&mut map, control)?;
        }
        Ok(map)
    }
}
