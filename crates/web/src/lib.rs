//! The library for the page's worker. A job has a name, options in JSON and perhaps a file; its
//! answer has facts in JSON and perhaps a file. Every job stands alone, so a worker can be ended
//! at any time.

#[cfg(feature = "full")]
mod book;
mod make;
#[cfg(feature = "full")]
mod shield;
mod solve;
mod wording;

use std::str::FromStr;

use hedgerow::{Control, Drawing, Error, Format, GridKind, MazeOption, Sight, Theme};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::wording::Controls;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[wasm_bindgen]
extern "C" {
    /// The worker defines this.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, share: f64);
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub facts: String,
    pub file: Vec<u8>,
    /// Whether the job was not done, and has to be given to the full build.
    pub needs_full_build: bool,
}

const NEEDS_FULL_BUILD: Answer = Answer { facts: String::new(), file: Vec::new(), needs_full_build: true };

fn answer(facts: &Value, file: Vec<u8>) -> Result<Answer> {
    Ok(Answer { facts: facts.to_string(), file, needs_full_build: false })
}

fn written(drawing: &Drawing<'_>, format: Format) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    drawing.write(format, &mut file)?;
    Ok(file)
}

/// The value of a field, which is unset when it is empty.
fn chosen<T: FromStr<Err = Error>>(text: &str) -> Result<Option<T>> {
    Ok((!text.is_empty()).then(|| text.parse()).transpose()?)
}

fn choices() -> Value {
    fn names(all: &[impl ToString]) -> Vec<String> {
        all.iter().map(ToString::to_string).collect()
    }
    let mut choices = json!({"theme": names(Theme::ALL), "sight": names(Sight::ALL)});
    for option in MazeOption::ALL {
        choices[option.name()] = option.choices().into();
    }
    choices["rings"] = GridKind::ALL.iter().filter(|kind| kind.has_rings()).map(|kind| kind.name()).collect();
    choices["options"] = MazeOption::ALL.iter().map(MazeOption::name).collect();
    choices
}

#[wasm_bindgen]
pub fn run(job: &str, options: &str, file: &[u8], controls: &str) -> std::result::Result<Answer, JsError> {
    let controls: Controls = serde_json::from_str(controls)?;
    let control = Control::new().on_progress(|progress| {
        report_progress(progress.stage(), progress.done() as f64 / progress.total().max(1) as f64);
    });
    let done = || match job {
        "choices" => answer(&choices(), Vec::new()),
        "make" => make::make(serde_json::from_str(options)?, file, &control),
        "draw" => make::draw(serde_json::from_str(options)?, &control),
        "describe" => make::describe(serde_json::from_str(options)?),
        "solve" => solve::solve(serde_json::from_str(options)?, file, &controls, &control),
        #[cfg(feature = "full")]
        "board" => shield::board(file, &controls, &control),
        #[cfg(feature = "full")]
        "shield" => shield::shield(serde_json::from_str(options)?, &control),
        #[cfg(feature = "full")]
        "book" => book::book(serde_json::from_str(options)?, &control),
        #[cfg(not(feature = "full"))]
        "board" | "shield" | "book" => Ok(NEEDS_FULL_BUILD),
        _ => Err(format!("there is no job '{job}'").into()),
    };
    done().or_else(|error| match error.downcast_ref::<Error>() {
        Some(error) if error.missing_feature().is_some() && !cfg!(feature = "full") => Ok(NEEDS_FULL_BUILD),
        Some(error) if error.missing_feature().is_some() => {
            Err(JsError::new("the page cannot read this kind of file; save it as a PNG, or use the hedgerow command"))
        }
        Some(error) => Err(JsError::new(&error.worded(|hint| controls.spell(hint)))),
        None => Err(JsError::new(&error.to_string())),
    })
}
