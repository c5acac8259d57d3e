//! Deciding whether a picture bears out what a reader says of it. The judge has the picture's own pixels and a
//! [`FloorClaim`], and shares no code with the readers, so that a mistake of theirs is not made twice.

pub(crate) mod claim;
mod extent;
mod given;
mod maze;
mod objection;
mod route;
mod shape;
mod soundness;
mod tone;

use self::{
    claim::{ClaimKind, FloorClaim},
    shape::FloorShape,
    tone::Inkiness,
};
pub(crate) use self::{
    maze::{Finding, Vouching},
    objection::Objection,
    route::can_follow,
};
use crate::{
    base::error::Result,
    raster::{field::Field, subpixel::Point},
};

pub(crate) struct Judge {
    claim: FloorClaim,
    shape: FloorShape,
    ink: Inkiness,
}

impl Judge {
    pub fn new(picture: &Field<[u8; 3]>, mut claim: FloorClaim) -> Result<Self> {
        let shape = FloorShape::of(&claim)?;
        // Without a lattice, a reader's own figure may be that of the spaces between the corridors.
        if claim.kind == ClaimKind::Free {
            claim.corridor = shape.corridor;
        }
        Ok(Self { ink: Inkiness::of(picture, &claim)?, shape, claim })
    }

    pub fn claim(&self) -> &FloorClaim {
        &self.claim
    }

    pub fn into_claim(self) -> FloorClaim {
        self.claim
    }

    /// Whether the claim is a maze, and the whole of it.
    pub fn of_maze(&self, vouching: Vouching) -> Result<Finding> {
        maze::finding(&self.claim, &self.shape, &self.ink, vouching)
    }

    /// Whether a point of the picture is in a corridor that the claim has left out.
    pub fn misses(&self, point: Point) -> Result<bool> {
        given::is_in_another_corridor(&self.claim, &self.ink, point)
    }

    /// What speaks against a line of the picture as a route, given the places where other routes crossed lines.
    pub fn of_route(&self, line: &[Point], has_given_ends: bool, doubted: &[Point]) -> Result<Option<Objection>> {
        soundness::objection(&self.claim, &self.ink, line, has_given_ends, doubted)
    }
}
