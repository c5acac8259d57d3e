//! A finished smooth grid: its cells in rows, the sides by which they may open, and the lines to draw.
//!
//! A cell's row is that of its hub, in corridor widths. Its column is too, or else the next that is free.
//! It is numbered as in a masked rectangle. Its sides go clockwise from north, and are only those that may
//! open: its other borders are always wall.

use std::cmp::Ordering;

use super::{
    borders::Network,
    doors::Doorway,
    rim::{MARGIN, Rim},
    silhouette::Silhouette,
    vector::{CORRIDOR, Vector},
    ways::{Gateway, Hub},
};
use crate::base::{
    order::Order,
    pos::{Pos, Size},
};

/// How the inside of an outline is shared out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cutting {
    Squares,
    Bands,
    Blobs,
}

/// What was found on the raster. Cells, hubs and doorways go by the numbers of regions.
pub(super) struct PatchSurvey {
    pub cells: Vec<usize>,
    pub hubs: Vec<Hub>,
    pub network: Network,
    pub ways: Vec<Gateway>,
    pub doorways: Vec<Option<Doorway>>,
    pub rim: Rim,
    pub covered: i64,
}

pub(crate) struct Patchwork {
    pub cut: Cutting,
    /// The size that was asked for, and the outline unless it is the rounded rectangle.
    pub size: Size,
    pub silhouette: Option<Silhouette>,
    /// The columns and rows of its positions.
    pub frame: Size,
    /// One for each position. Where there is no cell it is `None`.
    pub patches: Vec<Option<Patch>>,
    pub seams: Vec<Seam>,
    pub post_count: usize,
    pub rim: Rim,
    pub tethers: Vec<[Vector; 2]>,
    /// The percentage of the outline's area that cells cover.
    pub covered: i64,
    /// The greatest distance between the hubs of two neighbours.
    pub longest_step: i64,
    /// The width of its narrowest way, or a little less.
    #[cfg_attr(not(feature = "book"), expect(dead_code))]
    pub narrowest: i64,
}

pub(crate) struct Patch {
    pub hub: Vector,
    /// How far the hub is from any wall, at least.
    pub room: i64,
    pub openings: Vec<Exit>,
    /// The seams all round it, each with whether it runs the other way.
    pub seams: Vec<(usize, bool)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Passage { gate: Vector, is_direct: bool, seam: usize, beyond: usize },
    Door(Doorway),
}

impl Exit {
    pub fn gate(&self) -> Vector {
        match self {
            Self::Passage { gate, .. } | Self::Door(Doorway { gate, .. }) => *gate,
        }
    }
}

/// A line from one post to another.
pub(crate) struct Seam {
    pub posts: [usize; 2],
    pub points: Vec<Vector>,
    /// Whether it only stands for a stretch of the outline.
    pub is_rim: bool,
    /// Whether its points are those of a curve, and not corners.
    pub is_curved: bool,
    /// Whether the open air lies on one side.
    pub is_outer: bool,
    /// If it may open, one of its cells and sides, as `cell * 8 + side`.
    pub half: Option<usize>,
}

