//! Mazes with rules. A rule is a state and a function that gives the next states, and each has a file with that
//! function and with the maker of its puzzles.

mod anneal;
mod arrows;
mod collect;
pub(crate) mod game;
mod ice;
mod instructions;
mod jump;
mod keys;
pub(crate) mod labels;
pub(crate) mod make;
mod no_left_turn;
pub(crate) mod notation;
pub(crate) mod playfield;
pub(crate) mod questions;
mod quiz_table;
pub(crate) mod room_graph;
mod sequence;
pub(crate) mod states;
pub(crate) mod sums;
mod tree;
