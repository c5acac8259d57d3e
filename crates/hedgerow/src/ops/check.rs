//! Judging a proposed route, or a file of them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde::Serialize;

use super::{
    caller::Caller,
    read::{Reading, tell_notes},
    settings::{
        describe::{COMMAND, Kind},
        files::InputFile,
        parse::{FromValue, ValueSlot, settings},
        value::Value,
    },
    shield::Vision,
};
use crate::{
    base::error::{Error, ErrorKind, Result, counted},
    check::{Check, reply, verdict::Verdict},
    format::{context::Purpose, document::Document},
};

settings! {
    pub struct Checking {
        /// Moves (UDLR, NESW or words), positions from the start on, or "none" for no route
        answer: Option<AnswerText> { value("TEXT"), dashes() }
        // A program loops over its answers itself.
        /// A file with an answer on each line: one for each maze of a .jsonl or .tokens file, or all for one maze
        answers: Option<InputFile> { value("FILE"), excludes(&["answer"]), only(COMMAND) }
        /// The key that holds the reply, where an answer is an object of JSON; or a path, as choices.0.text
        answer_key: Option<String> { value("NAME"), default("answer, response or the like") }
        /// Positions in answers are row,column and not x,y
        rows_first: bool {}
        /// Fail a route that is longer than it need be
        shortest: bool {}
        /// Judge a move for each tick, while the watchers go their rounds. "wait" or a full stop stays put
        timed: bool {}
        vision: Vision { needs("timed") }
    }
}

pub struct Checked {
    verdict: Verdict,
    pub passes: bool,
    /// That of its maze, if the answer gave one.
    index: Option<u64>,
    is_timed: bool,
}

impl Checking {
    /// What a file has to be read for.
    pub fn purpose(&self) -> Purpose {
        if self.timed { Purpose::Unseen } else { Purpose::Solve }
    }

    pub fn has_many_answers(&self) -> bool {
        self.answers.is_some()
    }

    /// Refuses a request with nothing to judge, before a file is read for it.
    pub fn check(&self) -> Result<()> {
        if self.answer.is_none() && self.answers.is_none() {
            return Err(Error::misuse("there is no answer to judge")
                .hint("answer", "give one")
                .hint("answers", "name a file of them"));
        }
        Ok(())
    }

    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Checked> {
        self.check()?;
        self.judged(document, self.answer.as_ref().map_or("", |answer| &answer.0), caller)
    }

    fn judged(&self, document: &Document, answer: &str, caller: &Caller<'_>) -> Result<Checked> {
        let check = self.answer_key.iter().fold(Check::new(), Check::answer_key);
        let check = check.timed(self.timed.then(|| self.vision.shield(caller)));
        let verdict = check.rows_first(self.rows_first).control(caller.control).answer(document, answer)?;
        let is_too_long = self.shortest && verdict.reached() && !verdict.shortest();
        Ok(Checked {
            passes: verdict.correct() && !is_too_long,
            verdict,
            index: index_in(answer),
            is_timed: self.timed,
        })
    }

    /// Judges each line of the answers, against the maze in the file at `path` that has its index, or else is on the same
    /// line, or is the only one.
    pub fn run_all(&self, reading: &Reading, path: &Path, caller: &Caller<'_>) -> Result<Vec<Checked>> {
        let file = self.answers.as_ref().and_then(InputFile::path).unwrap_or(Path::new(""));
        let (mut answers, mazes) =
            (Check::open_answers(file)?, reading.reader(self.purpose(), caller).open_each(path)?);
        let owners = owners(&mut answers, mazes.len(), path).map_err(|error| error.in_file(file.display()))?;
        let mut lines: Vec<_> = (0..answers.len()).collect();
        lines.sort_by_key(|&line| owners[line]);
        let (mut all, mut has_told) = (Vec::new(), false);
        for (document, own) in mazes.zip(lines.chunk_by(|&a, &b| owners[a] == owners[b])) {
            let document = document?;
            if !has_told && !document.assumptions().is_empty() {
                tell_notes(&document, caller);
                has_told = true;
            }
            for &line in own {
                let placed = |error: Error| match error.kind() {
                    ErrorKind::Input => error.on_line(line + 1).in_file(file.display()),
                    _ => error,
                };
                all.push((line, self.judged(&document, &answers[line], caller).map_err(placed)?));
            }
        }
        all.sort_by_key(|&(line, _)| line);
        Ok(all.into_iter().map(|(_, checked)| checked).collect())
    }
}

/// Keys that may number the mazes, though perhaps from 1 or in another run.
const OTHER_INDICES: [&str; 8] = ["id", "idx", "i", "doc_id", "maze_id", "maze_index", "question_id", "sample_id"];

fn index_in(line: &str) -> Option<u64> {
    number_in(line, "index")
}

fn number_in(line: &str, key: &str) -> Option<u64> {
    let index = reply::object_in(line)?.remove(key)?;
    let real = || index.as_f64().filter(|real| real.fract() == 0.0 && *real >= 0.0).map(|real| real as u64);
    index.as_u64().or_else(real).or_else(|| index.as_str()?.trim().parse().ok())
}

