//! Turning mazes, maps and what is shown on them into paths on a canvas.

pub(crate) mod map;
pub(crate) mod marks;
pub(crate) mod maze;
mod outline;
pub(crate) mod ribbon;
pub(crate) mod sight;
pub(crate) mod tiles;
pub(crate) mod trail;
pub(crate) mod walls;

use kurbo::TranslateScale;

use super::{
    canvas::{Canvas, Pen},
    scene::Scene,
};
use crate::{
    base::{control::Control, error::Result},
    model::subject::Subject,
};

impl Scene<'_> {
    /// Paints all but the background.
    pub fn paint(&self, canvas: &mut dyn Canvas, transform: TranslateScale) -> Result<()> {
        self.paint_with(canvas, transform, &self.diagram.control)
    }

    pub fn paint_with(&self, canvas: &mut dyn Canvas, transform: TranslateScale, control: &Control) -> Result<()> {
        let meter = control.meter("Drawing", self.diagram.subject.size().area() as usize);
        let pen = &mut Pen { canvas, transform, meter };
        match self.diagram.subject {
            Subject::Maze(maze) => {
                if self.diagram.is_ribbon() {
                    ribbon::paint(self, maze, pen)?;
                } else {
                    maze::paint(self, maze, pen)?;
                }
                maze::paint_ends(self, maze, pen)
            }
            Subject::Map(map) => map::paint(self, map, pen),
        }
    }
}
