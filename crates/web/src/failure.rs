//! Errors and notes as the package reports them.

use hedgerow::{
    Error, ErrorKind, Hint, Message,
    ops::{Front, key_for_hint},
};
use serde_json::{Value, json};

fn spelt(hint: &Hint) -> Option<String> {
    let option = key_for_hint(hint, Front::JavaScript)?;
    Some(hint.value().map_or_else(|| format!("the option {option}"), |value| format!("{option}: \"{value}\"")))
}

pub fn note(message: &Message) -> Value {
    let hint = |hint: &Hint| {
        let option = key_for_hint(hint, Front::JavaScript);
        json!({"advice": hint.advice(), "option": option, "value": hint.value(), "choices": hint.choices()})
    };
    json!({"message": message.worded(spelt), "text": message.text(), "hints": Value::from_iter(message.hints().iter().map(hint))})
}

pub fn error(error: &Error) -> Value {
    if error.missing_feature().is_some() && !cfg!(feature = "full") {
        return json!({"kind": "needs-full-build"});
    }
    let mut report = note(error.message());
    report["kind"] = match error.kind() {
        ErrorKind::Input => "input",
        ErrorKind::Limit => "limit",
        ErrorKind::Memory => "memory",
        _ => "usage",
    }
    .into();
    report["message"] = error.worded(spelt).into();
    (report["line"], report["column"]) = (error.line().into(), error.column().into());
    report
}
