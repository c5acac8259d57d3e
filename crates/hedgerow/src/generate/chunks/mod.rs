//! A square maze that is made a chunk at a time, so that any part of it can be made alone.
//!
//! Each chunk is filled with a perfect maze, seeded by its place. The chunks are the cells of another maze of the same
//! kind, one level up, and a border has one gap exactly where that has a passage. So the whole is perfect. A finite maze
//! goes up until it is one chunk. An endless one goes up past the reach of 64 bits, and is there a plain comb.

mod borders;
mod growth;
pub(crate) mod parcel;

use std::{ops::Range, sync::Arc};

use self::{
    borders::{ChunkAxis, ChunkIndex, ChunkLattice, Offset, Use},
    parcel::Parcel,
};
use super::{Algorithm, Method, carve::carve_any, carver::Carver};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::Result,
        memory,
        pos::Size,
        rng::{Rng, Stream, derived_seed},
        workers::Workers,
    },
    graph::{Cells, Graph},
    grid::square::{EAST, SOUTH, Square},
};

/// The levels above the first have small chunks, since a window needs a few of them on every level.
const UPPER_CHUNK: u32 = 16;
const UPPER_METHOD: Method = Method { algorithm: Algorithm::WallGrowth, stroke: 5, newest: 0 };
/// On this level of an endless maze, one cell spans more than 64 bits.
const TOP_LEVEL: u64 = 17;
/// A thread takes about so many cells at a time, and a band has about so many.
const CELLS_IN_A_TASK: u64 = 1 << 16;
const CELLS_IN_A_BAND: u64 = 1 << 23;

/// One level of a maze.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunked {
    lattice: ChunkLattice,
    method: Method,
    level: u64,
}

/// The cells of a chunk before they are filled.
struct ChunkOutline {
    index: ChunkIndex,
    origin: [i128; 2],
    size: [u64; 2],
    /// North, west, south and east, counted from the origin.
    borders: [Vec<Offset>; 4],
}

impl Chunked {
    /// Without a `size` it is endless.
    pub fn new(size: Option<Size>, chunk: u32, method: Method, seed: u64) -> Self {
        let axes = [size.map(Size::width), size.map(Size::height)].map(|length| ChunkAxis { length, chunk });
        Self { lattice: ChunkLattice { axes, seed: derived_seed(seed, 0) }, method, level: 0 }
    }

    fn above(&self) -> Self {
        let axes = self.lattice.axes.map(|axis| ChunkAxis { length: axis.count(), chunk: UPPER_CHUNK });
        let lattice = ChunkLattice { axes, seed: derived_seed(self.lattice.seed, 1) };
        Self { lattice, method: UPPER_METHOD, level: self.level + 1 }
    }

    /// The passages between these chunks.
    fn gaps(&self, [columns, rows]: &[Range<i64>; 2], control: &Control) -> Result<Parcel> {
        let size = [columns, rows].map(|range| range.start.abs_diff(range.end));
        self.above().window([columns.start.into(), rows.start.into()], size, control)
    }

    fn outline(&self, index: ChunkIndex) -> Result<ChunkOutline> {
        let axes = self.lattice.axes;
        let border = |axis: usize, is_far: bool| {
            let (mut corner, across) = (index, 1 - axis);
            corner[across] += i64::from(is_far);
            let (mut posts, shift) = (
                self.lattice.border(corner, axis)?,
                axes[across].line(corner[across]) - axes[across].line(index[across]),
            );
            posts.iter_mut().for_each(|post| post[across] += shift as i32);
            Ok::<_, crate::base::error::Error>(posts)
        };
        let mut borders = [border(0, false)?, border(1, false)?, border(0, true)?, border(1, true)?];
        let along = |axis: usize| borders.iter().flatten().map(move |post| post[axis]);
        // A gap may be a side of the cell before the first.
        let [low, high] =
            [[0, 1].map(|axis| along(axis).min().unwrap_or(0) - 1), [0, 1].map(|axis| along(axis).max().unwrap_or(0))];
        borders.iter_mut().flatten().for_each(|post| *post = [post[0] - low[0], post[1] - low[1]]);
        let origin = [0, 1].map(|axis| axes[axis].line(index[axis]) + i128::from(low[axis]));
        Ok(ChunkOutline { index, origin, size: [0, 1].map(|axis| (high[axis] - low[axis]) as u64), borders })
    }

    /// The passages within a chunk, and the gaps in its south and east borders.
    fn filled(&self, outline: &ChunkOutline, gaps: &Parcel, control: &Control) -> Result<Parcel> {
        let mut grid = Square::new(outline.size[0], outline.size[1], "cells")?;
        let (number, mut crossings) =
            (|[x, y]: Offset| (y as usize + 1) * (outline.size[0] as usize + 1) + x as usize, Bits::new(grid.span())?);
        for wall in outline.borders.iter().flat_map(|border| border.windows(2)).filter(|wall| wall[0][0] == wall[1][0])
        {
            crossings.flip(number(wall[0].min(wall[1])));
        }
        let (cells, seed) = (Arc::new(crossings.running_parity()), self.lattice.hash(outline.index, Use::Filling));
        grid.mask = Some(cells.clone());
        let mut open = if self.method.algorithm == Algorithm::WallGrowth {
            let rim = memory::collect(outline.borders.iter().flatten().map(|&post| number(post) as u32))?;
            growth::grow(&grid, &cells, rim, self.method.stroke, Rng::new(seed, Stream::Carving))?
        } else if cells.count() > 1 {
            carve_any(Carver::new(&grid, seed, &control.quiet())?, &self.method)?
        } else {
            grid.inner_edges()?
        };
        for (side, border) in [(SOUTH, &outline.borders[2]), (EAST, &outline.borders[3])] {
            if gaps.is_open(outline.index.map(i128::from), side) {
                let hash = self.lattice.hash(outline.index, Use::Gap(usize::from(side == EAST)));
                let wall = &border[(hash % (border.len() as u64 - 1)) as usize..][..2];
                // The wall is the north or the west side of the cell that has the number of its first post.
                open.set(
                    grid.edge(
                        number(wall[0].min(wall[1])),
                        if wall[0][1] == wall[1][1] { SOUTH ^ 2 } else { EAST ^ 2 },
                    ),
                );
            }
        }
        control.check()?;
        Ok(Parcel { origin: outline.origin, grid, open })
    }

