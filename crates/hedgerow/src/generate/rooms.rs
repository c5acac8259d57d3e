//! Rooms: rectangles with their inner walls taken out. Nothing is built, so all that was
//! connected stays connected. Rooms keep a cell apart, so that each can be told from the next.

use super::carver::Carved;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        rng::{Rng, Stream},
    },
    graph::{Cells, Places},
    grid::square::{EAST, SOUTH, Square},
};

const LEAST_SIDE: usize = 2;
const LONGEST_SIDE: usize = 8;
const TRIES: usize = 60;

#[derive(Clone, Copy)]
struct Room {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Room {
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.y + self.height).flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }

    fn fits(self, grid: &Square, taken: &Bits) -> bool {
        self.places().all(|(x, y)| x < grid.width && y < grid.height && !taken.get(grid.at(x, y)))
    }

    fn clear(self, grid: &Square, open: &mut Bits, taken: &mut Bits) {
        for (x, y) in self.places() {
            for (side, is_inner) in [(EAST, x + 1 < self.x + self.width), (SOUTH, y + 1 < self.y + self.height)] {
                if is_inner {
                    open.set(grid.edge(grid.at(x, y), side));
                }
            }
        }
        let (x, y) = (self.x.saturating_sub(1), self.y.saturating_sub(1));
        let margin = Self { x, y, width: self.x + self.width + 1 - x, height: self.y + self.height + 1 - y };
        margin.places().for_each(|(x, y)| taken.set(grid.at(x, y)));
    }
}

pub(crate) fn clear(grid: &Square, carved: &mut Carved, count: u32, seed: u64, control: &Control) -> Result<()> {
    let mut rng = Rng::new(seed, Stream::Rooms);
    let mut taken = grid.absent()?;
    carved.crossings.iter().flat_map(Bits::ones).for_each(|cell| taken.set(cell));
    let mut meter = control.meter("Clearing rooms", count as usize);
    // Rooms of this side would cover about a third of the grid.
    let longest = (grid.count() / 3 / count as usize).isqrt().clamp(LEAST_SIDE, LONGEST_SIDE);
    let shortest = if longest > 3 { 3 } else { LEAST_SIDE };
    let mut smallest_rooms = grid.nodes().map(|cell| grid.pos(cell)).map(|pos| Room {
        x: pos.x as usize,
        y: pos.y as usize,
        width: LEAST_SIDE,
        height: LEAST_SIDE,
    });
    for placed in 0..count {
        let mut random_room = || {
            let [width, height] = [(); 2].map(|()| shortest + rng.index(longest - shortest + 1));
            let x = rng.index(grid.width.saturating_sub(width) + 1);
            Room { x, y: rng.index(grid.height.saturating_sub(height) + 1), width, height }
        };
        let fits = |room: &Room| room.fits(grid, &taken);
        let room = (0..TRIES).map(|_| random_room()).find(fits).or_else(|| smallest_rooms.find(fits));
        let too_many = || Error::usage(format!("only {placed} of {count} rooms fit; ask for fewer, or a larger size"));
        room.ok_or_else(too_many)?.clear(grid, &mut carved.open, &mut taken);
        meter.tick()?;
    }
    Ok(())
}
