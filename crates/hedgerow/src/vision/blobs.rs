//! The compact blobs of a picture: coloured cells, dots, stars and arrows. A coloured line is an old
//! route, a row of small blobs is a word, and a wash of colour is decoration.

use super::{
    components::Components,
    ink::Gauge,
    pixels::{AROUND, Rgb, each_line, flood, is_near, middle, quantile, runs, whole},
};
use crate::{
    base::error::Result,
    raster::{
        distance::squared_distances,
        field::{Field, Pixel},
        subpixel::{Point, distance},
    },
};

/// More marks than this are a pattern. A micromouse goal has up to twelve cells.
const MOST_MARKS: usize = 14;
/// Blobs past this many are not even looked at.
const MOST_BLOBS: usize = 4096;
/// The pixels of one blob are this near to its colour.
const ONE_COLOUR: u32 = 60;
/// The least and the greatest side of a mark, in pitches, and the most that one is of the other.
const SIDES: (f64, f64) = (0.18, 4.5);
const MOST_OBLONG: f64 = 2.5;
/// A mark covers at least this share of its box, and a coloured cell this much.
const LEAST_FILL: f64 = 0.25;
const CELL_FILL: f64 = 0.9;
/// From this pitch on, in pixels, a mark has pixels that are not on its edge.
const ROOMY: f64 = 7.0;
/// More colour than so many cells' is a wash.
const WASH: f64 = 6.0;

