//! Text as people save it, made plain once for every dialect: line ends, code fences,
//! titles, tabs and indentation.

pub(crate) mod decode;
#[cfg(feature = "encodings")]
pub(crate) mod dos;
mod margins;
pub(crate) mod plain;
pub(crate) mod prose;

use std::borrow::Cow;

use crate::base::{
    error::{Error, Place, Result},
    memory,
};

pub(crate) fn empty() -> Error {
    Error::input("the input is empty; give one that holds a maze or a board")
}

/// A line without its trailing white space.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    pub text: Cow<'a, str>,
    pub number: usize,
    /// The characters that were taken off its start.
    pub indent: usize,
    /// The spaces and tabs that were taken off its end.
    pub padding: usize,
}

impl Line<'_> {
    /// The place of the character at `index`, from 0.
    pub fn place(&self, index: usize) -> Place {
        Place { line: self.number, column: self.indent + index + 1 }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    fn leading(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// Takes off up to `count` leading spaces.
    pub fn unindent(&mut self, count: usize) {
        let count = count.min(self.leading());
        self.indent += count;
        match &mut self.text {
            Cow::Borrowed(text) => *text = &text[count..],
            Cow::Owned(text) => drop(text.drain(..count)),
        }
    }

    /// The whole numbers in the line, whatever stands between them. `1.0` is 1. `None` if one is
    /// a fraction, negative or too large.
    pub fn numbers(&self) -> Option<Vec<u32>> {
        let words = self.text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '-'));
        let parse = |word: &str| {
            let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
            whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
        };
        words.filter(|word| word.contains(|c: char| c.is_ascii_digit())).map(parse).collect()
    }
}

/// What lies in the first Markdown code fence, on the same lines as before; or else all of `text`.
pub(crate) fn unfenced(text: &str) -> Cow<'_, str> {
    let starts_line =
        |at: usize| text[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
    let mut fences = text.match_indices("```").map(|(at, _)| at).filter(|&at| starts_line(at));
    let Some(opening) = fences.next() else { return text.into() };
    let start = text[opening..].find('\n').map_or(text.len(), |length| opening + length);
    let end = fences.next().unwrap_or(text.len());
    ("\n".repeat(text[..start].matches('\n').count()) + &text[start..end]).into()
}

/// The lines of `text` from the first to the last that is not blank.
pub(crate) fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    let all = text.trim_end_matches(['\n', '\t']).split('\n').enumerate().map(|(i, line)| {
        let text = line.trim_end();
        Line {
            text: text.into(),
            number: i + 1,
            indent: 0,
            padding: line[text.len()..].bytes().filter(|byte| matches!(byte, b' ' | b'\t')).count(),
        }
    });
    let mut lines = memory::collect(all.skip_while(Line::is_blank))?;
    while lines.pop_if(|line| line.is_blank()).is_some() {}
    if lines.is_empty() { Err(empty()) } else { Ok(lines) }
}

fn expanded(text: &str, stop: usize) -> String {
    let (mut wide, mut column) = (String::new(), 0);
    for c in text.chars() {
        let count = if c == '\t' { stop - column % stop } else { 1 };
        wide.extend(std::iter::repeat_n(if c == '\t' { ' ' } else { c }, count));
        column += count;
    }
    wide
}

/// Lines up the columns of a picture in text: expands tabs, and takes off the indentation.
pub(crate) fn align(lines: &mut [Line<'_>]) {
    if lines.iter().any(|line| line.text.contains('\t')) {
        // The right tab stop is the one that leaves the rows most alike in width.
        let raggedness = |&stop: &usize| {
            let mut widths: Vec<_> = lines.iter().map(|line| expanded(&line.text, stop).chars().count()).collect();
            widths.sort_unstable();
            widths.iter().map(|width| width.abs_diff(widths[widths.len() / 2])).sum::<usize>()
        };
        let stop = [8, 4, 2, 1].into_iter().min_by_key(raggedness).unwrap_or(8);
        lines.iter_mut().for_each(|line| line.text = expanded(&line.text, stop).into());
    }
    let filled = || lines.iter().filter(|line| !line.is_blank());
    let common = filled().map(Line::leading).min().unwrap_or(0);
    // Rows that are all as long as each other line up, however unevenly they were indented.
    let length = |line: &Line<'_>| line.width() - line.leading();
    let is_uneven = filled().any(|line| line.leading() != common);
    let is_block = is_uneven && filled().count() > 3 && filled().all(|line| length(line) == length(&lines[0]));
    lines.iter_mut().for_each(|line| line.unindent(if is_block { usize::MAX } else { common }));
}