/// For each answer, the place of its maze among the `count` in the file at `path`. Each maze has at least one.
fn owners(answers: &mut Vec<String>, count: usize, path: &Path) -> Result<Vec<usize>> {
    let has_indices = count > 1 && answers.iter().any(|line| index_in(line).is_some());
    while answers.len() > count && answers.pop_if(|last| last.trim().is_empty()).is_some() {}
    if !has_indices {
        let is_shuffled = |key: &&str| {
            let numbers: Option<Vec<_>> = answers.iter().map(|line| number_in(line, key)).collect();
            count > 1 && numbers.is_some_and(|numbers| !numbers.is_sorted())
        };
        if let Some(key) = OTHER_INDICES.into_iter().find(is_shuffled) {
            return Err(Error::input(format!(
                "the answers are not in the order of their '{key}'; call it 'index' to match them by it, or remove it"
            )));
        }
        if answers.len() != count && (count > 1 || answers.is_empty()) {
            let (lines, mazes) = (counted(answers.len() as u64, "line"), counted(count as u64, "maze"));
            return Err(Error::input(format!("it has {lines} for {mazes}; give a line for each, even if it is empty")));
        }
        return Ok((0..answers.len()).map(|line| line.min(count - 1)).collect());
    }
    let mazes = Check::open_answers(path)?;
    let indices: Vec<_> = (0..)
        .zip(mazes.iter().filter(|line| !line.trim().is_empty()))
        .map(|(place, line)| index_in(line).unwrap_or(place))
        .collect();
    let places: BTreeMap<_, _> = indices.iter().copied().zip(0..).collect();
    if places.len() < count {
        return Err(Error::input("two mazes have one index, so the answers cannot be matched; number the mazes apart"));
    }
    let owner = |(line, answer): (usize, &String)| {
        let why = match index_in(answer).map(|index| (index, places.get(&index))) {
            Some((_, Some(&place))) => return Ok(Some(place)),
            Some((index, None)) => format!("no maze has the index {index}; correct it, or give the file that it is in"),
            None if answer.trim().is_empty() => return Ok(None),
            None => "this answer has no index, and others have; give each one".into(),
        };
        Err(Error::input(why).on_line(line + 1))
    };
    let named = answers.iter().enumerate().map(owner).collect::<Result<Vec<_>>>()?;
    // An empty line is the answer to a maze that has no other.
    let answered: BTreeSet<_> = named.iter().flatten().collect();
    let mut unanswered = (0..count).filter(|place| !answered.contains(place));
    let spare =
        |line: usize| Error::input("this line is empty, and each maze has an answer; remove it").on_line(line + 1);
    let owners =
        named.iter().enumerate().map(|(line, owner)| owner.or_else(|| unanswered.next()).ok_or_else(|| spare(line)));
    let owners = owners.collect::<Result<Vec<_>>>()?;
    match unanswered.next() {
        Some(place) => Err(Error::input(format!(
            "no answer has the index {}; give one for each maze, even if it is empty",
            indices[place]
        ))),
        None => Ok(owners),
    }
}

impl Checked {
    pub fn summary(&self) -> String {
        let (verdict, steps) =
            (&self.verdict, counted(self.verdict.steps(), if self.is_timed { "tick" } else { "step" }));
        match (verdict.first_fault(), verdict.fewest_steps()) {
            (Some(fault), _) => format!("wrong: {}", fault.message()),
            (None, None) => "correct: there is no route".into(),
            (None, Some(_)) if verdict.shortest() => format!("correct: {steps}, and no route is shorter"),
            (None, Some(fewest)) => format!("reaches the goal in {steps}, and a shortest route has {fewest}"),
        }
    }

    pub fn summary_of(all: &[Self]) -> String {
        let passed = all.iter().filter(|checked| checked.passes).count();
        let shortest = all.iter().filter(|checked| checked.verdict.shortest()).count();
        format!("{passed} of {} pass, {shortest} by a shortest route", counted(all.len() as u64, "answer"))
    }
}

impl Serialize for Checked {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = self.verdict.to_value();
        report["passes"] = self.passes.into();
        self.index.into_iter().for_each(|index| report["index"] = index.into());
        report.serialize(serializer)
    }
}

/// An answer as the checker reads it. A list of moves or positions is written as JSON.
pub struct AnswerText(String);

impl FromValue for AnswerText {
    const KIND: Kind = Kind::Answer;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let step = |item: &Value| match (item, item.items()) {
            (Value::Text(name), _) => Some(serde_json::json!(name)),
            (_, Some([x, y])) => match x.whole::<i64>().zip(y.whole::<i64>()) {
                Some(whole) => Some(serde_json::json!(whole)),
                None => Some(serde_json::json!([x.real()?, y.real()?])),
            },
            _ => None,
        };
        let steps = match &value {
            Value::Text(text) => return Ok(Self(text.clone())),
            Value::List(items) => items.iter().map(step).collect(),
            Value::Matrix(matrix) => matrix.rows().iter().map(step).collect(),
            _ => None,
        };
        steps
            .map(|steps| Self(serde_json::Value::Array(steps).to_string()))
            .ok_or_else(|| slot.wrong(&value, "a text, a list of moves such as 'up', or a list of positions"))
    }
}
