//! Reading a picture of tiles: of many pixels each, with or without grid lines, or of one.

use std::ops::Range;

use super::{
    blobs::{self, Blob},
    components::Components,
    ruling::{self, Peak, Ruling},
    tolerances::{ALIKE, AMPLE, MINOR, MOST, MOST_OBLONG, NEARLY_ALL, NOISE, RARE},
    tones::TwoTones,
};
use crate::vision::pixels::{Rgb, each_line, is_near, middle, pixel_at, quantile, runs, whole};
use crate::vision::warp::Warp;
use crate::{
    base::{error::Result, pos::Pos},
    graph::Places,
    grid::mask::flood,
    model::map::Map,
    raster::field::{Field, Pixel},
};

/// A tile that is not one pixel has at least so many.
const FINEST: f64 = 1.9;
/// Fewer tiles than a maze of two cells has are a logo or an icon.
const FEWEST_TILES: usize = 15;
/// A tile is looked at this far in from its sides, clear of grid lines and of a mark in its middle. A small one has
/// room for neither, and is looked at twice as far in.
const INSET: f64 = 0.17;

pub(super) struct TileGrid {
    pub map: Map,
    pub rulings: [Ruling; 2],
}

/// The places across each axis where at least `least` pixels of a box differ from the one before.
fn edges<T: Copy>(
    field: &Field<T>,
    area: (Pixel, Pixel),
    least: [usize; 2],
    differ: impl Fn(T, T) -> bool,
) -> Result<[Vec<Peak>; 2]> {
    let mut votes = [vec![0; field.width], vec![0; field.height]];
    each_line(field, ((area.0.0 - 1, area.0.1 - 1), area.1), 1, |line, first, step| {
        let votes =
            if step.0 == 1 { &mut votes[0][first.0 as usize + 1..] } else { &mut votes[1][first.1 as usize + 1..] };
        votes.iter_mut().zip(line.windows(2)).for_each(|(votes, pair)| *votes += u32::from(differ(pair[0], pair[1])));
    });
    let peaks = |axis: usize| ruling::peaks(&votes[axis], 1.0, least[axis].max(1) as u32);
    Ok([peaks(0)?, peaks(1)?])
}

fn fit(peaks: &[Vec<Peak>; 2], extent: impl Fn(usize) -> Option<(f64, f64)>) -> Option<[Ruling; 2]> {
    let [across, down] =
        [0, 1].map(|axis| extent(axis).and_then(|(first, last)| Ruling::fit(&peaks[axis], first, last, FINEST)));
    let rulings = ruling::squared([across?, down?]);
    (0.5..2.0).contains(&(rulings[0].pitch() / rulings[1].pitch())).then_some(rulings)
}

/// The lattice of lines that run right across the picture, if there is one.
fn grid_lines(photo: &Field<Rgb>) -> Result<Option<[Ruling; 2]>> {
    let least = [photo.height, photo.width].map(|length| (MINOR * length as f64) as usize);
    let peaks = edges(photo, whole(photo), least, |a, b| a != b && !is_near(a, b, NOISE))?;
    let extent = |axis: usize| {
        let (peaks, end) = (&peaks[axis], [photo.width, photo.height][axis] as f64);
        let mut gaps: Vec<_> = peaks.windows(2).map(|pair| pair[1].at - pair[0].at).collect();
        let pitch = quantile(&mut gaps, 0.75).filter(|_| peaks.len() > 3)?;
        // The picture's own edge may be the outermost line.
        let reach = |line: f64, edge: f64| if ((line - edge).abs() / pitch - 1.0).abs() < 0.25 { edge } else { line };
        Some((reach(peaks[0].at, 0.0), reach(peaks[peaks.len() - 1].at, end)))
    };
    Ok(fit(&peaks, extent).filter(|rulings| (0..2).all(|axis| peaks[axis].len() + 1 >= rulings[axis].count)))
}

/// The pixels whose middles lie from `low` to `high`, and at least one.
fn span(low: f64, high: f64) -> Range<i64> {
    let (range, middle) = ((low - 0.5).ceil() as i64..(high + 0.5).floor() as i64, ((low + high) / 2.0) as i64);
    if range.is_empty() { middle..middle + 1 } else { range }
}

