//! A drawing made ready to paint: its extent, its colours, and its size on each kind of canvas.

use super::{
    Drawing,
    canvas::Transform,
    heat::Heat,
    shade::Shade,
    style::{Color, Palette},
};
use crate::{
    base::error::{Error, Result},
    grid::plane::Point,
    model::subject::Subject,
};

/// The default cell size on a screen, in pixels.
pub(crate) const CELL_PIXELS: f64 = 24.0;

pub(crate) struct Scene<'a> {
    pub drawing: &'a Drawing<'a>,
    pub palette: Palette,
    pub heat: Option<Heat>,
    pub shade: Option<Shade>,
    /// The corners of the box round the walls.
    pub low: Point,
    pub high: Point,
    /// The length of the arrows at the doors.
    pub arrow: f64,
    /// The width of a wall, in corridor widths.
    pub wall: f64,
    /// The least width of any other line.
    pub thinnest: f64,
    /// The least and the greatest width of a route.
    pub route_widths: (f64, f64),
}

impl<'a> Scene<'a> {
    pub fn new(drawing: &'a Drawing<'a>) -> Result<Self> {
        Ok(Self { heat: Heat::of(drawing)?, shade: Shade::of(drawing)?, ..Self::unheated(drawing) })
    }

    /// A scene that is good for measuring, without the work that only painting needs.
    pub fn unheated(drawing: &'a Drawing<'a>) -> Self {
        let (low, high) = match drawing.subject {
            Subject::Maze(maze) => maze.grid.bounds(),
            Subject::Map(map) => ((0.0, 0.0), (map.width().into(), map.height().into())),
        };
        let mut palette = drawing.style.palette();
        if drawing.heat {
            // The ramp is light, so walls and route must be dark whatever the theme.
            let is_light = |color: Color| color.0.iter().map(|&part| u32::from(part)).sum::<u32>() > 450;
            if is_light(palette.wall) {
                (palette.wall, palette.ground) = (palette.ground.towards(Color::hex(0), 0.3), palette.wall);
            }
        }
        let arrow = ((high.0 - low.0).min(high.1 - low.1) / 28.0).clamp(0.8, 4.0);
        Self {
            drawing,
            palette,
            heat: None,
            shade: None,
            low,
            high,
            arrow,
            wall: palette.weight,
            thinnest: 0.0,
            route_widths: (0.05, 1.0),
        }
    }

    /// The room left round the walls.
    pub fn margin(&self) -> f64 {
        match self.drawing.subject {
            Subject::Maze(maze) if maze.doors.is_empty() => 0.5,
            Subject::Maze(_) => self.arrow + 0.7,
            Subject::Map(map) if map.pieces.is_empty() && self.drawing.plan.is_none() => 0.0,
            Subject::Map(_) => 0.5,
        }
    }

    /// The size of the whole drawing, in corridor widths.
    pub fn extent(&self) -> Point {
        (self.high.0 - self.low.0 + 2.0 * self.margin(), self.high.1 - self.low.1 + 2.0 * self.margin())
    }

    /// Sets the wall's width for a canvas on which a cell measures `cell`, an inch `per_inch` and
    /// a pixel `per_pixel`.
    pub fn set_wall(&mut self, cell: f64, per_inch: f64, per_pixel: f64) -> Result<()> {
        if let Some(width) = self.drawing.style.wall_width {
            self.wall = width.measure(per_inch, per_pixel) / cell;
        }
        if self.wall > 0.75 && matches!(self.drawing.subject, Subject::Maze(_)) {
            return Err(Error::usage("walls that wide would close the corridors")
                .hint("wall-width", "make them thinner")
                .hint("cell-size", "make the cells larger"));
        }
        Ok(())
    }

    /// The transform that puts the top left of the margin at `corner`.
    pub fn transform(&self, cell: f64, corner: Point) -> Transform {
        let inset = |low: f64| (self.margin() - low) * cell;
        Transform { scale: cell, origin: (corner.0 + inset(self.low.0), corner.1 + inset(self.low.1)) }
    }
}
