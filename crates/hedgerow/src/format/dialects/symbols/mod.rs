//! Text with one symbol for each tile: tile characters, matrices and boards.
//!
//! `split` and `nested` cut the text into a [`Table`], `legend` decides what each symbol means,
//! and `build` makes the map.

mod assigned;
pub(crate) mod bits;
pub(crate) mod build;
pub(crate) mod census;
pub(crate) mod empty;
pub(crate) mod labels;
mod legend;
pub(crate) mod nested;
mod polarity;
mod split;
pub(crate) mod table;
pub(crate) mod token;
mod trail;
pub(crate) mod walls;

use self::{
    build::{build, interpret},
    legend::Legend,
    table::Alphabet,
};
use crate::{
    base::error::Result,
    format::{context::Context, text::Line},
    model::draft::Found,
};

pub(crate) fn read(lines: Vec<Line<'_>>, named: Option<Alphabet>, context: &mut Context<'_>) -> Result<Found> {
    let table = split::table(lines, named, context)?;
    interpret(&table, named, context)
}

/// Art that is off its lattice, read a character a tile with `walls` as the walls.
pub(crate) fn read_as_tiles(lines: &[Line<'_>], walls: &str, context: &mut Context<'_>) -> Result<Found> {
    let table = split::characters(lines, 1, context)?;
    let legend = Legend::of(&table, Some(walls), None, context)?;
    build(&table, &legend, None, context)
}