/// The map on a lattice, if nearly every tile is all ink or all floor.
fn sample(ink: &Field<bool>, rulings: [Ruling; 2]) -> Result<Option<TileGrid>> {
    let (width, height) = (rulings[0].count, rulings[1].count);
    let bands = |axis: usize, index: usize| {
        let (from, pitch) = (rulings[axis].line(index), rulings[axis].pitch());
        let inset = if pitch < AMPLE { 2.0 * INSET } else { INSET };
        [inset, 1.0 - ALIKE - inset].map(|share| span(from + share * pitch, from + (share + ALIKE) * pitch))
    };
    // The pixels of a box that are ink, and all of them.
    let count = |columns: Range<i64>, rows: Range<i64>| {
        let pixels = ink.within((columns.start, rows.start), (columns.end - 1, rows.end - 1));
        pixels.fold((0, 0), |(inked, all), pixel| (inked + usize::from(ink[pixel]), all + 1))
    };
    let (mut map, mut mixed, mut on_walls, mut on_floor) = (Map::solid(width as u64, height as u64)?, 0, 0, 0);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (columns, rows) = (bands(0, x), bands(1, y));
        let corners = [0, 1, 2, 3].map(|i| count(columns[i % 2].clone(), rows[i / 2].clone()));
        let share = corners.iter().map(|corner| corner.0).sum::<usize>() as f64
            / corners.iter().map(|corner| corner.1).sum::<usize>() as f64;
        mixed += usize::from((MINOR..MOST).contains(&share));
        map.floor.put(map.frame.at(x, y), share < 0.5);
        let (inked, all) = count(columns[0].start..columns[1].end, rows[0].start..rows[1].end);
        *(if share < 0.5 || inked * 4 < all * 3 { &mut on_floor } else { &mut on_walls }) += inked;
    }
    let is_plain = mixed as f64 <= RARE * (width * height) as f64
        && on_floor * 4 < on_walls
        && width.min(height) >= 3
        && width * height >= FEWEST_TILES;
    Ok(is_plain.then_some(TileGrid { map, rulings }))
}

/// The box round the piece with the most edge and those like it, without captions and specks.
fn main_box(ink: &Field<bool>) -> Result<Option<(Pixel, Pixel)>> {
    let pieces = Components::of(ink)?.all;
    let most = pieces.iter().map(|piece| piece.edge).fold(0.0, f64::max);
    let is_frame = |piece: &&super::components::Component| {
        piece.edge < most
            && piece.intricacy().abs() < RARE * piece.edge
            && piece.area < piece.sides()[0] * piece.sides()[1] / 10.0
    };
    let boxes = pieces
        .iter()
        .filter(|piece| piece.edge >= MINOR * most && !is_frame(piece))
        .map(|piece| (piece.low, piece.high));
    Ok(boxes.reduce(|a, b| ((a.0.0.min(b.0.0), a.0.1.min(b.0.1)), (a.1.0.max(b.1.0), a.1.1.max(b.1.1)))))
}

/// `ink` tells the pixels of `photo` that have the walls' tone. The marks that are in that ink come back too.
pub(super) fn read(photo: &Field<Rgb>, ink: &Field<bool>) -> Result<Option<(TileGrid, Vec<Blob>)>> {
    let marks = blobs::among_tiles(ink)?;
    if !marks.is_empty() {
        let mut walls = ink.clone();
        marks.iter().flat_map(|mark| &mark.pixels).for_each(|&pixel| walls[pixel] = false);
        let holds_them = |tiled: &TileGrid| marks.iter().all(|mark| mark.sides[1] <= tiled.rulings[0].pitch());
        if let Some(tiled) = read_walls(photo, &walls)?.filter(holds_them) {
            return Ok(Some((tiled, marks)));
        }
    }
    Ok(read_walls(photo, ink)?.map(|tiled| (tiled, Vec::new())))
}

fn read_walls(photo: &Field<Rgb>, ink: &Field<bool>) -> Result<Option<TileGrid>> {
    /// An edge between tiles is at least one part in so many of the map's side.
    const SHORTEST_EDGE: i64 = 150;
    let Some(main) = main_box(ink)? else { return Ok(None) };
    let within = |(low, high): (Pixel, Pixel)| -> Result<_> {
        let least = ((high.0 - low.0).min(high.1 - low.1) / SHORTEST_EDGE) as usize;
        let extent = |axis: usize| {
            Some([(low.0, high.0), (low.1, high.1)].map(|(first, last)| (first as f64, last as f64 + 1.0))[axis])
        };
        Ok(fit(&edges(ink, (low, high), [least; 2], |a, b| a != b)?, extent))
    };
    let mut unwalled = None;
    for rulings in [within(main)?, grid_lines(photo)?, within(whole(ink))?] {
        if let Some(rulings) = rulings
            && let Some(tiled) = sample(ink, rulings)?
            && let tiled = tiled.trimmed()?
            && is_credible(&tiled.map)?
        {
            if tiled.is_walled() {
                return Ok(Some(tiled));
            }
            // Without an outer wall the box round the ink is not the edge of the map.
            unwalled = [unwalled, Some(tiled)].into_iter().flatten().max_by_key(|tiled| tiled.map.size().area());
        }
    }
    Ok(unwalled.filter(|tiled| tiled.covered(ink) * 4 >= ink.count() * 3))
}

