//! The compact blobs of a picture: coloured cells, dots, stars and arrows. A coloured line is an old
//! route, a row of small blobs is a word, and a wash of colour is decoration.

use std::collections::HashSet;

use super::{
    components::Components,
    find::Walls,
    tolerances::{AMPLE, FITS_A_CELL, MINOR, MOST, MOST_OBLONG, NEARLY_ALL, NOISE, ONE_COLOUR, SLIP},
};
use crate::{
    base::error::Result,
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        subpixel::{Point, distance},
    },
};
use crate::{
    base::order::Order,
    vision::pixels::{AROUND, Rgb, each_line, flood, is_near, middle, pixel_at, quantile, runs, whole, widened},
};

/// More marks than this are a pattern. A micromouse goal has up to twelve cells.
const MOST_MARKS: usize = 14;
/// Blobs past this many are not even looked at.
const MOST_BLOBS: usize = 4096;
/// The longest side of an arrow or a picture at an end, in pitches.
const LARGEST: f64 = 4.5;
/// An arrow may be more slender than a mark.
const SLENDEREST: f64 = 5.0;

pub(super) struct Blob {
    pub pixels: Vec<Pixel>,
    /// `None` for the ink of the walls.
    pub color: Option<Rgb>,
    pub centre: Point,
    /// The shorter and the longer side of its box, and the share of that which it covers.
    pub sides: [f64; 2],
    pub fill: f64,
    /// A plain line may be an arrow, but is more likely a piece of a wall than a mark.
    pub may_be_a_mark: bool,
}

fn bounds(pixels: &[Pixel]) -> (Pixel, Pixel) {
    let grown =
        |(low, high): (Pixel, Pixel), &(x, y): &Pixel| ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    pixels.iter().fold((pixels[0], pixels[0]), grown)
}

impl Blob {
    fn new(pixels: Vec<Pixel>, color: Option<Rgb>) -> Self {
        let (low, high) = bounds(&pixels);
        let (across, down) = ((high.0 - low.0 + 1) as f64, (high.1 - low.1 + 1) as f64);
        let (centre, fill) =
            ((low.0 as f64 + across / 2.0, low.1 as f64 + down / 2.0), pixels.len() as f64 / (across * down));
        Self { pixels, color, centre, sides: [across.min(down), across.max(down)], fill, may_be_a_mark: true }
    }

    fn is_compact(&self, pitch: f64) -> bool {
        let [short, long] = self.sides;
        long < SLENDEREST * short && self.fill > MINOR && short >= SLIP * pitch && long <= LARGEST * pitch
    }

    /// The radius of the largest disc in it.
    fn inradius(&self) -> Result<f64> {
        let (low, high) = bounds(&self.pixels);
        let mut own = Field::filled((high.0 - low.0 + 3) as usize, (high.1 - low.1 + 3) as usize, false)?;
        self.pixels.iter().for_each(|&(x, y)| own[(x - low.0 + 1, y - low.1 + 1)] = true);
        Ok(f64::from(squared_distances(&own, |is_own| !is_own)?.values.into_iter().max().unwrap_or(0)).sqrt())
    }

