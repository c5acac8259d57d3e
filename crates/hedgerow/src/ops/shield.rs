//! Blocking sight lines: finding a plan, reviewing a user's own, and the contest's question.

use std::time::Duration;

use serde::Serialize;

use super::{
    caller::Caller,
    settings::{
        parse::{Settings, settings},
        plain::chosen_by_name,
    },
};
use crate::{
    base::{
        error::{Error, Result, counted},
        hint::Message,
        pos::Pos,
    },
    format::{Format, context::Purpose},
    model::{
        costs::Costs,
        map::{Map, Piece},
    },
    sight::{
        Shield,
        eyesight::{DEFAULT_CONE, Sight, SightLine},
        plan::{Plan, Status},
        planning::DEFAULT_TIME_LIMIT,
    },
};

/// Baekjoon problem 18428 asks about exactly this many obstacles.
const JUDGED_COUNT: u64 = 3;
/// The lines that cannot be blocked are listed up to this many, which fit a screen.
const MOST_LISTED: usize = 20;

chosen_by_name!(Sight);

settings! {
    #[derive(Default)]
    pub struct Vision under "Sight" {
        /// Along rows and columns, in eight directions, as ray casts, as tcod, as rot.js or as libtcod before 2.3
        sight: Option<Sight> { value("KIND"), default(Sight::default()) }
        /// How many tiles far watchers see
        range: Option<f64> { value("N"), default("any distance") }
        /// How many degrees wide the watchers ^ > v < see; if given, patrols too
        cone: Option<u32> { value("DEGREES"), default(DEFAULT_CONE) }
        /// Let each watcher stand anywhere within so many steps
        roam: Option<u32> { value("N") }
    }
}

impl Vision {
    pub(super) fn shield(&self, caller: &Caller<'_>) -> Shield {
        Shield::new().sight(self.sight).range(self.range).cone(self.cone).roam(self.roam).control(caller.control)
    }
}

settings! {
    pub struct Rules under "Building" {
        vision: Vision {}
        /// A whole number for each tile. The aim is then the least total cost
        costs: Option<Costs> { value("FILE") }
        /// Keep obstacles more than so many tiles from every watcher and target
        clearance: Option<u32> { value("N") }
        /// Keep all floor that was connected connected
        keep_open: bool {}
        /// Hide a whole walk too: the file's * tiles, or else one that is cheap to hide
        route: bool {}
        /// How many seconds to search for a better plan or a proof
        time_limit: Option<Duration> { value("SECONDS"), default(DEFAULT_TIME_LIMIT.as_secs()) }
    }
}

impl Rules {
    pub fn shield(&self, caller: &Caller<'_>) -> Shield {
        let shield = self.vision.shield(caller).costs(self.costs.clone()).clearance(self.clearance);
        shield.keep_open(self.keep_open).route(self.route).time_limit(self.time_limit)
    }

    /// Whether exactly three obstacles can hide every target.
    pub fn judge(&self, map: &Map, caller: &Caller<'_>) -> Result<bool> {
        let shield = self.shield(caller);
        caller.tell_all(shield.remarks(map));
        if self.time_limit.is_some() {
            (caller.tell)(
                Message::new("the time limit has no effect, since the judge always settles its question")
                    .see("time-limit"),
            );
        }
        shield.can_hide_with_exactly(map, JUDGED_COUNT)
    }
}

settings! {
    /// The packages have a function for this.
    pub struct Judging {
        /// Print only YES or NO: can exactly 3 obstacles hide every target? (Baekjoon 18428)
        judge: bool { excludes(&["budget", "output", "format", "costs", "keep-open"]) }
    }
}

impl Judging {
    pub fn is_asked_for(&self) -> bool {
        self.judge
    }
}

settings! {
    pub struct Shielding {
        /// The most obstacles that will do, or with costs the highest cost. Over it, the answer is no
        budget: Option<u32> { value("K") }
        rules: Rules {}
    }
}

#[derive(Serialize)]
pub struct PlanReport {
    status: &'static str,
    count: Option<u64>,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    obstacles: Vec<[u32; 2]>,
    proof: Vec<LineReport>,
    exposed: Vec<LineReport>,
    walk: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    within_budget: Option<bool>,
}

#[derive(Serialize)]
struct LineReport {
    watcher: [u32; 2],
    target: [u32; 2],
}

impl Shielding {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What a file has to be read for.
    pub fn purpose(&self) -> Purpose {
        if self.rules.route { Purpose::Unseen } else { Purpose::Shield }
    }

    /// Whether a drawing in `format` answers all that is asked, so that no plan has to be found.
    pub fn is_answered_by(&self, format: Format) -> bool {
        format == Format::Lp && self.budget.is_none()
    }

