//! What every layer needs: errors, limits, random numbers, storage, progress and positions.

pub(crate) mod bits;
pub(crate) mod code;
pub(crate) mod control;
pub(crate) mod endless_pos;
pub(crate) mod error;
pub(crate) mod hint;
pub(crate) mod language;
pub mod limits;
pub(crate) mod memory;
pub(crate) mod names;
pub(crate) mod order;
pub(crate) mod pos;
pub(crate) mod rng;
pub(crate) mod union_find;
pub(crate) mod workers;
