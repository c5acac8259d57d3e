//! Making a maze, and drawing it as it grows, is walked or is solved.

use std::{cell::RefCell, collections::BTreeMap};

use hedgerow::{
    Analysis, Control, Difficulty, Drawing, Format, Growth, Mask, Maze, Pos, Recipe, Request, Size, Style, Subject,
    Theme,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, Result, answer, chosen, written};

/// A browser cannot show much more, and a link must not be able to ask for it.
pub const MOST_CELLS: u64 = 250_000;
/// The most steps that one touch walks.
const LONGEST_STRIDE: usize = 60;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wish {
    /// Stands for all the rest.
    recipe: String,
    /// A recipe whose cells are the outline, when there is no file for it.
    outline: String,
    size: String,
    /// By their names in the library. An empty one is not set.
    options: BTreeMap<String, String>,
}

fn checked(recipe: Recipe) -> Result<Recipe> {
    if u64::from(recipe.grid().width()) * u64::from(recipe.grid().height()) > MOST_CELLS {
        return Err("the page shows up to 250,000 cells; choose a smaller size, or use the hedgerow command".into());
    }
    Ok(recipe)
}

fn resolve(wish: &Wish, mask: &[u8], control: &Control) -> Result<Recipe> {
    if !wish.recipe.is_empty() {
        return checked(wish.recipe.parse()?);
    }
    let outline = chosen::<Recipe>(&wish.outline)?.map(|recipe| {
        Mask::from_fn(Size::new(recipe.grid().width(), recipe.grid().height()), |pos| recipe.grid().contains(pos))
    });
    let mask = if mask.is_empty() { outline.transpose()? } else { Some(Mask::read(mask)?) };
    let mut request = Request::new().mask(mask).size(chosen::<Size>(&wish.size)?);
    for (name, text) in wish.options.iter().filter(|(_, text)| !text.is_empty()) {
        request = request.option(name, text)?;
    }
    checked(request.resolve_with(control)?)
}

pub fn make(wish: Wish, mask: &[u8], control: &Control) -> Result<Answer> {
    let recipe = resolve(&wish, mask, control)?;
    let analysis = Analysis::of_with(&recipe.generate_with(control)?, control)?;
    let level = analysis.difficulty().map(Difficulty::level);
    answer(
        &json!({"recipe": recipe.to_string(), "parts": BTreeMap::from_iter(recipe.parts()), "cells": analysis.cells(), "steps": analysis.steps(), "difficulty": level}),
        Vec::new(),
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View {
    recipe: String,
    theme: String,
    format: String,
    solution: bool,
    heat: bool,
    /// The share of its growth, while the maze is growing.
    grown: Option<f64>,
    /// The cells that the player has walked, and a move to make: in a direction, or to a point.
    trail: Vec<[u32; 2]>,
    towards: Option<(f64, f64)>,
    to: Option<(f64, f64)>,
}

thread_local! {
    /// The latest maze, so that each frame need not grow it again.
    static LATEST: RefCell<Option<Growth>> = const { RefCell::new(None) };
}

/// The cells by which the player at the end of `trail` moves.
fn moves(view: &View, maze: &Maze, here: Pos) -> Result<Vec<Pos>> {
    let drawing = Drawing::of(maze);
    if let Some(point) = view.to {
        let outcome = hedgerow::Search::new().start(here).goal(drawing.nearest(point)).solve(maze)?;
        let way = outcome.route().map_or(&[][..], |route| route.positions());
        // A touch follows a corridor, but makes no more than one choice for the player.
        let choices = way.iter().skip(1).rev().skip(1).filter(|&&pos| maze.passages(pos).len() > 2).count();
        return Ok(if way.len() <= LONGEST_STRIDE && choices <= 1 || way.len() <= 4 {
            way.iter().skip(1).copied().collect()
        } else {
            Vec::new()
        });
    }
    let (Some((dx, dy)), Some(from)) = (view.towards, drawing.points([here]).next()) else { return Ok(Vec::new()) };
    let ways = maze.passages(here);
    let cosines = drawing
        .points(ways.clone())
        .map(|(x, y)| ((x - from.0) * dx + (y - from.1) * dy) / (x - from.0).hypot(y - from.1) / dx.hypot(dy));
    let best = cosines.zip(ways).filter(|(cosine, _)| *cosine > 0.4).max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(best.map(|(_, pos)| pos).into_iter().collect())
}

pub fn draw(view: View, control: &Control) -> Result<Answer> {
    let recipe = checked(view.recipe.parse()?)?;
    let (style, format) =
        (Style::new().theme(chosen::<Theme>(&view.theme)?), chosen(&view.format)?.unwrap_or(Format::Svg));
    if recipe.has_pieces() {
        let map = recipe.generate_map_with(control)?;
        let route = map.solve()?.filter(|_| view.solution);
        return answer(
            &json!({"trail": [], "moved": 0}),
            written(&Drawing::of(&map).route(route.as_ref()).heat(view.heat).style(style), format)?,
        );
    }
    let known = LATEST.take().filter(|growth| growth.maze().recipe() == Some(&view.recipe));
    let growth = known.map_or_else(|| recipe.grow(), Ok)?;
    let maze = growth.at(view.grown.unwrap_or(1.0))?;
    LATEST.set(Some(growth));

    let mut trail: Vec<_> = view.trail.iter().map(|&pos| Pos::from(pos)).collect();
    let moves = moves(&view, &maze, trail.last().copied().unwrap_or(maze.start()))?;
    for &pos in (trail.is_empty() && !moves.is_empty()).then_some(&maze.start()).into_iter().chain(&moves) {
        trail.truncate(trail.iter().position(|&other| other == pos).unwrap_or(usize::MAX));
        trail.push(pos);
    }
    let walked = (!trail.is_empty()).then(|| Subject::from(&maze).route_through(trail.clone())).transpose()?;
    let route = if view.solution { maze.solve()? } else { walked };
    let drawing = Drawing::of(&maze).route(route.as_ref()).heat(view.heat).style(style).control(control);
    let facts = json!({
        "trail": trail.iter().map(|&pos| pos.into()).collect::<Vec<[u32; 2]>>(), "moved": moves.len(),
        "player": drawing.points(trail.last().copied()).next(), "arrived": trail.last().is_some_and(|pos| maze.goals().contains(pos)),
    });
    answer(&facts, written(&drawing, format)?)
}

/// A recipe's maze in plain lists, or its map as tiles, for the table of recipe hashes.
pub fn describe(wish: Wish) -> Result<Answer> {
    let recipe: Recipe = wish.recipe.parse()?;
    if recipe.has_pieces() {
        return answer(&json!({}), written(&Drawing::of(&recipe.generate_map()?), Format::Tiles)?);
    }
    let (maze, names) = (recipe.generate()?, |all: &[Pos]| all.iter().map(Pos::to_string).collect::<Vec<_>>());
    let cells: Vec<_> = maze.grid().cells().map(|cell| (cell.to_string(), names(&maze.passages(cell)))).collect();
    answer(
        &json!({"cells": cells, "doors": names(&maze.doors()), "ends": names(&[maze.start(), maze.goals()[0]])}),
        Vec::new(),
    )
}
