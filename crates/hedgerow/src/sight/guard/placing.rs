//! Finding a plan of watchers, and checking one.

use super::{
    fields,
    plan::GuardPlan,
    rules::{Guard, Watch},
};
use crate::{
    base::{
        error::{Error, Result},
        order::Order,
        pos::Pos,
    },
    model::map::{Map, gaze::Gaze, rules::CoverRules},
    sight::{
        check_has_guards, check_people,
        cover::{
            CoverSolver,
            clock::Clock,
            problem::{IMPOSSIBLE, Problem},
            quota::{
                self,
                model::{Quota, QuotaState},
            },
        },
        plan::Status,
        verify,
    },
};

/// The share of the time for an easier problem, whose answer may do.
const FIRST_TRY: f64 = 0.3;

/// The cheapest watchers who meet every line.
fn cheapest(quota: &Quota, clock: &Clock<'_>) -> Result<QuotaState> {
    if quota.needs.iter().any(|&need| need > 1) {
        return quota::solve(quota.clone(), 0, clock);
    }
    // A hitting set knows nothing of two watchers on one tile.
    let time = if quota.group > 1 { clock.share(FIRST_TRY) } else { *clock };
    let mut answer = CoverSolver::default().solve(quota.problem.clone(), &time)?;
    answer.built.iter_mut().for_each(|built| built.sort_unstable());
    let is_apart = |built: &Vec<u32>| {
        built.windows(2).all(|pair| pair[0] as usize / quota.group != pair[1] as usize / quota.group)
    };
    let value = answer.cost(&quota.problem);
    let first = QuotaState { built: answer.built.filter(is_apart), value, bound: answer.bound };
    if first.built.is_some() && (first.is_settled() || quota.group == 1) {
        return Ok(first);
    }
    let second = quota::solve(quota.clone(), first.bound, clock)?;
    Ok(if first.built.is_some() && first.value < second.value {
        QuotaState { bound: second.bound, ..first }
    } else {
        second
    })
}

impl Guard {
    /// The cheapest watchers who see all, or the best found within the time limit. The plan has passed
    /// [`verify_plan`](Self::verify_plan).
    pub fn solve(&self, map: &Map) -> Result<GuardPlan> {
        check_has_guards()?;
        let rules = self.checked(map)?;
        let clock = rules.shield.clock();
        if map.from_file.disputed.is_none() {
            return rules.solve_by(map, &clock);
        }
        let (plan, other) = (rules.solve_by(map, &clock.share(0.5))?, map.with_disputed_walls(&[])?);
        let holds_on = |map, plan: &GuardPlan| {
            plan.count().is_none() || rules.reviewed(map, &plan.watchers).is_ok_and(|own| own.unseen == plan.unseen)
        };
        let rival = rules.solve_by(&other, &clock).ok();
        rules.shield.control.check()?;
        match rival.filter(|rival| (rival.cost(), rival.unseen.len()) == (plan.cost(), plan.unseen.len())) {
            Some(_) if holds_on(&other, &plan) => Ok(plan),
            Some(rival) if holds_on(map, &rival) => Ok(GuardPlan { map: rules.manned(map, &rival.watchers)?, ..rival }),
            _ => Err(map.dispute_at(map.first_disputed())),
        }
    }

    /// The rules on `map`, unless a plan would prove nothing there.
    fn checked(&self, map: &Map) -> Result<Self> {
        let rules = self.on(map);
        rules.shield.check(map)?;
        map.puzzle().map_or(Ok(()), |kind| Err(kind.lost_in("a plan of watchers")))?;
        if map.from_file.lost_people.is_some() {
            check_people(map, false)?;
        }
        if rules.watched() == Watch::Targets && rules.wanted(map)?.is_empty() {
            return Err(Error::input("the map has no target (S)")
                .hint("target-kinds", "list the objects that are")
                .hint("watch=floor", "watch the floor"));
        }
        Ok(rules)
    }

