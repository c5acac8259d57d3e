//! The fields of view of two game engines.
//!
//! Both cast shadows outward, row by row, in each quarter of the compass. An opaque tile at `depth` rows out
//! shades the slopes from (column - ½) / depth to (column + ½) / depth. They differ in what counts as seen.
//!
//! - tcod has Albert Ford's symmetric shadowcasting: a clear tile is seen when its centre is lit, and an
//!   opaque one when any of it is. Its slopes are 32-bit floats, and what it sees along the very edge of a
//!   shadow depends on how they round, so they are rounded alike here. Before libtcod 2.3, a negative half
//!   was rounded the other way.
//! - rot.js has Ondřej Žára's precise shadowcasting: any tile is seen when some of its arc is lit. Its square
//!   rings of equal arcs come to the same slopes, in exact fractions.

use std::ops::{ControlFlow, Range, RangeInclusive};

use crate::{base::pos::Pos, graph::Spot};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engine {
    Tcod,
    OldTcod,
    Rot,
}

/// A rise over a positive run.
type Slope = (i64, i64);

/// The slopes that are still lit on reaching a row.
#[derive(Clone, Copy)]
struct Beam {
    depth: i64,
    low: Slope,
    high: Slope,
}

const WHOLE: Beam = Beam { depth: 1, low: (-1, 1), high: (1, 1) };

/// The step outward and the step along a row, for each quarter. The older tcod rounds negative columns
/// differently, so the signs matter.
const AXES: [[Spot; 2]; 4] = [[(1, 0), (0, 1)], [(0, 1), (1, 0)], [(0, -1), (-1, 0)], [(-1, 0), (0, -1)]];

#[derive(Clone, Copy)]
pub(super) struct Quadrant {
    origin: Pos,
    /// The step outward, and the step along a row.
    pub axes: [Spot; 2],
}

impl Quadrant {
    pub fn round(origin: Pos) -> [Self; 4] {
        AXES.map(|axes| Self { origin, axes })
    }

    #[inline]
    pub fn tile(self, depth: i64, column: i64) -> Pos {
        let [out, along] = self.axes;
        self.origin.moved((depth * out.0 + column * along.0, depth * out.1 + column * along.1))
    }

    /// Each quarter that holds `target`, with its depth and its column there. A diagonal lies in two.
    fn holding(origin: Pos, target: Pos) -> impl Iterator<Item = (Self, i64, i64)> {
        let (dx, dy) = origin.offset_to(target);
        AXES.into_iter().filter_map(move |axes| {
            let [depth, column] = axes.map(|axis| dx * axis.0 + dy * axis.1);
            (depth > 0 && column.abs() <= depth).then_some((Self { origin, axes }, depth, column))
        })
    }
}

/// The column that a slope is in at `depth`. On the border of two it is the higher.
fn column_above((rise, run): Slope, depth: i64) -> i64 {
    (2 * depth * rise + run).div_euclid(2 * run)
}

/// The same, but on a border the lower.
fn column_below((rise, run): Slope, depth: i64) -> i64 {
    -column_above((-rise, run), depth)
}

/// `f32::floor` is a call into the system's library on the baseline of x86-64, and a cast checks its range.
#[inline]
fn floor(number: f32) -> i64 {
    /// Floats round here are whole, so a sum with it is rounded, and has the number in its last bits.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let sum = f64::from(number) + WHOLE;
    sum.to_bits() as i64 - WHOLE.to_bits() as i64 - i64::from(sum - WHOLE > number.into())
}

/// The slopes within so many quarters of a tile from the centre of one, as a beam that sets out.
fn beam_round(depth: i64, column: i64, quarters: i64) -> Beam {
    let slope = |rise: i64| (rise.clamp(-4 * depth, 4 * depth), 4 * depth);
    Beam { depth: 1, low: slope(4 * column - quarters), high: slope(4 * column + quarters) }
}

impl Engine {
    /// The columns that a beam meets, and those of them in which a clear tile is seen. `slopes` are its own, as tcod has them.
    #[inline(always)]
    fn columns(self, Beam { depth, low, high }: Beam, slopes: [f32; 2]) -> [RangeInclusive<i64>; 2] {
        if self == Self::Rot {
            let met = column_above(low, depth)..=column_below(high, depth);
            return [met.clone(), met];
        }
        let [low, high] = [depth as f32 * slopes[0], depth as f32 * slopes[1]];
        let met = if self == Self::OldTcod {
            (low * (1.0 + f32::EPSILON)).round() as i64..=(high * (1.0 - f32::EPSILON)).round() as i64
        } else {
            floor(low + 0.5)..=-floor(0.5 - high)
        };
        [met, -floor(-low)..=floor(high)]
    }

