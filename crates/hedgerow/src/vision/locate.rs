//! From a point of a picture to the cell, tile or pixel of its maze that is meant. No wall is crossed on the way.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{
    backdrop::{Backdrop, Evidence},
    pixels::{AROUND, middle, pixel_at},
};
use crate::{
    base::{
        error::{Error, Result},
        hint::Message,
        pos::Pos,
    },
    grid::Grid,
    model::map::Map,
    raster::{
        field::Pixel,
        subpixel::{Point, distance},
    },
};

/// An end is moved by at most so many corridors: from the tail of an arrow to its door.
const FARTHEST: f64 = 4.0;

#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    Cells(&'a Grid),
    Tiles(&'a Map),
}

/// The first place that `place_at` gives, going out from a point round the walls. A point on a wall leaves it
/// by the shortest way.
fn nearest<T>(evidence: &Evidence, from: Pixel, reach: f64, place_at: impl Fn(Pixel) -> Option<T>) -> Option<T> {
    let is_wall = |pixel: Pixel| evidence.walls.get(pixel) == Some(true);
    let (mut queue, mut seen, mut has_left) = (VecDeque::from([from]), HashSet::from([from]), false);
    while let Some(pixel) = queue.pop_front() {
        if let Some(place) = place_at(pixel) {
            return Some(place);
        }
        has_left |= !is_wall(pixel);
        for next in AROUND[..4].iter().map(|step| (pixel.0 + step.0, pixel.1 + step.1)) {
            let is_near = distance(middle(next), middle(from)) <= reach && evidence.walls.number(next).is_some();
            if is_near && (!is_wall(next) || !has_left) && seen.insert(next) {
                queue.push_back(next);
            }
        }
    }
    None
}

/// The place for a point in the pixels of the rendered picture.
pub(super) fn place_of(backdrop: &Backdrop, ground: Ground<'_>, point: Point) -> Option<Pos> {
    let tile_at = |map: &Map, point: Point| {
        let (x, y) = backdrop.warp.undo(point)?;
        Some(Pos::new((x as u32).min(map.width() - 1), (y as u32).min(map.height() - 1)))
            .filter(|&pos| map.end_at("end", pos).is_ok())
    };
    let Some(evidence) = &backdrop.evidence else {
        let Ground::Tiles(map) = ground else { return None };
        return tile_at(map, point);
    };
    let factor = evidence.factor as f64;
    let (shrunk, reach) = (|(x, y): Point| pixel_at((x / factor, y / factor)), FARTHEST * backdrop.corridor);
    match ground {
        Ground::Tiles(map) => tile_at(map, point).or_else(|| {
            nearest(evidence, shrunk(point), reach / factor, |pixel| {
                tile_at(map, (middle(pixel).0 * factor, middle(pixel).1 * factor))
            })
        }),
        Ground::Cells(grid) => {
            let reach = reach.max(FARTHEST * distance(backdrop.warp.at((0.0, 0.0)), backdrop.warp.at((1.0, 0.0))));
            let middles = grid.cells().map(|pos| (backdrop.warp.at(grid.middle(pos).0.into()), pos));
            let near: HashMap<_, _> =
                middles.filter(|&(at, _)| distance(at, point) <= reach).map(|(at, pos)| (shrunk(at), pos)).collect();
            nearest(evidence, shrunk(point), reach / factor, |pixel| near.get(&pixel).copied())
        }
    }
}

/// The place of an `end` that the user gave in the pixels of the picture, as a viewer shows it.
pub(crate) fn locate(
    backdrop: &Backdrop,
    ground: Ground<'_>,
    end: &'static str,
    pixel: Pos,
    notes: &mut Vec<Message>,
) -> Result<Pos> {
    let point = middle((pixel.x.into(), pixel.y.into()));
    let (point, (width, height)) = ((point.0 * backdrop.zoom, point.1 * backdrop.zoom), backdrop.size);
    let setting = if end == "start" { "start-pixel" } else { "goal-pixel" };
    if point.0 > width || point.1 > height {
        let [width, height] = [width, height].map(|side| (side / backdrop.zoom).round());
        return Err(Error::usage(format!("the {end}, pixel {pixel}, is off the picture, which is {width}x{height}"))
            .see(setting));
    }
    let pos = place_of(backdrop, ground, point).ok_or_else(|| {
        Error::usage(format!("the {end}, pixel {pixel}, is in no corridor of the maze"))
            .hint(setting, "give a point in a corridor or at a door")
    })?;
    if let (Ground::Tiles(_), Some(_)) = (ground, &backdrop.evidence)
        && distance(middle((pos.x.into(), pos.y.into())), point) > backdrop.corridor / 2.0
    {
        notes.push(Message::new(format!("the {end} is {pos}, the nearest pixel inside the maze")).see(end));
    }
    Ok(pos)
}
