//! Why the judge turns a claim down.

use std::fmt;

use crate::raster::subpixel::Point;

/// A place is in the picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Objection {
    NoWalls,
    NoCorridors,
    LittleOfThePicture,
    WallsForCorridors,
    Fragment,
    NoLength,
    CrossesInk(Point),
    ThroughABreak(Point),
    ThroughSolid(Point),
    ThroughGlare(Point),
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoWalls => "no walls stand out from the floor",
            Self::NoCorridors => "the floor is not corridors of about one width",
            Self::LittleOfThePicture => "the corridors cover little of the picture",
            Self::WallsForCorridors => "the walls are taken for the corridors",
            Self::Fragment => "only a part of it can be made out",
            Self::NoLength => "the ends that show are in one place",
            Self::CrossesInk(_) => "the only route that was found crosses a line",
            Self::ThroughABreak(_) => "the only route that was found goes through a small gap in a wall",
            Self::ThroughGlare(_) => "the only route that was found goes through glare",
            Self::ThroughSolid(_) => "the only route that was found goes through a solid area",
        })
    }
}