    fn solve_by(&self, map: &Map, clock: &Clock<'_>) -> Result<GuardPlan> {
        let (all, posts, gazes) = (self.wanted(map)?, self.posts(map)?, self.gazes());
        let counts = verify::watchers_of(&self.shield, map, &all, self.need())?;
        let lacking = all.iter().zip(counts).filter(|&(_, count)| count < self.need());
        let (tiles, needs): (Vec<Pos>, Vec<u32>) = lacking.map(|(&pos, count)| (pos, self.need() - count)).unzip();
        let costs = posts.iter().flat_map(|&pos| gazes.iter().map(move |_| self.cost(map, pos))).collect();
        let mut quota =
            Quota { problem: Problem { costs, ..Problem::default() }, group: gazes.len(), ..Quota::default() };
        let mut hopeless = Vec::new();
        for ((line, need), pos) in fields::lines(self, map, &tiles, &posts, &gazes)?.into_iter().zip(needs).zip(tiles) {
            if line.chunk_by(|&a, &b| a as usize / gazes.len() == b as usize / gazes.len()).count() < need as usize {
                hopeless.push(pos);
                continue;
            }
            quota.owners.push(quota.needs.len() as u32);
            quota.needs.push(need);
            quota.worths.push(1);
            quota.problem.lines.push(line);
        }
        let (is_partial, budget) = (self.shield.is_partial(), self.shield.best.map(u64::from));
        let without_plan =
            |status, unseen, lower_bound| Ok(GuardPlan { status, unseen, lower_bound, ..self.reviewed(map, &[])? });
        if !hopeless.is_empty() && !is_partial {
            return without_plan(Status::Impossible, hopeless, None);
        }
        // Under a budget, a first plan that sees all is looked for only briefly.
        let mut answer = cheapest(&quota, &if budget.is_some() { clock.share(FIRST_TRY / 3.0) } else { *clock })?;
        let sees_the_rest = answer.built.is_some() && budget.is_none_or(|budget| answer.value <= budget);
        let mut most = (all.len() - hopeless.len()) as u64;
        if is_partial && !sees_the_rest {
            let budget = budget.unwrap_or(u64::MAX);
            let known = u64::from(answer.bound > budget || answer.bound == IMPOSSIBLE);
            answer = quota::solve(Quota { budget: Some(budget), ..quota }, known, clock)?;
            most -= answer.bound;
        }
        let Some(mut built) = answer.built else {
            let bound = Some(answer.bound).filter(|&bound| bound != IMPOSSIBLE);
            return without_plan(if bound.is_some() { Status::Unknown } else { Status::Impossible }, Vec::new(), bound);
        };
        built.sort_unstable();
        let watcher = |&number: &u32| (posts[number as usize / gazes.len()], gazes[number as usize % gazes.len()]);
        let mut plan = self.reviewed(map, &built.iter().map(watcher).collect::<Vec<_>>())?;
        self.check_sees_all(&plan)?;
        let seen = plan.wanted - plan.unseen.len() as u64;
        plan.upper_bound = is_partial.then_some(most.max(seen));
        plan.lower_bound = (budget.is_none() && sees_the_rest).then_some(answer.bound.min(plan.cost));
        let is_proven = plan.lower_bound.map_or(seen >= most, |bound| bound == plan.cost);
        plan.status = if is_proven { Status::Optimal } else { Status::Feasible };
        Ok(plan)
    }

    fn manned(&self, map: &Map, watchers: &[(Pos, Gaze)]) -> Result<Map> {
        let (mut manned, posts) = (map.clone(), self.posts(map)?);
        for &(pos, gaze) in watchers {
            if posts.binary_search(&pos).is_err() || manned.piece(pos).is_some() {
                return Err(Error::input(format!("no watcher can be placed at {pos}")));
            }
            manned.set_watcher(pos, gaze)?;
        }
        // The range and the cone are the new watchers' own. As rules they would cut short the sight of the others.
        manned.from_file.rules = CoverRules { sight: self.shield.given.sight, ..self.shield.remembered_by(map) };
        Ok(manned)
    }

    /// Watchers of the user's own as a plan, ready to be drawn. It is feasible if it passes
    /// [`verify_plan`](Self::verify_plan), and otherwise unknown, with the tiles that it leaves unseen. Nothing is proven.
    pub fn review(&self, map: &Map, watchers: &[(Pos, Gaze)]) -> Result<GuardPlan> {
        check_has_guards()?;
        self.checked(map)?.reviewed(map, watchers)
    }

    fn reviewed(&self, map: &Map, watchers: &[(Pos, Gaze)]) -> Result<GuardPlan> {
        let (manned, wanted, mut watchers) = (self.manned(map, watchers)?, self.wanted(map)?, watchers.to_vec());
        watchers.order_by_key(|watcher| watcher.0);
        let counts = verify::watchers_of(&self.shield, &manned, &wanted, self.need())?;
        let mut plan = GuardPlan {
            status: Status::Feasible,
            cost: watchers.iter().map(|watcher| self.cost(map, watcher.0)).sum(),
            watchers,
            lower_bound: None,
            upper_bound: None,
            watched: self.watched(),
            wanted: wanted.len() as u64,
            unseen: wanted.into_iter().zip(counts).filter(|own| own.1 < self.need()).map(|own| own.0).collect(),
            eyesight: self.eyesight(map),
            map: manned,
        };
        if self.check_sees_all(&plan).is_err() {
            plan.status = Status::Unknown;
        }
        Ok(plan)
    }

    fn check_sees_all(&self, plan: &GuardPlan) -> Result<()> {
        if let Some(budget) = self.shield.best.filter(|&budget| plan.cost > budget.into()) {
            return Err(Error::input(format!("the watchers come to {}, which is more than {budget}", plan.cost)));
        }
        match plan.unseen.first().filter(|_| !self.shield.is_partial()) {
            Some(pos) if self.need() > 1 => Err(Error::input(format!("fewer than two watchers see {pos}"))),
            Some(pos) => Err(Error::input(format!("no watcher sees {pos}"))),
            None => Ok(()),
        }
    }

    /// Checks that `watchers` may all be placed under these rules, and that with them all is seen. A partial plan may leave any
    /// tile unseen. The error names the first fault.
    pub fn verify_plan(&self, map: &Map, watchers: &[(Pos, Gaze)]) -> Result<()> {
        let rules = self.checked(map)?;
        rules.check_sees_all(&rules.reviewed(map, watchers)?)
    }
}
