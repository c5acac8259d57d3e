//! The rule of a puzzle, as the native document has it under `puzzle`.

use serde::{Deserialize, Serialize};

use crate::{
    base::pos::Pos,
    model::{
        rule::{Label, Lock, Question, Rule},
        subject::Subject,
    },
    puzzle::room_graph::room_graph,
};

type At = [u32; 2];

#[derive(Deserialize, Serialize)]
pub struct LabelKeys {
    at: At,
    text: String,
}

#[derive(Deserialize, Serialize)]
pub struct QuestionKeys {
    at: At,
    text: String,
    answer: String,
}

#[derive(Deserialize, Serialize)]
pub struct LockKeys {
    key: At,
    gate: At,
}

#[derive(Serialize)]
pub struct LinkKeys {
    rooms: [usize; 2],
    locks: Vec<usize>,
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PuzzleKeys {
    Sequence {
        labels: Vec<LabelKeys>,
        #[serde(default)]
        order: Vec<String>,
    },
    Sums {
        questions: Vec<QuestionKeys>,
        labels: Vec<LabelKeys>,
    },
    Collect {
        items: Vec<At>,
    },
    Keys {
        locks: Vec<LockKeys>,
        /// It follows from the map, so it is only written.
        #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
        room_graph: Vec<LinkKeys>,
    },
    Arrows {
        one_way: Vec<[At; 2]>,
    },
    NoLeftTurn {},
    Ice {},
    Jump {
        numbers: Vec<Vec<u32>>,
    },
}

impl PuzzleKeys {
    pub(crate) fn of(subject: Subject<'_>) -> Option<Self> {
        let keys = |labels: &[Label]| {
            labels.iter().map(|own| LabelKeys { at: own.at.into(), text: own.text.clone() }).collect()
        };
        Some(match subject.rule()?.clone() {
            Rule::Sequence { labels, order } => Self::Sequence { labels: keys(&labels), order },
            Rule::Sums { questions, labels } => {
                let question = |Question { at, text, answer }| QuestionKeys { at: at.into(), text, answer };
                Self::Sums { questions: questions.into_iter().map(question).collect(), labels: keys(&labels) }
            }
            Rule::Collect { items } => Self::Collect { items: items.into_iter().map(Into::into).collect() },
            Rule::Keys { locks } => {
                let links = if let Subject::Map(map) = subject { room_graph(map) } else { Vec::new() };
                Self::Keys {
                    locks: locks.iter().map(|lock| LockKeys { key: lock.key.into(), gate: lock.gate.into() }).collect(),
                    room_graph: links
                        .into_iter()
                        .map(|link| LinkKeys { rooms: link.rooms, locks: link.locks })
                        .collect(),
                }
            }
            Rule::Arrows { one_way } => {
                Self::Arrows { one_way: one_way.iter().map(|arrow| arrow.map(Into::into)).collect() }
            }
            Rule::NoLeftTurn => Self::NoLeftTurn {},
            Rule::Ice => Self::Ice {},
            Rule::Jump { numbers } => Self::Jump { numbers },
        })
    }

    pub(super) fn into_rule(self) -> Rule {
        let read = |labels: Vec<LabelKeys>| {
            labels.into_iter().map(|own| Label { at: own.at.into(), text: own.text }).collect()
        };
        match self {
            Self::Sequence { labels, order } => Rule::Sequence { labels: read(labels), order },
            Self::Sums { questions, labels } => {
                let question = |QuestionKeys { at, text, answer }| Question { at: at.into(), text, answer };
                Rule::Sums { questions: questions.into_iter().map(question).collect(), labels: read(labels) }
            }
            Self::Collect { items } => Rule::Collect { items: items.into_iter().map(Pos::from).collect() },
            Self::Keys { locks, .. } => Rule::Keys {
                locks: locks.iter().map(|lock| Lock { key: lock.key.into(), gate: lock.gate.into() }).collect(),
            },
            Self::Arrows { one_way } => {
                Rule::Arrows { one_way: one_way.iter().map(|arrow| arrow.map(Pos::from)).collect() }
            }
            Self::NoLeftTurn {} => Rule::NoLeftTurn,
            Self::Ice {} => Rule::Ice,
            Self::Jump { numbers } => Rule::Jump { numbers },
        }
    }
}
