//! Cutting a grid to an outline: fit it in the frame, keep the one large part, and trim the
//! frame to what is left.

use kurbo::{Rect, TranslateScale, Vec2};

use super::{Grid, areas::areas, look::Likeness, on_cells, shape::Shape, square::Square};
use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
        memory,
        pos::{Pos, Size},
    },
    graph::{Cells, Graph, Places, Spot, each},
    raster::field::Field,
};

/// A part with less than this share of the largest one's area is dust, and one with up to the next is a speck if all
/// such together have no more than the third. The letters under a logo are each small, but many.
const DUST: f64 = 0.0002;
const SPECK: f64 = 0.002;
const ALL_SPECKS: f64 = 0.005;
/// In text, and among cells, a part of fewer is a slip of the pen.
const LEAST_PART: usize = 4;
/// Cells that come apart from the rest only at this size may be up to this share of it.
const FRAYED: f64 = 0.05;

/// The area under which a part of a mask is left out, given the `areas` of all its parts.
pub(super) fn least_kept(areas: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = areas.clone().fold(0.0, f64::max);
    let specks: f64 = areas.filter(|area| (DUST * largest..SPECK * largest).contains(area)).sum();
    largest * if specks > ALL_SPECKS * largest { DUST } else { SPECK }
}

/// An outline of the user's own: a rectangle of points, each inside or outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    pub(crate) frame: Square,
    pub(crate) inside: Bits,
    /// A picture is always scaled. Otherwise a point is a cell, unless another size is asked for.
    pub(crate) is_picture: bool,
    /// Whether it is one of the library's own drawings, whose parts are bridged on any grid.
    pub(crate) is_drawing: bool,
    /// For a word, the cells that make its strokes about three wide.
    pub(crate) suited_cells: Option<u32>,
    pub(crate) likeness: Option<Likeness>,
}

impl Mask {
    /// A mask with a point for each cell of a grid of the same size.
    pub fn from_fn(size: Size, mut inside: impl FnMut(Pos) -> bool) -> Result<Self> {
        let frame = Square::new(size.width.into(), size.height.into(), "cells")?;
        let mut bits = Bits::new(frame.span())?;
        frame.nodes().for_each(|node| bits.put(node, inside(frame.pos(node))));
        Ok(Self { frame, inside: bits, is_picture: false, is_drawing: false, suited_cells: None, likeness: None })
    }

    /// The number of points across and down.
    pub fn size(&self) -> Size {
        self.frame.size()
    }

    /// A picture of the pixels that are set.
    pub(crate) fn of_field(field: &Field<bool>) -> Result<Self> {
        let size = Size::new(field.width as u32, field.height as u32);
        Ok(Self { is_picture: true, ..Self::from_fn(size, |pos| field[(i64::from(pos.x), i64::from(pos.y))])? })
    }

    pub(crate) fn nothing_inside() -> Error {
        Error::input("the outline has nothing inside; draw a shape that stands out from its ground, or write it in '#'")
    }

    pub(crate) fn covers(&self, pos: Pos) -> bool {
        self.frame.node(pos).is_some_and(|node| self.inside.get(node))
    }

    /// The top left point that is inside, and the size from there to the last. `None` if none is.
    pub(crate) fn extent(&self) -> Option<(Pos, Size)> {
        let (low, high) = bounds(self.inside.ones().map(|node| self.frame.pos(node)))?;
        Some((low, Size::new(high.x - low.x + 1, high.y - low.y + 1)))
    }

    /// Its likeness, where the box round its inside is `bounds`.
    pub(super) fn likeness_in(&self, bounds: Rect) -> Option<Likeness> {
        let (likeness, (low, size)) = (self.likeness.as_ref()?, self.extent()?);
        let scale = bounds.size().max_side() / f64::from(size.width.max(size.height));
        let moved =
            TranslateScale::new(bounds.origin().to_vec2() - Vec2::new(low.x.into(), low.y.into()) * scale, scale);
        Some(Likeness { placed: moved * likeness.placed, ..likeness.clone() })
    }

