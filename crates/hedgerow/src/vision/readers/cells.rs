//! Reading the cells of a grid that has been laid over a picture, by looking along each edge.
//!
//! A reading stands only when nearly every edge is plainly wall or plainly not, the walls that were read
//! explain nearly all of the maze's ink, and the result has an outline.

use std::collections::HashSet;

use super::{
    find::Walls,
    fit::Fit,
    hull::Hull,
    pen::{FULL, STRONG},
    tolerances::{MINOR, MOST_DOORS, RARE, SLIP, STRAY},
};
use crate::vision::pixels::{middle, pixel_at, quantile};
use crate::vision::{
    judge::claim::{ClaimKind, FloorClaim},
    signs::{Sign, SignKind},
    warp::Warp,
};
use crate::{
    base::{bits::Bits, error::Result},
    graph::{Cells, Graph, Places, each},
    grid::{Grid, on_cells},
    model::{draft::Draft, lattice::Lattice, maze::Door},
    raster::{
        field::Field,
        subpixel::{Point, between, distance, distance_to_line},
    },
};

/// The places along an edge that are looked at.
const LOOKS: usize = 9;
/// So few cells fit many things roughly, and so are allowed half as much stray ink.
const FEW_CELLS: usize = 25;

pub(super) struct Drawn {
    pub draft: Draft,
    /// The number of edges that were neither plainly wall nor plainly open.
    pub unclear: usize,
}

/// An edge of the grid as the picture shows it.
struct CellSide<'a> {
    fit: &'a Fit,
    from: Point,
    to: Point,
}

