//! A way from the start to a goal.

use crate::base::{names::named_enum, pos::Pos};

named_enum! {
    /// What positions and steps count.
    #[derive(Default)]
    pub enum Unit as "unit" {
        /// The cells of a maze.
        Cells = "cells",
        /// The tiles of a map.
        #[default]
        Tiles = "tiles",
        /// The pixels of a picture in which no lattice was found.
        Pixels = "pixels",
    }
}

/// The cells or tiles from the start to a goal, both included. Only in a puzzle can one come twice. There a step is a
/// move, so a slide or a jump has only the position on which it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) positions: Vec<Pos>,
    pub(crate) unit: Unit,
}

impl Route {
    /// Every position on the way, in order.
    pub fn positions(&self) -> &[Pos] {
        &self.positions
    }

    /// The first position.
    pub fn start(&self) -> Pos {
        self.positions[0]
    }

    /// The last position: the goal that was reached.
    pub fn goal(&self) -> Pos {
        self.positions[self.positions.len() - 1]
    }

    /// The number of positions, less one.
    pub fn steps(&self) -> u64 {
        self.positions.len() as u64 - 1
    }

    /// The steps, with a diagonal step on a map counted as √2.
    pub fn length(&self) -> f64 {
        let diagonals = self.positions.windows(2).filter(|step| self.is_diagonal(step)).count() as f64;
        self.steps() as f64 - diagonals + diagonals * std::f64::consts::SQRT_2
    }

    /// The sum of its steps, when one `onto` a position costs so much, and a diagonal one √2 times that.
    pub(crate) fn cost(&self, onto: impl Fn(Pos) -> f64) -> f64 {
        let length = |step: &[Pos]| if self.is_diagonal(step) { std::f64::consts::SQRT_2 } else { 1.0 };
        self.positions.windows(2).fold(0.0, |sum, step| sum + onto(step[1]) * length(step))
    }

    fn is_diagonal(&self, step: &[Pos]) -> bool {
        self.unit != Unit::Cells && step[0].x != step[1].x && step[0].y != step[1].y
    }

    /// What the positions count.
    pub fn unit(&self) -> Unit {
        self.unit
    }
}
