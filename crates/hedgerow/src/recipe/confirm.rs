//! Checking that the recipe in a file still gives the maze or the map in it, which may have been edited.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Recipe;
use crate::{
    base::{
        control::{Control, POLL_EVERY},
        error::Result,
        pos::Size,
    },
    model::{draft::Draft, map::Map, maze::Maze},
};

/// A shape is fitted to a frame and then trimmed, so a recipe's size can be larger than its maze: by
/// this many times, or for a small maze up to this many cells.
const MOST_TRIMMED: u64 = 64;
const ANY_FRAME: u64 = 1_000_000;
/// The units of work for each cell after which the check gives up. Only a random walk on a long thin
/// grid needs more, and reading a file should not wait for that.
const MOST_WORK: u64 = 400;

/// The maze that the recipe makes, if that is the one of `draft`.
pub(crate) fn remade(text: &str, draft: &Draft, control: &Control) -> Result<Option<Maze>> {
    let area = draft.grid.frame().area();
    let is_alike =
        |recipe: &Recipe| recipe.grid == *draft.grid.plan() && recipe.options.floors() == draft.grid.floors();
    let Some(recipe) = parsed(text, area).filter(is_alike) else { return Ok(None) };
    let made = within_bounds(area, control, |bounded| recipe.generate_unlabelled(bounded))?;
    Ok(made.filter(|maze| {
        (&maze.open, &maze.crossings, &maze.doors, Some(maze.start), &maze.goals)
            == (&draft.open, &draft.crossings, &draft.doors, draft.start, &draft.goals)
            && (&maze.rule, maze.grid.stairs()) == (&draft.rule, draft.grid.stairs())
    }))
}

pub(crate) fn gives_map(text: &str, map: &Map, control: &Control) -> Result<bool> {
    let area = map.size().area();
    let Some(recipe) = parsed(text, area).filter(Recipe::is_for_map) else { return Ok(false) };
    Ok(within_bounds(area, control, |bounded| recipe.generate_map_with(bounded))?.is_some_and(|made| made == *map))
}

/// The recipe, unless its size is far beyond the `area` of what it should give.
fn parsed(text: &str, area: u64) -> Option<Recipe> {
    let size = text.split(':').nth(1)?.parse::<Size>().ok()?;
    (size.area() <= (area * MOST_TRIMMED).max(ANY_FRAME)).then(|| text.parse().ok())?
}

/// What `make` gives, unless it fails or takes too long.
fn within_bounds<T>(area: u64, control: &Control, make: impl FnOnce(&Control) -> Result<T>) -> Result<Option<T>> {
    let (outer, bounded, polls) = (control.clone(), Control::new(), AtomicU64::new(0));
    let (handle, most_polls) = (bounded.clone(), area.max(POLL_EVERY) * MOST_WORK / POLL_EVERY);
    let bounded = bounded.on_progress(move |progress| {
        if polls.fetch_add(1, Ordering::Relaxed) > most_polls
            || outer.report("Checking", progress.done(), progress.total()).is_err()
        {
            handle.cancel();
        }
    });
    let made = make(&bounded);
    control.check()?;
    Ok(made.ok())
}
