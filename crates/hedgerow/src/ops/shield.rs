//! Blocking sight lines: finding a plan, reviewing a user's own, and the contest's question.

use std::time::Duration;

use serde::Serialize;

use super::{
    caller::Caller,
    settings::{
        describe::{Front, Setting},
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
        map::{
            Map, Piece,
            rules::{CoverRules, Sight},
        },
    },
    sight::{
        Shield,
        eyesight::{DEFAULT_CONE, SightLine},
        names,
        plan::{Plan, Status},
        planning::DEFAULT_TIME_LIMIT,
    },
};

/// Baekjoon problem 18428 asks about exactly this many obstacles.
const JUDGED_COUNT: u64 = 3;

chosen_by_name!(Sight);

settings! {
    #[derive(Default)]
    pub struct Vision under "Sight" {
        /// restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js
        sight: Option<Sight> { value("KIND"), default("any for an editor's map or watchers who face or move; else straight") }
        /// How many tiles far watchers see
        range: Option<f64> { value("N"), default("any distance") }
        /// How many degrees wide the watchers ^ > v < see; if given, patrols too
        cone: Option<u32> { value("DEGREES"), default(DEFAULT_CONE) }
        /// Let each watcher stand anywhere within so many steps
        roam: Option<u32> { value("N") }
        /// Of the rules that a covered map remembers, keep only its sight
        forget_rules: bool {}
    }
}

impl Vision {
    pub(super) fn shield(&self, caller: &Caller<'_>) -> Shield {
        let mut shield = Shield::new().sight(self.sight).range(self.range).cone(self.cone).roam(self.roam);
        shield.forgets = self.forget_rules;
        shield.control(caller.control)
    }

    /// Tells which of these settings a result took from the map.
    pub(super) fn tell_taken(&self, map: &Map, caller: &Caller<'_>) {
        tell_remembered(&self.shield(caller), map, &["range", "cone", "roam"], caller);
    }

    /// The line that names the rule of a result.
    pub(super) fn named(sight: Sight, caller: &Caller<'_>) -> String {
        format!("Watchers see {} ({}).", sight.in_words(), (caller.spell)(&Self::table()[0], Some(sight.name())))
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
        keep_open: Option<bool> {}
        /// Leave a way from the start to the goal, if there is one
        keep_way: Option<bool> { negated("no-keep-way", "Let obstacles block the way from the start to the goal") }
        /// Hide a whole walk too: the file's * tiles, or else one that is cheap to hide
        route: Option<bool> {}
        /// Hide all the targets that can be hidden, and list the rest
        partial: bool { excludes(&["route"]) }
        /// Hide the most targets with so many obstacles, or with costs for so much
        best: Option<u32> { value("K"), excludes(&["route", "budget"]) }
        /// How many seconds to search for a better plan or a proof
        time_limit: Option<Duration> { value("SECONDS"), default(DEFAULT_TIME_LIMIT.as_secs()) }
    }
}

impl Rules {
    pub fn shield(&self, caller: &Caller<'_>) -> Shield {
        let shield = self.vision.shield(caller).costs(self.costs.clone()).clearance(self.clearance);
        let shield = shield.partial(self.partial).best(self.best);
        shield.keep_open(self.keep_open).keep_way(self.keep_way).route(self.route).time_limit(self.time_limit)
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
        judge: bool { excludes(&["budget", "output", "format", "costs", "keep-open", "partial", "best"]) }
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
    sight: &'static str,
    count: Option<u64>,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    obstacles: Vec<[u32; 2]>,
    proof: Vec<LineReport>,
    exposed: Vec<LineReport>,
    walk: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    within_budget: Option<bool>,
    #[serde(flatten)]
    partial: Option<PartialReport>,
}

#[derive(Serialize)]
struct PartialReport {
    hidden: u64,
    upper_bound: u64,
    still_seen: Vec<[u32; 2]>,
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
        if self.rules.route == Some(true) { Purpose::Unseen } else { Purpose::Shield }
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
        tell_remembered(&shield, map, &["range", "cone", "roam", "clearance", "keepOpen", "keepWay", "route"], caller);
        if !shield.on(map).given.hides_route() && map.all(Piece::Target).next().is_none() {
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
            sight: plan.sight().name(),
            count: plan.count(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound(),
            obstacles: pairs(plan.obstacles()),
            proof: plan.proof().iter().map(line).collect(),
            exposed: plan.exposed().iter().map(line).collect(),
            walk: pairs(plan.walk()),
            within_budget: self.budget.map(|_| self.is_met_by(plan)),
            partial: plan.hidden().zip(plan.upper_bound()).map(|(hidden, upper_bound)| PartialReport {
                hidden,
                upper_bound,
                still_seen: pairs(plan.still_seen()),
            }),
        }
    }

    /// What was found, and then under which rule of sight.
    pub fn summary(&self, plan: &Plan, map: &Map, caller: &Caller<'_>) -> Result<String> {
        let finding = match plan.status() {
            Status::Impossible => self.why_impossible(plan, map, caller)?,
            _ => self.finding(plan, map, caller),
        };
        let rest = match plan.still_seen() {
            [] => String::new(),
            _ => format!(
                "\nStill in sight of each other:{}",
                names::lines(map, plan.eyesight, plan.exposed(), caller.control)?
            ),
        };
        Ok(format!("{finding}{rest}\n{}", Vision::named(plan.sight(), caller)))
    }

