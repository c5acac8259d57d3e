//! The connected pieces of a set of pixels, with their measures.

use super::hull::Hull;
use crate::vision::pixels::{each_line, flood, runs, whole};
use crate::{
    base::{error::Result, memory},
    raster::{
        field::{Field, Pixel},
        regions::regions,
    },
};

#[derive(Clone)]
pub(in crate::vision) struct Component {
    pub first: Pixel,
    pub area: f64,
    /// The sides of its pixels that face out of it. A slanting edge counts as a staircase.
    pub edge: f64,
    pub low: Pixel,
    pub high: Pixel,
}

impl Component {
    pub fn sides(&self) -> [f64; 2] {
        let (across, down) = ((self.high.0 - self.low.0 + 1) as f64, (self.high.1 - self.low.1 + 1) as f64);
        [across.min(down), across.max(down)]
    }

    pub fn length(&self) -> f64 {
        self.sides()[1]
    }

    /// The width of a line with its area and its edge.
    pub fn thickness(&self) -> f64 {
        2.0 * self.area / self.edge
    }

    /// Whether it is a compact blob that is wider than `width`, and no piece of a line.
    pub fn is_spot(&self, width: f64) -> bool {
        let [short, long] = self.sides();
        long < 2.0 * short && 3.0 * self.area > short * long && short > width
    }

    /// The edge that it has beyond that of a plain frame, which is twice that of its box.
    pub fn intricacy(&self) -> f64 {
        self.edge - 4.0 * self.sides().iter().sum::<f64>()
    }
}

pub(in crate::vision) struct Components {
    pub all: Vec<Component>,
    /// The place in `all` of each pixel's piece, or [`Self::NONE`].
    pub labels: Field<u32>,
}

impl Components {
    pub const NONE: u32 = u32::MAX;

    /// Pixels connect by their sides.
    pub fn of(set: &Field<bool>) -> Result<Self> {
        let (found, mut labels) = regions(set)?;
        let (mut all, mut places) = (Vec::new(), memory::filled(found.len(), Self::NONE)?);
        for (region, place) in found.iter().zip(&mut places).filter(|(region, _)| set[region.first]) {
            *place = all.len() as u32;
            let (first, area) = (set.pixel(region.first), region.area as f64);
            memory::push(&mut all, Component { first, area, edge: 0.0, low: region.low, high: region.high })?;
        }
        let mut above: &[u32] = &[];
        labels.values.iter_mut().for_each(|label| *label = places[*label as usize]);
        for row in labels.values.chunks(set.width) {
            for (x, &label) in row.iter().enumerate().filter(|&(_, &label)| label != Self::NONE) {
                // Each run, across or down, has two ends.
                let begun = u8::from(x == 0 || row[x - 1] != label) + u8::from(above.get(x) != Some(&label));
                all[label as usize].edge += f64::from(2 * begun);
            }
            above = row;
        }
        Ok(Self { all, labels })
    }

    /// The pixels of the pieces that are `chosen`.
    pub fn mask(&self, chosen: &[bool]) -> Result<Field<bool>> {
        self.labels.map(|_, label| chosen.get(label as usize) == Some(&true))
    }

    /// The hull of each piece that is at least `least` long. The others' are empty.
    pub fn hulls(&self, least: f64) -> Vec<Hull> {
        let mut corners = vec![Vec::new(); self.all.len()];
        for (y, row) in (0..).zip(self.labels.values.chunks(self.labels.width)) {
            for (label, x, length) in runs(row) {
                if self.all.get(label as usize).is_some_and(|piece| piece.length() >= least) {
                    let (own, y) = (&mut corners[label as usize], f64::from(y));
                    // Only the first and the last run of a row can give a corner.
                    match own.last() {
                        Some(&(_, last)) if last == y + 1.0 => own.truncate(own.len() - 2),
                        _ => own.extend([(x as f64, y), (x as f64, y + 1.0)]),
                    }
                    own.extend([((x + length) as f64, y), ((x + length) as f64, y + 1.0)]);
                }
            }
        }
        corners.into_iter().map(Hull::of).collect()
    }

    /// Calls `visit` with each two pieces that follow one another along a row or a column, the gap between
    /// them, and the length of the run of the second. A gap with any of `cliffs`  is none.
    pub fn each_gap(&self, cliffs: &Field<bool>, mut visit: impl FnMut([usize; 2], f64, f64)) {
        each_line(&self.labels, whole(&self.labels), 1, |line, first, step| {
            let is_cliff = |at: i64| cliffs[(first.0 + at * step.0, first.1 + at * step.1)];
            let mut last = None;
            for (label, at, length) in runs(line).filter(|run| run.0 != Self::NONE) {
                if let Some((before, end)) = last.replace((label as usize, at + length))
                    && !(end..at).any(is_cliff)
                {
                    visit([before, label as usize], (at - end) as f64, length as f64);
                }
            }
        });
    }

    /// Whether a piece is one line without branches: its edge is then about twice its longest way through.
    pub fn is_unbranched(&self, label: usize) -> Result<bool> {
        /// Round corners and a rough edge add to the two sides of a line.
        const MOST_EDGE: f64 = 2.7;
        let Component { first, low, high, edge, .. } = self.all[label];
        let (width, height) = ((high.0 - low.0 + 1) as usize, (high.1 - low.1 + 1) as usize);
        let is_own = Field::from_fn(width, height, |(x, y)| self.labels[(x + low.0, y + low.1)] as usize == label)?;
        let farthest = |from: Pixel| {
            let order = flood(&mut is_own.clone(), from, 4, |_, is_left| std::mem::take(is_left))?;
            let mut steps = is_own.map(|_, _| u32::MAX)?;
            for &pixel in &order {
                let nearest = steps.number(pixel).into_iter().flat_map(|i| steps.beside(i)).map(|i| steps[i]).min();
                steps[pixel] = nearest.and_then(|steps| steps.checked_add(1)).unwrap_or(0);
            }
            let last = order[order.len() - 1];
            Result::<_>::Ok((last, steps[last]))
        };
        let (_, longest) = farthest(farthest((first.0 - low.0, first.1 - low.1))?.0)?;
        Ok(edge < MOST_EDGE * f64::from(longest))
    }
}
