//! The tiles that the watchers see. The time is that of the area seen.
//!
//! For ray casts at any angle this is shadow casting, exact for the model: in each eighth of the compass, a
//! list of the slopes that are still open is carried outward column by column.

use std::ops::ControlFlow;

use super::{
    eyesight::{Eye, Eyesight, SightLine},
    restrictive::{self, Indexing},
    view::{Clear, View},
};
use crate::{
    base::{
        bits::Bits,
        control::{Control, Meter},
        error::Result,
        memory,
        pos::Pos,
    },
    graph::{Graph, Spot},
    model::map::{Map, rules::Sight},
};

/// With fewer places to look from, whole fields of view take no time worth saving.
pub(super) const MANY_EYES: usize = 64;

/// A rise over a positive run.
type Slope = (i64, i64);

fn is_below(a: Slope, b: Slope) -> bool {
    a.0 * b.1 < b.0 * a.1
}

/// The tiles that are seen when `built` are obstacles too.
pub(crate) fn seen(map: &Map, eyesight: Eyesight, built: &[Pos], control: &Control) -> Result<Bits> {
    View::new(map, eyesight, control)?.with(built.iter().map(|&pos| map.node(pos)))?.seen(control)
}

impl<C: Clear> View<'_, C> {
    pub fn seen(&self, control: &Control) -> Result<Bits> {
        let mut seen = Bits::new(self.map.frame.span())?;
        if self.sight.steps().is_some() || self.eyes.len() < MANY_EYES {
            self.look(control, |line| seen.set(self.map.node(line.target)))?;
            return Ok(seen);
        }
        // Once few tiles are left unseen, a line to each takes less time than another whole field.
        let (size, mut meter) = (self.map.size(), control.meter("Looking", self.eyes.len()));
        let tiles = || (0..size.height).flat_map(|y| (0..size.width).map(move |x| Pos::new(x, y)));
        self.visited.iter().for_each(|&pos| seen.set(self.map.node(pos)));
        let is_left = |seen: &Bits, pos| self.shows(pos) && !seen.get(self.map.node(pos));
        let (mut left, mut eyes) = (tiles().filter(|&pos| is_left(&seen, pos)).count() as u64, self.eyes.iter());
        for eye in eyes.by_ref() {
            let mut field = 0;
            self.look_from(eye, &mut meter, |pos| {
                field += 1;
                left -= u64::from(seen.insert(self.map.node(pos)));
            })?;
            if left.saturating_mul(self.cost_of_a_line()) < field {
                break;
            }
        }
        let mut unseen = memory::collect(tiles().filter(|&pos| eyes.len() > 0 && is_left(&seen, pos)))?;
        for eye in eyes {
            unseen.retain(|&pos| !(self.is_seen_by(eye, pos) && seen.insert(self.map.node(pos))));
            meter.tick()?;
        }
        Ok(seen)
    }

    /// About as many tiles of a whole field take the time of one line.
    pub fn cost_of_a_line(&self) -> u64 {
        let size = self.map.size();
        if self.sight == Sight::Restrictive { size.area() / 2 } else { u64::from(size.width + size.height) }
    }

    pub fn is_seen_by(&self, eye: &Eye, pos: Pos) -> bool {
        eye.at != pos && eye.covers(pos) && self.is_open(SightLine::new(eye.at, pos))
    }

    /// Calls `visit` with a line to each tile that is seen. A tile may come more than once.
    pub fn look(&self, control: &Control, mut visit: impl FnMut(SightLine)) -> Result<()> {
        let mut meter = control.meter("Looking", self.eyes.len());
        self.visited.iter().for_each(|&pos| visit(SightLine::new(pos, pos)));
        if let Some(steps) = self.sight.steps() {
            return steps.iter().try_for_each(|&step| {
                self.look_along(step, &mut meter, |eye, pos| {
                    visit(SightLine::new(eye.at, pos));
                    Ok(true)
                })
            });
        }
        self.eyes.iter().try_for_each(|eye| self.look_from(eye, &mut meter, |pos| visit(SightLine::new(eye.at, pos))))
    }

    pub fn look_from(&self, eye: &Eye, meter: &mut Meter<'_>, mut visit: impl FnMut(Pos)) -> Result<()> {
        let mut show = |pos| {
            if eye.covers(pos) {
                visit(pos);
            }
        };
        if self.sight.is_of_an_engine() {
            let lit = |pos| {
                if self.shows(pos) {
                    show(pos);
                }
                meter.idle().map_or_else(ControlFlow::Break, ControlFlow::Continue)
            };
            let (deepest, is_clear) = (eye.reach.isqrt() as i64, |pos| self.is_clear(pos));
            let stopped = match self.sight.engine() {
                Some(engine) => engine.look(eye.at, deepest, is_clear, lit),
                None => {
                    // Only the view from one point shows walls, and that is just what one call of tcod gives.
                    let indexings = if self.shows_walls { &[Indexing::RowFirst] } else { restrictive::EITHER };
                    restrictive::look(eye.at, (self.map.size(), deepest), indexings, is_clear, lit)
                }
            };
            stopped.break_value().map_or(Ok(()), Err)?;
        } else {
            for (out, side) in [1, -1].into_iter().flat_map(|out| [(out, 1), (out, -1)]) {
                self.cast(eye, [(out, 0), (0, side)], meter, &mut show)?;
                self.cast(eye, [(0, out), (side, 0)], meter, &mut show)?;
            }
        }
        meter.tick()
    }

    fn cast(&self, eye: &Eye, [out, side]: [Spot; 2], meter: &mut Meter<'_>, show: &mut impl FnMut(Pos)) -> Result<()> {
        let tile = |column: i64, row: i64| eye.at.moved((column * out.0 + row * side.0, column * out.1 + row * side.1));
        // Each opening includes its ends, since a line may graze a corner.
        let (mut openings, mut narrowed): (Vec<(Slope, Slope)>, _) = (vec![((0, 1), (1, 1))], Vec::new());
        for column in (1..).take_while(|column: &i64| column.pow(2) as u64 <= eye.reach) {
            for (first, last) in openings.drain(..) {
                let mut low = first;
                for row in (column * first.0 / first.1 - 1).max(0)..=(column * last.0 / last.1 + 2).min(column) {
                    meter.idle()?;
                    let (pos, centre) = (tile(column, row), (row, column));
                    if !is_below(centre, first) && !is_below(last, centre) && self.shows(pos) {
                        // A line that grazes one corner may pass between two walls that meet there.
                        let grazes = !is_below(first, centre) && row > 0 || !is_below(centre, last);
                        if !grazes || self.is_open(SightLine::new(eye.at, pos)) {
                            show(pos);
                        }
                    }
                    let shadow = ((2 * row - 1, 2 * column + 1), (2 * row + 1, 2 * column - 1));
                    if !self.is_clear(pos) && is_below(low, shadow.1) && is_below(shadow.0, last) {
                        narrowed.extend((!is_below(shadow.0, low)).then_some((low, shadow.0)));
                        low = shadow.1;
                    }
                }
                narrowed.extend((!is_below(last, low)).then_some((low, last)));
            }
            if narrowed.is_empty() {
                break;
            }
            std::mem::swap(&mut openings, &mut narrowed);
        }
        Ok(())
    }
}