    /// Any rectangle of the maze.
    pub fn window(&self, origin: [i128; 2], size: [u64; 2], control: &Control) -> Result<Parcel> {
        let mut window = Parcel::walled(origin, size)?;
        if self.level == TOP_LEVEL {
            for (x, y) in (0..window.grid.height).flat_map(|y| (0..window.grid.width).map(move |x| (x, y))) {
                let cell = window.grid.at(x, y);
                window.open.set(window.grid.edge(cell, SOUTH));
                window.open.put(window.grid.edge(cell, EAST), origin[1] + y as i128 == 0);
            }
        } else if self.lattice.axes.iter().any(|axis| axis.length != Some(1)) {
            self.fill(&mut window, self.chunks_near(origin, size), &Workers::new(Some(1))?, control)?;
        }
        Ok(window)
    }

    fn chunks_near(&self, origin: [i128; 2], size: [u64; 2]) -> [Range<i64>; 2] {
        [0, 1].map(|axis| self.lattice.axes[axis].chunks_near(origin[axis]..origin[axis] + i128::from(size[axis])))
    }

    /// Adds those of some `chunks` that reach into `target`.
    fn fill(&self, target: &mut Parcel, chunks: [Range<i64>; 2], workers: &Workers, control: &Control) -> Result<()> {
        let (gaps, [columns, rows]) = (self.gaps(&chunks, control)?, chunks);
        let (width, count) = (columns.end - columns.start, (columns.end - columns.start) * (rows.end - rows.start));
        let in_a_task = (CELLS_IN_A_TASK / self.cells_in_a_chunk()).max(1) as i64;
        let tasks =
            memory::collect((0..count).step_by(in_a_task as usize).map(|first| first..count.min(first + in_a_task)))?;
        let (origin, size) = (target.origin, [target.grid.width, target.grid.height]);
        let make = |task: &Range<i64>| {
            let mut parcels = Vec::new();
            for number in task.clone() {
                let own = self.outline([columns.start + number % width, rows.start + number / width])?;
                let overlaps = |axis: usize| {
                    own.origin[axis] < origin[axis] + size[axis] as i128
                        && origin[axis] < own.origin[axis] + i128::from(own.size[axis])
                };
                if overlaps(0) && overlaps(1) {
                    parcels.push(self.filled(&own, &gaps, control)?);
                }
            }
            Ok(parcels)
        };
        workers.stream(&tasks, make, |parcels| {
            parcels.iter().for_each(|parcel| target.add(parcel));
            Ok(())
        })
    }

    fn cells_in_a_chunk(&self) -> u64 {
        self.lattice.axes.iter().map(|axis| axis.spacing() as u64).product()
    }

    /// Makes a rectangle from the top down, and hands it to `take` in bands of its whole width. No chunk is made twice,
    /// and the memory is that of a band.
    pub fn in_bands(
        &self,
        (origin, size): ([i128; 2], [u64; 2]),
        threads: Option<u32>,
        control: &Control,
        mut take: impl FnMut(&Parcel) -> Result<()>,
    ) -> Result<()> {
        // Starting threads takes as long as a few tasks.
        let workers = Workers::new(threads.or((size[0] * size[1] < 4 * CELLS_IN_A_TASK).then_some(1)))?;
        let ([columns, rows], down) = (self.chunks_near(origin, size), self.lattice.axes[1]);
        let (width, bottom) = (columns.start.abs_diff(columns.end), origin[1] + i128::from(size[1]));
        let in_a_band = (CELLS_IN_A_BAND / self.cells_in_a_chunk()).max(2 * workers.count()).div_ceil(width);
        let (mut top, mut unfinished) = (origin[1], None::<Parcel>);
        for first in rows.clone().step_by(in_a_band as usize) {
            let end = rows.end.min(first + in_a_band as i64);
            // Chunks reach under half their size past a line of the lattice.
            let [finished, reached] =
                [-1, 1].map(|sign| (down.line(end) + sign * i128::from(down.spacing() / 2 + 1)).clamp(top, bottom));
            let (finished, reached) = if end == rows.end { (bottom, bottom) } else { (finished, reached) };
            if reached == top {
                continue;
            }
            let mut band = Parcel::walled([origin[0], top], [size[0], (reached - top) as u64])?;
            unfinished.iter().for_each(|earlier| band.add(earlier));
            self.fill(&mut band, [columns.clone(), first..end], &workers, &control.quiet())?;
            if finished > top {
                let mut done = Parcel::walled([origin[0], top], [size[0], (finished - top) as u64])?;
                done.add(&band);
                take(&done)?;
            }
            (top, unfinished) = (finished, Some(band));
            control.report("Growing", (top - origin[1]) as u64, size[1])?;
        }
        Ok(())
    }
}
