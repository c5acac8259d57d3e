//! Reading a picture of tiles: of many pixels each, with or without grid lines, or of one.

use super::{
    figure::MazeInk,
    plane::{Area, Plane, Rgb, is_near, on_axis},
    ruling,
    ruling::{Peak, Ruling},
};
use crate::{
    base::{error::Result, memory},
    graph::Places,
    grid::mask::flood,
    model::map::Map,
};

pub(super) struct TileGrid {
    pub map: Map,
    pub rulings: [Ruling; 2],
}

/// The places across an axis where at least `least` pixels of `area` differ from the one before.
fn edges(
    area: &Area,
    axis: usize,
    least: usize,
    differ: impl Fn(usize, usize) -> bool,
    width: usize,
) -> Result<Vec<Peak>> {
    let mut votes = memory::filled(area.0[axis].end, 0)?;
    let back = [1, width][axis];
    for (x, y) in area.pixels().filter(|&(x, y)| [x, y][axis] > 0) {
        votes[[x, y][axis]] += u32::from(differ(y * width + x, y * width + x - back));
    }
    ruling::peaks(&votes, 1.0, least.max(1) as u32)
}

fn fit(peaks: &[Vec<Peak>; 2], extent: impl Fn(usize) -> Option<(f64, f64)>) -> Option<[Ruling; 2]> {
    let [across, down] =
        [0, 1].map(|axis| extent(axis).and_then(|(first, last)| Ruling::fit(&peaks[axis], first, last, 1.9)));
    let rulings = ruling::squared([across?, down?]);
    (0.5..2.0).contains(&(rulings[0].pitch() / rulings[1].pitch())).then_some(rulings)
}

/// The lattice of lines that run right across the picture, if there is one.
fn grid_lines(photo: &Plane<Rgb>) -> Result<Option<[Ruling; 2]>> {
    let differ = |a: usize, b: usize| !is_near(photo.data[a], photo.data[b], 20);
    let whole = photo.area();
    let lines = |axis: usize| edges(&whole, axis, whole.0[1 - axis].len() / 5, differ, photo.width);
    let peaks = [lines(0)?, lines(1)?];
    let extent = |axis: usize| {
        let (peaks, end) = (&peaks[axis], whole.0[axis].end as f64);
        let mut gaps: Vec<_> = peaks.windows(2).map(|pair| pair[1].at - pair[0].at).collect();
        gaps.sort_by(f64::total_cmp);
        let pitch = *gaps.get(gaps.len() * 3 / 4).filter(|_| gaps.len() >= 3)?;
        // The picture's own edge may be the outermost line.
        let reach = |line: f64, edge: f64| if ((line - edge).abs() / pitch - 1.0).abs() < 0.25 { edge } else { line };
        Some((reach(peaks[0].at, 0.0), reach(peaks[peaks.len() - 1].at, end)))
    };
    Ok(fit(&peaks, extent).filter(|rulings| (0..2).all(|axis| peaks[axis].len() + 1 >= rulings[axis].count)))
}

/// The map on a lattice, if nearly every tile is all ink or all paper. Marks lie in the middle of
/// a tile and grid lines on its edge, so the test is made between the two.
fn sample(ink: &Plane<bool>, rulings: [Ruling; 2]) -> Result<Option<TileGrid>> {
    let (width, height) = (rulings[0].count, rulings[1].count);
    let bands = |axis: usize, index: usize| {
        let (from, pitch) = (rulings[axis].line(index), rulings[axis].pitch());
        let inset = if pitch < 8.0 { 0.36 } else { 0.17 };
        [inset, 0.92 - inset].map(|share| ink.span(axis, from + share * pitch, from + (share + 0.08) * pitch))
    };
    let (mut map, mut mixed) = (Map::solid(width as u64, height as u64)?, 0);
    let mut ink_on = [0; 2];
    for (x, y) in Area([0..width, 0..height]).pixels() {
        let (columns, rows) = (bands(0, x), bands(1, y));
        let pixels = || (0..4).flat_map(|i| Area([columns[i % 2].clone(), rows[i / 2].clone()]).pixels());
        let inked = pixels().filter(|&pixel| ink[pixel]).count() as f64 / pixels().count() as f64;
        mixed += usize::from((0.2..0.8).contains(&inked));
        map.floor.put(map.frame.at(x, y), inked < 0.5);
        let inside = Area([columns[0].start..columns[1].end, rows[0].start..rows[1].end]);
        let count = inside.pixels().filter(|&pixel| ink[pixel]).count();
        ink_on[usize::from(inked < 0.5 || count * 4 < inside.count() * 3)] += count;
    }
    let [on_walls, on_floor] = ink_on;
    let is_plain = mixed * 40 <= width * height && on_floor * 4 < on_walls && width.min(height) >= 3;
    Ok(is_plain.then_some(TileGrid { map, rulings }))
}