impl CellSide<'_> {
    fn at(&self, share: f64) -> Point {
        let arc = self.fit.grid.arc(self.from.into(), self.to.into());
        self.fit.warp.at(arc.map_or(between(self.from, self.to, share), |arc| arc.at(share).into()))
    }

    fn length(&self) -> f64 {
        distance(self.at(0.0), self.at(1.0))
    }

    /// The free width of a corridor that runs beside it, in pixels.
    fn corridor(&self) -> f64 {
        let (middle, (x, y)) = (between(self.from, self.to, 0.5), (self.to.0 - self.from.0, self.to.1 - self.from.1));
        let beside = (middle.0 + y / x.hypot(y), middle.1 - x / x.hypot(y));
        (distance(self.fit.warp.at(middle), self.fit.warp.at(beside)) - self.fit.stroke).max(0.0)
    }

    /// The ink `aside` pixels to the left of a place along it.
    fn ink(&self, strength: &Field<u8>, share: f64) -> impl Fn(f64) -> u8 {
        let (here, ahead) = (self.at(share), self.at(share + 0.01));
        move |aside| {
            let way = aside / distance(here, ahead);
            let point = (here.0 + (ahead.1 - here.1) * way, here.1 - (ahead.0 - here.0) * way);
            strength.get(pixel_at(point)).unwrap_or(0)
        }
    }

    /// The share at each end that is left to the walls which meet it there.
    fn inset(&self) -> f64 {
        ((self.fit.stroke / 2.0 + self.slack().max(1.0)) / self.length()).min(0.5)
    }

    /// The strongest ink within `reach` of places along it, the weakest first. They lie `aside` pixels to its left.
    fn look(&self, strength: &Field<u8>, aside: f64, reach: f64) -> [u8; LOOKS] {
        let (inset, steps) = (self.inset(), reach.ceil() as i32);
        let mut inks = std::array::from_fn(|i| {
            let ink = self.ink(strength, inset + (1.0 - 2.0 * inset) * (i as f64 + 0.5) / LOOKS as f64);
            (-steps..=steps).map(|step| ink(aside + reach * f64::from(step) / f64::from(steps))).max().unwrap_or(0)
        });
        inks.sort_unstable();
        inks
    }

    /// Whether its ink, seen from one `side`, stands back from the walls that go on at both of its ends. So does
    /// what lies just beyond a door.
    fn is_set_back(&self, strength: &Field<u8>, side: f64, least: u8) -> bool {
        let (inset, reach) = (self.inset(), (self.fit.stroke / 2.0 + self.slack()) as i32);
        let face = |share: f64| {
            let ink = self.ink(strength, share);
            (-reach..=reach).rev().map(f64::from).find(|aside| ink(side * aside) >= least)
        };
        [(inset, -inset), (1.0 - inset, 1.0 + inset)].into_iter().all(|(own, beyond)| {
            face(own).zip(face(beyond)).is_some_and(|(own, beyond)| beyond - own >= (self.fit.stroke / 2.0).max(2.0))
        })
    }

    /// How far to each side of it a wall is sought.
    fn slack(&self) -> f64 {
        (SLIP * self.corridor()).max(0.5)
    }

    /// Whether it is a wall, and whether that is in doubt. `least` is the ink of the faintest wall.
    fn judge(&self, strength: &Field<u8>, least: u8) -> (bool, bool) {
        // A wall is inked all along, where an old route crosses only a part of an edge.
        let (mostly, partly) = (LOOKS / 4, LOOKS * 2 / 3);
        let inks = self.look(strength, 0.0, self.slack());
        if inks[mostly] < least {
            return (false, inks[LOOKS / 2] >= least || inks[partly] >= STRONG);
        }
        // A word or an icon that lies across an edge is ink beside it too, and has gaps that a wall has not.
        let aside = self.fit.stroke / 2.0 + self.slack();
        let is_beside = |side: f64| self.look(strength, side * aside, 0.5)[partly] >= STRONG;
        if self.slack() >= 2.0 && (is_beside(1.0) || is_beside(-1.0)) {
            let is_whole = |aside: f64| self.look(strength, aside, 0.5)[0] >= least;
            let is_wall = [0.0, -0.25, 0.25].into_iter().any(|share| is_whole(share * self.fit.stroke.max(2.0)))
                && ![1.0, -1.0].into_iter().any(|side| !is_beside(side) && self.is_set_back(strength, side, least));
            return (is_wall, !is_wall);
        }
        (true, inks[0] < least / 2)
    }

    /// Rubs out the ink that a wall along it accounts for.
    fn rub_out(&self, ink: &mut Field<bool>, is_outer: bool) {
        // An outer wall is often heavier.
        let reach = self.fit.stroke * if is_outer { 2.0 } else { 0.6 } + self.slack().max(1.0);
        let steps = (self.length() / reach).ceil().max(1.0);
        for (x, y) in (0..=steps as u32).map(|step| self.at(f64::from(step) / steps)) {
            ink.within(pixel_at((x - reach, y - reach)), pixel_at((x + reach, y + reach)))
                .for_each(|pixel| ink[pixel] = false);
        }
    }
}

/// `strength` is that of the ink without the marks, and `faint` the least that is a line.
pub(super) fn read(fit: &Fit, walls: &Walls, faint: u8, strength: &Field<u8>) -> Result<Option<Drawn>> {
    on_cells!(fit.grid, |cells| read_on(cells, fit, walls, faint, strength))
}

