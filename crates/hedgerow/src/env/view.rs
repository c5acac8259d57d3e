//! What an agent sees ahead of it, and its actions. Both are laid out as in Minigrid.

use super::world::{AGENT, HIDDEN, SIDES, World, is_opaque};
use crate::base::{error::Result, memory};

/// To turn left, to turn right and to go ahead.
pub(super) const ACTIONS: usize = 3;

/// Turns the agent, and returns the step that it takes: a side, or the wait that follows those.
pub(super) fn act(world: &mut World, action: u8) -> u8 {
    let sides = SIDES as u8;
    match action {
        0 => world.facing = (world.facing + sides - 1) % sides,
        1 => world.facing = (world.facing + 1) % sides,
        2 => return world.facing,
        _ => {}
    }
    sides
}

/// A square with the agent in the middle of its bottom row, looking up.
pub(super) struct FacingView {
    side: usize,
    /// From the agent outwards.
    tiles: Vec<ViewTile>,
}

struct ViewTile {
    right: isize,
    ahead: isize,
    /// The places in the view of the tiles on the way to the agent, of which one has to be seen and clear.
    nearer: [usize; 2],
}

impl FacingView {
    pub fn new(side: usize) -> Result<Self> {
        let half = side as isize / 2;
        let all = (0..side as isize).flat_map(|ahead| {
            (0..=half).flat_map(move |off| [(off, ahead), (-off, ahead)].into_iter().take(1 + usize::from(off > 0)))
        });
        let tile = |(right, ahead): (isize, isize)| {
            let aslant = (right - right.signum(), (ahead - 1).max(0));
            let straight = match right.abs().cmp(&ahead) {
                std::cmp::Ordering::Less => (right, aslant.1),
                std::cmp::Ordering::Equal => aslant,
                std::cmp::Ordering::Greater => (aslant.0, ahead),
            };
            ViewTile { right, ahead, nearer: [aslant, straight].map(|(right, ahead)| place(side, right, ahead)) }
        };
        Ok(Self { side, tiles: memory::collect(all.skip(1).map(tile))? })
    }

    pub fn show(&self, world: &World, out: &mut [u8]) {
        let stride = world.stride() as isize;
        let ways = [-stride, 1, stride, -1];
        let [forwards, rightwards] = [0, 1].map(|turn| ways[(usize::from(world.facing) + turn) % SIDES]);
        out[place(self.side, 0, 0)] = AGENT;
        for &ViewTile { right, ahead, nearer } in &self.tiles {
            let is_seen = nearer.iter().any(|&place| !is_opaque(out[place]));
            let tile = world.tiles[world.agent.wrapping_add_signed(ahead * forwards + right * rightwards)];
            out[place(self.side, right, ahead)] = if is_seen { tile } else { HIDDEN };
        }
    }
}

fn place(side: usize, right: isize, ahead: isize) -> usize {
    (side - 1 - ahead as usize) * side + (side / 2).wrapping_add_signed(right)
}
