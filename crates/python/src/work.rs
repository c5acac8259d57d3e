//! Running the library's work: without the GIL, with progress and Ctrl-C, and with its errors as
//! Python's.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use hedgerow::{Control, Error, ErrorKind, Hint, Progress};
use pyo3::{
    exceptions::{PyMemoryError, PyRuntimeError},
    import_exception,
    prelude::*,
};

use crate::options::Options;

import_exception!(hedgerow._errors, InputError);
import_exception!(hedgerow._errors, LimitError);
import_exception!(hedgerow._errors, UsageError);

/// Taking the GIL can mean a wait, so it is not done more often than this.
const PAUSE: Duration = Duration::from_millis(50);

/// The keyword argument that a hint of the library stands for.
pub fn keyword(hint: &Hint) -> Option<String> {
    let name = match hint.setting()? {
        "from" => "format".into(),
        "size" => return Some("width=, height=".into()),
        other => other.replace('-', "_"),
    };
    Some(match hint.value() {
        Some(value) => format!("{name}='{value}'"),
        None => format!("{name}="),
    })
}

pub fn raised(error: Error) -> PyErr {
    let message = error.worded(keyword);
    match (error.kind(), error.io_kind()) {
        (ErrorKind::Memory, _) => PyMemoryError::new_err(message),
        (_, Some(kind)) => io::Error::new(kind, message).into(),
        (ErrorKind::Input, _) => InputError::new_err(message),
        (ErrorKind::Limit, _) => LimitError::new_err(message),
        _ => UsageError::new_err(message),
    }
}

/// Runs `work` once all other `options` have been taken. An exception from a signal or from the
/// option `progress` stops it, and is raised.
pub fn run<T: Send>(options: Options<'_>, work: impl FnOnce(&Control) -> hedgerow::Result<T> + Send) -> PyResult<T> {
    let (py, callback) = (options.py(), options.get::<Py<PyAny>>("progress")?);
    options.finish()?;
    let (handle, stopped) = (Control::new(), Arc::new(Mutex::new(None)));
    let (reason, last) = (stopped.clone(), Mutex::new(None::<Instant>));
    let control = handle.clone().on_progress(move |progress: Progress| {
        let Some(mut last) = last.try_lock().ok().filter(|last| last.is_none_or(|last| last.elapsed() > PAUSE)) else {
            return;
        };
        let told = Python::attach(|py| {
            let arguments = (progress.stage(), progress.done(), progress.total());
            py.check_signals()?;
            if let Some(callback) = &callback {
                callback.call1(py, arguments)?;
            }
            PyResult::Ok(())
        });
        if let (Err(error), Ok(mut reason)) = (told, reason.lock()) {
            *reason = Some(error);
            handle.cancel();
        }
        *last = Some(Instant::now());
    });
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&control))));
    match (stopped.lock().ok().and_then(|mut reason| reason.take()), result) {
        (Some(error), _) => Err(error),
        (None, Ok(result)) => result.map_err(raised),
        (None, Err(_)) => Err(PyRuntimeError::new_err("Hedgerow failed inside; please report this, with the input")),
    }
}
