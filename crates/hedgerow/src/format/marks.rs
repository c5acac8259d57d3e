//! The letters with which text files mark the ends, in any dialect.

use super::context::ReadOptions;
use crate::base::{
    error::{Place, Result},
    memory,
    pos::Pos,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Goal,
}

/// The end that a letter stands for, in either case.
pub(crate) fn end_of(symbol: char) -> Option<End> {
    match symbol.to_ascii_uppercase() {
        'S' | 'A' | 'P' => Some(End::Start),
        'G' | 'E' | 'F' | 'B' => Some(End::Goal),
        _ => None,
    }
}

/// Symbols with which an old solution is drawn.
pub(crate) fn is_route(symbol: char) -> bool {
    matches!(symbol, '*' | '•' | '·' | '∙' | '●')
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub symbol: char,
    pub pos: Pos,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Marks {
    pub starts: Vec<Mark>,
    pub goals: Vec<Mark>,
}

impl Marks {
    pub fn add(&mut self, end: End, mark: Mark) -> Result<()> {
        memory::push(if end == End::Start { &mut self.starts } else { &mut self.goals }, mark)
    }

    /// The start and the goals. Marks that conflict are an error, unless the user has chosen that end.
    pub fn settle(self, options: &ReadOptions) -> Result<(Option<Pos>, Vec<Pos>)> {
        let second_start = self.starts.iter().find(|mark| mark.pos != self.starts[0].pos);
        if let (Some(mark), None) = (second_start, options.start) {
            let first = self.starts[0];
            return Err(mark
                .place
                .error(format!("'{}' marks a second start, after '{}' at {}", mark.symbol, first.symbol, first.pos))
                .advice("keep one")
                .hint("start", "give the start")
                .hint("from=board", "read it as a board of targets"));
        }
        let other_letter = self.goals.iter().find(|mark| !mark.symbol.eq_ignore_ascii_case(&self.goals[0].symbol));
        if let (Some(mark), None) = (other_letter, options.goal) {
            let message = format!("both '{}' and '{}' could mark the goal", self.goals[0].symbol, mark.symbol);
            return Err(mark.place.error(message).advice("keep one").hint("goal", "give the goal"));
        }
        Ok((self.starts.first().map(|mark| mark.pos), self.goals.iter().map(|mark| mark.pos).collect()))
    }
}
