//! The fixed words of a book, which can be replaced for other languages.

use std::{collections::HashMap, fmt::Display};

use crate::base::names::named_enum;

named_enum! {
    /// A fixed word of a book.
    pub enum Word as "word" {
        /// "Maze", before the number of a puzzle.
        Maze = "maze",
        /// "Level", before its difficulty.
        Level = "level",
        /// "Start", at the entrance.
        Start = "start",
        /// "Finish", at the goal.
        Goal = "goal",
        /// "Answers", over the answer key.
        Answers = "answers",
        /// "page", before the page that an answer belongs to.
        Page = "page",
        /// "Name", on a worksheet.
        Name = "name",
        /// "Date", on a worksheet.
        Date = "date",
        /// "Notes", over the pages that bring a KDP book up to its least length.
        Notes = "notes",
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Words(pub HashMap<Word, String>);

impl Words {
    pub fn get(&self, word: Word) -> &str {
        let english = match word {
            Word::Maze => "Maze",
            Word::Level => "Level",
            Word::Start => "Start",
            Word::Goal => "Finish",
            Word::Answers => "Answers",
            Word::Page => "page",
            Word::Name => "Name",
            Word::Date => "Date",
            Word::Notes => "Notes",
        };
        self.0.get(&word).map_or(english, String::as_str)
    }

    /// The word with a number after it, or in place of its `{}`.
    pub fn numbered(&self, word: Word, number: impl Display) -> String {
        match self.get(word).split_once("{}") {
            Some((before, after)) => format!("{before}{number}{after}"),
            None => format!("{} {number}", self.get(word)).trim().into(),
        }
    }
}
