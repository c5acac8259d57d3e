//! Running the library's work: without the GIL, with progress and Ctrl-C, and with its errors as
//! Python's.

use std::{
    cell::RefCell,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use hedgerow::{
    Control, Error, ErrorKind, Hint, Message, Progress,
    ops::{self, Argument, Caller, Front, Sink},
};
use pyo3::{
    exceptions::{PyMemoryError, PyRuntimeError},
    import_exception,
    prelude::*,
    types::PyDict,
};

use crate::values::{PROGRESS, arguments};

import_exception!(hedgerow._errors, InputError);
import_exception!(hedgerow._errors, KeywordError);
import_exception!(hedgerow._errors, LimitError);
import_exception!(hedgerow._errors, UsageError);

/// Taking the GIL can mean a wait, so it is not done more often than this.
const PAUSE: Duration = Duration::from_millis(50);

/// The keyword argument that a hint of the library stands for.
fn keyword(hint: &Hint) -> Option<String> {
    let name = ops::key_for_hint(hint, Front::Python)?;
    Some(hint.value().map_or_else(|| format!("{name}="), |value| format!("{name}='{value}'")))
}

pub fn caller<'a>(control: &'a Control, tell: &'a dyn Fn(Message)) -> Caller<'a> {
    Caller {
        front: Front::Python,
        control,
        folder: Some(Path::new("")),
        sink: Sink::Memory,
        fresh_seed: None,
        has_fuller_build: false,
        spell: |setting, value| value.iter().fold(setting.name.into(), |name, value| format!("{name}={value}")),
        tell,
    }
}

pub fn raised(error: Error) -> PyErr {
    let message = error.worded(keyword);
    match (error.kind(), error.io_kind()) {
        (ErrorKind::Memory, _) => PyMemoryError::new_err(message),
        (_, Some(kind)) => io::Error::new(kind, message).into(),
        (ErrorKind::Input, _) => InputError::new_err(message),
        (ErrorKind::Limit, _) => LimitError::new_err(message),
        _ if error.is_misuse() => KeywordError::new_err(message),
        _ => UsageError::new_err(message),
    }
}

/// Runs `work` on the arguments in `options`, and also returns its notes. An exception from a signal or from the
/// option `progress` stops it, and is raised.
pub fn run<T: Send>(
    options: &Bound<'_, PyDict>,
    work: impl FnOnce(Vec<Argument>, &Caller<'_>) -> hedgerow::Result<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    let (py, given) = (options.py(), arguments(options)?);
    let callback = options.get_item(PROGRESS)?.filter(|callback| !callback.is_none()).map(Bound::unbind);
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
    let with_notes = || {
        let notes = RefCell::new(Vec::new());
        let result = work(given, &caller(&control, &|note| notes.borrow_mut().push(note.worded(keyword))));
        result.map(|result| (result, notes.into_inner()))
    };
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(with_notes)));
    match (stopped.lock().ok().and_then(|mut reason| reason.take()), result) {
        (Some(error), _) => Err(error),
        (None, Ok(result)) => result.map_err(raised),
        (None, Err(_)) => Err(PyRuntimeError::new_err("Hedgerow failed inside; please report this, with the input")),
    }
}
