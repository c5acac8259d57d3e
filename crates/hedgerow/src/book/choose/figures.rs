//! Outlines for grown-ups: rosettes, rings, knots, skylines and vases. Each is drawn anew from a few random numbers.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, Circle, Join, Point, Rect, Shape, Stroke, StrokeOpts};

use crate::{
    art::glyphs::painted,
    base::{error::Result, rng::Rng},
    grid::mask::Mask,
};

/// The width of a figure, in pixels.
const WIDTH: f64 = 600.0;
/// The points that a curve is drawn through.
const POINTS: u32 = 720;
const TOLERANCE: f64 = 1e-4;

/// What is filled, and what is then cut out of that.
#[derive(Default)]
struct FigureSketch {
    filled: Vec<BezPath>,
    cut: Vec<BezPath>,
}

/// A figure in a box of this height over its width. Round ones are made oval to fill it.
type Design = fn(f64, &mut Rng) -> FigureSketch;

const DESIGNS: [Design; 8] = [rosette, skyline, plait, ring, vase, star, round_knot, window];
pub(super) const KINDS: usize = DESIGNS.len();

fn between(least: f64, most: f64, rng: &mut Rng) -> f64 {
    least + (most - least) * f64::from(rng.below(1001)) / 1000.0
}

fn closed(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    points
        .into_iter()
        .for_each(|point| if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) });
    path.close_path();
    path
}

/// The curve through `at` for each angle of a full turn.
fn curve(at: impl Fn(f64) -> Point) -> BezPath {
    closed((0..POINTS).map(|step| at(TAU * f64::from(step) / f64::from(POINTS))))
}

/// The curve with a radius for each angle from the top, in a box twice as wide as 1 and so many times as `tall`.
fn round(tall: f64, radius: impl Fn(f64) -> f64) -> BezPath {
    curve(|angle| Point::new(radius(angle) * angle.sin(), -tall * radius(angle) * angle.cos()))
}

fn band(line: &BezPath, width: f64) -> BezPath {
    kurbo::stroke(line, &Stroke::new(width).with_join(Join::Round), &StrokeOpts::default(), TOLERANCE)
}

fn rosette(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (petals, depth) = (f64::from(8 + 2 * rng.below(3)), between(0.2, 0.27, rng));
    let petal = |angle: f64| (petals * angle / 2.0).cos().abs().sqrt();
    let heart = between(0.14, 0.2, rng);
    FigureSketch {
        filled: vec![round(tall, |angle| 1.0 - depth + depth * petal(angle))],
        cut: vec![round(tall, |angle| heart * (0.7 + 0.3 * petal(angle)))],
    }
}

fn star(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (points, depth) = (f64::from(8 + 4 * rng.below(3)), between(0.16, 0.22, rng));
    let spike = |points: f64, angle: f64| (1.0 - 2.0 * (points * angle / TAU).fract()).abs();
    FigureSketch {
        filled: vec![round(tall, |angle| 1.0 - depth + depth * spike(points, angle))],
        cut: vec![round(tall, |angle| 0.1 + 0.1 * spike(8.0, angle).powi(2))],
    }
}

fn ring(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (eyes, hole) = (6 + 2 * rng.below(3), between(0.24, 0.32, rng));
    let eye = |i: u32| {
        let (sin, cos) = (TAU * (f64::from(i) + 0.5) / f64::from(eyes)).sin_cos();
        Circle::new((0.66 * sin, 0.66 * tall * cos), 0.075).to_path(TOLERANCE)
    };
    FigureSketch {
        filled: vec![round(tall, |_| 1.0)],
        cut: (0..eyes).map(eye).chain([round(tall, |_| hole)]).collect(),
    }
}

/// A band that runs diagonally and turns at each side, as in Celtic knotwork.
fn plait(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (across, down) = [(3.0, 4.0), (4.0, 5.0)][rng.index(2)];
    // Near 1 this makes a sine a zigzag with round turns.
    let zigzag = |angle: f64| (0.97 * angle.sin()).asin() / 0.97f64.asin();
    let width = 0.8 / across;
    let line = curve(|angle| {
        Point::new((1.0 - width / 2.0) * zigzag(down * angle), (tall - width / 2.0) * zigzag(across * angle))
    });
    FigureSketch { filled: vec![band(&line, width)], ..FigureSketch::default() }
}

/// A band that goes twice round, with an odd number of lobes.
fn round_knot(tall: f64, rng: &mut Rng) -> FigureSketch {
    let lobes = f64::from(5 + 2 * rng.below(2));
    let line = curve(|angle| {
        let radius = 0.6 + 0.26 * (lobes * angle).cos();
        Point::new(radius * (2.0 * angle).sin(), -tall * radius * (2.0 * angle).cos())
    });
    FigureSketch { filled: vec![band(&line, 1.5 / lobes)], ..FigureSketch::default() }
}

