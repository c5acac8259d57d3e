//! Running the library's work: without the GIL, with progress and Ctrl-C, and with its errors as
//! Python's.

use std::{
    cell::RefCell,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, LazyLock, Mutex, mpsc},
    thread,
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

use crate::values::PROGRESS;

import_exception!(hedgerow._errors, InputError);
import_exception!(hedgerow._errors, KeywordError);
import_exception!(hedgerow._errors, LimitError);
import_exception!(hedgerow._errors, UsageError);

/// Taking the GIL can mean a wait, so it is not done more often than this.
const PAUSE: Duration = Duration::from_millis(50);
/// Work that is stopped has this long to remove its temporary files.
const GRACE: Duration = Duration::from_millis(500);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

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

/// Runs Python's signal handlers, and then the user's `progress`.
fn tell(py: Python<'_>, callback: Option<&Py<PyAny>>, progress: Progress) -> PyResult<()> {
    py.check_signals()?;
    callback
        .map_or(Ok(()), |callback| callback.call1(py, (progress.stage(), progress.done(), progress.total())).map(drop))
}

fn callback_in(options: &Bound<'_, PyDict>) -> PyResult<Option<Py<PyAny>>> {
    Ok(options.get_item(PROGRESS)?.filter(|callback| !callback.is_none()).map(Bound::unbind))
}

/// `handle` with a `listener` that hears of progress at most once in a [`PAUSE`]. The first pause is left out if it `hears_first`.
fn now_and_then(handle: &Control, hears_first: bool, listener: impl Fn(Progress) + Send + Sync + 'static) -> Control {
    let last = Mutex::new((!hears_first).then(Instant::now));
    handle.clone().on_progress(move |progress| {
        if let Some(mut last) = last.try_lock().ok().filter(|last| last.is_none_or(|last| last.elapsed() > PAUSE)) {
            listener(progress);
            *last = Some(Instant::now());
        }
    })
}

/// Runs `work` with a control that an exception from a signal or from `callback` stops. That is then raised.
pub fn watched<T>(callback: Option<Py<PyAny>>, work: impl FnOnce(&Control) -> PyResult<T>) -> PyResult<T> {
    let (handle, stopped) = (Control::new(), Arc::new(Mutex::new(None)));
    let (reason, stopper) = (stopped.clone(), handle.clone());
    let result = work(&now_and_then(&handle, callback.is_some(), move |progress| {
        if let (Err(error), Ok(mut reason)) =
            (Python::attach(|py| tell(py, callback.as_ref(), progress)), reason.lock())
        {
            *reason = Some(error);
            stopper.cancel();
        }
    }));
    stopped.lock().ok().and_then(|mut reason| reason.take()).map_or(result, Err)
}

/// The result of `work` with its notes.
fn with_notes<T>(
    given: Vec<Argument>,
    control: &Control,
    work: impl FnOnce(Vec<Argument>, &Caller<'_>) -> hedgerow::Result<T>,
) -> PyResult<(T, Vec<String>)> {
    let notes = RefCell::new(Vec::new());
    let tell = |note: Message| notes.borrow_mut().push(note.worded(keyword));
    match catch_unwind(AssertUnwindSafe(|| work(given, &caller(control, &tell)))) {
        Ok(result) => Ok((result.map_err(raised)?, notes.into_inner())),
        Err(_) => Err(PyRuntimeError::new_err("Hedgerow failed inside; please report this, with the input")),
    }
}

/// Runs `work`, which reports its progress throughout, on the arguments that were `given` in `options`.
pub fn run<T: Send>(
    options: &Bound<'_, PyDict>,
    given: Vec<Argument>,
    work: impl FnOnce(Vec<Argument>, &Caller<'_>) -> hedgerow::Result<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    watched(callback_in(options)?, |control| options.py().detach(|| with_notes(given, control, work)))
}

/// The same for work that is over in an instant. It keeps the GIL, and hears nothing.
pub fn run_at_once<T>(
    given: Vec<Argument>,
    work: impl FnOnce(Vec<Argument>, &Caller<'_>) -> hedgerow::Result<T>,
) -> PyResult<(T, Vec<String>)> {
    static UNWATCHED: LazyLock<Control> = LazyLock::new(Control::new);
    with_notes(given, &UNWATCHED, work)
}

/// What work on another thread has to say.
enum Event<T> {
    /// It waits until the sender is dropped.
    Progress(Progress, mpsc::Sender<()>),
    Done(PyResult<T>),
}

/// The same for any work. It runs on a thread of its own, while this one hears Ctrl-C and calls `progress`. Work that
/// is stopped and does not end soon is left to end by itself. It can no longer replace a file.
pub fn run_aside<T: Send + 'static>(
    options: &Bound<'_, PyDict>,
    given: Vec<Argument>,
    work: impl FnOnce(Vec<Argument>, &Caller<'_>) -> hedgerow::Result<T> + Send + 'static,
) -> PyResult<(T, Vec<String>)> {
    let (py, callback, handle) = (options.py(), callback_in(options)?, Control::new());
    let (sender, mut events) = mpsc::channel();
    let reporter = sender.clone();
    let control = now_and_then(&handle, callback.is_some(), move |progress| {
        let (heard, waiting) = mpsc::channel();
        _ = reporter.send(Event::Progress(progress, heard));
        _ = waiting.recv();
    });
    thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || sender.send(Event::Done(with_notes(given, &control, work))))?;
    let mut next = || {
        let events = &mut events;
        py.detach(move || events.recv_timeout(PAUSE)).ok()
    };
    let reason = loop {
        let (told, _heard) = match next() {
            Some(Event::Done(result)) => return result,
            Some(Event::Progress(progress, heard)) => (tell(py, callback.as_ref(), progress), Some(heard)),
            None => (py.check_signals(), None),
        };
        if let Err(reason) = told {
            handle.cancel();
            break reason;
        }
    };
    let stopped_at = Instant::now();
    while stopped_at.elapsed() < GRACE && !matches!(next(), Some(Event::Done(_))) {}
    Err(reason)
}
