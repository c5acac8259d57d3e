//! What JavaScript holds: a maze or a map, and the reply to a call.

use std::cell::OnceCell;

use hedgerow::{Growth, ops};
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::json;

#[wasm_bindgen]
pub struct Figure {
    pub(crate) inner: ops::Figure,
    /// Kept, so that each frame need not grow the maze again.
    pub(crate) growth: OnceCell<Growth>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Reply {
    report: String,
    notes: Vec<Value>,
    files: Vec<(String, Vec<u8>)>,
    figure: Option<ops::Figure>,
}

#[wasm_bindgen]
impl Reply {
    /// The report, the notes, and the names of the files.
    pub fn json(&self) -> String {
        let names = Value::from_iter(self.files.iter().map(|file| &*file.0));
        format!("[{},{},{names}]", self.report, Value::from(self.notes.clone()))
    }

    pub fn take_file(&mut self, index: usize) -> Vec<u8> {
        std::mem::take(&mut self.files[index].1)
    }

    pub fn take_figure(&mut self) -> Option<Figure> {
        self.figure.take().map(|inner| Figure { inner, growth: OnceCell::new() })
    }
}

impl Reply {
    pub(crate) fn of(report: &impl Serialize) -> Self {
        Self { report: json::written(report), ..Self::default() }
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Self {
        Self { files: vec![(String::new(), bytes)], ..Self::of(&Value::Null) }
    }

    pub(crate) fn with_notes(self, notes: Vec<Value>) -> Self {
        Self { notes, ..self }
    }
}

impl From<ops::Reply> for Reply {
    fn from(ops::Reply { report, figure, files }: ops::Reply) -> Self {
        Self { figure, files, ..Self::of(&report) }
    }
}
