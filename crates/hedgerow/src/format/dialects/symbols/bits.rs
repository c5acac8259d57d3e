//! Tables of 0 and 1 that may list the walls of each cell, and not be tiles at all. There is no
//! agreed order of sides or of cells, so they cannot be read that way either.

use super::{census::Census, table::Table};
use crate::{
    base::error::{Error, Place, Result},
    format::context::Context,
};

/// A cell has this many sides, and a maze at least this many cells.
const SIDES: usize = 4;
const LEAST_CELLS: usize = 9;
/// With its position, a line for a cell has up to this many values.
const WIDEST_LINE: usize = 8;

/// Whether every row is groups of bits with spaces between, as long in each row as in the first.
fn has_groups(table: &Table) -> bool {
    let is_space = |id: &u8| table.symbols[usize::from(*id)].name == " ";
    let spaces = |y: usize| table.row(y).iter().map(is_space);
    !table.is_delimited && spaces(0).any(|is| is) && (1..table.rows.len()).all(|y| spaces(y).eq(spaces(0)))
}

/// Refuses what is plainly bits, and marks as doubtful what only might be.
pub(super) fn check(table: &Table, context: &mut Context<'_>) -> Result<()> {
    let census = Census(table);
    if !census.has_only("01 ") || !census.has("0") || !census.has("1") {
        return Ok(());
    }
    let (width, height) = (table.width(), table.rows.len());
    if has_groups(table) || !table.is_delimited && width == SIDES && height >= LEAST_CELLS {
        return Err(doubt(table.place(0, 0)));
    }
    if (SIDES..=WIDEST_LINE).contains(&width) && height >= LEAST_CELLS.max(2 * width) {
        context.if_no_route = Some(doubt(table.place(0, 0)));
    }
    Ok(())
}

fn doubt(place: Place) -> Error {
    place
        .error("this could be the wall bits of one cell after another, which are not read, or a map of tiles")
        .advice("write the cells as JSON, with north, east, south and west")
        .hint("wall=1", "read it as tiles")
}
