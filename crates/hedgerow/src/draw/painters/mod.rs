//! Turning mazes, maps and what is shown on them into paths on a canvas.

mod edge;
mod floor;
pub(crate) mod ground;
#[cfg(feature = "art")]
mod links;
pub(crate) mod map;
pub(crate) mod marks;
pub(crate) mod maze;
mod outline;
#[cfg(feature = "pictures")]
mod portrait;
pub(crate) mod ribbon;
mod route;
#[cfg(feature = "art")]
mod scenery;
pub(crate) mod sight;
mod solution;
pub(crate) mod stealth;
pub(crate) mod tiles;
#[cfg(feature = "art")]
mod tokens;
pub(crate) mod walls;

use kurbo::{Point, TranslateScale};

use super::{
    canvas::{Canvas, Pen},
    scene::{Dressing, Scene},
};
use crate::{
    art::emoji::SHORT_CREDIT,
    base::{
        control::Control,
        error::{Error, Result},
    },
    model::{maze::Maze, rule::PuzzleKind, subject::Subject},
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
            Subject::Maze(maze) => self.paint_maze(maze, pen)?,
            Subject::Map(map) => map::paint(self, map, pen).and_then(|()| self.paint_puzzle(pen))?,
        }
        #[cfg(feature = "art")]
        tokens::paint_legend(self, pen)?;
        if self.has_credit {
            let (whole, size, own) = (self.whole(), self.credit_size(), self.diagram.style.palette());
            let end = transform * Point::new(whole.x1 - size, whole.y1 - size / 2.0);
            canvas.small_print(SHORT_CREDIT, end, size * transform.scale, own.ground.towards(own.wall, 0.55))?;
        }
        Ok(())
    }

    /// The solution, and over it all that the rule has put in the cells.
    fn paint_puzzle(&self, pen: &mut Pen<'_>) -> Result<()> {
        if self.diagram.subject.puzzle().is_some() {
            solution::paint(self, pen)?;
            #[cfg(feature = "art")]
            tokens::paint(self, pen)?;
        }
        Ok(())
    }

    fn paint_maze(&self, maze: &Maze, pen: &mut Pen<'_>) -> Result<()> {
        if maze.grid.has_links() && !cfg!(feature = "art") {
            // Its signs are set in the font.
            return Err(Error::left_out("art"));
        }
        let panel = self.panel.unwrap_or(self.content());
        let mut hazards = Vec::new();
        // They would crowd the labels of a lesson, and be taken for things to collect.
        let has_hazards = maze.puzzle().is_none_or(|kind| !kind.is_a_lesson() && kind != PuzzleKind::Collect);
        if let Some(illustration) = &self.illustration {
            if self.dressing != Dressing::NoGround {
                ground::paint_panel(panel, illustration.colors, illustration.seed, pen)?;
            }
            if let Some(trail) = self.trail.as_ref().filter(|_| self.dressing != Dressing::Bare && has_hazards) {
                hazards = trail.hazards(&illustration.extras(&illustration.topic.hazards), panel);
            }
        }
        let foreground = |pen: &mut Pen<'_>| {
            self.each_part(maze, pen, |part, pen| floor::paint(self, part, pen))?;
            #[cfg(feature = "art")]
            links::paint_net(self, maze, pen)?;
            floor::paint_squares(self, maze, pen)?;
            if self.lane_width().is_some() { ribbon::paint(self, maze, pen) } else { maze::paint(self, maze, pen) }?;
            hazards.iter().try_for_each(|hazard| hazard.paint("hazard", self.inking(hazard.side), pen))?;
            maze::paint_banner(self, maze, pen)?;
            #[cfg(feature = "art")]
            links::paint(self, maze, pen)?;
            maze::paint_ends(self, maze, pen)?;
            self.paint_puzzle(pen)
        };
        #[cfg(feature = "art")]
        if let Some(illustration) = self.illustration.as_ref().filter(|_| self.dressing != Dressing::Bare) {
            scenery::paint(self, illustration, panel, &foreground, pen)?;
        }
        foreground(pen)
    }
}