fn read_on(cells: &impl Cells, fit: &Fit, walls: &Walls, faint: u8, strength: &Field<u8>) -> Result<Option<Drawn>> {
    let least = (faint + FULL / 20).min(STRONG);
    let (mut is_wall, mut seen) = (Bits::new(cells.edge_span())?, Bits::new(cells.edge_span())?);
    let (mut stray, mut unclear, mut posts) = (walls.mask.clone(), 0, HashSet::new());
    for cell in cells.nodes() {
        let corners: Vec<Point> = fit.grid.polygon(cell).into_iter().map(Into::into).collect();
        for side in (0..cells.degree(cell)).filter(|&side| seen.insert(cells.edge(cell, side))) {
            let edge =
                CellSide { fit, from: corners[usize::from(side)], to: corners[usize::from(side + 1) % corners.len()] };
            let (is_inked, is_unclear) = edge.judge(strength, least);
            if is_inked {
                is_wall.set(cells.edge(cell, side));
                edge.rub_out(&mut stray, !cells.contains(cells.next(cell, side)));
                posts.extend(
                    fit.grid.as_square().is_none().then(|| [edge.from, edge.to].map(post_key)).into_iter().flatten(),
                );
            }
            unclear += usize::from(is_unclear);
        }
    }
    let far: Point = fit.grid.far_corner().into();
    let frame = Hull::of([(0.0, 0.0), (far.0, 0.0), far, (0.0, far.1)].map(|corner| fit.warp.at(corner)).into());
    let (all, left) =
        (walls.mask.count() as f64, stray.within(walls.area.0, walls.area.1).filter(|&pixel| stray[pixel]));
    let (inside, outside): (Vec<_>, Vec<_>) = left.partition(|&pixel| frame.contains(middle(pixel)));
    // Ink beyond the grid changes no cell.
    let stray = (inside.len() as f64 + MINOR * outside.len() as f64) / all;
    let is_inked =
        |cell: &usize| walls.mask.get(pixel_at(fit.warp.at(fit.grid.middle(cells.pos(*cell)).0.into()))) == Some(true);
    let inked = cells.nodes().filter(is_inked).count() as f64 / cells.count() as f64;
    let most_stray = if cells.count() < FEW_CELLS { STRAY / 2.0 } else { STRAY };
    if stray.max(inked) > most_stray || unclear > 1 + (RARE * seen.count() as f64) as usize {
        return Ok(None);
    }
    let draft = match fit.grid.as_square() {
        Some(square) => Lattice { grid: fit.grid.clone(), square: square.clone(), walls: is_wall }.finish()?,
        // Hexagons and rings fit more things by chance.
        None if stray > RARE || unclear > 0 => return Ok(None),
        None => match shaped(&fit.grid, cells, &is_wall, &posts)? {
            Some(draft) if draft.doors.len() <= MOST_DOORS => draft,
            _ => return Ok(None),
        },
    };
    Ok(is_maze(&draft)?.then_some(Drawn { draft, unclear }))
}

/// The same for the same post, whichever cell gives it.
fn post_key((x, y): Point) -> (i64, i64) {
    ((x * 16.0 + 0.25).round() as i64, (y * 16.0 + 0.25).round() as i64)
}

/// The maze that the largest part of a grid is. The open air comes in through each gap that has a bare post at
/// an end. `None` if any wall is left outside it.
fn shaped(grid: &Grid, cells: &impl Cells, is_wall: &Bits, posts: &HashSet<(i64, i64)>) -> Result<Option<Draft>> {
    let is_open = |cell: usize, side: u8| !is_wall.get(cells.edge(cell, side));
    let is_airy = |cell: usize, side: u8| {
        let corners = grid.polygon(cell);
        let is_bare = |corner: u8| !posts.contains(&post_key(corners[usize::from(corner) % corners.len()].into()));
        is_open(cell, side) && (is_bare(side) || is_bare(side + 1))
    };
    let mut taken = cells.absent()?;
    let mut spread = |mut part: Vec<usize>, can_cross: &dyn Fn(usize, u8) -> bool| {
        part.retain(|&cell| taken.insert(cell));
        let mut done = 0;
        while let Some(&cell) = part.get(done) {
            done += 1;
            for side in each(cells.free(cell, &taken)).filter(|&side| can_cross(cell, side)) {
                taken.set(cells.next(cell, side));
                part.push(cells.next(cell, side));
            }
        }
        part
    };
    let faces_air = |&cell: &usize| {
        (0..cells.degree(cell)).any(|side| !cells.contains(cells.next(cell, side)) && is_airy(cell, side))
    };
    spread(cells.nodes().filter(faces_air).collect(), &is_airy);
    let largest = cells.nodes().map(|cell| spread(vec![cell], &is_open)).max_by_key(Vec::len).unwrap_or_default();
    let (mut inside, mut left) = (Bits::new(cells.span())?, is_wall.try_clone()?);
    for &cell in &largest {
        inside.set(cell);
        (0..cells.degree(cell)).for_each(|side| left.clear(cells.edge(cell, side)));
    }
    if left.count() > 0 || largest.is_empty() || grid.kind().has_rings() && largest.len() < cells.count() {
        return Ok(None);
    }
    let grid = if largest.len() == cells.count() { grid.clone() } else { grid.masked(inside) };
    on_cells!(grid, |cells| Draft::from_walls(grid.clone(), cells, is_wall)).map(Some)
}

