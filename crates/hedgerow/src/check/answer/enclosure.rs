//! Tags, boxes and objects of JSON that hold an answer.

use std::{collections::BTreeMap, ops::Range};

use serde_json::value::RawValue;

use super::words::{self, OFFERS, is_in};

/// Each mark that opens an answer, with the one that closes it, in any case.
const MARKS: [(&str, &str); 10] = [
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("<final>", "</final>"),
    ("<solution>", "</solution>"),
    ("<moves>", "</moves>"),
    ("<path>", "</path>"),
    ("<route>", "</route>"),
    ("[answer]", "[/answer]"),
    ("<|begin_of_box|>", "<|end_of_box|>"),
    MAZE_DATASET,
];
/// Its positions are row and column.
const MAZE_DATASET: (&str, &str) = ("<PATH_START>", "<PATH_END>");
const BOXES: [&str; 2] = ["\\boxed{", "\\fbox{"];
/// The keys of an object that may hold the route, the likeliest first.
const KEYS: [&str; 9] =
    ["final_answer", "finalanswer", "answer", "moves", "path", "route", "solution", "directions", "actions"];
/// Boxes and objects that do not close are searched to the end of the text, so only so many are tried.
const MOST_UNCLOSED: u32 = 20;

pub(super) struct Enclosure<'a> {
    pub inside: &'a str,
    pub span: Range<usize>,
    pub has_rows_first: bool,
    /// Whether only "or" parts it from the one before.
    pub is_one_of_several: bool,
}

fn begins_with(text: &[u8], mark: &str) -> bool {
    text.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark.as_bytes()))
}

/// What the tags at the start of `text` hold, and their length. A model may be stopped at the closing one.
fn tagged<'a>(text: &'a str, (opening, closing): (&str, &str)) -> Option<(&'a str, usize)> {
    let rest = &text[opening.len()..];
    let is_a_mark =
        |&(at, _): &(usize, &str)| [opening, closing].iter().any(|mark| begins_with(&rest.as_bytes()[at..], mark));
    match rest.match_indices(['<', '[']).find(is_a_mark) {
        Some((at, _)) => {
            begins_with(&rest.as_bytes()[at..], closing).then(|| (&rest[..at], opening.len() + at + closing.len()))
        }
        // As in "put it in <answer> tags".
        None => words::of(rest).next().is_none_or(|word| !is_in("tag tags and", word)).then_some((rest, text.len())),
    }
}

fn boxed<'a>(text: &'a str, opening: &str) -> Option<(&'a str, usize)> {
    let (rest, mut depth) = (&text[opening.len()..], 1usize);
    let (end, _) = rest.match_indices(['{', '}']).find(|&(_, brace)| {
        depth = if brace == "{" { depth + 1 } else { depth - 1 };
        depth == 0
    })?;
    Some((&rest[..end], opening.len() + end + 1))
}

/// The route in the object at the start of `text`, if it has one, and the length of the object.
fn keyed(text: &str) -> Option<(&str, usize)> {
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
    let object = objects.next()?.ok()?;
    let value =
        |key: &str| object.iter().find(|own| own.0.replace(' ', "_").eq_ignore_ascii_case(key)).map(|own| own.1.get());
    let denial = value("solvable").filter(|&solvable| solvable == "false").map(|_| "none");
    Some((denial.or_else(|| KEYS.into_iter().find_map(value)).unwrap_or_default(), objects.byte_offset()))
}

/// The last that holds more than dots.
pub(super) fn last(text: &str) -> Option<Enclosure<'_>> {
    let (mut last, mut from, mut unclosed) = (None::<Enclosure<'_>>, 0, 0);
    while let Some(start) = text[from..].find(['<', '[', '\\', '{']).map(|at| from + at) {
        let rest = &text[start..];
        let marks = MARKS.into_iter().find(|marks| begins_with(rest.as_bytes(), marks.0));
        let is_an_object = rest.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let found = match (marks, BOXES.into_iter().find(|&opening| rest.starts_with(opening))) {
            (Some(marks), _) => tagged(rest, marks),
            (None, opening) if unclosed < MOST_UNCLOSED && (is_an_object || opening.is_some()) => {
                let found = opening.map_or_else(|| keyed(rest), |opening| boxed(rest, opening));
                unclosed += u32::from(found.is_none());
                found
            }
            _ => None,
        };
        from = start + found.map_or(1, |(_, length)| length);
        let is_filled =
            |inside: &&str| !inside.trim_matches(|c: char| c.is_whitespace() || ".…".contains(c)).is_empty();
        let is_meant = |inside: &&str| {
            let before = text[..start].rsplit(['.', '\n', '>', '}']).next().unwrap_or_default();
            // The prompt may be quoted, and the length may be boxed after the route.
            let after = text[from..].split(['.', '\n', '<', '\\', '{']).next().unwrap_or_default();
            let is_a_case = words::denies(inside) && [before, after].iter().any(|around| words::has("if", around));
            let is_quoted = is_a_case || ["form ", "form is "].iter().any(|words| before.ends_with(words));
            // A model that repeats itself is stopped somewhere.
            let is_a_repeat = from == text.len()
                && last.as_ref().is_some_and(|last| last.inside.starts_with(inside) && text.ends_with(inside));
            !(is_quoted || is_a_repeat || last.is_some() && inside.trim().parse::<u64>().is_ok())
        };
        if let Some(inside) = found.map(|found| found.0).filter(is_filled).filter(is_meant) {
            let is_one_of_several = last.as_ref().is_some_and(|last| {
                let mut between = words::of(&text[last.span.end..start]).peekable();
                last.inside != inside
                    && (last.span.end == start || between.peek().is_some())
                    && between.all(|word| is_in(OFFERS, word))
            });
            last = Some(Enclosure {
                inside,
                span: start..from,
                has_rows_first: marks == Some(MAZE_DATASET),
                is_one_of_several,
            });
        }
    }
    last
}