    pub fn run(&self, map: &Map, caller: &Caller<'_>) -> Result<Plan> {
        let shield = self.shield_for(map, caller);
        if cfg!(feature = "milp") || !caller.has_fuller_build || self.rules.time_limit == Some(Duration::ZERO) {
            return shield.solve(map);
        }
        // What is not settled at once is left to the build that has integer programming.
        let plan = shield.time_limit(Duration::ZERO).solve(map)?;
        if matches!(plan.status(), Status::Optimal | Status::Impossible) {
            Ok(plan)
        } else {
            Err(Error::left_out("milp"))
        }
    }

    pub(super) fn review(&self, map: &Map, obstacles: &[Pos], caller: &Caller<'_>) -> Result<Plan> {
        self.shield_for(map, caller).review(map, obstacles)
    }

    fn shield_for(&self, map: &Map, caller: &Caller<'_>) -> Shield {
        let shield = self.rules.shield(caller);
        caller.tell_all(shield.remarks(map));
        if !self.rules.route && map.all(Piece::Target).next().is_none() {
            (caller.tell)(Message::new("the map has no target (S)"));
        }
        shield
    }

    /// Whether there is a plan, within any budget.
    pub fn is_met_by(&self, plan: &Plan) -> bool {
        plan.cost().is_some_and(|cost| self.budget.is_none_or(|budget| cost <= budget.into()))
    }

    pub fn report(&self, plan: &Plan) -> PlanReport {
        let line = |line: &SightLine| LineReport { watcher: line.watcher().into(), target: line.target().into() };
        let pairs = |positions: &[Pos]| positions.iter().map(|&pos| pos.into()).collect();
        PlanReport {
            status: plan.status().name(),
            count: plan.count(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound(),
            obstacles: pairs(plan.obstacles()),
            proof: plan.proof().iter().map(line).collect(),
            exposed: plan.exposed().iter().map(line).collect(),
            walk: pairs(plan.walk()),
            within_budget: self.budget.map(|_| self.is_met_by(plan)),
        }
    }

    pub fn summary(&self, plan: &Plan, map: &Map, caller: &Caller<'_>) -> String {
        let time_limit = Self::spelt("time-limit", caller);
        let (Some(count), Some(cost), Some(bound)) = (plan.count(), plan.cost(), plan.lower_bound()) else {
            let sought = match plan.status() {
                Status::Impossible => return self.why_impossible(plan, map, caller),
                _ if plan.lines().is_empty() => "walk that can be hidden",
                _ => "plan that keeps the floor connected",
            };
            return format!("No {sought} was found in time, though one may exist; raise {time_limit}.");
        };
        let (price, less) = match self.rules.costs {
            Some(_) => (format!(" at a cost of {cost}"), "less"),
            None => (String::new(), "fewer"),
        };
        let amount = counted(count, "obstacle") + &price;
        let doubt = format!("time ran out with only {bound} proven to be needed (see {time_limit})");
        match self.budget.filter(|_| !self.is_met_by(plan)) {
            Some(budget) if cost == bound => format!("It takes {amount}, which is over the budget of {budget}."),
            Some(budget) => format!("The best plan found takes {amount}, over the budget of {budget}; {doubt}."),
            None if count == 0 => "0 obstacles: no target is seen".into(),
            None if cost > bound => format!("{amount}; {doubt}"),
            None => format!("{amount}, and no {less} will do"),
        }
    }

    fn why_impossible(&self, plan: &Plan, map: &Map, caller: &Caller<'_>) -> String {
        if plan.exposed().is_empty() {
            return "It is impossible: every plan that hides the targets cuts off some floor.".into();
        }
        let rules = [("clearance", self.rules.clearance.is_some()), ("keep-open", self.rules.keep_open)];
        let rules: Vec<_> =
            rules.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| Self::spelt(flag, caller)).collect();
        let under = if rules.is_empty() { String::new() } else { format!("under {}, ", rules.join(" and ")) };
        let mut text = format!("It is impossible: {under}nothing can be built between");
        for line in plan.exposed().iter().take(MOST_LISTED) {
            let (watcher, target) = (line.watcher(), line.target());
            text += &match map.piece(target) {
                _ if watcher == target => format!("\n  a watcher and the tile {target}, which it walks over"),
                Some(Piece::Target) => format!("\n  the watcher at {watcher} and the target at {target}"),
                _ => format!("\n  the watcher at {watcher} and the route at {target}"),
            };
        }
        if let more @ 1.. = plan.exposed().len().saturating_sub(MOST_LISTED) {
            text += &format!("\n  and {more} more, which the JSON report lists");
        }
        text
    }
}
