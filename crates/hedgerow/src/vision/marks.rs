//! Which ends the blobs of a picture mark.

use super::blobs::Blob;
use crate::{
    base::{hint::Message, pos::Pos},
    raster::subpixel::{Point, distance},
};

/// A mark in a cell is no longer than this, in pitches, unless it is a filled block of cells.
const FITS_A_CELL: f64 = 1.3;
const BLOCK: f64 = 0.7;
/// A dot covers more of its box than this, and a star less.
const DOT_FILL: f64 = 0.62;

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
    let mut arrows = 0;
    let (mut starts, mut goals, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for blob in blobs {
        let (centre, size) = (blob.centre, blob.sides[1]);
        let inside = locate(centre);
        let nearest = openings.iter().min_by(|a, b| distance(a.point, centre).total_cmp(&distance(b.point, centre)));
        let door = nearest.filter(|door| inside.is_none() && distance(door.point, centre) < size + pitch);
        // Within the maze, only a filled block of cells can be larger than one; the rest is a short route.
        let fits = size < FITS_A_CELL * pitch || blob.fill > BLOCK && blob.sides[0] > BLOCK * pitch;
        let Some(pos) = inside.filter(|_| fits).or(door.map(|door| door.pos)) else { continue };
        let points_in = door.map(|door| blob.points_at(door.point));
        arrows += usize::from(door.is_some());
        match (blob.color, points_in) {
            _ if blob.is_green() => starts.push(pos),
            _ if blob.is_red() => goals.push(pos),
            (_, Some(true)) => starts.push(pos),
            (_, Some(false)) => goals.push(pos),
            (None, None) if blob.fill > DOT_FILL => starts.push(pos),
            (None, None) => goals.push(pos),
            (Some(_), None) => others.push(pos),
        }
    }
    for marks in [&mut starts, &mut goals, &mut others] {
        marks.sort_unstable();
        marks.dedup();
    }
    // Two arrows that seem to point the same way say no more than their doors do.
    if arrows == 2 && matches!((starts.len(), goals.len()), (2, 0) | (0, 2)) {
        return MarkedEnds::default();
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
