//! The mazes that are no part of a section's mix: names, words, hidden pictures, and those that leave the flat page.

use std::sync::Arc;

use super::{
    catalogue::Catalogue,
    pool::{Wanted, pool_of},
    variety::{Variety, is_misfit},
};
use crate::{
    analyze::difficulty::Difficulty,
    art::{
        lettering,
        shaping::{Faces, is_right_to_left},
    },
    base::{
        error::{Error, ErrorKind, Result, quoted},
        pos::Size,
    },
    book::typeset::figure::FigureStyle,
    draw::{backends::pdf::MM, style::StyleKind},
    generate::{Algorithm, ends::Ends},
    grid::{Grid, kinds::GridKind, mask::Mask, notched::Cutouts, outlined::Traced},
    recipe::{
        Recipe,
        options::Options,
        rated::{Candidate, cells_for},
        request::Request,
    },
};

/// A word has at least this share of the cells that suit it. With fewer its letters are plain corridors.
const LEAST_OF_SUITED: f64 = 0.62;
/// A word's letters are the maze only if they are this share of the box's height. Lower ones leave the page empty.
const LOWEST_WORD: f64 = 0.22;
/// What is hidden may narrow the corridors to these shares of the section's, but to no less than a pencil needs.
const NARROWINGS: [f64; 4] = [1.0, 0.75, 0.55, 0.0];
const NARROWEST: f64 = 3.0 * MM;

/// The largest maze in a box whose route is a picture, up to the size that suits the picture. Where `may_narrow`, it has
/// the corridors at which the picture can be recognised, and a word may run up the page.
pub(super) fn hiding(request: Request, figure: &FigureStyle, size: kurbo::Size, may_narrow: bool) -> Result<Recipe> {
    let (what, upright) = (request.reveal_text.as_deref().map(quoted), request.drawn()?);
    let turned =
        upright.options.reveal.as_ref().filter(|_| what.is_some() && may_narrow).map(Mask::turned).transpose()?;
    for request in [upright.clone()].into_iter().chain(turned.map(|mask| upright.reveal(mask))) {
        if let Some(recipe) = hiding_as_it_stands(&request, figure, size, may_narrow)? {
            return Ok(recipe);
        }
    }
    let message = format!(
        "on this page {} would have too few cells to be recognised when it is hidden",
        what.as_deref().unwrap_or("the picture")
    );
    let error = Error::usage(message).hint("paper", "give it a larger page");
    Err(if what.is_some() { error.hint("reveal-text", "shorten it") } else { error })
}

fn hiding_as_it_stands(
    request: &Request,
    figure: &FigureStyle,
    size: kurbo::Size,
    may_narrow: bool,
) -> Result<Option<Recipe>> {
    let suited = request.resolve()?.grid().frame();
    for share in NARROWINGS.into_iter().take(if may_narrow { usize::MAX } else { 1 }) {
        let figure = FigureStyle {
            corridor: (figure.corridor * share).max(NARROWEST.min(figure.corridor)),
            // A label can go over its arrow.
            label_width: 0.0,
            ..figure.for_hiding()
        };
        let cell = figure.least_cell(GridKind::Square, StyleKind::Walls);
        let room = figure.room(GridKind::Square, None, cell, size) / cell;
        let share = (room.width / f64::from(suited.width)).min(room.height / f64::from(suited.height)).min(1.0);
        let [width, height] =
            [suited.width, suited.height].map(|side| ((f64::from(side) * share / 2.0 + 0.25) as u32).max(1) * 2);
        match request.clone().size(Size::new(width, height)).resolve() {
            Err(error) if error.kind() == ErrorKind::Usage => {}
            recipe => return recipe.map(Some),
        }
    }
    Ok(None)
}

/// The maze in the letters of a word across a box, as near to an effort as they allow. It is entered from above its first
/// letter, and left below its last. `None` if its corridors would be too narrow, or the page left empty.
pub(super) fn word(
    text: &str,
    fonts: &[Arc<Vec<u8>>],
    aim: u64,
    figure: &FigureStyle,
    size: kurbo::Size,
) -> Result<Option<Recipe>> {
    let (mask, cell) = (Mask::of_word(text, fonts, true)?, figure.least_cell(GridKind::Fitted, StyleKind::Walls));
    let (suited, (_, extent)) =
        (f64::from(mask.suited_cells.unwrap_or(0)), mask.extent().ok_or_else(Mask::nothing_inside)?);
    let room = figure.room(GridKind::Fitted, Some(Ends::Vertical), cell, size);
    let scale = (room.width / f64::from(extent.width)).min(room.height / f64::from(extent.height));
    let most = mask.inside.count() as f64 * (scale / cell).powi(2);
    if most < suited * LEAST_OF_SUITED || scale * f64::from(extent.height) < LOWEST_WORD * size.height {
        return Ok(None);
    }
    let cells = (cells_for(aim) as f64).clamp(suited * LEAST_OF_SUITED, most);
    let Traced::Roomy(grid) = Grid::traced_from(GridKind::Fitted, cells, &mask)? else { return Ok(None) };
    let onward = if is_right_to_left(text) { -1 } else { 1 };
    let [start, goal] = [(-onward, -1), (onward, 1)].map(|way| grid.outermost_door(way));
    let is_wide = grid.bounds().width() * cell <= room.width + cell;
    Ok(is_wide.then(|| Recipe::new(grid).algorithm(Algorithm::Designed).start(start).goal(goal)))
}

/// A maze of the `wanted` level on a whole grid, unless that does not fit its box.
pub(super) fn whole(kind: GridKind, catalogue: &Catalogue<'_>, wanted: Wanted) -> Result<Option<(Candidate, Variety)>> {
    let Some(variety) = catalogue.whole(kind) else { return Ok(None) };
    Ok(best_of(&variety, catalogue, wanted)?.map(|made| (made, variety)))
}

fn best_of(variety: &Variety, catalogue: &Catalogue<'_>, wanted: Wanted) -> Result<Option<Candidate>> {
    let (options, control) = (catalogue.options, catalogue.control);
    let pool = variety.measured(options, wanted.aim, control).and_then(|(variety, _)| {
        match variety.reach < wanted.level.efforts().start {
            true => Ok(Vec::new()),
            false => pool_of(&variety, options, wanted, |_| true, control),
        }
    });
    match pool {
        Err(error) if is_misfit(&error) => Ok(None),
        pool => Ok(pool?.into_iter().next()),
    }
}

/// A maze that fills its box round a name, at the `wanted` level or the nearest below it that fits.
pub(super) fn round_a_name(
    text: &str,
    faces: &Faces<'_>,
    catalogue: &Catalogue<'_>,
    wanted: Wanted,
) -> Result<(Candidate, StyleKind)> {
    let name = lettering::settings(text, faces)?.into_iter().map(Arc::new).collect();
    let cutouts = Cutouts { has_corners: false, is_mirrored: is_right_to_left(text), name };
    let options = &Options { floors: None, ..catalogue.options.clone() };
    let catalogue = &Catalogue { options, ..*catalogue };
    for level in (1..=wanted.level.level()).rev().flat_map(Difficulty::new) {
        for variety in catalogue.round_a_name(&cutouts) {
            let wanted = Wanted { level, aim: wanted.aim.min(level.efforts().end - 1), ..wanted };
            if let Some(made) = best_of(&variety, catalogue, wanted)? {
                return Ok((made, variety.drawn));
            }
        }
    }
    Err(Error::usage(format!("there is no room for a maze round {}", quoted(text)))
        .hint("per-page", "put fewer mazes on a page")
        .hint("paper", "use larger paper"))
}
