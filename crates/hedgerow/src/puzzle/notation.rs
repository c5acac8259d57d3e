//! What is written on a puzzle, for whatever shows it: a drawing, a terminal or a game.

#![allow(missing_docs, reason = "only the fronts see this, through `ops`")]

use crate::base::order::Order;
use crate::{
    base::{language::Language, pos::Pos},
    model::{
        rule::{Label, Question, Rule, keys_of},
        subject::Subject,
    },
};

/// A longer question or answer would be too small in its cell, so all are listed under the maze.
const LONGEST_QUESTION: usize = 11;
const LONGEST_ANSWER: usize = 7;
const LONGEST_WORDS: usize = 8;

/// Whether its spaces matter. Those of a sum can be all but closed, so that a longer one fits.
pub(crate) fn has_words(text: &str) -> bool {
    text.split(' ').any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
}

/// What a text in a cell stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Label,
    Question,
    Item,
    /// With the number of its lock.
    Key(usize),
    Gate(usize),
    Number,
    /// It lies on the way to this neighbour.
    Arrow(Pos),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleToken {
    pub at: Pos,
    pub kind: TokenKind,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    pub tokens: Vec<PuzzleToken>,
    /// The questions that are only numbered in their cells, each with its place.
    pub legend: Vec<(Pos, String)>,
    /// The rule, in English.
    pub instruction: String,
}

fn letter(number: usize) -> String {
    char::from(b'A' + (number % 26) as u8).into()
}

impl PuzzleToken {
    /// For a terminal, which has no pictures. A key is a small letter, and its gate a capital.
    pub fn symbol(&self) -> String {
        match self.kind {
            TokenKind::Item => "◆".into(),
            TokenKind::Key(_) => self.text.to_lowercase(),
            TokenKind::Gate(_) => format!("#{}", self.text),
            _ if has_words(&self.text) => self.text.clone(),
            _ => self.text.replace(' ', ""),
        }
    }
}

impl Notation {
    pub fn of(subject: Subject<'_>) -> Option<Self> {
        let rule = subject.rule()?;
        let mut notation = Self {
            instruction: rule.stated(rule.kind().instructions()[Language::English as usize]),
            ..Self::default()
        };
        match rule {
            Rule::Sequence { labels, .. } => {
                labels.iter().for_each(|own| notation.add(own.at, TokenKind::Label, &own.text))
            }
            Rule::Sums { questions, labels } => notation.add_lesson(subject, questions, labels),
            Rule::Collect { items } => items.iter().for_each(|&at| notation.add(at, TokenKind::Item, "")),
            Rule::Keys { locks } => {
                for (number, key) in keys_of(locks).into_iter().enumerate() {
                    notation.add(key, TokenKind::Key(number), &letter(number));
                    let gates = locks.iter().filter(|lock| lock.key == key);
                    gates.for_each(|lock| notation.add(lock.gate, TokenKind::Gate(number), &letter(number)));
                }
            }
            Rule::Arrows { one_way } => {
                one_way.iter().for_each(|&[from, to]| notation.add(from, TokenKind::Arrow(to), ""))
            }
            Rule::Jump { numbers } => {
                for (y, row) in numbers.iter().enumerate() {
                    let all = row.iter().enumerate().map(|(x, &number)| (Pos::at(x, y), number));
                    let shown = all.filter(|(at, _)| !subject.goals().contains(at) && subject.end_at("", *at).is_ok());
                    shown.for_each(|(at, number)| notation.add(at, TokenKind::Number, &number.to_string()));
                }
            }
            Rule::NoLeftTurn | Rule::Ice => {}
        }
        Some(notation)
    }

    fn add(&mut self, at: Pos, kind: TokenKind, text: &str) {
        self.tokens.push(PuzzleToken { at, kind, text: text.into() });
    }

    /// Listed questions are numbered from the top, and their answers lettered in the same order, so neither tells the way.
    fn add_lesson(&mut self, subject: Subject<'_>, questions: &[Question], labels: &[Label]) {
        let fits =
            |text: &String, most: usize| text.chars().count() <= if has_words(text) { LONGEST_WORDS } else { most };
        let do_answers_fit = labels.iter().all(|label| fits(&label.text, LONGEST_ANSWER));
        if do_answers_fit {
            labels.iter().for_each(|label| self.add(label.at, TokenKind::Label, &label.text));
        }
        if do_answers_fit && questions.iter().all(|question| fits(&question.text, LONGEST_QUESTION)) {
            return questions.iter().for_each(|question| self.add(question.at, TokenKind::Question, &question.text));
        }
        let mut questions: Vec<_> = questions.iter().collect();
        questions.order_by_key(|question| question.at);
        let Subject::Maze(maze) = subject else { return };
        // An answer that lies between two questions belongs to the one that it is right for.
        let owner = |label: &Label| {
            let beside = questions.iter().filter(|question| maze.passages(label.at).contains(&question.at));
            beside.min_by_key(|question| question.answer != label.text).map(|question| question.at)
        };
        let owners: Vec<_> = labels.iter().map(owner).collect();
        for (number, question) in (1..).zip(&questions) {
            let mut line = format!("{number}. {}", question.text);
            let answers =
                labels.iter().zip(&owners).filter(|(_, owner)| !do_answers_fit && **owner == Some(question.at));
            for (i, (label, _)) in answers.enumerate() {
                line += &format!("    {}: {}", letter(i), label.text);
                self.add(label.at, TokenKind::Label, &letter(i));
            }
            self.add(question.at, TokenKind::Question, &format!("{number}."));
            self.legend.push((question.at, line));
        }
    }
}
