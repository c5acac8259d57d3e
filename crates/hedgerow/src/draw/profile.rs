//! As much of a diagram as tells whether a format can hold it. A recipe has that before its maze is made.

use super::{
    Diagram,
    scene::{self, Scene},
    style::Style,
};
use crate::{
    base::pos::Size,
    grid::Grid,
    model::{rule::PuzzleKind, subject::Subject},
    sight::Shield,
};

/// What a maze or a map is built on, without its walls and ends.
#[derive(Clone, Copy)]
pub(crate) enum Base<'a> {
    Maze { grid: &'a Grid, has_bridges: bool },
    Map { size: Size, has_pieces: bool },
}

pub(crate) struct Profile<'a> {
    pub base: Base<'a>,
    pub puzzle: Option<PuzzleKind>,
    #[cfg_attr(not(any(feature = "png", feature = "pdf", feature = "solid")), expect(dead_code))]
    pub style: &'a Style,
    pub shield: Option<&'a Shield>,
    /// The diagram itself, once there is one.
    made: Option<&'a Diagram<'a>>,
}

impl<'a> Profile<'a> {
    pub fn of(diagram: &'a Diagram<'a>) -> Self {
        let base = match diagram.subject {
            Subject::Maze(maze) => Base::Maze { grid: &maze.grid, has_bridges: maze.crossings.is_some() },
            Subject::Map(map) => Base::Map { size: map.size(), has_pieces: !map.pieces.is_empty() },
        };
        Self {
            base,
            puzzle: diagram.subject.puzzle(),
            style: &diagram.style,
            shield: diagram.shield,
            made: Some(diagram),
        }
    }

    /// The profile of what is yet to be made.
    pub fn planned(base: Base<'a>, puzzle: Option<PuzzleKind>, style: &'a Style) -> Self {
        Self { base, puzzle, style, shield: None, made: None }
    }

    /// The columns and rows of cells or tiles.
    pub fn size(&self) -> Size {
        match self.base {
            Base::Maze { grid, .. } => grid.frame(),
            Base::Map { size, .. } => size,
        }
    }

    /// The size of the picture, in corridor widths. Arrows and pictures at the ends count once the maze is made.
    #[cfg_attr(not(any(feature = "png", feature = "pdf", feature = "solid")), expect(dead_code))]
    pub fn extent(&self) -> kurbo::Size {
        if let Some(diagram) = self.made {
            return Scene::unheated(diagram).extent();
        }
        let (walls, margin) = match self.base {
            Base::Maze { grid, .. } => (grid.bounds().size(), scene::MARGIN),
            Base::Map { size, has_pieces } => {
                (kurbo::Size::new(size.width.into(), size.height.into()), if has_pieces { scene::MARGIN } else { 0.0 })
            }
        };
        walls + kurbo::Size::new(2.0 * margin, 2.0 * margin)
    }
}