/// `ink` is that of the whole picture.
pub(super) fn read(photo: &Plane<Rgb>, ink: &Plane<bool>, figure: &MazeInk) -> Result<Option<TileGrid>> {
    let within = |area: &Area| -> Result<_> {
        let changes = |axis: usize| {
            edges(area, axis, figure.corridor.min(figure.stroke) / 2, |a, b| ink.data[a] != ink.data[b], ink.width)
        };
        Ok(fit(&[changes(0)?, changes(1)?], |axis| Some((area.0[axis].start as f64, area.0[axis].end as f64))))
    };
    let mut unwalled = None;
    for rulings in [within(&figure.area)?, grid_lines(photo)?, within(&ink.area())?].into_iter().flatten() {
        if let Some(tiled) = sample(ink, rulings)?.map(TileGrid::trimmed).transpose()?
            && is_credible(&tiled.map)?
        {
            if is_walled(&tiled.map, &whole(&tiled.map)) {
                return Ok(Some(tiled));
            }
            // Without an outer wall the box round the ink is not the edge of the map.
            unwalled = [unwalled, Some(tiled)].into_iter().flatten().max_by_key(|tiled| tiled.map.size().area());
        }
    }
    let covers_ink = |tiled: &TileGrid| {
        let is_on =
            |(x, y): (usize, usize)| tiled.rulings[0].space(x as f64).and(tiled.rulings[1].space(y as f64)).is_some();
        let inked = || ink.area().pixels().filter(|&pixel| ink[pixel]);
        inked().filter(|&pixel| is_on(pixel)).count() * 10 >= inked().count() * 9
    };
    Ok(unwalled.filter(covers_ink))
}

fn whole(map: &Map) -> Area {
    Area([0..map.frame.width, 0..map.frame.height])
}

/// Whether the edge of `area` is mostly wall.
fn is_walled(map: &Map, area: &Area) -> bool {
    let side = |axis: usize, across: usize| area.0[axis].clone().map(move |along| on_axis(axis, along, across));
    let edge =
        || (0..2).flat_map(|axis| side(axis, area.0[1 - axis].start).chain(side(axis, area.0[1 - axis].end - 1)));
    edge().filter(|&(x, y)| !map.floor.get(map.frame.at(x, y))).count() * 4 >= edge().count() * 3
}

/// Whether a map has both wall and floor, and its floor is not shattered as that of noise or of
/// a bar code is.
pub(super) fn is_credible(map: &Map) -> Result<bool> {
    let (floor, mut taken) = (map.floor.count(), map.floor.try_clone()?.inverted());
    let is_walled = is_walled(map, &whole(map));
    let (mut largest, mut regions) = (0, 0);
    for node in map.floor.ones() {
        if !taken.get(node) {
            (largest, regions) = (largest.max(flood(&map.frame, node, &mut taken)?), regions + 1);
        }
    }
    let is_whole = regions <= 3 || largest * if is_walled { 10 } else { 2 } > floor;
    Ok(floor > 0 && floor < map.frame.count() && is_whole)
}

/// Whether walls and corridors are a pixel or two wide, in a sample of the rows.
pub(super) fn is_fine(map: &Map) -> bool {
    let (mut short, mut all) = ([0; 2], [0; 2]);
    for y in (0..map.frame.height).step_by((map.frame.height / 64) | 1) {
        let row: Vec<_> = map.frame.row(y).take(100_000).map(|node| map.floor.get(node)).collect();
        for run in row.chunk_by(|a, b| a == b) {
            all[usize::from(run[0])] += 1;
            short[usize::from(run[0])] += usize::from(run.len() == 1);
        }
    }
    (0..2).all(|kind| short[kind] * 4 > all[kind])
}

impl TileGrid {
    /// One pixel a tile.
    pub fn of_pixels(map: Map) -> Self {
        let ruling = |count: usize| Ruling { first: 0.0, last: count as f64, count };
        Self { rulings: [ruling(map.frame.width), ruling(map.frame.height)], map }
    }

    pub fn is_walled(&self) -> bool {
        is_walled(&self.map, &whole(&self.map))
    }

    /// Without the margin round its outer wall, through which a route would walk round the maze.
    pub fn trimmed(self) -> Result<Self> {
        let Self { map, rulings } = &self;
        let is_wall = |&(x, y): &(usize, usize)| !map.floor.get(map.frame.at(x, y));
        if self.is_walled() {
            return Ok(self);
        }
        let walls = whole(map).pixels().filter(is_wall).map(Area::at).reduce(|a, b| a.joined(&b));
        let Some(area) = walls
            .filter(|area| area.shorter_side() >= 5 && area.count() * 3 > map.frame.count() && is_walled(map, area))
        else {
            return Ok(self);
        };
        let mut inner = Map::solid(area.0[0].len() as u64, area.0[1].len() as u64)?;
        for (node, tile) in inner.frame.clone().nodes().zip(area.pixels()) {
            inner.floor.put(node, !is_wall(&tile));
        }
        let rulings = [0, 1].map(|axis| {
            let range = &area.0[axis];
            Ruling { first: rulings[axis].line(range.start), last: rulings[axis].line(range.end), count: range.len() }
        });
        Ok(Self { map: inner, rulings })
    }
}
