//! The lines under a puzzle: its rule, and any questions that are too long for their cells.

use crate::puzzle::notation::Notation;

/// The type is this share of the drawing's width, and its lines are so many ems apart.
const SIZE: f64 = 0.0245;
pub(crate) const LEADING: f64 = 1.4;
/// A line has no more letters than usually fit. One that does not is set smaller.
const LETTERS: usize = 70;

pub(crate) fn size_for(width: f64) -> f64 {
    SIZE * width
}

/// Wrapped between words. `has_rule` off leaves only the questions.
pub(crate) fn lines_of(notation: &Notation, has_rule: bool) -> Vec<String> {
    let (texts, mut lines) = (notation.legend.iter().map(|(_, line)| line), Vec::<String>::new());
    for text in has_rule.then_some(&notation.instruction).into_iter().chain(texts) {
        lines.push(String::new());
        for word in text.split_inclusive(' ') {
            match lines.last_mut().filter(|line| line.chars().count() + word.trim_end().chars().count() <= LETTERS) {
                Some(line) => line.push_str(word),
                None => lines.push(word.into()),
            }
        }
    }
    lines
}
