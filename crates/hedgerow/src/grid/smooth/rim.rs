//! An outline laid in a frame: each loop as a ring of points about a tenth of a corridor apart.

use super::{
    silhouette::{Cubic, Silhouette},
    vector::{CORRIDOR, Vector, box_of},
};
use crate::base::{
    error::{Error, Result},
    pos::Size,
};

const SPACING: i64 = CORRIDOR / 10;
/// The room that is left round the outline, so that a raster of it is outside all along its edge.
pub(super) const MARGIN: Vector = Vector(CORRIDOR / 4, CORRIDOR / 4);
/// An outline may be this many corridors long for each corridor of the frame's area, and a little more. Beyond
/// that it has no room for a maze, and would take long to find that out.
const MOST_LENGTH: i64 = 4;
const SPARE_LENGTH: i64 = 2_000;

pub(crate) struct Rim {
    pub points: Vec<Vector>,
    pub is_corner: Vec<bool>,
    /// The first point of each loop, and lastly the number of points.
    pub starts: Vec<usize>,
    /// The size of the box round it.
    pub extent: Vector,
}

impl Rim {
    /// The outline as large as fits in `frame`.
    pub(crate) fn new(silhouette: &Silhouette, frame: Size) -> Result<Self> {
        /// The steps along each curve from which the box is taken.
        const SAMPLES: i64 = 32;
        let curves = || silhouette.0.iter().flat_map(|knots| (0..knots.len()).map(|i| Cubic::after(knots, i)));
        let [low, high] = box_of(curves().flat_map(|curve| (0..SAMPLES).map(move |step| curve.at(step, SAMPLES))));
        let (own, room) =
            ((high - low).greatest(Vector(1, 1)), Vector(frame.width.into(), frame.height.into()) * CORRIDOR);
        let (to, from) = if own.cross(room) > 0 { (room.0, own.0) } else { (room.1, own.1) };

        let mut rim = Self { points: Vec::new(), is_corner: Vec::new(), starts: vec![0], extent: own * to / from };
        let most_points = (frame.area() as i64 * MOST_LENGTH + SPARE_LENGTH) * (CORRIDOR / SPACING);
        for knots in &silhouette.0 {
            for (i, knot) in knots.iter().enumerate() {
                let curve = Cubic(Cubic::after(knots, i).0.map(|point| (point - low) * to / from + MARGIN));
                let steps = 1 + curve.0.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum::<i64>() / SPACING;
                if rim.points.len() as i64 + steps > most_points {
                    return Err(Error::usage(format!(
                        "the outline is too intricate for {frame}; choose a larger size"
                    )));
                }
                let point = |step| curve.at(step, steps).greatest(MARGIN).least(MARGIN + rim.extent);
                rim.points.extend((0..steps).map(point));
                rim.is_corner.extend((0..steps).map(|step| step == 0 && knot.is_corner));
            }
            rim.starts.push(rim.points.len());
        }
        Ok(rim)
    }

    /// The top left of the box round it.
    #[cfg(feature = "book")]
    pub fn corner(&self) -> Vector {
        MARGIN
    }

    pub fn loops(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.starts.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// The place among the loops of the one that a point lies on.
    pub(super) fn loop_of(&self, point: usize) -> usize {
        self.starts.partition_point(|&start| start <= point) - 1
    }

    /// The point that lies so many further round the same loop.
    pub fn onward(&self, point: usize, steps: i64) -> usize {
        let which = self.loop_of(point);
        let (start, end) = (self.starts[which], self.starts[which + 1]);
        start + ((point - start) as i64 + steps).rem_euclid((end - start) as i64) as usize
    }

    /// The line from each point to the next.
    pub(super) fn lines(&self) -> impl Iterator<Item = [Vector; 2]> {
        (0..self.points.len()).map(|i| [self.points[i], self.points[self.onward(i, 1)]])
    }
}
