//! Turning mazes, maps and what is shown on them into paths on a canvas.

pub(crate) mod map;
pub(crate) mod marks;
pub(crate) mod maze;
pub(crate) mod sight;
pub(crate) mod trail;
pub(crate) mod walls;
