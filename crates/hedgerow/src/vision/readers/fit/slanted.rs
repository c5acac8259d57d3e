//! Fitting squares or hexagons at any angle, to the lines that rectifying has numbered.

use std::collections::BTreeMap;

use super::Fit;
use crate::{
    grid::Grid,
    raster::subpixel::Point,
    vision::{
        pixels::pixel_at,
        readers::find::Walls,
        readers::rectify::{ON_A_LINE, Rectified, off_whole},
        readers::tolerances::STRAY,
        warp::Warp,
    },
};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// A fit of more cells than this is mistaken: a photograph does not have the pixels for them.
const MOST_CELLS: f64 = 250_000.0;
/// A row or a column is part of the maze if it has this share of the traces that one wall gives.
const PART_OF_A_WALL: f64 = 0.4;

/// The numbers of a point of a grid: those of its origin, and of a step across and down.
#[derive(Clone, Copy)]
struct Basis {
    origin: Point,
    across: Point,
    down: Point,
}

impl Basis {
    fn numbers(self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.across.0 + y * self.down.0, self.origin.1 + x * self.across.1 + y * self.down.1)
    }

    fn point(self, (u, v): Point) -> Point {
        let (Self { across, down, .. }, du, dv) = (self, u - self.origin.0, v - self.origin.1);
        let area = across.0 * down.1 - across.1 * down.0;
        ((du * down.1 - dv * down.0) / area, (dv * across.0 - du * across.1) / area)
    }

    fn moved_to(self, point: Point) -> Self {
        Self { origin: self.numbers(point), ..self }
    }

    /// Of some steps across, each with the step square to it, the pair that the picture shows most nearly
    /// upright, and not mirrored.
    fn upright(rectified: &Rectified, origin: Point, steps: &[(Point, Point)]) -> Option<Self> {
        let both_ways = steps.iter().flat_map(|&(across, down)| [(across, down), ((-across.0, -across.1), down)]);
        let seen = both_ways.filter_map(|(across, down)| Some((across, down, rectified.direction(across)?)));
        let (across, down, way) = seen.min_by(|a, b| a.2.1.atan2(a.2.0).abs().total_cmp(&b.2.1.atan2(b.2.0).abs()))?;
        let other = rectified.direction(down)?;
        let sign = (way.0 * other.1 - way.1 * other.0).signum();
        Some(Self { origin, across, down: (sign * down.0, sign * down.1) })
    }
}

/// The least and the greatest of some whole numbers, but for those that few traces have.
fn extent(numbers: impl Iterator<Item = f64>, least: f64) -> Option<(f64, f64)> {
    let mut counts = BTreeMap::new();
    numbers.for_each(|number| *counts.entry(number as i64).or_insert(0.0) += 1.0);
    counts.retain(|_, count| *count >= least);
    Some((*counts.first_key_value()?.0 as f64, *counts.last_key_value()?.0 as f64))
}

pub(crate) fn slanted(walls: &Walls, rectified: &Rectified, stroke: f64) -> Option<Fit> {
    let numbers: Vec<Vec<_>> = rectified
        .families
        .iter()
        .map(|points| points.iter().map(|&point| rectified.numbers(point)).collect())
        .collect();
    let (basis, grid) = match &numbers[..] {
        [first, second] => squares(rectified, [first, second])?,
        _ => hexagons(walls, rectified, &numbers)?,
    };
    let warp = Warp::sampled(grid.far_corner().into(), |point| rectified.place(basis.numbers(point)))?;
    Some(Fit { grid, warp, stroke })
}