    /// Whether it points towards `place` or away from it. `None` unless it is an arrow along about that line: alike on
    /// both sides, with a tip that widens to its barbs, and behind those a shaft or nothing.
    pub fn points_at(&self, place: Point) -> Option<bool> {
        /// The share of an arrow that its mirror image covers.
        const SYMMETRY: f64 = 0.72;
        /// A tip and a shaft are no wider than this share of the barbs. The legs of a star have 0.62.
        const SLENDER: f64 = 0.57;
        let (points, count) = (|| self.pixels.iter().map(|&pixel| middle(pixel)), self.pixels.len() as f64);
        let mean = points().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / count, sum.1 + point.1 / count));
        let own: HashSet<_> = self.pixels.iter().collect();
        let turned = |(sin, cos): Point| {
            points()
                .map(move |(x, y)| (x - mean.0, y - mean.1))
                .map(move |(x, y)| (x * cos + y * sin, y * cos - x * sin))
        };
        let mirrored = |&(sin, cos): &Point| {
            let images = turned((sin, cos)).map(|(u, v)| (mean.0 + u * cos + v * sin, mean.1 + u * sin - v * cos));
            images.filter(|&image| own.contains(&pixel_at(image))).count()
        };
        let towards = (place.1 - mean.1).atan2(place.0 - mean.0);
        let axis = (-10..=10).map(|steps| (towards + f64::from(steps) * 0.05).sin_cos()).max_by_key(mirrored)?;

        // Its width in each tenth of its length.
        let (back, front) = turned(axis).fold((0.0f64, 0.0f64), |(least, most), (u, _)| (least.min(u), most.max(u)));
        let mut widths = [0.0f64; 10];
        for (u, v) in turned(axis) {
            let width = &mut widths[((10.0 * (u - back) / (front - back)) as usize).min(9)];
            *width = width.max(v.abs());
        }
        let widest = |widths: &[f64]| widths.iter().copied().fold(0.0, f64::max);
        let (barbs, mut reversed) = (widest(&widths), widths);
        let leads = |widths: [f64; 10]| {
            let is_slender = |tenths: std::ops::Range<usize>| widest(&widths[tenths]) <= SLENDER * barbs;
            let is_triangle =
                self.fill > 0.4 && widest(&widths[..2]) >= barbs && is_slender(7..10) && !is_slender(2..4);
            is_triangle
                || is_slender(9..10) && is_slender(0..3) && widest(&widths[..2]) >= SLENDER * widest(&widths[..4])
        };
        reversed.reverse();
        let (is_towards, is_away) = (leads(widths), leads(reversed));
        (mirrored(&axis) as f64 >= SYMMETRY * count && is_towards != is_away).then_some(is_towards)
    }

    /// The share that it covers of the least disc round its centre.
    fn roundness(&self) -> f64 {
        let radius = self.pixels.iter().map(|&pixel| distance(middle(pixel), self.centre)).fold(0.5, f64::max);
        self.pixels.len() as f64 / (std::f64::consts::PI * radius * radius)
    }

    pub fn is_dot(&self) -> bool {
        // A square has 0.64.
        self.roundness() > MOST
    }

    /// Whether it is solid in the middle and has points.
    pub fn is_star(&self) -> bool {
        /// A star with five points has 0.4, and a square 0.64.
        const POINTED: std::ops::Range<f64> = 0.25..0.6;
        POINTED.contains(&self.roundness()) && self.inradius().is_ok_and(|radius| radius > self.sides[1] / 6.0)
    }

    pub fn is_green(&self) -> bool {
        self.color.is_some_and(|[red, green, blue]| {
            green > red.max(blue).saturating_add((NOISE as u8).min(green / 5)) && red < green - green / 4
        })
    }

    pub fn is_red(&self) -> bool {
        // Orange has far more green than blue, and purple the other way round.
        self.color.is_some_and(|[red, green, blue]| green.max(blue) < red - red / 3 && green.abs_diff(blue) < red / 4)
    }
}

/// One blob for each mark, where compression has split one into its core and its fringe: the green or red one,
/// or else the largest.
pub(super) fn distinct(mut blobs: Vec<Blob>) -> Vec<Blob> {
    blobs.order_by_key(|blob| std::cmp::Reverse((blob.is_green() || blob.is_red(), blob.pixels.len())));
    let mut kept: Vec<Blob> = Vec::new();
    for blob in blobs {
        if kept.iter().all(|other| distance(blob.centre, other.centre) > blob.sides[1].max(other.sides[1]) / 2.0) {
            kept.push(blob);
        }
    }
    kept
}

/// The compact ones. Those that have another close by and are no filled cells may be letters, and so are no marks.
fn compact(mut blobs: Vec<Blob>, pitch: f64) -> Vec<Blob> {
    let is_letter = |blob: &Blob| {
        let is_beside = |other: &&Blob| {
            let is_alike = blob.color.zip(other.color).is_none_or(|(own, other)| is_near(own, other, ONE_COLOUR));
            is_alike
                && (0.5..3.0).contains(&(other.sides[1] / blob.sides[1]))
                && (0.4..FITS_A_CELL)
                    .contains(&(distance(blob.centre, other.centre) / blob.sides[1].max(other.sides[1])))
        };
        blob.fill < NEARLY_ALL && blobs.iter().any(|other| is_beside(&other))
    };
    let letters: Vec<_> = blobs.iter().map(is_letter).collect();
    blobs
        .iter_mut()
        .zip(letters)
        .for_each(|(blob, is_letter)| blob.may_be_a_mark = !is_letter && blob.sides[1] < MOST_OBLONG * blob.sides[0]);
    blobs.retain(|blob| blob.is_compact(pitch));
    blobs
}