    /// This mask with `size` points. Unless it has them already, it is centred and as large as fits
    /// within a `margin`, and a point is inside when most of it is.
    pub(crate) fn resampled(&self, size: Size, margin: u32) -> Result<Self> {
        const SAMPLES: i64 = 4;
        if size == self.size() && !self.is_picture {
            return Ok(self.clone());
        }
        let Some((low, own)) = self.extent() else { return Self::from_fn(size, |_| false) };
        let room = [size.width, size.height].map(|side| i64::from(side.saturating_sub(2 * margin).max(1)));
        let lengths = [own.width, own.height].map(i64::from);
        let tighter = usize::from(lengths[1] * room[0] > lengths[0] * room[1]);
        let place = |at: u32, sample: i64, side: u32, axis: usize| {
            let from_middle = i128::from(2 * SAMPLES * i64::from(at) + 2 * sample + 1 - SAMPLES * i64::from(side));
            let scaled =
                from_middle * i128::from(lengths[tighter]) + i128::from(SAMPLES * lengths[axis] * room[tighter]);
            let point = scaled.div_euclid((2 * SAMPLES * room[tighter]).into());
            (0..lengths[axis].into()).contains(&point).then_some(point as u32)
        };
        Self::from_fn(size, |pos| {
            let samples = (0..SAMPLES * SAMPLES).filter_map(|i| {
                place(pos.x, i % SAMPLES, size.width, 0).zip(place(pos.y, i / SAMPLES, size.height, 1))
            });
            2 * samples.filter(|&(x, y)| self.covers(Pos::new(low.x + x, low.y + y))).count() as i64
                >= SAMPLES * SAMPLES
        })
    }
}

/// The least and greatest coordinates among some positions.
fn bounds(positions: impl Iterator<Item = Pos>) -> Option<(Pos, Pos)> {
    positions.map(|pos| (pos, pos)).reduce(|(low, high), (pos, _)| {
        (Pos::new(low.x.min(pos.x), low.y.min(pos.y)), Pos::new(high.x.max(pos.x), high.y.max(pos.y)))
    })
}

impl Grid {
    pub(super) fn cut_to_figures(&self, shape: Shape) -> Result<Self> {
        let whole = self.whole()?;
        let mut inside = whole.fit(shape.extent(), &[(0, 0)], |_, spot| shape.covers(spot))?;
        if inside.count() == 0 {
            let message = format!("{} is too small for a {shape}; choose a larger size", self.frame());
            return Err(Error::usage(message));
        }
        on_cells!(whole, |cells| keep_largest_part(cells, &mut inside))?;
        Ok(Self { shape: Some((shape, self.frame())), ..whole.masked(inside).trimmed()? })
    }

