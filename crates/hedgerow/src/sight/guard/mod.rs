//! Placing the fewest watchers who together see all. It is the cover problem of obstacles with other names: `fields` makes a
//! line of each tile that is to be seen, with the watchers who could see it, and `placing` hands those to the same solver.

mod fields;
mod placing;
pub(crate) mod plan;
pub(crate) mod rules;
