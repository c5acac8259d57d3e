//! Judging a line that was drawn on a picture of a known maze. The picture is aligned to the maze, and so is never read as one.

mod align;
mod known;
mod line;
mod walk;

use kurbo::Point;

use self::{
    align::{Alignment, LEAST_FOUND, interpolated},
    known::KnownMaze,
    line::Rectification,
    walk::{Followed, follow},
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

fn not_found(why: String) -> Error {
    Error::input(format!("the maze was not found in this picture: {why}"))
        .advice("give the maze that it shows, whole, flat and drawn with plain walls")
}

/// The alignment, and the picture with its walls dark.
fn aligned(known: &KnownMaze<'_>, mut photo: Field<Rgb>, control: &Control) -> Result<(Alignment, Field<Rgb>)> {
    let mut best = align::best(known, &photo, control)?;
    let is_found = |best: &Option<Alignment>| best.as_ref().is_some_and(|best| best.found >= LEAST_FOUND);
    let is_dark = quantile(&mut sample(&photo).map(luma).collect::<Vec<_>>(), 0.5).is_some_and(|level| level < 100);
    if !is_found(&best) && is_dark {
        photo = photo.map(|_, color| color.map(|part| 255 - part))?;
        best = align::best(known, &photo, control)?.filter(|best| best.found >= LEAST_FOUND).or(best);
    }
    let why = match best {
        Some(best) if best.found >= LEAST_FOUND => return Ok((best, photo)),
        Some(best) => format!("at best {:.0}% of its walls are there", 100.0 * best.found),
        None => "nothing in it is large enough".into(),
    };
    Err(not_found(why))
}

pub(crate) fn judge(subject: Subject<'_>, file: &PictureFile, control: &Control) -> Result<Verdict> {
    let (known, fewest_steps) =
        (KnownMaze::of(subject)?, Search::shortest().solve_with(subject, control)?.route().map(|best| best.steps()));
    let Rendered { image, zoom, .. } = render(file)?;
    let whole = Photo::of(image)?.pixels;
    let step = (whole.width.max(whole.height) as f64 / WIDEST.max(CORRIDOR_PIXELS * known.corridors_across())).max(1.0);
    let (alignment, photo) = aligned(&known, resampled(&whole, step, 1.0)?.into_owned(), control)?;
    let corridor = alignment.scale() * known.corridor;
    let frame =
        kurbo::Rect::new(0.0, 0.0, photo.width as f64, photo.height as f64).inflate(corridor / 4.0, corridor / 4.0);
    if !known.walls.iter().all(|probe| frame.contains(alignment.at(probe.at))) {
        return Err(not_found("a part of it is cut off".into()));
    }

    let plan = known.plan(corridor.max(CORRIDOR_PIXELS))?;
    let color = |pixel| interpolated(&photo, alignment.at(plan.point(pixel))).map(|part| part.round() as u8);
    let sheet =
        Rectification::new(&plan, &Field::from_fn(plan.solid.width, plan.solid.height, color)?, known.is_tiled())?;
    let shown = |point: Point| {
        let place = alignment.at(point).to_vec2() * step / zoom;
        Pos::new(place.x as u32, place.y as u32)
    };
    let altered: Vec<_> = plan.borders.iter().filter(|border| sheet.is_altered(border)).collect();
    if altered.len() > 1 && altered.len() as f64 > MOST_ALTERED * plan.borders.len() as f64 {
        return Err(not_found(format!("{} of its walls and passages differ", altered.len())));
    }
    let middles: Vec<_> = altered.iter().map(|border| shown(border.probes[border.probes.len() / 2].at)).collect();
    let Followed { steps, joins_ends, crossing, fault } = follow(&known, &plan, &sheet, shown)?;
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
