//! Running the library's work, with progress, notes and errors as the package has them.

use std::cell::RefCell;

use hedgerow::{
    Control,
    ops::{Caller, Front, Sink},
};
use wasm_bindgen::prelude::*;

use crate::{failure, handles::Reply};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(stage: string, done: number, total: number): boolean }")]
    pub type Listener;

    /// Returns whether the work is to go on.
    #[wasm_bindgen(method)]
    fn report(this: &Listener, stage: &str, done: f64, total: f64) -> bool;
}

thread_local! {
    /// That of the call in progress. It cannot go in the `Control`, which may cross threads.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// An error is JSON.
pub fn run(
    listener: Option<Listener>,
    fresh_seed: Option<u64>,
    work: &dyn Fn(&Caller<'_>) -> hedgerow::Result<Reply>,
) -> Result<Reply, String> {
    let (outer, handle, notes) = (LISTENER.replace(listener), Control::new(), RefCell::new(Vec::new()));
    let control = handle.clone().on_progress(move |progress| {
        // A listener may call the library itself, so it is not borrowed meanwhile.
        let Some(listener) = LISTENER.take() else { return };
        if !listener.report(progress.stage(), progress.done() as f64, progress.total() as f64) {
            handle.cancel();
        }
        LISTENER.set(Some(listener));
    });
    let reply = work(&Caller {
        front: Front::JavaScript,
        control: &control,
        folder: None,
        sink: Sink::Memory,
        fresh_seed,
        has_fuller_build: !cfg!(feature = "full"),
        spell: |setting, _| setting.key(Front::JavaScript).into(),
        tell: &|note| notes.borrow_mut().push(failure::note(&note)),
    });
    LISTENER.set(outer);
    reply.map(|reply| reply.with_notes(notes.into_inner())).map_err(|error| failure::error(&error).to_string())
}
