//! Finding a route: the shortest, the cheapest, the least seen, or the quickest in time.

use std::borrow::Cow;

use serde::Serialize;

use super::{
    caller::Caller,
    figure::map_of,
    gait::Stepping,
    read::{Endpoints, tell_assumed},
    settings::{describe::PACKAGES, parse::settings},
    shield::Vision,
    timed::{self, TimedReport},
};
use crate::{
    base::{
        error::{Error, Result, counted},
        hint::Message,
        pos::Pos,
    },
    format::{context::Purpose, document::Document},
    model::{ends, map::rules::Sight, route::Route, subject::Subject},
    sight::{Shield, timed::route::TimedRoute},
    solve::{Outcome, Solver},
};

settings! {
    #[derive(Default)]
    pub struct Solving {
        // The command gives these to the reader, since a picture may be read better with them.
        ends: Endpoints { only(PACKAGES) }
        /// How to search. All but dfs and wall-follower find a shortest route
        solver: Option<Solver> { value("NAME"), default(Solver::default()) }
        /// Find the route on which the watchers see the fewest tiles
        unseen: bool { excludes(&["solver"]) }
        /// Find the quickest route that is never seen, with waits, while the watchers go their rounds
        timed: bool { excludes(&["solver", "unseen"]) }
        stepping: Stepping { excludes(&["unseen", "timed"]) }
        /// Take no route that is longer or costs more than this
        limit: Option<f64> { value("N"), excludes(&["unseen", "timed"]), under("Walker") }
        /// Where no goal can be reached, go as near to one as can be
        nearest: bool { excludes(&["unseen", "timed"]), under("Walker") }
        vision: Vision { needs("unseen"), or_else("timed") }
    }
}

#[derive(Serialize)]
pub struct RouteReport {
    unit: &'static str,
    width: u32,
    height: u32,
    start: Option<[u32; 2]>,
    goal: Option<[u32; 2]>,
    steps: Option<u64>,
    length: Option<f64>,
    gave_up: bool,
    /// This and the cost are there only if they were asked for, and are null without a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sight: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<f64>>,
    route: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture_route: Option<Vec<(f64, f64)>>,
    #[serde(flatten)]
    timed: Option<TimedReport>,
}

pub struct Solved {
    outcome: Outcome,
    /// With its summary.
    timed: Option<(TimedRoute, String)>,
    seen: Option<Option<u64>>,
    /// The rule under which that was counted, and the line that names it.
    sight: Option<(Sight, String)>,
    cost: Option<Option<f64>>,
    picture_route: Option<Vec<(f64, f64)>>,
    start: Option<Pos>,
    goals: Vec<Pos>,
}

impl Solving {
    fn is_watched(&self) -> bool {
        self.unseen || self.timed
    }

    /// What a file has to be read for.
    pub fn purpose(&self) -> Purpose {
        if self.is_watched() { Purpose::Unseen } else { Purpose::Solve }
    }

    /// The rules under which a drawing shows what is seen.
    pub fn shield(&self, caller: &Caller<'_>) -> Option<Shield> {
        self.is_watched().then(|| self.vision.shield(caller))
    }

    pub fn run(&self, document: &Document, caller: &Caller<'_>) -> Result<Solved> {
        let (pixels, [start, goal]) = (self.ends.pixels(), self.ends.places());
        let document = if pixels == [None; 2] {
            Cow::Borrowed(document)
        } else {
            Cow::Owned(between_pixels(document, pixels, caller)?)
        };
        document.check_ends_show([start.is_some(), goal.is_some()])?;
        let lacks_an_end =
            start.or(document.subject().start()).is_none() || goal.is_none() && document.subject().goals().is_empty();
        let settled = if lacks_an_end || self.is_watched() {
            let (mut map, mut assumed) = (map_of(&document)?.clone(), Vec::new());
            ends::settle_map(&mut map, [start, goal], true, &mut assumed)?;
            tell_assumed(&assumed, caller);
            Some(map)
        } else {
            None
        };
        let subject = settled.as_ref().map_or(document.subject(), Subject::Map);

        let sight = self.shield(caller).zip(settled.as_ref()).map(|(shield, map)| shield.eyesight(map).sight);
        let search = self.stepping.search().solver(self.solver.unwrap_or_default()).limit(self.limit);
        let search = search.nearest(self.nearest).start(start).goal(goal);
        let mut timed = None;
        let (outcome, seen) = match self.shield(caller).zip(settled.as_ref()) {
            Some((shield, map)) if self.timed => {
                self.vision.tell_taken(map, caller);
                let route = shield.timed_route(map)?;
                caller.tell_all(shield.remarks(map));
                let (outcome, summary) =
                    (route.route().cloned().map_or(Outcome::NoRoute, Outcome::Found), timed::summary(&route, map));
                timed = Some((route, summary));
                (outcome, None)
            }
            Some((shield, map)) => {
                caller.tell_all(shield.remarks(map));
                let found = shield.unseen_route(map)?;
                found.map_or((Outcome::NoRoute, None), |(route, seen)| (Outcome::Found(route), Some(seen)))
            }
            None => (search.solve_with(subject, caller.control)?, None),
        };
        let picture_route = match outcome.route() {
            Some(route) => document.picture_route(route)?,
            None => document.is_picture().then(Vec::new),
        };
        if outcome == Outcome::NoRoute && !self.is_watched() {
            document.check_may_lack_a_route()?;
        }
        let has_costs = self.stepping.costs.is_some() || matches!(subject, Subject::Map(map) if map.costs().is_some());
        let cost = outcome.route().map(|route| search.cost_of(subject, route)).transpose()?;
        Ok(Solved {
            seen: self.unseen.then_some(seen),
            sight: sight.map(|sight| (sight, Vision::named(sight, caller))),
            cost: (has_costs && !self.timed).then_some(cost.flatten()),
            timed,
            start: start.or(subject.start()),
            goals: goal.map_or_else(|| subject.goals().to_vec(), |goal| vec![goal]),
            outcome,
            picture_route,
        })
    }
}

