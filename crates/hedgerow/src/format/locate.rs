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
        painters::tiles::centre,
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
        let placement = self.placement();
        let own = move |pos| match self.diagram.subject {
            Subject::Maze(maze) => maze.grid.contains(pos).then(|| maze.grid.middle(pos).0),
            Subject::Map(map) => map.frame.framed(pos).map(|_| centre(pos)),
        };
        positions.into_iter().filter_map(own).map(move |point| placement.apply(point).into())
    }

    /// The cell or tile whose middle is nearest to a [point](Self::points).
    pub fn nearest(&self, point: (f64, f64)) -> Pos {
        let own = self.placement().undo(point.into());
        match self.diagram.subject {
            Subject::Maze(maze) => {
                let cells = maze.grid.cells().map(|pos| (maze.grid.middle(pos).0.distance(own), pos));
                cells.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(maze.start, |(_, pos)| pos)
            }
            Subject::Map(map) => Pos::new((own.x as u32).min(map.width() - 1), (own.y as u32).min(map.height() - 1)),
        }
    }

    /// The line along which `route` is drawn, in the units of [`points`](Self::points), for a program that draws
    /// it by itself. It is an error when the route does not fit.
    pub fn line(&self, route: &Route) -> Result<Vec<(f64, f64)>> {
        let (subject, placement) = (self.diagram.subject, self.placement());
        let line = route_line(subject, &subject.route_through(route.positions.clone())?, placement.corridor())?;
        Ok(line.into_iter().map(|point| placement.apply(point).into()).collect())
    }

    fn placement(&self) -> Placement {
        #[cfg(feature = "pictures")]
        if let Some(backdrop) = self.source.and_then(Source::backdrop) {
            return Placement::Pictured {
                warp: backdrop.warp.scaled(1.0 / backdrop.zoom),
                corridor: backdrop.corridor,
            };
        }
        let cell = self.diagram.style.cell_size.map_or(CELL_PIXELS, |size| size.amount);
        Placement::Drawn(Scene::unheated(&self.diagram).transform(cell, Point::ZERO))
    }
}
