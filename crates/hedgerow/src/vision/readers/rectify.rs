//! Undoing perspective for a maze of straight walls.
//!
//! Each family of parallel walls meets in a vanishing point, and sending two of those to infinity makes
//! the walls parallel and evenly spaced again. Their lines are then numbered from the middle outwards, and
//! each new ring of them refines a cubic that takes up what a lens and curled paper add.

use std::f64::consts::TAU;

use super::{
    algebra::{LeastSquares, Triple, cross, dot, lifted},
    find::Walls,
    tolerances::{MINOR, MOST, NEARLY_ALL, SAMPLES},
    traces::Trace,
};
use crate::{base::order::Order, vision::warp::preimage};
use crate::{
    base::rng::{Rng, Stream},
    raster::subpixel::Point,
};

/// A wall belongs to a family if it points within this angle of its vanishing point, in radians.
const AIMED: f64 = 0.14;
/// A vanishing point lies at least this far from the middle, in half spans. That allows a tilt well past 45°.
const NEAREST_VANISHING: f64 = 1.6;
/// A family has at least this share of all the walls. That of a maze with long corridors one way is no larger.
const LEAST_FAMILY: f64 = 0.14;
/// Numbering begins with the walls of a patch this many pitches across, and widens by this factor.
const FIRST_PATCH: f64 = 7.0;
const GROWTH: f64 = 1.35;
/// The spacings that are tried, in pitches: from the half cell of hexagons to that of a foreshortened maze's long way.
const SPACINGS: (f64, f64) = (0.3, 2.2);
/// A wall is on a line within this share of the spacing. By chance, under half are.
pub(super) const ON_A_LINE: f64 = 0.22;
/// How firmly the cubic is held straight, as a share of the walls that bend it.
const STIFFNESS: f64 = 3e-4;

/// The terms of a cubic in two variables.
const TERMS: usize = 10;

fn terms((u, v): Point) -> [f64; TERMS] {
    [1.0, u, v, u * u, u * v, v * v, u * u * u, u * u * v, u * v * v, v * v * v]
}

/// The way from the picture to numbers that are whole on the lines of two families of walls.
pub(super) struct Rectified {
    centre: Point,
    radius: f64,
    /// The rows of the homography, which takes points from the centre in radii.
    rows: [Triple; 3],
    cubics: [[f64; TERMS]; 2],
    /// The points of the walls of each family. A third is there for hexagons and triangles.
    pub families: Vec<Vec<Point>>,
}

/// The sine of the angle by which a wall misses a vanishing point.
fn miss(trace: &Trace, [x, y, w]: Triple) -> f64 {
    let way = (x - trace.point.0 * w, y - trace.point.1 * w);
    (way.0 * trace.normal.0 + way.1 * trace.normal.1).abs() / (way.0 * way.0 + way.1 * way.1).sqrt()
}

fn line_of(Trace { point, normal, .. }: &Trace) -> Triple {
    [normal.0, normal.1, -normal.0 * point.0 - normal.1 * point.1]
}

/// The point that most walls aim at: by random sampling, then by least squares over those that do.
fn vanishing_point(traces: &[Trace], rng: &mut Rng) -> Option<Triple> {
    if traces.is_empty() {
        return None;
    }
    let mut draw = || traces[rng.index(traces.len())];
    let tried_on: Vec<_> = (0..SAMPLES).map(|_| draw()).collect();
    let trials = (0..SAMPLES / 2).map(|trial| match draw() {
        one if trial % 4 == 0 => [one.normal.1, -one.normal.0, 0.0],
        one => cross(line_of(&one), line_of(&draw())),
    });
    let support = |&point: &Triple| {
        tried_on.iter().map(|trace| (1.0 - (miss(trace, point) / AIMED).powi(2)).max(0.0)).sum::<f64>()
    };
    let is_far = |&[x, y, w]: &Triple| x.hypot(y) > NEAREST_VANISHING * w.abs();
    let mut point = trials.filter(is_far).map(|point| (support(&point), point)).max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    for _ in 0..3 {
        // The point is sought as the present direction, plus some of the one square to it.
        let (x, y) = (point[0] / point[0].hypot(point[1]), point[1] / point[0].hypot(point[1]));
        let mut problem = LeastSquares::new();
        for [a, b, c] in traces.iter().filter(|trace| miss(trace, point) < AIMED).map(line_of) {
            problem.add([b * x - a * y, c], -a * x - b * y);
        }
        problem.restrain(1, 1e-6);
        let [aside, w] = problem.solve()?;
        point = [x - aside * y, y + aside * x, w];
    }
    Some(point).filter(is_far)
}

/// The widest spacing within `range` at which `places` line up about as well as at any, and the number that it gives to 0.
fn comb(places: &[f64], range: (f64, f64)) -> Option<(f64, f64)> {
    /// Each spacing that is tried is this much less than the last.
    const FINER: f64 = 0.992;
    let spacings =
        std::iter::successors(Some(range.1), |spacing| Some(spacing * FINER)).take_while(|&spacing| spacing > range.0);
    let tried: Vec<_> = spacings
        .map(|spacing| {
            let turns =
                places.iter().step_by(places.len() / SAMPLES + 1).map(|place| (TAU * place / spacing).sin_cos());
            let (sin, cos) = turns.fold((0.0, 0.0), |sum, turn| (sum.0 + turn.0, sum.1 + turn.1));
            (f64::hypot(sin, cos), spacing, -sin.atan2(cos) / TAU)
        })
        .collect();
    let best = tried.iter().map(|tried| tried.0).fold(0.0, f64::max);
    let is_peak = |near: &&[(f64, f64, f64)]| near[1].0 >= (MOST * best).max(near[0].0).max(near[2].0);
    tried.windows(3).find(is_peak).map(|near| (near[1].1, near[1].2))
}

