//! Tests of the public API, in one binary so that it is linked once.

mod analyze;
mod book;
mod cover;
mod dataset;
mod designed;
mod formats;
mod generate;
mod hashes;
mod looks;
mod losses;
mod outlines;
mod pictures;
mod publishing;
mod saved;
mod sight;
mod smooth;
mod solid;
mod solve;
mod support;
mod tables;
mod text;
mod tiled;
mod tiled_objects;
mod weave;
