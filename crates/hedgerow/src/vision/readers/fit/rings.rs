//! Fitting the rings of a round maze, seen from any side.
//!
//! The outer wall is an ellipse, and stretching that to a circle leaves the true centre off its middle.
//! The centre is where the inner rings come out round, and the turn where most other walls lie on spokes.

use std::f64::consts::TAU;

use super::Fit;
use crate::{
    grid::{Grid, plane},
    raster::subpixel::{Point, between, distance},
    vision::{
        readers::algebra::{LeastSquares, dot},
        readers::find::Walls,
        readers::rectify::{ON_A_LINE, off_whole},
        readers::tolerances::{NEARLY_ALL, RARE, SAMPLES},
        readers::traces::Trace,
        warp::Warp,
    },
};

/// The centre is sought this far from the middle of the ellipse, in radii. That allows a tilt past 45°.
const FARTHEST_CENTRE: f64 = 0.3;
/// A wall is part of a ring if it lies within this cosine of one, and part of a spoke within this sine.
const ALONG: f64 = 0.8;
const ACROSS: f64 = 0.45;
/// More rings than this are too fine to number.
const MOST_RINGS: f64 = 80.0;

/// The way between the picture and a disc of radius 1.
#[derive(Clone, Copy)]
struct Disc {
    middle: Point,
    /// The upper triangle of the matrix that makes the ellipse a circle.
    stretch: [f64; 3],
    /// Where the true centre lies in that circle.
    centre: Point,
}

/// The projective map of the unit disc onto itself that takes `centre` to its middle.
fn polar(centre: Point, radius: f64, angle: f64) -> Point {
    plane::polar(centre.into(), radius, angle).into()
}

fn angle_of(centre: Point, point: Point) -> f64 {
    plane::angle_of(centre.into(), point.into())
}

fn centred((x, y): Point, centre: Point) -> Point {
    let (along, shrink) = (x * centre.0 + y * centre.1, (1.0 - centre.0 * centre.0 - centre.1 * centre.1).sqrt());
    let pull = along / (1.0 + shrink) - 1.0;
    ((shrink * x + pull * centre.0) / (1.0 - along), (shrink * y + pull * centre.1) / (1.0 - along))
}

impl Disc {
    /// The ellipse along the middle of the outer wall.
    fn of(walls: &Walls, stroke: f64) -> Option<Self> {
        let (centre, radius) = (walls.hull.centre(), walls.hull.span() / 2.0);
        let rim: Vec<_> = (walls.hull.0.iter())
            .map(|&corner| between(corner, centre, (stroke + 0.5) / 2.0 / distance(corner, centre)))
            .collect();
        let mut problem = LeastSquares::new();
        for (x, y) in rim.iter().map(|point| ((point.0 - centre.0) / radius, (point.1 - centre.1) / radius)) {
            problem.add([x * x, 2.0 * x * y, y * y, 2.0 * x, 2.0 * y], 1.0);
        }
        let [a, b, c, d, e] = problem.solve()?;
        let off = ((b * e - c * d) / (a * c - b * b), (b * d - a * e) / (a * c - b * b));
        let scale = (1.0 - d * off.0 - e * off.1).sqrt() * radius;
        let stretch = [a.sqrt(), b / a.sqrt(), (c - b * b / a).sqrt()].map(|part| part / scale);
        let disc = Self { middle: (centre.0 + off.0 * radius, centre.1 + off.1 * radius), stretch, centre: (0.0, 0.0) };
        let misses =
            walls.hull.sides().map(|(from, to)| (distance(disc.own(between(from, to, 0.5)), (0.0, 0.0)) - 1.0).abs());
        (misses.sum::<f64>() / (rim.len() as f64) < RARE + stroke / radius).then_some(disc)
    }

    fn own(self, (x, y): Point) -> Point {
        let (x, y) = (x - self.middle.0, y - self.middle.1);
        centred((dot([x, y, 0.0], self.stretch), self.stretch[2] * y), self.centre)
    }

    fn place(self, own: Point) -> Point {
        let (x, y) = centred(own, (-self.centre.0, -self.centre.1));
        let y = y / self.stretch[2];
        (self.middle.0 + (x - self.stretch[1] * y) / self.stretch[0], self.middle.1 + y)
    }

    /// The cosine between a wall and the ring through it.
    fn alignment(self, trace: &Trace) -> f64 {
        let (here, ahead) =
            (self.own(trace.point), self.own((trace.point.0 + trace.normal.1, trace.point.1 - trace.normal.0)));
        (angle_of(here, ahead) - angle_of((0.0, 0.0), here)).sin().abs()
    }

