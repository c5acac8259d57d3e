//! Whether a route keeps to one kind of floor.

use super::{
    claim::{ClaimKind, FloorClaim},
    objection::Objection,
    route::{self, Stretch},
    tone::Inkiness,
};
use crate::{
    base::{error::Result, order::Order},
    raster::subpixel::{Point, distance},
};

/// Ends that are fewer corridors apart than this are one door or one word.
const SHORTEST: f64 = 2.0;
/// A line of this strength, as a share of the walls', is a wall.
const WALL: f64 = 0.6;
/// One of this strength is a faint wall, unless it is a rule of the paper.
const FAINT_WALL: f64 = 0.3;
/// Within so many pitches of where another route crossed one, less is enough. Else, of many proposals, one
/// would slip through where the wall is faintest.
const NEAR_A_DOUBT: f64 = 1.5;
const DOUBTED_WALL: f64 = 0.21;
/// Where no wall stands out by this share of the usual, a floor of the walls' tone is a solid area.
const FLAT: f64 = 0.15;
/// A floor within this of white, of 255, where the rest is darker and the walls fade, may hide walls under its glare.
const BURNT_OUT: f64 = 25.0;

/// `doubted` are the places where other routes were found to cross lines.
pub(super) fn objection(
    claim: &FloorClaim,
    ink: &Inkiness,
    line: &[Point],
    has_given_ends: bool,
    doubted: &[Point],
) -> Result<Option<Objection>> {
    let length: f64 = line.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    if !has_given_ends && length < SHORTEST * claim.corridor * claim.step {
        return Ok(Some(Objection::NoLength));
    }
    // On a lattice a passage is a whole side of a cell.
    if claim.kind == ClaimKind::Free
        && let Some(place) = route::squeeze(claim, line)
    {
        return Ok(Some(Objection::ThroughABreak(place)));
    }
    let mut stretches = route::stretches(claim, ink, line)?;
    stretches.order_by(|a, b| a.floor.total_cmp(&b.floor));
    let usual_floor = stretches.get(stretches.len() / 2).map_or(0.0, |stretch| stretch.floor);
    if let Some(solid) = stretches.iter().find(|stretch| stretch.walls < FLAT && stretch.floor > usual_floor + WALL) {
        return Ok(Some(Objection::ThroughSolid(solid.place)));
    }
    let is_glaring = |stretch: &&Stretch| {
        stretch.walls < WALL && stretch.floor * ink.contrast < BURNT_OUT && stretch.floor < usual_floor - FLAT
    };
    if let Some(glare) = stretches.iter().find(is_glaring) {
        return Ok(Some(Objection::ThroughGlare(glare.place)));
    }
    // Between tiles there may be grid lines, and then every stretch has one.
    let crossed = stretches.iter().filter(|stretch| stretch.crossing >= FLAT).count();
    if claim.kind == ClaimKind::Tiles && 2 * crossed >= stretches.len() {
        return Ok(None);
    }
    let is_rule = |stretch: &Stretch| stretch.rise < WALL * ink.contrast && route::is_ruled(claim, ink, stretch);
    let is_wall = |stretch: &&Stretch| {
        let reach = NEAR_A_DOUBT * claim.pitch() * claim.step;
        let is_doubted = doubted.iter().any(|&place| distance(place, stretch.place) < reach);
        stretch.crossing >= if is_doubted { DOUBTED_WALL } else { FAINT_WALL } && !is_rule(stretch)
    };
    Ok(stretches.iter().find(is_wall).map(|stretch| Objection::CrossesInk(stretch.place)))
}
