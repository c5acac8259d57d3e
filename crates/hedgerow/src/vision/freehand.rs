//! Reading a maze that has no square lattice, as a map of its pixels.
//!
//! The outline is found by rolling a ball, too large for any corridor, round the outside. All
//! that the ball covers becomes wall, so no route can leave by one door and come back by another.

use super::{
    figure::MazeInk,
    marks::Opening,
    plane::{Area, Pixel, Plane, neighbours},
};
use crate::{
    base::{error::Result, pos::Pos},
    grid::plane::Point,
    model::{
        map::{Map, Moves},
        route::Unit,
    },
};

pub(super) struct Freehand {
    pub map: Map,
    /// In reading order.
    pub openings: Vec<Opening>,
    /// The usual free width of a corridor.
    pub corridor: f64,
    pub middle: Pos,
}

/// `None` when the figure is not made of corridors between walls.
pub(super) fn read(figure: &MazeInk, density: &Plane<u8>) -> Result<Option<Freehand>> {
    let radius = (figure.corridor * 3 / 2 + 2).min(figure.area.shorter_side() / 2).min(10_000);
    if figure.share < 0.5 || figure.crossings < 2.5 || figure.corridor < 3 {
        return Ok(None);
    }
    // The work is done on a sheet with room for the ball all round.
    let pad = radius + 4;
    let [left, top] = [0, 1].map(|axis| figure.area.0[axis].start.wrapping_sub(pad));
    let in_picture = |(x, y): Pixel| (x.wrapping_add(left), y.wrapping_add(top));
    let (width, height) = (figure.area.0[0].len() + 2 * pad, figure.area.0[1].len() + 2 * pad);
    let ink = Plane::from_fn(width, height, |pixel| figure.ink.get(in_picture(pixel)) == Some(true))?;
    let clearance = ink.distances()?;
    let mut rolled = Plane::filled(width, height, false)?;
    rolled.flood((0, 0), false, |pixel, seen| {
        usize::from(clearance[pixel]) > 5 * radius && !std::mem::replace(seen, true)
    })?;
    // Two pixels more part the pockets of a jagged outline from one another.
    let (from_ball, mut outside) = (rolled.distances()?, Plane::filled(width, height, false)?);
    outside.flood((0, 0), false, |pixel, seen| {
        !ink[pixel] && usize::from(from_ball[pixel]) <= 5 * (radius + 2) && !std::mem::replace(seen, true)
    })?;
    let floor = Plane::from_fn(width, height, |pixel| !ink[pixel] && !outside[pixel])?;

    let (parts, labels) = floor.parts(false)?;
    let largest = parts.iter().map(|part| part.count).max().unwrap_or(0);
    let is_kept = |pixel: Pixel| labels[pixel].checked_sub(1).is_some_and(|i| parts[i as usize].count * 12 > largest);
    let kept = || floor.area().pixels().filter(|&pixel| is_kept(pixel));
    let inside = outside.data.iter().filter(|&&is_outside| !is_outside).count();
    let is_clean = |&pixel: &Pixel| density.get(in_picture(pixel)).is_some_and(|ink| ink < 40);
    let is_open = |&pixel: &Pixel| usize::from(clearance[pixel]) > 5 * radius;
    let count = kept().count();
    let is_maze = largest * 5 > inside
        && count * 3 > inside
        && inside * 4 > figure.area.count()
        && kept().filter(is_clean).count() * 2 > count
        && kept().filter(is_open).count() * 8 < count;
    if !is_maze {
        return Ok(None);
    }

    let mut map = Map::solid(figure.ink.width as u64, figure.ink.height as u64)?;
    (map.unit, map.moves) = (Unit::Pixels, Moves::Eight);
    let on_map = |pixel: Pixel| Some(in_picture(pixel)).filter(|&(x, y)| map.frame.has(x, y));
    let nodes: Vec<_> = kept().filter_map(on_map).map(|(x, y)| map.frame.at(x, y) as u32).collect();

    let is_rim = |pixel: Pixel| is_kept(pixel) && neighbours(pixel).into_iter().take(4).any(|next| outside[next]);
    let (rims, rim_labels) = Plane::from_fn(width, height, is_rim)?.parts(true)?;
    let mut openings = Vec::new();
    for (label, rim) in (1..).zip(&rims).filter(|(_, rim)| rim.count * 4 > figure.corridor).take(1000) {
        let pixels = rim.area.pixels().filter(|&pixel| rim_labels[pixel] == label);
        let widest = pixels.max_by_key(|&pixel| clearance[pixel]).and_then(on_map);
        openings.extend(widest.map(|(x, y)| Opening { pos: Pos::at(x, y), point: (x as f64, y as f64) }));
    }
    openings.sort_by_key(|opening| opening.pos);
    nodes.into_iter().for_each(|node| map.floor.set(node as usize));

    // Along the middle of a corridor the clearance is half its width, and few pixels have more.
    let mut clearances: Vec<_> = kept().step_by(count / 50_000 + 1).map(|pixel| clearance[pixel]).collect();
    clearances.sort_unstable();
    let corridor = f64::from(clearances[clearances.len() * 9 / 10]) / 5.0 * 2.0;
    let middle = Pos::new(figure.area.centre().0 as u32, figure.area.centre().1 as u32);
    Ok(Some(Freehand { map, openings, corridor, middle }))
}

impl Freehand {
    /// The floor nearest to `point`, within `reach` pixels.
    pub fn nearest_floor(&self, (x, y): Point, reach: f64) -> Option<Pos> {
        let (frame, floor) = (&self.map.frame, &self.map.floor);
        let span =
            |at: f64, length: usize| ((at - reach) as usize).min(length)..((at + reach + 1.0) as usize).min(length);
        let near = Area([span(x, frame.width), span(y, frame.height)]).pixels();
        let distance = |&(at_x, at_y): &Pixel| ((at_x as f64 - x).powi(2) + (at_y as f64 - y).powi(2)) as u64;
        near.filter(|&(x, y)| floor.get(frame.at(x, y))).min_by_key(distance).map(|(x, y)| Pos::at(x, y))
    }
}
