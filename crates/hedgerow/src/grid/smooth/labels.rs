//! The raster as connected pieces, and the chains of pixel sides that part them.

use super::vector::{PIXEL, Vector};
use crate::{
    base::error::Result,
    raster::{
        field::{Field, Pixel},
        regions::{Region, regions},
    },
};

/// The marks of pixels that belong to no cell. All lower ones stand for cells.
pub(super) const OUTSIDE: u32 = u32::MAX;
pub(super) const LIMB: u32 = u32::MAX - 1;

/// North, east, south and west.
const WAYS: [Pixel; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub(super) struct Pieces {
    pub regions: Vec<Region>,
    /// The mark of each region.
    pub marks: Vec<u32>,
    /// The region of each pixel. Region 0 is the open air.
    pub places: Field<u32>,
}

/// The sides of pixels from one post to the next, where a post is a corner at which three or four meet.
pub(super) struct Chain {
    pub posts: [usize; 2],
    /// The regions on its right and on its left.
    pub regions: [usize; 2],
    pub corners: Vec<Vector>,
}

impl Pieces {
    pub fn new(marks: &Field<u32>) -> Result<Self> {
        let (regions, places) = regions(marks)?;
        Ok(Self { marks: regions.iter().map(|region| marks[region.first]).collect(), regions, places })
    }

    pub fn is_cell(&self, region: usize) -> bool {
        self.marks[region] < LIMB
    }

    pub fn at(&self, point: Vector) -> usize {
        self.places.get(point.pixel()).unwrap_or(0) as usize
    }

    /// The regions on the right and on the left of the way out of a corner.
    fn flanks(&self, (x, y): Pixel, way: usize) -> [usize; 2] {
        let round = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)];
        [round[(way + 1) % 4], round[way]].map(|pixel| self.places[pixel] as usize)
    }

    fn ways(&self, corner: Pixel) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&way| self.flanks(corner, way)[0] != self.flanks(corner, way)[1])
    }

    /// The posts in reading order, and all the chains that end at posts.
    pub fn chains(&self) -> (Vec<Vector>, Vec<Chain>) {
        let (places, width) = (&self.places.values, self.places.width);
        let is_post = |&i: &usize| {
            let round = [places[i - width - 1], places[i - width], places[i], places[i - 1]];
            (0..4).filter(|&way| round[way] != round[(way + 1) % 4]).count() > 2
        };
        let posts: Vec<_> = (width + 1..places.len()).filter(is_post).collect();
        let place = |(x, y): Pixel| Vector(x, y) * PIXEL;
        let mut chains = Vec::new();
        for (from, start) in posts.iter().map(|&post| self.places.pixel(post)).enumerate() {
            for first_way in self.ways(start) {
                let (mut corner, mut way, mut corners) = (start, first_way, vec![place(start)]);
                let back = loop {
                    corner = (corner.0 + WAYS[way].0, corner.1 + WAYS[way].1);
                    corners.push(place(corner));
                    let back = (way + 2) % 4;
                    let mut onward = self.ways(corner).filter(|&other| other != back);
                    match (onward.next(), onward.next()) {
                        (Some(only), None) => way = only,
                        _ => break back,
                    }
                };
                let to = posts.partition_point(|&post| Some(post) < self.places.number(corner));
                if (from, first_way) < (to, back) {
                    chains.push(Chain { posts: [from, to], regions: self.flanks(start, first_way), corners });
                }
            }
        }
        (posts.iter().map(|&post| place(self.places.pixel(post))).collect(), chains)
    }
}
