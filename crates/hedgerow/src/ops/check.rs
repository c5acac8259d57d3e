//! Judging a proposed route, or a file of them.

use std::path::Path;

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
};
use crate::{
    base::error::{Error, Result, counted},
    check::{Check, verdict::Verdict},
    format::{context::Purpose, document::Document},
};

settings! {
    pub struct Checking {
        /// Moves (UDLR, NESW or words), positions from the start on, or "none" for no route
        answer: Option<AnswerText> { value("TEXT"), dashes() }
        // A program loops over its answers itself.
        /// A file with an answer on each line: one for each maze of a .jsonl or .tokens file, or all for one maze
        answers: Option<InputFile> { value("FILE"), excludes(&["answer"]), only(COMMAND) }
        /// Positions in answers are row,column and not x,y
        rows_first: bool {}
        /// Fail a route that is longer than it need be
        shortest: bool {}
    }
}

pub struct Checked {
    verdict: Verdict,
    pub passes: bool,
}

impl Checking {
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
        let verdict = Check::new().rows_first(self.rows_first).control(caller.control).answer(document, answer)?;
        let is_too_long = self.shortest && verdict.reached() && !verdict.shortest();
        Ok(Checked { passes: verdict.correct() && !is_too_long, verdict })
    }

    /// Judges each line of the answers, against the maze on the same line of the file at `path`, or its only one.
    pub fn run_all(&self, reading: &Reading, path: &Path, caller: &Caller<'_>) -> Result<Vec<Checked>> {
        let file = self.answers.as_ref().and_then(InputFile::path).unwrap_or(Path::new(""));
        let (mut answers, mazes) =
            (Check::open_answers(file)?, reading.reader(Purpose::Solve, caller).open_each(path)?);
        let count = mazes.len();
        while answers.len() > count && answers.pop_if(|last| last.trim().is_empty()).is_some() {}
        if answers.len() != count && (count > 1 || answers.is_empty()) {
            let (lines, mazes) = (counted(answers.len() as u64, "line"), counted(count as u64, "maze"));
            return Err(Error::input(format!(
                "{} has {lines} for {mazes}; give a line for each, even if it is empty",
                file.display()
            )));
        }
        let (mut all, mut has_told) = (Vec::new(), false);
        for (document, own) in mazes.zip(answers.chunks(answers.len() / count)) {
            let document = document?;
            if !has_told && !document.assumptions().is_empty() {
                tell_notes(&document, caller);
                has_told = true;
            }
            for answer in own {
                all.push(self.judged(&document, answer, caller)?);
            }
        }
        Ok(all)
    }
}

impl Checked {
    pub fn summary(&self) -> String {
        let (verdict, steps) = (&self.verdict, counted(self.verdict.steps(), "step"));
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
