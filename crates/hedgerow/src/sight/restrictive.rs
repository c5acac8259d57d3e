//! tcod's default field of view, `FOV_RESTRICTIVE`: Dominik Marczuk's restrictive precise angle shadowcasting.
//!
//! Each eighth of the compass is swept outward by rows. A tile at `column` in the row at `depth` spans the slopes
//! from (column - ½) / depth to (column + ½) / depth. It is hidden in any of three ways:
//!
//! - The shadow that begins at the axis covers all of it.
//! - Another shadow covers its centre, or if it is opaque all of it.
//! - There is another shadow, and neither tile before it, straight or aslant, is lit and clear.
//!
//! A quarter's second octant is swept a little otherwise than its first, so a few tiles depend on whether a game's array
//! is indexed `[y, x]` or `[x, y]`. A target counts as seen if it is in either.
//!
//! The slopes are floats, and round here as they do there. One more wall can join a shadow to the lenient one at the
//! axis, and so show a tile that was hidden. A plan therefore rests only on [`strands`], which hold whatever else stands.

use std::ops::ControlFlow;

use crate::{
    base::pos::{Pos, Size},
    graph::Spot,
};

#[derive(Clone, Copy)]
struct Octant {
    origin: Pos,
    signs: Spot,
    /// Whether its rows are the map's columns.
    is_sideways: bool,
}

impl Octant {
    fn tile(self, depth: i64, column: i64) -> Pos {
        let (across, down) = if self.is_sideways { (depth, column) } else { (column, depth) };
        self.origin.moved((across * self.signs.0, down * self.signs.1))
    }

    /// The rows and the last column that are on the map.
    fn room(self, size: Size) -> (i64, i64) {
        let to_edge = |at: u32, length: u32, sign: i64| i64::from(if sign > 0 { length - 1 - at } else { at });
        let across = to_edge(self.origin.x, size.width, self.signs.0);
        let down = to_edge(self.origin.y, size.height, self.signs.1);
        if self.is_sideways { (across, down) } else { (down, across) }
    }

    /// One that holds `target`, with its depth and its column there. A diagonal is given to the sideways one.
    fn holding(origin: Pos, target: Pos) -> (Self, i64, i64) {
        let (dx, dy) = origin.offset_to(target);
        let signs = (if dx < 0 { -1 } else { 1 }, if dy < 0 { -1 } else { 1 });
        (Self { origin, signs, is_sideways: dx.abs() >= dy.abs() }, dx.abs().max(dy.abs()), dx.abs().min(dy.abs()))
    }
}

/// The slopes of the start, the centre and the end of a tile.
fn slopes(depth: i64, column: i64) -> [f64; 3] {
    let width = 1.0 / depth as f64;
    let centre = column as f64 * width;
    [centre - width * 0.5, centre, centre + width * 0.5]
}

/// The shadows that stand apart from the axis, each from one slope to another.
struct Shadows {
    all: Vec<(f64, f64)>,
    /// Those that earlier rows have cast. Only they hide anything.
    cast: usize,
    /// In a second octant, tcod passes over the shadow that is listed after one which touches a tile.
    stride_after_touch: usize,
}

impl Shadows {
    /// `None` if a tile is hidden. Otherwise whether it is a wall that has widened a shadow.
    fn meet(&mut self, [start, centre, end]: [f64; 3], is_clear: bool) -> Option<bool> {
        let (mut index, mut has_widened) = (0, false);
        while index < self.cast {
            let (from, to) = self.all[index];
            if start > to || end < from {
                index += 1;
                continue;
            }
            if if is_clear { from < centre && centre < to } else { from <= start && end <= to } {
                return None;
            }
            if !is_clear {
                (self.all[index], has_widened) = ((from.min(start), to.max(end)), true);
            }
            index += self.stride_after_touch;
        }
        Some(has_widened)
    }
}

/// For each depth from 0, whether the last tile but one and the last tile of that row are lit and clear.
type Border = Vec<[bool; 2]>;

