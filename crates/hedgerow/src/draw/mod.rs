//! Drawing. Geometry is streamed once to a private canvas, with straight runs merged, and each
//! picture format is a back end.

pub(crate) mod backends;
pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod ends;
pub(crate) mod heat;
mod locate;
pub(crate) mod origin;
pub(crate) mod painters;
pub(crate) mod picture;
pub(crate) mod scene;
pub(crate) mod shade;
#[cfg(feature = "solid")]
pub(crate) mod solid;
pub(crate) mod style;
pub(crate) mod warp;

use self::{
    origin::{Backdrop, Origin, TiledSource},
    style::{Style, StyleKind},
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Pos,
    },
    graph::{Graph, Places, Walk, each},
    grid::on_cells,
    model::{
        route::{Route, Unit},
        subject::Subject,
    },
    sight::{Shield, plan::Plan},
};

/// A maze or a map, with what is to be shown on it, ready to be written in any format.
///
/// ```
/// use hedgerow::{Drawing, Format, Grid, Recipe};
///
/// let maze = Recipe::new(Grid::square(8, 5)?).seed(1).generate()?;
/// let route = maze.solve()?;
/// let mut svg = Vec::new();
/// Drawing::of(&maze).route(route.as_ref()).write(Format::Svg, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) route: Option<&'a Route>,
    pub(crate) plan: Option<&'a Plan>,
    pub(crate) shield: Option<&'a Shield>,
    pub(crate) origin: Option<&'a Origin>,
    pub(crate) cover_tile: Option<u32>,
    pub(crate) heat: bool,
    pub(crate) ansi: bool,
    pub(crate) style: Style,
    pub(crate) control: Control,
}

impl<'a> Drawing<'a> {
    /// A plain drawing of `&maze` or `&map`.
    pub fn of(subject: impl Into<Subject<'a>>) -> Self {
        let (style, control) = Default::default();
        Self {
            subject: subject.into(),
            route: None,
            plan: None,
            shield: None,
            origin: None,
            cover_tile: None,
            heat: false,
            ansi: false,
            style,
            control,
        }
    }

    /// Shows a route.
    #[must_use]
    pub fn route(mut self, route: impl Into<Option<&'a Route>>) -> Self {
        self.route = route.into();
        self
    }

    /// Shows the obstacles of a plan on its map, and in pictures the sight lines and what is seen.
    #[must_use]
    pub fn plan(mut self, plan: impl Into<Option<&'a Plan>>) -> Self {
        self.plan = plan.into();
        self
    }

    /// Shades in pictures what the watchers see under these rules. The `lp` format writes their model.
    #[must_use]
    pub fn shield(mut self, shield: impl Into<Option<&'a Shield>>) -> Self {
        self.shield = shield.into();
        self
    }

    /// Writes a plan into the Tiled map that it was made for as this tile, and not as objects. The id is as in the
    /// map's layer data.
    #[must_use]
    pub fn cover_tile(mut self, id: impl Into<Option<u32>>) -> Self {
        self.cover_tile = id.into();
        self
    }

    /// Colours each cell by its distance from the start.
    #[must_use]
    pub fn heat(mut self, heat: bool) -> Self {
        self.heat = heat;
        self
    }

    /// Colours the text formats with escape codes, for a terminal.
    #[must_use]
    pub fn ansi(mut self, ansi: bool) -> Self {
        self.ansi = ansi;
        self
    }

    /// Sets the look of pictures.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    /// Reports the progress of writing to `control`, which can also stop it.
    #[must_use]
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    pub(crate) fn is_ribbon(&self) -> bool {
        matches!(self.subject, Subject::Maze(maze) if maze.crossings.is_some() || self.style.kind == Some(StyleKind::Ribbon))
    }

    /// The user's picture, when a route is to be drawn over it.
    pub(crate) fn backdrop(&self) -> Option<&'a Backdrop> {
        match self.origin? {
            Origin::Picture(backdrop) => (self.route.is_some() && !self.heat).then_some(backdrop),
            Origin::Level(_) => None,
        }
    }

    /// The user's Tiled map and the plan for it, when that can be written back into it.
    pub(crate) fn planned_level(&self) -> Option<(&'a TiledSource, &'a Plan)> {
        match self.origin? {
            Origin::Level(source) => Some((source, self.plan?)),
            Origin::Picture(_) => None,
        }
    }

    /// The tiles of a route whose order is not known: the plan's, or the one that the map came
    /// with. A route that is drawn takes their place.
    pub(crate) fn walk(&self) -> impl Iterator<Item = Pos> + use<'a> {
        let planned = self.plan.map_or(&[][..], Plan::walk);
        let map = if let (Subject::Map(map), []) = (self.subject, planned) { Some(map) } else { None };
        let own = map.into_iter().flat_map(|map| map.walk.ones().map(|node| map.frame.pos(node)));
        let is_shown = self.route.is_none();
        planned.iter().copied().chain(own).filter(move |_| is_shown)
    }

    /// Refuses a route or a plan that was made for something else.
    pub(crate) fn check(&self) -> Result<()> {
        self.style.check()?;
        let positions = self.route.map_or(&[][..], Route::positions);
        let fits = match self.subject {
            Subject::Maze(maze) => on_cells!(maze.grid, |cells| {
                let is_step = |from, to| {
                    let walk = maze.walk(cells);
                    each(walk.exits(from)).any(|side| Some(walk.next(from, side)) == cells.node(to))
                };
                self.plan.is_none()
                    && positions.iter().all(|&pos| cells.node(pos).is_some())
                    && positions.windows(2).all(|pair| cells.node(pair[0]).is_some_and(|from| is_step(from, pair[1])))
            }),
            Subject::Map(map) => {
                let built = self.plan.map_or(&[][..], Plan::obstacles);
                let people =
                    self.plan.iter().flat_map(|plan| plan.lines()).flat_map(|line| [line.watcher, line.target]);
                if let Some(shield) = self.shield {
                    shield.check(map)?;
                }
                self.route.is_none_or(|route| route.unit != Unit::Cells)
                    && positions
                        .iter()
                        .chain(built)
                        .copied()
                        .chain(self.walk())
                        .chain(people)
                        .all(|pos| map.frame.node(pos).is_some())
            }
        };
        if fits { Ok(()) } else { Err(Error::usage("the route or plan belongs to another maze or map")) }
    }
}
