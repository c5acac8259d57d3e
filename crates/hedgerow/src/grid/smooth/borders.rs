//! From chains of pixel sides to the lines that are drawn, with their ends on the true outline.

use super::{
    labels::{Chain, OUTSIDE, Pieces},
    obstacles::{Obstacles, Owner},
    rim::Rim,
    vector::{CORRIDOR, PIXEL, Vector, crossing, hundredths},
};
use crate::raster::field::Field;

/// A straight line stays within this of its staircase of pixels.
const TOLERANCE: i64 = PIXEL * 7 / 4;
/// A post on the edge of the raster's floor is within this of the outline.
const SNAP: i64 = 3 * PIXEL;
/// The distance between the points of a wall along a band, and the rounds that smooth it.
const SPACING: i64 = hundredths(30);
const SMOOTHINGS: usize = 14;

pub(super) struct Border {
    pub posts: [usize; 2],
    /// The regions on its right and on its left.
    pub regions: [usize; 2],
    /// From the first post to the second.
    pub points: Vec<Vector>,
    /// Whether it only stands for a stretch of the outline, which is drawn in its place.
    pub is_rim: bool,
    pub is_along_band: bool,
}

impl Border {
    pub fn chord(&self) -> [Vector; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    pub fn lines(&self) -> impl Iterator<Item = [Vector; 2]> {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub fn length(&self) -> i64 {
        self.lines().map(|[from, to]| (to - from).length()).sum()
    }

    /// The point that lies `share` of 16 along it.
    pub fn at(&self, share: i64) -> Vector {
        let mut left = self.length() * share / 16;
        for [from, to] in self.lines() {
            if left <= (to - from).length() {
                return from + (to - from).resized(left);
            }
            left -= (to - from).length();
        }
        self.chord()[1]
    }
}

pub(super) struct Network {
    pub posts: Vec<Vector>,
    pub borders: Vec<Border>,
    /// For each point of the outline, whether a wall meets the line to the next.
    pub is_met: Vec<bool>,
    /// Walls that join a hole which lies within one cell to the nearest post.
    pub tethers: Vec<[Vector; 2]>,
}

impl Network {
    /// With `depths`, the borders that run along the bands are smoothed into curves.
    pub fn new(labels: &Pieces, rim: &Rim, outline: &Obstacles, depths: Option<&Field<u32>>) -> Self {
        let (posts, chains) = labels.chains();
        let borders = chains.into_iter().map(|chain| border(chain, labels, depths)).collect();
        let mut network = Self { posts, borders, is_met: vec![false; rim.points.len()], tethers: Vec::new() };
        let mut ends = vec![Vec::new(); network.posts.len()];
        for (number, border) in network.borders.iter().enumerate() {
            (0..2).for_each(|end| ends[border.posts[end]].push((number, end)));
        }
        if depths.is_some() {
            // Taubin's smoothing: a step towards the neighbours and one away, so that rings do not shrink.
            (0..2 * SMOOTHINGS).for_each(|round| network.smooth(&ends, if round % 2 == 0 { 1 } else { -1 }));
        }
        for (post, ends) in ends.iter().enumerate() {
            network.snap(post, ends, outline);
        }
        network.tether(labels, rim);
        network
    }

    /// The point of a border that is next to one of its ends.
    fn next_to(&self, (border, end): (usize, usize)) -> Vector {
        let points = &self.borders[border].points;
        points[if end == 0 { 1 } else { points.len() - 2 }]
    }

    fn move_post(&mut self, post: usize, ends: &[(usize, usize)], to: Vector) {
        self.posts[post] = to;
        for &(border, end) in ends {
            let points = &mut self.borders[border].points;
            let last = points.len() - 1;
            points[end * last] = to;
        }
    }

    fn smooth(&mut self, ends: &[Vec<(usize, usize)>], sign: i64) {
        let moved = |before: Vector, point: Vector, after: Vector| point + (before + after - point * 2) * sign / 4;
        let moved_post = |(post, ends): (usize, &Vec<(usize, usize)>)| {
            let along: Vec<_> = ends.iter().filter(|end| self.borders[end.0].is_along_band).collect();
            let is_free = ends.iter().all(|end| !self.borders[end.0].is_rim);
            match along[..] {
                [&one, &other] if is_free => {
                    Some((post, moved(self.next_to(one), self.posts[post], self.next_to(other))))
                }
                _ => None,
            }
        };
        let posts: Vec<_> = ends.iter().enumerate().filter_map(moved_post).collect();
        for border in self.borders.iter_mut().filter(|border| border.is_along_band) {
            let old = border.points.clone();
            (1..old.len() - 1).for_each(|i| border.points[i] = moved(old[i - 1], old[i], old[i + 1]));
        }
        posts.into_iter().for_each(|(post, to)| self.move_post(post, &ends[post], to));
    }

    /// Moves a post on the raster's edge onto the outline: along its wall if it has just one.
    fn snap(&mut self, post: usize, ends: &[(usize, usize)], outline: &Obstacles) {
        let (here, walls) = (self.posts[post], ends.iter().filter(|end| !self.borders[end.0].is_rim));
        let walls: Vec<_> = walls.copied().collect();
        if walls.len() == ends.len() {
            return;
        }
        let extended = walls.first().filter(|_| walls.len() == 1).and_then(|&wall| {
            let onward = (here - self.next_to(wall)).resized(SNAP);
            let ray = [here - onward / 2, here + onward];
            let met = outline.near(ray, 0).filter_map(|other| Some((crossing(ray, other.line)?, other.owner)));
            met.min_by_key(|&(point, _)| (point - here).squared())
        });
        if let Some((point, Owner::Rim(line))) = extended.or_else(|| outline.nearest(here, SNAP)) {
            self.is_met[line] |= !walls.is_empty();
            self.move_post(post, ends, point);
        }
    }

    fn tether(&mut self, labels: &Pieces, rim: &Rim) {
        for points in rim.loops().filter(|points| !self.is_met[points.clone()].contains(&true)) {
            let first = rim.points[points.start];
            let round = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| labels.at(first + Vector(x, y) * (2 * PIXEL)));
            let Some(&cell) = round.iter().find(|&&region| labels.is_cell(region) && !round.contains(&0)) else {
                continue;
            };
            let posts = self.borders.iter().filter(|border| border.regions.contains(&cell)).flat_map(Border::chord);
            let ties = posts.flat_map(|post| rim.points[points.clone()].iter().map(move |&point| [post, point]));
            self.tethers.extend(ties.min_by_key(|&[post, point]| (post - point).squared()));
        }
    }
}

fn border(Chain { posts, regions, corners }: Chain, labels: &Pieces, depths: Option<&Field<u32>>) -> Border {
    let (first, last, steps) = (corners[0], corners[corners.len() - 1], corners.len() as i64 - 1);
    let is_rim = regions.iter().any(|&region| labels.marks[region] == OUTSIDE);
    let is_along_band = regions.iter().all(|&region| labels.is_cell(region))
        && depths.is_some_and(|depths| {
            let [from, to] = [first, last].map(|end| i64::from(depths[end.pixel()]));
            from.min(to) > CORRIDOR / 3 && 3 * (from - to).abs() < 2 * (last - first).length()
        });
    let mut points = vec![first];
    if is_along_band {
        let count = ((last - first).length().max(steps * PIXEL * 2 / 3) + SPACING / 2) / SPACING;
        points.extend((1..count).map(|i| corners[(steps * i / count) as usize]));
        points.push(last);
    } else {
        simplify(&corners, if is_rim { PIXEL } else { TOLERANCE }, &mut points);
    }
    Border { posts, regions, points, is_rim, is_along_band }
}

/// Adds all but the first of the points that Douglas and Peucker's method keeps.
fn simplify(corners: &[Vector], tolerance: i64, kept: &mut Vec<Vector>) {
    let (mut from, mut ends) = (0, vec![corners.len() - 1]);
    while let Some(&to) = ends.last() {
        let off = |i: &usize| corners[*i].squared_from([corners[from], corners[to]]);
        match (from + 1..to).max_by_key(off).filter(|farthest| off(farthest) > tolerance * tolerance) {
            Some(farthest) => ends.push(farthest),
            None => {
                kept.push(corners[to]);
                (from, _) = (to, ends.pop());
            }
        }
    }
}