/// The second octant of a quarter leans on the `border` of the first, which has none.
fn sweep<B>(
    octant: Octant,
    (size, deepest): (Size, i64),
    border: &Border,
    is_clear: &impl Fn(Pos) -> bool,
    visit: &mut impl FnMut(Pos) -> ControlFlow<B>,
) -> ControlFlow<B, Border> {
    let ((rows, last_column), mut own_border) = (octant.room(size), vec![[false; 2]]);
    let mut shadows = Shadows { all: Vec::new(), cast: 0, stride_after_touch: 1 + usize::from(!border.is_empty()) };
    // Which tiles of the row before, and of this one, are lit and clear.
    let (mut before, mut row, mut axis_shadow) = (Vec::new(), Vec::new(), 0.0);
    for depth in 1..=rows.min(deepest) {
        let (width, last) = (1.0 / depth as f64, depth.min(last_column));
        let first = ((axis_shadow + width * 0.5) / width) as i64;
        let in_border = |depth: i64, place: usize| border.get(depth as usize).is_some_and(|pair| pair[place]);
        let leads_on = |column: i64| {
            usize::try_from(column).is_ok_and(|column| before.get(column) == Some(&true))
                || column == depth - 1 && in_border(depth - 1, 1)
                || column == depth && in_border(depth, 0)
        };
        row.clear();
        row.resize(last as usize + 1, false);
        let mut goes_on = false;
        for column in first..=last {
            if shadows.cast > 0 && !leads_on(column) && !leads_on(column - 1) {
                continue;
            }
            let (pos, span @ [start, _, end]) = (octant.tile(depth, column), slopes(depth, column));
            row[column as usize] = is_clear(pos);
            let Some(has_widened) = shadows.meet(span, row[column as usize]) else {
                row[column as usize] = false;
                continue;
            };
            visit(pos)?;
            goes_on = true;
            if !row[column as usize] && axis_shadow >= start {
                (axis_shadow, goes_on) = (end, column < depth);
            } else if !row[column as usize] && !has_widened {
                shadows.all.push((start, end));
            }
        }
        own_border.push([depth - 1, depth].map(|column| row.get(column as usize) == Some(&true)));
        if !goes_on {
            break;
        }
        shadows.cast = shadows.all.len();
        std::mem::swap(&mut before, &mut row);
    }
    ControlFlow::Continue(own_border)
}

/// How the array that tcod is given is indexed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Indexing {
    RowFirst,
    ColumnFirst,
}

pub(super) const EITHER: &[Indexing] = &[Indexing::RowFirst, Indexing::ColumnFirst];

fn sweep_quadrant<B>(
    (origin, signs): (Pos, Spot),
    (extent, indexings): ((Size, i64), &[Indexing]),
    is_clear: &impl Fn(Pos) -> bool,
    visit: &mut impl FnMut(Pos) -> ControlFlow<B>,
) -> ControlFlow<B> {
    indexings.iter().try_for_each(|&indexing| {
        let is_sideways = indexing == Indexing::ColumnFirst;
        let border = sweep(Octant { origin, signs, is_sideways }, extent, &Vec::new(), is_clear, visit)?;
        sweep(Octant { origin, signs, is_sideways: !is_sideways }, extent, &border, is_clear, visit).map_continue(drop)
    })
}

/// Calls `visit` with each tile up to `deepest` rows out that is seen from `origin`, some more than once.
pub(super) fn look<B>(
    origin: Pos,
    (size, deepest): (Size, i64),
    indexings: &[Indexing],
    is_clear: impl Fn(Pos) -> bool,
    mut visit: impl FnMut(Pos) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let quarter = |signs| sweep_quadrant((origin, signs), ((size, deepest), indexings), &is_clear, &mut visit);
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().try_for_each(quarter)
}

