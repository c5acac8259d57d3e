//! Finding the route that a reply proposes, as people and language models write one.
//!
//! Nothing here tries a route, so the choice among several never depends on which would pass. Thinking is dropped first. Then the
//! last `enclosure` counts, such as tags or a box; or else the best-marked passage of the `prose`; or else a `grid`.

mod enclosure;
mod grid;
mod lexer;
mod phrase;
mod prose;
mod words;

use std::fmt;

use serde::de::{self, Deserializer, Visitor};

pub(super) use self::phrase::Proposal;
use self::{
    phrase::Vocabulary,
    prose::{Prominence, SEVERAL, WITHDRAWN},
};
use crate::model::subject::Subject;

/// What ends the thinking of a model, and what begins it.
#[rustfmt::skip]
const THOUGHT_ENDS: [&str; 9] = [
    "</think>", "</thinking>", "</thought>", "</reasoning>", "</scratchpad>", "[/THINK]", "<|end_of_thought|>",
    "<|channel|>final<|message|>", "assistantfinal",
];
const THOUGHT_BEGINS: [&str; 4] = ["<think>", "<thinking>", "[THINK]", "<|begin_of_thought|>"];
/// After one of these, a model that was not stopped makes up the next question.
const TURN_ENDS: [&str; 6] = ["<|im_end|>", "<|eot_id|>", "<|endoftext|>", "<end_of_turn>", "\nHuman:", "\nUser:"];
/// JSON in a box in tags is as deep as replies go.
const DEEPEST: u32 = 4;

/// `rows_first` is the order of positions that do not say theirs. An error says why `text` is no route.
pub(super) fn read(text: &str, subject: Subject<'_>, rows_first: bool, has_waits: bool) -> Result<Proposal, String> {
    unquoted(text, |text| of_reply(text, subject, Vocabulary::new(subject, rows_first, has_waits)))
}

fn of_reply(text: &str, subject: Subject<'_>, vocabulary: Vocabulary) -> Result<Proposal, String> {
    let text =
        TURN_ENDS.iter().fold(text, |text, end| text.split(end).find(|turn| !turn.trim().is_empty()).unwrap_or(""));
    let thought = THOUGHT_ENDS.iter().filter_map(|end| Some(text.rfind(end)? + end.len())).max();
    let said = &text[thought.unwrap_or(0)..];
    if THOUGHT_BEGINS.iter().any(|begin| said.contains(begin)) {
        return Err("it ends while it is still thinking".into());
    } else if said.trim().is_empty() {
        return Err(if thought.is_some() { "it has nothing after its thinking" } else { "it is empty" }.into());
    } else if said.trim() == "None" {
        return Err("it is just 'None', as a call that failed leaves it; for no route, write 'no route'".into());
    }
    within(said, subject, vocabulary, DEEPEST)
}

/// What `read` makes of `text`, or of its contents if it is a string of JSON. Those are lent, since a reply may be long.
fn unquoted<T>(text: &str, read: impl Fn(&str) -> T) -> T {
    struct Lending<F>(F);

    impl<T, F: Fn(&str) -> T> Visitor<'_> for Lending<F> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: de::Error>(self, contents: &str) -> Result<T, E> {
            Ok(self.0(contents))
        }
    }

    let mut json = serde_json::Deserializer::from_str(text);
    let contents = text.trim_start().starts_with('"').then(|| json.deserialize_str(Lending(&read)).ok());
    contents.flatten().filter(|_| json.end().is_ok()).unwrap_or_else(|| read(text))
}

fn within(text: &str, subject: Subject<'_>, vocabulary: Vocabulary, depth: u32) -> Result<Proposal, String> {
    if let Some(found) = enclosure::last(text).filter(|_| depth > 0) {
        let after = &text[found.span.end..];
        let later = prose::best(after, vocabulary).filter(|later| later.read.is_ok());
        if let Some(later) = later.filter(|later| later.prominence == Prominence::Final || later.corrects) {
            return later.read;
        } else if after.split_inclusive(['.', '\n']).any(words::withdraws) {
            return Err(WITHDRAWN.into());
        } else if found.is_one_of_several {
            return Err(SEVERAL.into());
        }
        let mut vocabulary = vocabulary;
        vocabulary.rows_first |= found.has_rows_first;
        return unquoted(found.inside, |inside| within(inside, subject, vocabulary, depth - 1));
    }
    let Some((span, traced)) = grid::last(text, subject) else {
        return prose::best(text, vocabulary).map_or_else(|| Err(prose::why_not(text, vocabulary)), |best| best.read);
    };
    let beside = [&text[span.end..], &text[..span.start]].into_iter().filter_map(|text| prose::best(text, vocabulary));
    beside
        .into_iter()
        .find(|best| best.prominence > Prominence::Bare && best.read.is_ok())
        .map_or(Ok(traced), |best| best.read)
}
