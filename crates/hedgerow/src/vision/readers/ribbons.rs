//! Reading a square maze that is drawn as ribbons, which may cross on bridges.
//!
//! Between two cells there is a passage where a ribbon's two sides cross their edge. A cell with four passages is a
//! crossing if it is shut to one pair of them.

use super::{
    cells::Drawn,
    find::Walls,
    fit::Fit,
    ruling::{self, Peak, Ruling},
    tolerances::{ALIKE, MINOR, OVER_A_CELL},
};
use crate::{
    base::{bits::Bits, error::Result, pos::Pos},
    graph::{Cells, Graph, Places},
    grid::Grid,
    model::draft::Draft,
    raster::{
        field::{Field, Pixel},
        subpixel::{Point, between, distance},
    },
    vision::{
        pixels::{AROUND, each_line, pixel_at, quantile, runs, whole},
        warp::Warp,
    },
};

/// The middles of a cell's sides, clockwise from the top, from its own middle.
const GATES: [Point; 4] = [(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)];

/// The middle and the width of each narrow gap between two lines, across each axis.
fn gaps(walls: &Walls) -> [Vec<(f64, f64)>; 2] {
    let mut gaps = [Vec::new(), Vec::new()];
    each_line(&walls.mask, walls.area, 1, |line, first, step| {
        let (axis, offset) = if step.0 == 1 { (0, first.0) } else { (1, first.1) };
        let inner = runs(line).filter(|run| !run.0 && run.1 > 0 && run.1 + run.2 < line.len() as i64);
        let measured = inner.map(|(_, at, length)| ((offset + at) as f64 + length as f64 / 2.0, length as f64));
        gaps[axis].extend(measured.filter(|gap| gap.1 <= OVER_A_CELL * walls.gauge.corridor));
    });
    gaps
}

/// The lines on which the middles of gaps lie: those of the ribbons, and perhaps those of the spaces between.
fn middles(gaps: &[(f64, f64)], walls: &Walls) -> Result<Option<Ruling>> {
    let mut votes = vec![0u32; 2 * walls.mask.width.max(walls.mask.height) + 2];
    // Votes are in half pixels, and each spills into the next so that neighbours form one peak.
    gaps.iter().for_each(|gap| votes[(2.0 * gap.0) as usize..][..2].iter_mut().for_each(|votes| *votes += 1));
    let peaks = ruling::peaks(&votes, 0.5, votes.iter().max().map_or(1, |&most| (MINOR * f64::from(most)) as u32 + 1))?;
    let fit = |peaks: &[Peak]| {
        let [first, .., last] = peaks else { return None };
        Ruling::fit(peaks, first.at, last.at, walls.gauge.pitch() / 2.0)
    };
    // The outermost may lie between the ribbons and a frame.
    let ruling = peaks
        .get(1..peaks.len().saturating_sub(1))
        .filter(|inner| inner.len() > 3)
        .and_then(fit)
        .or_else(|| fit(&peaks));
    Ok(ruling.map(|ruling| Ruling { first: ruling.first - 0.25, last: ruling.last - 0.25, ..ruling }))
}

/// Cells round each of the `middles`, or round every other one, from `low` to `high` and a little beyond.
fn lattices(middles: Ruling, (low, high): (i64, i64)) -> [Ruling; 3] {
    [(1.0, 0), (2.0, 0), (2.0, 1)].map(|(times, line)| {
        let (pitch, middle) = (times * middles.pitch(), middles.line(line));
        let first = middle - ((middle - low as f64) / pitch).floor().mul_add(pitch, 2.5 * pitch);
        let count = ((high as f64 - first) / pitch) as usize + 3;
        Ruling { first, last: first + count as f64 * pitch, count }
    })
}

pub(super) fn read(walls: &Walls) -> Result<Option<(Fit, Drawn)>> {
    let (gaps, (low, high)) = (gaps(walls), walls.area);
    let (Some(across), Some(down)) = (middles(&gaps[0], walls)?, middles(&gaps[1], walls)?) else { return Ok(None) };
    let (mut best, mut most) = (None, 0);
    for across in lattices(across, (low.0, high.0)) {
        let is_in_the_middle =
            |gap: &&(f64, f64)| (((gap.0 - across.first) / across.pitch()).fract() - 0.5).abs() < ALIKE;
        let mut widths: Vec<_> = gaps[0].iter().filter(is_in_the_middle).map(|gap| gap.1).collect();
        // Walls that are single lines are no ribbons, and no ribbon fills its cell.
        let has_room = |width: &f64| width + 2.0 * walls.gauge.stroke < across.pitch();
        let Some(width) = quantile(&mut widths, 0.5).filter(has_room) else { continue };
        for down in lattices(down, (low.1, high.1))
            .into_iter()
            .filter(|down| (down.pitch() / across.pitch() - 1.0).abs() < ALIKE)
        {
            // The spaces between the ribbons are such nets too, but smaller ones.
            let found = Ribbons { walls, rulings: [across, down], width }.read()?;
            if let Some(count) = found.as_ref().map(|(fit, _)| fit.grid.cell_count()).filter(|&count| count > most) {
                (best, most) = (found, count);
            }
        }
    }
    Ok(best)
}

struct Ribbons<'a> {
    walls: &'a Walls,
    rulings: [Ruling; 2],
    /// Their free width, in pixels.
    width: f64,
}