pub(super) fn sees((origin, target): (Pos, Pos), size: Size, is_clear: impl Fn(Pos) -> bool) -> bool {
    let (octant, depth, _) = Octant::holding(origin, target);
    let mut stop_there = |pos| if pos == target { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    sweep_quadrant((origin, octant.signs), ((size, depth), EITHER), &is_clear, &mut stop_there).is_break()
}

/// All tiles that can have a part in whether `target` is seen. Some may be off the map.
pub(super) fn influence(origin: Pos, target: Pos) -> impl Iterator<Item = Pos> {
    let (octant, deepest, _) = Octant::holding(origin, target);
    (0..=deepest).flat_map(move |depth| (0..=deepest).map(move |column| octant.tile(depth, column)))
}

/// The side to which a ray keeps where it has a choice.
#[derive(Clone, Copy, PartialEq)]
enum Lean {
    ToAxis,
    ToDiagonal,
}

/// For each row before a tile, the columns whose shadows would cover the slopes just beside its centre.
fn centre_ray(depth: i64, column: i64, lean: Lean) -> impl Iterator<Item = (i64, i64)> {
    let centre = slopes(depth, column)[1];
    let shades = move |&(row, column): &(i64, i64)| {
        let [start, _, end] = slopes(row, column);
        if lean == Lean::ToAxis { start < centre && centre <= end } else { start <= centre && centre < end }
    };
    (1..depth).flat_map(move |row| [0, 1].map(|next| (row, row * column / depth + next))).filter(shades)
}

/// The same for the slopes just before its end.
fn edge_ray(depth: i64, column: i64) -> impl Iterator<Item = (i64, i64)> {
    (1..depth).map(move |row| (row, ((2 * column + 1) * row + depth - 1) / (2 * depth)))
}

/// Clear tiles that keep every shadow off one tile, if there are such.
fn unshaded(
    octant: Octant,
    (depth, column): (i64, i64),
    lean: Lean,
    is_clear: &impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    let if_clear = |ray: &mut dyn Iterator<Item = (i64, i64)>| {
        let tiles = ray.map(|(row, column)| Some(octant.tile(row, column)).filter(|&pos| is_clear(pos)));
        tiles.collect::<Option<Vec<_>>>()
    };
    let leans = [lean, if lean == Lean::ToAxis { Lean::ToDiagonal } else { Lean::ToAxis }];
    let by_centre = || leans.iter().find_map(|&lean| if_clear(&mut centre_ray(depth, column, lean)));
    // A wall on the axis casts only the shadow that has to cover all of a tile.
    let by_edge = || {
        let off_axis = |&lean: &Lean| centre_ray(depth, column, lean).filter(|tile| tile.1 > 0);
        leans.iter().find_map(|lean| if_clear(&mut off_axis(lean).chain(edge_ray(depth, column))))
    };
    let crosses_axis = 2 * column < depth && column > 0;
    if lean == Lean::ToDiagonal && crosses_axis { by_edge().or_else(by_centre) } else { by_centre().or_else(by_edge) }
}

/// A chain of tiles along the line to a target, each of them unshaded and just before the next, with all that keeps
/// them unshaded.
fn strand(
    octant: Octant,
    (deepest, last): (i64, i64),
    lean: Lean,
    is_clear: &impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    // For each row, the columns to which a chain leads.
    let mut reached: Vec<Vec<(i64, Vec<Pos>)>> = Vec::new();
    let follows = |before: i64, column: i64| (before..=before + 1).contains(&column);
    for depth in 1..=deepest {
        let mut columns = vec![depth * last / deepest, (depth * last + deepest - 1) / deepest];
        columns.dedup();
        columns.retain(|&column| {
            (depth == deepest || is_clear(octant.tile(depth, column)))
                && reached.last().is_none_or(|row| row.iter().any(|before| follows(before.0, column)))
        });
        let link = |column| Some((column, unshaded(octant, (depth, column), lean, is_clear)?));
        let row: Vec<_> = columns.into_iter().filter_map(link).collect();
        if row.is_empty() {
            return None;
        }
        reached.push(row);
    }
    let (mut tiles, mut column) = (Vec::new(), last);
    for (depth, row) in (1..=deepest).rev().zip(reached.into_iter().rev()) {
        let mut links = row.into_iter().filter(|link| follows(link.0, column));
        let (own, ray) = if lean == Lean::ToAxis { links.next() } else { links.next_back() }?;
        tiles.extend(ray.into_iter().chain((depth < deepest).then(|| octant.tile(depth, own))));
        column = own;
    }
    tiles.sort_unstable();
    tiles.dedup();
    Some(tiles)
}

/// Sets of clear tiles. As long as all of any one set stay clear, `target` is seen, whatever else is built. It may
/// be seen though there is none.
pub(super) fn strands((origin, target): (Pos, Pos), is_clear: impl Fn(Pos) -> bool) -> Vec<Vec<Pos>> {
    let (octant, depth, column) = Octant::holding(origin, target);
    let leans = [Lean::ToAxis, Lean::ToDiagonal];
    let mut strands: Vec<_> =
        leans.iter().filter_map(|&lean| strand(octant, (depth, column), lean, &is_clear)).collect();
    strands.dedup();
    strands
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Stream};

    #[test]
    fn a_strand_shows_its_target_whatever_else_is_built() {
        let (mut rng, side, mut tried) = (Rng::new(1, Stream::Shield), 18, 0);
        let scattered =
            |rng: &mut Rng, scarcity| (0..side * side).map(|_| rng.below(scarcity) == 0).collect::<Vec<_>>();
        let at = |pos: Pos| (pos.y * side + pos.x) as usize;
        for round in 0..60 {
            let (opaque, origin) = (scattered(&mut rng, 8 + round), Pos::new(rng.below(side), rng.below(side)));
            for target in (0..side * side).map(|i| Pos::new(i % side, i / side)).filter(|&pos| pos != origin) {
                for strand in strands((origin, target), |pos| !opaque[at(pos)]) {
                    let others = scattered(&mut rng, 1 + round % 6);
                    let is_clear = |pos| strand.contains(&pos) || !others[at(pos)];
                    assert!(sees((origin, target), Size::new(side, side), is_clear), "{origin} {target}");
                    tried += 1;
                }
            }
        }
        assert!(tried > 10_000);
    }
}
