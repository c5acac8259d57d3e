//! Finding the mazes in a picture, among table, frame, captions and clip art.
//!
//! A maze with two doors is two pieces of ink, and each loop adds another. So a figure grows from an
//! intricate piece, and takes in each neighbour that adds little to its convex hull.

use std::collections::BTreeMap;

use super::{
    components::Components,
    hull::Hull,
    ink::Gauge,
    tolerances::{ALIKE, FITS_A_CELL, MINOR, OVER_A_CELL, RARE, SLIP},
};
use crate::{
    base::error::Result,
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
    },
};
use crate::{
    base::order::Order,
    vision::pixels::{each_line, middle, quantile, runs},
};

/// No sheet has more mazes.
const MOST_FIGURES: usize = 12;
/// A piece with less length than this, in pixels, is a speck.
const SPECK: f64 = 3.0;
/// Neighbours are no farther apart than this, in corridors: the width of a wide door.
const NEIGHBOURLY: f64 = 2.5;
/// Two halves of a maze that do not interlock are a corridor apart, within these bounds. In a half alone,
/// most gaps may span two corridors.
const A_CORRIDOR_APART: (f64, f64) = (0.42, 1.35);
/// Most gaps along rows and columns lie across a corridor, and the longer ones along it.
pub(super) const ACROSS: f64 = 0.4;

/// Where walls are hollow, about half of the gaps are inside them, and the corridors are the wider ones.
const WIDER: f64 = 0.7;

/// Pieces of ink that belong together.
pub(super) struct InkFigure {
    members: Vec<bool>,
    pub hull: Hull,
    /// The length of its lines' edges.
    pub edge: f64,
    gathering: Gathering,
}

/// What a figure takes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gathering {
    /// Only what interlocks with it or lies alongside.
    Tight,
    /// Every long piece a corridor away, frames too. The walls of a maze with many loops are all apart.
    Loose,
}

/// The pieces of a picture's ink.
pub(super) struct InkSheet {
    pieces: Components,
    hulls: Vec<Hull>,
    around: Vec<Surroundings>,
}

/// What the rows and columns that cross a piece meet.
#[derive(Clone, Default)]
struct Surroundings {
    gaps: Vec<f32>,
    strokes: Vec<f32>,
    /// The least gap to each other piece.
    neighbours: BTreeMap<usize, f64>,
}

impl InkSheet {
    /// Pieces that `cliffs` part lie on different grounds.
    pub fn of(lines: &Field<bool>, cliffs: &Field<bool>) -> Result<Self> {
        let pieces = Components::of(lines)?;
        let (all, hulls) = (&pieces.all, pieces.hulls(SPECK));
        let mut around = vec![Surroundings::default(); all.len()];
        pieces.each_gap(cliffs, |[before, after], gap, stroke| {
            around[after].strokes.push(stroke as f32);
            for (own, other) in [(before, after), (after, before)] {
                if all[other].length() >= SPECK && all[own].length() >= SPECK {
                    around[own].gaps.push(gap as f32);
                    let least = around[own].neighbours.entry(other).or_insert(gap);
                    *least = least.min(gap);
                }
            }
        });
        Ok(Self { pieces, hulls, around })
    }

    /// The largest first.
    pub fn figures(&self, gathering: Gathering) -> Vec<InkFigure> {
        let (all, around) = (&self.pieces.all, &self.around);
        // A frame has much edge and no intricacy, and the halves of a very small maze have no more.
        let merit = |i: usize| all[i].intricacy().max(0.0) + all[i].edge / 20.0;
        let mut seeds: Vec<_> = (0..all.len()).filter(|&i| !around[i].gaps.is_empty()).collect();
        seeds.order_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let mut figures: Vec<InkFigure> = Vec::new();
        for &seed in &seeds {
            if figures.len() == MOST_FIGURES || all[seed].edge < MINOR * MINOR * all[seeds[0]].edge {
                break;
            }
            if !figures.iter().any(|figure| figure.members[seed]) {
                let Surroundings { gaps, strokes, .. } = &mut around[seed].clone();
                let stroke = quantile(strokes, 0.5).unwrap_or(1.0);
                let corridor = match gathering {
                    Gathering::Tight => corridor_among(gaps, stroke),
                    Gathering::Loose => quantile(gaps, WIDER).unwrap_or(1.0),
                };
                let gauge = Gauge { stroke: stroke.into(), corridor: corridor.into() };
                let figure = grow(seed, gauge, gathering, self);
                let is_frame = all[seed].intricacy() < all[seed].edge / 4.0
                    && figures.iter().any(|other| figure.hull.holds(&other.hull));
                figures.extend((!is_frame).then_some(figure));
            }
        }
        let most = figures.iter().map(|figure| figure.edge).fold(0.0, f64::max);
        let least_area = RARE * self.pieces.labels.values.len() as f64;
        figures.retain(|figure| figure.edge >= MINOR * most && figure.hull.area() >= least_area);
        figures.order_by(|a, b| b.hull.area().total_cmp(&a.hull.area()));
        figures
    }

