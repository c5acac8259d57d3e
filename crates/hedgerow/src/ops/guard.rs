//! Placing watchers: finding a plan, and putting an earlier one back on its map.

use std::time::Duration;

use serde::Serialize;

use super::{
    caller::Caller,
    edit::NewWatcher,
    settings::{
        parse::{Settings, settings},
        plain::chosen_by_name,
    },
    shield::{Vision, tell_remembered},
};
use crate::{
    base::{
        error::{Result, counted},
        hint::Message,
        pos::Pos,
    },
    model::{
        costs::Costs,
        map::{Map, Piece, gaze::Gaze, rules::Sight},
    },
    sight::{
        guard::{
            plan::GuardPlan,
            rules::{Guard, GuardPlaces, Watch},
        },
        names,
        plan::Status,
        planning::DEFAULT_TIME_LIMIT,
        remark_on_others,
    },
};

chosen_by_name!(Watch, GuardPlaces);

settings! {
    pub struct Guarding under "Watchers" {
        /// What has to be seen
        watch: Option<Watch> { value("WHAT"), default("the targets, or the floor if there are none") }
        /// Have each tile seen by two watchers
        twice: bool {}
        /// See the most with so many watchers, or with costs for so much
        best: Option<u32> { value("K") }
        /// See all that can be seen, and list the rest
        partial: bool {}
        /// Where watchers may stand. Reserved floor takes none
        places: Option<GuardPlaces> { value("WHERE"), default(GuardPlaces::default()) }
        /// A whole number for each tile, or # for no watcher. The aim is then the least total cost
        costs: Option<Costs> { value("FILE") }
        /// How many seconds to search for a better plan or a proof
        time_limit: Option<Duration> { value("SECONDS"), default(DEFAULT_TIME_LIMIT.as_secs()) }
        /// restrictive is tcod's FOV_RESTRICTIVE, shadowcast its FOV_SYMMETRIC_SHADOWCAST, and precise is rot.js
        sight: Option<Sight> { value("KIND"), default("any for an editor's map or watchers who face or move; else straight") }
        /// How many tiles far watchers see
        range: Option<f64> { value("N"), default("any distance") }
        /// How many degrees wide they see. Each then faces one of eight ways
        cone: Option<u32> { value("DEGREES"), default("all round") }
        /// Of the rules that a planned map remembers, keep only its sight
        forget_rules: bool {}
    }
}

#[derive(Serialize)]
pub struct GuardReport {
    status: &'static str,
    sight: &'static str,
    watch: &'static str,
    count: Option<u64>,
    cost: Option<u64>,
    lower_bound: Option<u64>,
    watchers: Vec<[u32; 2]>,
    /// That of each of those, and null for one who looks all round.
    facings: Vec<Option<u32>>,
    cone: Option<u32>,
    range: Option<f64>,
    seen: Option<u64>,
    upper_bound: Option<u64>,
    unseen: Vec<[u32; 2]>,
}

impl Guarding {
    fn guard(&self, caller: &Caller<'_>) -> Guard {
        let mut guard = Guard::new().sight(self.sight).range(self.range).cone(self.cone).costs(self.costs.clone());
        guard.shield.forgets = self.forget_rules;
        let guard = guard.watch(self.watch).places(self.places).twice(self.twice).partial(self.partial).best(self.best);
        guard.time_limit(self.time_limit).control(caller.control)
    }

    pub fn run(&self, map: &Map, caller: &Caller<'_>) -> Result<GuardPlan> {
        let guard = self.guard(caller);
        caller.tell_all(remark_on_others(map));
        tell_remembered(&guard.shield, map, &["range", "cone"], caller);
        if let moving @ 1.. = map.all(Piece::Watcher).filter(|&pos| map.moves_in_time(pos)).count() {
            let note =
                format!("a watcher who walks or turns sees only at times, so it does not count; the map has {moving}");
            (caller.tell)(Message::new(note));
        }
        guard.solve(map)
    }

    pub(super) fn review(&self, map: &Map, watchers: &[NewWatcher], caller: &Caller<'_>) -> Result<GuardPlan> {
        let placed: Vec<_> = watchers.iter().map(|own| (own.at.unwrap_or_default(), own.gaze.gaze())).collect();
        self.guard(caller).review(map, &placed)
    }

    pub fn report(&self, plan: &GuardPlan) -> GuardReport {
        let Gaze { cone, range, .. } = plan.watchers().first().map(|watcher| watcher.1).unwrap_or_default();
        GuardReport {
            status: plan.status().name(),
            sight: plan.sight().name(),
            watch: plan.watched.name(),
            count: plan.count(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound(),
            watchers: plan.watchers().iter().map(|watcher| watcher.0.into()).collect(),
            facings: plan.watchers().iter().map(|watcher| watcher.1.facing).collect(),
            cone,
            range,
            seen: plan.seen(),
            upper_bound: plan.upper_bound(),
            unseen: plan.unseen().iter().map(|&pos| Pos::into(pos)).collect(),
        }
    }

    /// What was found, and then under which rule of sight.
    pub fn summary(&self, plan: &GuardPlan, caller: &Caller<'_>) -> Result<String> {
        Ok(format!("{}\n{}", self.finding(plan, caller)?, Vision::named(plan.sight(), caller)))
    }

    fn finding(&self, plan: &GuardPlan, caller: &Caller<'_>) -> Result<String> {
        let (spelt, unseen) = (|flag| Self::spelt(flag, caller), names::tiles(plan.map(), plan.unseen())?);
        let (Some(count), Some(cost), Some(seen)) = (plan.count(), plan.cost(), plan.seen()) else {
            let who = if self.twice { "no two watchers can" } else { "no watcher can" };
            return Ok(match plan.status() {
                Status::Unknown => {
                    format!("No plan was found in time, though one may exist; raise {}.", spelt("time-limit"))
                }
                _ if unseen.is_empty() => {
                    format!("It is impossible with one watcher on each tile; see {}.", spelt("partial"))
                }
                _ => {
                    format!("It is impossible: {who} be placed to see{unseen}\n{} sees all the rest.", spelt("partial"))
                }
            });
        };
        let standing = plan.map().all(Piece::Watcher).count() as u64 > count;
        let (price, less) =
            if self.costs.is_some() { (format!(" at a cost of {cost}"), "less") } else { (String::new(), "fewer") };
        let amount = counted(count, if standing { "new watcher" } else { "watcher" }) + &price;
        let whole = counted(plan.wanted, if plan.watched == Watch::Floor { "tile" } else { "target" });
        let share = if seen == plan.wanted { "all".into() } else { format!("{seen} of") };
        let what = format!("{share} {whole}{}", if self.twice { " twice" } else { "" });
        let time_ran_out = |doubt: String| format!("; time ran out {doubt} (see {})", spelt("time-limit"));
        let proof = match (plan.lower_bound(), plan.upper_bound()) {
            (Some(bound), _) if bound < cost => time_ran_out(format!("with only {bound} proven to be needed")),
            (Some(_), _) if count > 0 => format!(", and no {less} will do"),
            (None, Some(most)) if most > seen => time_ran_out(format!("with up to {most} not ruled out")),
            (None, _) if seen < plan.wanted => ", and no plan sees more".into(),
            _ => String::new(),
        };
        let rest = if unseen.is_empty() { String::new() } else { format!("\nLeft unseen:{unseen}") };
        Ok(format!("{amount} to see {what}{proof}{rest}"))
    }
}
