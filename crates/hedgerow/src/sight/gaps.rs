//! Sight along rows and columns, solved exactly by matching.
//!
//! A *gap* is the unblocked run of tiles between a watcher and a target with no person between
//! them. Each gap needs an obstacle, and a tile lies in at most one gap of its row and one of its
//! column. So the fewest obstacles is the number of gaps less a maximum matching of the gaps that
//! cross at a buildable tile, and by König's theorem just as many gaps share no buildable tile.

use super::{
    board::Board,
    eyesight::SightLine,
    matching::{Incidence, Matching, NONE},
    plan::{Plan, Status},
};
use crate::{
    base::{bits::Bits, control::Control, error::Result, memory, pos::Pos},
    model::map::{Map, Piece, gaze::Gaze},
};

/// The tiles strictly between two people in one row or column.
struct Gap {
    first: Pos,
    last: Pos,
    line: SightLine,
    /// The buildable tile nearest to the middle.
    spot: Option<Pos>,
}

/// The best plan when sight is straight, all watchers are alike and all obstacles cost the same.
pub(super) fn solve(board: &Board<'_>, control: &Control) -> Result<Plan> {
    let Board { map, buildable, .. } = board;
    let watchers = map.all(Piece::Watcher).map(|pos| (pos, Piece::Watcher));
    let mut people = memory::collect(watchers.chain(board.targets.iter().map(|&pos| (pos, Piece::Target))))?;
    people.sort_by_key(|(pos, _)| *pos);
    let rows = gaps(board, &people, (1, 0), control)?;
    people.sort_unstable_by_key(|(pos, _)| (pos.x, pos.y));
    let mut columns = gaps(board, &people, (0, 1), control)?;
    columns.sort_unstable_by_key(|gap| gap.first);

    let all = || rows.iter().chain(&columns);
    let mut plan = Plan::impossible(board, memory::collect(all().map(|gap| gap.line))?);
    plan.exposed = memory::collect(all().filter(|gap| gap.spot.is_none()).map(|gap| gap.line))?;
    plan.lines.sort_unstable();
    plan.exposed.sort_unstable();
    if !plan.exposed.is_empty() {
        return Ok(plan);
    }

    let matching = Matching::maximum(&crossings(map, buildable, &rows, &columns, control)?, control)?;
    for (i, gap) in rows.iter().enumerate() {
        let crossing = columns.get(matching.of_row[i] as usize).map(|column| Pos::new(column.first.x, gap.first.y));
        plan.obstacles.extend(crossing.or(gap.spot));
        plan.proof
            .extend((crossing.is_none() || !matching.is_reached(matching.of_row[i] as usize)).then_some(gap.line));
    }
    for (i, gap) in columns.iter().enumerate() {
        plan.obstacles.extend(gap.spot.filter(|_| matching.of_column[i] == NONE));
        plan.proof.extend(matching.is_reached(i).then_some(gap.line));
    }
    plan.obstacles.sort_unstable();
    plan.proof.sort_unstable();
    (plan.status, plan.cost, plan.bound) = (Status::Optimal, plan.proof.len() as u64, plan.proof.len() as u64);
    Ok(plan)
}

/// The gaps in one direction, from the people sorted along it.
fn gaps(board: &Board<'_>, people: &[(Pos, Piece)], step: (u32, u32), control: &Control) -> Result<Vec<Gap>> {
    let Board { map, buildable, .. } = board;
    let mut meter = control.meter("Finding sight lines", map.size().area() as usize);
    let node = |pos: Pos| map.node(pos);
    let mut gaps = Vec::new();
    for pair in people.windows(2) {
        let (first, last) = (pair[0].0, pair[1].0);
        let line = match (pair[0].1, pair[1].1) {
            _ if first.x * step.1 + first.y * step.0 != last.x * step.1 + last.y * step.0 => continue,
            (Piece::Watcher, Piece::Target) => SightLine::new(first, last),
            (Piece::Target, Piece::Watcher) => SightLine::new(last, first),
            _ => continue,
        };
        let length = last.x - first.x + last.y - first.y;
        let tile = |i: u32| Pos::new(first.x + i * step.0, first.y + i * step.1);
        meter.advance(length as usize)?;
        let is_in_range = board.rules.eyesight(map).eye(line.watcher, Gaze::new(), true).covers(line.target);
        if is_in_range && (1..length).all(|i| board.view.clear.get(node(tile(i)))) {
            let from_middle =
                (0..length).map(|i| if i % 2 == 0 { length / 2 - i / 2 } else { length / 2 + i.div_ceil(2) });
            let spot = from_middle.map(tile).find(|&pos| buildable.get(node(pos)));
            memory::push(&mut gaps, Gap { first, last, line, spot })?;
        }
    }
    Ok(gaps)
}

/// For each row gap, the column gaps that cross it at a buildable tile. Both lists are in the
/// reading order of their first tiles, so one sweep down the map finds them.
fn crossings(map: &Map, buildable: &Bits, rows: &[Gap], columns: &[Gap], control: &Control) -> Result<Incidence> {
    let mut meter = control.meter("Crossing sight lines", rows.len());
    let mut crossings = Incidence { firsts: vec![0], columns: Vec::new(), column_count: columns.len() };
    // For each column of the map: the last gap that began, and the row where that one ends.
    let mut latest = memory::filled(map.frame.width, (NONE, 0))?;
    let mut waiting = columns.iter().enumerate().peekable();
    for row in rows {
        let y = row.first.y;
        while let Some((i, column)) = waiting.next_if(|(_, column)| column.first.y < y) {
            latest[column.first.x as usize] = (i as u32, column.last.y);
        }
        let first = row.first.x as usize + 1;
        for (x, &(column, end)) in (first..).zip(&latest[first..row.last.x as usize]) {
            if y < end && buildable.get(map.frame.at(x, y as usize)) {
                memory::push(&mut crossings.columns, column)?;
            }
        }
        memory::push(&mut crossings.firsts, crossings.columns.len() as u32)?;
        meter.tick()?;
    }
    Ok(crossings)
}