/// Whether three quarters of the edge of a box of tiles is wall.
fn is_walled(map: &Map, columns: Range<usize>, rows: Range<usize>) -> bool {
    let across = columns.clone().flat_map(|x| [(x, rows.start), (x, rows.end - 1)]);
    let edge = across.chain(rows.clone().flat_map(|y| [(columns.start, y), (columns.end - 1, y)]));
    edge.filter(|&(x, y)| !map.floor.get(map.frame.at(x, y))).count() * 4 >= 2 * (columns.len() + rows.len()) * 3
}

/// Whether a map has both wall and floor, and its floor is not shattered as that of noise or of
/// a bar code is.
pub(super) fn is_credible(map: &Map) -> Result<bool> {
    let (floor, mut taken) = (map.floor.count(), map.floor.try_clone()?.inverted());
    let is_walled = is_walled(map, 0..map.frame.width, 0..map.frame.height);
    let (mut largest, mut regions) = (0, 0);
    for node in map.floor.ones() {
        if !taken.get(node) {
            (largest, regions) = (largest.max(flood(&map.frame, node, &mut taken)?), regions + 1);
        }
    }
    let is_whole = regions <= 3 || largest * if is_walled { 10 } else { 2 } > floor;
    Ok(floor > 0 && floor < map.frame.count() && is_whole)
}

/// Whether a good part of both walls and corridors are one tile wide, in a sample of the rows.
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

/// Whether a map is a maze of cells: wall at every post, and floor in every cell.
pub(super) fn has_posts(map: &Map) -> bool {
    let is_as_it_should_be = |node| {
        let Pos { x, y } = map.frame.pos(node);
        x % 2 != y % 2 || map.floor.get(node) == (x % 2 == 1)
    };
    // Rooms and shapes leave out a few.
    map.frame.nodes().filter(|&node| !is_as_it_should_be(node)).count() * 8 < map.frame.count()
}

/// Whether the usual run of floor along the rows is several times that of wall.
pub(super) fn has_thin_walls(map: &Map) -> bool {
    let mut lengths = [Vec::new(), Vec::new()];
    for y in (0..map.frame.height).step_by((map.frame.height / 64) | 1) {
        let row: Vec<_> = map.frame.row(y).map(|node| map.floor.get(node)).collect();
        row.chunk_by(|a, b| a == b).for_each(|run| lengths[usize::from(run[0])].push(run.len()));
    }
    let [wall, floor] = lengths.map(|mut lengths| quantile(&mut lengths, 0.5).unwrap_or(0));
    floor as f64 >= MOST_OBLONG * wall as f64
}

/// Whether the floor of a map is one piece, and too large for an obstacle in an open field.
pub(super) fn is_one_piece(map: &Map) -> Result<bool> {
    let (floor, Some(first)) = (map.floor.count(), map.floor.next(0)) else { return Ok(false) };
    Ok(floor as f64 >= MINOR * map.frame.count() as f64
        && flood(&map.frame, first, &mut map.floor.try_clone()?.inverted())? == floor)
}

/// Whether the walls of a map are as well lines between wider cells: nearly all their edges are at two places in each
/// period. Marks make the others.
pub(super) fn are_lines(map: &Map) -> bool {
    /// A cell is no more than so many times as wide as a wall.
    const LONGEST_PERIOD: usize = 64;
    let (frame, is_floor) = (&map.frame, |x: usize, y: usize| map.floor.get(map.frame.at(x, y)));
    let across: Vec<_> =
        (1..frame.width).map(|x| (0..frame.height).filter(|&y| is_floor(x - 1, y) != is_floor(x, y)).count()).collect();
    let down: Vec<_> =
        (1..frame.height).map(|y| (0..frame.width).filter(|&x| is_floor(x, y - 1) != is_floor(x, y)).count()).collect();
    let fits = |edges: &[usize], period: usize| {
        let mut sums: Vec<usize> = (0..period).map(|place| edges.iter().skip(place).step_by(period).sum()).collect();
        sums.sort_unstable();
        (sums[period - 1] + sums[period - 2]) as f64 >= NEARLY_ALL * sums.iter().sum::<usize>() as f64
    };
    (3..=LONGEST_PERIOD.min(frame.width.max(frame.height) / 2))
        .any(|period| fits(&across, period) && fits(&down, period))
}

