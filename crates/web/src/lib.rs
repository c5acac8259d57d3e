//! The library for the npm package in `web/package`, which gives it classes and docs. A call has a name, options in
//! JSON and the bytes of any files. Its reply has a report and notes in JSON, and perhaps files and a figure.

mod direct;
mod failure;
mod handles;
mod json;
mod work;

use hedgerow::ops;
use wasm_bindgen::prelude::*;

use crate::{
    handles::{Figure, Reply},
    work::{Listener, run},
};

/// WebAssembly has no randomness of its own, so `fresh_seed` is for work that is given no seed.
#[wasm_bindgen]
pub fn call(
    name: &str,
    options: &str,
    bytes: &[u8],
    listener: Option<Listener>,
    fresh_seed: u32,
) -> Result<Reply, String> {
    run(listener, Some(fresh_seed.into()), &|caller| match name {
        "choices" => Ok(Reply::of(&ops::choices())),
        _ => ops::call(name, None, json::arguments(options, bytes)?, caller).map(Reply::from),
    })
}

#[wasm_bindgen]
impl Figure {
    pub fn call(&self, name: &str, options: &str, bytes: &[u8], listener: Option<Listener>) -> Result<Reply, String> {
        run(listener, None, &|caller| {
            let given = json::arguments(options, bytes)?;
            match direct::named(name) {
                Some(answer) => answer(self, given, caller),
                None => ops::call(name, Some(&self.inner), given, caller).map(Reply::from),
            }
        })
    }
}
