//! Crossings on a square grid. Each forces two passages, one over the other, and the rest of the maze
//! is then made round them.
//!
//! A crossing is refused where its passages would close a loop. It parts the cells on the bridge from
//! those in the tunnel, so one cell at a corner is kept plain, by way of which they still connect.

use super::carver::Carved;
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        rng::{Rng, Stream},
        union_find::DisjointSets,
    },
    graph::{Cells, each},
    grid::square::{ALL_SIDES, STRAIGHT, Square},
};

/// A designed route gets this many crossings before any others are placed, if it has room for them.
const LEAST_ON_ROUTE: usize = 5;

/// Crossings as they are placed, with the cells that they and a route already connect.
struct Weaver<'a, G> {
    grid: &'a G,
    open: &'a mut Bits,
    crossings: Bits,
    /// The cells that have to stay plain.
    barred: Bits,
    parts: DisjointSets,
}

/// The cells at the corners of one with four neighbours.
fn corners(grid: &impl Cells, cell: usize) -> impl Iterator<Item = usize> {
    (0..4).map(move |side| grid.next(grid.next(cell, side), (side + 1) % 4)).filter(|&corner| grid.contains(corner))
}

fn could_cross(grid: &impl Cells, cell: usize) -> bool {
    grid.inner(cell) == ALL_SIDES && corners(grid, cell).next().is_some()
}

impl<'a, G: Cells> Weaver<'a, G> {
    fn new(grid: &'a G, open: &'a mut Bits, ends: [usize; 2]) -> Result<Self> {
        let (crossings, mut barred) = (Bits::new(grid.span())?, Bits::new(grid.span())?);
        ends.into_iter().for_each(|end| barred.set(end));
        Ok(Self { grid, open, crossings, barred, parts: DisjointSets::new(grid.span())? })
    }

    /// Makes `cell` a crossing if it can be one.
    fn cross(&mut self, cell: usize, rng: &mut Rng) -> bool {
        let grid = self.grid;
        if self.barred.get(cell) || !could_cross(grid, cell) {
            return false;
        }
        let beside = [0, 1, 2, 3].map(|side| grid.next(cell, side));
        let [north, east, south, west] = beside.map(|cell| self.parts.root(cell));
        let closes_a_loop = match grid.passages(cell, self.open) {
            0 => north == south || east == west || [(east, west), (west, east)].contains(&(north, south)),
            route if route == STRAIGHT[0] => east == west,
            route if route == STRAIGHT[1] => north == south,
            _ => return false,
        };
        let Some(corner) = corners(grid, cell).find(|&corner| !self.crossings.get(corner)).filter(|_| !closes_a_loop)
        else {
            return false;
        };
        let bridge = STRAIGHT[rng.index(2)];
        (0..4).for_each(|side| self.open.put(grid.edge(cell, side), bridge >> side & 1 != 0));
        self.parts.join(north, south);
        self.parts.join(east, west);
        beside.into_iter().chain([corner, cell]).for_each(|cell| self.barred.set(cell));
        self.crossings.set(cell);
        true
    }

    /// Tries `percent` of the cells that could take a crossing, those of `route` first.
    fn weave(&mut self, route: &[u32], percent: u32, rng: &mut Rng, control: &Control) -> Result<()> {
        route.windows(2).for_each(|pair| _ = self.parts.join(pair[0] as usize, pair[1] as usize));
        let sites = self.grid.nodes().filter(|&cell| could_cross(self.grid, cell));
        let mut sites = memory::collect(sites.map(|cell| cell as u32))?;
        let tries = (sites.len() as u64 * u64::from(percent) / 100) as usize;
        let mut route = memory::collect(route.iter().copied())?;
        rng.shuffle(&mut route);
        let on_route =
            route.iter().filter(|&&cell| self.cross(cell as usize, rng)).take(LEAST_ON_ROUTE.min(tries)).count();
        let mut meter = control.meter("Weaving", tries);
        for i in 0..tries - on_route {
            self.cross(rng.draw(&mut sites, i) as usize, rng);
            meter.tick()?;
        }
        Ok(())
    }
}

fn unless_empty(crossings: Bits) -> Option<Bits> {
    crossings.next(0).is_some().then_some(crossings)
}

/// Adds crossings to a grid in which only `route` is open. The route goes over some and under others.
pub(super) fn round_route(
    grid: &impl Cells,
    open: &mut Bits,
    route: &[u32],
    percent: u32,
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<Bits>> {
    let mut weaver = Weaver::new(grid, open, [route[0] as usize, route[route.len() - 1] as usize])?;
    weaver.weave(route, percent, rng, control)?;
    Ok(unless_empty(weaver.crossings))
}

/// A perfect maze with crossings, which keeps as many of the `plain` maze's passages as it can.
pub(crate) fn into(
    grid: &Square,
    plain: &Bits,
    ends: [usize; 2],
    percent: u32,
    seed: u64,
    control: &Control,
) -> Result<Carved> {
    let (mut open, mut rng) = (Bits::new(grid.edge_span())?, Rng::new(seed, Stream::Weaving));
    let mut weaver = Weaver::new(grid, &mut open, ends)?;
    weaver.weave(&[], percent, &mut rng, control)?;
    let Weaver { crossings, mut parts, .. } = weaver;
    let mut free = grid.inner_edges()?;
    crossings.ones().for_each(|cell| each(ALL_SIDES).for_each(|side| free.clear(grid.edge(cell, side))));
    for was_open in [true, false] {
        let mut edges =
            memory::collect(free.ones().filter(|&edge| plain.get(edge) == was_open).map(|edge| edge as u32))?;
        rng.shuffle(&mut edges);
        connect(grid, &edges, &mut parts, &mut open, control)?;
    }
    Ok(Carved { open, crossings: unless_empty(crossings), forks: None })
}

/// Opens each of `edges` whose cells are not yet connected.
pub(super) fn connect(
    grid: &impl Cells,
    edges: &[u32],
    parts: &mut DisjointSets,
    open: &mut Bits,
    control: &Control,
) -> Result<()> {
    let mut meter = control.meter("Joining", edges.len());
    for edge in edges.iter().map(|&edge| edge as usize) {
        let (cell, side) = grid.owner(edge);
        if parts.join(cell, grid.next(cell, side)) {
            open.set(edge);
        }
        meter.tick()?;
    }
    Ok(())
}
