//! A picture in the answer, after Okamoto and Uehara (2009).
//!
//! Each pixel is a ring of 2x2 cells. Two rings that lie side by side become one when their facing
//! passages are swapped for the two between them, so a spanning tree of pixels gives one corridor
//! through all their cells. The route goes from door to door along a spine of pixels, and takes in the
//! rest of the picture in that way.
//!
//! The background is made just the same, in patches that are each cut open once and hung on the route.
//! So it has the picture's texture, and hardly more dead ends. Linear time.

mod links;
mod pixels;
mod spine;

use self::pixels::Pixels;
use super::weave::connect;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        rng::{Rng, Stream},
        union_find::DisjointSets,
    },
    graph::{Cells, Graph, Places, each},
    grid::{
        mask::Mask,
        square::{EAST, SOUTH, Square},
    },
    model::maze::Door,
};

/// A spine can leave a limb that is one pixel wide with no ring to join. After so many, the doors go
/// side by side, which always works.
const SPINES: usize = 24;
/// How often in a hundred a border of the picture gets a patch of background. More would show as dead
/// ends outside the picture, and fewer as one long wall round it.
const PATCHES: u32 = 22;
/// How often in a hundred a corridor goes on in the cells that belong to no ring.
const LOOSE_RUNS: u32 = 85;

impl Pixels<'_> {
    /// The route through every cell of the picture, if this spine allows one.
    fn route(&self, side_by_side: bool, rng: &mut Rng, control: &Control) -> Result<Option<(Bits, spine::Spine)>> {
        let (mut open, mut parts) = (Bits::new(self.cells.edge_span())?, DisjointSets::new(self.frame.span())?);
        self.picture.ones().for_each(|pixel| self.open_ring(pixel, &mut open));
        let spine = spine::lay(self, side_by_side, &mut open, rng)?;
        spine.pixels.windows(2).for_each(|pair| _ = parts.join(pair[0], pair[1]));
        let (mut joined, mut meter) = (spine.pixels.len(), control.meter("Routing", 2 * self.frame.count()));
        for (pixel, side) in self.borders(&self.picture, rng)? {
            let (pixel, next) = (pixel as usize, self.frame.next(pixel as usize, side));
            if parts.root(pixel) != parts.root(next) && self.merge(pixel, side, &mut open) {
                parts.join(pixel, next);
                joined += 1;
            }
            meter.tick()?;
        }
        Ok((joined == self.picture.count()).then_some((open, spine)))
    }

    /// Fills `ground` with patches, and returns the edges by which they should hang on the route.
    fn patches(&self, ground: &Bits, open: &mut Bits, rng: &mut Rng, control: &Control) -> Result<Vec<u32>> {
        let (mut hinges, mut is_hung) = (Vec::new(), Bits::new(self.frame.span())?);
        for pixel in ground.ones() {
            self.open_ring(pixel, open);
            for side in (0..4).filter(|&side| self.picture.get(self.frame.next(pixel, side))) {
                if rng.chance(PATCHES) && is_hung.insert(pixel) {
                    memory::push(&mut hinges, self.through(pixel, side)[rng.index(2)] as u32)?;
                }
            }
        }
        let (mut parts, mut meter) =
            (DisjointSets::new(self.frame.span())?, control.meter("Growing", 2 * self.frame.count()));
        for (pixel, side) in self.borders(ground, rng)? {
            let [one, other] = [pixel as usize, self.frame.next(pixel as usize, side)].map(|pixel| parts.root(pixel));
            let (one_is_hung, other_is_hung) = (is_hung.get(one), is_hung.get(other));
            if !(one_is_hung && other_is_hung) && parts.join(one, other) {
                self.merge(pixel as usize, side, open);
                is_hung.put(parts.root(one), one_is_hung || other_is_hung);
            }
            meter.tick()?;
        }
        let (mut order, mut is_cut) = (memory::collect(ground.ones())?, Bits::new(self.frame.span())?);
        rng.shuffle(&mut order);
        for pixel in order.into_iter().filter(|&pixel| is_cut.insert(parts.root(pixel))) {
            let cell = self.corner(pixel, rng.below(4) as u8);
            open.clear(self.cells.edge(cell, rng.pick(self.cells.passages(cell, open))));
        }
        Ok(hinges)
    }
}

/// The passages, and the doors of the start and the goal. `picture` has a point for each 2x2 cells.
pub(crate) fn carve(cells: &Square, picture: &Mask, seed: u64, control: &Control) -> Result<(Bits, [Door; 2])> {
    let Mask { frame, inside, .. } = picture.clone();
    if inside.count() == 0 {
        return Err(Error::usage(format!("nothing is left of the picture at {}; choose a larger size", cells.size())));
    }
    let pixels = Pixels { cells, picture: links::joined(&frame, inside)?, frame };
    let (mut rng, mut tries) = (Rng::new(seed, Stream::Carving), 0);
    let (mut open, spine) = loop {
        tries += 1;
        if let Some(route) = pixels.route(tries > SPINES, &mut rng, control)? {
            break route;
        }
    };

    let mut ground = pixels.frame.absent()?.inverted();
    pixels.picture.ones().chain(spine.lead_pixels).for_each(|pixel| ground.clear(pixel));
    let hinges = pixels.patches(&ground, &mut open, &mut rng, control)?;
    // The cells beside a lead, and those of an odd row or column, make short corridors of their own.
    let is_loose = |cell| cells.passages(cell, &open) == 0 && spine.doors.iter().all(|door| door.cell != cell);
    let (mut runs, mut rest, mut parts) = (Vec::new(), Vec::new(), DisjointSets::new(cells.span())?);
    for cell in cells.nodes() {
        for side in each(cells.inner(cell) & (1 << EAST | 1 << SOUTH)) {
            let (edge, next) = (cells.edge(cell, side), cells.next(cell, side));
            if open.get(edge) {
                parts.join(cell, next);
            } else if is_loose(cell) && is_loose(next) && rng.chance(LOOSE_RUNS) {
                memory::push(&mut runs, edge as u32)?;
            } else {
                memory::push(&mut rest, edge as u32)?;
            }
        }
    }
    rng.shuffle(&mut rest);
    for edges in [hinges, runs, rest] {
        connect(cells, &edges, &mut parts, &mut open, control)?;
    }
    Ok((open, spine.doors))
}
