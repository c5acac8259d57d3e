//! Judging a proposed route, or a file of them.

use std::path::Path;

use serde::Serialize;

use super::{
    caller::Caller,
    matching::{index_in, indices_of, owners},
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
    base::{
        error::{Error, ErrorKind, Result, counted},
        order::Order,
        pos::Size,
    },
    check::{
        Check,
        tally::Scorecard,
        verdict::{FaultKind, Verdict},
    },
    format::{context::Purpose, document::Document},
};

settings! {
    pub struct Checking {
        /// Moves (UDLR, NESW or words), positions from the start on, "none" for no route, or a reply that has one of those
        answer: Option<AnswerText> { value("TEXT"), dashes() }
        /// A file with an answer on each line: one for each maze of a .jsonl, .csv or .tokens file, or all for one maze
        answers: Option<InputFile> { value("FILE"), excludes(&["answer"]), only(COMMAND) }
        /// Print only the accuracy by size, length and fault: as a table, or with --json as one object
        summary: bool { needs("answers"), only(COMMAND) }
        /// A picture or a photograph of the maze, with a line drawn on it as the answer
        drawing: Option<InputFile> { value("PICTURE"), excludes(&["answer", "timed"]) }
        criteria: Criteria {}
    }
}

settings! {
    pub struct Criteria {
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

#[cfg(feature = "dataset")]
settings! {
    pub struct Marking {
        /// The mazes
        file: Option<InputFile> {}
        /// The answers
        answers: Option<InputFile> {}
        criteria: Criteria {}
    }
}

/// The summary of a file of answers, with the verdict on each.
#[derive(Serialize)]
pub struct MarkedAnswers {
    #[serde(flatten)]
    pub scorecard: Scorecard,
    pub verdicts: Vec<Checked>,
}

#[cfg(feature = "dataset")]
impl Marking {
    pub(super) fn run(&self, caller: &Caller<'_>) -> Result<MarkedAnswers> {
        let [file, answers] =
            [&self.file, &self.answers].map(|file| file.as_ref().and_then(InputFile::path).unwrap_or(Path::new("")));
        self.criteria.mark(
            &<Reading as super::settings::parse::Settings>::parse(Vec::new(), caller)?,
            file,
            answers,
            caller,
        )
    }
}

pub struct Checked {
    verdict: Verdict,
    pub passes: bool,
    /// That of its maze, if the answer gave one.
    index: Option<u64>,
    is_timed: bool,
    size: Size,
}

impl Checking {
    /// What a file has to be read for.
    pub fn purpose(&self) -> Purpose {
        self.criteria.purpose()
    }

    pub fn wants_only_summary(&self) -> bool {
        self.summary
    }

    pub fn has_many_answers(&self) -> bool {
        self.answers.is_some()
    }

    /// Refuses a request with nothing to judge, before a file is read for it.
    pub fn check(&self) -> Result<()> {
        if self.drawing.is_some() && self.answers.is_some() {
            return Err(
                Error::misuse("a drawing is the one answer to one maze").hint("answers", "drop the file of answers")
            );
        } else if self.answer.is_none() && self.answers.is_none() && self.drawing.is_none() {
            return Err(Error::misuse("there is no answer to judge")
                .hint("answer", "give one")
                .hint("answers", "name a file of them"));
        }
        Ok(())
    }

    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Checked> {
        self.check()?;
        let Some(drawing) = &self.drawing else {
            return self.criteria.judged(document, self.answer.as_ref().map_or("", |answer| &answer.0), caller);
        };
        let verdict = drawing.read(|picture| Check::new().control(caller.control).drawing(document, picture))?;
        Ok(self.criteria.checked(document, verdict))
    }

    /// Judges the file of answers against the mazes in the file at `path`.
    pub fn run_all(&self, reading: &Reading, path: &Path, caller: &Caller<'_>) -> Result<MarkedAnswers> {
        let file = self.answers.as_ref().and_then(InputFile::path).unwrap_or(Path::new(""));
        self.criteria.mark(reading, path, file, caller)
    }
}

impl Criteria {
    fn purpose(&self) -> Purpose {
        if self.timed { Purpose::Unseen } else { Purpose::Solve }
    }

    fn checked(&self, document: &Document, verdict: Verdict) -> Checked {
        let is_too_long = self.shortest && verdict.reached() && !verdict.shortest();
        let (passes, size) = (verdict.correct() && !is_too_long, document.subject().size());
        Checked { passes, verdict, index: None, is_timed: self.timed, size }
    }

    fn judged(&self, document: &Document, answer: &str, caller: &Caller<'_>) -> Result<Checked> {
        let check = self.answer_key.iter().fold(Check::new(), Check::answer_key);
        let check = check.timed(self.timed.then(|| self.vision.shield(caller)));
        let verdict = check.rows_first(self.rows_first).control(caller.control).answer(document, answer)?;
        Ok(Checked { index: index_in(answer), ..self.checked(document, verdict) })
    }

    /// Judges each line of `file`, against the maze in the file at `path` that has its index, or else is on the same line, or is the
    /// only one.
    fn mark(&self, reading: &Reading, path: &Path, file: &Path, caller: &Caller<'_>) -> Result<MarkedAnswers> {
        let (mut answers, mazes) =
            (Check::open_answers(file)?, reading.reader(self.purpose(), caller).open_each(path)?);
        let indices = indices_of(path, mazes.len())?;
        let owners = owners(&mut answers, &indices).map_err(|error| error.in_file(file.display()))?;
        let mut lines: Vec<_> = (0..answers.len()).collect();
        lines.order_by_key(|&line| owners[line]);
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
                let checked = self.judged(&document, &answers[line], caller).map_err(placed)?;
                all.push((line, Checked { index: checked.index.or(Some(indices[owners[line]])), ..checked }));
            }
        }
        all.order_by_key(|&(line, _)| line);
        let verdicts: Vec<_> = all.into_iter().map(|(_, checked)| checked).collect();
        Ok(MarkedAnswers {
            scorecard: Scorecard::of(verdicts.iter().map(|own| (&own.verdict, own.size, own.passes))),
            verdicts,
        })
    }
}

impl Checked {
    pub fn summary(&self) -> String {
        let (verdict, steps) =
            (&self.verdict, counted(self.verdict.steps(), if self.is_timed { "tick" } else { "step" }));
        match (verdict.first_fault(), verdict.fewest_steps()) {
            (Some(fault), _) if fault.kind() == FaultKind::Unreadable => format!("unreadable: {}", fault.message()),
            (Some(fault), _) => format!("wrong: {}", fault.message()),
            (None, None) => "correct: there is no route".into(),
            (None, Some(_)) if verdict.shortest() => format!("correct: {steps}, and no route is shorter"),
            (None, Some(fewest)) => format!("reaches the goal in {steps}, and a shortest route has {fewest}"),
        }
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
