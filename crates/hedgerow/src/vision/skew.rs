//! Straightening a scan that lay askew.

use super::plane::{Plane, Rgb};
use crate::{base::error::Result, grid::plane::Point};

const MOST_DEGREES: f64 = 12.0;
const MOST_POINTS: usize = 60_000;

/// The colour at a point between pixels. Beyond the picture its edge goes on.
pub(super) fn blend(photo: &Plane<Rgb>, (x, y): Point) -> Rgb {
    let place = |at: f64, length: usize| {
        let at = (at - 0.5).clamp(0.0, (length - 1) as f64);
        (at as usize, (at as usize + 1).min(length - 1), at.fract())
    };
    let ((left, right, across), (top, bottom, down)) = (place(x, photo.width), place(y, photo.height));
    [0, 1, 2].map(|i| {
        let row = |y| f64::from(photo[(left, y)][i]) * (1.0 - across) + f64::from(photo[(right, y)][i]) * across;
        (row(top) * (1.0 - down) + row(bottom) * down).round() as u8
    })
}

/// A turn about the middle of a picture, onto a sheet that holds all of it.
#[derive(Clone, Copy)]
pub(super) struct Skew {
    angle: f64,
    from: Point,
    to: Point,
}

impl Skew {
    /// The turn under which the ink falls most sharply into rows and columns, if one is needed.
    pub fn of(ink: &Plane<bool>) -> Option<Self> {
        let count = ink.data.iter().filter(|&&is_ink| is_ink).count();
        let inked = ink.area().pixels().filter(|&pixel| ink[pixel]).step_by((count / MOST_POINTS) | 1);
        // Each point is moved within its pixel, or the pixels' own rows would look sharpest.
        let nudged = |((x, y), i): ((usize, usize), u32)| {
            (x as f64 + (f64::from(i) * 0.754_877).fract(), y as f64 + (f64::from(i) * 0.569_84).fract())
        };
        let points: Vec<_> = inked.zip(0..).map(nudged).collect();
        let size = (ink.width + ink.height) as f64;
        let sharpness = |angle: f64, bin: f64| {
            let (sin, cos) = angle.sin_cos();
            let mut bins = vec![[0i64; 2]; (2.0 * size / bin) as usize + 2];
            for &(x, y) in &points {
                bins[((x * cos + y * sin + size) / bin) as usize][0] += 1;
                bins[((y * cos - x * sin + size) / bin) as usize][1] += 1;
            }
            bins.windows(2).map(|pair| (pair[0][0] - pair[1][0]).pow(2) + (pair[0][1] - pair[1][1]).pow(2)).sum::<i64>()
        };
        let mut angle = 0.0;
        for (step, steps) in [(0.2, (MOST_DEGREES / 0.2) as i32), (0.02, 12)] {
            let step = f64::to_radians(step);
            let bin = (step * size / 3.0).max(1.5);
            let tried = (-steps..=steps).map(|i| angle + f64::from(i) * step);
            angle = tried.max_by_key(|&angle| sharpness(angle, bin))?;
        }
        let (width, height, (sin, cos)) = (ink.width as f64, ink.height as f64, angle.abs().sin_cos());
        let to = ((width * cos + height * sin) / 2.0, (height * cos + width * sin) / 2.0);
        // In a tiny picture some turn always wins by chance.
        let is_worthwhile = size > 160.0 && angle.abs() * size > 2.0 && to.0 * to.1 < width * height;
        is_worthwhile.then_some(Self { angle, from: (width / 2.0, height / 2.0), to })
    }

    /// Where a point of the straightened picture lies in the original.
    pub fn undo(self, (x, y): Point) -> Point {
        let ((sin, cos), (x, y)) = (self.angle.sin_cos(), (x - self.to.0, y - self.to.1));
        (self.from.0 + x * cos - y * sin, self.from.1 + x * sin + y * cos)
    }

    pub fn straighten(self, photo: &Plane<Rgb>, paper: Rgb) -> Result<Plane<Rgb>> {
        Plane::from_fn((2.0 * self.to.0).ceil() as usize, (2.0 * self.to.1).ceil() as usize, |(x, y)| {
            let (x, y) = self.undo((x as f64 + 0.5, y as f64 + 0.5));
            let is_inside = (0.0..2.0 * self.from.0).contains(&x) && (0.0..2.0 * self.from.1).contains(&y);
            if is_inside { blend(photo, (x, y)) } else { paper }
        })
    }
}
