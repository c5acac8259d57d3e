//! The questions at the forks of a lesson: arithmetic of some kind, or a teacher's own.

use std::{fmt, str::FromStr};

use super::quiz_table::{self, has_digits};
use crate::{
    base::{
        error::{Error, Result, quoted},
        rng::Rng,
    },
    model::rule::check_built_in,
};

/// A times table goes up to so many times.
const TIMES: u32 = 10;
/// The highest number that a kind of sums may name.
const HIGHEST: u32 = 1000;
/// The tries to find a sum that has not been asked yet.
const TRIES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    Plus,
    Minus,
    Times,
    Divide,
}

/// Each operation, with the word that a recipe has for it and then what else stands for it.
const OPERATIONS: [(Operation, &[&str]); 4] = [
    (Operation::Plus, &["plus", "+", "add", "addition"]),
    (Operation::Minus, &["minus", "-", "−", "subtract", "subtraction"]),
    (Operation::Times, &["times", "x", "×", "*", "·", "multiply", "multiplication"]),
    (Operation::Divide, &["divide", "/", "÷", ":", "division"]),
];

/// A question with its answer, and perhaps wrong ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Asked {
    pub text: String,
    pub answer: String,
    pub wrong: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Syllabus {
    /// Sums and differences up to the number, or all the tables up to it.
    UpTo(Vec<Operation>, u32),
    Tables(Vec<Operation>, Vec<u32>),
    Own(Vec<Asked>),
}

/// What a lesson asks at its forks. It parses from a kind of arithmetic, such as `+ to 20`, `+ - to 100`, `x 7`,
/// `x 2,5,10`, `x to 12` or `÷ 4`. Or it parses from lines that each have a question, its answer and perhaps wrong
/// answers, parted by commas, semicolons or tabs, or as in `3 + 4 = 7`.
///
/// ```
/// use hedgerow::Sums;
///
/// assert_eq!("7 times table".parse::<Sums>()?, "x 7".parse()?);
/// assert!("Capital of France?,Paris\nCapital of Peru?,Lima\n".parse::<Sums>().is_ok());
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sums(Syllabus);

impl Default for Sums {
    fn default() -> Self {
        Self(Syllabus::UpTo(vec![Operation::Plus], 20))
    }
}

/// The words, the numbers and the single signs of a text. A hyphen after a word only joins.
fn tokens(text: &str) -> Vec<String> {
    let characters: Vec<_> = text.to_lowercase().chars().collect();
    let is_run = |one: &char, other: &char| {
        one.is_alphabetic() && (other.is_alphabetic() || *other == '-')
            || one.is_ascii_digit() && other.is_ascii_digit()
    };
    let runs = characters.chunk_by(is_run).map(String::from_iter);
    let trimmed = runs.map(|run| if run.len() > 1 { run.trim_end_matches('-').to_owned() } else { run });
    trimmed.filter(|run| !["", ",", "and", "by", "up", "the", "table", "tables"].contains(&run.trim())).collect()
}

fn arithmetic(text: &str) -> Option<Syllabus> {
    let (mut operations, mut numbers, mut is_up_to) = (Vec::new(), Vec::new(), false);
    for token in tokens(text) {
        match OPERATIONS.iter().find(|(_, names)| names.contains(&&*token)) {
            Some(&(operation, _)) => operations.push(operation),
            None if ["to", "within"].contains(&&*token) => is_up_to = true,
            None => numbers.push(token.parse().ok().filter(|number| (1..=HIGHEST).contains(number))?),
        }
    }
    let is_of_tables = operations.iter().all(|own| matches!(own, Operation::Times | Operation::Divide));
    match numbers[..] {
        _ if operations.is_empty() => None,
        [most] if is_up_to && most >= 3 => Some(Syllabus::UpTo(operations, most)),
        [_, ..] if is_of_tables && !is_up_to => Some(Syllabus::Tables(operations, numbers)),
        _ => None,
    }
}