    pub(super) fn cut_to_mask(&self, mask: &Mask) -> Result<Self> {
        let whole = self.whole()?;
        let points = mask.inside.ones().map(|node| mask.frame.pos(node));
        let (low, high) = bounds(points).ok_or_else(Mask::nothing_inside)?;
        let scaled = mask.is_picture || mask.size() != self.frame();
        let extent = (i64::from(high.x - low.x + 1) * 256, i64::from(high.y - low.y + 1) * 256);
        let samples = [(0, 0), (-72, -40), (40, -72), (72, 40), (-40, 72)];
        let point = |(x, y): Spot| Pos::new(low.x + (x / 256) as u32, low.y + (y / 256) as u32);
        let mut inside = if scaled {
            whole.fit(extent, &samples, |_, spot| mask.covers(point(spot)))?
        } else {
            whole.select(|pos| mask.covers(pos))?
        };

        let count = inside.count();
        let parts = on_cells!(whole, |cells| keep_largest_part(cells, &mut inside))?;
        let kept = inside.count();
        let is_large = |part: usize| part > 1 && part as f64 >= FRAYED * kept as f64 || !scaled && part >= LEAST_PART;
        let (mut large, size) = (parts.iter().filter(|&&part| part == kept || is_large(part)).count(), self.frame());
        if scaled && large == 1 && !mask.is_drawing {
            // A part may have no cell at all at this size, so the mask itself is asked.
            let mut is_met = Bits::new(mask.frame.span())?;
            whole.fit(extent, &samples, |cell, spot| {
                mask.frame.node(point(spot)).filter(|_| inside.get(cell)).is_some_and(|node| is_met.insert(node))
            })?;
            let areas = areas(&mask.frame, &mask.inside)?;
            let least = least_kept(areas.iter().map(|area| area.len() as f64)).max(LEAST_PART as f64);
            let is_lost =
                |area: &&Vec<u32>| area.len() as f64 >= least && area.iter().all(|&node| !is_met.get(node as usize));
            large += areas.iter().filter(is_lost).count();
        }
        match large {
            0 => return Err(Error::usage(format!("nothing is left of the outline at {size}; choose a larger size"))),
            1 => {}
            _ if mask.is_drawing => {}
            parts => {
                return Err(Error::input(format!(
                    "at {size} the outline falls into {parts} separate parts, and a maze needs one"
                ))
                .advice("join them")
                .advice("choose a larger size if thin links were lost")
                .hint("grid=fitted", "have them bridged"));
            }
        }
        let grid = whole.masked(inside);
        Ok(Self { dropped: (count - kept) as u64, ..if scaled { grid.trimmed()? } else { grid } })
    }

    /// The frame without any mask.
    fn whole(&self) -> Result<Self> {
        match (self.kind, self.mask()) {
            _ if self.floors() > 1 => Err(Error::usage("floors take the outline of their plan; cut one floor first")),
            (kind, _) if !kind.takes_outline() => {
                Err(Error::usage(format!("a {kind} grid takes no outline")).hint("grid", "choose another grid"))
            }
            (_, None) => Ok(self.clone()),
            (kind, Some(_)) => Self::new(kind, self.frame()),
        }
    }

    /// The set of the cells whose position passes `test`.
    pub(crate) fn select(&self, mut test: impl FnMut(Pos) -> bool) -> Result<Bits> {
        on_cells!(self, |cells| {
            let mut chosen = Bits::new(cells.span())?;
            cells.nodes().for_each(|cell| chosen.put(cell, test(cells.pos(cell))));
            Ok(chosen)
        })
    }

    /// The cells that an outline covers when it is centred in the frame and as large as fits. A
    /// cell is in when most of the `samples` round its centre are.
    fn fit(&self, extent: Spot, samples: &[Spot], mut covers: impl FnMut(usize, Spot) -> bool) -> Result<Bits> {
        on_cells!(self, |cells| {
            let far = |most: Spot, (x, y): Spot| (most.0.max(x), most.1.max(y));
            let (last, first) = (cells.nodes().map(|cell| cells.centre(cell)).fold((0, 0), far), self.first_centre());
            let room = (i128::from(last.0 + first.0), i128::from(last.1 + first.1));
            let (width, height) = (i128::from(extent.0), i128::from(extent.1));
            let (outline, frame) = if width * room.1 > height * room.0 { (width, room.0) } else { (height, room.1) };
            let place = |at: i64, room: i128, length: i128| {
                let doubled = (2 * i128::from(at) - room) * outline + length * frame;
                (0..2 * length * frame).contains(&doubled).then(|| (doubled / (2 * frame)) as i64)
            };
            let mut inside = Bits::new(cells.span())?;
            for cell in cells.nodes() {
                let (x, y) = cells.centre(cell);
                let spots = samples
                    .iter()
                    .filter_map(|(dx, dy)| place(x + dx, room.0, width).zip(place(y + dy, room.1, height)));
                inside.put(cell, 2 * spots.filter(|&spot| covers(cell, spot)).count() > samples.len());
            }
            Ok(inside)
        })
    }