/// Whether it is more than a bare box or a table of boxes, and has an outer wall.
pub(super) fn is_maze(draft: &Draft) -> Result<bool> {
    let (grid, passages) = (&draft.grid, draft.open.count());
    let is_bare_box = draft.doors.is_empty() && passages == on_cells!(grid, |cells| cells.inner_edges())?.count();
    let most_doors = MOST_DOORS + (grid.width() + grid.height()) as usize / 4;
    Ok(grid.cell_count() > 1
        && !is_bare_box
        && 2 * passages as u64 >= grid.cell_count()
        && draft.doors.len() <= most_doors)
}

/// A sign for each door. A wide one has several cells behind it, of which the first stands for all.
pub(super) fn doors(Draft { grid, doors, open, .. }: &Draft, warp: &Warp) -> Vec<Sign> {
    on_cells!(grid, |cells| {
        let is_joined = |one: &Door, other: &Door| {
            one.side == other.side
                && each(cells.passages(one.cell, open)).any(|side| cells.next(one.cell, side) == other.cell)
        };
        let first = (0..doors.len())
            .filter(|&i| doors.len() <= 2 || !doors[..i].iter().any(|other| is_joined(&doors[i], other)));
        let sign = |Door { cell, side }| Sign {
            kind: SignKind::Door,
            pos: cells.pos(cell),
            point: warp.at(grid.gate(cell, side).0.into()),
            role: None,
        };
        first.map(|i| sign(doors[i])).collect()
    })
}

/// The passages of a maze, as they lie in a picture with `step` pixels to each of those of `walls`.
pub(super) fn claim(draft: &Draft, fit: &Fit, walls: &Walls, step: f64) -> Result<FloorClaim> {
    /// A passage is drawn this share of its width, so that two never run into each other.
    const DRAWN: f64 = 0.7;
    let (grid, mut floor, mut widths) = (&draft.grid, walls.mask.map(|_, _| false)?, Vec::new());
    let mut bridges = Vec::new();
    on_cells!(grid, |cells| for cell in cells.nodes() {
        let ((x, y), room) = (Point::from(grid.middle(cells.pos(cell)).0), grid.middle(cells.pos(cell)).1);
        let centre = fit.warp.at((x, y));
        let reach = |to: Point| distance(centre, fit.warp.at(to));
        let width = (2.0 * reach((x + room, y)).min(reach((x, y + room))) - fit.stroke).max(1.0);
        let is_bridge = |cell: usize| draft.crossings.as_ref().is_some_and(|crossings| crossings.get(cell));
        widths.push(width);
        bridges.extend(is_bridge(cell).then_some(centre));
        for side in 0..cells.degree(cell) {
            let is_door = draft.doors.binary_search(&Door { cell, side }).is_ok();
            if is_door || draft.open.get(cells.edge(cell, side)) || is_bridge(cell) || is_bridge(cells.next(cell, side))
            {
                let (gate, radius) = (fit.warp.at(grid.gate(cell, side).0.into()), (DRAWN * width / 2.0).max(0.75));
                let low = pixel_at((centre.0.min(gate.0) - radius, centre.1.min(gate.1) - radius));
                let near = floor.within(low, pixel_at((centre.0.max(gate.0) + radius, centre.1.max(gate.1) + radius)));
                near.for_each(|pixel| {
                    floor[pixel] = floor[pixel] || distance_to_line(middle(pixel), centre, gate) <= radius
                });
            }
        }
    });
    let corridor = quantile(&mut widths, 0.5).unwrap_or(1.0);
    let inset = (1.0 - DRAWN) * corridor / 2.0;
    Ok(FloorClaim {
        kind: ClaimKind::Cells,
        floor,
        step,
        corridor,
        stroke: walls.gauge.stroke,
        inset,
        has_ends: !draft.doors.is_empty(),
        doors: draft.doors.len(),
        bridges,
    })
}
