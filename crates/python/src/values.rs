//! Python's values as the library's.

use hedgerow::{
    Size,
    ops::{Argument, Matrix, Numbers, Value},
};
use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple},
};

/// The keyword that every call takes, and that is no setting.
pub const PROGRESS: &str = "progress";
/// No setting nests deeper, and a list that holds itself has no end.
const DEEPEST: u32 = 8;

pub fn arguments(options: &Bound<'_, PyDict>) -> PyResult<Vec<Argument>> {
    let mut arguments = Vec::with_capacity(options.len());
    for (key, item) in options.iter().filter(|(_, item)| !item.is_none()) {
        let key: String = key.extract()?;
        if key != PROGRESS {
            let value = value(&item, &key, 0)?;
            arguments.push(Argument::new(key, value));
        }
    }
    Ok(arguments)
}

/// `key` is the keyword that it came under.
fn value(object: &Bound<'_, PyAny>, key: &str, depth: u32) -> PyResult<Value> {
    let (py, inner) = (object.py(), |item: &Bound<'_, PyAny>| value(item, key, depth + 1));
    let list = || object.try_iter()?.map(|item| inner(&item?)).collect::<PyResult<_>>().map(Value::List);
    Ok(if depth > DEEPEST {
        return Err(PyTypeError::new_err(format!("{key} is nested too deeply")));
    } else if object.is_none() {
        Value::Nothing
    } else if let Ok(switch) = object.cast::<PyBool>() {
        Value::Switch(switch.is_true())
    } else if object.is_instance_of::<PyInt>() {
        object
            .extract::<i64>()
            .map(Into::into)
            .or_else(|_| object.extract())
            .map_or(Value::Real(f64::INFINITY), Value::Whole)
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Value::Real(number.value())
    } else if object.is_instance_of::<PyString>() {
        // A name that the system could not decode is still a path.
        object.extract().map(Value::Text).or_else(|_| object.extract().map(Value::Path))?
    } else if let Ok(tuple) = object.cast::<PyTuple>() {
        Value::List(tuple.iter_borrowed().map(|item| inner(&item)).collect::<PyResult<_>>()?)
    } else if object.is_instance_of::<PyList>() {
        list()?
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Value::Bytes(bytes.as_bytes().into())
    } else if let Ok(bytes) = object.cast::<PyByteArray>() {
        Value::Bytes(bytes.to_vec())
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        let entry = |pair: Bound<'_, PyAny>| {
            let (name, item): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
            Ok(Argument::new(name.to_string(), inner(&item)?))
        };
        Value::Record(mapping.items()?.iter().map(entry).collect::<PyResult<_>>()?)
    } else if object.hasattr(intern!(py, "__array__"))? || object.hasattr(intern!(py, "__array_interface__"))? {
        let array = py.import("numpy")?.call_method1("asarray", (object,))?;
        matrix(&array)?.map_or_else(|| inner(&array.call_method0("tolist")?), |matrix| Ok(Value::Matrix(matrix)))?
    } else if object.hasattr(intern!(py, "__fspath__"))? {
        Value::Path(object.extract()?)
    } else if object.hasattr(intern!(py, "__float__"))? {
        Value::Real(object.extract()?)
    } else if object.try_iter().is_ok() {
        list()?
    } else {
        return Err(PyTypeError::new_err(format!("{key} takes no {}; see help()", object.get_type().name()?)));
    })
}

/// A numpy array, if it has two dimensions and holds numbers.
fn matrix(array: &Bound<'_, PyAny>) -> PyResult<Option<Matrix>> {
    let Ok((height, width)) = array.getattr("shape")?.extract() else { return Ok(None) };
    let dtype = array.getattr("dtype")?;
    let bytes_as = |dtype: &str| {
        let typed = array.py().import("numpy")?.call_method1("asarray", (array, dtype))?;
        PyResult::Ok(typed.call_method0("tobytes")?.cast_into::<PyBytes>()?)
    };
    let numbers = match (dtype.getattr("kind")?.extract()?, dtype.getattr("itemsize")?.extract::<usize>()?) {
        ('b', 1) => Numbers::Switches(bytes_as("u1")?.as_bytes().into()),
        ('u', 1) => Numbers::Bytes(bytes_as("u1")?.as_bytes().into()),
        ('i' | 'u' | 'f', _) => {
            Numbers::Reals(bytes_as("f8")?.as_bytes().as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect())
        }
        _ => return Ok(None),
    };
    Ok(Some(Matrix::new(Size::new(width, height), numbers)))
}