fn squares(rectified: &Rectified, families: [&Vec<Point>; 2]) -> Option<(Basis, Grid)> {
    let basis = Basis::upright(rectified, (0.0, 0.0), &[((1.0, 0.0), (0.0, 1.0)), ((0.0, 1.0), (1.0, 0.0))])?;
    let lines = |axis: usize| {
        // The family whose numbers change along this axis.
        let family = families[usize::from([basis.across, basis.down][axis].0 == 0.0)];
        let points =
            family.iter().map(|&numbers| basis.point(numbers)).map(|(x, y)| if axis == 0 { (x, y) } else { (y, x) });
        let on_lines: Vec<_> = points
            .filter(|point| off_whole(point.0) < ON_A_LINE)
            .map(|(line, along)| (line.round(), along.floor()))
            .collect();
        let walls: std::collections::BTreeSet<_> =
            on_lines.iter().map(|&(line, along)| (line as i64, along as i64)).collect();
        extent(on_lines.iter().map(|point| point.0), PART_OF_A_WALL * on_lines.len() as f64 / walls.len() as f64)
    };
    let ((left, right), (top, bottom)) = (lines(0)?, lines(1)?);
    if (right - left) * (bottom - top) > MOST_CELLS {
        return None;
    }
    Some((basis.moved_to((left, top)), Grid::square((right - left) as u32, (bottom - top) as u32).ok()?))
}

/// The walls of hexagons lie on the lines of a lattice of triangles, a third of whose corners are their middles.
fn hexagons(walls: &Walls, rectified: &Rectified, numbers: &[Vec<Point>]) -> Option<(Basis, Grid)> {
    // The third family lies on the differences of the numbers, or on their sums.
    let off = |sign: f64| numbers[2].iter().map(|&(u, v)| off_whole(u - sign * v)).sum::<f64>();
    let sign = if off(1.0) < off(-1.0) { 1.0 } else { -1.0 };
    let corners: std::collections::BTreeSet<_> =
        numbers.iter().flatten().map(|&(u, v)| (u.round() as i64, v.round() as i64)).collect();
    let beside = corners.iter().flat_map(|&(u, v)| [(u, v), (u + 1, v), (u, v + 1)]);
    let mut counts = [(0.0, 0.0); 3];
    for (u, v) in beside {
        let is_inked = walls.mask.get(pixel_at(rectified.place((u as f64, v as f64))?)) == Some(true);
        let count = &mut counts[(u + sign as i64 * v).rem_euclid(3) as usize];
        *count = (count.0 + f64::from(u8::from(is_inked)), count.1 + 1.0);
    }
    let class = counts.iter().position(|&(inked, all)| inked < STRAY * all)?;

    // A step to the next cell, and one of a cell's width along the wall that it crosses.
    let steps = [((2.0, 1.0), (0.0, ROOT_3)), ((1.0, 2.0), (ROOT_3, 0.0)), ((1.0, -1.0), (ROOT_3, ROOT_3))];
    let steps = steps.map(|(across, down): (Point, Point)| ((across.0, sign * across.1), (down.0, sign * down.1)));
    let on_a_middle = Basis::upright(rectified, (class as f64, 0.0), &steps)?;
    let (tip, row) = (1.0 / ROOT_3, ROOT_3 / 2.0);
    let points = |basis: Basis| numbers.iter().flatten().map(move |&numbers| basis.point(numbers));
    let least = PART_OF_A_WALL * numbers.iter().map(Vec::len).sum::<usize>() as f64 / corners.len() as f64;
    // Upright walls lie level with the middles of a row, and the others between two rows.
    let upright = |basis: Basis| points(basis).filter(move |point| off_whole(point.1 / row) < 0.25);
    let (top, bottom) = extent(upright(on_a_middle).map(|point| (point.1 / row).round()), least)?;
    let in_top_row = on_a_middle.moved_to((top / 2.0 - 0.5, top * row));
    let (left, right) = extent(
        upright(in_top_row).map(|point| (point.0 - (point.1 / row).round().rem_euclid(2.0) / 2.0).round()),
        least,
    )?;
    if (right - left) * (bottom - top) > MOST_CELLS {
        return None;
    }
    Some((in_top_row.moved_to((left, -tip)), Grid::hex((right - left) as u32, (bottom - top) as u32 + 1).ok()?))
}