impl Patchwork {
    pub(super) fn new(cut: Cutting, size: Size, silhouette: Option<Silhouette>, survey: PatchSurvey) -> Self {
        let PatchSurvey { mut cells, hubs, network, ways, doorways, rim, covered } = survey;
        let square = |cell: usize| (hubs[cell].at - MARGIN) / CORRIDOR;
        cells.order_by_key(|&cell| (square(cell).1, hubs[cell].at));
        let (mut positions, mut last) = (vec![Pos::default(); hubs.len()], None::<Pos>);
        for &cell in &cells {
            let (x, y) = (square(cell).0 as u32, square(cell).1 as u32);
            positions[cell] = Pos::new(last.filter(|last| last.y == y).map_or(x, |last| x.max(last.x + 1)), y);
            last = Some(positions[cell]);
        }
        let most = |part: fn(&Pos) -> u32| positions.iter().map(part).max().unwrap_or(0) + 1;
        let frame = Size::new(most(|pos| pos.x), most(|pos| pos.y));
        let number = |region: usize| (positions[region].y * frame.width + positions[region].x) as usize;

        let mut openings: Vec<Vec<_>> =
            doorways.iter().map(|door| door.map(Exit::Door).into_iter().collect()).collect();
        let (mut longest_step, narrowest) = (1, 2 * ways.iter().map(|way| way.clearance).min().unwrap_or(CORRIDOR));
        for &Gateway { border: seam, gate, is_direct, .. } in &ways {
            let [one, other] = network.borders[seam].regions;
            openings[one].push(Exit::Passage { gate, is_direct, seam, beyond: number(other) });
            openings[other].push(Exit::Passage { gate, is_direct, seam, beyond: number(one) });
            longest_step = longest_step.max((hubs[one].at - hubs[other].at).length() + 1);
        }
        let (mut seams, mut seams_of) = (Vec::new(), vec![Vec::new(); hubs.len()]);
        for (seam, border) in network.borders.into_iter().enumerate() {
            (0..2).for_each(|side| seams_of[border.regions[side]].push((seam, side == 1)));
            let is_outer = border.regions.contains(&0);
            seams.push(Seam {
                posts: border.posts,
                points: border.points,
                is_rim: border.is_rim,
                is_curved: border.is_along_band,
                is_outer,
                half: None,
            });
        }
        let mut patches: Vec<_> = (0..frame.area()).map(|_| None).collect();
        for cell in cells {
            let (Hub { at: hub, clearance: room }, mut openings) = (hubs[cell], std::mem::take(&mut openings[cell]));
            openings.order_by(|one, other| clockwise(one.gate() - hub, other.gate() - hub));
            for (side, opening) in openings.iter().enumerate() {
                if let Exit::Passage { seam, .. } = *opening {
                    seams[seam].half = Some(number(cell) * 8 + side);
                }
            }
            patches[number(cell)] = Some(Patch { hub, room, openings, seams: std::mem::take(&mut seams_of[cell]) });
        }
        let (post_count, tethers) = (network.posts.len(), network.tethers);
        Self {
            cut,
            size,
            silhouette,
            frame,
            patches,
            seams,
            post_count,
            rim,
            tethers,
            covered,
            longest_step,
            narrowest,
        }
    }

    pub fn number(&self, pos: Pos) -> Option<usize> {
        (pos.x < self.frame.width && pos.y < self.frame.height).then(|| (pos.y * self.frame.width + pos.x) as usize)
    }

    /// The cell of this number, which is known to be one.
    pub fn patch(&self, cell: usize) -> &Patch {
        self.patches[cell].as_ref().expect("only cells are asked for")
    }

    /// The side of `cell` that leads to a neighbour.
    pub fn side_towards(&self, cell: usize, neighbour: usize) -> usize {
        let leads_there = |opening: &Exit| matches!(*opening, Exit::Passage { beyond, .. } if beyond == neighbour);
        self.patch(cell).openings.iter().position(leads_there).expect("the cells are neighbours")
    }

    /// The way out of a cell by a side, a corridor long.
    pub fn facing(&self, cell: usize, side: u8) -> Vector {
        match self.patch(cell).openings[usize::from(side)] {
            Exit::Door(doorway) => doorway.outward,
            Exit::Passage { gate, .. } => (gate - self.patch(cell).hub).resized(CORRIDOR),
        }
    }

    /// The corners of the box round the outline.
    pub fn bounds(&self) -> [Vector; 2] {
        [MARGIN, MARGIN + self.rim.extent]
    }

    /// The points round a cell. Holes in it are passed over.
    pub fn polygon(&self, cell: usize) -> Vec<Vector> {
        let (mut left, mut points, mut post) = (self.patch(cell).seams.clone(), Vec::new(), None);
        let begins_at = |&(seam, is_reversed): &(usize, bool)| self.seams[seam].posts[usize::from(is_reversed)];
        while let Some(next) = left.iter().position(|seam| post.is_none_or(|post| begins_at(seam) == post)) {
            let (seam, is_reversed) = left.remove(next);
            let from = points.len();
            points.extend(&self.seams[seam].points);
            if is_reversed {
                points[from..].reverse();
            }
            post = Some(begins_at(&(seam, !is_reversed)));
        }
        if points.is_empty() { self.rim.points[..self.rim.starts[1]].to_vec() } else { points }
    }
}

/// The order of two directions, clockwise from north.
fn clockwise(one: Vector, other: Vector) -> Ordering {
    let is_western = |way: Vector| way.0 < 0 || way.0 == 0 && way.1 > 0;
    is_western(one).cmp(&is_western(other)).then(other.cross(one).cmp(&0))
}