    /// Follows `first` out to `deepest`, and calls `visit` with each tile that is seen and the beam that lights it.
    fn sweep<B>(
        self,
        quadrant: Quadrant,
        (first, deepest): (Beam, i64),
        is_clear: impl Fn(Pos) -> bool,
        mut visit: impl FnMut(Pos, Beam) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let first_wall =
            |depth, mut columns: Range<i64>| columns.find(|&column| !is_clear(quadrant.tile(depth, column)));
        self.sweep_runs((first, deepest), first_wall, |beam, mut columns| {
            columns.try_for_each(|column| visit(quadrant.tile(beam.depth, column), beam))
        })
    }

    /// The same by runs of columns. `first_wall` finds the first opaque tile among some at a depth.
    #[inline]
    fn sweep_runs<B>(
        self,
        (first, deepest): (Beam, i64),
        first_wall: impl Fn(i64, Range<i64>) -> Option<i64>,
        mut visit: impl FnMut(Beam, Range<i64>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut waiting = vec![first];
        while let Some(mut beam) = waiting.pop() {
            let slopes = [beam.low, beam.high].map(|(rise, run)| rise as f32 / run as f32);
            while beam.depth <= deepest {
                let ([met, lit], depth) = (self.columns(beam, slopes), beam.depth);
                let (mut column, end) = (*met.start(), met.end() + 1);
                let seen = |from: i64, to: i64| from.max(*lit.start())..to.min(lit.end() + 1);
                let mut next_wall = if column < end { first_wall(depth, column..end) } else { None };
                if next_wall.is_none() {
                    visit(beam, seen(column, end))?;
                    beam.depth += 1;
                    continue;
                }
                // Each run of clear tiles lets a part of the beam through.
                while column < end {
                    let (wall, edge) = (next_wall.unwrap_or(end), |column: i64| (2 * column - 1, 2 * depth));
                    if column < wall {
                        let low = if column == *met.start() { beam.low } else { edge(column) };
                        waiting.push(Beam {
                            depth: depth + 1,
                            low,
                            high: if wall < end { edge(wall) } else { beam.high },
                        });
                        visit(beam, seen(column, wall))?;
                    }
                    visit(beam, wall..end.min(wall + 1))?;
                    column = wall + 1;
                    next_wall = if column < end { first_wall(depth, column..end) } else { None };
                }
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Calls `visit` with each tile up to `deepest` rows out that is seen from `origin`, some more than once.
    /// Nothing off the map may be clear, and some of that is visited too.
    pub(super) fn look<B>(
        self,
        origin: Pos,
        deepest: i64,
        is_clear: impl Fn(Pos) -> bool,
        mut visit: impl FnMut(Pos) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        AXES.into_iter().try_for_each(|axes| {
            self.sweep(Quadrant { origin, axes }, (WHOLE, deepest), &is_clear, |pos, _| visit(pos))
        })
    }

    /// The same within one quarter, by runs of columns at a depth, which may be empty.
    pub(super) fn look_in_runs(
        self,
        deepest: i64,
        first_wall: impl Fn(i64, Range<i64>) -> Option<i64>,
        mut visit: impl FnMut(i64, Range<i64>),
    ) {
        let ControlFlow::<std::convert::Infallible>::Continue(()) = self.sweep_runs(
            (WHOLE, deepest),
            first_wall,
            #[inline(always)]
            |beam, columns| {
                visit(beam.depth, columns);
                ControlFlow::Continue(())
            },
        );
    }

    /// Calls `visit` with each beam from `origin` that shows `target`.
    fn look_at<B>(
        self,
        (origin, target): (Pos, Pos),
        is_clear: impl Fn(Pos) -> bool,
        mut visit: impl FnMut(Quadrant, Beam) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // For tcod a quarter of a tile more is followed than counts, so that only real shadows have edges there.
        let quarters = match self {
            Self::Tcod | Self::OldTcod if is_clear(target) => 1,
            Self::Tcod | Self::OldTcod => 3,
            Self::Rot => 2,
        };
        Quadrant::holding(origin, target).try_for_each(|(quadrant, depth, column)| {
            self.sweep(quadrant, (beam_round(depth, column, quarters), depth), &is_clear, |pos, beam| {
                if pos == target { visit(quadrant, beam) } else { ControlFlow::Continue(()) }
            })
        })
    }

    pub(super) fn sees(self, origin: Pos, target: Pos, is_clear: impl Fn(Pos) -> bool) -> bool {
        self.look_at((origin, target), is_clear, |_, _| ControlFlow::Break(())).is_break()
    }

    /// The tiles whose shadows have a part in whether `target` is seen, sorted. Some may be off the map.
    pub(super) fn in_the_way(self, origin: Pos, target: Pos, is_opaque: bool) -> Vec<Pos> {
        let mut tiles = Vec::new();
        for (quadrant, depth, column) in Quadrant::holding(origin, target) {
            let Beam { low, high, .. } = beam_round(depth, column, if self == Self::Rot || is_opaque { 2 } else { 0 });
            for row in 1..depth {
                let columns = match self {
                    Self::Tcod | Self::OldTcod => column_below(low, row)..=column_above(high, row),
                    Self::Rot => column_above(low, row)..=column_below(high, row),
                };
                tiles.extend(columns.map(|column| quadrant.tile(row, column)));
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    /// Sets of clear tiles that may be built on. As long as all of any one set stay clear, `target` is seen.
    /// There are none just when it is not seen.
    pub(super) fn strands(
        self,
        (origin, target): (Pos, Pos),
        is_clear: impl Fn(Pos) -> bool,
        may_build: impl Fn(Pos) -> bool,
    ) -> Vec<Vec<Pos>> {
        let mut strands: Vec<Vec<Pos>> = Vec::new();
        if self == Self::Rot {
            // The rays just inside the edges of what is lit.
            let _ = self.look_at((origin, target), is_clear, |quadrant, Beam { depth, low, high }| {
                strands.push((1..depth).map(|row| quadrant.tile(row, column_above(low, row))).collect());
                strands.push((1..depth).map(|row| quadrant.tile(row, column_below(high, row))).collect());
                ControlFlow::<()>::Continue(())
            });
            strands.iter_mut().for_each(|strand| strand.retain(|&pos| may_build(pos)));
        } else if self.sees(origin, target, &is_clear) {
            // Where the line runs between two tiles, one of them may be enough. So tiles are closed in turn, and
            // those that would hide the target are left.
            let mut tiles = self.in_the_way(origin, target, !is_clear(target));
            tiles.retain(|&pos| is_clear(pos) && may_build(pos));
            let (mut closed, is_seen_by_its_centre) = (Vec::new(), is_clear(target));
            tiles.retain(|&pos| {
                if is_seen_by_its_centre && is_nearest(origin, target, pos) {
                    return true;
                }
                closed.push(pos);
                let hides = !self.sees(origin, target, |pos| is_clear(pos) && closed.binary_search(&pos).is_err());
                closed.truncate(closed.len() - usize::from(hides));
                hides
            });
            strands.push(tiles);
        }
        strands.dedup();
        strands
    }
}

/// Whether a tile is nearer to the line between two others than any else at its step along the longer axis.
fn is_nearest(from: Pos, to: Pos, tile: Pos) -> bool {
    let (line, tile) = (from.offset_to(to), from.offset_to(tile));
    2 * (line.0 * tile.1 - line.1 * tile.0).abs() < line.0.abs().max(line.1.abs())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::rng::{Rng, Stream};

    #[test]
    fn one_line_is_judged_as_the_whole_field_judges_it_and_a_strand_is_enough_to_see_by() {
        let mut rng = Rng::new(1, Stream::Shield);
        let engines = [Engine::Tcod, Engine::OldTcod, Engine::Rot];
        for (engine, scarcity) in engines.into_iter().flat_map(|e| [6, 12, 30].map(|n| (e, n))) {
            let (side, origin) = (56, Pos::new(rng.below(20), rng.below(56)));
            let opaque: Vec<_> = (0..side * side).map(|_| rng.below(scarcity) == 0).collect();
            let is_clear = |pos: Pos| pos.x < side && pos.y < side && !opaque[(pos.y * side + pos.x) as usize];
            let mut seen = BTreeSet::new();
            let _ = engine.look(origin, i64::MAX, is_clear, |pos| {
                seen.insert(pos);
                ControlFlow::<()>::Continue(())
            });
            for target in (0..side * side).map(|i| Pos::new(i % side, i / side)) {
                let strands = engine.strands((origin, target), is_clear, |_| true);
                assert_eq!(!strands.is_empty(), seen.contains(&target), "{origin} {target}");
                let near = engine.in_the_way(origin, target, !is_clear(target));
                for strand in strands {
                    let is_left = |pos| strand.contains(&pos) || pos == target && is_clear(pos);
                    assert!(strand.iter().all(|pos| near.contains(pos)) && engine.sees(origin, target, is_left));
                }
            }
        }
    }
}
