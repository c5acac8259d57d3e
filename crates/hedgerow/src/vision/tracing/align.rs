//! Finding a known maze in a picture.
//!
//! The hull of the ink gives first guesses. The corners of each are moved to where the walls lie best on ink, and then a cubic
//! correction takes up the curl of the paper.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Vec2};

use super::known::{KnownMaze, WallProbe};
use crate::{
    base::{control::Control, error::Result, order::Order},
    raster::{distance::squared_distances, field::Field},
    vision::{
        pixels::{Rgb, quantile, sample, spread, strongest, widened},
        readers::{algebra::LeastSquares, components::Components, hull::Hull},
    },
};

/// The shares of the darkest ink from which a pixel counts as ink. The first leaves out pencil, and the last keeps blurred walls.
const INK_SHARES: [f32; 3] = [0.7, 0.45, 0.25];
/// The largest so many pieces of ink are tried as the maze, alone and together. Two doors cut the walls in two.
const MOST_PIECES: usize = 4;
/// A round maze has no corners to go by, so this many turns of it are tried, and the best few kept.
const TURNS: u32 = 240;
const KEPT_TURNS: usize = 3;
/// Of all guesses, the corners of so many are moved, and of those so many get the correction.
const MOVED: usize = 16;
const CORRECTED: usize = 3;
/// A guess is scored on up to so many probes, and corrected on so many.
const SCORED_PROBES: usize = 400;
const FITTED_PROBES: usize = 3000;
/// In corridors: how far a corner is moved in each round, since a line may stick out of a door, and by what steps.
const CORNER_ROUNDS: [(f64, f64); 4] = [(2.4, 0.3), (1.5, 0.25), (0.4, 0.1), (0.15, 0.05)];
/// In corridors: how near ink has to be to count for a probe, and how far a wall is looked for in each round of the correction.
const NEAR: f64 = 0.22;
const CORRECTION_ROUNDS: [f64; 6] = [0.35, 0.3, 0.25, 0.2, 0.12, 0.08];
/// With this share of its walls found, no other guess is needed; and with less than this, it is another maze.
const SURE: f64 = 0.95;
pub(super) const LEAST_FOUND: f64 = 0.85;
/// A corridor needs so many pixels to show a line between its walls.
const NARROWEST: f64 = 5.0;

const TERMS: usize = 10;

/// Where the points of a known maze lie in a picture.
#[derive(Clone)]
pub(super) struct Alignment {
    bounds: Rect,
    homography: [f64; 8],
    /// The weights of the terms for x, and then for y.
    correction: [f64; 2 * TERMS],
    /// The share of the walls that are there.
    pub found: f64,
}

fn corners_of(bounds: Rect) -> [Point; 4] {
    [(bounds.x0, bounds.y0), (bounds.x1, bounds.y0), (bounds.x1, bounds.y1), (bounds.x0, bounds.y1)].map(Into::into)
}

impl Alignment {
    /// The one that takes four points of the known maze to four of the picture.
    fn through(bounds: Rect, from: [Point; 4], to: [Point; 4]) -> Option<Self> {
        let mut alignment = Self { bounds, homography: [0.0; 8], correction: [0.0; 2 * TERMS], found: 0.0 };
        let mut equations = LeastSquares::new();
        for (from, to) in from.into_iter().zip(to) {
            let Vec2 { x, y } = alignment.centred(from);
            equations.add([x, y, 1.0, 0.0, 0.0, 0.0, -x * to.x, -y * to.x], to.x);
            equations.add([0.0, 0.0, 0.0, x, y, 1.0, -x * to.y, -y * to.y], to.y);
        }
        alignment.homography = equations.solve()?;
        // Nothing of the maze may be near the horizon.
        (alignment.homography[6].abs() + alignment.homography[7].abs() < 0.6).then_some(alignment)
    }

    fn centred(&self, point: Point) -> Vec2 {
        (point - self.bounds.center()) * (2.0 / self.bounds.size().max_side())
    }

