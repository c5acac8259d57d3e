//! Changing the text of a map in a few places, and leaving the rest as it is.

use std::{collections::BTreeMap, ops::Range};

use serde_json::{Value, value::RawValue};

use crate::{base::order::Order, format::dialects::json::syntax::offset_of};

pub(super) type Edit = (Range<usize>, String);

/// An object of JSON, whose values are slices of the text.
pub(super) type Members<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn member<'a, T: serde::Deserialize<'a>>(object: &Members<'a>, key: &str) -> Option<T> {
    serde_json::from_str(object.get(key)?.get()).ok()
}

pub(super) fn span(value: &RawValue, text: &str) -> Range<usize> {
    let start = offset_of(value.get(), text);
    start..start + value.get().len()
}

/// The edit that adds some items at the end of a list or an object.
pub(super) fn appended(list: &RawValue, items: &[String], text: &str) -> Option<Edit> {
    let before = text[..span(list, text).end - 1].trim_end();
    let comma = if before.ends_with(['[', '{']) { "" } else { "," };
    (!items.is_empty()).then(|| (before.len()..before.len(), format!("{comma}\n{}", items.join(",\n"))))
}

/// The edit that adds an item at the beginning of a list.
pub(super) fn prepended(list: &RawValue, item: &Value, text: &str) -> Edit {
    let inside = span(list, text).start + 1;
    let comma = if text[inside..].trim_start().starts_with(']') { "" } else { "," };
    (inside..inside, format!("\n{item}{comma}"))
}

pub(super) fn replaced(old: &RawValue, new: impl Into<Value>, text: &str) -> Edit {
    (span(old, text), new.into().to_string())
}

pub(super) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.order_by_key(|(range, _)| range.start);
    let (line_end, mut whole, mut done) = (if text.contains("\r\n") { "\r\n" } else { "\n" }, String::new(), 0);
    for (range, new) in edits {
        whole.extend([&text[done..range.start], &new.replace('\n', line_end)]);
        done = range.end;
    }
    whole + &text[done..]
}

pub(super) fn escaped(text: &str) -> String {
    text.chars()
        .map(|c| {
            if matches!(c, '&' | '<' | '>' | '"' | '\t' | '\n' | '\r') {
                format!("&#{};", u32::from(c))
            } else {
                c.into()
            }
        })
        .collect()
}