impl FromStr for Sums {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        check_built_in()?;
        if text.contains(['\n', '\r', '\t']) {
            return Self::of_table(text);
        }
        arithmetic(text).map(Self).ok_or_else(|| {
            Error::usage(format!(
                "{} is no kind of sums and no file; write it like \"+ to 20\", \"+ - to 100\", \"x 7\" or \"÷ to 10\"",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Sums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            |own: &[Operation]| own.iter().map(|&own| OPERATIONS[own as usize].1[0]).collect::<Vec<_>>().join("-");
        match &self.0 {
            Syllabus::UpTo(operations, most) => write!(f, "{}-to-{most}", words(operations)),
            Syllabus::Tables(operations, tables) => {
                write!(f, "{}-{}", words(operations), tables.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
            }
            // With a heading, the first question is never taken for one.
            Syllabus::Own(all) => writeln!(f, "Question\tAnswer").and_then(|()| {
                all.iter().try_for_each(|Asked { text, answer, wrong }| {
                    let cells = [text, answer].into_iter().chain(wrong).map(|cell| quiz_table::cell(cell));
                    writeln!(f, "{}", cells.collect::<Vec<_>>().join("\t"))
                })
            }),
        }
    }
}

/// Slips near a whole number: by one or two, by a ten, and by each of `steps`.
fn slips(answer: i64, steps: &[i64]) -> Vec<String> {
    const TEN: i64 = 10;
    let gaps = [1, 2].into_iter().chain((answer.abs() > 2 * TEN).then_some(TEN)).chain(steps.iter().copied());
    let mut near: Vec<_> =
        gaps.flat_map(|gap| [answer - gap, answer + gap]).filter(|&own| own > 0 || answer <= 0).collect();
    near.retain(|&own| own >= 0 || answer < 0);
    near.sort_unstable();
    near.dedup();
    near.iter().map(i64::to_string).collect()
}

/// The answer with one run of its digits a little off, as `2/4` for `3/4` or `0,76` for `0,75`. A denominator stays, so
/// that none has the answer's value.
fn slips_within(answer: &str) -> Vec<String> {
    let characters: Vec<_> = answer.chars().collect();
    let runs: Vec<_> = characters
        .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
        .map(String::from_iter)
        .collect();
    let mut wrong = Vec::new();
    for (i, run) in runs.iter().enumerate().filter(|&(i, _)| i == 0 || !runs[i - 1].ends_with('/')) {
        let Ok(number) = run.parse::<u32>() else { continue };
        // After a point, a comma or a colon the number of digits matters.
        let width = if i > 1 && runs[i - 1].ends_with(['.', ',', ':']) { run.len() } else { 0 };
        let near = slips(number.into(), &[]).into_iter().map(|own| format!("{own:0>width$}"));
        let fitting = near.filter(|own| width == 0 || own.len() == width);
        wrong.extend(fitting.map(|own| [runs[..i].concat(), own, runs[i + 1..].concat()].concat()));
    }
    wrong
}

fn sum(operation: Operation, [one, other]: [u32; 2]) -> Asked {
    let (text, answer, steps) = match operation {
        Operation::Plus => (format!("{one} + {other}"), one + other, vec![]),
        Operation::Minus => (format!("{} − {other}", one + other), one, vec![]),
        Operation::Times => (format!("{one} × {other}"), one * other, vec![one.into(), other.into()]),
        Operation::Divide => (format!("{} ÷ {other}", one * other), one, vec![]),
    };
    Asked { text, answer: answer.to_string(), wrong: slips(answer.into(), &steps) }
}

impl Sums {
    /// A teacher's own questions, from the text of a file.
    pub(crate) fn of_table(text: &str) -> Result<Self> {
        check_built_in()?;
        let rows = quiz_table::read(text)?;
        let asked = |(_, cells): &(usize, Vec<String>)| Asked {
            text: cells[0].clone(),
            answer: cells[1].clone(),
            wrong: cells[2..].into(),
        };
        let all = Self(Syllabus::Own(rows.iter().map(asked).collect()));
        match rows.iter().find(|row| all.with_wrong_answers(&asked(row)).wrong.is_empty()) {
            Some((line, _)) => {
                Err(Error::input("this question has no wrong answer to go with it; add one after the right one")
                    .on_line(*line))
            }
            None => Ok(all),
        }
    }

    /// The number of questions, if they are a teacher's own.
    pub(crate) fn own_count(&self) -> Option<usize> {
        if let Syllabus::Own(all) = &self.0 { Some(all.len()) } else { None }
    }

    /// After those that were given come numbers near the answer, or for a word the answers to the other questions.
    fn with_wrong_answers(&self, asked: &Asked) -> Asked {
        let others = if let Syllabus::Own(all) = &self.0 { &all[..] } else { &[] };
        let mut wrong = match asked.answer.parse::<i32>() {
            _ if !asked.wrong.is_empty() => asked.wrong.clone(),
            Ok(number) => slips(number.into(), &[]),
            Err(_) if has_digits(&asked.answer) => slips_within(&asked.answer),
            Err(_) => {
                let rest = others.iter().filter(|own| own.text != asked.text).map(|own| own.answer.clone());
                let (numbers, words): (Vec<_>, Vec<_>) = rest.partition(|own| has_digits(own));
                // `½` might be another's `0.5`.
                if words.is_empty() && !asked.answer.contains(char::is_numeric) { numbers } else { words }
            }
        };
        let is_right = |own: &String| {
            others.iter().any(|other| other.text == asked.text && other.answer.to_lowercase() == own.to_lowercase())
        };
        wrong.retain(|own| !is_right(own));
        wrong.sort_unstable();
        wrong.dedup();
        Asked { wrong, ..asked.clone() }
    }

    fn one_sum(&self, rng: &mut Rng) -> Asked {
        let pick = |operations: &[Operation], rng: &mut Rng| operations[rng.index(operations.len())];
        match &self.0 {
            Syllabus::UpTo(operations, most) => match pick(operations, rng) {
                operation @ (Operation::Plus | Operation::Minus) => {
                    // Of two totals the larger is taken, or half the sums would be far too easy.
                    let total = 2 + rng.below(most - 1).max(rng.below(most - 1));
                    let one = 1 + rng.below(total - 1);
                    sum(operation, [one, total - one])
                }
                // A number past the tables that are learnt is meant as the highest product.
                operation if *most > 2 * TIMES => {
                    let other = 2 + rng.below(TIMES - 1);
                    sum(operation, [1 + rng.below(most / other), other])
                }
                operation => sum(operation, [2 + rng.below(most.max(&TIMES) - 1), 2 + rng.below(most - 1)]),
            },
            Syllabus::Tables(operations, tables) => {
                let table = tables[rng.index(tables.len())];
                sum(pick(operations, rng), [1 + rng.below(TIMES.max(table.min(TIMES + 2))), table])
            }
            Syllabus::Own(all) => self.with_wrong_answers(&all[rng.index(all.len())]),
        }
    }

    /// So many questions, each with wrong answers. None comes again while there are others, and all of a teacher's keep
    /// their order.
    pub(super) fn ask(&self, count: usize, rng: &mut Rng) -> Vec<Asked> {
        if let Syllabus::Own(all) = &self.0 {
            let mut order = Vec::from_iter(0..all.len());
            if count < all.len() {
                rng.shuffle(&mut order);
            }
            return order.iter().cycle().take(count).map(|&i| self.with_wrong_answers(&all[i])).collect();
        }
        let mut asked = Vec::<Asked>::new();
        for _ in 0..count {
            let staleness = |own: &Asked| asked.iter().rposition(|other| other.text == own.text);
            let tries: Vec<_> = (0..TRIES).map(|_| self.one_sum(rng)).collect();
            asked.extend(tries.into_iter().min_by_key(staleness));
        }
        asked
    }
}
