//! How settings are declared, described to the fronts, and read from what a user gave.

pub(super) mod apart;
pub(super) mod describe;
pub(super) mod files;
pub(super) mod parse;
pub(super) mod plain;
pub(super) mod value;