impl Ribbons<'_> {
    fn at(&self, pos: Pos, (x, y): Point) -> Point {
        let along = |axis: usize, index: u32, more: f64| {
            self.rulings[axis].line(index as usize) + (0.5 + more) * self.rulings[axis].pitch()
        };
        (along(0, pos.x, x), along(1, pos.y, y))
    }

    fn meets_ink(&self, from: Point, to: Point) -> bool {
        let steps = (2.0 * distance(from, to)).ceil();
        (0..=steps as u32)
            .any(|step| self.walls.mask.get(pixel_at(between(from, to, f64::from(step) / steps))) == Some(true))
    }

    /// Whether a ribbon's two sides go through a side of a cell.
    fn has_ribbon(&self, pos: Pos, side: usize) -> bool {
        let (x, y) = GATES[side];
        let reach = (self.width / 2.0 + self.walls.gauge.stroke) / self.rulings[0].pitch();
        let aside = |share: f64| self.at(pos, (x + 2.0 * y * share, y + 2.0 * x * share));
        !self.meets_ink(aside(-reach / 4.0), aside(reach / 4.0))
            && [reach, -reach].into_iter().all(|way| self.meets_ink(aside(0.0), aside(way)))
    }

    /// Whether a line lies between the middle of a cell and a side, or the middle of the next cell if `far` is 2.
    fn is_shut(&self, pos: Pos, side: usize, far: f64) -> bool {
        self.meets_ink(self.at(pos, (0.0, 0.0)), self.at(pos, (far * GATES[side].0, far * GATES[side].1)))
    }

    /// Where ribbons run together into a room, they have no sides.
    fn is_open(&self, pos: Pos, side: usize) -> bool {
        self.has_ribbon(pos, side) || !self.is_shut(pos, side, 2.0)
    }

    /// The cells of the largest net of ribbons. The open air comes in from the edge, but not through a ribbon's end.
    fn cells(&self) -> Result<Vec<Pos>> {
        let mut left = Field::filled(self.rulings[0].count, self.rulings[1].count, true)?;
        let take = |left: &mut Field<bool>, first: Pixel, can_cross: &dyn Fn(Pos, usize) -> bool| {
            let (mut part, mut done) = (Vec::from_iter(std::mem::take(&mut left[first]).then_some(first)), 0);
            while let Some(&(x, y)) = part.get(done) {
                done += 1;
                for (side, next) in AROUND[..4].iter().map(|step| (x + step.0, y + step.1)).enumerate() {
                    if left.get(next) == Some(true) && can_cross(Pos::new(x as u32, y as u32), side) {
                        left[next] = false;
                        part.push(next);
                    }
                }
            }
            part
        };
        take(&mut left, (0, 0), &|pos, side| !self.has_ribbon(pos, side) && !self.is_shut(pos, side, 2.0));
        let parts = left
            .within((0, 0), whole(&left).1)
            .map(|first| take(&mut left, first, &|pos, side| self.is_open(pos, side)));
        Ok(parts.max_by_key(Vec::len).into_iter().flatten().map(|(x, y)| Pos::new(x as u32, y as u32)).collect())
    }

    fn read(&self) -> Result<Option<(Fit, Drawn)>> {
        let ([across, down], places) = (self.rulings, self.cells()?);
        let bounds = |of: fn(&Pos) -> u32| places.iter().map(of).min().zip(places.iter().map(of).max());
        let (Some((left, right)), Some((top, bottom))) = (bounds(|pos| pos.x), bounds(|pos| pos.y)) else {
            return Ok(None);
        };
        let mut grid = Grid::square(right - left + 1, bottom - top + 1)?;
        let square = grid.as_square().expect("the grid is square").clone();

        let (mut inside, mut is_wall, mut bridges) =
            (Bits::new(square.span())?, Bits::new(square.edge_span())?, Vec::new());
        for &pos in &places {
            let own = Pos::new(pos.x - left, pos.y - top);
            let (cell, open) = (grid.cell_at(own), [0, 1, 2, 3].map(|side| self.is_open(pos, side)));
            let (mut shut, lines) =
                (open.map(|is_open| !is_open), [0, 1, 2, 3].map(|side| self.is_shut(pos, side, 1.0)));
            // A cell of a ribbon is shut off wherever the ribbon does not go on.
            if (0..4).any(|side| shut[side] && !lines[side]) {
                return Ok(None);
            } else if open == [true; 4] && lines != shut {
                shut = lines;
                bridges.push(own);
            }
            inside.set(cell);
            (0..4).filter(|&side| shut[side]).for_each(|side| is_wall.set(square.edge(cell, side as u8)));
        }
        if places.len() < square.count() {
            grid = grid.masked(inside);
        }
        let mut draft = Draft::from_walls(grid.clone(), grid.as_square().expect("the grid is square"), &is_wall)?;
        if !super::cells::is_maze(&draft)? || bridges.into_iter().any(|pos| draft.add_crossing(pos).is_err()) {
            return Ok(None);
        }
        let warp =
            Warp::straight((across.line(left as usize), down.line(top as usize)), (across.pitch(), down.pitch()));
        Ok(Some((Fit { grid, warp, stroke: across.pitch() - self.width }, Drawn { draft, unclear: 0 })))
    }
}
