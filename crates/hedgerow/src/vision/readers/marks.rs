//! What the blobs of a picture say of its ends.

use super::{
    blobs::Blob,
    tolerances::{FITS_A_CELL, MOST},
};
use crate::{
    base::{order::Order, pos::Pos},
    raster::subpixel::{Point, distance},
    vision::signs::{GOAL, START, Sign, SignKind},
};

/// The `doors` and the marks among `blobs`. `locate` gives the place that a point of the picture lies in.
///
/// An arrow points in at the start and out at the goal. Otherwise green is the start and red the goal, and in ink a
/// dot is the start and a star the goal. Whatever else is outside the maze is a picture, and says nothing.
pub(super) fn signs(
    blobs: &[Blob],
    mut doors: Vec<Sign>,
    pitch: f64,
    locate: impl Fn(Point) -> Option<Pos>,
) -> Vec<Sign> {
    let by_color = |blob: &Blob| blob.is_green().then_some(START).or(blob.is_red().then_some(GOAL));
    let (inside, outside): (Vec<_>, Vec<_>) = blobs.iter().partition(|blob| locate(blob.centre).is_some());
    let gap = |door: &Sign, blob: &Blob| distance(door.point, blob.centre);
    let places = doors.clone();
    for door in &mut doors {
        let is_before = |blob: &&&Blob| {
            gap(door, blob) < blob.sides[1] + pitch && places.iter().all(|other| gap(other, blob) >= gap(door, blob))
        };
        let mut before: Vec<_> = outside.iter().filter(is_before).collect();
        before.order_by(|a, b| gap(door, a).total_cmp(&gap(door, b)));
        let arrow =
            before.iter().find_map(|blob| blob.points_at(door.point)).map(|is_in| if is_in { START } else { GOAL });
        door.role = arrow.or_else(|| by_color(before.first().filter(|blob| blob.sides[1] < FITS_A_CELL * pitch)?));
    }

    let mut marks: Vec<Sign> = Vec::new();
    let mut inside_marks = Vec::new();
    for blob in inside.into_iter().filter(|blob| blob.may_be_a_mark) {
        // What is larger and not a filled block of cells is a short route.
        let fits = blob.sides[1] < FITS_A_CELL * pitch || blob.fill > MOST && blob.sides[0] > MOST * pitch;
        let Some(pos) = locate(blob.centre).filter(|&pos| fits && marks.iter().all(|mark| mark.pos != pos)) else {
            continue;
        };
        let (kind, mut role) = match blob.color {
            Some(_) => (SignKind::ColoredMark, by_color(blob)),
            None => (SignKind::InkMark, blob.is_dot().then_some(START).or(blob.is_star().then_some(GOAL))),
        };
        // A mark just inside a door is that door.
        if let Some(at) = doors.iter().position(|door| door.pos == pos || gap(door, blob) < MOST * pitch) {
            let (door, arrow) = (doors.remove(at), |door: Sign| blob.points_at(door.point));
            role = door.role.or(arrow(door).map(|is_out| if is_out { GOAL } else { START })).or(role);
            marks.push(Sign { role, ..door });
        } else {
            marks.push(Sign { kind, pos, point: blob.centre, role });
            inside_marks.push((blob, marks[marks.len() - 1]));
        }
    }
    doors.extend(plugs(&outside, &inside_marks));
    doors.extend(marks);
    doors
}

/// Whether an arrow points in at one door, and one of its size points out at another. Two pictures are hardly so alike.
pub(super) fn has_twin_arrows(blobs: &[Blob], signs: &[Sign], pitch: f64) -> bool {
    let arrows = |end: usize| {
        let doors = signs.iter().filter(move |sign| sign.kind == SignKind::Door && sign.role == Some(end));
        doors.flat_map(move |door| {
            let is_near = move |blob: &&Blob| distance(door.point, blob.centre) < blob.sides[1] + pitch;
            blobs.iter().filter(is_near).filter(move |blob| blob.points_at(door.point) == Some(end == START))
        })
    };
    let are_alike =
        |one: &Blob, other: &Blob| (MOST..1.0 / MOST).contains(&(one.pixels.len() as f64 / other.pixels.len() as f64));
    arrows(START).any(|first| arrows(GOAL).any(|last| are_alike(first, last)))
}

/// The blobs off the floor that are just like one of the `marks`, if there are several. They are marks that fill a corridor
/// and were taken for wall, so that one is among a crowd.
fn plugs(off_the_floor: &[&Blob], marks: &[(&Blob, Sign)]) -> Vec<Sign> {
    /// Fewer may be the arrows at the doors, or chance.
    const SEVERAL: usize = 3;
    let like = |(mark, sign): &(&Blob, Sign)| {
        let is_as_large =
            |blob: &Blob| (0..2).all(|side| (MOST..1.0 / MOST).contains(&(blob.sides[side] / mark.sides[side])));
        let is_alike =
            |blob: &&&Blob| blob.may_be_a_mark && blob.color.is_some() == mark.color.is_some() && is_as_large(blob);
        Vec::from_iter(off_the_floor.iter().filter(is_alike).map(|blob| Sign {
            point: blob.centre,
            role: None,
            ..*sign
        }))
    };
    marks.iter().map(like).find(|alike| alike.len() >= SEVERAL).unwrap_or_default()
}
