//! The lines under a maze: its rule, and any questions that are too long for their cells.

use crate::puzzle::notation::Notation;

/// The type is this share of the drawing's width, and its lines are so many ems apart.
const SIZE: f64 = 0.0245;
pub(crate) const LEADING: f64 = 1.4;
/// A line has no more letters than usually fit. One that does not is set smaller.
const LETTERS: usize = 70;

pub(crate) fn size_for(width: f64) -> f64 {
    SIZE * width
}

/// Wrapped between words. `of_links` explains any stairs or seams, and `has_rule` off leaves only the questions.
pub(crate) fn lines_of(notation: Option<&Notation>, of_links: Option<String>, has_rule: bool) -> Vec<String> {
    let rules = notation.map(|own| &own.instruction).into_iter().chain(&of_links).filter(|_| has_rule);
    let (questions, mut lines) =
        (notation.iter().flat_map(|own| &own.legend).map(|(_, line)| line), Vec::<String>::new());
    for text in rules.chain(questions) {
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
