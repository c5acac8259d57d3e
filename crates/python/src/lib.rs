//! `hedgerow._core`: plain values in and out of the library. The package in `python/hedgerow`
//! gives them classes and docs.

mod bulk;
mod figure;
mod options;
mod work;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hedgerow_cli::main(arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        bulk::{batch, book, dataset},
        figure::{Figure, from_tiles, generate, read},
        main,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