pub(super) struct Blob {
    pub pixels: Vec<Pixel>,
    /// `None` for the ink of the walls.
    pub color: Option<Rgb>,
    pub centre: Point,
    /// The shorter and the longer side of its box, and the share of that which it covers.
    pub sides: [f64; 2],
    pub fill: f64,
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
        Self { pixels, color, centre, sides: [across.min(down), across.max(down)], fill }
    }

    fn is_compact(&self, pitch: f64) -> bool {
        let [short, long] = self.sides;
        long < MOST_OBLONG * short && self.fill > LEAST_FILL && short >= SIDES.0 * pitch && long <= SIDES.1 * pitch
    }

    /// The radius of the largest disc in it.
    fn inradius(&self) -> Result<f64> {
        let (low, high) = bounds(&self.pixels);
        let mut own = Field::filled((high.0 - low.0 + 3) as usize, (high.1 - low.1 + 3) as usize, false)?;
        self.pixels.iter().for_each(|&(x, y)| own[(x - low.0 + 1, y - low.1 + 1)] = true);
        Ok(f64::from(squared_distances(&own, |is_own| !is_own)?.values.into_iter().max().unwrap_or(0)).sqrt())
    }

    /// Taken as an arrow along one of the lines through it, whether it points towards `place`.
    /// Ahead of its barbs an arrow is wider than behind them.
    pub fn points_at(&self, place: Point) -> bool {
        /// The stretch that is compared on each side of the barbs, as shares of the arrow's length.
        const BESIDE_BARBS: std::ops::Range<f64> = 0.08..0.3;
        let (points, count) = (|| self.pixels.iter().map(|&pixel| middle(pixel)), self.pixels.len() as f64);
        let mean = points().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / count, sum.1 + point.1 / count));
        let (sin, cos) = (place.1 - mean.1).atan2(place.0 - mean.0).sin_cos();
        let turned =
            || points().map(|(x, y)| (x - mean.0, y - mean.1)).map(|(x, y)| (x * cos + y * sin, y * cos - x * sin));
        let widest = turned().map(|point| point.1.abs()).fold(0.0, f64::max);
        let barbs = || turned().filter(|point| point.1.abs() > widest - 0.5).map(|point| point.0);
        let at = barbs().sum::<f64>() / barbs().count() as f64;
        let bulk =
            |way: f64| turned().filter(|point| BESIDE_BARBS.contains(&(way * (point.0 - at) / self.sides[1]))).count();
        bulk(1.0) > bulk(-1.0)
    }

    pub fn is_green(&self) -> bool {
        const GREENER: u8 = 30;
        self.color.is_some_and(|[red, green, blue]| {
            green > red.max(blue).saturating_add(GREENER.min(green / 5)) && red < green - green / 4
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
    blobs.sort_by_key(|blob| std::cmp::Reverse((blob.is_green() || blob.is_red(), blob.pixels.len())));
    let mut kept: Vec<Blob> = Vec::new();
    for blob in blobs {
        if kept.iter().all(|other| distance(blob.centre, other.centre) > blob.sides[1].max(other.sides[1]) / 2.0) {
            kept.push(blob);
        }
    }
    kept
}

/// Without the letters of words: blobs that have another close by, and are no filled cells.
fn without_words(blobs: Vec<Blob>, pitch: f64) -> Vec<Blob> {
    /// Letters stand no farther apart than this, in their own height.
    const LETTER_SPACING: f64 = 1.25;
    let is_letter = |blob: &Blob| {
        let is_beside = |other: &&Blob| {
            let is_alike = blob.color.zip(other.color).is_none_or(|(own, other)| is_near(own, other, ONE_COLOUR));
            is_alike
                && other.sides[1] > blob.sides[1] / 2.0
                && (0.4..LETTER_SPACING)
                    .contains(&(distance(blob.centre, other.centre) / blob.sides[1].max(other.sides[1])))
        };
        blob.fill < CELL_FILL && blobs.iter().any(|other| is_beside(&other))
    };
    let is_kept: Vec<_> = blobs.iter().map(|blob| blob.is_compact(pitch) && !is_letter(blob)).collect();
    blobs.into_iter().zip(is_kept).filter_map(|(blob, is_kept)| is_kept.then_some(blob)).collect()
}

/// The patches of one colour among the pixels that are `left`, that are about the size of a cell.
pub(super) fn colored(photo: &Field<Rgb>, mut left: Field<bool>, pitch: f64) -> Result<Vec<Blob>> {
    let (mut blobs, mut washed) = (Vec::new(), 0);
    for number in 0..photo.values.len() {
        if !left[number] {
            continue;
        }
        let (first, color) = (photo.pixel(number), photo[number]);
        let is_alike = |pixel: Pixel| photo.get(pixel).is_some_and(|other| is_near(other, color, ONE_COLOUR));
        // The soft edge of a shape is a colour of its own, and must not begin a patch.
        if pitch > ROOMY && !AROUND[..4].iter().all(|step| is_alike((first.0 + step.0, first.1 + step.1))) {
            continue;
        }
        let pixels = flood(&mut left, first, 4, |pixel, left| is_alike(pixel) && std::mem::take(left))?;
        washed += pixels.len();
        let blob = Blob::new(pixels, Some(color));
        if (SIDES.0 * pitch..=SIDES.1 * pitch).contains(&blob.sides[1]) && blobs.len() < MOST_BLOBS {
            blobs.push(blob);
        }
    }
    let mut blobs = without_words(blobs, pitch);
    let is_wash = washed as f64 > (WASH * pitch * pitch).min(photo.values.len() as f64 / 8.0).max(4.0);
    if blobs.len() > MOST_MARKS || is_wash && blobs.len() > 2 {
        // Among coloured cells, only a green or red shape is a mark.
        let is_cell = |blob: &Blob| blob.fill >= CELL_FILL && pitch >= 4.0 && blob.sides[1] >= 0.7 * pitch;
        blobs.retain(|blob| (blob.is_green() || blob.is_red()) && !is_cell(blob));
    }
    Ok(if blobs.len() > MOST_MARKS { Vec::new() } else { blobs })
}

/// The blobs of a picture of tiles that are in the walls' own `ink`: smaller than walls are thick, and no boxes.
pub(super) fn among_tiles(ink: &Field<bool>) -> Result<Vec<Blob>> {
    /// A dot with a shorter side, in pixels, cannot be told from a box.
    const LEAST_WIDTH: f64 = 4.0;
    let mut lengths = Vec::new();
    each_line(ink, whole(ink), (ink.height / 100) | 1, |line, _, _| {
        lengths.extend(runs(line).filter(|run| run.0).map(|run| run.2 as f64));
    });
    let (thickness, mut pieces) = (quantile(&mut lengths, 0.5).unwrap_or(0.0), Components::of(ink)?.all);
    pieces.retain(|piece| {
        piece.is_spot(LEAST_WIDTH)
            && piece.length() < thickness
            && piece.area < CELL_FILL * piece.sides().iter().product::<f64>()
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

/// The blobs in the walls' own ink among the pixels that are `left`: those more solid than two walls that cross.
pub(super) fn inked(mut left: Field<bool>, gauge: Gauge) -> Result<Vec<Blob>> {
    const SOLID: f64 = 0.75;
    let mut blobs = Vec::new();
    for number in 0..left.values.len() {
        if left[number] && blobs.len() < MOST_BLOBS {
            let first = left.pixel(number);
            let blob = Blob::new(flood(&mut left, first, 8, |_, left| std::mem::take(left))?, None);
            blobs.extend((SIDES.0 * gauge.pitch()..=SIDES.1 * gauge.pitch()).contains(&blob.sides[1]).then_some(blob));
        }
    }
    let mut solid = Vec::new();
    for blob in without_words(blobs, gauge.pitch()) {
        if blob.inradius()? > (SOLID * gauge.stroke + 0.6).min(0.2 * gauge.corridor).max(0.5 * gauge.stroke + 1.0) {
            solid.push(blob);
        }
    }
    Ok(if solid.len() > MOST_MARKS { Vec::new() } else { solid })
}
