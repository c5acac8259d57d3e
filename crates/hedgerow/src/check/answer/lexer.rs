//! The words, numbers, positions and marks of a reply, one at a time and without a copy of it.

use super::words::{self, is_in};
use crate::model::side::Side;

const ARROWS: [(&str, &str, Side); 4] = [
    ("↑⬆⇑", "uparrow", Side::North),
    ("→➡⇒⟶➔➜", "rightarrow longrightarrow", Side::East),
    ("↓⬇⇓", "downarrow", Side::South),
    ("←⬅⇐", "leftarrow", Side::West),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lexeme<'a> {
    /// With any hyphens that join it to others.
    Word(&'a str),
    Number(i64),
    /// A number that is not whole, or is too large.
    Fraction,
    /// Two numbers as they were written, or as x and y if they were named.
    Pair {
        numbers: [i64; 2],
        is_named: bool,
    },
    Triple,
    Arrow(Side),
    Mark(char),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// Where the last lexeme began, and where it ended.
    pub start: usize,
    pub end: usize,
}

/// A number at the start of `text`, unless it is not whole, and what follows it.
fn number(text: &str) -> Option<(Option<i64>, &str)> {
    let after_digits = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = Some(after_digits(unsigned)).filter(|rest| rest.len() < unsigned.len())?;
    let whole = text[..text.len() - rest.len()].parse().ok();
    Some(match rest.strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        Some(decimals) => {
            let is_zero = !decimals.trim_start_matches('0').starts_with(|c: char| c.is_ascii_digit());
            (whole.filter(|_| is_zero), after_digits(decimals))
        }
        None => (whole, rest),
    })
}

/// A position such as `x=1, y=2` or `row 2, column 1` at the start of `text`, and what follows it.
fn named_pair(text: &str) -> Option<([i64; 2], &str)> {
    fn part(text: &str) -> Option<(bool, i64, &str)> {
        let is_filling = |c: char| matches!(c, ' ' | '"' | '\'' | ':' | '=' | ',');
        let text = text.trim_start_matches(is_filling);
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = Some(&text[..text.len() - rest.len()])
            .filter(|name| name.len() <= 6 && is_in("x y row col column", name))?;
        let (value, rest) = number(rest.trim_start_matches(is_filling))?;
        Some((is_in("y row", name), value?, rest))
    }
    let (is_row, first, rest) = part(text)?;
    let (_, second, rest) = part(rest).filter(|second| second.0 != is_row)?;
    Some((if is_row { [second, first] } else { [first, second] }, rest))
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, start: 0, end: 0 }
    }

    pub fn peek(&self) -> Option<Lexeme<'a>> {
        self.clone().next()
    }

    /// Whether no space is before the last lexeme.
    pub fn is_glued(&self) -> bool {
        self.text[..self.start].ends_with(|c: char| !c.is_whitespace())
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// Outside brackets, a space after the comma may as well part two counts.
    fn numbers(&self, rest: &'a str) -> Option<(Lexeme<'a>, &'a str)> {
        let before = &self.text[..self.start];
        // In `0,0-0,1` the hyphen is no minus.
        if rest.starts_with('-') && before.ends_with(|c: char| !c.is_whitespace() && !"([,".contains(c)) {
            return None;
        }
        let (Some(first), rest) = number(rest)? else { return Some((Lexeme::Fraction, number(rest)?.1)) };
        let is_bracketed = before.trim_end_matches(' ').ends_with(['(', '[']);
        let spaced = |text: &'a str| if is_bracketed { text.trim_start_matches(' ') } else { text };
        let another = |text: &'a str| number(spaced(spaced(text).strip_prefix(',')?));
        Some(match another(rest) {
            Some((Some(second), rest)) => match another(rest) {
                Some((_, rest)) if is_bracketed && spaced(rest).starts_with([')', ']']) => (Lexeme::Triple, rest),
                _ => (Lexeme::Pair { numbers: [first, second], is_named: false }, rest),
            },
            _ => (Lexeme::Number(first), rest),
        })
    }

    fn word(rest: &'a str) -> (Lexeme<'a>, &'a str) {
        if let Some((numbers, rest)) = named_pair(rest) {
            return (Lexeme::Pair { numbers, is_named: true }, rest);
        }
        let mut after = rest.trim_start_matches(char::is_alphabetic);
        while let Some(more) =
            after.strip_prefix(['-', '_', '\'', '’']).filter(|more| more.starts_with(char::is_alphabetic))
        {
            after = more.trim_start_matches(char::is_alphabetic);
        }
        let word = &rest[..rest.len() - after.len()];
        (words::number(word).map_or(Lexeme::Word(word), Lexeme::Number), after)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let rest = self.rest().trim_start();
        self.start = self.text.len() - rest.len();
        let first = rest.chars().next()?;
        let later = &rest[first.len_utf8()..];
        let (lexeme, rest) = if first.is_alphabetic() {
            Self::word(rest)
        } else if first == '\\' {
            // Of LaTeX only arrows matter. Its `\right` is a bracket.
            let after = later.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let arrow = ARROWS.iter().find(|arrow| is_in(arrow.1, &later[..later.len() - after.len()]));
            (arrow.map_or(Lexeme::Mark(first), |arrow| Lexeme::Arrow(arrow.2)), after)
        } else if let Some(arrow) = ARROWS.iter().find(|arrow| !first.is_ascii() && arrow.0.contains(first)) {
            (Lexeme::Arrow(arrow.2), later)
        } else {
            self.numbers(rest).unwrap_or((Lexeme::Mark(first), later))
        };
        self.end = self.text.len() - rest.len();
        Some(lexeme)
    }
}