    /// The ink of one figure, measured. `None` if it has no corridors.
    pub fn walls(&self, figure: &InkFigure) -> Result<Option<Walls>> {
        let (mask, area) = (self.pieces.mask(&figure.members)?, figure.hull.bounds());
        let clearance = squared_distances(&mask, |is_wall| is_wall)?;
        let (mut strokes, mut rooms) = (Vec::new(), Vec::new());
        each_line(&mask, area, 1, |line, first, step| {
            for (is_wall, at, length) in runs(line) {
                if is_wall {
                    strokes.push(length as u32);
                } else if at > 0 && at + length < line.len() as i64 {
                    // However a gap slants across a corridor, its middle is the corridor's.
                    let half = at + length / 2;
                    rooms.push(clearance[(first.0 + half * step.0, first.1 + half * step.1)]);
                }
            }
        });
        let share = if figure.gathering == Gathering::Loose { WIDER } else { 1.0 - ACROSS };
        let (Some(stroke), Some(room)) = (quantile(&mut strokes, ACROSS), quantile(&mut rooms, share)) else {
            return Ok(None);
        };
        let gauge = Gauge { stroke: stroke.into(), corridor: 2.0 * f64::from(room).sqrt() - 0.5 };
        Ok(Some(Walls { mask, clearance, hull: figure.hull.clone(), area, gauge }))
    }
}

/// The gap that lies across one corridor. In a small or an open maze most gaps span two or more.
fn corridor_among(gaps: &mut [f32], stroke: f32) -> f32 {
    let alike = ALIKE as f32;
    let [least, low, usual] = [ACROSS / 8.0, ACROSS / 3.0, ACROSS].map(|share| quantile(gaps, share).unwrap_or(1.0));
    let cells = (usual + stroke) / (low + stroke);
    if least > (1.0 - alike) * low && low > stroke && (cells - cells.round()).abs() < alike { low } else { usual }
}

fn grow(seed: usize, gauge: Gauge, gathering: Gathering, InkSheet { pieces, hulls, around }: &InkSheet) -> InkFigure {
    let (all, mut members) = (&pieces.all, vec![false; pieces.all.len()]);
    members[seed] = true;
    let mut figure = InkFigure { members, hull: hulls[seed].clone(), edge: all[seed].edge, gathering };
    let mut waiting = around[seed].neighbours.clone();
    loop {
        let mut joined = Vec::new();
        for (&other, &gap) in waiting.iter().filter(|&(_, &gap)| gap <= NEIGHBOURLY * gauge.corridor) {
            let (piece, hull) = (&all[other], &hulls[other]);
            if figure.members[other] {
                continue;
            }
            let is_inside = figure.hull.holds(hull);
            let both = (!is_inside).then(|| figure.hull.joined(hull));
            let belongs = both.as_ref().is_none_or(|both| {
                let is_frame = hull.holds(&figure.hull) && piece.intricacy() < piece.edge / 10.0;
                let (span, added) =
                    (hull.span().min(figure.hull.span()), both.area() - figure.hull.area() - hull.area());
                let (least, most) = (A_CORRIDOR_APART.0 * gauge.corridor, A_CORRIDOR_APART.1 * gauge.corridor);
                let is_alongside = (least..most).contains(&gap) && added < most * span.min(both.area().sqrt());
                let is_wall = piece.length() >= OVER_A_CELL * gauge.pitch() && (added < 0.0 || is_alongside);
                let centre = middle(((piece.low.0 + piece.high.0) / 2, (piece.low.1 + piece.high.1) / 2));
                let is_fragment = gap <= SLIP * gauge.corridor + 1.0 && figure.hull.gap_to(centre) <= gauge.stroke;
                let is_near = piece.length() >= OVER_A_CELL * gauge.pitch() && gap < most;
                !is_frame && (is_wall || is_fragment) || gathering == Gathering::Loose && is_near
            });
            if belongs {
                figure.members[other] = true;
                figure.edge += piece.edge;
                figure.hull = both.unwrap_or(figure.hull);
                joined.push(other);
            }
        }
        if joined.is_empty() {
            break;
        }
        for (&other, &gap) in joined.iter().flat_map(|&piece| &around[piece].neighbours) {
            let least = waiting.entry(other).or_insert(gap);
            *least = least.min(gap);
        }
        waiting.retain(|&other, _| !figure.members[other]);
    }
    // What is short may be a mark or a letter, unless it mends a break. It stands in the way all the same.
    for (label, piece) in all.iter().enumerate() {
        let is_fragment = || {
            around[label].neighbours.iter().any(|(&other, &gap)| {
                gap <= SLIP * gauge.corridor + 1.0
                    && all[other].length() > piece.length().max(gauge.pitch())
                    && piece.thickness() <= gauge.stroke
                    && (gap <= 2.0 || piece.sides()[0] <= 2.0 * gauge.stroke + 1.0)
                    && !piece.is_spot(2.0 * gauge.stroke + 2.0)
            })
        };
        let is_round_a_corner =
            piece.sides()[0] > FITS_A_CELL * gauge.pitch() && piece.thickness() <= OVER_A_CELL * gauge.stroke;
        let is_wall = piece.length() >= OVER_A_CELL * gauge.pitch() || is_round_a_corner;
        figure.members[label] &= label == seed || is_wall || is_fragment();
    }
    figure
}

/// The walls of one maze.
pub(super) struct Walls {
    pub mask: Field<bool>,
    /// The squared distance to the nearest.
    pub clearance: Field<u32>,
    pub hull: Hull,
    /// The first and the last pixel of the box round them.
    pub area: (Pixel, Pixel),
    pub gauge: Gauge,
}
