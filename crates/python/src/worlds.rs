//! The library's environments, for `hedgerow.gym`.

use hedgerow::{
    Size,
    ops::{self, Ending, Environment, Value},
};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{IntoPyDict, PyByteArray, PyDict},
};

use crate::{
    arrays,
    figure::Figure,
    values::arguments,
    work::{raised, run_aside, watched},
};

type Bytes<'py> = Bound<'py, PyByteArray>;

/// The reward of each way in which a step may end, by its number, and whether it terminates or truncates.
#[pyfunction]
pub fn endings() -> Vec<(f64, bool, bool)> {
    Ending::ALL.iter().map(|ending| (ending.reward(), ending.terminates(), ending.truncates())).collect()
}

/// The name of each environment, and its default options.
#[pyfunction]
pub fn environments(py: Python<'_>) -> PyResult<Vec<(&'static str, Bound<'_, PyDict>)>> {
    let plain = |(key, value)| match value {
        Value::Switch(is_on) => Ok((key, is_on.into_bound_py_any(py)?)),
        Value::Whole(number) => Ok((key, number.into_bound_py_any(py)?)),
        Value::Text(text) => Ok((key, text.into_bound_py_any(py)?)),
        other => unreachable!("no default is {other:?}"),
    };
    let named = |(name, defaults): (_, Vec<_>)| {
        Ok((name, defaults.into_iter().map(plain).collect::<PyResult<Vec<_>>>()?.into_py_dict(py)?))
    };
    ops::environments().into_iter().map(named).collect()
}

#[pyclass(module = "hedgerow._core")]
pub struct Worlds(ops::Worlds);

fn shape_of(size: Size) -> (u32, u32) {
    (size.height(), size.width())
}

impl Worlds {
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        PyByteArray::new_with(py, self.0.observed_bytes(), |all| self.0.observe(all).map_err(raised))
    }
}

#[pymethods]
impl Worlds {
    #[new]
    fn new(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        run_aside(options, arguments(options)?, Environment::worlds).map(|(worlds, _)| Self(worlds))
    }

    /// The rows and the columns of an observation.
    #[getter]
    fn shape(&self) -> (u32, u32) {
        shape_of(self.0.observed())
    }

    #[getter]
    fn actions(&self) -> usize {
        self.0.actions()
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<u64>>, like: Option<&Self>) -> PyResult<Bytes<'py>> {
        watched(None, |control| py.detach(|| self.0.reset(&seeds, like.map(|like| &like.0), control)).map_err(raised))?;
        self.observations(py)
    }

    /// The observations, and the number of each world's ending.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8], restarts: bool) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        watched(None, |control| self.0.step(actions, restarts, control).map_err(raised))?;
        let endings: Vec<_> = self.0.endings().map(|ending| ending as u8).collect();
        Ok((self.observations(py)?, arrays::bytes(py, &endings)?))
    }

    /// The whole level of each world, with its rows and columns.
    fn levels<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bytes<'py>, (u32, u32))>> {
        let levels = self.0.levels().map_err(raised)?;
        levels.iter().map(|(tiles, size)| Ok((arrays::bytes(py, tiles)?, shape_of(*size)))).collect()
    }

    fn state(&self) -> String {
        self.0.state()
    }

    fn restore(&mut self, state: &str) -> PyResult<()> {
        self.0.restore(state).map_err(raised)
    }

    #[getter]
    fn highest_tile(&self) -> u8 {
        self.0.highest_tile()
    }

    fn truncate(&mut self, are_over: &[u8]) {
        self.0.truncate(are_over);
    }

    fn recipes(&self, are_wanted: &[u8]) -> Vec<String> {
        self.0.recipes(are_wanted)
    }

    fn recipe(&self) -> String {
        self.0.recipe().to_string()
    }

    fn map(&self) -> PyResult<Figure> {
        self.0.map().map(|map| Figure(ops::Figure::new(map))).map_err(raised)
    }
}
