//! Whether a claim is a maze, the right way round, and the whole of it.

use super::{
    claim::{ClaimKind, FloorClaim},
    extent::Extent,
    objection::Objection,
    shape::FloorShape,
    tone::Inkiness,
};
use crate::base::error::Result;

/// The least that a floor has to show to be a maze.
struct Standard {
    /// Of the walls, of 255.
    contrast: f64,
    /// The share of the floor's edge at which there is a wall.
    walled: f64,
    /// Of the corridors, in their own width.
    length: f64,
    /// The share of that length which is of about one width.
    evenness: f64,
    /// Its dead ends and loops together.
    choices: f64,
    /// Its dead ends, if it fills little of its outline, as ink that is taken for floor does.
    dead_ends_if_sparse: f64,
    /// The length times the share of the picture's line work that borders on it: a maze may be one of twelve on a
    /// sheet, but a short one is then rather a letter or a detail of something else.
    weight: f64,
}

/// For a picture in which the user gave the ends, and so said that it is a maze. That of a robot has three dead ends.
const GIVEN_ENDS: Standard = Standard {
    contrast: 20.0,
    walled: 0.5,
    length: 3.0,
    evenness: 0.25,
    choices: 2.0,
    dead_ends_if_sparse: 4.0,
    weight: 1.0,
};
/// For walls that lie on a lattice, which few other things do.
const ON_A_LATTICE: Standard = Standard {
    contrast: 35.0,
    walled: 0.66,
    evenness: 0.8,
    dead_ends_if_sparse: f64::INFINITY,
    weight: 2.0,
    ..GIVEN_ENDS
};
/// For a picture with arrows or marks at both ends. Ribbons and the outlines of mazes for small children are uneven.
const MARKED_ENDS: Standard = Standard {
    contrast: 35.0,
    walled: 0.7,
    length: 14.0,
    choices: 4.0,
    dead_ends_if_sparse: 25.0,
    weight: 7.0,
    ..GIVEN_ENDS
};
/// For anything else, which may be a cartoon, a logo or a photograph of gravel.
const ON_ITS_OWN: Standard =
    Standard { length: 30.0, evenness: 0.65, dead_ends_if_sparse: f64::INFINITY, weight: 20.0, ..MARKED_ENDS };

/// The loops for each width of corridor in an even maze with all its dead ends opened. Text and gravel have as many,
/// but are uneven, so the less even a floor is the fewer it may have.
const MOST_LOOPS: f64 = 0.2;
/// A floor is sparse if with its walls it fills less than this share of its outline.
const SPARSE: f64 = 0.62;
/// So it is if what lies between its corridors is so many times as wide.
const THREADLIKE: f64 = 3.0;
/// A clear majority: of the picture's line work, for a maze to be what the picture is of; of that within its outline,
/// for the floor to be the whole maze; and of a corridor's width, for a wall to be mistaken for one.
const MAJORITY: f64 = 0.76;
/// All but what marks and smudges account for. A wall across the route leaves so much of the floor in two parts, where
/// bridges and hollow walls leave many. With so much of the inner walls in one piece, they are the corridors.
const BULK: f64 = 0.91;
/// With this share of the line work within its outline, less ink could show nothing more.
const COMPLETE: f64 = 0.97;
/// Corridors beyond the doors with this share of the floor's area are the rest of the maze.
const MOST_BEYOND: f64 = 0.15;

/// Who says, by giving it ends, that a picture is a maze.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Vouching {
    None,
    Marks,
    User,
}

/// What the judge makes of a claim, whatever its route.
pub(crate) struct Finding {
    pub objection: Option<Objection>,
    /// A map of tiles may do without.
    pub has_corridors: bool,
    /// Whether the lack of a route could be believed.
    pub is_plainly_parted: bool,
    /// Whether hardly a line within its outline is left unexplained.
    pub is_complete: bool,
    /// Whether the picture is of little else.
    pub is_main_thing: bool,
    /// The figures that it went by.
    pub measures: String,
}

pub(super) fn finding(claim: &FloorClaim, shape: &FloorShape, ink: &Inkiness, vouching: Vouching) -> Result<Finding> {
    let kind = claim.kind;
    let least = match (kind, vouching) {
        (_, Vouching::User) | (ClaimKind::Tiles, Vouching::Marks) => GIVEN_ENDS,
        (ClaimKind::Cells | ClaimKind::Tiles, _) => ON_A_LATTICE,
        (ClaimKind::Free, Vouching::Marks) => MARKED_ENDS,
        (ClaimKind::Free, Vouching::None) => ON_ITS_OWN,
    };
    let regularity = (shape.evenness - least.evenness) / (1.0 - least.evenness);
    let mut finding = Finding {
        objection: None,
        has_corridors: shape.length >= least.length
            && shape.in_two_parts >= BULK
            && shape.evenness >= least.evenness
            && shape.dead_ends + shape.loops >= least.choices
            && (kind == ClaimKind::Cells || shape.loops <= 1.0 + MOST_LOOPS * regularity.powi(2) * shape.length),
        is_plainly_parted: shape.in_two_parts >= BULK,
        is_complete: false,
        is_main_thing: false,
        measures: format!("{shape:.2?}, contrast {}, walled {:.2}", ink.contrast, ink.walled),
    };
    if ink.contrast < least.contrast || ink.walled < least.walled {
        return Ok(Finding { objection: Some(Objection::NoWalls), ..finding });
    } else if !finding.has_corridors && kind != ClaimKind::Tiles {
        return Ok(Finding { objection: Some(Objection::NoCorridors), ..finding });
    }

    let extent = Extent::of(claim, ink)?;
    let is_inside_out = kind != ClaimKind::Cells
        && !claim.has_ends
        && extent.largest_wall >= BULK
        && extent.wall_width >= MAJORITY * shape.width
        && shape.length >= ON_ITS_OWN.length;
    // A cave is short, but a map is most of its picture.
    let is_slight = if kind == ClaimKind::Tiles {
        extent.of_picture < MAJORITY
    } else {
        extent.of_picture * shape.length < least.weight
    };
    // The outlines of ribbons are all loops.
    let is_a_tree = shape.dead_ends >= least.dead_ends_if_sparse && shape.loops <= (1.0 - BULK) * shape.dead_ends;
    let is_sparse = (extent.fill < SPARSE || extent.wall_width > THREADLIKE * shape.width) && !is_a_tree;
    finding.has_corridors &= !is_sparse;
    // Given ends are in the part that was read, but a door that leads to more maze must not pass for an end.
    let goes_on =
        extent.beyond > MOST_BEYOND || vouching != Vouching::User && extent.beyond * shape.length > MARKED_ENDS.length;
    let objections = [
        (is_slight, Objection::LittleOfThePicture),
        (is_inside_out || is_sparse && kind != ClaimKind::Tiles, Objection::WallsForCorridors),
        (extent.of_own < MAJORITY || goes_on, Objection::Fragment),
    ];
    finding.objection = objections.into_iter().find(|test| test.0).map(|test| test.1);
    finding.is_main_thing = extent.of_picture >= MAJORITY;
    finding.is_complete = extent.of_own >= COMPLETE;
    finding.measures += &format!(", {extent:.2?}");
    Ok(finding)
}
