//! Rings round one centre cell, which counts as ring 0.
//!
//! Ring 1 has six cells. A ring has twice the cells of the one inside it as soon as that leaves
//! each at least three quarters of a corridor wide, so cells stay roughly square. The sides of a
//! cell are: anticlockwise, outward (one or two), clockwise, inward.

use std::f64::consts::TAU;

use kurbo::{Point, Rect};

use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
    grid::{
        plane::{Arc, Waypoint, angle_of, middle_of, polar, turn_between},
        spec::{GridSpec, SQUARE},
        tiling::{Corners, Tiling},
    },
};

pub(crate) const SPEC: GridSpec = GridSpec {
    tiling: Some(|size| std::sync::Arc::new(Circle::new(size.height))),
    most_sides: 6,
    has_diagonals: true,
    ring_length: Some(ring_length),
    plain_size: Size::new(6, 6),
    shaped_size: Size::new(6, 6),
    size_within: |kurbo::Size { width, height }| (width.min(height) / 2.0, width.min(height) / 2.0),
    // The inner side of a cell in a ring that has just been doubled.
    narrowest: 0.785,
    ribbon: 0.66,
    dots: 6.5,
    least_cells: 19,
    ..SQUARE
};

#[derive(Debug)]
struct Circle {
    /// The number of each ring's first cell, and lastly the count of all. The posts on a ring's
    /// inner wall have the numbers of its cells, and those on the outer wall follow on.
    firsts: Vec<usize>,
}

fn ring_length(ring: u32) -> u64 {
    if ring == 0 {
        return 1;
    }
    let mut length = 6;
    while length <= 4 * u64::from(ring) {
        length *= 2;
    }
    length
}

/// 4096 times the sine of `turn` 65536ths of a turn, by Bhaskara's formula: in integers, so the
/// same on every platform.
fn sine(turn: i64) -> i64 {
    const HALF: i64 = 32_768;
    let arch = turn % HALF * (HALF - turn % HALF);
    let size = 4096 * 16 * arch / (5 * HALF * HALF - 4 * arch);
    if turn / HALF % 2 == 0 { size } else { -size }
}

impl Circle {
    fn new(rings: u32) -> Self {
        let mut firsts = vec![0];
        for length in (0..rings).map(ring_length) {
            firsts.push(firsts[firsts.len() - 1] + length as usize);
        }
        Self { firsts }
    }

    fn ring_count(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The middle of the whole grid.
    fn hub(&self) -> Point {
        Point::new(self.ring_count() as f64, self.ring_count() as f64)
    }

    fn length(&self, ring: usize) -> usize {
        self.firsts[ring + 1] - self.firsts[ring]
    }

    /// The number of posts on the wall of a radius, from 1 to the number of rings.
    fn posts_on(&self, radius: usize) -> usize {
        self.length(radius.min(self.ring_count() - 1)).max(6)
    }

    fn post(&self, radius: usize, place: usize) -> usize {
        self.firsts[radius] + place % self.posts_on(radius)
    }

    /// The spot `part / whole` of a turn clockwise from the top, at `radius` 256ths.
    fn polar(&self, radius: i64, part: usize, whole: usize) -> Spot {
        let turn = part as i64 * 65_536 / whole as i64;
        let middle = self.ring_count() as i64 * 256;
        (middle + radius * sine(turn) / 4096, middle - radius * sine(turn + 16_384) / 4096)
    }
}

impl Tiling for Circle {
    fn size(&self) -> Size {
        Size::new(self.length(self.ring_count() - 1) as u32, self.ring_count() as u32)
    }

    fn cell_count(&self) -> usize {
        self.firsts[self.ring_count()]
    }

    fn post_span(&self) -> usize {
        self.cell_count() + self.posts_on(self.ring_count())
    }

    fn cells_at_a_post(&self) -> usize {
        4
    }