impl TileGrid {
    /// One pixel a tile.
    pub fn of_pixels(map: Map) -> Self {
        let ruling = |count: usize| Ruling { first: 0.0, last: count as f64, count };
        Self { rulings: [ruling(map.frame.width), ruling(map.frame.height)], map }
    }

    pub fn of_ink(ink: &Field<bool>) -> Result<Self> {
        let mut map = Map::solid(ink.width as u64, ink.height as u64)?;
        map.frame.clone().nodes().zip(&ink.values).for_each(|(node, &is_ink)| map.floor.put(node, !is_ink));
        Ok(Self::of_pixels(map))
    }

    pub fn warp(&self) -> Warp {
        let [across, down] = self.rulings;
        Warp::straight((across.first, down.first), (across.pitch(), down.pitch()))
    }

    pub fn is_walled(&self) -> bool {
        is_walled(&self.map, 0..self.map.frame.width, 0..self.map.frame.height)
    }

    /// Whether the walls fill their tiles, corners and all, as lines that are thinner, thicker or round-ended do not.
    pub fn is_filled(&self, ink: &Field<bool>) -> bool {
        let (frame, [across, down]) = (&self.map.frame, self.rulings);
        let Some(first) = frame.nodes().find(|&node| !self.map.floor.get(node)).map(|node| frame.pos(node)) else {
            return false;
        };
        let inside = |ruling: Ruling, index: u32| (ruling.line(index as usize) + ruling.pitch() * ALIKE) as i64;
        // By how much each run of wall is longer than a whole number of tiles.
        let (mut excess, area) =
            (Vec::new(), ((across.first as i64, down.first as i64), (across.last as i64, down.last as i64)));
        each_line(ink, area, (ink.height / 100) | 1, |line, _, step| {
            let pitch = if step.0 == 1 { across.pitch() } else { down.pitch() };
            excess.extend(
                runs(line).filter(|run| run.0).map(|run| run.2 as f64 / pitch).map(|tiles| tiles - tiles.round()),
            );
        });
        let mean = excess.iter().sum::<f64>() / excess.len() as f64;
        ink.get((inside(across, first.x), inside(down, first.y))) == Some(true) && mean.abs() < ALIKE
    }

    /// Whether most of its floor has the floor's tone. Walls that are lines between coloured cells have that tone too.
    pub fn has_floor_of(&self, photo: &Field<Rgb>, tones: TwoTones) -> bool {
        let (frame, warp) = (&self.map.frame, self.warp());
        let middles =
            self.map.floor.ones().map(|node| frame.pos(node)).map(|pos| warp.at(middle((pos.x.into(), pos.y.into()))));
        let bare = middles.filter_map(|point| tones.mix(photo.get(pixel_at(point))?)).filter(|&mix| mix < 0.5);
        2 * bare.count() >= self.map.floor.count()
    }

    /// The ink that lies on it.
    fn covered(&self, ink: &Field<bool>) -> usize {
        let [across, down] = self.rulings;
        let pixels = ink.within((across.first as i64, down.first as i64), (across.last as i64, down.last as i64));
        pixels.filter(|&pixel| ink[pixel]).count()
    }

    /// Without the margin round its outer wall, through which a route would walk round the maze.
    pub fn trimmed(self) -> Result<Self> {
        /// The least side of a maze.
        const LEAST_SIDE: usize = 5;
        let Self { map, rulings } = &self;
        if self.is_walled() {
            return Ok(self);
        }
        let walls = map.frame.nodes().filter(|&node| !map.floor.get(node)).map(|node| map.frame.pos(node));
        let bounds = walls.map(|pos| [pos.x, pos.y].map(|at| at as usize..at as usize + 1));
        let Some([columns, rows]) =
            bounds.reduce(|a, b| [0, 1].map(|i| a[i].start.min(b[i].start)..a[i].end.max(b[i].end)))
        else {
            return Ok(self);
        };
        let is_large =
            columns.len().min(rows.len()) >= LEAST_SIDE && columns.len() * rows.len() * 3 > map.frame.count();
        if !is_large || !is_walled(map, columns.clone(), rows.clone()) {
            return Ok(self);
        }
        let mut inner = Map::solid(columns.len() as u64, rows.len() as u64)?;
        let tiles = rows.clone().flat_map(|y| columns.clone().map(move |x| map.frame.at(x, y)));
        inner.frame.clone().nodes().zip(tiles).for_each(|(node, tile)| inner.floor.put(node, map.floor.get(tile)));
        let cut = |ruling: Ruling, range: Range<usize>| Ruling {
            first: ruling.line(range.start),
            last: ruling.line(range.end),
            count: range.len(),
        };
        Ok(Self { map: inner, rulings: [cut(rulings[0], columns), cut(rulings[1], rows)] })
    }
}
