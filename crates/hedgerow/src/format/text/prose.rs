//! Telling titles, comments and legends from the rows of a maze.
//!
//! Prose is known by its words. A row with a slip of the finger in it must not pass for prose, or
//! it would vanish quietly, so letters that mazes use or that this file uses often do not count.

use std::collections::BTreeMap;

use super::Line;
use crate::base::{
    error::{Error, Result},
    hint::Message,
};

/// How much of a file is looked at to learn its symbols: lines, and characters of each.
const SAMPLE: usize = 400;

fn is_symbol(letter: char) -> bool {
    "ABCDEFGOPSTVX".contains(letter.to_ascii_uppercase())
}

fn has_words(text: &str, is_common: impl Fn(char) -> bool) -> bool {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).any(|word| {
        let mut letters: Vec<_> = word.chars().take(40).collect();
        let is_written_word = letters[1..].iter().all(|c| c.is_lowercase());
        let is_capitalised = is_written_word && letters[0].is_uppercase();
        letters.sort_unstable();
        letters.dedup();
        let strange = letters.iter().filter(|&&c| !is_symbol(c) && !is_common(c)).count();
        let is_value = word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false");
        !is_value
            && (strange > 1
                || letters.len() > 2 && is_written_word && (strange > 0 || is_capitalised && !is_common(letters[1])))
    })
}

/// Whether a line reads as words, with nothing known about the rest of the file.
pub(crate) fn is_prose(line: &Line<'_>) -> bool {
    has_words(&line.text, |_| false)
}

fn is_comment(line: &Line<'_>) -> bool {
    ["# ", "//", "; ", "% ", "-- "].iter().any(|opening| line.text.trim_start().starts_with(opening))
}

/// A line of one mark over and over, such as underlines a title.
fn is_rule(line: &Line<'_>) -> bool {
    let text = line.text.trim();
    text.chars().next().is_some_and(|first| first.is_ascii_punctuation() && text.chars().all(|c| c == first))
}

/// A row of a table in which nearly all the values are single symbols.
fn is_table_row(line: &Line<'_>) -> bool {
    let values = || line.text.split([',', ';', '\t']).map(str::trim);
    values().count() > 4 && values().filter(|value| value.chars().count() == 1).count() * 4 > values().count() * 3
}

/// Takes the quotes or the closing delimiter off rows that were saved as one column of a table.
fn unwrap_column(lines: &mut [Line<'_>]) {
    for (before, after) in [("", ","), ("", ";"), ("\"", "\"")] {
        let inner = |line: &Line<'_>| {
            let inner = line.text.strip_prefix(before)?.strip_suffix(after)?;
            (inner.len() > 1 && !inner.contains(['"', ',', ';']) || inner.starts_with('"') && !inner.contains(after))
                .then(|| inner.to_owned())
        };
        if let Some(texts) = lines.iter().map(inner).collect::<Option<Vec<_>>>() {
            for (line, text) in lines.iter_mut().zip(texts) {
                (line.text, line.indent) = (text.into(), line.indent + before.len());
            }
        }
    }
}

/// The lines that are left when the prose above, below and between them is taken away.
pub(crate) fn body<'a>(mut lines: Vec<Line<'a>>, notes: &mut Vec<Message>) -> Result<Vec<Line<'a>>> {
    // Letters count as this file's own only by the rows that look least like words.
    let is_wordy =
        |line: &&Line<'_>| line.text.contains(' ') && line.text.contains(char::is_lowercase) && is_prose(line);
    let sample: Vec<_> = lines.iter().filter(|line| !line.is_blank()).take(SAMPLE).collect();
    let mut rows_with = BTreeMap::<char, usize>::new();
    for line in sample.iter().filter(|line| !is_wordy(line)) {
        let symbols: std::collections::BTreeSet<_> = line.text.chars().take(SAMPLE).collect();
        symbols.into_iter().for_each(|symbol| *rows_with.entry(symbol).or_default() += 1);
    }
    let is_common = |c: char| rows_with.get(&c).is_some_and(|&rows| rows > 1 && rows * 3 > sample.len());
    let usual_width = sample[sample.len() / 2].width();
    let is_text = |line: &Line<'_>| {
        let looks_like_a_row = || {
            line.width() == usual_width
                && line.text.chars().filter(|&c| c != ' ' && !c.is_alphabetic() && is_common(c)).count() * 2
                    > usual_width
        };
        // Excel may name its delimiter on a line of its own.
        let is_hint = line.text.len() <= 5 && line.text.starts_with("sep=");
        is_hint
            || line.text.trim_start().starts_with("//")
            || has_words(&line.text, is_common) && !looks_like_a_row() && !is_table_row(line)
    };
    let mut prose: Vec<_> = lines.iter().map(is_text).collect();

    let heading = (0..lines.len()).take_while(|&i| prose[i] || lines[i].is_blank() || is_rule(&lines[i])).count();
    let mut first = prose[..heading].iter().rposition(|&is| is).map_or(0, |last| last + 1);
    let closes_heading = |i: usize| {
        let stands_apart =
            lines.get(i + 1).is_some_and(Line::is_blank) && lines.get(i + 3).is_some_and(|line| !line.is_blank());
        is_rule(&lines[i])
            && (stands_apart
                || lines[i].text.trim() == "#"
                || lines[i].text.trim().starts_with(|c| matches!(c, '=' | '-') && !is_common(c)))
    };
    while first > 0 && first < lines.len() && closes_heading(first) {
        first += 1;
    }
    let last_row = (first..lines.len()).rfind(|&i| !prose[i] && !lines[i].is_blank()).unwrap_or(0);
    let end = (first + 1..lines.len())
        .find(|&i| prose[i] && (i > last_row || lines[i - 1].is_blank() && !is_comment(&lines[i])))
        .unwrap_or(lines.len());
    for (i, line) in lines.iter().enumerate() {
        prose[i] = i < first || i >= end || prose[i] && is_comment(line);
    }

    let skipped: Vec<_> = lines
        .iter()
        .zip(&prose)
        .filter(|(line, is)| **is && !line.is_blank())
        .map(|(line, _)| line.number.to_string())
        .collect();
    let place = lines[0].place(0);
    let mut is_skipped = prose.iter();
    lines.retain(|_| is_skipped.next() == Some(&false));
    while lines.pop_if(|line| line.is_blank()).is_some() {}
    lines.drain(..lines.iter().take_while(|line| line.is_blank()).count());
    match &skipped[..] {
        _ if lines.is_empty() => {
            return Err(Error::input("this is text with no maze or board in it")
                .advice("draw walls with '#'")
                .hint("from", "name the format")
                .at(place.line, place.column));
        }
        [] => {}
        [line] => notes.push(Message::new(format!("line {line} is not part of the maze"))),
        [first, .., last] if skipped.len() > 4 => {
            notes.push(Message::new(format!("{} lines from {first} to {last} are not part of the maze", skipped.len())))
        }
        _ => notes.push(Message::new(format!("lines {} are not part of the maze", skipped.join(", ")))),
    }
    // Some editors put a blank line after every row.
    if lines.len() > 2 && lines.iter().skip(1).step_by(2).all(|line| line.is_blank() && line.padding < usual_width) {
        let mut keep = [true, false].into_iter().cycle();
        lines.retain(|_| keep.next() == Some(true));
    }
    unwrap_column(&mut lines);
    Ok(lines)
}
