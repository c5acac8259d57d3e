//! Between positions and the points of a drawing, for a pointer.

use kurbo::{Point, TranslateScale};

use super::drawing::Drawing;
#[cfg(feature = "pictures")]
use super::source::Source;
#[cfg(feature = "pictures")]
use crate::vision::warp::Warp;
use crate::{
    base::{error::Result, pos::Pos},
    draw::{
        lanes::points_along,
        polyline::route_line,
        scene::{CELL_PIXELS, Scene},
    },
    model::{route::Route, subject::Subject},
};

/// Where the points of a maze or a map lie in its drawing.
enum Placement {
    Drawn(TranslateScale),
    /// In the user's picture, in which a corridor is so wide.
    #[cfg(feature = "pictures")]
    Pictured {
        warp: Warp,
        corridor: f64,
    },
}

impl Placement {
    fn apply(&self, point: Point) -> Point {
        match self {
            Self::Drawn(transform) => *transform * point,
            #[cfg(feature = "pictures")]
            Self::Pictured { warp, .. } => warp.at(point.into()).into(),
        }
    }

    fn undo(&self, point: Point) -> Point {
        match self {
            Self::Drawn(transform) => {
                let moved = point - transform.translation;
                // Dividing keeps a point on the edge of a tile exactly there, which the inverse would not.
                Point::new(moved.x / transform.scale, moved.y / transform.scale)
            }
            #[cfg(feature = "pictures")]
            Self::Pictured { warp, .. } => warp.undo(point.into()).unwrap_or_default().into(),
        }
    }

    fn corridor(&self) -> f64 {
        match self {
            Self::Drawn(_) => 1.0,
            #[cfg(feature = "pictures")]
            Self::Pictured { corridor, .. } => *corridor,
        }
    }
}

impl Drawing<'_> {
    /// The middles of the cells or tiles at `positions`, in the units of the SVG; or for a
    /// drawing [over](Self::over) a picture, in its pixels. A position with no cell is left out.
    pub fn points(&self, positions: impl IntoIterator<Item = Pos>) -> impl Iterator<Item = (f64, f64)> {
        let (scene, placement) = self.laid_out();
        let is_there = |&pos: &Pos| match self.diagram.subject {
            Subject::Maze(maze) => maze.grid.contains(pos),
            Subject::Map(map) => map.frame.framed(pos).is_some(),
        };
        positions.into_iter().filter(is_there).map(move |pos| placement.apply(scene.spot(pos).0).into())
    }

    /// The cell or tile whose middle is nearest to a [point](Self::points).
    pub fn nearest(&self, point: (f64, f64)) -> Pos {
        let (scene, placement) = self.laid_out();
        let own = placement.undo(point.into());
        match self.diagram.subject {
            Subject::Maze(maze) => {
                let is_drawn =
                    |&pos: &Pos| scene.trail.as_ref().is_none_or(|trail| trail.lanes.has(maze.grid.cell_at(pos)));
                let cells = maze.grid.cells().filter(is_drawn).map(|pos| (scene.spot(pos).0.distance(own), pos));
                cells.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(maze.start, |(_, pos)| pos)
            }
            Subject::Map(map) => Pos::new((own.x as u32).min(map.width() - 1), (own.y as u32).min(map.height() - 1)),
        }
    }

    /// The line along which `route` is drawn, in the units of [`points`](Self::points), for a program that draws
    /// it by itself. It goes straight across stairs and seams. It is an error when the route does not fit.
    pub fn line(&self, route: &Route) -> Result<Vec<(f64, f64)>> {
        let (subject, (scene, placement)) = (self.diagram.subject, self.laid_out());
        let route = subject.route_through(route.positions.clone())?;
        let line = match scene.trail.as_ref() {
            Some(trail) => points_along(|emit| trail.lanes.trace_route(&route, 0.0, emit)),
            None => route_line(subject, &route, placement.corridor())?,
        };
        Ok(line.into_iter().map(|point| placement.apply(point).into()).collect())
    }

    fn laid_out(&self) -> (Scene<'_>, Placement) {
        let scene = Scene::unheated(&self.diagram);
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.source.and_then(Source::backdrop) {
            let warp = backdrop.warp.scaled(1.0 / backdrop.zoom);
            return (scene, Placement::Pictured { warp, corridor: backdrop.corridor });
        }
        let cell = self.diagram.style.cell_size.map_or(CELL_PIXELS, |size| size.amount);
        let transform = scene.transform(cell, Point::ZERO);
        (scene, Placement::Drawn(transform))
    }
}
