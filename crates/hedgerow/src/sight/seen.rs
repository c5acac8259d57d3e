//! The tiles that the watchers see.
//!
//! At any angle this is shadow casting, exact for the model: in each eighth of the compass, a list
//! of the slopes that are still open is carried outward column by column. The time is that of the
//! area seen.

use super::vision::{Eye, View, Vision};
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
pub(crate) fn seen(map: &Map, vision: Vision, built: &[Pos], control: &Control) -> Result<Bits> {
    let (view, mut seen) = (View::new(map, built)?, Bits::new(map.frame.span())?);
    let mut meter = control.meter("Looking", vision.eyes(map).count());
    for eye in vision.eyes(map) {
        if let Some(steps) = vision.sight.steps() {
            steps.iter().flat_map(|&step| view.ray(eye, step)).try_for_each(|pos| {
                seen.set(map.node(pos));
                meter.idle()
            })?;
        } else {
            for (out, side) in [1, -1].into_iter().flat_map(|out| [(out, 1), (out, -1)]) {
                cast(&view, eye, [(out, 0), (0, side)], &mut seen, &mut meter)?;
                cast(&view, eye, [(0, out), (side, 0)], &mut seen, &mut meter)?;
            }
        }
        meter.tick()?;
    }
    Ok(seen)
}

fn cast(view: &View<'_>, eye: Eye, [out, side]: [Spot; 2], seen: &mut Bits, meter: &mut Meter<'_>) -> Result<()> {
    let tile = |column: i64, row: i64| {
        let x = u32::try_from(i64::from(eye.at.x) + column * out.0 + row * side.0).ok()?;
        let y = u32::try_from(i64::from(eye.at.y) + column * out.1 + row * side.1).ok()?;
        view.map.frame.framed(Pos::new(x, y)).filter(|&node| view.clear.get(node)).map(|node| (Pos::new(x, y), node))
    };
    // Each opening includes its ends, since a line may graze a corner.
    let (mut openings, mut narrowed): (Vec<(Slope, Slope)>, _) = (vec![((0, 1), (1, 1))], Vec::new());
    for column in (1..).take_while(|column: &i64| column.pow(2) as u64 <= eye.reach) {
        for (first, last) in openings.drain(..) {
            let mut low = first;
            for row in (column * first.0 / first.1 - 1).max(0)..=(column * last.0 / last.1 + 2).min(column) {
                meter.idle()?;
                let (centre, shadow) = ((row, column), ((2 * row - 1, 2 * column + 1), (2 * row + 1, 2 * column - 1)));
                match tile(column, row) {
                    Some((pos, node)) if !seen.get(node) && !is_below(centre, first) && !is_below(last, centre) => {
                        // A line that grazes one corner may pass between two walls that meet there.
                        let grazes = !is_below(first, centre) && row > 0 || !is_below(centre, last);
                        seen.put(node, eye.covers(pos) && (!grazes || view.is_open(eye.at, pos)));
                    }
                    None if is_below(low, shadow.1) && is_below(shadow.0, last) => {
                        narrowed.extend((!is_below(shadow.0, low)).then_some((low, shadow.0)));
                        low = shadow.1;
                    }
                    _ => {}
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