/// The cubic that is a whole number on each of the `points`, which lie on lines across `axis`.
fn number_lines(mut points: Vec<Point>, axis: usize, pitch: f64) -> Option<[f64; TERMS]> {
    let reach = |&(u, v): &Point| u.hypot(v);
    points.order_by(|a, b| reach(a).total_cmp(&reach(b)));
    // An open centre has no walls, so the patch is measured from the first of them.
    let mut radius = reach(points.first()?) + FIRST_PATCH * pitch / 2.0;
    let within = |radius: f64| &points[..points.partition_point(|point| reach(point) <= radius)];
    let places: Vec<_> = within(radius).iter().map(|&(u, v)| [u, v][axis]).collect();
    let (spacing, phase) = comb(&places, (SPACINGS.0 * pitch, SPACINGS.1 * pitch))?;
    let mut cubic = [0.0; TERMS];
    (cubic[0], cubic[1 + axis]) = (phase, 1.0 / spacing);
    let mut rounds_over_all = 0;
    while rounds_over_all < 3 {
        let (mut problem, near) = (LeastSquares::new(), within(radius));
        for terms in near.iter().map(|&point| terms(point)) {
            let number = dot(terms, cubic);
            if (number - number.round()).abs() < ON_A_LINE {
                problem.add(terms, number.round());
            }
        }
        (3..TERMS).for_each(|term| problem.restrain(term, STIFFNESS * near.len() as f64));
        cubic = problem.solve()?;
        rounds_over_all += usize::from(near.len() == points.len());
        radius *= GROWTH;
    }
    let is_on = |point: &&Point| off_whole(dot(terms(**point), cubic)) < ON_A_LINE;
    (points.iter().filter(is_on).count() as f64 >= NEARLY_ALL * points.len() as f64).then_some(cubic)
}

/// How far a number is from a whole one.
pub(super) fn off_whole(number: f64) -> f64 {
    (number - number.round()).abs()
}

impl Rectified {
    /// `None` unless the walls lie on two or three families of evenly spaced lines.
    pub fn of(walls: &Walls, traces: &[Trace]) -> Option<Self> {
        let (centre, radius) = (walls.hull.centre(), walls.hull.span() / 2.0);
        let central = |(x, y): Point| ((x - centre.0) / radius, (y - centre.1) / radius);
        let mut left: Vec<_> = traces.iter().map(|&trace| Trace { point: central(trace.point), ..trace }).collect();
        let (mut rng, mut vanishing, mut families) = (Rng::new(0, Stream::Carving), Vec::new(), Vec::new());
        while families.len() < 3
            && let Some(point) = vanishing_point(&left, &mut rng)
        {
            let (family, rest): (Vec<Trace>, _) = left.iter().partition(|trace| miss(trace, point) < 2.0 * AIMED);
            if (family.len() as f64) < LEAST_FAMILY * traces.len() as f64 {
                break;
            }
            vanishing.push(point);
            families.push(
                family
                    .iter()
                    .map(|trace| (centre.0 + radius * trace.point.0, centre.1 + radius * trace.point.1))
                    .collect(),
            );
            left = rest;
        }
        if families.len() < 2 || left.len() as f64 > MINOR * traces.len() as f64 {
            return None;
        }
        let through_centre = |[x, y, _]: Triple| [y / x.hypot(y), -x / x.hypot(y), 0.0];
        let horizon = cross(vanishing[0], vanishing[1]);
        let rows = [through_centre(vanishing[0]), through_centre(vanishing[1]), horizon.map(|part| part / horizon[2])];
        let mut rectified = Self { centre, radius, rows, cubics: [[0.0; TERMS]; 2], families };
        for axis in 0..2 {
            let points = rectified.families[axis].iter().map(|&point| rectified.projected(point)).collect();
            rectified.cubics[axis] = number_lines(points, axis, walls.gauge.pitch() / radius)?;
        }
        Some(rectified)
    }

    fn projected(&self, (x, y): Point) -> Point {
        let point = lifted(((x - self.centre.0) / self.radius, (y - self.centre.1) / self.radius));
        let [u, v, w] = self.rows.map(|row| dot(row, point));
        (u / w, v / w)
    }

    /// The numbers of a point of the picture.
    pub fn numbers(&self, point: Point) -> Point {
        let terms = terms(self.projected(point));
        (dot(terms, self.cubics[0]), dot(terms, self.cubics[1]))
    }

    /// The point of the picture that has these numbers.
    pub fn place(&self, numbers: Point) -> Option<Point> {
        let cubics = |point: Point| (dot(terms(point), self.cubics[0]), dot(terms(point), self.cubics[1]));
        let (u, v) = preimage(cubics, numbers, (0.0, 0.0))?;
        let line = |row: usize, value: f64| [0, 1, 2].map(|i| self.rows[row][i] - value * self.rows[2][i]);
        let [x, y, w] = cross(line(0, u), line(1, v));
        Some((self.centre.0 + self.radius * x / w, self.centre.1 + self.radius * y / w))
    }

    /// The way that the picture goes from the centre for a step of the numbers.
    pub fn direction(&self, step: Point) -> Option<Point> {
        let (u, v) = self.numbers(self.centre);
        self.place((u + step.0, v + step.1)).map(|(x, y)| (x - self.centre.0, y - self.centre.1))
    }
}
