//! Where each cell on the outline could have a door: a gap that no wall meets, with a clear way to it from
//! the hub, and room for an arrow outside.

use super::{
    borders::Network,
    labels::Pieces,
    obstacles::{Obstacles, Owner},
    rim::Rim,
    vector::{CORRIDOR, PIXEL, Vector, hundredths},
    ways::{AMPLE, Hub},
};

/// A door reaches this far to each side if it can.
const HALF_WIDTH: i64 = hundredths(42);
/// The most points of the outline on each side of a door's middle.
const MOST_STEPS: i64 = 12;

#[derive(Clone, Copy)]
pub(crate) struct Doorway {
    pub gate: Vector,
    /// Square to the outline, and a corridor long.
    pub outward: Vector,
    /// The point of the outline at which the gap begins, and the steps to its end.
    pub first: usize,
    pub steps: i64,
}

/// The best doorway of each region, if it has any.
pub(super) fn doorways(
    usual: i64,
    labels: &Pieces,
    network: &Network,
    rim: &Rim,
    hubs: &[Hub],
    obstacles: &Obstacles,
) -> Vec<Option<Doorway>> {
    // Arrows grow with the maze.
    let approach = CORRIDOR * 3 / 2 + (rim.extent.0.min(rim.extent.1) / 24).min(4 * CORRIDOR);
    let mut best: Vec<Option<(i64, Doorway)>> = vec![None; hubs.len()];
    for (middle, &gate) in rim.points.iter().enumerate() {
        let reach = |sign: i64| {
            let can_go_on = |&steps: &i64| {
                let point = rim.onward(middle, sign * steps);
                let line = rim.onward(point, sign.min(0));
                (rim.points[point] - gate).length() < HALF_WIDTH && !rim.is_corner[point] && !network.is_met[line]
            };
            (0..MOST_STEPS).take_while(can_go_on).count() as i64
        };
        let (back, forth) = (reach(-1), reach(1));
        let first = rim.onward(middle, -back);
        let (from, to) = (rim.points[first], rim.points[rim.onward(middle, forth)]);
        let across = (to - from).turned();
        let Some(outward) =
            [1, -1].map(|sign| across * sign).into_iter().find(|way| labels.at(gate + way.resized(3 * PIXEL)) == 0)
        else {
            continue;
        };
        let (cell, half_width) =
            (labels.at(gate - outward.resized(3 * PIXEL)), (from - gate).length().min((to - gate).length()));
        if !labels.is_cell(cell) || half_width < usual {
            continue;
        }
        let gap: Vec<_> = (0..back + forth).map(|step| Owner::Rim(rim.onward(first, step))).collect();
        let clear = |to| obstacles.clearance([gate, to], AMPLE, |owner| !gap.contains(&owner));
        let clearance = clear(hubs[cell].at).min(clear(gate + outward.resized(approach)));
        // Wide first, and then square in front of the hub.
        let score = 4 * clearance + half_width.min(HALF_WIDTH) - (hubs[cell].at - gate).length();
        if clearance >= usual && best[cell].is_none_or(|(other, _)| score > other) {
            best[cell] =
                Some((score, Doorway { gate, outward: outward.resized(CORRIDOR), first, steps: back + forth }));
        }
    }
    best.into_iter().map(|best| best.map(|(_, doorway)| doorway)).collect()
}
