//! The cells that a drawn line goes through, and its first fault.

use kurbo::Point;

use super::{
    known::{FloorPlan, KnownMaze, OUTSIDE},
    line::Rectification,
};
use crate::{
    base::{
        error::{Result, counted},
        pos::Pos,
    },
    check::verdict::{Fault, FaultKind},
};

/// Ink so near the middle of a cell, in corridors, has been there, and has not only brushed a corner.
const VISIT: f64 = 0.2;

pub(super) struct Followed {
    pub steps: u64,
    pub joins_ends: bool,
    pub crossing: Option<Pos>,
    pub fault: Option<Fault>,
}

/// `shown` gives the pixel of the user's picture that has a point of the known maze.
pub(super) fn follow(
    known: &KnownMaze<'_>,
    plan: &FloorPlan,
    sheet: &Rectification<'_>,
    shown: impl Fn(Point) -> Pos,
) -> Result<Followed> {
    let (subject, cells) = (known.subject, &known.cells);
    let start = subject.start().expect("it was solved, so it has a start");
    let is_goal = |cell: u32| subject.goals().contains(&cells[cell as usize].0);
    let first = cells.iter().position(|cell| cell.0 == start).unwrap_or(0) as u32;
    let (way, visited) = sheet.followed(first, is_goal)?;
    let is_inked = |cell: u32| {
        let (middle, reach) = (plan.pixel(cells[cell as usize].1), (VISIT * plan.corridor) as i64);
        sheet
            .ink
            .within((middle.0 - reach, middle.1 - reach), (middle.0 + reach, middle.1 + reach))
            .any(|pixel| sheet.ink[pixel])
    };
    // The cells of some pixels in turn, without any loop.
    let walk = |pixels: &[usize]| {
        let mut walk = vec![first];
        for cell in pixels.iter().map(|&i| plan.owners[i]).filter(|&cell| cell != OUTSIDE) {
            match walk.iter().rposition(|&own| own == cell) {
                Some(place) => walk.truncate(place + 1),
                None => walk.push(cell),
            }
        }
        walk
    };
    let (whole, crossed) = (walk(&way), way.iter().position(|&i| plan.solid[i]));
    let (sound, pixel) =
        (walk(&way[..crossed.unwrap_or(way.len())]), |i: usize| shown(plan.point(plan.solid.pixel(i))));
    let (step, at) = (sound.len() as u64 - 1, cells[sound[sound.len() - 1] as usize].0);
    let joins_ends = !way.is_empty() && is_goal(whole[whole.len() - 1]);
    let is_blank = !(0..cells.len() as u32).any(|cell| cell != first && !is_goal(cell) && is_inked(cell));
    // The line may cross a wall on a wrong turn, or beside a sound route.
    let walls = plan.borders.iter().filter(|border| border.is_wall && crossed.is_none());
    let crossing_of = |wall| if known.is_tiled() { sheet.crossing_of_tile(wall) } else { sheet.crossing_of(wall) };
    let near_side = |(i, sides): (usize, [u32; 2])| {
        let along = |cell: u32| (whole.iter().position(|&own| own == cell).unwrap_or(whole.len()), cell, i);
        sides.into_iter().filter(|cell| visited.contains(cell)).map(along).min()
    };
    let aside = walls.filter_map(crossing_of).filter_map(near_side).min();
    let fault = match crossed {
        None if joins_ends => None,
        _ if is_blank && !joins_ends => {
            Some((FaultKind::Unreadable, 0, "the maze is there, and no line was found in it".into()))
        }
        Some(place) => {
            let message = format!(
                "after {}, the line crosses a wall of {at}, at pixel {}",
                counted(step, "step"),
                pixel(way[place])
            );
            Some((FaultKind::Blocked, step + 1, message))
        }
        None if step == 0 => Some((FaultKind::WrongStart, 0, format!("no line leaves the start, {start}"))),
        None => Some((
            FaultKind::Unfinished,
            step,
            format!("the line ends in {at}, at pixel {}", pixel(way[way.len() - 1])),
        )),
    };
    let stray = aside.map(|(step, cell, i)| {
        let at = cells[cell as usize].0;
        let message = format!("a branch of the line crosses a wall of {at}, at pixel {}", pixel(i));
        Fault { kind: FaultKind::Blocked, step: step as u64 + 1, at, message }
    });
    // A wrong turn is walked there and back. In the open, a line also brushes the cells beside its way.
    let is_beside = |cell: u32| {
        known.is_tiled() && whole.iter().any(|&own| cells[own as usize].1.distance(cells[cell as usize].1) < 1.1)
    };
    let detours =
        visited.iter().copied().filter(|&cell| !whole.contains(&cell) && is_inked(cell) && !is_beside(cell)).count();
    Ok(Followed {
        steps: (whole.len() - 1 + 2 * detours) as u64,
        joins_ends,
        crossing: crossed.map(|place| way[place]).or(aside.map(|aside| aside.2)).map(pixel),
        fault: stray.or(fault.map(|(kind, step, message)| Fault { kind, step, at, message })),
    })
}
