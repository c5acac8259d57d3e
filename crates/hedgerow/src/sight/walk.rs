//! Choosing the walk that a plan is to hide, when the map has none drawn.
//!
//! A walk takes room from its own cover, so no tile is safe or unsafe by itself. The search takes the cheapest
//! walk, and if that cannot be hidden, finds a few of its tiles that cannot all be walked on. Every other walk
//! avoids the first of them, or has that and avoids the second, and so on. Each of these cases is searched alike,
//! so when none is left there is no walk.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    board::{Board, Claim},
    cover::clock::Clock,
    eyesight::SightLine,
    general, open,
    plan::Status,
    view::View,
};
use crate::{
    base::{
        bits::Bits,
        control::Control,
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    graph::{Graph, Places, STEP_COST, Walk, each},
    model::map::{Map, floor::Floor},
    solve,
};

/// So many walks are tried whatever the clock says: to find a first one, and for each other that might be cheaper.
/// Each goes over the map, so a large map gets as many as make this number of tiles.
const LEAST_TRIES: u64 = 200;
const LEAST_WORK: u64 = 1_000_000;
/// Other walks are weighed only while the tiles on the sight lines are fewer than this, and those of the map too,
/// since each takes a plan of its own.
const MOST_COMPARED: u64 = 1_000_000;
/// A tile that is seen from next door weighs as much as so many steps.
const NEAR_TOLL: u64 = 10_000;

pub(super) struct Choice {
    pub claims: Vec<Claim>,
    /// Whether time ran out, so that this walk cannot be hidden and yet another might.
    pub is_unfinished: bool,
}

enum Searched {
    Found(Vec<Claim>),
    NoWalk,
    Unfinished,
}

/// The walk in the map's file, or else one that can be hidden cheaply. If there is none it is the least seen.
/// Unless time runs out, the choice does not depend on the clock.
pub(super) fn choose(board: &Board<'_>, clock: &Clock<'_>) -> Result<Choice> {
    let drawn = drawn(board.map)?;
    if !drawn.is_empty() {
        return Ok(Choice { claims: drawn, is_unfinished: false });
    }
    let (least_seen, chooser) = (least_seen(&board.view, clock.control)?, Chooser { board, clock });
    let first = match chooser.can_hide(&least_seen, true)? {
        Some(true) => Searched::Found(least_seen.clone()),
        _ => chooser.search(&tolls(&board.view, clock.control)?)?,
    };
    match first {
        Searched::Found(first) => Ok(Choice { claims: chooser.cheapest(first)?, is_unfinished: false }),
        Searched::NoWalk => Ok(Choice { claims: least_seen, is_unfinished: false }),
        Searched::Unfinished => Ok(Choice { claims: least_seen, is_unfinished: true }),
    }
}

/// The walk by which to judge someone's own obstacles: the one in the file, or else one that they hide and
/// leave room for. If there is none it is the least seen.
pub(super) fn hidden_by(board: &Board<'_>, obstacles: &[Pos], control: &Control) -> Result<Vec<Claim>> {
    let (map, drawn) = (board.map, drawn(board.map)?);
    if !drawn.is_empty() {
        return Ok(drawn);
    }
    let reach = board.rules.given.clearance.unwrap_or(0);
    let built: Vec<_> = obstacles.iter().copied().filter(|&pos| map.frame.framed(pos).is_some()).collect();
    let mut barred = board.view.with(built.iter().map(|&pos| map.node(pos)))?.seen(control)?;
    built.iter().for_each(|&pos| map.frame.rows_round(pos, reach).for_each(|row| barred.fill(row, u64::MAX)));
    let shut: Vec<_> = built.into_iter().map(Claim::Flank).collect();
    cheapest_walk(map, &barred, &shut, |_| 0, control)?.map_or_else(|| least_seen(&board.view, control), Ok)
}

/// The route in the map's file, with its ends.
fn drawn(map: &Map) -> Result<Vec<Claim>> {
    let mut walk = memory::collect(map.walk.ones().map(|node| map.frame.pos(node)))?;
    if !walk.is_empty() {
        // Of several goals, the walk ends at one that it comes up to.
        let is_reached = |goal: &&Pos| walk.iter().any(|pos| pos.x.abs_diff(goal.x).max(pos.y.abs_diff(goal.y)) < 2);
        let goals: Vec<_> = map.goals.iter().filter(|goal| map.goals.len() == 1 || is_reached(goal)).collect();
        walk.extend(map.start.iter().chain(goals));
    }
    memory::collect(walk.into_iter().filter(|&pos| map.end_at("tile", pos).is_ok()).map(Claim::Step))
}

fn least_seen(view: &View<'_>, control: &Control) -> Result<Vec<Claim>> {
    let none = || Error::usage("no route leads from the start to the goal; clear one, or draw it with '*'");
    Ok(claims_of(&solve::avoiding(view.map, &view.seen(control)?, control)?.ok_or_else(none)?.positions))
}

fn claims_of(walk: &[Pos]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (&from, &to) in walk.iter().take(1).chain(walk).zip(walk) {
        if from.x != to.x && from.y != to.y {
            claims.extend([Pos::new(from.x, to.y), Pos::new(to.x, from.y)].map(Claim::Flank));
        }
        claims.push(Claim::Step(to));
    }
    claims
}

/// About what it takes to hide each tile. Cover goes best near a watcher, where it has to span the angle that the
/// walk does, and a step's angle falls with its distance. Sight in a few directions has no such angle.
fn tolls(view: &View<'_>, control: &Control) -> Result<Vec<u32>> {
    let mut tolls = memory::filled(view.map.frame.span(), 0u32)?;
    view.look(control, |SightLine { watcher, target }| {
        let distance = watcher.x.abs_diff(target.x).max(watcher.y.abs_diff(target.y));
        let distance = if view.sight.steps().is_some() { 1 } else { distance };
        let toll = &mut tolls[view.map.node(target)];
        *toll = toll.saturating_add(NEAR_TOLL.div_ceil(distance.max(1).into()) as u32);
    })?;
    Ok(tolls)
}

/// Dijkstra's search for a walk that steps on no `barred` tile and makes none of the `banned` claims.
fn cheapest_walk(
    map: &Map,
    barred: &Bits,
    banned: &[Claim],
    toll: impl Fn(usize) -> u32,
    control: &Control,
) -> Result<Option<Vec<Claim>>> {
    let (mut done, mut no_flank) = (barred.try_clone()?, Bits::new(map.frame.span())?);
    for &claim in banned {
        match claim {
            Claim::Step(pos) => done.set(map.node(pos)),
            Claim::Flank(pos) => no_flank.set(map.node(pos)),
        }
    }
    let (floor, mut sides) = (Floor::new(map, map.moves)?, memory::filled(map.frame.span(), 0u8)?);
    let mut queue: BinaryHeap<_> = map.start.iter().map(|&start| Reverse((0, map.node(start), 0))).collect();
    let mut meter = control.meter("Choosing the walk", 1);
    while let Some(Reverse((cost, node, side))) = queue.pop() {
        if !done.insert(node) {
            continue;
        }
        sides[node] = side;
        if map.goals.binary_search(&floor.pos(node)).is_ok() {
            let back = |&node: &usize| {
                (Some(floor.pos(node)) != map.start).then(|| floor.next(node, floor.back(node, sides[node])))
            };
            let walk = memory::collect(std::iter::successors(Some(node), back).map(|node| floor.pos(node)))?;
            return Ok(Some(claims_of(&walk)));
        }
        let has_flanks =
            |side: u8| side < 4 || [side, side + 1].iter().all(|side| !no_flank.get(floor.next(node, side % 4)));
        for side in each(floor.exits(node)).filter(|&side| has_flanks(side) && !done.get(floor.next(node, side))) {
            let next = floor.next(node, side);
            let step = floor.cost(node, side).saturating_add(STEP_COST.saturating_mul(toll(next).into()));
            queue.push(Reverse((step.saturating_add(cost), next, side)));
        }
        meter.idle()?;
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Chooser<'a> {
    board: &'a Board<'a>,
    clock: &'a Clock<'a>,
}

impl Chooser<'_> {
    /// Whether there is a plan for these claims, or `None` if time ran out. Unless it is `thorough`, it may say
    /// yes where every plan would part the floor.
    fn can_hide(self, claims: &[Claim], thorough: bool) -> Result<Option<bool>> {
        let (control, keep_open) = (self.clock.control, self.board.rules.given.keeps_open());
        let mut board = self.board.with(claims, control)?;
        let is_exposed = |board: &Board<'_>| {
            let seen = board.built_up()?.seen(control)?;
            Ok::<_, Error>(board.targets.iter().any(|&pos| seen.get(board.map.node(pos))))
        };
        if is_exposed(&board)? || keep_open && open::spare_cut_vertices(&mut board).and_then(|()| is_exposed(&board))? {
            return Ok(Some(false));
        } else if !(thorough && keep_open) {
            return Ok(Some(true));
        }
        Ok(match general::solve(&mut board, None, &self.clock.for_any_plan())?.status {
            Status::Unknown => None,
            status => Some(status != Status::Impossible),
        })
    }

    /// Claims of `walk` that cannot all be met beside those `kept`, with none to spare. It halves its way to each.
    fn conflict(self, kept: &[Claim], walk: &[Claim], thorough: bool) -> Result<Vec<Claim>> {
        let mut rest: Vec<_> = walk.iter().copied().filter(|claim| !kept.contains(claim)).collect();
        let mut found = kept.to_vec();
        let fails = |claims: &[Claim]| Ok::<_, Error>(self.can_hide(claims, thorough)? == Some(false));
        while !rest.is_empty() && !fails(&found)? {
            let (mut few, mut enough) = (0, rest.len());
            while enough - few > 1 {
                let middle = few.midpoint(enough);
                *(if fails(&[&found, &rest[..middle]].concat())? { &mut enough } else { &mut few }) = middle;
            }
            found.push(rest[few]);
            rest.truncate(few);
        }
        Ok(found.split_off(kept.len()))
    }

    fn search(self, tolls: &[u32]) -> Result<Searched> {
        let (map, control) = (self.board.map, self.clock.control);
        let only_goal = map.goals.first().filter(|_| map.goals.len() == 1);
        let ends: Vec<_> = map.start.iter().chain(only_goal).map(|&pos| Claim::Step(pos)).collect();
        if self.can_hide(&ends, true)? == Some(false) {
            return Ok(Searched::NoWalk);
        }
        // No cover hides these, whatever the walk.
        let mut barred = self.board.built_up()?.seen(control)?;
        // Each case has the claims that its walks do not make, and those that they do.
        let (mut cases, mut tries) = (vec![(Vec::new(), ends.clone())], 0);
        while let Some((banned, kept)) = cases.pop() {
            let Some(walk) = cheapest_walk(map, &barred, &banned, |node| tolls[node], control)? else {
                continue;
            };
            tries += 1;
            let thorough = self.can_hide(&walk, false)? == Some(true);
            match if thorough { self.can_hide(&walk, true)? } else { Some(false) } {
                Some(true) => return Ok(Searched::Found(walk)),
                Some(false) if tries <= LEAST_TRIES.min(LEAST_WORK / map.size().area()) || !self.clock.is_up()? => {}
                _ => return Ok(Searched::Unfinished),
            }
            let conflict = self.conflict(&kept, &walk, thorough)?;
            if let [Claim::Step(pos)] = conflict[..]
                && self.can_hide(&[&ends, &conflict[..]].concat(), false)? == Some(false)
            {
                barred.set(map.node(pos));
            }
            for (i, &claim) in conflict.iter().enumerate().rev() {
                cases.push(([&banned[..], &[claim]].concat(), [&kept, &conflict[..i]].concat()));
            }
        }
        Ok(Searched::NoWalk)
    }

    /// `first`, or a walk whose first plan is cheaper: the one that keeps farthest from the watchers, with or
    /// without the cover that the targets need anyway.
    fn cheapest(self, first: Vec<Claim>) -> Result<Vec<Claim>> {
        let (board, control) = (self.board, self.clock.control);
        let size: u64 = board.with(&first, control)?.lines(control)?.into_iter().map(SightLine::length).sum();
        if size.max(board.map.size().area()) > MOST_COMPARED {
            return Ok(first);
        }
        let hasty = Chooser { clock: &self.clock.share(0.0), ..self };
        let first_plan = |claims: &[Claim]| general::solve(&mut board.with(claims, control)?, None, hasty.clock);
        let (anyway, mut best) = (first_plan(&[])?.obstacles, (first_plan(&first)?.cost(), first));
        for built in [&[][..], &anyway].into_iter().take(1 + usize::from(!anyway.is_empty())) {
            let mut tolls = tolls(&board.view.with(built.iter().map(|&pos| board.map.node(pos)))?, control)?;
            let reach = board.rules.given.clearance.unwrap_or(0);
            let near = built.iter().flat_map(|&pos| board.map.frame.rows_round(pos, reach)).flatten();
            near.for_each(|node| tolls[node] = tolls[node].max(NEAR_TOLL as u32));
            if let Searched::Found(other) = hasty.search(&tolls)?
                && other != best.1
                && let Some(cost) = first_plan(&other)?.cost()
                && best.0.is_none_or(|least| cost < least)
            {
                best = (Some(cost), other);
            }
        }
        Ok(best.1)
    }
}
