//! The tiles that the watchers see. The time is that of the area seen.
//!
//! For ray casts at any angle this is shadow casting, exact for the model: in each eighth of the compass, a
//! list of the slopes that are still open is carried outward column by column.

use std::ops::ControlFlow;

use super::{
    eyesight::{Eye, Eyesight, SightLine},
    view::{Clear, View},
};
use crate::{
    base::{
        bits::Bits,
        control::{Control, Meter},
        error::Result,
        pos::Pos,
    },
    graph::{Graph, Spot},
    model::map::Map,
};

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
        self.look(control, |line| seen.set(self.map.node(line.target)))?;
        Ok(seen)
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
        for eye in self.eyes.iter() {
            let mut show = |pos| {
                if eye.covers(pos) {
                    visit(SightLine::new(eye.at, pos));
                }
            };
            if let Some(engine) = self.sight.engine() {
                let lit = |pos| {
                    if self.shows(pos) {
                        show(pos);
                    }
                    meter.idle().map_or_else(ControlFlow::Break, ControlFlow::Continue)
                };
                let stopped = engine.look(eye.at, eye.reach.isqrt() as i64, |pos| self.is_clear(pos), lit);
                stopped.break_value().map_or(Ok(()), Err)?;
            } else {
                for (out, side) in [1, -1].into_iter().flat_map(|out| [(out, 1), (out, -1)]) {
                    self.cast(eye, [(out, 0), (0, side)], &mut meter, &mut show)?;
                    self.cast(eye, [(0, out), (side, 0)], &mut meter, &mut show)?;
                }
            }
            meter.tick()?;
        }
        Ok(())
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
