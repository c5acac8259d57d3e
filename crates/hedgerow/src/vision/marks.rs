//! The marks for the ends: coloured cells, dots, stars and arrows. A coloured line is an old
//! route, and a wash of colour is decoration.

use super::{
    ink::Inks,
    plane::{Area, Part, Pixel, Plane, Rgb, is_near, neighbours},
};
use crate::{
    base::{error::Result, hint::Message, pos::Pos},
    grid::plane::{Point, distance},
};

/// More marks than this are a pattern. A micromouse goal has up to twelve cells.
const MOST_MARKS: usize = 14;

pub(super) struct Blob {
    pub area: Area,
    /// `None` for the ink of the walls.
    color: Option<Rgb>,
    /// The share of its box that it covers.
    fill: f64,
    /// A spread of its pixels.
    points: Vec<Point>,
}

impl Blob {
    pub fn new(part: &Part, color: Option<Rgb>, holds: impl Fn(Pixel) -> bool) -> Self {
        let area = part.area.clone();
        let pixels = area.pixels().filter(|&pixel| holds(pixel)).step_by((part.count / 300) | 1);
        let points = pixels.map(|(x, y)| (x as f64 + 0.5, y as f64 + 0.5)).collect();
        Self { fill: part.count as f64 / area.count() as f64, area, color, points }
    }

    /// Taken as an arrow along one of the lines through it, whether it points towards `place`.
    /// Ahead of its barbs an arrow is wider than behind them.
    fn points_at(&self, place: Point) -> bool {
        let count = self.points.len() as f64;
        let mean = self.points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / count, sum.1 + point.1 / count));
        let (sin, cos) = (place.1 - mean.1).atan2(place.0 - mean.0).sin_cos();
        let turned = || {
            let offsets = self.points.iter().map(|point| (point.0 - mean.0, point.1 - mean.1));
            offsets.map(|(x, y)| (x * cos + y * sin, y * cos - x * sin))
        };
        let widest = turned().map(|point| point.1.abs()).fold(0.0, f64::max);
        let barbs = || turned().filter(|point| point.1.abs() > widest - 0.5).map(|point| point.0);
        let (at, length) = (barbs().sum::<f64>() / barbs().count() as f64, self.area.longer_side() as f64);
        let bulk = |way: f64| turned().filter(|point| (0.08..0.3).contains(&(way * (point.0 - at) / length))).count();
        bulk(1.0) > bulk(-1.0)
    }

    fn is_green(&self) -> bool {
        self.color.is_some_and(|[red, green, blue]| green > red.max(blue).saturating_add(50))
    }

    fn is_red(&self) -> bool {
        self.color
            .is_some_and(|[red, green, blue]| red > green.max(blue).saturating_add(80) && green.abs_diff(blue) < 60)
    }
}

/// The patches of colour that are about the size of a cell, `pitch` pixels.
pub(super) fn colored(photo: &Plane<Rgb>, inks: Inks, pitch: f64) -> Result<Vec<Blob>> {
    let mut left = photo.map(|color| !is_near(color, inks.paper, 50) && inks.mix(color).is_none())?;
    let (mut blobs, mut washed) = (Vec::new(), 0);
    for first in photo.area().pixels() {
        let color = photo[first];
        let is_alike = |pixel: Pixel| photo.get(pixel).is_some_and(|other| is_near(other, color, 60));
        // The soft edge of a shape is a colour of its own, and must not begin a patch.
        if !left[first] || pitch > 7.0 && !neighbours(first).into_iter().take(4).all(is_alike) {
            continue;
        }
        let (area, count) = left.flood(first, false, |pixel, left| is_alike(pixel) && std::mem::take(left))?;
        let (long, short) = (area.longer_side() as f64, area.shorter_side() as f64);
        let is_compact = long < 2.5 * short && count * 4 > area.count();
        if is_compact && short >= 0.18 * pitch && long <= 4.5 * pitch && blobs.len() < 4096 {
            blobs.push(Blob::new(&Part { area, count }, Some(color), is_alike));
        }
        washed += count;
    }
    let is_wash = washed as f64 > (6.0 * pitch * pitch).min(photo.data.len() as f64 / 8.0).max(4.0);
    if blobs.len() > MOST_MARKS || is_wash && blobs.len() > 2 {
        blobs.retain(|blob| {
            (blob.is_green() || blob.is_red())
                && (blob.fill < 0.9 || pitch < 4.0 || (blob.area.longer_side() as f64) < 0.7 * pitch)
        });
    }
    Ok(if blobs.len() > MOST_MARKS { Vec::new() } else { blobs })
}

/// A gap in the outline: the end that it stands for, and its middle in pixels.
pub(super) struct Opening {
    pub pos: Pos,
    pub point: Point,
}

#[derive(Default)]
pub(super) struct MarkedEnds {
    pub start: Option<Pos>,
    pub goals: Vec<Pos>,
}

/// The ends that `blobs` mark. `locate` gives the place that a point of the picture lies in.
///
/// Green is the start and red the goal. Beside a door an arrow points in at the start; in ink, a
/// dot is the start and a star the goal. Other colours take the ends that are left.
pub(super) fn choose(
    blobs: &[Blob],
    openings: &[Opening],
    pitch: f64,
    locate: impl Fn(Point) -> Option<Pos>,
    notes: &mut Vec<Message>,
) -> MarkedEnds {
    let (mut starts, mut goals, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for blob in blobs {
        let (centre, size) = (blob.area.centre(), blob.area.longer_side() as f64);
        let inside = locate(centre);
        let nearest = openings.iter().min_by(|a, b| distance(a.point, centre).total_cmp(&distance(b.point, centre)));
        let door = nearest.filter(|door| inside.is_none() && distance(door.point, centre) < size + pitch);
        // Within the maze, only a filled block of cells can be larger than one; the rest is a short route.
        let fits = size < 1.3 * pitch || blob.fill > 0.7 && blob.area.shorter_side() as f64 > 0.7 * pitch;
        let Some(pos) = inside.filter(|_| fits).or(door.map(|door| door.pos)) else { continue };
        let points_in = door.map(|door| blob.points_at(door.point));
        match (blob.color, points_in) {
            _ if blob.is_green() => starts.push(pos),
            _ if blob.is_red() => goals.push(pos),
            (_, Some(true)) => starts.push(pos),
            (_, Some(false)) => goals.push(pos),
            (None, None) if blob.fill > 0.62 => starts.push(pos),
            (None, None) => goals.push(pos),
            (Some(_), None) => others.push(pos),
        }
    }
    for marks in [&mut starts, &mut goals, &mut others] {
        marks.sort_unstable();
        marks.dedup();
    }
    if starts.len() == 2 && goals.is_empty() || goals.len() == 2 && starts.is_empty() && openings.is_empty() {
        others = std::mem::take(if goals.is_empty() { &mut starts } else { &mut goals });
    }
    let mut ends = MarkedEnds { start: starts.first().copied().filter(|_| starts.len() == 1), goals };
    let open = usize::from(ends.start.is_none()) + usize::from(ends.goals.is_empty());
    if others.is_empty() || others.len() > open || others.len() < open && openings.len() >= 2 {
        return ends;
    }
    if ends.goals.is_empty() && (others.len() == 2 || ends.start.is_some() || openings.len() == 1) {
        ends.goals.extend(others.pop());
        notes.push(Message::new(format!("the coloured mark at {} is the goal", ends.goals[0])).see("goal"));
    }
    if let Some(start) = others.pop() {
        ends.start = Some(start);
        notes.push(Message::new(format!("the coloured mark at {start} is the start")).see("start"));
    }
    ends
}