    fn terms(&self, point: Point) -> [f64; TERMS] {
        let Vec2 { x, y } = self.centred(point);
        [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
    }

    fn projected(&self, point: Point) -> Point {
        let (Vec2 { x, y }, [a, b, c, d, e, f, g, h]) = (self.centred(point), self.homography);
        let depth = g * x + h * y + 1.0;
        Point::new((a * x + b * y + c) / depth, (d * x + e * y + f) / depth)
    }

    pub fn at(&self, point: Point) -> Point {
        let terms = self.terms(point);
        let shift = |weights: &[f64]| terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        self.projected(point + Vec2::new(shift(&self.correction[..TERMS]), shift(&self.correction[TERMS..])))
    }

    /// The pixels to a unit, on average.
    pub fn scale(&self) -> f64 {
        (area(corners_of(self.bounds).map(|corner| self.projected(corner))).max(0.0) / self.bounds.area()).sqrt()
    }
}

fn area([a, b, c, d]: [Point; 4]) -> f64 {
    (c - a).cross(d - b) / 2.0
}

/// The value at a point, from the four pixels round it. Beyond the edge it is that of the edge.
pub(super) fn interpolated<const N: usize>(field: &Field<[u8; N]>, point: Point) -> [f32; N] {
    let split = |at: f64, side: usize| {
        let at = (at - 0.5).clamp(0.0, side as f64 - 1.0);
        (at as usize, (at as usize + 1).min(side - 1), at.fract() as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (split(point.x, field.width), split(point.y, field.height));
    std::array::from_fn(|i| {
        let row = |y: usize| {
            f32::from(field[y * field.width + left][i]) * (1.0 - across)
                + f32::from(field[y * field.width + right][i]) * across
        };
        row(top) * (1.0 - down) + row(bottom) * down
    })
}

/// How far each pixel is from its paper towards black. A line in a bright colour is hardly dark.
fn darkness(photo: &Field<Rgb>, is_tiled: bool) -> Result<Field<[u8; 1]>> {
    // Any darker area that is wider than this is shadow, or the table.
    let reach = photo.width.max(photo.height) / if is_tiled { 2 } else { 30 };
    let mut paper = photo.map(|_, color| [strongest(color)])?;
    spread(&mut paper, reach, u8::max).and_then(|()| spread(&mut paper, reach, u8::min))?;
    paper.map(|i, [paper]| [255 - (255 * u32::from(strongest(photo[i])) / u32::from(paper).max(1)).min(255) as u8])
}

/// The four corners of a hull that enclose the most, clockwise on the page.
fn widest_quad(hull: &[Point]) -> [Point; 4] {
    let count = hull.len();
    let climbed = |first: usize| {
        let mut quad = [0, 1, 2, 3].map(|i| hull[(first + i * count / 4) % count]);
        for corner in (0..4).cycle().take(16) {
            let with = |point: &Point| area(std::array::from_fn(|i| if i == corner { *point } else { quad[i] }));
            quad[corner] = *hull.iter().max_by(|a, b| with(a).total_cmp(&with(b))).unwrap_or(&quad[corner]);
        }
        quad
    };
    (0..4).map(|i| climbed(i * count / 16)).max_by(|&a, &b| area(a).total_cmp(&area(b))).unwrap_or_default()
}

/// The map from a disc onto the ellipse that has the moments of a hull.
fn ellipse(hull: &[Point]) -> Affine {
    let mut sums = [0.0; 6];
    for (a, b) in hull.iter().zip(hull.iter().cycle().skip(1)) {
        let weight = a.x * b.y - b.x * a.y;
        let (xx, yy) = (a.x * a.x + a.x * b.x + b.x * b.x, a.y * a.y + a.y * b.y + b.y * b.y);
        let xy = a.x * b.y + 2.0 * (a.x * a.y + b.x * b.y) + b.x * a.y;
        let terms = [0.5, (a.x + b.x) / 6.0, (a.y + b.y) / 6.0, xx / 12.0, xy / 24.0, yy / 12.0];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
    }
    let [_, x, y, xx, xy, yy] = sums.map(|sum| sum / sums[0]);
    let across = (xx - x * x).sqrt();
    let shear = (xy - x * y) / across;
    Affine::new([across, shear, 0.0, (yy - y * y - shear * shear).sqrt(), x, y])
}

fn hull_of(points: impl Iterator<Item = (f64, f64)>) -> Vec<Point> {
    Hull::of(points.collect()).0.into_iter().map(Into::into).collect()
}

/// The hulls that may be the maze's.
fn hulls(ink: &Field<bool>) -> Result<Vec<Vec<Point>>> {
    let pieces = Components::of(&widened(ink, 1)?)?;
    let mut all = pieces.hulls(ink.width.max(ink.height) as f64 / 60.0);
    all.retain(|hull| hull.0.len() > 2);
    all.order_by(|a, b| b.area().total_cmp(&a.area()));
    let most = MOST_PIECES.min(all.len());
    let runs = (0..most.min(2)).flat_map(|first| (first + 1..=most).map(move |end| first..end));
    let large = all.partition_point(|hull| hull.span() > all[0].span() / 8.0);
    let mut hulls = Vec::new();
    for run in runs.chain([0..large, 0..all.len()]) {
        let hull = hull_of(all[run].iter().flat_map(|hull| hull.0.iter().copied()));
        if hull.len() > 2 && !hulls.contains(&hull) {
            hulls.push(hull);
        }
    }
    Ok(hulls)
}

fn some_of<T>(all: &[T], most: usize) -> impl ExactSizeIterator<Item = &T> {
    // An odd stride keeps clear of the pattern of the probes.
    all.iter().step_by(all.len().div_ceil(most).max(1) | 1)
}

struct Fitting<'a> {
    known: &'a KnownMaze<'a>,
    darkness: &'a Field<[u8; 1]>,
    ink: Field<bool>,
    /// To the nearest ink, or on a map of tiles to its edge.
    distances: Field<f32>,
}

impl Fitting<'_> {
    fn score(&self, guess: &Alignment) -> f64 {
        let (corridor, pixel) =
            (guess.scale() * self.known.corridor, |point: Point| (point.x.floor() as i64, point.y.floor() as i64));
        let (walls, cells) = (some_of(&self.known.walls, SCORED_PROBES), some_of(&self.known.cells, SCORED_PROBES / 4));
        let counts = [walls.len(), cells.len()].map(|count| count.max(1) as f64);
        let distances = walls.filter_map(|probe| self.distances.get(pixel(guess.projected(probe.at))));
        let on_ink: f64 = distances.map(|distance| (1.0 - f64::from(distance) / (NEAR * corridor)).max(0.0)).sum();
        // All walls would lie on ink in a black patch. The drawn line covers some of the cells too.
        let covered = cells.filter(|cell| self.ink.get(pixel(guess.projected(cell.1))) != Some(false)).count();
        if corridor >= NARROWEST { on_ink / counts[0] - covered as f64 / counts[1] / 4.0 } else { f64::MIN }
    }

    fn best(&self, guesses: impl IntoIterator<Item = Alignment>, count: usize) -> Vec<Alignment> {
        let mut scored: Vec<_> =
            guesses.into_iter().map(|guess| (self.score(&guess), guess)).filter(|own| own.0 > f64::MIN).collect();
        scored.order_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(count).map(|own| own.1).collect()
    }

    fn guesses(&self) -> Result<Vec<Alignment>> {
        let (bounds, own) = (self.known.bounds, hull_of(self.known.outline().into_iter().map(Into::into)));
        let frame = corners_of(Rect::new(0.0, 0.0, self.ink.width as f64, self.ink.height as f64));
        let mut guesses = Vec::from_iter(Alignment::through(bounds, corners_of(bounds), frame));
        for hull in hulls(&self.ink)?.into_iter().filter(|_| own.len() > 2) {
            let (from, to) = (widest_quad(&own), widest_quad(&hull));
            guesses.extend(
                (0..4).filter_map(|turn| Alignment::through(bounds, from, std::array::from_fn(|i| to[(i + turn) % 4]))),
            );
            let (from, to) = (ellipse(&own).inverse(), ellipse(&hull));
            let turned = (0..TURNS).map(|turn| to * Affine::rotate(TAU * f64::from(turn) / f64::from(TURNS)) * from);
            let turned = turned.filter_map(|affine| {
                Alignment::through(bounds, corners_of(bounds), corners_of(bounds).map(|corner| affine * corner))
            });
            guesses.extend(self.best(turned, KEPT_TURNS));
        }
        Ok(guesses)
    }

    fn with_corners_moved(&self, mut guess: Alignment) -> Alignment {
        let (bounds, corridor) = (guess.bounds, guess.scale() * self.known.corridor);
        for ((reach, step), corner) in
            CORNER_ROUNDS.into_iter().flat_map(|round| (0..4).map(move |corner| (round, corner)))
        {
            let (quad, most) =
                (corners_of(bounds).map(|corner| guess.projected(corner)), (reach / step).round() as i32);
            let moved = (-most..=most)
                .flat_map(|y| (-most..=most).map(move |x| Vec2::new(x.into(), y.into())))
                .filter_map(|way| {
                    let to =
                        std::array::from_fn(|i| if i == corner { quad[i] + way * step * corridor } else { quad[i] });
                    Alignment::through(bounds, corners_of(bounds), to)
                });
            guess = self.best([guess.clone()].into_iter().chain(moved), 1).pop().unwrap_or(guess);
        }
        guess
    }

    /// How far across from a probe, within `reach` corridors, a wall shows most, and how much it shows there.
    fn wall_near(&self, guess: &Alignment, probe: WallProbe, reach: f64) -> (f64, f64) {
        const STEPS: i32 = 7;
        let corridor = self.known.corridor;
        let dark =
            |off: f64| f64::from(interpolated(self.darkness, guess.at(probe.at + probe.across * off * corridor))[0]);
        let shown = |off: f64| match self.known.is_tiled() {
            true => (dark(off + 0.05) + dark(off + 0.12) - dark(off - 0.05) - dark(off - 0.12)) / 2.0,
            false => (dark(off - 0.04) + dark(off) + dark(off + 0.04)) / 3.0 - dark(off - 0.2).min(dark(off + 0.2)),
        };
        // Of places that show alike, as across a thick wall, the nearer is taken.
        let places = (-STEPS..=STEPS)
            .map(|step| reach * f64::from(step) / f64::from(STEPS))
            .map(|off| (off, shown(off) * (1.0 - off.abs() / 2.0)));
        places.max_by(|a, b| a.1.total_cmp(&b.1)).map_or((0.0, 0.0), |(off, shown)| (off * corridor, shown))
    }

    fn corrected(&self, mut guess: Alignment) -> Alignment {
        /// A wall is there if it shows by this share of what most do, and by so many levels of grey.
        const FAINTEST: f64 = 0.3;
        const FAINTEST_LEVELS: f64 = 12.0;
        for reach in CORRECTION_ROUNDS {
            let found: Vec<_> = some_of(&self.known.walls, FITTED_PROBES)
                .map(|&probe| (probe, self.wall_near(&guess, probe, reach)))
                .collect();
            let usual = quantile(&mut found.iter().map(|own| own.1.1).collect::<Vec<_>>(), 0.7).unwrap_or(0.0);
            let (mut equations, mut count) = (LeastSquares::<{ 2 * TERMS }>::new(), 0.0);
            for &(probe, (off, _)) in found.iter().filter(|own| own.1.1 > (FAINTEST * usual).max(FAINTEST_LEVELS)) {
                let terms = guess.terms(probe.at);
                equations.add(
                    std::array::from_fn(|i| terms[i % TERMS] * if i < TERMS { probe.across.x } else { probe.across.y }),
                    off,
                );
                count += 1.0;
            }
            guess.found = count / found.len() as f64;
            (0..2 * TERMS).for_each(|unknown| equations.restrain(unknown, 1.0 + count / 500.0));
            guess
                .correction
                .iter_mut()
                .zip(equations.solve().unwrap_or_default())
                .for_each(|(weight, change)| *weight += change);
        }
        guess
    }
}

/// The alignment under which most of the walls are found, however few those are.
pub(super) fn best(known: &KnownMaze<'_>, photo: &Field<Rgb>, control: &Control) -> Result<Option<Alignment>> {
    let darkness = &darkness(photo, known.is_tiled())?;
    let darkest = f32::from(quantile(&mut sample(darkness).collect::<Vec<_>>(), 0.998).map_or(0, |[level]| level));
    let mut best = None::<Alignment>;
    for share in INK_SHARES {
        let ink = darkness.map(|_, [level]| f32::from(level) > share * darkest)?;
        let marks = ink.map(|i, is_ink| is_ink && (!known.is_tiled() || ink.beside(i).any(|next| !ink[next])))?;
        let distances = squared_distances(&marks, |is_set| is_set)?.map(|_, squared| (squared as f32).sqrt())?;
        let fitting = Fitting { known, darkness, ink, distances };
        let moved = fitting
            .best(fitting.guesses()?, MOVED)
            .into_iter()
            .map(|guess| control.check().map(|()| fitting.with_corners_moved(guess)));
        let fits = fitting
            .best(moved.collect::<Result<Vec<_>>>()?, CORRECTED)
            .into_iter()
            .map(|guess| fitting.corrected(guess));
        best = fits.chain(best).max_by(|a, b| a.found.total_cmp(&b.found));
        if best.as_ref().is_some_and(|best| best.found >= SURE) {
            break;
        }
    }
    Ok(best)
}
