//! Wording the library's hints for the page.

use std::collections::BTreeMap;

use hedgerow::Hint;
use serde::Deserialize;

/// The label of each control in the part of the page that asks, by the setting that it makes.
#[derive(Deserialize)]
pub struct Controls(BTreeMap<String, String>);

impl Controls {
    /// The control that a hint stands for. Advice that the page has no control for leads to the command.
    pub fn spell(&self, hint: &Hint) -> Option<String> {
        match self.0.get(hint.setting()?.trim_end_matches("-pixel")) {
            Some(label) => Some(format!("“{label}”")),
            None if hint.advice().is_empty() => None,
            None => Some("with the hedgerow command".into()),
        }
    }
}