/// The patches of one colour among the pixels that are `left`, that are about the size of a cell. Also the number of
/// ornaments: such shapes that are neither green nor red.
pub(super) fn colored(photo: &Field<Rgb>, mut left: Field<bool>, pitch: f64) -> Result<(Vec<Blob>, usize)> {
    let (mut blobs, mut washed) = (Vec::new(), 0);
    for number in 0..photo.values.len() {
        if !left[number] {
            continue;
        }
        let (first, color) = (photo.pixel(number), photo[number]);
        let is_alike = |pixel: Pixel| photo.get(pixel).is_some_and(|other| is_near(other, color, ONE_COLOUR));
        // The soft edge of a shape is a colour of its own, and must not begin a patch.
        if pitch > AMPLE && !AROUND[..4].iter().all(|step| is_alike((first.0 + step.0, first.1 + step.1))) {
            continue;
        }
        let pixels = flood(&mut left, first, 4, |pixel, left| is_alike(pixel) && std::mem::take(left))?;
        washed += pixels.len();
        let blob = Blob::new(pixels, Some(color));
        if (SLIP * pitch..=LARGEST * pitch).contains(&blob.sides[1]) && blobs.len() < MOST_BLOBS {
            blobs.push(blob);
        }
    }
    let mut blobs = compact(blobs, pitch);
    blobs.retain(|blob| blob.may_be_a_mark);
    let is_wash = washed as f64 > (LARGEST * pitch * pitch).min(photo.values.len() as f64 / 8.0).max(4.0);
    let others = blobs.iter().filter(|blob| !blob.is_green() && !blob.is_red());
    let (cells, ornaments): (Vec<_>, Vec<_>) = others.partition(|blob| blob.fill >= NEARLY_ALL);
    let ornaments = ornaments.len();
    if blobs.len() > MOST_MARKS || is_wash && blobs.len() > 2 || cells.len() > 2 {
        // Among coloured cells, only a green or red shape is a mark.
        let is_cell = |blob: &Blob| blob.fill >= NEARLY_ALL && pitch >= AMPLE / 2.0 && blob.sides[1] >= 0.7 * pitch;
        blobs.retain(|blob| (blob.is_green() || blob.is_red()) && !is_cell(blob));
    }
    Ok((if blobs.len() > MOST_MARKS { Vec::new() } else { blobs }, ornaments))
}

/// The blobs of a picture of tiles that are in the walls' own `ink`: smaller than walls are thick, and no boxes.
pub(super) fn among_tiles(ink: &Field<bool>) -> Result<Vec<Blob>> {
    let mut lengths = Vec::new();
    each_line(ink, whole(ink), (ink.height / 100) | 1, |line, _, _| {
        lengths.extend(runs(line).filter(|run| run.0).map(|run| run.2 as f64));
    });
    let (thickness, mut pieces) = (quantile(&mut lengths, 0.5).unwrap_or(0.0), Components::of(ink)?.all);
    pieces.retain(|piece| {
        piece.is_spot(AMPLE / 2.0)
            && piece.length() < thickness
            && piece.area < NEARLY_ALL * piece.sides().iter().product::<f64>()
    });
    if pieces.is_empty() || pieces.len() > MOST_MARKS {
        return Ok(Vec::new());
    }
    let mut left = ink.clone();
    pieces
        .iter()
        .map(|piece| Ok(Blob::new(flood(&mut left, piece.first, 4, |_, left| std::mem::take(left))?, None)))
        .collect()
}

/// The blobs in the walls' own ink among the pixels that are `left`. Pieces that nearly touch are one, as those of a
/// small drawing are.
pub(super) fn inked(left: &Field<bool>, walls: &Walls) -> Result<Vec<Blob>> {
    /// Two walls that cross hold a disc with a radius of 0.71 of their width.
    const SOLID: f64 = 0.75;
    /// A letter or a small drawing is of this length, in corridors: more than a speck, and less than a wall.
    const SMALL: std::ops::Range<f64> = 0.3..1.0;
    let (gauge, pitch, mut blobs) = (walls.gauge, walls.gauge.pitch(), Vec::new());
    let mut near = widened(left, 1)?;
    for number in (0..left.values.len()).filter(|&i| left[i]) {
        if near[number] && blobs.len() < MOST_BLOBS {
            let mut pixels = flood(&mut near, left.pixel(number), 4, |_, near| std::mem::take(near))?;
            pixels.retain(|&pixel| left[pixel]);
            let blob = Blob::new(pixels, None);
            blobs.extend((SLIP * pitch..=LARGEST * pitch).contains(&blob.sides[1]).then_some(blob));
        }
    }
    let mut blobs = compact(blobs, pitch);
    blobs.retain(|blob| walls.hull.gap_to(blob.centre) < blob.sides[1] + pitch);
    for blob in &mut blobs {
        let beside =
            || blob.pixels.iter().flat_map(|&(x, y)| AROUND[..4].iter().map(move |step| (x + step.0, y + step.1)));
        let touches = beside().any(|pixel| walls.mask.get(pixel) == Some(true));
        let is_solid =
            blob.inradius()? > (SOLID * gauge.stroke + 0.6).min(0.2 * gauge.corridor).max(0.5 * gauge.stroke + 1.0);
        let is_drawing =
            !touches && SMALL.contains(&(blob.sides[1] / gauge.corridor)) && blob.sides[0] > 1.5 * gauge.stroke + 1.0;
        blob.may_be_a_mark &= (is_solid || is_drawing) && (!touches || blob.sides[1] < FITS_A_CELL * pitch);
    }
    Ok(if blobs.iter().filter(|blob| blob.may_be_a_mark).count() > MOST_MARKS { Vec::new() } else { blobs })
}
