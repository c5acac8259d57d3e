//! A diagram made ready to paint: its extent, its colours, and its size on each kind of canvas.

use kurbo::{Point, Rect, Size, TranslateScale};

use super::{
    Diagram,
    color::Color,
    ends::{DOOR_GAP, EndMark, Placed, doors_of, picture_side, place},
    heat::Heat,
    shade::Shade,
    style::ThemeColors,
};
use crate::{
    base::error::{Error, Result},
    model::{maze::Maze, subject::Subject},
};

/// The default cell size on a screen, in pixels.
pub(crate) const CELL_PIXELS: f64 = 24.0;
/// The room round walls that have no arrows, and round a map with pieces, in corridor widths.
pub(super) const MARGIN: f64 = 0.5;

pub(crate) struct Scene<'a> {
    pub diagram: &'a Diagram<'a>,
    pub palette: ThemeColors,
    pub heat: Option<Heat>,
    pub shade: Option<Shade>,
    /// The box round the walls.
    pub bounds: Rect,
    /// The length of the arrows at the doors.
    pub arrow: f64,
    /// The width of a wall, in corridor widths.
    pub wall: f64,
    /// The least width of any other line.
    pub thinnest: f64,
    /// The least and the greatest width of a route.
    pub route_widths: (f64, f64),
    pub pictures: Vec<Placed<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(diagram: &'a Diagram<'a>) -> Result<Self> {
        Ok(Self { heat: Heat::of(diagram)?, shade: Shade::of(diagram)?, ..Self::unheated(diagram) })
    }

    /// A scene that is good for measuring, without the work that only painting needs.
    pub fn unheated(diagram: &'a Diagram<'a>) -> Self {
        let bounds = match diagram.subject {
            Subject::Maze(maze) => maze.grid.bounds(),
            Subject::Map(map) => Rect::new(0.0, 0.0, map.width().into(), map.height().into()),
        };
        let mut palette = diagram.style.palette();
        if diagram.heat {
            // The ramp is light, so walls and route must be dark whatever the theme.
            if palette.wall.is_light() {
                (palette.wall, palette.ground) = (palette.ground.towards(Color::hex(0), 0.3), palette.wall);
            }
        }
        let arrow = (bounds.size().min_side() / 28.0).clamp(0.8, 4.0);
        let mut scene = Self {
            diagram,
            palette,
            heat: None,
            shade: None,
            bounds,
            arrow,
            wall: palette.weight,
            thinnest: 0.0,
            route_widths: (0.05, 1.0),
            pictures: Vec::new(),
        };
        scene.place_pictures(picture_side(bounds));
        scene
    }

    /// The places for the marks of the start and then of each goal.
    pub fn end_marks<'b>(&'b self, maze: &'b Maze) -> impl Iterator<Item = EndMark> + 'b {
        let entrance = (maze.start, doors_of(maze, maze.start, maze.start).0);
        let exits = maze.goals.iter().map(|&goal| (goal, doors_of(maze, maze.start, goal).1));
        std::iter::once(entrance).chain(exits).map(|(pos, door)| match door {
            Some(door) => {
                // With no arrow, this still tells which way the door faces.
                let length = if self.diagram.style.hides_marks { 0.01 } else { self.arrow };
                let outside = |out| maze.grid.outside(door.cell, door.side, DOOR_GAP + self.wall / 2.0 + out);
                EndMark::Door(outside(0.0), outside(length))
            }
            None => {
                let (point, room) = maze.grid.middle(pos);
                let on_ribbon = if self.diagram.is_ribbon() { maze.grid.kind().spec().ribbon / 2.0 } else { room };
                EndMark::Inside(point, room.min(on_ribbon) - self.wall / 2.0)
            }
        })
    }

    /// Finds places for the pictures, with this longer side. They depend on the wall and the arrow.
    pub fn place_pictures(&mut self, side: f64) {
        let (style, subject) = (&self.diagram.style, self.diagram.subject);
        let pictures = [style.start_picture.as_ref(), style.goal_picture.as_ref()];
        if let Subject::Maze(maze) = subject
            && pictures.iter().any(Option::is_some)
        {
            self.pictures = place(maze, pictures, &self.end_marks(maze).take(2).collect::<Vec<_>>(), side, self.wall);
        }
    }

    /// The box round the whole drawing.
    fn whole(&self) -> Rect {
        let walls = self.bounds.inflate(self.margin(), self.margin());
        self.pictures.iter().fold(walls, |whole, placed| whole.union(placed.bounds(MARGIN)))
    }

    /// The room left round the walls.
    pub fn margin(&self) -> f64 {
        match self.diagram.subject {
            Subject::Maze(maze) if maze.doors.is_empty() || self.diagram.style.hides_marks => MARGIN,
            Subject::Maze(_) => self.arrow + 0.7,
            Subject::Map(map) if map.pieces.is_empty() && self.diagram.plan.is_none() => 0.0,
            Subject::Map(_) => MARGIN,
        }
    }

    /// The size of the whole drawing, in corridor widths.
    pub fn extent(&self) -> Size {
        self.whole().size()
    }

    /// Sets the wall's width for a canvas on which a cell measures `cell`, an inch `per_inch` and
    /// a pixel `per_pixel`.
    pub fn set_wall(&mut self, cell: f64, per_inch: f64, per_pixel: f64) -> Result<()> {
        if let Some(width) = self.diagram.style.wall_width {
            self.wall = width.measure(per_inch, per_pixel) / cell;
            self.place_pictures(picture_side(self.bounds));
        }
        if self.wall > 0.75 && matches!(self.diagram.subject, Subject::Maze(_)) {
            return Err(Error::usage("walls that wide would close the corridors")
                .hint("wall-width", "make them thinner")
                .hint("cell-size", "make the cells larger"));
        }
        Ok(())
    }

    /// The transform that puts the top left of the margin at `corner`.
    pub fn transform(&self, cell: f64, corner: Point) -> TranslateScale {
        TranslateScale::new(corner.to_vec2() - self.whole().origin().to_vec2() * cell, cell)
    }
}