    /// The least coordinates of any centre: the margin that the frame leaves round the centres.
    fn first_centre(&self) -> Spot {
        let near = |least: Spot, (x, y): Spot| (least.0.min(x), least.1.min(y));
        on_cells!(self, |cells| cells.nodes().take(2).map(|cell| cells.centre(cell)).fold((i64::MAX, i64::MAX), near))
    }

    /// The same cells in the smallest frame that keeps the shape of each.
    fn trimmed(&self) -> Result<Self> {
        let (low, high) = bounds(self.cells()).expect("a grid has a cell");
        let low = (self.kind.spec().repeats_from)(low);
        let least_width = self.width().min(self.kind.spec().least_width);
        let frame = Self::new(self.kind, Size::new((high.x - low.x + 1).max(least_width), high.y - low.y + 1))?;
        Ok(frame.masked(frame.select(|pos| self.contains(Pos::new(pos.x + low.x, pos.y + low.y)))?))
    }

    /// Whether the mask leaves out cells that the outline encloses.
    pub(crate) fn has_holes(&self) -> Result<bool> {
        if let Some(patchwork) = self.patchwork() {
            return Ok(patchwork.rim.loops().count() > 1);
        }
        Ok(on_cells!(self, |cells| open_air(cells)?.is_some_and(|reached| reached.count() < cells.span())))
    }

    /// Whether every cell can be reached from every other.
    pub(crate) fn is_connected(&self) -> Result<bool> {
        let Some(mask) = self.mask() else { return Ok(true) };
        Ok(on_cells!(self, |cells| keep_largest_part(cells, &mut mask.try_clone()?))?.len() == 1)
    }
}

/// Adds to `taken` all that can be reached from `from` outside it, and counts the nodes added.
pub(crate) fn flood(graph: &impl Graph, from: usize, taken: &mut Bits) -> Result<usize> {
    let (mut stack, mut count) = (vec![from as u32], 0);
    taken.set(from);
    while let Some(node) = stack.pop() {
        count += 1;
        for side in each(graph.free(node as usize, taken)) {
            let next = graph.next(node as usize, side);
            taken.set(next);
            memory::push(&mut stack, next as u32)?;
        }
    }
    Ok(count)
}

/// Clears all of `inside` but its largest connected part, and returns the size of every part.
fn keep_largest_part(cells: &impl Cells, inside: &mut Bits) -> Result<Vec<usize>> {
    let mut taken = inside.try_clone()?.inverted();
    let mut parts = Vec::new();
    for cell in inside.ones() {
        if !taken.get(cell) {
            memory::push(&mut parts, (flood(cells, cell, &mut taken)?, cell))?;
        }
    }
    let largest = parts.iter().max().copied();
    let mut others = inside.try_clone()?.inverted();
    for &(_, cell) in parts.iter().filter(|&&part| Some(part) != largest) {
        flood(cells, cell, &mut others)?;
    }
    *inside = others.inverted();
    memory::collect(parts.iter().map(|part| part.0))
}

/// Every node but those in the holes of a mask: the cells, and all that leads to the frame's border.
pub(crate) fn open_air(cells: &impl Cells) -> Result<Option<Bits>> {
    let Some(mask) = cells.mask() else { return Ok(None) };
    let mut reached = mask.try_clone()?;
    (0..cells.span()).filter(|&node| !cells.in_frame(node)).for_each(|node| reached.set(node));
    for node in 0..cells.span() {
        let on_border = || (0..cells.degree(node)).any(|side| !cells.in_frame(cells.next(node, side)));
        if !reached.get(node) && on_border() {
            flood(cells, node, &mut reached)?;
        }
    }
    Ok(Some(reached))
}
