//! What many verdicts come to.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::verdict::{FaultKind, Verdict};
use crate::base::{error::counted, pos::Size};

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;
/// Routes are grouped by their steps: under so many, and then up to each doubling.
const SHORTEST_GROUP: u64 = 5;

#[derive(Clone, Copy, Default)]
struct Counts {
    answers: u64,
    passed: u64,
    shortest: u64,
    unreadable: u64,
}

/// The marks of some answers.
#[derive(Serialize)]
struct Score {
    answers: u64,
    passed: u64,
    shortest: u64,
    wrong: u64,
    unreadable: u64,
    accuracy: f64,
    /// Wilson's, at 95%.
    interval: [f64; 2],
}

impl From<Counts> for Score {
    fn from(Counts { answers, passed, shortest, unreadable }: Counts) -> Self {
        let (count, accuracy) = (answers.max(1) as f64, passed as f64 / answers.max(1) as f64);
        let spread = Z * (accuracy * (1.0 - accuracy) / count + Z * Z / (4.0 * count * count)).sqrt();
        let bound = |spread: f64| ((accuracy + Z * Z / (2.0 * count) + spread) / (1.0 + Z * Z / count)).clamp(0.0, 1.0);
        let interval = [bound(-spread).min(accuracy), bound(spread).max(accuracy)];
        Self { answers, passed, shortest, wrong: answers - passed - unreadable, unreadable, accuracy, interval }
    }
}

#[derive(Serialize)]
struct MarkedGroup {
    group: String,
    #[serde(flatten)]
    marks: Score,
}

/// The summary of a benchmark. It shows as a table.
#[derive(Serialize)]
pub struct Scorecard {
    #[serde(flatten)]
    all: Score,
    by_size: Vec<MarkedGroup>,
    by_steps: Vec<MarkedGroup>,
    faults: BTreeMap<&'static str, u64>,
    would_pass: BTreeMap<&'static str, u64>,
}

impl Scorecard {
    /// Of verdicts, each with the size of its maze and whether it passes.
    pub(crate) fn of<'a>(verdicts: impl Iterator<Item = (&'a Verdict, Size, bool)>) -> Self {
        let (mut all, mut by_size, mut by_steps) = (Counts::default(), BTreeMap::new(), BTreeMap::new());
        let (mut faults, mut would_pass) = (BTreeMap::new(), BTreeMap::new());
        for (verdict, size, passes) in verdicts {
            let kind = verdict.first_fault().map(|fault| fault.kind());
            let limit = |steps: u64| SHORTEST_GROUP * (steps / SHORTEST_GROUP + 1).next_power_of_two();
            let of_size = by_size.entry((size.area(), size.width, size.height)).or_default();
            for counts in [&mut all, of_size, by_steps.entry(verdict.fewest_steps().map(limit)).or_default()] {
                counts.answers += 1;
                counts.passed += u64::from(passes);
                counts.shortest += u64::from(verdict.shortest());
                counts.unreadable += u64::from(kind == Some(FaultKind::Unreadable));
            }
            if !passes {
                *faults.entry(kind.map_or("too-long", FaultKind::name)).or_default() += 1;
            }
            verdict.would_pass().into_iter().for_each(|other| *would_pass.entry(other.name()).or_default() += 1);
        }
        let group = |group, counts: Counts| MarkedGroup { group, marks: counts.into() };
        let steps = |limit: Option<u64>| match limit {
            Some(limit) => format!("{}-{}", if limit == SHORTEST_GROUP { 0 } else { limit / 2 }, limit - 1),
            None => "no route".into(),
        };
        Self {
            all: all.into(),
            by_size: by_size
                .into_iter()
                .map(|((_, width, height), counts)| group(format!("{width}x{height}"), counts))
                .collect(),
            by_steps: by_steps.into_iter().map(|(limit, counts)| group(steps(limit), counts)).collect(),
            faults,
            would_pass,
        }
    }

    /// The last line of the table.
    pub fn conclusion(&self) -> String {
        let Score { answers, passed, shortest, .. } = self.all;
        format!("{passed} of {} pass, {shortest} by a shortest route", counted(answers, "answer"))
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:16}answers   pass  shortest  wrong  unreadable  accuracy  95% interval", "")?;
        let named = |what, own: &'_ MarkedGroup| {
            if own.group == "no route" { own.group.clone() } else { format!("{what} {}", own.group) }
        };
        let sizes = self.by_size.iter().filter(|_| self.by_size.len() > 1).map(|own| (named("size", own), &own.marks));
        let steps =
            self.by_steps.iter().filter(|_| self.by_steps.len() > 1).map(|own| (named("steps", own), &own.marks));
        for (name, Score { answers, passed, shortest, wrong, unreadable, accuracy, interval }) in
            [("all".into(), &self.all)].into_iter().chain(sizes).chain(steps)
        {
            let [accuracy, low, high] = [*accuracy, interval[0], interval[1]].map(|share| 100.0 * share);
            writeln!(
                f,
                "{name:16}{answers:7}{passed:7}{shortest:10}{wrong:7}{unreadable:12}{accuracy:9.1}%  {low:.1} to {high:.1}%"
            )?;
        }
        for (title, counts) in [("faults", &self.faults), ("would pass if read as", &self.would_pass)] {
            let listed: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
            if !listed.is_empty() {
                writeln!(f, "{title}: {}", listed.join(", "))?;
            }
        }
        f.write_str(&self.conclusion())
    }
}