fn skyline(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (towers, mut sketch) = (5 + rng.below(3), FigureSketch::default());
    let (width, highest) = (1.0 / f64::from(towers), 1 + rng.below(towers - 2));
    for i in 0..towers {
        let share = if i == highest {
            1.0
        } else if (i + highest) % 2 == 0 {
            between(0.84, 0.94, rng)
        } else {
            between(0.68, 0.78, rng)
        };
        let (left, top) = (f64::from(i) * width, tall * (1.0 - share));
        let (eaves, middle) = (top + width * 0.7, left + width / 2.0);
        sketch.filled.push(Rect::new(left, eaves, left + width + 0.002, tall).to_path(TOLERANCE));
        sketch.filled.push(match if i == highest { 0 } else { rng.below(4) } {
            0 => closed([(left, eaves + 0.002), (middle, top), (left + width, eaves + 0.002)].map(Point::from)),
            1 => Circle::new((middle, eaves), width / 2.0).to_path(TOLERANCE),
            2 => Rect::new(left + width * 0.22, top + width * 0.2, left + width * 0.78, tall).to_path(TOLERANCE),
            _ => closed(
                [(left, eaves + 0.002), (left, top + width * 0.2), (left + width, eaves + 0.002)].map(Point::from),
            ),
        });
        let windows = (0..1 + i % 2).map(|row| {
            Rect::from_center_size((middle, eaves + width * (0.5 + 0.8 * f64::from(row))), (width * 0.2, width * 0.34))
        });
        sketch.cut.extend(
            windows.map(|window| window.to_rounded_rect((width * 0.1, width * 0.1, 0.0, 0.0)).to_path(TOLERANCE)),
        );
    }
    sketch
}

fn vase(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (neck, belly, foot) = (between(0.5, 0.62, rng), between(0.42, 0.55, rng), between(0.58, 0.7, rng));
    // Half its width at shares of its height.
    let profile = [(0.0, neck + 0.16), (0.13, neck), (belly, 1.0), (0.93, foot), (1.0, foot + 0.08)];
    let half = |down: f64| {
        let next = profile.iter().position(|knot| knot.0 >= down).unwrap_or(4).max(1);
        let (from, to) = (profile[next - 1], profile[next]);
        from.1 + (to.1 - from.1) * (1.0 - (PI * (down - from.0) / (to.0 - from.0)).cos()) / 2.0
    };
    let side = |sign: f64| {
        (0..=POINTS)
            .map(|step| f64::from(step) / f64::from(POINTS))
            .map(move |down| Point::new(sign * half(down), 2.0 * tall.max(1.2) * down))
    };
    FigureSketch { filled: vec![closed(side(1.0).chain(side(-1.0).rev()))], ..FigureSketch::default() }
}

/// A pointed arch with a rose in its head.
fn window(tall: f64, rng: &mut Rng) -> FigureSketch {
    let (height, rise, lobes) = (2.0 * tall.max(1.15), between(1.0, 1.3, rng), f64::from(4 + 2 * rng.below(2)));
    let mut arch = BezPath::new();
    arch.move_to((-1.0, height));
    arch.line_to((-1.0, rise));
    arch.curve_to((-1.0, 0.5 * rise), (-0.55, 0.15 * rise), (0.0, 0.0));
    arch.curve_to((0.55, 0.15 * rise), (1.0, 0.5 * rise), (1.0, rise));
    arch.line_to((1.0, height));
    arch.close_path();
    let rose = Affine::translate((0.0, 0.7 * rise))
        * round(1.0, |angle| 0.14 + 0.13 * (lobes * angle / 2.0).cos().abs().sqrt());
    FigureSketch { filled: vec![arch], cut: vec![rose] }
}

/// A figure of one of the [`KINDS`], for a box that is so many times as `tall` as it is wide.
pub(super) fn figure(kind: usize, tall: f64, rng: &mut Rng) -> Result<Mask> {
    let FigureSketch { filled, cut } = DESIGNS[kind % KINDS](tall, rng);
    let bounds = filled.iter().map(Shape::bounding_box).reduce(|one, other| one.union(other)).unwrap_or_default();
    let scale = WIDTH / bounds.area().sqrt();
    let placed = Affine::translate(-bounds.origin().to_vec2()).then_scale(scale).then_translate((2.0, 2.0).into());
    let paths = filled.into_iter().map(|path| (1, placed * path)).chain(cut.into_iter().map(|path| (0, placed * path)));
    let [width, height] = [bounds.width(), bounds.height()].map(|side| (side * scale) as usize + 5);
    Mask::of_field(&painted(paths, width, height)?.map(|_, value| value > 0)?)
}
