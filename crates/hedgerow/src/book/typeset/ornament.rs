//! Mazes for the front pages and the cover. None is a puzzle of the book, so none gives an answer away.

use kurbo::Rect;

use super::{
    display_list::DisplayList,
    figure::{FigureStyle, Presentation},
    typesetter::Typesetter,
};
use crate::{
    base::{
        error::{ErrorKind, Result},
        order::Order,
        pos::Size,
        rng::derived_seed,
    },
    book::contents::{Puzzle, Telling},
    draw::style::{Style, StyleKind},
    generate::{Algorithm, ends::Ends},
    grid::{Grid, notched::Cutouts},
    recipe::{Recipe, rated::Candidate},
};

/// An ornament is a maze like one of the book's with about this many cells.
const ORNAMENT_CELLS: u64 = 350;
/// A small trail is the one of so many with the most wrong turns.
const TRAIL_TRIES: u64 = 12;

/// The puzzles that would make the best ornaments, best first: shaped, and clear at a glance.
pub(super) fn showpieces(mazes: &[Puzzle]) -> Vec<&Puzzle> {
    let mut ranked: Vec<_> = mazes.iter().filter(|maze| !maze.hides_a_picture).collect();
    ranked.order_by_key(|maze| {
        let grid = maze.recipe.grid();
        let is_shaped = grid.smooth_edge().is_some() || grid.patchwork().is_some_and(|made| made.silhouette.is_some());
        let is_flat = grid.bounds().width() > 1.35 * grid.bounds().height();
        (maze.name.is_some(), maze.recipe.has_links(), !is_shaped, is_flat, grid.cell_count().abs_diff(ORNAMENT_CELLS))
    });
    if ranked.is_empty() { mazes.iter().collect() } else { ranked }
}

impl Typesetter<'_> {
    /// Draws a maze like a puzzle's, but with another seed.
    pub(super) fn ornament(
        &self,
        sheet: &mut DisplayList,
        like: &Puzzle,
        style: &Style,
        role: Presentation,
        room: Rect,
    ) -> Result<()> {
        let mut recipe = like.recipe.clone().seed(derived_seed(self.seed, like.page.into()));
        if like.name.is_none() && !like.hides_a_picture {
            recipe = recipe.ends(Ends::Vertical);
        }
        let side = room.size().min_side();
        let figure = FigureStyle {
            style: self.style_of(like, &style.clone().wall_width(None)),
            arrow: (side * 0.045).max(8.0),
            label_width: 0.0,
            corridor: 0.0,
            picture: side * 0.2,
            is_illustrated: like.telling.is_some(),
        };
        // A rule may not be met with this seed, or between these ends.
        let maze = match recipe.generate() {
            Err(error) if error.kind() == ErrorKind::Usage && recipe.puzzle_kind().is_some() => like.recipe.generate(),
            maze => maze,
        };
        figure.draw(sheet, &maze?, role, room)
    }

    /// What the front of an illustrated book shows: the first story of its topic, or else that of its first page.
    pub(super) fn leading_story(&self, mazes: &[Puzzle]) -> Option<Telling> {
        let first = mazes.iter().find_map(|maze| Some((maze.telling.as_ref()?, &self.sections[maze.section])))?;
        let has_own_pictures = self.style.start_picture.is_some() || self.style.goal_picture.is_some();
        let is_free = first.1.stories.is_empty() && first.1.outlines.is_empty() && !has_own_pictures;
        Some(Telling {
            story: if is_free { &first.0.topic.stories[0] } else { &first.0.story }.clone(),
            ..first.0.clone()
        })
    }

    /// A short trail for a box, with so many cells along its shorter side.
    pub(super) fn small_trail(&self, like: &Puzzle, telling: Telling, room: Rect, cells: u32) -> Result<Puzzle> {
        let [width, height] =
            [room.width(), room.height()].map(|side| (side / room.size().min_side() * f64::from(cells)).round() as u32);
        let grid = Grid::with_cutouts(Size::new(width, height), &Cutouts { has_corners: true, ..Cutouts::default() })?;
        let [start, goal] = grid.look.as_ref().and_then(|look| look.ends).map_or([None; 2], |ends| ends.map(Some));
        let recipe = Recipe::new(grid).algorithm(Algorithm::Designed).start(start).goal(goal);
        // An ornament takes its seed from its page.
        let rated = |page: u32| {
            Ok((
                Candidate::of(recipe.clone().seed(derived_seed(self.seed, page.into())), &self.book.control.quiet())?
                    .wrong_turns,
                page,
            ))
        };
        let tried = (0..TRAIL_TRIES as u32).map(rated).collect::<Result<Vec<_>>>()?;
        let page = tried.into_iter().max().map_or(0, |(_, page)| page);
        Ok(Puzzle {
            page,
            recipe,
            kind: StyleKind::Trail,
            hides_a_picture: false,
            name: None,
            telling: Some(telling),
            ..like.clone()
        })
    }
}
