//! What suits the solvers of each age.

use crate::{base::names::named_enum, draw::style::Length, model::rule::PuzzleKind};

named_enum! {
    /// Whom a book is for. It sets the levels, the least width of a corridor, the weight of the lines, and
    /// whether the pages tell stories.
    pub enum Ages as "range of ages" {
        /// Levels 1 and 2, with corridors of 7 mm and stories.
        Preschool = "3-5",
        /// Levels 3 to 5, with corridors of 4.5 mm and stories.
        Primary = "6-8",
        /// Levels 5 to 7, with corridors of 3.5 mm and stories.
        Junior = "9-12",
        /// Levels 6 to 10, with corridors of 3 mm.
        Adult = "adult",
    }
}

pub(super) struct Suited {
    pub levels: (u32, u32),
    pub corridor: Length,
    /// Without one, the wall follows the cell size.
    pub wall: Option<Length>,
    /// The side of a picture, as a share of the width of the maze's box.
    pub picture: f64,
    /// The kinds that a book mixes in, and how much larger than an adult's their labels are.
    pub puzzles: &'static [PuzzleKind],
    pub label_scale: f64,
}

impl Ages {
    pub(super) fn suited(self) -> Suited {
        use PuzzleKind::*;
        let (levels, corridor, wall, picture) = match self {
            Self::Preschool => ((1, 2), 7.0, Some(1.9), 0.2),
            Self::Primary => ((3, 5), 4.5, Some(1.15), 0.17),
            Self::Junior => ((5, 7), 3.5, Some(0.7), 0.13),
            Self::Adult => ((6, 10), 3.0, None, 0.11),
        };
        let (puzzles, label_scale): (&[_], _) = match self {
            Self::Preschool => (&[Sequence, Collect], 1.5),
            Self::Primary => (&[Sequence, Keys, Sums, Collect, Arrows], 1.15),
            Self::Junior => (&[Keys, Ice, Arrows, Jump, NoLeftTurn], 1.0),
            Self::Adult => (&[Keys, Ice, Jump, NoLeftTurn], 1.0),
        };
        Suited { levels, corridor: Length::mm(corridor), wall: wall.map(Length::mm), picture, puzzles, label_scale }
    }

    pub(super) fn is_child(self) -> bool {
        self != Self::Adult
    }

    /// Whether they are too young to care for levels, so that the picture has all the page.
    pub(super) fn is_young(self) -> bool {
        matches!(self, Self::Preschool | Self::Primary)
    }
}
