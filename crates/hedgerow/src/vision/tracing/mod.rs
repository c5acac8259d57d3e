//! Judging a line that was drawn on a picture of a known maze. The picture is aligned to the maze, and so is never read as one.

mod align;
mod blueprint;
mod line;

use kurbo::Point;

use self::{
    align::{Alignment, LEAST_FOUND, interpolated},
    blueprint::{Blueprint, FloorPlan, OUTSIDE},
    line::Sheet,
};
use super::{
    backdrop::PictureFile,
    decode::Photo,
    pixels::{Rgb, luma, quantile, resampled, sample},
    render::{Rendered, render},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result, counted},
        pos::Pos,
    },
    check::verdict::{DrawnLine, Fault, FaultKind, Verdict},
    model::subject::Subject,
    raster::field::Field,
    solve::Search,
};

/// A picture is looked at with up to so many pixels across, or for a large maze so many to a corridor, which a plan has at least.
const WIDEST: f64 = 1400.0;
const CORRIDOR_PIXELS: f64 = 20.0;
/// With a greater share of its walls and passages changed, it is another maze.
const MOST_ALTERED: f64 = 0.15;
/// Ink so near the middle of a cell, in corridors, has been there, and has not only brushed a corner.
const VISIT: f64 = 0.3;

fn not_found(why: String) -> Error {
    Error::input(format!("the maze was not found in this picture: {why}"))
        .advice("give the maze that it shows, whole, flat and drawn with plain walls")
}

/// The alignment, and the picture with its walls dark.
fn aligned(blueprint: &Blueprint<'_>, mut photo: Field<Rgb>, control: &Control) -> Result<(Alignment, Field<Rgb>)> {
    let mut best = align::best(blueprint, &photo, control)?;
    let is_found = |best: &Option<Alignment>| best.as_ref().is_some_and(|best| best.found >= LEAST_FOUND);
    let is_dark = quantile(&mut sample(&photo).map(luma).collect::<Vec<_>>(), 0.5).is_some_and(|level| level < 100);
    if !is_found(&best) && is_dark {
        photo = photo.map(|_, color| color.map(|part| 255 - part))?;
        best = align::best(blueprint, &photo, control)?.filter(|best| best.found >= LEAST_FOUND).or(best);
    }
    let why = match best {
        Some(best) if best.found >= LEAST_FOUND => return Ok((best, photo)),
        Some(best) => format!("at best {:.0}% of its walls are there", 100.0 * best.found),
        None => "nothing in it is large enough".into(),
    };
    Err(not_found(why))
}

pub(crate) fn judge(subject: Subject<'_>, file: &PictureFile, control: &Control) -> Result<Verdict> {
    let (blueprint, fewest_steps) =
        (Blueprint::of(subject)?, Search::shortest().solve_with(subject, control)?.route().map(|best| best.steps()));
    let Rendered { image, zoom, .. } = render(file)?;
    let whole = Photo::of(image)?.pixels;
    let step =
        (whole.width.max(whole.height) as f64 / WIDEST.max(CORRIDOR_PIXELS * blueprint.corridors_across())).max(1.0);
    let (alignment, photo) = aligned(&blueprint, resampled(&whole, step, 1.0)?.into_owned(), control)?;
    let corridor = alignment.scale() * blueprint.corridor;
    let frame =
        kurbo::Rect::new(0.0, 0.0, photo.width as f64, photo.height as f64).inflate(corridor / 4.0, corridor / 4.0);
    if !blueprint.walls.iter().all(|probe| frame.contains(alignment.at(probe.at))) {
        return Err(not_found("a part of it is cut off".into()));
    }

    let plan = blueprint.plan(corridor.max(CORRIDOR_PIXELS))?;
    let color = |pixel| interpolated(&photo, alignment.at(plan.point(pixel))).map(|part| part.round() as u8);
    let sheet = Sheet::new(&plan, &Field::from_fn(plan.solid.width, plan.solid.height, color)?, blueprint.is_tiled())?;
    let shown = |point: Point| {
        let place = alignment.at(point).to_vec2() * step / zoom;
        Pos::new(place.x as u32, place.y as u32)
    };
    let altered: Vec<_> = plan.borders.iter().filter(|border| sheet.is_altered(border)).collect();
    if altered.len() > 1 && altered.len() as f64 > MOST_ALTERED * plan.borders.len() as f64 {
        return Err(not_found(format!("{} of its walls and passages differ", altered.len())));
    }
    let middles: Vec<_> = altered.iter().map(|border| shown(border.probes[border.probes.len() / 2].at)).collect();
    let Followed { steps, joins_ends, crossing, fault } = follow(&blueprint, &plan, &sheet, shown)?;
    let changed = altered.first().map(|first| {
        let (what, more) = (if first.is_wall { "is gone" } else { "has been added" }, altered.len() as u64 - 1);
        let others = if more == 0 { String::new() } else { format!(", and {} changed", counted(more, "other")) };
        let message = format!("a wall {what} at {}, by pixel {}{others}", first.cell, middles[0]);
        Fault { kind: FaultKind::Altered, step: 0, at: first.cell, message }
    });
    let first_fault = changed.or(fault);
    let reached = first_fault.is_none();
    let (shortest, drawing) =
        (reached && Some(steps) <= fewest_steps, Some(DrawnLine { joins_ends, crossing, altered: middles }));
    Ok(Verdict { reached, shortest, steps, fewest_steps, first_fault, would_pass: None, drawing })
}

struct Followed {
    steps: u64,
    joins_ends: bool,
    crossing: Option<Pos>,
    fault: Option<Fault>,
}

/// `shown` gives the pixel of the user's picture that has a point of the blueprint.
fn follow(
    blueprint: &Blueprint<'_>,
    plan: &FloorPlan,
    sheet: &Sheet<'_>,
    shown: impl Fn(Point) -> Pos,
) -> Result<Followed> {
    let (subject, cells) = (blueprint.subject, &blueprint.cells);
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
    // A wrong turn is walked there and back. In the open, a line also brushes the cells beside its way.
    let is_beside = |cell: u32| {
        blueprint.is_tiled() && whole.iter().any(|&own| cells[own as usize].1.distance(cells[cell as usize].1) < 1.1)
    };
    let detours =
        visited.into_iter().filter(|&cell| !whole.contains(&cell) && is_inked(cell) && !is_beside(cell)).count();
    Ok(Followed {
        steps: (whole.len() - 1 + 2 * detours) as u64,
        joins_ends,
        crossing: crossed.map(|place| pixel(way[place])),
        fault: fault.map(|(kind, step, message)| Fault { kind, step, at, message }),
    })
}
