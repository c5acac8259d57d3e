//! Tests of the public API, in one binary so that it is linked once.

mod analyze;
mod book;
mod cover;
mod formats;
mod generate;
mod pictures;
mod sight;
mod solve;
mod support;
mod text;
mod tiled;