#[cfg(feature = "pictures")]
fn between_pixels(document: &Document, pixels: [Option<Pos>; 2], caller: &Caller<'_>) -> Result<Document> {
    document.with_ends_at(pixels, caller.control)
}

#[cfg(not(feature = "pictures"))]
fn between_pixels(_: &Document, _: [Option<Pos>; 2], _: &Caller<'_>) -> Result<Document> {
    Err(crate::format::document::no_picture())
}

impl Solved {
    pub fn route(&self) -> Option<&Route> {
        self.outcome.route()
    }

    pub fn timed(&self) -> Option<&TimedRoute> {
        self.timed.as_ref().map(|(route, _)| route)
    }

    /// That of its route, if there are costs.
    pub fn cost(&self) -> Option<f64> {
        self.cost.flatten()
    }

    pub fn report(&self, subject: Subject<'_>) -> RouteReport {
        let route = self.route();
        let positions = self.timed().map(TimedRoute::positions).or(route.map(Route::positions));
        RouteReport {
            unit: subject.unit().name(),
            width: subject.size().width,
            height: subject.size().height,
            start: self.start.map(Into::into),
            goal: route.map(Route::goal).or(self.goals.first().copied()).map(Into::into),
            steps: route.map(Route::steps),
            length: route.map(Route::length),
            gave_up: self.outcome == Outcome::GaveUp,
            seen: self.seen,
            sight: self.sight.as_ref().map(|(sight, _)| sight.name()),
            cost: self.cost,
            route: positions.unwrap_or_default().iter().map(|&pos| pos.into()).collect(),
            timed: self.timed().map(timed::report),
            picture_route: self.picture_route.clone(),
        }
    }

    /// The error for a front that has no way to tell this from a maze with no route.
    pub fn check_settled(&self) -> Result<()> {
        if self.outcome == Outcome::GaveUp {
            return Err(Error::usage("the wall follower gave up, though a route may exist")
                .hint("solver=bfs", "search everywhere"));
        }
        Ok(())
    }

    pub fn summary(&self) -> Message {
        if let Some(((_, summary), (_, sight))) = self.timed.as_ref().zip(self.sight.as_ref()) {
            return Message::new(format!("{summary}\n{sight}"));
        }
        let start = self.start.unwrap_or_default();
        let Some(route) = self.route() else {
            return match (&self.outcome, &self.goals[..]) {
                (Outcome::GaveUp, _) => {
                    Message::new("The wall follower gave up: its wall leads back to the start. A route may still exist")
                        .hint("solver=bfs", "search everywhere")
                }
                (_, [goal]) => Message::new(format!("There is no route from {start} to {goal}.")),
                (_, goals) => {
                    Message::new(format!("There is no route from {start} to any of the {} goals.", goals.len()))
                }
            };
        };
        let mut text =
            format!("{} from {start} to {}, in {}", counted(route.steps(), "step"), route.goal(), route.unit());
        if !self.goals.contains(&route.goal()) {
            text += ", which is as near to a goal as the walker gets";
        }
        if route.length() != route.steps() as f64 {
            text += &format!(", length {:.2}", route.length());
        }
        if let Some(seen) = self.seen.flatten() {
            text += &format!("; {} seen", counted(seen, "tile"));
        }
        if let Some(cost) = self.cost.flatten() {
            text += &format!("; cost {}", (cost * 100.0).round() / 100.0);
        }
        Message::new(self.sight.iter().fold(text, |text, (_, line)| format!("{text}\n{line}")))
    }
}
