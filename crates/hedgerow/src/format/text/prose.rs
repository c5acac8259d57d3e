//! Telling titles, comments and legends from the rows of a maze.
//!
//! Prose is known by its words. A row with a slip of the finger in it must not pass for prose, or
//! it would vanish quietly, so letters that mazes use or that this file uses often do not count.

use std::collections::{BTreeMap, BTreeSet};

use super::{Line, margins};
use crate::base::{error::Result, hint::Message, memory};

/// How much of a file is looked at to learn its symbols: lines, and characters of each.
const SAMPLE: usize = 400;

/// A word is judged by this many of its letters.
const LONGEST_WORD: usize = 40;
/// A symbol is the file's own when it is in more than this share of the rows.
const COMMON_SHARE: f64 = 1.0 / 3.0;
/// A line with at least this many values, of which more than this share are single symbols, is a row of a table.
const LEAST_TABLE_VALUES: usize = 5;
const SINGLE_SYMBOL_SHARE: f64 = 0.75;
/// One blank line between two rows is a row itself. It takes two to make a pattern.
const LEAST_DOUBLE_SPACED: usize = 5;
/// A note lists no more line numbers than this.
const MOST_LISTED: usize = 4;
/// Words that are the value of a tile.
const VALUE_WORDS: [&str; 7] = ["true", "false", "inf", "infinity", "nan", "null", "none"];

/// Whether mazes, boards or hex digits use a letter.
fn is_symbol(letter: char) -> bool {
    "ABCDEFGOPSTVX".contains(letter.to_ascii_uppercase())
}

fn has_words(text: &str, is_common: impl Fn(char) -> bool) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|run| is_word(run, &is_common))
}

