//! A portrait: a maze whose walls are as wide as a photograph is dark, and have its colours.

#[cfg(feature = "pictures")]
mod tones;
#[cfg(feature = "pictures")]
pub(crate) mod weights;

use crate::{
    base::{
        error::{Error, Result, grouped},
        hint::Message,
        limits,
    },
    draw::{
        photograph::Photograph,
        style::{Style, StyleKind},
    },
    grid::{Grid, kinds::GridKind},
    model::subject::Subject,
};

/// The widest walls leave this share of the narrowest place of a corridor. Less gives deeper blacks, and fewer cells.
const GAP: f64 = 0.3;
/// A pencil cannot follow a narrower gap, in millimetres.
pub(crate) const NARROWEST_GAP: f64 = 0.8;

/// The narrowest passage, in cells.
pub(crate) fn gap(kind: GridKind) -> f64 {
    GAP * kind.spec().narrowest
}

/// The least size of a cell on paper, in millimetres.
pub(crate) fn least_cell(kind: GridKind) -> f64 {
    NARROWEST_GAP / gap(kind)
}

/// What keeps a portrait on `grid` from being a good likeness of `photograph`.
pub(crate) fn remarks(grid: &Grid, photograph: &Photograph) -> Vec<Message> {
    /// A face needs about 50 cells across.
    const FEWEST_CELLS: u64 = 2_000;
    /// Any sheet keeps this share of a photograph that is turned as it is.
    const LEAST_SHOWN: f64 = 0.65;
    let stretch = photograph.proportions() * grid.bounds().height() / grid.bounds().width();
    let coarse = || {
        Message::new(format!("{} cells are too few for a likeness", grid.cell_count()))
            .hint("size", "give a larger size, and no difficulty")
    };
    let cropped = || {
        Message::new("the photograph is much wider than the maze, and may lose its sides")
            .hint("landscape", "turn the paper")
    };
    (grid.cell_count() < FEWEST_CELLS)
        .then(coarse)
        .into_iter()
        .chain((stretch * LEAST_SHOWN > 1.0).then(cropped))
        .collect()
}

/// Refuses what cannot be a portrait, if `style` has a photograph.
pub(crate) fn check(subject: Subject<'_>, style: &Style, has_heat: bool) -> Result<()> {
    if style.shade.is_none() {
        return Ok(());
    }
    let Subject::Maze(maze) = subject else {
        return Err(Error::usage("a map of tiles has no walls to vary, so it cannot be a portrait")
            .hint("shade", "drop the photograph"));
    };
    let spoilers = [
        (maze.crossings.is_some(), "weave", "bridges"),
        (maze.grid.floors() > 1, "floors", "floors"),
        (maze.grid.has_links(), "grid", "seams"),
        (maze.rule.is_some(), "puzzle", "rule"),
        (maze.hides_a_picture, "reveal", "hidden picture"),
        (has_heat, "heat", "heat"),
        (style.topic.is_some(), "topic", "topic"),
        (style.kind.is_some_and(|kind| kind != StyleKind::Walls), "style", "style but walls"),
        (style.wall_width.is_some(), "wall-width", "one width for its walls"),
    ];
    let least = least_cell(maze.grid.kind());
    if let Some((_, setting, what)) = spoilers.into_iter().find(|row| row.0) {
        Err(Error::usage(format!("a portrait has no {what}"))
            .hint(setting, "drop that")
            .hint("shade", "drop the photograph"))
    } else if maze.grid.cell_count() > limits::PORTRAIT_CELLS {
        Err(Error::limit(format!(
            "a portrait is limited to {} cells; choose a smaller size",
            grouped(limits::PORTRAIT_CELLS)
        )))
    } else if style.cell_size.is_some_and(|size| size.physical && size.amount < least) {
        let least = (least * 10.0).ceil() / 10.0;
        Err(Error::usage(format!("the darkest passages would be too narrow for a pencil; cells of {least}mm will do"))
            .see("cell-size"))
    } else {
        Ok(())
    }
}