    fn corners(&self, cell: usize) -> Corners {
        let Pos { x, y } = self.pos(cell);
        let (place, ring) = (x as usize, y as usize);
        if ring == 0 {
            return Corners::of(&[0, 1, 2, 3, 4, 5].map(|place| self.post(1, place)));
        }
        let split = self.posts_on(ring + 1) / self.length(ring);
        let outer = |step| self.post(ring + 1, place * split + step);
        let (first, last) = (self.post(ring, place), self.post(ring, place + 1));
        match split {
            1 => Corners::of(&[first, outer(0), outer(1), last]),
            _ => Corners::of(&[first, outer(0), outer(1), outer(2), last]),
        }
    }

    fn pos(&self, cell: usize) -> Pos {
        let ring = self.firsts.partition_point(|&first| first <= cell) - 1;
        Pos::at(cell - self.firsts[ring], ring)
    }

    fn cell(&self, pos: Pos) -> Option<usize> {
        let (place, ring) = (pos.x as usize, pos.y as usize);
        (ring < self.ring_count() && place < self.length(ring)).then(|| self.firsts[ring] + place)
    }

    fn centre(&self, cell: usize) -> Spot {
        let Pos { x, y } = self.pos(cell);
        let radius = if y == 0 { 0 } else { i64::from(y) * 256 + 128 };
        self.polar(radius, 2 * x as usize + 1, 2 * self.length(y as usize))
    }

    fn spot(&self, post: usize) -> Spot {
        let Pos { x, y } = self.pos(post);
        self.polar(i64::from(y) * 256, x as usize, self.posts_on(y as usize))
    }

    fn point(&self, post: usize) -> Point {
        let Pos { x, y } = self.pos(post);
        // Turned back by half a cell, so that the first cell of the outer ring is right on top.
        let offset = 0.5 / self.posts_on(self.ring_count()) as f64;
        let angle = TAU * (f64::from(x) / self.posts_on(y as usize) as f64 - offset);
        polar(self.hub(), f64::from(y), angle)
    }

    fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        from.y.abs_diff(to.y)
    }

    fn outer_post(&self, _: usize) -> usize {
        self.post_span() - 1
    }

    fn middle(&self, cell: usize) -> (Point, f64) {
        let (hub, mean) = (self.hub(), middle_of(&self.polygon(cell)).0);
        match self.pos(cell).y {
            0 => (hub, 0.9),
            ring => (hub.lerp(mean, (f64::from(ring) + 0.5) / hub.distance(mean)), 0.45),
        }
    }

    fn outside(&self, from: Point, to: Point, out: f64) -> Point {
        let (hub, gap) = (self.hub(), from.lerp(to, 0.5));
        hub.lerp(gap, (self.ring_count() as f64 + out) / hub.distance(gap))
    }

    fn arc(&self, from: Point, to: Point) -> Option<Arc> {
        let centre = self.hub();
        let (radius, angle) = (centre.distance(from), angle_of(centre, from));
        let is_on_one_ring = (radius - centre.distance(to)).abs() <= 0.5;
        is_on_one_ring.then(|| Arc { centre, radius, from: angle, sweep: turn_between(angle, angle_of(centre, to)) })
    }

    fn bounds(&self) -> Option<Rect> {
        Some(Rect::new(0.0, 0.0, 2.0 * self.hub().x, 2.0 * self.hub().y))
    }

    fn knee(&self, cell: usize, gate: Point) -> Option<Point> {
        let (hub, middle) = (self.hub(), self.middle(cell).0);
        let (own, radius) = (hub.distance(gate), hub.distance(middle));
        ((own - radius).abs() > 0.25).then(|| hub.lerp(gate, radius / own))
    }

    /// A route keeps to the rings, and a passage between two lies in line with the middle of the outer cell.
    fn step(&self, from: usize, to: usize) -> Vec<Waypoint> {
        let (centre, level) = (self.hub(), self.middle(to).0);
        let (ring, next_ring) = (self.pos(from).y, self.pos(to).y);
        if ring == 0 {
            return vec![Waypoint::Straight(level)];
        }
        let towards = if next_ring < ring { self.middle(from).0 } else { level };
        vec![Waypoint::Round { centre, towards }, Waypoint::Radial { centre, level }]
    }

    fn arrival(&self, cell: usize) -> Waypoint {
        Waypoint::Round { centre: self.hub(), towards: self.middle(cell).0 }
    }
}
