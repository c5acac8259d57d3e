//! From a point of a picture to the cell, tile or pixel of its maze that is meant. No wall is crossed on the way.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{
    backdrop::{Backdrop, Evidence, Zone},
    pixels::{AROUND, middle, pixel_at, rendered_point},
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

/// An end is moved by at most so many corridors, or this share of the picture: from a word or an arrow to its door.
pub(super) const FARTHEST: f64 = 5.0;
const FARTHEST_SHARE: f64 = 0.06;

#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    Cells(&'a Grid),
    Tiles(&'a Map),
}

impl Ground<'_> {
    /// The middle of a place, in the units of the grid.
    pub fn middle(self, pos: Pos) -> Option<Point> {
        match self {
            Self::Cells(grid) => grid.contains(pos).then(|| grid.middle(pos).0.into()),
            Self::Tiles(_) => Some(middle((pos.x.into(), pos.y.into()))),
        }
    }
}

/// The first place that `place_at` gives, going out from a point round the walls, for up to `reach` pixels. A point on
/// a wall, or in a pocket such as a letter's eye, leaves it by the shortest way.
fn nearest<T>(
    evidence: &Evidence,
    from: Pixel,
    reach: f64,
    corridor: f64,
    place_at: impl Fn(Pixel) -> Option<T>,
) -> Option<T> {
    /// In squares of a corridor: a pocket, and the most that is gone through within the maze. More is corridors that
    /// are cut off.
    const POCKET: f64 = 0.25;
    const WITHIN: f64 = 2.5;
    let (walls, square) = (&evidence.walls, corridor.powi(2).max(4.0));
    let zone = |pixel: Pixel| evidence.zones.as_ref().and_then(|zones| zones.get(pixel));
    let is_shut = |pixel: Pixel| walls.get(pixel) != Some(false) || zone(pixel) == Some(Zone::Shut);
    let reach =
        if walls.get(from) == Some(true) && evidence.zones.is_some() { reach.min(2.0 * corridor + 2.0) } else { reach };
    let is_near = |pixel: Pixel| distance(middle(pixel), middle(from)) <= reach && walls.number(pixel).is_some();
    let (mut free, mut inked, mut seen) = (VecDeque::from([from]), VecDeque::new(), HashSet::from([from]));
    let (mut crossed, mut within) = (0.0, 0.0);
    // A mark that has run into the outer wall is as near to the outside as to its corridor.
    let is_barred = |pixel: Pixel| zone(pixel) == Some(Zone::Outside) && walls.get(from) == Some(true);
    while within <= WITHIN * square {
        let pixel = free.pop_front().or_else(|| inked.pop_front().filter(|_| crossed <= POCKET * square))?;
        if let Some(place) = place_at(pixel) {
            return Some(place);
        } else if !is_shut(pixel) {
            crossed += 1.0;
            within += f64::from(zone(pixel) == Some(Zone::Inside));
        }
        for next in AROUND[..4].iter().map(|step| (pixel.0 + step.0, pixel.1 + step.1)) {
            if is_near(next) && !is_barred(next) && seen.insert(next) {
                if is_shut(next) { &mut inked } else { &mut free }.push_back(next);
            }
        }
    }
    None
}

/// The open tile at a point of a map's own, or else the one that it is just beside or the door that it is before.
fn tile_near(map: &Map, (x, y): Point) -> Option<Pos> {
    let (width, height) = (f64::from(map.width()), f64::from(map.height()));
    let on_map = (x.clamp(0.0, width - 0.5), y.clamp(0.0, height - 0.5));
    let (x, y) = pixel_at(on_map);
    let gap = |pos: &Pos| distance(middle((pos.x.into(), pos.y.into())), on_map);
    let near = [(0, 0)].iter().chain(&AROUND[..4]).map(|step| Pos::new((x + step.0) as u32, (y + step.1) as u32));
    near.filter(|&pos| map.end_at("end", pos).is_ok())
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        .filter(|pos| gap(pos) < 1.0)
}

/// The place for a point in the pixels of the rendered picture.
pub(super) fn place_of(backdrop: &Backdrop, ground: Ground<'_>, point: Point) -> Option<Pos> {
    let own = backdrop.warp.undo(point);
    let Some(evidence @ Evidence { step, .. }) = backdrop.evidence.as_deref() else {
        let Ground::Tiles(map) = ground else { return None };
        return tile_near(map, own?);
    };
    let shrunk = |(x, y): Point| pixel_at((x / step, y / step));
    let reach = (FARTHEST * backdrop.corridor).max(FARTHEST_SHARE * backdrop.size.0.max(backdrop.size.1));
    let corridor = backdrop.corridor / step;
    match ground {
        Ground::Tiles(map) => {
            let tile_at = |point: Point| {
                let (x, y) = pixel_at(backdrop.warp.undo(point)?);
                Some(Pos::new(x as u32, y as u32)).filter(|&pos| map.end_at("end", pos).is_ok())
            };
            let enlarged = |(x, y): Point| (x * step, y * step);
            tile_at(point).or_else(|| {
                nearest(evidence, shrunk(point), reach / step, corridor, |pixel| tile_at(enlarged(middle(pixel))))
            })
        }
        Ground::Cells(grid) => {
            let mut near = HashMap::new();
            for (pos, (at, room)) in grid.cells().map(|pos| (pos, grid.middle(pos))) {
                let shown = backdrop.warp.at(at.into());
                if own.is_some_and(|own| distance(at.into(), own) < room) {
                    return Some(pos);
                } else if distance(shown, point) <= reach {
                    near.insert(shrunk(shown), pos);
                }
            }
            nearest(evidence, shrunk(point), reach / step, corridor, |pixel| near.get(&pixel).copied())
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
    let (point, (width, height)) = (rendered_point(pixel, backdrop.zoom), backdrop.size);
    let setting = if end == "start" { "start-pixel" } else { "goal-pixel" };
    if point.0 > width || point.1 > height {
        let [width, height] = [width, height].map(|side| (side / backdrop.zoom).round());
        let error = Error::usage(format!("the {end}, pixel {pixel}, is off the picture, which is {width}x{height}"))
            .see(setting);
        return Err(if backdrop.zoom == 1.0 {
            error
        } else {
            error.hint(end, "give a place from an answer without its px")
        });
    }
    let is_missed = backdrop.verdict.as_ref().map_or(Ok(false), |verdict| verdict.judge.misses(point))?;
    let pos = place_of(backdrop, ground, point).filter(|_| !is_missed).ok_or_else(|| {
        Error::usage(format!("the {end}, pixel {pixel}, is in no corridor of the maze"))
            .hint(setting, "give a point in a corridor or at a door")
    })?;
    if let (Ground::Tiles(_), Some(_)) = (ground, &backdrop.evidence)
        && distance(backdrop.warp.at(middle((pos.x.into(), pos.y.into()))), point) > backdrop.corridor / 2.0
    {
        notes.push(Message::new(format!("the {end} is {pos}, the nearest pixel inside the maze")).see(end));
    }
    Ok(pos)
}
