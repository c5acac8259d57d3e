//! A brute-force solver of puzzles. It knows only the native document and the passages, and nothing of the library's engine.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{Drawing, Format, Pos, Side, Subject};
use serde_json::Value;

use crate::support::{distances, text};

const COMPASS: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

/// Where the solver is, the cell before if the rule cares, and what has been picked up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    at: Pos,
    before: Option<Pos>,
    held: BTreeSet<Pos>,
}

#[derive(Debug)]
pub struct Findings {
    pub moves: u64,
    pub shortest_solutions: u64,
    pub traps: usize,
    /// The steps with the rule ignored.
    pub plain_steps: u64,
}

pub struct Oracle<'a> {
    subject: Subject<'a>,
    pub rule: Value,
}

pub fn pos(pair: &Value) -> Pos {
    Pos::new(pair[0].as_u64().unwrap() as u32, pair[1].as_u64().unwrap() as u32)
}

impl<'a> Oracle<'a> {
    pub fn of(subject: impl Into<Subject<'a>>) -> Self {
        let subject = subject.into();
        let document: Value = serde_json::from_str(&text(Drawing::of(subject), Format::Json)).unwrap();
        assert_eq!(document["format"], 3);
        Self { subject, rule: document["puzzle"].clone() }
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.rule[key].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn ways(&self, at: Pos) -> Vec<Pos> {
        match self.subject {
            Subject::Maze(maze) => maze.passages(at),
            other => COMPASS.iter().filter_map(|&side| other.step(at, side)).collect(),
        }
    }

    fn straight(&self, from: Pos, side: Side) -> Vec<Pos> {
        std::iter::successors(Some(from), |&at| self.subject.step(at, side)).collect()
    }

    fn moves(&self, Standing { at, before, held }: &Standing) -> Vec<Standing> {
        let (kind, mut onward) = (self.rule["kind"].as_str().unwrap(), self.ways(*at));
        let way =
            |from: Pos, to: Pos| (i64::from(to.x()) - i64::from(from.x()), i64::from(to.y()) - i64::from(from.y()));
        match kind {
            "keys" => onward.retain(|&to| {
                self.list("locks").iter().all(|lock| pos(&lock["gate"]) != to || held.contains(&pos(&lock["key"])))
            }),
            "arrows" => onward
                .retain(|&to| self.list("one_way").iter().all(|arrow| (pos(&arrow[1]), pos(&arrow[0])) != (*at, to))),
            "no-left-turn" => onward.retain(|&to| {
                before.map(|from| way(from, *at)).is_none_or(|(dx, dy)| [(dx, dy), (-dy, dx)].contains(&way(*at, to)))
            }),
            "ice" => {
                onward = COMPASS.iter().flat_map(|&side| self.straight(*at, side).pop()).filter(|to| to != at).collect()
            }
            "jump" => {
                let number = self.rule["numbers"][at.y() as usize][at.x() as usize].as_u64().unwrap() as usize;
                onward = COMPASS.iter().filter_map(|&side| self.straight(*at, side).get(number).copied()).collect();
            }
            _ => {}
        }
        let lying: Vec<_> =
            self.list("items").iter().chain(self.list("locks").iter().map(|lock| &lock["key"])).map(pos).collect();
        let after = |to: Pos| Standing {
            at: to,
            before: (kind == "no-left-turn").then_some(*at),
            held: held.iter().copied().chain(lying.contains(&to).then_some(to)).collect(),
        };
        onward.into_iter().map(after).collect()
    }

    fn is_done(&self, standing: &Standing) -> bool {
        self.subject.goals().contains(&standing.at)
            && self.list("items").iter().all(|item| standing.held.contains(&pos(item)))
    }

    /// Counts the walks of each length, until no new standing turns up.
    pub fn solve(&self) -> Findings {
        let start = self.subject.start().unwrap();
        let mut layer = BTreeMap::from([(Standing { at: start, before: None, held: BTreeSet::new() }, 1u64)]);
        let (mut graph, mut best) = (BTreeMap::new(), None);
        for length in 0.. {
            let done: u64 = layer.iter().filter(|(own, _)| self.is_done(own)).map(|(_, walks)| walks).sum();
            best = best.or((done > 0).then_some((length, done)));
            graph.extend(
                layer.keys().map(|own| (own.clone(), if self.is_done(own) { Vec::new() } else { self.moves(own) })),
            );
            let mut next = BTreeMap::new();
            for (own, walks) in &layer {
                graph[own]
                    .iter()
                    .filter(|to| !graph.contains_key(to))
                    .for_each(|to| *next.entry(to.clone()).or_default() += walks);
            }
            layer = next;
            if layer.is_empty() {
                break;
            }
        }
        let mut safe: BTreeSet<_> = graph.keys().filter(|own| self.is_done(own)).collect();
        while let more @ [_, ..] = &graph
            .iter()
            .filter(|(own, to)| !safe.contains(own) && to.iter().any(|to| safe.contains(to)))
            .map(|(own, _)| own)
            .collect::<Vec<_>>()[..]
        {
            safe.extend(more);
        }
        let (moves, shortest_solutions) = best.expect("it can be solved");
        let plain_steps = distances(start, |at| self.ways(at))[&self.subject.goals()[0]];
        Findings { moves, shortest_solutions, traps: graph.len() - safe.len(), plain_steps }
    }
}
