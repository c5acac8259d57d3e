//! The letters with which text files mark the ends, in any dialect.

use std::collections::BTreeMap;

use super::context::{Purpose, ReadOptions};
use crate::base::{
    error::{Place, Result},
    memory,
    pos::Pos,
};

/// A symbol that occurs more often than this is no mark of the ends.
pub(crate) const MOST_OF_AN_END: usize = 2;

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
    /// Symbols with no known meaning. One that is rare may be an end.
    pub strangers: Vec<Mark>,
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
        let lacks_start = self.starts.is_empty() && options.start.is_none();
        let lacks_goal = self.goals.is_empty() && options.goal.is_none();
        if (lacks_start || lacks_goal) && matches!(options.purpose, Purpose::Solve | Purpose::Unseen) {
            self.check_strangers()?;
        }
        Ok((self.starts.first().map(|mark| mark.pos), self.goals.iter().map(|mark| mark.pos).collect()))
    }

    /// Refuses to let ends be guessed while a mark that may be one is passed over.
    fn check_strangers(&self) -> Result<()> {
        /// A message lists no more marks than this.
        const MOST_LISTED: usize = 6;
        let mut counts = BTreeMap::<char, usize>::new();
        self.strangers.iter().for_each(|mark| *counts.entry(mark.symbol).or_default() += 1);
        let rare: Vec<_> = self.strangers.iter().filter(|mark| counts[&mark.symbol] <= MOST_OF_AN_END).collect();
        let Some(first) = rare.first() else { return Ok(()) };
        let listed: Vec<_> =
            rare.iter().take(MOST_LISTED).map(|mark| format!("'{}' at {}", mark.symbol, mark.pos)).collect();
        Err(first
            .place
            .error(format!("an end is not marked with a known letter, and may be {}", listed.join(" or ")))
            .advice("write S and G")
            .hint("start", "give the start")
            .hint("goal", "give the goal"))
    }
}
