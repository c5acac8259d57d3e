//! `hedgerow._core`: plain values in and out of the library's operations. The package in `python/hedgerow`
//! gives them classes and docs.

mod arrays;
mod figure;
mod operations;
mod values;
mod work;
mod worlds;

use std::ffi::OsString;

use pyo3::prelude::*;

#[cfg(panic = "abort")]
compile_error!("a panic would end Python; build with `--profile wheel`");

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hedgerow_cli::main(arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        figure::Figure,
        main,
        operations::{batch, call, settings},
        worlds::{Worlds, endings, environments},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
