//! The library's operations, by name.

use hedgerow::ops::{self, Batching, Caller, Front, Settings};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyDict},
};

use crate::{
    arrays::{self, Lent},
    figure::Figure,
    values::arguments,
    work::{run, run_aside},
};

/// The report, any figure that was made, and the contents of the file that was given no path.
type Reply<'py> = (Bound<'py, PyAny>, Option<Figure>, Bound<'py, PyByteArray>);

/// Runs an operation, on `figure` if it takes one. The notes come after the reply.
#[pyfunction]
pub fn call<'py>(
    name: &str,
    figure: Option<&Figure>,
    options: &Bound<'py, PyDict>,
) -> PyResult<(Reply<'py>, Vec<String>)> {
    let (name, figure, given) = (name.to_owned(), figure.map(|figure| figure.0.clone()), arguments(options)?);
    let is_easily_stopped = ops::reports_throughout(&name, figure.as_ref(), &given);
    let work = move |given, caller: &Caller<'_>| ops::call(&name, figure.as_ref(), given, caller);
    let (reply, notes) = if is_easily_stopped { run(options, given, work) } else { run_aside(options, given, work) }?;
    let (py, file) = (options.py(), reply.files.first().map_or(&[][..], |file| &file.1));
    Ok(((pythonize::pythonize(py, &reply.report)?, reply.figure.map(Figure), arrays::bytes(py, file)?), notes))
}

/// The arrays of a data set, by name.
#[pyfunction]
pub fn batch(options: &Bound<'_, PyDict>) -> PyResult<Vec<(&'static str, Lent)>> {
    let (arrays, _) =
        run_aside(options, arguments(options)?, |given, caller| Batching::parse(given, caller)?.run(caller))?;
    Ok(arrays.into_iter().map(|array| (array.name, Lent(array))).collect())
}

/// The keyword and the help of each setting of an operation.
#[pyfunction]
pub fn settings(operation: &str) -> Vec<(&'static str, String)> {
    let tables = ops::operations().into_iter().filter(|(name, _)| *name == operation).flat_map(|(_, table)| table);
    tables.filter(|setting| setting.is_in(Front::Python)).map(|setting| (setting.name, setting.explained())).collect()
}
