//! Rectangles of squares with room cut out of them: two corners for a hero and a goal, and the middle for a name.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::{
    Grid,
    look::{Banner, GridLook},
};
use crate::{
    art::clipart::Clipart,
    base::{
        error::{Error, Result},
        pos::{Pos, Size},
    },
};

/// A corner for a picture takes this share of the grid's mean side, and at least two cells.
const CORNER: f64 = 0.235;
/// A name takes at most this share of the rows.
const BANNER: f64 = 0.3;
/// The fewest columns and rows that leave a maze between the corners.
const LEAST_SIDE: u32 = 5;

#[derive(Clone, Default)]
pub(crate) struct Cutouts {
    pub has_corners: bool,
    /// Whether the start is on the right.
    pub is_mirrored: bool,
    /// The ways of setting a name, if there is one.
    pub name: Vec<Arc<Clipart>>,
}

/// The side of a corner for a picture, in cells.
pub(crate) fn corner_side(area: f64) -> f64 {
    (CORNER * area.sqrt()).round().max(2.0)
}

/// The largest setting of a name that leaves `clear` rows above and below, and a way on both sides. A long name leaves
/// one only on the side that the start is not on.
fn banner(Cutouts { name, is_mirrored, .. }: &Cutouts, Size { width, height }: Size, clear: u32) -> Option<Banner> {
    let (width, height) = (f64::from(width), f64::from(height));
    let (beside, most_rows) =
        ((width / 12.0).round().max(1.0), (BANNER * height).round().min(height - 2.0 * f64::from(clear)));
    let side = |letters: &Clipart| ((width - beside) / letters.size.width).min(most_rows / letters.size.height);
    let ink = |letters: &Clipart| side(letters).powi(2) * letters.shapes.iter().map(|shape| shape.area).sum::<f64>();
    let letters = name.iter().max_by(|one, other| ink(one).total_cmp(&ink(other)))?;
    let needed = letters.size * side(letters);
    let (left, right) = match ((width - needed.width) / 2.0 + 0.25).floor() {
        both if both >= beside => (both, both),
        _ if *is_mirrored => (beside, 0.0),
        _ => (0.0, beside),
    };
    let rows = (needed.height + 0.3).round().clamp(1.0, most_rows.max(1.0));
    let room = Rect::from_origin_size((left, ((height - rows) / 2.0).floor()), (width - left - right, rows));
    Some(Banner { letters: letters.clone(), room })
}

impl Grid {
    pub(crate) fn with_cutouts(size @ Size { width, height }: Size, cutouts: &Cutouts) -> Result<Self> {
        let corner = if cutouts.has_corners { corner_side(size.area() as f64) as u32 } else { 0 };
        let least_height = if cutouts.name.is_empty() { corner + 3 } else { 2 * corner + 3 };
        if width < LEAST_SIDE.max(corner + 3) || height < LEAST_SIDE.max(least_height) {
            return Err(Error::usage(format!("{size} leaves no room for a maze between its pictures")));
        }
        let mirrored = |pos: Pos| Pos::new(if cutouts.is_mirrored { width - 1 - pos.x } else { pos.x }, pos.y);
        let opposite = |pos: Pos| Pos::new(width - 1 - pos.x, height - 1 - pos.y);
        let banner = banner(cutouts, size, corner + 1);
        let is_cut_out = |pos: Pos| {
            let middle = Point::new(f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5);
            [mirrored(pos), opposite(mirrored(pos))].iter().any(|own| own.x < corner && own.y < corner)
                || banner.as_ref().is_some_and(|banner| banner.room.contains(middle))
        };
        let frame = Self::square(width, height)?;
        let cells = frame.select(|pos| !is_cut_out(pos))?;
        // Beside a corner, the start has no outer side but the one that faces its picture.
        let start = mirrored(if cutouts.has_corners { Pos::new(corner, corner / 2) } else { Pos::new(width / 4, 0) });
        let look = GridLook { banner, ends: Some([start, opposite(start)]), ..GridLook::default() };
        Ok(Self { look: Some(Arc::new(look)), ..frame.masked(cells) })
    }
}
