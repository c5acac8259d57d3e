//! Finding the answer in an object of JSON, which may be a data set's own row with a reply added.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::base::error::{Error, Result, quoted};

/// The keys under which people and tools keep a reply.
#[rustfmt::skip]
pub(crate) const REPLIES: [&str; 21] = [
    "answer", "completion", "content", "generated_text", "generation", "model_answer", "model_output", "moves", "output",
    "path", "pred", "prediction", "reply", "response", "text", "choices", "filtered_resps", "final_answer", "message",
    "model_response", "result",
];
const ROUTE: &str = "route";
/// Those of them under which the right answer is often kept, beside the reply.
const LABELS: [&str; 4] = ["answer", "moves", "path", ROUTE];
/// The last words of keys that tell about a reply, and hold none.
#[rustfmt::skip]
const ABOUT: [&str; 22] = [
    "date", "explanation", "id", "idx", "index", "input", "maze", "metadata", "model", "name", "prompt", "question",
    "reason", "reasoning", "split", "time", "timestamp", "usage", "object", "rating", "source", "thinking",
];
/// The keys of a data set's row.
#[rustfmt::skip]
const OF_A_ROW: [&str; 33] = [
    "crossings", "doorways", "format", "frame", "goal", "goals", "grid", "height", "index", "kind", "moves", "obstacles",
    "outline", "recipe", "rooms", "route", "rules", "start", "steps", "targets", "tiles", "unit", "walls", "watchers",
    "width", "directions", "distances", "near_miss", "picture", "prompt", "puzzle", "solvable", "trace",
];
/// An object with any of these is such a row, or was made from one, so its route is the label and no reply.
const TELLING: [&str; 4] = ["goals", "recipe", "tiles", "walls"];

/// The keys under which the makers of models nest a reply, outermost first.
const NESTED: [&str; 10] =
    ["body", "result", "choices", "candidates", "output_text", "output", "message", "content", "parts", "text"];
const DEEPEST: usize = 12;

/// Its values stay as text, since a reply may be long.
pub(crate) type JsonObject<'a> = BTreeMap<String, &'a RawValue>;

pub(crate) fn object_in(text: &str) -> Option<JsonObject<'_>> {
    text.trim_start().starts_with('{').then(|| serde_json::from_str(text).ok())?
}

fn items_in(text: &str) -> Option<Vec<&RawValue>> {
    let first = text.strip_prefix('[')?.trim_start();
    first.starts_with(['{', '"']).then(|| serde_json::from_str(text).ok())?
}

/// What is to be judged of an answer, or else why it has nothing.
pub(super) fn text_in<'a>(answer: &'a str, key: Option<&str>) -> Result<Result<&'a str, &'static str>> {
    let Some(object) = object_in(answer) else { return Ok(Ok(answer)) };
    let Some(mut text) = value_in(&object, key)?.map(RawValue::get).filter(|&text| text != "null") else {
        return Ok(Err("this JSON has no reply"));
    };
    for _ in 0..DEEPEST {
        let inner = |object: JsonObject<'a>| {
            let is_thought = object.get("thought").is_some_and(|thought| thought.get() == "true");
            NESTED.iter().filter(|_| !is_thought).find_map(|&key| Some(object.get(key)?.get()))
        };
        // Of messages, and of the blocks of one, the last is the answer.
        let last = || match items_in(text)?[..] {
            [only] if only.get().starts_with('"') => Some(only.get()),
            ref items => items.iter().rev().find_map(|item| inner(object_in(item.get())?)),
        };
        let is_many = || {
            items_in(text).is_some_and(|items| {
                items.iter().filter(|item| object_in(item.get()).is_some_and(|own| own.contains_key("index"))).count()
                    > 1
            })
        };
        match object_in(text).and_then(inner).or_else(last) {
            Some(_) if is_many() => return Ok(Err("it has several completions, and none was named as the reply")),
            Some("null") => return Ok(Err("this JSON has no reply")),
            Some(within) => text = within,
            None => break,
        }
    }
    Ok(Ok(text))
}

/// The value that is to be judged. `None` if the object has none. An error if it may be any of several.
fn value_in<'a>(object: &JsonObject<'a>, key: Option<&str>) -> Result<Option<&'a RawValue>> {
    if let Some(key) = key {
        let missing = || unsettled(format!("an answer has no key {}", quoted(key)), object.keys());
        let within = |value: &'a RawValue, step: &str| match object_in(value.get()) {
            Some(object) => object.get(step).copied(),
            None => serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(step.parse::<usize>().ok()?).copied(),
        };
        let nested = || {
            let (first, rest) = key.split_once('.')?;
            rest.split('.').try_fold(*object.get(first)?, within)
        };
        return object.get(key).copied().or_else(nested).map(Some).ok_or_else(missing);
    }
    let is_a_row = TELLING.iter().any(|&key| object.contains_key(key));
    let added: Vec<_> = object.keys().filter(|key| !is_a_row || !OF_A_ROW.contains(&key.as_str())).collect();
    let is_reply = |key: &&String| REPLIES.contains(&&*key.to_lowercase()) || *key == ROUTE;
    let may_be_reply = |key: &&String| {
        let is_about = key.to_lowercase().rsplit(['_', '-']).next().is_some_and(|last| ABOUT.contains(&last));
        is_reply(key) || !is_about && object[*key].get().starts_with(['"', '[', '{'])
    };
    let [known, possible] = [&is_reply as &dyn Fn(&&String) -> bool, &may_be_reply]
        .map(|test| added.iter().copied().filter(test).collect::<Vec<_>>());
    match (&known[..], &possible[..]) {
        ([only], all) if all.len() == 1 || !LABELS.contains(&&*only.to_lowercase()) => Ok(object.get(*only).copied()),
        ([], _) if added.is_empty() => Ok(object
            .get(ROUTE)
            .copied()
            .or_else(|| serde_json::from_str("\"none\"").ok().filter(|_| object.contains_key("near_miss")))),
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