    fn finding(&self, plan: &Plan, map: &Map, caller: &Caller<'_>) -> String {
        let time_limit = Self::spelt("time-limit", caller);
        let (Some(count), Some(cost)) = (plan.count(), plan.cost()) else {
            let sought = match plan.status() {
                _ if plan.lines().is_empty() => "walk that can be hidden",
                _ if plan.rules.keeps_open() => "plan that keeps the floor connected",
                _ if plan.minds_the_way => "plan that leaves a way",
                _ => "plan",
            };
            return format!("No {sought} was found in time, though one may exist; raise {time_limit}.");
        };
        let (price, less) = match self.rules.costs {
            Some(_) => (format!(" at a cost of {cost}"), "less"),
            None => (String::new(), "fewer"),
        };
        let mut amount = counted(count, "obstacle") + &price;
        if let Some(hidden) = plan.hidden() {
            amount += &format!(" to hide {hidden} of {}", counted(hidden + plan.still_seen().len() as u64, "target"));
        }
        let Some(bound) = plan.lower_bound() else {
            return match plan.upper_bound().filter(|&most| Some(most) > plan.hidden()) {
                Some(most) => format!("{amount}; time ran out with up to {most} not ruled out (see {time_limit})"),
                None if plan.still_seen().is_empty() => amount,
                None => format!("{amount}, and no plan hides more"),
            };
        };
        let doubt = format!("time ran out with only {bound} proven to be needed (see {time_limit})");
        match self.budget.filter(|_| !self.is_met_by(plan)) {
            Some(budget) if cost == bound => format!("It takes {amount}, which is over the budget of {budget}."),
            Some(budget) => format!("The best plan found takes {amount}, over the budget of {budget}; {doubt}."),
            None if count == 0 && plan.still_seen().is_empty() => "0 obstacles: no target is seen".into(),
            None if count == 0 => amount,
            None if cost > bound => format!("{amount}; {doubt}"),
            // Another walk might take less cover.
            None if !plan.walk().is_empty() && map.walk.0.is_none() => {
                format!("{amount}, and no {less} will hide the walk that was chosen")
            }
            None => format!("{amount}, and no {less} will do"),
        }
    }

    fn why_impossible(&self, plan: &Plan, map: &Map, caller: &Caller<'_>) -> Result<String> {
        let mut way_out = match plan.minds_the_way {
            true => format!(
                "\nA way is left from the start to the goal, unless {} says otherwise.",
                Self::spelt("no-keep-way", caller)
            ),
            false => String::new(),
        };
        if !plan.rules.hides_route() {
            way_out += &format!("\n{} hides all that can be hidden.", Self::spelt("partial", caller));
        }
        if plan.exposed().is_empty() {
            let harm = match (plan.rules.keeps_open(), plan.minds_the_way) {
                (true, true) => "every plan that hides the targets cuts off some floor, or blocks the way",
                (true, false) => "every plan that hides the targets cuts off some floor",
                (false, true) => "every plan that hides the targets blocks the way",
                (false, false) => "no plan hides all the targets at once",
            };
            return Ok(format!("It is impossible: {harm}.{way_out}"));
        }
        let rules = [("clearance", plan.rules.clearance.is_some()), ("keep-open", plan.rules.keeps_open())];
        let rules: Vec<_> =
            rules.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| Self::spelt(flag, caller)).collect();
        let under = if rules.is_empty() { String::new() } else { format!("under {}, ", rules.join(" and ")) };
        let pairs = names::lines(map, plan.eyesight, plan.exposed(), caller.control)?;
        Ok(format!("It is impossible: {under}nothing can be built between{pairs}{way_out}"))
    }
}

/// The rules that hold on a map unless others are given, by their keys in files. Its costs are a file of their own.
pub fn rules_of(map: &Map) -> serde_json::Value {
    CoverRules { sight: Some(map.sight()), has_costs: false, ..map.from_file.rules }.named().into_iter().collect()
}

/// Tells which of the rules with these `keys` come from the map's earlier plan. The rule of sight is in every result.
pub(super) fn tell_remembered(shield: &Shield, map: &Map, keys: &[&str], caller: &Caller<'_>) {
    let (given, own) = (shield.given.named(), CoverRules { sight: None, ..shield.on(map).given }.named());
    let taken = own.iter().filter(|(key, _)| keys.contains(key) && given.iter().all(|(other, _)| other != key));
    let spelt = |(key, value): &(&str, serde_json::Value)| {
        let mut settings =
            Rules::table().iter().filter(|setting| Setting::key_of(setting.name, Front::JavaScript) == *key);
        Some((caller.spell)(settings.next()?, value.as_number().map(ToString::to_string).as_deref()))
    };
    let taken: Vec<_> = taken.filter_map(spelt).collect();
    if !taken.is_empty() {
        (caller.tell)(
            Message::new(format!("the map remembers {} from its plan", taken.join(", "))).see("forget-rules"),
        );
    }
}
