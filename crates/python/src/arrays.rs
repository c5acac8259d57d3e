//! The library's bytes as Python's. Running out of memory is an exception.

use hedgerow::ops::NamedArray;
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyDict, PyTuple},
};

/// Bytes that numpy can take over.
pub fn bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, bytes.len(), |array| {
        array.copy_from_slice(bytes);
        Ok(())
    })
}

/// An array that numpy uses where it lies, so that a large batch is never copied.
#[pyclass]
pub struct Lent(pub NamedArray);

#[pymethods]
impl Lent {
    /// An array that is made from this keeps it alive, and nothing else touches the bytes.
    #[getter(__array_interface__)]
    fn interface<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, address, is_read_only) =
            (PyDict::new(py), self.0.bytes.as_mut_ptr().expose_provenance(), false);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, &self.0.shape)?)?;
        interface.set_item("typestr", self.0.kind)?;
        interface.set_item("data", (address, is_read_only))?;
        Ok(interface)
    }
}
