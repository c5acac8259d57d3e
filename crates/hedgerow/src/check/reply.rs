//! Finding the answer in an object of JSON, which may be a data set's own row with a reply added.

use serde_json::{Map, Value};

use crate::base::error::{Error, Result, quoted};

/// The keys under which people and tools keep a reply.
#[rustfmt::skip]
const REPLIES: [&str; 15] = [
    "answer", "completion", "content", "generated_text", "generation", "model_answer", "model_output", "moves", "output",
    "path", "pred", "prediction", "reply", "response", "text",
];
const ROUTE: &str = "route";
/// Those of them under which the right answer is often kept, beside the reply.
const LABELS: [&str; 4] = ["answer", "moves", "path", ROUTE];
/// The last words of keys that tell about a reply, and hold none.
#[rustfmt::skip]
const ABOUT: [&str; 18] = [
    "date", "explanation", "id", "idx", "index", "input", "maze", "metadata", "model", "name", "prompt", "question",
    "reason", "reasoning", "split", "time", "timestamp", "usage",
];
/// The keys of a data set's row.
#[rustfmt::skip]
const OF_A_ROW: [&str; 25] = [
    "crossings", "doorways", "format", "frame", "goal", "goals", "grid", "height", "index", "kind", "moves", "obstacles",
    "outline", "recipe", "rooms", "route", "rules", "start", "steps", "targets", "tiles", "unit", "walls", "watchers",
    "width",
];
/// An object with any of these is such a row, or was made from one, so its route is the label and no reply.
const TELLING: [&str; 4] = ["goals", "recipe", "tiles", "walls"];

pub(crate) fn object_in(text: &str) -> Option<Map<String, Value>> {
    text.trim_start().starts_with('{').then(|| serde_json::from_str(text).ok())?
}

/// The value that is to be judged. `None` if the object has none. An error if it may be any of several.
pub(super) fn value_in<'a>(object: &'a Map<String, Value>, key: Option<&str>) -> Result<Option<&'a Value>> {
    if let Some(key) = key {
        let missing = || unsettled(format!("an answer has no key {}", quoted(key)), object.keys());
        let nested = || {
            let (first, rest) = key.split_once('.')?;
            object.get(first)?.pointer(&format!("/{}", rest.replace('.', "/")))
        };
        return object.get(key).or_else(nested).map(Some).ok_or_else(missing);
    }
    let is_a_row = TELLING.iter().any(|&key| object.contains_key(key));
    let added: Vec<_> = object.keys().filter(|key| !is_a_row || !OF_A_ROW.contains(&key.as_str())).collect();
    let is_reply = |key: &&String| REPLIES.contains(&&*key.to_lowercase()) || *key == ROUTE;
    let may_be_reply = |key: &&String| {
        let is_about = key.to_lowercase().rsplit(['_', '-']).next().is_some_and(|last| ABOUT.contains(&last));
        is_reply(key) || !is_about && matches!(object[*key], Value::String(_) | Value::Array(_) | Value::Object(_))
    };
    let [known, possible] = [&is_reply as &dyn Fn(&&String) -> bool, &may_be_reply]
        .map(|test| added.iter().copied().filter(test).collect::<Vec<_>>());
    match (&known[..], &possible[..]) {
        ([only], all) if all.len() == 1 || !LABELS.contains(&&*only.to_lowercase()) => Ok(object.get(*only)),
        ([], _) if added.is_empty() => Ok(object.get(ROUTE)),
        ([], _) if is_a_row => {
            Err(unsettled("an answer is a data set's row with more keys, and its own route is no reply".into(), added))
        }
        ([], []) => Ok(None),
        ([], _) => Err(unsettled("an answer has no key that is known to hold a reply".into(), possible)),
        _ => Err(unsettled("an answer has several keys that may hold the reply".into(), possible)),
    }
}

fn unsettled<'a>(why: String, keys: impl IntoIterator<Item = &'a String>) -> Error {
    let keys: Vec<_> = keys.into_iter().cloned().collect();
    let listed: Vec<_> = keys.iter().map(|key| quoted(key)).collect();
    Error::input(format!("{why} ({})", listed.join(", "))).hint("answer-key", "name the key of the reply").among(keys)
}
