//! Points along the middles of walls, each with the direction across its wall. Lattices are fitted to these.

use super::find::Walls;
use crate::raster::{field::Pixel, subpixel::Point};
use crate::vision::pixels::{middle, pixel_at};

/// More points than about this add time and no precision.
const MOST_TRACES: usize = 40_000;
/// The direction at an edge is taken from the pixels within this reach.
const REACH: i64 = 3;
/// The step of the walk across a wall, in pixels.
const STEP: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub point: Point,
    /// Of length 1.
    pub normal: Point,
    /// The width of the wall there.
    pub stroke: f64,
}

/// Walks from pixels on the edge of a wall straight across it. At a wall's end the walk is long, and gives nothing.
pub(super) fn traces(walls: &Walls) -> Vec<Trace> {
    let is_wall = |pixel: Pixel| walls.mask.get(pixel) == Some(true);
    let is_edge =
        |&(x, y): &Pixel| is_wall((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_wall);
    let edges: Vec<_> = walls.mask.within(walls.area.0, walls.area.1).filter(is_edge).collect();
    let widest = 2.0 * walls.gauge.stroke + 2.0;
    let across = |&pixel: &Pixel| {
        let (normal, from) = (normal_at(pixel, &is_wall)?, middle(pixel));
        let at = |way: f64| (from.0 + normal.0 * way, from.1 + normal.1 * way);
        let out = |sign: f64| {
            let ways = (0..).map(|steps| (f64::from(steps) + 0.5) * STEP).take_while(|&way| way <= widest);
            ways.into_iter().find(|&way| !is_wall(pixel_at(at(sign * way))))
        };
        let (ahead, behind) = (out(1.0)?, out(-1.0)?);
        Some(Trace { point: at((ahead - behind) / 2.0), normal, stroke: ahead + behind })
    };
    edges.iter().step_by((edges.len() / MOST_TRACES) | 1).filter_map(across).collect()
}

/// The direction in which the set changes most round a pixel, from its structure tensor. `None` at a corner.
fn normal_at((x, y): Pixel, is_wall: &impl Fn(Pixel) -> bool) -> Option<Point> {
    /// How much more of the change lies one way than the other, as a share of it all.
    const LEAST_COHERENCE: f64 = 0.6;
    const SIDE: usize = 2 * REACH as usize + 3;
    let patch: [[i32; SIDE]; SIDE] = std::array::from_fn(|row| {
        std::array::from_fn(|column| is_wall((x + column as i64 - REACH - 1, y + row as i64 - REACH - 1)).into())
    });
    let (mut xx, mut yy, mut xy) = (0, 0, 0);
    for rows in patch.windows(3) {
        for i in 1..SIDE - 1 {
            // Scharr's weights treat all directions nearly alike.
            let weighed = |[before, own, after]: [i32; 3]| 3 * before + 10 * own + 3 * after;
            let dx = weighed([0, 1, 2].map(|row| rows[row][i + 1] - rows[row][i - 1]));
            let dy = weighed([i - 1, i, i + 1].map(|column| rows[2][column] - rows[0][column]));
            (xx, yy, xy) = (xx + dx * dx, yy + dy * dy, xy + dx * dy);
        }
    }
    let (stretch, shear) = (f64::from(xx - yy), f64::from(2 * xy));
    let (sin, cos) = (shear.atan2(stretch) / 2.0).sin_cos();
    (stretch.hypot(shear) > LEAST_COHERENCE * f64::from(xx + yy)).then_some((cos, sin))
}