/// Whether a run of letters is a word: it has two letters that no maze uses, or is written like a
/// word and has one, or begins with a capital as a title does.
fn is_word(run: &str, is_common: impl Fn(char) -> bool) -> bool {
    if run.len() < 2 || VALUE_WORDS.iter().any(|value| run.eq_ignore_ascii_case(value)) {
        return false;
    }
    let mut letters: Vec<_> = run.chars().take(LONGEST_WORD).collect();
    let goes_on_in_lower_case = letters[1..].iter().all(|c| c.is_lowercase());
    let is_capitalised = letters[0].is_uppercase();
    letters.sort_unstable();
    letters.dedup();
    let strange = letters.iter().filter(|&&c| !is_symbol(c) && !is_common(c)).count();
    if strange > 1 {
        return true;
    }
    let is_written_as_a_word = goes_on_in_lower_case && letters.len() > 2;
    is_written_as_a_word && (strange == 1 || is_capitalised && !is_common(letters[1]))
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
    let (count, single) = (values().count(), values().filter(|value| value.chars().count() == 1).count());
    count >= LEAST_TABLE_VALUES && single as f64 > SINGLE_SYMBOL_SHARE * count as f64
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

/// What the rows of a file are like.
struct LineProfile {
    common: BTreeSet<char>,
    usual_width: usize,
}

impl LineProfile {
    fn of(lines: &[Line<'_>]) -> Self {
        let sample: Vec<_> = lines.iter().filter(|line| !line.is_blank()).take(SAMPLE).collect();
        // Letters count as this file's own only by the rows that look least like words.
        let is_sentence =
            |line: &Line<'_>| line.text.contains(' ') && line.text.contains(char::is_lowercase) && is_prose(line);
        let mut rows_with = BTreeMap::<char, usize>::new();
        for line in sample.iter().filter(|line| !is_sentence(line)) {
            for symbol in line.text.chars().take(SAMPLE).collect::<BTreeSet<_>>() {
                *rows_with.entry(symbol).or_default() += 1;
            }
        }
        rows_with.retain(|_, &mut rows| rows > 1 && rows as f64 > COMMON_SHARE * sample.len() as f64);
        Self { common: rows_with.into_keys().collect(), usual_width: sample[sample.len() / 2].width() }
    }

    /// Whether a line is as wide as the rows, and mostly of their marks.
    fn fits(&self, line: &Line<'_>) -> bool {
        let is_mark = |c: &char| *c != ' ' && !c.is_alphabetic() && self.common.contains(c);
        line.width() == self.usual_width && line.text.chars().filter(is_mark).count() * 2 > self.usual_width
    }

    /// Whether a line has only the letters of a board, in either case. With `A` and `B` those spell
    /// some words, so then it must be as wide as the rows too.
    fn is_board_row(&self, line: &Line<'_>) -> bool {
        let letters = if line.width() == self.usual_width { "TSXOVAB" } else { "TSXOV" };
        line.text.chars().all(|c| !c.is_alphabetic() || letters.contains(c.to_ascii_uppercase()))
    }

    fn is_text(&self, line: &Line<'_>) -> bool {
        // Excel may name its delimiter on a line of its own.
        let names_delimiter = line.text.strip_prefix("sep=").is_some_and(|rest| rest.len() <= 1);
        if names_delimiter || line.text.trim_start().starts_with("//") {
            return true;
        }
        has_words(&line.text, |c| self.common.contains(&c))
            && !self.fits(line)
            && !is_table_row(line)
            && !self.is_board_row(line)
    }

    /// Whether line `i`, just after some prose, underlines it and is not the top wall.
    fn underlines(&self, lines: &[Line<'_>], i: usize) -> bool {
        let text = lines[i].text.trim();
        let stands_apart =
            lines.get(i + 1).is_some_and(Line::is_blank) && lines.get(i + 3).is_some_and(|line| !line.is_blank());
        let is_underline = text == "#" || text.starts_with(|c| matches!(c, '=' | '-') && !self.common.contains(&c));
        is_rule(&lines[i]) && (stands_apart || is_underline)
    }

    /// Whether each line is left out: all of the heading and the trailer, and comments between.
    fn left_out(&self, lines: &[Line<'_>]) -> Vec<bool> {
        let is_text: Vec<_> = lines.iter().map(|line| self.is_text(line)).collect();
        let before_rows = (0..lines.len())
            .take_while(|&i| {
                is_text[i] || lines[i].is_blank() || is_rule(&lines[i]) && (i == 0 || !self.fits(&lines[i]))
            })
            .count();
        let mut first = is_text[..before_rows].iter().rposition(|&is| is).map_or(0, |last| last + 1);
        while first > 0 && first < lines.len() && self.underlines(lines, first) {
            first += 1;
        }
        let last_row = (first..lines.len()).rfind(|&i| !is_text[i] && !lines[i].is_blank()).unwrap_or(0);
        let begins_trailer =
            |&i: &usize| is_text[i] && (i > last_row || lines[i - 1].is_blank() && !is_comment(&lines[i]));
        let end = (first + 1..lines.len()).find(begins_trailer).unwrap_or(lines.len());
        (0..lines.len()).map(|i| i < first || i >= end || is_text[i] && is_comment(&lines[i])).collect()
    }

    /// Some editors put a blank line after every row.
    fn is_double_spaced(&self, lines: &[Line<'_>]) -> bool {
        lines.len() >= LEAST_DOUBLE_SPACED
            && lines.iter().skip(1).step_by(2).all(|line| line.is_blank() && line.padding < self.usual_width)
    }
}

fn skipped_note(numbers: &[usize]) -> Option<String> {
    let listed: Vec<_> = numbers.iter().take(MOST_LISTED).map(usize::to_string).collect();
    match numbers {
        [] => None,
        [line] => Some(format!("line {line} is not part of the maze")),
        [first, .., last] if numbers.len() > MOST_LISTED => {
            Some(format!("{} lines from {first} to {last} are not part of the maze", numbers.len()))
        }
        _ => Some(format!("lines {} are not part of the maze", listed.join(", "))),
    }
}

/// The lines that are left when the prose above, below and between them is taken away.
pub(crate) fn body<'a>(mut lines: Vec<Line<'a>>, notes: &mut Vec<Message>) -> Result<Vec<Line<'a>>> {
    let common = LineProfile::of(&lines).common;
    margins::strip(&mut lines, |text| has_words(text, |c| common.contains(&c)))?;
    let (profile, place) = (LineProfile::of(&lines), lines[0].place(0));
    let (left_out, mut rows, mut skipped) = (profile.left_out(&lines), Vec::new(), Vec::new());
    for (line, is_left_out) in lines.into_iter().zip(left_out) {
        if is_left_out && !line.is_blank() {
            skipped.push(line.number);
        } else if !is_left_out && (!line.is_blank() || !rows.is_empty()) {
            memory::push(&mut rows, line)?;
        }
    }
    while rows.pop_if(|line| line.is_blank()).is_some() {}
    if rows.is_empty() {
        let error = place.error("this is text with no maze or board in it");
        return Err(error.advice("draw walls with '#'").hint("from", "name the format"));
    }
    notes.extend(skipped_note(&skipped).map(Message::new));
    if profile.is_double_spaced(&rows) {
        notes.push(Message::new("the blank line after each row is no row of its own"));
        rows = rows.into_iter().step_by(2).collect();
    }
    unwrap_column(&mut rows);
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(text: &str) -> String {
        let rows = body(crate::format::text::lines(text).unwrap(), &mut Vec::new()).unwrap();
        rows.iter().map(|row| &*row.text).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn words_are_told_from_runs_of_symbols() {
        for word in ["maze", "Level", "KEY", "Stage"] {
            assert!(is_word(word, |_| false), "{word}");
        }
        for run in ["XXOX", "SxxG", "true", "xqx", "T"] {
            assert!(!is_word(run, |_| false), "{run}");
        }
        assert!(!is_word("WWLW", |c| "WL".contains(c)));
    }

    #[test]
    fn headings_comments_and_trailers_go() {
        assert_eq!(kept("My maze\n=======\n###\n# made by hand\n#.#\n###\n\nLegend\n# wall"), "###/#.#/###");
    }

    #[test]
    fn a_top_wall_is_no_underline_and_a_slip_is_no_comment() {
        assert_eq!(kept("My maze\n######\n#oops#\n######"), "######/#oops#/######");
    }

    #[test]
    fn double_spacing_goes() {
        assert_eq!(kept("###\n\n# #\n\n###"), "###/# #/###");
    }
}
