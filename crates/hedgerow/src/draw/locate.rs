//! Between positions and the points of a drawing, for a pointer.

use super::{
    Drawing,
    origin::Origin,
    painters::tiles::centre,
    scene::{CELL_PIXELS, Scene},
};
use crate::{
    base::pos::Pos,
    grid::plane::{Point, distance},
    model::subject::Subject,
};

impl Drawing<'_> {
    /// The middles of the cells or tiles at `positions`, in the units of the SVG; or for a
    /// drawing [over](Self::over) a picture, in its pixels. A position with no cell is left out.
    pub fn points(&self, positions: impl IntoIterator<Item = Pos>) -> impl Iterator<Item = (f64, f64)> {
        let [corner, across, down] = self.axes();
        let own = move |pos| match self.subject {
            Subject::Maze(maze) => maze.grid.contains(pos).then(|| maze.grid.middle(pos).0),
            Subject::Map(map) => map.frame.framed(pos).map(|_| centre(pos)),
        };
        let place = move |(x, y): Point| (corner.0 + x * across.0 + y * down.0, corner.1 + x * across.1 + y * down.1);
        positions.into_iter().filter_map(own).map(place)
    }

    /// The cell or tile whose middle is nearest to a [point](Self::points).
    pub fn nearest(&self, point: (f64, f64)) -> Pos {
        let [corner, across, down] = self.axes();
        let (dx, dy, area) = (point.0 - corner.0, point.1 - corner.1, across.0 * down.1 - across.1 * down.0);
        let own = ((dx * down.1 - dy * down.0) / area, (dy * across.0 - dx * across.1) / area);
        match self.subject {
            Subject::Maze(maze) => {
                let cells = maze.grid.cells().map(|pos| (distance(maze.grid.middle(pos).0, own), pos));
                cells.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(maze.start, |(_, pos)| pos)
            }
            Subject::Map(map) => Pos::new((own.0 as u32).min(map.width() - 1), (own.1 as u32).min(map.height() - 1)),
        }
    }

    /// Where the geometry's origin lands, and one unit across and down.
    fn axes(&self) -> [Point; 3] {
        if let Some(Origin::Picture(backdrop)) = self.origin {
            return [backdrop.corner, backdrop.across, backdrop.down];
        }
        let cell = self.style.cell_size.map_or(CELL_PIXELS, |size| size.amount);
        [Scene::unheated(self).transform(cell, (0.0, 0.0)).origin, (cell, 0.0), (0.0, cell)]
    }
}
