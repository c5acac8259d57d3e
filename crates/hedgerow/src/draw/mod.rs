//! Drawing. Geometry is streamed once to a private canvas, with straight runs merged, and each
//! picture format is a back end.

pub(crate) mod backends;
pub(crate) mod canvas;
pub(crate) mod clipart;
pub(crate) mod color;
pub(crate) mod ends;
pub(crate) mod heat;
pub(crate) mod illustration;
pub(crate) mod lanes;
pub(crate) mod legend;
pub(crate) mod link_rule;
pub(crate) mod overlay;
pub(crate) mod painters;
pub(crate) mod photograph;
pub(crate) mod picture;
pub(crate) mod polyline;
pub(crate) mod portrait;
pub(crate) mod profile;
pub(crate) mod scene;
pub(crate) mod shade;
#[cfg(feature = "solid")]
pub(crate) mod solid;
pub(crate) mod stamp;
pub(crate) mod style;
pub(crate) mod topic;
pub(crate) mod trail;
#[cfg(any(feature = "pictures", feature = "solid"))]
pub(crate) mod wall_lines;

use self::{
    overlay::Overlay,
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
        map::rules::CoverRules,
        route::{Route, Unit},
        rule::PuzzleKind,
        subject::Subject,
    },
    puzzle::game::Game,
    sight::{Shield, plan::Plan},
};

/// A maze or a map, what is shown on it, and its style. It is all that a painter or a dialect writes from.
#[derive(Clone, Debug)]
pub(crate) struct Diagram<'a> {
    pub subject: Subject<'a>,
    pub route: Option<&'a Route>,
    pub plan: Option<&'a Plan>,
    pub shield: Option<&'a Shield>,
    pub overlay: Option<Overlay<'a>>,
    pub heat: bool,
    pub ansi: bool,
    pub style: Style,
    pub control: Control,
}

impl<'a> Diagram<'a> {
    /// The subject alone, in the default style.
    pub fn of(subject: impl Into<Subject<'a>>) -> Self {
        let (style, control) = Default::default();
        Self {
            subject: subject.into(),
            route: None,
            plan: None,
            shield: None,
            overlay: None,
            heat: false,
            ansi: false,
            style,
            control,
        }
    }

    /// The rules that a file of it should remember: those of its plan, or else those that its map came with.
    pub fn rules(&self) -> Option<CoverRules> {
        let Subject::Map(map) = self.subject else { return None };
        Some(self.plan.map_or(map.from_file.rules, |plan| plan.rules)).filter(|rules| rules.sight.is_some())
    }

    /// Whether it is a map with pieces, or with something shown of them.
    pub fn shows_pieces(&self) -> bool {
        matches!(self.subject, Subject::Map(map) if !map.pieces.is_empty() || self.plan.is_some() || self.overlay.is_some())
    }

    /// What is drawn of it. Bridges need paths, and an outline needs walls unless paths are asked for.
    pub fn kind(&self) -> StyleKind {
        let Subject::Maze(maze) = self.subject else { return StyleKind::Walls };
        let is_bare = maze.grid.likeness().is_none() && !maze.hides_a_picture && !maze.grid.has_links();
        match self.style.kind {
            // Turns are plain to see only in streets, and slides and jumps only on open squares.
            _ if self.subject.puzzle() == Some(PuzzleKind::NoLeftTurn) => StyleKind::Ribbon,
            _ if self.subject.puzzle().is_some_and(PuzzleKind::is_on_squares) => StyleKind::Walls,
            None if self.style.prefers_trail() && is_bare => StyleKind::Trail,
            None | Some(StyleKind::Walls) if maze.crossings.is_some() => StyleKind::Ribbon,
            kind => kind.unwrap_or_default(),
        }
    }

    /// The tiles of a route whose order is not known: the plan's, or the one that the map came
    /// with. A route that is drawn takes their place.
    pub fn walk(&self) -> impl Iterator<Item = Pos> + use<'a> {
        let planned = self.plan.map_or(&[][..], Plan::walk);
        let map = if let (Subject::Map(map), []) = (self.subject, planned) { Some(map) } else { None };
        let own = map.into_iter().flat_map(|map| map.walk.ones().map(|node| map.frame.pos(node)));
        let is_shown = self.route.is_none();
        planned.iter().copied().chain(own).filter(move |_| is_shown)
    }

    /// Refuses a route or a plan that was made for something else.
    pub fn check(&self) -> Result<()> {
        self.style.check()?;
        portrait::check(self.subject, &self.style, self.heat)?;
        if let Subject::Maze(maze) = self.subject {
            illustration::check(&maze.grid, &self.style)?;
        }
        let positions = self.route.map_or(&[][..], Route::positions);
        let game = Game::between(self.subject, positions.first().copied().or(self.subject.start()), None);
        let fits = match self.subject {
            _ if self.subject.puzzle().is_some() && !positions.is_empty() => {
                game.ok().flatten().is_some_and(|game| game.replay(positions).len() == positions.len())
            }
            Subject::Maze(maze) => on_cells!(maze.grid, |cells| {
                let is_step = |from, to| {
                    let walk = maze.walk(cells);
                    each(walk.exits(from)).any(|side| Some(walk.next(from, side)) == cells.node(to))
                };
                self.plan.is_none()
                    && self.overlay.is_none()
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
                let has_its_overlay = match self.overlay {
                    Some(Overlay::Timed(route)) => route.beats.iter().all(|beat| map.moves_in_time(beat.home)),
                    Some(Overlay::Exposure { exposure, .. }) => exposure.size == map.size(),
                    Some(Overlay::Guards(_)) | None => true,
                };
                has_its_overlay
                    && self.route.is_none_or(|route| route.unit != Unit::Cells)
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
