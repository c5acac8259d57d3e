//! The report of a route in time, and its summary.

use serde::Serialize;

use crate::{
    base::error::counted,
    model::map::Map,
    sight::timed::{beat::Beat, route::TimedRoute},
};

/// A summary lists so many waits.
const MOST_WAITS: usize = 12;

/// The keys that a route in time adds to its report.
#[derive(Serialize)]
pub struct TimedReport {
    ticks: Option<u64>,
    waits: Option<u64>,
    slack: Vec<Option<u64>>,
    period: u64,
    patrols: Vec<RoundReport>,
}

/// A watcher who walks or turns, at each tick of its own round.
#[derive(Serialize)]
struct RoundReport {
    at: [u32; 2],
    range: Option<f64>,
    route: Vec<[u32; 2]>,
    /// Both null while it looks all round.
    facing: Vec<Option<u32>>,
    cone: Vec<Option<u32>>,
}

fn waits(route: &TimedRoute) -> Option<u64> {
    route.ticks().zip(route.route()).map(|(ticks, walked)| ticks - walked.steps())
}

pub(super) fn report(route: &TimedRoute) -> TimedReport {
    let round = |Beat { home, stances, .. }: &Beat| RoundReport {
        at: (*home).into(),
        range: stances[0].gaze.range,
        route: stances.iter().map(|stance| stance.at.into()).collect(),
        facing: stances.iter().map(|stance| stance.gaze.facing).collect(),
        cone: stances.iter().map(|stance| stance.gaze.cone).collect(),
    };
    let patrols = route.beats.iter().map(round).collect();
    TimedReport {
        ticks: route.ticks(),
        waits: waits(route),
        slack: route.slack().into(),
        period: route.period(),
        patrols,
    }
}

pub(super) fn summary(route: &TimedRoute, map: &Map) -> String {
    let (start, positions) = (map.start.unwrap_or_default(), route.positions());
    let rounds = match route.period() {
        1 => "No watcher walks or turns.".into(),
        period => format!("The watchers repeat after {}.", counted(period, "tick")),
    };
    let (Some(ticks), Some(waits)) = (route.ticks(), waits(route)) else {
        return format!(
            "There is no unseen route from {start}, however long the player waits.\n{}\n{rounds}",
            route.hindrance
        );
    };
    let (goal, steps) = (positions[positions.len() - 1], counted(ticks - waits, "step"));
    let mut text = format!(
        "{} from {start} to {goal}, never seen: {steps} and {}",
        counted(ticks, "tick"),
        counted(waits, "wait")
    );
    let stays = positions.chunk_by(|a, b| a == b).scan(0, |tick, stay| {
        *tick += stay.len();
        Some((stay, *tick - 1))
    });
    let mut stays = stays.filter(|(stay, _)| stay.len() > 1);
    for (stay, until) in stays.by_ref().take(MOST_WAITS) {
        text += &format!("\n  wait {} at {}, until tick {until}", stay.len() - 1, stay[0]);
    }
    if let more @ 1.. = stays.count() {
        text += &format!("\n  and in {more} more places, which the JSON report has");
    }
    let steps = route.slack().iter().zip(positions.windows(2)).filter(|(_, step)| step[0] != step[1]);
    if let Some((slack, step)) = steps.filter_map(|(slack, step)| Some(((*slack)?, step))).min_by_key(|own| own.0) {
        let late =
            if slack == 0 { "may not be late".into() } else { format!("may be {} late", counted(slack, "tick")) };
        text += &format!("\nThe tightest step, from {} to {}, {late}.", step[0], step[1]);
    }
    format!("{text}\n{rounds}")
}