    /// How sharply the distances of `points` from the centre fall into bins of a `width`.
    fn sharpness(self, points: &[Point], width: f64) -> f64 {
        let mut bins = vec![0.0; (1.0 / width) as usize + 2];
        for (x, y) in points.iter().map(|&point| self.own(point)) {
            let at = (x * x + y * y).sqrt() / width;
            if let Some([low, high]) = bins.get_mut(at as usize..at as usize + 2) {
                (*low, *high) = (*low + 1.0 - at.fract(), *high + at.fract());
            }
        }
        bins.iter().map(|count| count * count).sum()
    }

    /// With the best of the centres that lie up to `steps` steps from its own.
    fn recentred(self, points: &[Point], step: f64, steps: i32, width: f64) -> Self {
        let offsets =
            (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |y| (f64::from(x) * step, f64::from(y) * step)));
        let discs = offsets.map(|(x, y)| Self { centre: (self.centre.0 + x, self.centre.1 + y), ..self });
        discs
            .map(|disc| (disc.sharpness(points, width), disc))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self, |best| best.1)
    }
}

pub(crate) fn rings(walls: &Walls, traces: &[Trace], stroke: f64) -> Option<Fit> {
    let mut disc = Disc::of(walls, stroke)?;
    let pitch = walls.gauge.pitch() / (walls.hull.area() / (TAU / 2.0)).sqrt();
    if pitch < 1.0 / MOST_RINGS {
        return None;
    }
    let on_rings = |disc: Disc| -> Vec<_> {
        traces.iter().filter(|trace| disc.alignment(trace) > ALONG).map(|trace| trace.point).collect()
    };
    let all = on_rings(disc);
    let few: Vec<_> = all.iter().copied().step_by(all.len() / SAMPLES + 1).collect();
    disc = disc.recentred(&few, pitch / 3.0, (FARTHEST_CENTRE * 3.0 / pitch) as i32, pitch / 3.0);
    disc = disc.recentred(&few, pitch / 12.0, 4, pitch / 5.0).recentred(&few, pitch / 48.0, 4, pitch / 8.0);

    let radii: Vec<_> = on_rings(disc).iter().map(|&point| distance(disc.own(point), (0.0, 0.0))).collect();
    let share_on = |count: u32| {
        radii.iter().filter(|&&radius| off_whole(radius * f64::from(count)) < ON_A_LINE).count() as f64
            / radii.len() as f64
    };
    let count = (2..=(2.0 / pitch) as u32).find(|&count| share_on(count) >= NEARLY_ALL)?;
    let grid = Grid::circle(count).ok()?;

    // Each spoke with the number of cells in its ring, and its angle.
    let spokes: Vec<_> = (traces.iter().filter(|trace| disc.alignment(trace) < ACROSS))
        .map(|trace| {
            (
                distance(disc.own(trace.point), (0.0, 0.0)) * f64::from(count),
                angle_of((0.0, 0.0), disc.own(trace.point)),
            )
        })
        .filter(|&(radius, _)| (1.0..f64::from(count)).contains(&radius))
        .map(|(radius, angle)| (grid.kind().row_length(count, radius as u32) as f64, angle))
        .collect();
    let (outer, hub) = (f64::from(grid.width()), (f64::from(count), f64::from(count)));
    let first_spoke = angle_of(hub, grid.polygon(grid.cell_at((0, count - 1).into()))[0].into());
    let offs =
        |turn: f64| spokes.iter().map(move |&(cells, angle)| off_whole((angle - turn - first_spoke) * cells / TAU));
    // The pattern repeats six times round, so the least turn lies within a twelfth either way.
    let steps = (outer * 2.0) as i32;
    let turns = (-steps..=steps).map(|step| f64::from(step) / f64::from(steps) * TAU / 12.0);
    let turn = turns.map(|turn| (offs(turn).sum::<f64>(), turn)).min_by(|a, b| a.0.total_cmp(&b.0))?.1;
    if (offs(turn).filter(|&off| off < ON_A_LINE).count() as f64) < NEARLY_ALL * spokes.len() as f64 {
        return None;
    }
    let place =
        |point: Point| Some(disc.place(polar((0.0, 0.0), distance(hub, point) / hub.0, angle_of(hub, point) + turn)));
    Some(Fit { warp: Warp::sampled(grid.far_corner().into(), place)?, grid, stroke })
}
