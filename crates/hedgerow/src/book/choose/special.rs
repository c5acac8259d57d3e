//! The mazes that take their size from what they show: words, and hidden pictures.

use std::sync::Arc;

use crate::{
    base::{
        error::{Error, Result, quoted},
        pos::Size,
    },
    book::typeset::figure::FigureStyle,
    draw::backends::pdf::MM,
    generate::Algorithm,
    graph::Places,
    grid::{Grid, kinds::GridKind, mask::Mask, on_cells, outlined::Traced, smooth::patchwork::Exit},
    recipe::{Recipe, rated::cells_for, request::Request},
};

/// A word has at least this share of the cells that suit it. With fewer its letters are plain corridors.
const LEAST_OF_SUITED: f64 = 0.62;
/// Below this cell size nobody can follow a word's corridors with a pencil.
const LEAST_WORD_CELL: f64 = 2.0 * MM;

/// The largest maze in a box whose route is a picture, up to the size that suits the picture.
pub(super) fn hiding(request: Request, figure: &FigureStyle, size: kurbo::Size) -> Result<Recipe> {
    let cell = figure.least_cell(GridKind::Square, false);
    let (room, suited) =
        (figure.without_pictures().room(GridKind::Square, None, cell, size), request.resolve()?.grid().frame());
    let share =
        (room.width / cell / f64::from(suited.width)).min(room.height / cell / f64::from(suited.height)).min(1.0);
    let [width, height] = [suited.width, suited.height].map(|side| ((f64::from(side) * share) as u32 / 2).max(1) * 2);
    request.size(Size::new(width, height)).resolve()
}

/// The maze of a word across a box, as near to an effort as its letters and the box allow, and whether its
/// corridors are as wide as they should be. It is entered from above its first letter, and left below its last.
pub(super) fn word(
    text: &str,
    fonts: &[Arc<Vec<u8>>],
    aim: u64,
    figure: &FigureStyle,
    size: kurbo::Size,
) -> Result<(Recipe, bool)> {
    let (mask, cell) = (Mask::of_word(text, fonts, true)?, figure.least_cell(GridKind::Fitted, false));
    let (suited, (_, extent)) =
        (f64::from(mask.suited_cells.unwrap_or(0)), mask.extent().ok_or_else(Mask::nothing_inside)?);
    let room = figure.room(GridKind::Fitted, Some(crate::generate::ends::Ends::Vertical), cell, size);
    let scale = (room.width / f64::from(extent.width)).min(room.height / f64::from(extent.height));
    let area = mask.inside.count() as f64 * scale * scale;
    let cells = (cells_for(aim) as f64).min(area / (cell * cell)).max(suited * LEAST_OF_SUITED);
    let own_cell = (area / cells).sqrt();
    let too_long = || {
        Error::usage(format!("{} is too long for a maze across the page; use wider paper, or shorten it", quoted(text)))
    };
    let grid = match Grid::traced_from(GridKind::Fitted, cells, &mask)? {
        Traced::Roomy(grid) if own_cell >= LEAST_WORD_CELL => grid,
        _ => return Err(too_long()),
    };

    // The doors that face up or down and lie nearest to the two ends.
    let end = |sign: i64| {
        let patches =
            grid.patchwork()?.patches.iter().enumerate().filter_map(|(cell, patch)| Some((cell, patch.as_ref()?)));
        let doors = patches.flat_map(|(cell, patch)| patch.openings.iter().map(move |opening| (cell, opening)));
        let reach = |(cell, opening): (usize, &Exit)| match opening {
            Exit::Door(door) => Some((sign * (door.gate.0 + door.gate.1 / 2 + 3 * door.outward.1), cell)),
            Exit::Passage { .. } => None,
        };
        doors.filter_map(reach).max().map(|(_, cell)| on_cells!(grid, |cells| cells.pos(cell)))
    };
    let (start, goal) = (end(-1), end(1));
    Ok((Recipe::new(grid).algorithm(Algorithm::Designed).start(start).goal(goal), own_cell >= cell * 0.98))
}
