//! What is drawn with a grid and is no part of its mazes. A recipe carries none of it.

#![cfg_attr(not(feature = "book"), allow(dead_code, reason = "only books have edges and banners"))]

use std::{collections::BTreeMap, fmt, sync::Arc};

use kurbo::{Point, Rect, TranslateScale, Vec2};

use crate::{
    art::{clipart::Clipart, emoji::Emoji},
    base::pos::Pos,
    raster::field::Pixel,
};

#[derive(Clone, Default)]
pub(crate) struct GridLook {
    pub likeness: Option<Likeness>,
    pub edge: Option<SmoothEdge>,
    pub banner: Option<Banner>,
    /// The start and the goal that it is laid out for.
    pub ends: Option<[Pos; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Motif {
    Character(&'static Emoji),
    Word { is_right_to_left: bool },
}

/// The picture that an outline was traced from.
#[derive(Clone)]
pub(crate) struct Likeness {
    pub motif: Motif,
    pub picture: Arc<Clipart>,
    /// Where it lies on its mask or its grid.
    pub placed: TranslateScale,
}

impl Likeness {
    pub fn emoji(&self) -> Option<&'static Emoji> {
        if let Motif::Character(emoji) = self.motif { Some(emoji) } else { None }
    }
}

impl PartialEq for Likeness {
    fn eq(&self, other: &Self) -> bool {
        self.motif == other.motif
    }
}

impl Eq for Likeness {}

impl fmt::Debug for Likeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Likeness")
    }
}

/// A name in a hole of the grid.
#[derive(Clone)]
pub(crate) struct Banner {
    pub letters: Arc<Clipart>,
    pub room: Rect,
}

/// An outline round square cells. Each square that it cuts is drawn as a part of a whole cell nearby, so no corridor
/// is narrower than the rest.
#[derive(Clone)]
pub(crate) struct SmoothEdge {
    pub loops: Vec<Vec<Point>>,
    /// The whole cell of each such square.
    pub owners: BTreeMap<Pixel, Pixel>,
}

impl SmoothEdge {
    /// How far it lies beyond the `middle` of a side of a cell, at most over the length of that side.
    pub fn distance_beyond(&self, middle: Point, outward: Vec2) -> f64 {
        let own = |point: Point| ((point - middle).dot(outward), (point - middle).cross(outward));
        let lines = || self.loops.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        let first_crossing = |aside: f64| {
            let crossed = lines()
                .map(|(&from, &to)| (own(from), own(to)))
                .filter(|(from, to)| (from.1 < aside) != (to.1 < aside));
            // A cell may reach over the outline by a hair.
            crossed.map(|(from, to)| from.0.max(to.0)).filter(|&along| along > -0.5).fold(f64::INFINITY, f64::min)
        };
        [-0.45, 0.0, 0.45].into_iter().map(first_crossing).fold(0.0, f64::max)
    }
}
